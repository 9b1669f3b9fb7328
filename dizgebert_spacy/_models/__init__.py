"""The neural networks of both stages."""
