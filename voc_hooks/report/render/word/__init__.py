"""The Word report. `document.py` says what is in it."""
