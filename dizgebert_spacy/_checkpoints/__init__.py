"""Published DizgeBERT-Idiom checkpoints, read as data and turned into pipelines."""
