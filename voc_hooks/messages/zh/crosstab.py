"""Tables of two fields, marks of a difference, and groups of values."""

TEXT = {
    "others": "（其余）",
    "too_many_fields": "一张表最多交叉两个字段，第三个请写成筛选条件。",
    "same_field": "{field} 不能和它自己交叉。",
    "too_many_cells": "这张表会超过 {most:,} 格。请加筛选条件，或换一个取值更少的字段。",
    "too_many_values": "一个筛选条件最多 {most} 个取值。请改用范围，或改为排除其余的取值。",
    "empty_side": "“{value}”里有一项是空的。没有 {field} 的记录请单独查询。",
}
