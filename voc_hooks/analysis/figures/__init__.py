"""Figures: counts with their bases, intervals, and differences that are more than chance."""
