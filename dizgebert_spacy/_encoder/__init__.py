"""Words in, vectors out: transformer encoders, shared or owned, and their weights."""
