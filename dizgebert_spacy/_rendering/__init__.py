"""HTML views of tagged Docs."""
