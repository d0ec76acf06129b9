"""The codebook, the labels that are saved with it, and a person's corrections."""
