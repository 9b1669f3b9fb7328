"""Scores, benchmark protocols and intervals."""
