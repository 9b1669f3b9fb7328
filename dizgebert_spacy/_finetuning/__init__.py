"""Going on from trained weights, on a user's corrected sentences."""
