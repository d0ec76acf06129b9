"""Waves: what the analyst is told of them, and their section of the report."""

TEXT = {
    "numbered": "第 {number} 期",
    "new": "新到的资料单独算作一期：{name}。报告会把各期并排对比。",
    "may_name": (
        "要给它起名，prepare 时加 wave 名称（--wave）；如果只是补交的资料，"
        "用 wave {earlier} 并入上一期。"
    ),
    "named": "这一期的名称是：{name}。",
    "joined": "{latest}已并入{name}。",
    "both_named": (
        "{name} 是之前的一期，这次没有新资料，所以各期都没有改动。要把 {latest} 整期并入，"
        "请先用 wave {number} 运行 prepare，再用 wave {name} 运行一次。"
    ),
    "bad_name": "期的名称要有 1 到 {most} 个字符，不能含 | ; {{ }} 或连续两个点。",
    "report_kept": "上一版报告已保留为：{files}",
    "query_not_asked": (
        "{waves}没有按这些主题标注过，所以那里没有数字，并不是 0：{themes}。"
        "要对比，请用 recode 加 all（--all）。"
    ),
    "cannot_cite": "那一期没有按这个主题标注过，所以没有数字。请只引用标注过的期。",
    "digest": (
        "各期按各自的基数计算：{bases}。括号里是最近一期变化的百分点；"
        "只有 ▲▼ 超出随机波动，– 表示无法对比："
    ),
    "digest_citing": (
        "请重新写结论，说明有什么变化。引用某一期写 {{主题.share; {wave}}}；"
        "不带期的数字是各期合计。"
    ),
    "title": "各期对比",
    "short_title": "各期对比",
    "field": "期次",
    "clear_changes": "从{earlier}到{later}，显著的变化有：{changes}。",
    "no_clear_change": "从{earlier}到{later}，没有显著变化。",
    "move": "{theme}由 {before} 变为 {after}",
    "others_are_pooled": "其他数字如未注明期次，均为各期合计。",
    "comma": "、",
    "semicolon": "；",
    "themes": "各期的主题占比",
    "complaints": "各期的差评占比",
    "lines": "最近一期变化最大的主题",
    "bases": "各期概况",
    "base": "占比以各期自己的人数为基数，变化以百分点计。",
    "change": "变化",
    "against": "较{wave}",
    "marks_of_steps": "占比旁的标记是与上一期相比。",
    "verdict": "检验",
    "more_than_chance": "超出随机波动",
    "may_be_chance": "可能是随机波动",
    "not_tested": "未检验",
    "not_compared": "无法对比",
    "not_asked": "未按此标注",
    "not_coded": "尚未标注",
    "days": "发布日期",
    "records": "记录数",
    "base_records": "基数（条）",
    "base_people": "基数（人）",
    "partly_coded": (
        "{wave}还没有标注完：{records:,} 条中有 {count:,} 条尚无标注。"
        "这一期的占比是暂定的，变化未做检验。"
    ),
    "thin": "{wave}的记录太少，分不清变化是否出于偶然。",
    "not_asked_of": (
        "以下主题是后来新增或改过定义的，{waves}没有按它们重新标注，因此不给出变化：{themes}。"
    ),
    "other_sources": "{earlier}和{later}的资料来源不同，变化可能由此而来：{how}。",
    "other_layouts": "文件的格式不同，可能来自别的平台或工具",
    "keywords_added": "只有后一期搜索了 {keywords}",
    "keywords_dropped": "只有前一期搜索了 {keywords}",
    "other_mix": "按“{field}”看，{value} 在记录中的占比从 {before} 变为 {after}",
    "changes_note": "{later}与{earlier}相比，各按各自的基数计算。",
}
