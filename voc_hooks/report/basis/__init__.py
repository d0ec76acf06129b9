"""What the conclusions and the report both rest on: units, totals, quotes and masked words."""
