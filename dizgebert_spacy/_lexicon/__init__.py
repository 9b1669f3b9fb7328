"""The idiom lexicon and its matcher."""
