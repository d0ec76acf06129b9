"""The answers of `context query` and `context search`."""

TEXT = {
    "total": "共 {records:,} 条，{people:,} 人，{likes:,} 个赞。",
    "base": "分母是已编码且非噪音的 {records:,} 条、{people:,} 人。",
    "share": "人数占比 {share}。",
    "corrected": (
        "该占比已按 {count:,} 条人工核对的记录校正，括号内是 95% 区间；条数和人数仍是标注的计数。"
    ),
    "split_as_labelled": (
        "该占比由主题占比（已按 {count:,} 条人工核对的记录校正）和这部分在主题中的标注比例推算。"
        "这个比例未经核对，区间不含它的误差；条数和人数仍是标注的计数。"
    ),
    "as_labelled": "该占比按标注计算，未经校正：可用的核对记录太少（{count:,} 条）。",
    "as_labelled_taught": (
        "该占比未经校正：核对过的记录已用来改进这个主题，不能再检验它。再抽样核对一次即可校正。"
    ),
    "as_labelled_stances": "该占比未经校正：核对时没填态度的记录太多。",
    "as_labelled_later": "该占比未经校正：部分记录是抽样核对之后才编码的。再抽样核对一次即可校正。",
    "cells_corrected": (
        "带 {sign} 的占比已按人工核对校正，括号内是 95% 区间；计数和升降标记仍按标注。"
    ),
    "cells_split_as_labelled": (
        "其中一些由校正后的主题占比按标注比例推算；这个比例未经核对，区间不含它的误差。"
    ),
    "cells_as_labelled": "其余占比因可用的核对记录太少，按标注计算；两类之间请只用计数比较。",
    "cells_taught": (
        "其余占比按标注计算：用来改进某个主题的核对记录不能再检验它，再抽样核对一次即可校正。"
        "两类之间请只用计数比较。"
    ),
    "none_corrected": "以下占比按标注计算，未经校正：可用的核对记录太少。",
    "none_corrected_taught": (
        "以下占比未经校正：核对过的记录已用来改进主题，不能再检验它。再抽样核对一次即可校正。"
    ),
    "none_corrected_later": (
        "以下占比未经校正：部分记录是抽样核对之后才编码的。再抽样核对一次即可校正。"
    ),
    "uncoded": "另有 {count:,} 条尚未编码。",
    "missing": "有 {count:,} 条没有 {field}。",
    "namesake": "这里的 {field} 是插件自带的字段，不是资料里的同名列。要查那一列，请写“{column}”。",
    "page": "第 {page}/{count} 页。",
    "legend": "记录号 ♥赞 日期 标签（:person 表示人工标注）|原文",
    "empty_groups": "以下各组没有这样的记录（括号内为分母）：{groups}",
    "columns": "{field}|条数|人数|赞|分母（条）|人数占比",
    "none": "（空）",
    "unknown_field": "没有叫 {field} 的字段。资料里的列有：{columns}。其他字段：{fields}。{also}",
    "also_held_back": "以下各列暂不公开，用 `columns` 确认后才能查询：{columns}。",
    "held_back": (
        "以下各列可能含有人名，暂不公开：{columns}（{files}）。报告和模型的查询都不含它们的值。"
        "请用 `columns` 查看：把某一列的角色设为 attribute 即可放行该列，确认读法则放行整张表。"
    ),
    "bad_where": "“{where}”不是“字段=值”的形式。范围请写成 0..6。",
    "bad_value": "{field} 不能是“{value}”，可以是：{known}",
    "bad_id": "“{value}”不是记录号。查询结果里每条记录都有记录号，由 15 位字母和数字组成。",
    "no_such_page": "没有第 {page} 页，结果一共 {count} 页。",
    "sampled": "只编码了随机抽样，另有 {count:,} 条未编码。占比后的括号是 95% 置信区间。",
    "empty_search": "请说明要搜索什么。",
    "in_summary": "摘要",
    "matches": (
        "“{text}”共有 {total:,} 处：用户记录 {byCustomers:,} 条，作者记录 {byAuthors:,} 条，"
        "摘要 {inSummaries:,} 份。按单元：{units}"
    ),
    "no_matches": "记录和摘要里都没有“{text}”。",
    "old_sqlite": (
        "voc-hooks 需要带 JSON 函数的 SQLite {needed} 或更新版本，而 {python} 用的是 "
        "SQLite {found}。请升级系统的 SQLite，或把 VOC_PYTHON 指向带新版 SQLite 的 Python。"
    ),
}
