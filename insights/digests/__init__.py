"""The daily or weekly digest: `gathering` writes it, and `schedules` says when."""
