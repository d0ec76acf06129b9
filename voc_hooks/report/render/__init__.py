"""The output formats, listed in `formats.py`. A renderer only formats what the model holds."""
