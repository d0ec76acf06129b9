TEXT = {
    "no_answer": "结论里还没有通过核对的总体回答。",
    "no_source": "资料里没有“{words}”，请删去。",
    "not_cited": "“{words}”要写成占位符，如 {placeholder}（现为 {figure}）。",
    "no_multiples": "“{words}”这样的倍数没有占位符，请删去，改为引用前后两个数字。",
    "how_to_filter": "占位符可以引用任何查询：{example}。",
    "cite_as": "结论里写作 {placeholder}。",
    "unknown_figure": "程序无法填写 {figure}。可用的有：{known}。",
    "no_share": "{figure} 没有说明是谁的占比，请写成 {example}。",
    "no_such_value": "没有记录的 {field} 是“{value}”。最接近的取值：{values}",
    "other_measure": "{figure} 不是 {measure}，和后面的单位不符。",
    "write": "请写成 {placeholder}。",
    "bad_filter": "发现的筛选条件不能是 stance、by 或 voice。",
    "nobody_there": "“{theme}”没有符合 {filters} 的记录。",
    "not_said": "资料里没有“{quote}”。如果是你自己的说法，请去掉引号。",
    "not_in_theme": "“{theme}”的记录里没有“{quote}”。",
    "not_in_segment": "“{theme}”符合这条发现筛选条件的记录里没有“{quote}”。",
    "other_stance": "“{quote}”的态度是 {found}，而这条发现是 {stance}。",
    "no_such_stance": "“{theme}”没有 {stance} 的记录，只有：{known}。",
    "nearest": "最接近的是：{text}",
    "too_long": "超过了 {most:,} 字。",
    "too_many": "只保留了前 {most} 项。",
    "missing": "还没有填写。",
    "left_out": "以下句子里的数字、引文或筛选条件不成立，报告没有采用：{sentences}",
    "waiting": "以下结论用到了暂不公开的列。结论仍然保存着，放行该列后就会回到报告里：{sentences}",
    "left_out_of_summaries": (
        "单元摘要里有 {count} 句自行计数，或含有资料里没有的内容，报告没有采用。"
    ),
    "numbers_in_summary": (
        "数量只由程序统计，其他数字须出自资料。报告不会采用含这些数字的句子：{numbers}"
    ),
    "mentioning": "提到 {words}",
    "unnamed": "未命名",
}
