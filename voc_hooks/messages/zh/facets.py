"""Facets: questions that are put to every record."""

TEXT = {
    "cannot_tell": "无法判断",
    "not_asked": "尚未判断",
    # Asking
    "added": (
        "预计消耗约 {bill:,} token：将阅读 {count} 条记录，共 {units} 个单元。主题和基数都不会变。"
    ),
    "with_first_reading": (
        "还没编码的记录会在编码时一并作答，不用再读一遍；每条记录、每个维度约多 2 个输出 token。"
    ),
    "nothing_to_read": "基数内的记录都已有答案，或正在阅读。",
    "how_to_use": "之后用一次 query（by {name} 和 theme）即可比较各组。",
    "ask_first": "消耗较大，请先问用户。同意就开启 auto，不同意就 undo。",
    "removed": "已删除维度“{name}”。撤销（undo）可连同答案一起恢复。",
    "none": "这个任务还没有维度。",
    "asked": "设置维度 {names}",
    "removal": "删除维度 {names}",
    "answered_again": "重新保存 {unit} 的维度答案",
    "corrected": "修改“{text}”的{name}",
    "now_has": "“{text}”的{name}现在是：{value}。",
    "outside_base": "这条记录进入基数（已编码且不是噪音）后，答案才会计入统计。",
    "no_own_answer": (
        "这条记录的{name}没有人工答案。要改模型的答案，请给出另一个取值，无法判断写 ?。"
    ),
    "unknown_facet": "没有“{name}”这个维度。现有维度：{known}。",
    "name_of_field": "{name} 是 query 自带的字段，不能用作维度名，请换一个。",
    "name_of_column": (
        "资料里已有一列叫“{name}”，不能用作维度名。可以直接按这一列查询，或换一个名字。"
    ),
    "bad_name": (
        "“{name}”不能用作维度名或取值。请写成“名称: 定义”，名称 1 到 {most} 个字，且不含这些符号："
        "{signs}"
    ),
    "long_definition": "“{name}”的定义超过 {most} 字。每个子代理都要读它，请写短一些。",
    "repeated_value": "取值“{value}”重复了。",
    "bad_values": (
        "请给维度“{name}”列出 1 到 {most} 个取值，每个写成“取值: 定义”。“无法判断”始终可选，"
        "不用列出。"
    ),
    "too_many_facets": "一个任务最多有 {most} 个维度，请先删除一个。",
    "not_with_themes": "themes 和 facets 请分两次给出。",
    # Orders
    "orders": (
        "本单元不编主题。请对每个编号回答下面方括号里的每个问题，只选它的一个取值。答案写在 labels "
        "里，不加立场和引文，不用写摘要；noise、other 不是取值，除非下面列出。"
    ),
    "orders_beside_labels": (
        "另外，请对每个不是 noise 的编号回答下面方括号里的每个问题，只选它的一个取值。答案写在 "
        "labels 末尾，每个问题单独一行，不加立场和引文。"
    ),
    "how_to_answer": (
        "依据这一条自己的话判断，标题和它回复的内容只用来帮助理解。看不出来就不要猜，写 ? "
        "表示无法判断。每行先写问题名和冒号，再写编号、一个空格、取值；行末写 rest 加最常见的答案，"
        "没点到的编号都归它。格式如下："
    ),
    "bad_answer": (
        "“{entry}”不是“编号、空格、{name}的一个取值”。可用的取值：{values}（? 表示无法判断）。"
    ),
    "bad_refs": (
        "“{entry}”里有本单元没有的编号，最后一个编号是 {last}。编号和取值之间请留一个空格。"
    ),
    "two_values": "编号 {refs} 的{name}有两个取值，请各选最合适的一个。",
    "two_rests": "{name}只能有一个取值使用 rest。",
    "no_facet_named": "每行要以问题名开头，如 `{example}`。这一行没有：{line}",
    "only_lines": "维度的答案要写在 labels 里，格式如 `{example}`。",
    "unanswered": (
        "{unit} 的编号 {refs} 还没有回答“{name}”。请再保存一次，只补这些答案，格式如 `{example}`。"
    ),
    # Queries and the report
    "missing": (
        "{count} 条记录的“{field}”尚未判断（不同于“无法判断”）；噪音和未编码的记录不作判断。"
    ),
    "method": (
        "“{name}”（{values}）不是资料自带的字段，由模型根据 {asked:,} 条记录的文字判断，其中 "
        "{cannot_tell:,} 条（{share}）无法判断。"
    ),
    "method_not_asked": "另有 {count:,} 条尚未判断。",
    "method_by_people": "有 {count:,} 条的答案由人工给出。",
    "digest": (
        "维度“{name}”（模型判断，记录数）：{sizes}，无法判断 {cannot_tell}。可像列一样引用：where "
        "{name}={value}。"
    ),
}
