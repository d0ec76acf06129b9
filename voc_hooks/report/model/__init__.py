"""All that a report says, as typed sections. `report.py` lists them, and `build.py` makes them."""
