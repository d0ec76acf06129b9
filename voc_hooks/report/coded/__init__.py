"""The coded data: a row for each record, with 1 or 0 for each theme. See docs/export.md.

`table` puts together the columns of `record_columns`, `attribute_columns` and `label_columns`.
`workbook` and `delimited` write it, and `saving` puts the files in place.
"""
