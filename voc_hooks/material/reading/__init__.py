"""How a table or a conversation becomes records: `guess` it, `apply` it, and `profile` it."""
