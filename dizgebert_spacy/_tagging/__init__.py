"""Two BIO layers: expressions to tags, and scores to expressions."""
