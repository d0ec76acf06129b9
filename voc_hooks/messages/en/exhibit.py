"""What every table and chart of comparisons says of itself."""

TEXT = {
    "interval": "{low} to {high}",
    "key_marks_rest": "▲▼ Significantly higher or lower than the rest.",
    "key_marks_earlier": "▲▼ Significantly higher or lower than before.",
    "key_marks_zero": "▲▼ Significantly above or below zero.",
    "key_thin": "† Small base: indicative only.",
    "key_intervals": "Ranges are 95% intervals.",
    "column_making": "{heading}: how it was made",
    "column_count": "{heading}: count",
    "column_base": "{heading}: base",
    "column_low": "{heading}: lower limit",
    "column_high": "{heading}: upper limit",
    "column_signs": "{heading}: mark",
}
