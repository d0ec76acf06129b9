"""The commands under `claude-voc context`, with a module for each part of the workflow."""
