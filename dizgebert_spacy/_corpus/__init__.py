"""A run over many records, in this process or on Dask."""
