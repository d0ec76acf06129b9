"""The names that the host gives to tools."""

SHELLS = ("Bash", "PowerShell")
AGENT_TOOLS = ("Agent", "Task")
EDITING_TOOLS = ("Edit", "MultiEdit", "NotebookEdit", "Write")
OWN_TOOLS = "mcp__plugin_voc_context__"  # How the name of each of our own begins.
CHECKPOINT = f"{OWN_TOOLS}voc_context_checkpoint"
