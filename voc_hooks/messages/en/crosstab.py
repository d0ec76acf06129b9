"""Tables of two fields, marks of a difference, and groups of values."""

TEXT = {
    "others": "(all others)",
    "too_many_fields": "A table has at most two fields. Put the third in a filter.",
    "same_field": "{field} cannot be crossed with itself.",
    "too_many_cells": (
        "That table would have over {most:,} cells. Filter it, or take a field with fewer values."
    ),
    "too_many_values": "A filter takes at most {most} values. Use a range, or name the others.",
    "empty_side": "“{value}” has an empty side. Ask for the records with no {field} on their own.",
}
