"""Each operation, written once. A front door parses its input, calls one, and renders the reply."""
