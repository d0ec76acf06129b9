"""From a bare Python to a running hook or command, with only the standard library."""
