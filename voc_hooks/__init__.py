"""Work through any folder of customer material in Claude Code without overflowing the context."""

__version__ = "0.2.0"
