TEXT = {
    "confirmed": "已确认 {count:,} 种表格的读法。",
    "handed": "{count:,} 条用户记录改算商家的话，如 {example}",
    "lost": "用户记录减少 {count:,} 条，如 {example}",
    "gained": "用户记录增加 {count:,} 条，如 {example}",
    "moved": "请告诉用户，以下数字有变化：{moves}。",
    "updated": "插件更新后重新读取了资料，已有标注保留。以下数字有变化：{moves}。",
    "figure_records": "记录数",
    "figure_people": "人数",
    "figure_base": "基数",
    "unmatched": (
        "没有单元格符合 {rules}，规则留给以后的文件。取值要写完整，或用 * 代替其余部分。"
    ),
    "bad_map": "“{given}”应写成“列名:原值=新值”，如 评分:力荐=5。",
    "bad_condition": "“{given}”应写成“列名=取值”或“列名!=取值”。",
    "bad_time_zone": "无法识别时区 {name}。请写成 UTC、+08:00 或 America/New_York 这样的形式。",
    "bad_encoding": "无法识别编码 {name}。常见的有 utf-8、gb18030、big5、utf-16、cp1252。",
    "wrong_encoding": "{file} 不是这种编码，未作任何改动。请换一种试试。",
    "no_text_file": "只有 CSV 等文本文件才能指定编码，这里没有这样的文件。",
    "encoding_of_which": "请指明是哪个文件的编码，写成“文件=编码”或“*.csv=编码”：{known}",
    "unknown_list": "没有哪个 JSON 文件里有名为 {name} 的列表。目前读取的列表：{known}",
    "repeat_apart": "没有哪张表同时有 {columns} 这几列。要分别指定，请写成“layout/列名”。",
    "role_taken": "一张表里最多只能有 {most} 列是 {role}，现在指定了：{columns}",
}
