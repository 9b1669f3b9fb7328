"""Stage 1: which words form an expression, by two BIO layers and the lexicon's matches."""
