"""The output formats, listed in `formats.py`. A renderer formats, and neither counts nor chooses."""
