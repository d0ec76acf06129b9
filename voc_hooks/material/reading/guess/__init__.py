"""Guess what a table's columns are. The model or the user may overrule any of it."""
