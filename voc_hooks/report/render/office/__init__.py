"""What the slides and the Word report share."""
