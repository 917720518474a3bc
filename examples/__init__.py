"""The files of a fictional company, for `evigraph demo`."""
