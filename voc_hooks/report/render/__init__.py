"""One module for each output format. A renderer formats, and neither counts nor chooses."""
