"""Small models that run on a CPU."""
