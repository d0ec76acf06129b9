"""`claude-voc doctor`. It needs no libraries, since their absence is a fault that it finds."""
