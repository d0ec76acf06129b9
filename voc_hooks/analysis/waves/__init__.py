"""Waves: which delivery each record came in, and what has changed between them."""
