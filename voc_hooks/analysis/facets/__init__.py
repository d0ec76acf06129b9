"""Facets: questions that are put to every record, and answered from a few values."""
