"""The parts of `correcting`: which rows speak of a place, of which words, and what they say."""
