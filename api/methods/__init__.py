"""The methods of `Evigraph`, one class for each subject. `@operation` offers one beyond Python."""
