"""Who works on what, and for how long: admission, claims, auto mode and checkpoints."""
