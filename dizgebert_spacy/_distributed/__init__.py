"""Tagging on a Dask cluster. The client reads and writes the files; workers only tag."""
