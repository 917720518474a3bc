"""Settings, errors and the types that cross folder borders."""
