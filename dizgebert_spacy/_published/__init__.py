"""All that exists only for the published DizgeBERT-Idiom: its heads, votes, calls and files."""
