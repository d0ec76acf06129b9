TEXT = {
    "watch": "值得留意（不是结论）",
    "watch_note": (
        "以下变化没有通过检验，仅凭偶然也常会出现：即使毫无变化，"
        "也有多至约一半的研究会列出这样的条目。是否成为趋势，要等更多资料才能判断。"
    ),
    "watched": "尚未证实：{theme}在 {early}为 {before}，{late}为 {after}。",
    "digest_watch": "仅值得留意，可能出于偶然。不得写成趋势或发现，最多放进 questions：",
    "bursts": (
        "有 {count:,} 批雷同内容由少数账号在短时间内集中发布，可能是刷评。它们仍计入数量，"
        "但不作为趋势和分群差异的证据："
    ),
    "burst": "“{quote}”（{accounts:,} 个账号共 {records:,} 条，{first} 至 {last}）",
    "without_bursts": "检验时剔除了 {count:,} 条集中发布的雷同内容，占比中仍包含它们。",
    "digest_bursts": (
        "集中发布的雷同内容（已计数，未参与检验）。请告知用户；用户同意剔除时，给 label 传 "
        'spam={{"where":["burst=日期"]}}（context spam --where burst=日期）：'
    ),
    "digest_burst": "- burst={first}：{accounts:,} 个账号 {records:,} 条，至 {last} “{quote}”",
    "no_bursts": "仍在计数的记录中没有集中发布的雷同内容。",
    "values_of": "按{field}划分的 {count:,} 个分群",
    "small_values": "不足 {least} 条记录的分群样本过小，未作比较，涉及{names}。",
    "too_small": "取值相同的记录太少、未作比较的维度：{names}。",
    "counters": "属于平台计数、未作比较的列：{names}。",
    "no_room": "因维度太多而未作比较的有：{names}。",
}
