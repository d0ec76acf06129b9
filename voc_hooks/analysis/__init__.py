"""What was found in the material: summaries, labels, and the query that counts them."""
