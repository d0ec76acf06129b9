"""What counts say beyond themselves: intervals, and differences that are more than chance."""
