"""The model's words in a report: checked, and with their figures filled in by code."""
