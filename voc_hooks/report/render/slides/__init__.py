"""The report as slides: the outline from model/deck_outline.py, laid out in a template."""
