"""Papers, and the works that they cite."""
