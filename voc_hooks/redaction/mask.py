"""What stands in place of a credential, and how long a key is."""

MASK = "[REDACTED]"
LONG = 16  # Characters. A key has at least as many, and few words do.
