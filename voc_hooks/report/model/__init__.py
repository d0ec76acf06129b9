"""All that a report says. Each module has one section: its types, and the code that fills them."""
