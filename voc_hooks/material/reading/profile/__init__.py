"""Show how each layout was read, so that a model or a person can check it."""
