"""Stage 2: whether an expression is meant literally."""
