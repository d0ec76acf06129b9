"""From files to packs: readers → reading (which makes records) → grouping → packs."""
