"""From files to packs: readers → ingest (which makes records) → grouping → packs."""
