"""What every table and chart of comparisons says of itself."""

TEXT = {
    "interval": "{low} to {high}",
    "key_marks": "▲ and ▼ mark a difference that is more than chance.",
    "key_thin": "† The base is small, so the figure is rough.",
    "key_intervals": "Ranges are 95% intervals.",
    "column_making": "{heading}: how it was made",
    "column_count": "{heading}: count",
    "column_base": "{heading}: base",
    "column_low": "{heading}: lower limit",
    "column_high": "{heading}: upper limit",
    "column_signs": "{heading}: mark",
}
