TEXT = {
    "no_filter": (
        "没有给出筛选条件，未剔除任何记录。请像查询一样给出 theme、stance、text 或 where。"
    ),
    "none_found": "这个条件找不到仍在计数的用户记录，未剔除任何记录。请先用查询试一试。",
    "everything": "这个条件选中了全部 {count:,} 条记录，未剔除任何记录。请缩小范围。",
    "most": (
        "这个条件选中了 {of:,} 条记录中的 {count:,} 条，超过一半，未剔除任何记录。请缩小范围；"
        "如果用户确实要这样做，请加上 yes（--yes）重试。"
    ),
    "no_labels": "已剔除的记录没有主题和态度。请用 text 或 where 选择；不给条件则全部恢复。",
    "none_aside": "没有符合条件的已剔除记录，没有做任何改动。",
    "is_aside": (
        "这条记录已作为垃圾内容剔除，标签不会计数。请先恢复：context spam --restore --where "
        "id={record}"
    ),
    "label_needs": "请给出 id 和 theme；或者只给 spam，并把筛选条件都写在其中。",
    "change": "把 {count:,} 条记录作为垃圾内容剔除（{query}）",
    "done": (
        "已把 {count:,} 条记录作为垃圾内容剔除（{query}），还剩 {left:,} 条，报告中会注明。"
        "查询时用 where voice=spam 可以查看，undo 可以撤销。"
    ),
    "restored": "已恢复 {count:,} 条记录，重新计数。",
    "theme": "主题为{value}",
    "stance": "态度为{value}",
    "text": "含有{value}",
    "burst": "{value} 起集中发布的雷同内容",
    "every_burst": "所有集中发布的雷同内容",
    "method": (
        "分析者把 {count:,} 条记录作为垃圾内容剔除，本报告的数量、基数、引文和列表都不含它们。"
    ),
    "gap": "有 {count:,} 条记录作为垃圾内容剔除，筛选条件：{query}。",
}
