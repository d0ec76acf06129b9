"""Take the files into the store: `files` finds those that changed, and `sources` reads each."""
