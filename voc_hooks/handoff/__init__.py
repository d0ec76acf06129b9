"""The handoff of one session: transcript → story → page. Standard library only."""
