"""The methods of `Evigraph`, one class for each subject."""
