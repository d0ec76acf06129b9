"""Tables of two fields, marks of a difference, and groups of values."""

TEXT = {
    "others": "（其余）",
    "too_many_fields": "一张表最多交叉两个字段，第三个请写成筛选条件。",
    "same_field": "{field} 不能和它自己交叉。",
    "too_many_cells": "这张表会超过 {most:,} 格。请加筛选条件，或换一个取值更少的字段。",
    "too_many_values": "一个筛选条件最多 {most} 个取值。请改用范围，或改为排除其余的取值。",
    "empty_side": "“{value}”里有一项是空的。没有 {field} 的记录请单独查询。",
    "columns": (
        "{rows}|条数|人数|各 {columns}：人数/分母人数 占比 [条数，多于人数时才写]。未列出的为 0。"
    ),
    "within_column": "组内占比",
    "overall_column": "总体占比",
    "stances_column": "该主题各态度的人数",
    "beside": "（总体 {share}）",
    "that": "该 {field}",
    "of_base": "各占比的分母是已编码且非噪音、属于{what} 的人数。",
    "of_labelled": "各占比的分母是符合 {what} 的人数。",
    "of_within": "“人数占比”的分母同上；“组内占比”的分母是符合 {what} 的人数。",
    "of_answered": "各占比的分母是所选记录中属于{group}、且有 {field} 的人数，不论是否已编码。",
    "overall": "“总体”是全体（含这些人）中的同一占比。",
    "than_peers": "其余各 {field} 的合计",
    "than_without": "不含前一个主题的记录",
    "than_rest": "筛选条件以外的记录",
    "marks": (
        "▲▼ 表示显著高于或低于{others}（已校正 {count:,} 次比较，以及同一笔记、"
        "同一人的评论彼此相似）。没有标记的差距可能只是偶然。"
    ),
    "no_marks": "与{others}相比，各占比的差距都不显著，可能只是偶然。",
    "none_sure": "与{others}相比，校正 {count:,} 次比较后，没有差距达到显著。",
    "near_misses": (
        "以下只是较弱的迹象，这么大的表里常会偶然出现。可以说“可能有差别”，"
        "不要说已证实或没有差别：{gaps}"
    ),
    "near_miss": "{cell} {inside}，其余 {outside}",
    "too_few": "可供比较的人数太少，无法检验差距。",
    "few_notes": "有些差距只来自少数几篇笔记或几个单元，因此没有标记。",
    "marked": "各页中有标记的：{cells}",
    "absent": "没有记录的 {field} 是“{value}”。",
    "nearest": "最接近的取值：{values}",
    "absent_too": "以下取值也不存在：{values}",
    "none_lacks": "没有缺少 {field} 的记录。",
    "absent_words": "没有记录含有“{words}”。",
    "empty_together": "各取值都存在，只是没有记录同时符合全部条件。各条件单独的条数：{filters}",
    "offered": "也可以按这些已命名的分组统计：{names}",
    "named": "已命名分组 {name}：{filter}",
    "use_group": "筛选时写 {field}={name}，也可以直接按 {name} 统计。",
    "removed": "已删除分组 {name}。",
    "no_groups": "还没有命名过分组。",
    "unknown_group": "没有叫“{name}”的分组。现有：{known}",
    "bad_group": (
        "分组需要名称和取值，例如“江浙沪: 地区=江苏|浙江|上海”。名称不能是数字，最多 {most} 个字，"
        "不能含 | = : ; 或花括号。"
    ),
    "name_taken": "“{name}”已经是字段名或该字段的一个取值，请换一个名称。",
    "empty_group": "这个分组里没有任何记录，因此没有保存。{why}",
}
