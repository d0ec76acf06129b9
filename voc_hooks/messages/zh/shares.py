TEXT = {
    "unchecked": (
        "标注未经人工核对。随机核对 {few} 条，可把各主题的占比校正到约 ±{few_points} 个百分点以内；"
        "核对 {more} 条，约 ±{more_points} 个百分点。"
    ),
    "unchecked_some": (
        "标注未经人工核对。随机核对 {few} 条，可把各主题的占比校正到约 ±{few_points} 个百分点以内；"
        "{count} 条全部核对，占比即可确定。"
    ),
    "unchecked_few": "标注未经人工核对。记录只有 {count} 条，全部核对一遍，占比即可确定。",
    "offer": "请向用户提议一次 `review`，之后不再提：{gain}",
    "notice_corrected": (
        "除注明“未校正”的以外，占比已按人工核对校正，范围是 95% 置信区间。人数和条数仍按标注统计，"
        "因此占比不一定等于数量除以基数。"
    ),
    "notice_split": "部分主题内各态度的比例仍按标注统计，未经核对。",
    "notice_as_labelled": "占比未经校正：能检验当前标注的已核对记录太少。",
    "notice_later": "总体占比未经校正：部分记录是抽样核对之后才编码的。",
    "method": (
        "占比按随机抽取并经人工核对的 {count} 条记录校正：先看模型标了和没标某主题的记录中，"
        "各有多少确实属于该主题，再把这两个比例推算到全部记录。95% 置信区间同时包含标注误差和"
        "抽样误差。各项数量和差异检验仍按标注计算。"
    ),
    "rows_by_theme": "{least:,} 至 {most:,}",
    "themes_as_labelled": "以下主题可用的已核对记录太少，占比未经校正：{themes}。",
    "split_as_labelled": (
        "某种态度或某个品牌核对过的记录太少时，其占比由校正后的主题占比乘以它在主题中的标注比例"
        "得出。这个比例未经核对，区间不含它的误差。"
    ),
    "themes_split_as_labelled": "态度按此推算的主题：{themes}。",
    "blind": "本次核对为盲审：核对者看不到模型的标注。",
    "not_blind": (
        "本次核对不是盲审：核对者看得到模型的标注。人容易认可现成的答案，部分错误可能未被发现。"
    ),
    "partly_blind": "已核对的 {of:,} 条中有 {count:,} 条为盲审，其余核对时看得到模型的标注。",
    "allowed_for": "占比已据此校正，数量未校正。",
    "comma": "，",
    "share_corrected": "校正后 {share}",
    "share_as_labelled": "{share}，未校正",
    "cited_as_labelled": "{share}（未校正{interval}）",
    "net_interval": "{low} 至 {high}",
    "cited": "{share}（{interval}）",
    "size_people": "校正后占人数的 {share}（{interval}）",
    "size_records": "校正后占条数的 {share}（{interval}）",
    "counts_as_labelled": "按标注 {count:,}/{of:,}",
    "segment_higher": "{field}为“{value}”时，{theme}更常见：{own}，整体为 {whole}。",
    "segment_lower": "{field}为“{value}”时，{theme}更少见：{own}，整体为 {whole}。",
    "labelled": "按标注 {count}",
    "corrected": "已校正",
    "as_labelled": "未校正",
    "heading": "{heading}（{making}）",
    "column_making": "占比是否校正",
    "column_low": "下限（95%）",
    "column_high": "上限（95%）",
    "key_corrected": "占比已按人工核对校正，数量仍按标注统计。",
    "key_all": "这里已核对的记录太少，占比均按标注统计，未经校正。",
    "key_some": "未注明“已校正”的占比，因已核对的记录太少，仍按标注统计。",
    "chart_all": "未校正",
    "chart_some": "斜纹柱未校正",
    "list_all": "未校正",
    "list_some": "除注明外均未校正",
    "themes_note": (
        "按占比排序。占比已按人工核对校正，人数、条数和态度仍按标注统计。"
        "一条记录可以属于多个主题，占比之和不等于 100%。"
    ),
    "change_of_labels": "两个占比中只有一个经过校正时，变化按两者的标注数计算。",
    "digest": "下列占比已按人工核对校正，人数仍是标注数，请优先引用占比。",
    "notice_unchecked": "主题和态度由 AI 标注，未经人工复核。",
    "advice_review": "{fact}再抽样核对一次即可校正。",
}
