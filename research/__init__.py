"""Questions in, cited prose out."""
