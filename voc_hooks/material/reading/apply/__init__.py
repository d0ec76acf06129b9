"""Take every row, turn and paragraph through its reading, and give the records."""
