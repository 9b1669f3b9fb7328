"""Training data, and the steps around `spacy train`."""
