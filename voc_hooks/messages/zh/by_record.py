"""A sample that was drawn record by record, and so gives no share of people."""

TEXT = {
    "total": "共 {records:,} 条，{likes:,} 个赞。",
    "base": "分母是已编码且非噪音的 {records:,} 条。",
    "share": "条数占比 {share}。这份抽样无法给出按人计的占比。",
    "columns": "{field}|条数|计入条数|赞|分母（条）|条数占比",
    "cross_columns": "{rows}|条数|计入条数|各 {columns}：条数/分母条数 占比。未列出的为 0。",
    "of_base": "各占比的分母是已编码且非噪音、属于{what} 的条数。",
    "of_labelled": "各占比的分母是符合 {what} 的条数。",
    "of_within": "“条数占比”的分母同上；“组内占比”的分母是符合 {what} 的条数。",
    "of_answered": "各占比的分母是所选记录中属于{group}、且有 {field} 的条数，不论是否已编码。",
    "of_wave": "占比以各期自己的条数为基数，变化以百分点计。",
    "method": "这份抽样是逐条抽取的，每个人的记录只抽到一部分，所以各项占比都按条数计，不按人计。",
    "themes_note": "按条数排序。一条记录可以有多个主题，所以占比相加不等于 100%。",
    "counted": "计入条数",
    "counted_of": "{stance}（计入条数）",
    "counted_base": "基数（计入条数）",
    "cited": "{share}（按条数计）",
    "digest": (
        "以下数量和占比都按条数计：这份抽样无法给出按人计的占比。请写“{{records}} 条”，"
        "不要把占比说成多少人。"
    ),
}
