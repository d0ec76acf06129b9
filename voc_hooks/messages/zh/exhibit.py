"""What every table and chart of comparisons says of itself."""

TEXT = {
    "interval": "{low} 至 {high}",
    "key_marks_rest": "▲▼ 表示显著高于或低于其余各组。",
    "key_marks_earlier": "▲▼ 表示比此前显著升高或降低。",
    "key_marks_zero": "▲▼ 表示显著高于或低于零。",
    "key_thin": "† 基数较小，数值仅供参考。",
    "key_intervals": "所列范围为 95% 置信区间。",
    "column_making": "{heading}：是否校正",
    "column_count": "{heading}：数量",
    "column_base": "{heading}：基数",
    "column_low": "{heading}：下限",
    "column_high": "{heading}：上限",
    "column_signs": "{heading}：标记",
}
