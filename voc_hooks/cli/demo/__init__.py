"""`claude-voc demo`: an invented study in a scratch folder, run by the real commands and hooks."""
