"""Turkish spelling, morphology and sentence boundaries."""
