"""What each theme and stance is worth in an outcome, with the others held equal."""
