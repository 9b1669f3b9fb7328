"""The lexicon as a dictionary, searched in Turkish or English. It loads no model."""
