"""Turn what the readers give into records.

`files` finds the files that changed, and `sources` reads each one. A table then takes two steps:

1. Guess. `roles.understand` looks at the first rows and gives a `columns.Columns`. Its helpers are
   `shapes`, `known_names`, `likely_names`, `comment_columns`, `leftovers` and `table_kinds`.
   `known_header`, `text_tables`, `links` and `speakers` make the other guesses.
2. Apply. `table_records` takes every row through `row_keys`, `rows` and `row_records`, and
   `attributes` stores its other columns.
"""
