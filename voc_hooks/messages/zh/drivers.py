"""What each theme and stance is worth in a rating or another outcome."""

TEXT = {
    "no_outcome": (
        "记录里没有数字评分，请指定要解释的字段（--outcome 字段）。取值为数字或是/否的字段有："
        "{candidates}。文字评分可以用 columns 换成数字（--map 列:文字=数字）。"
    ),
    "bad_outcome": (
        "“{field}”不是取值为数字或是/否的字段。可用的有：{candidates}。文字可以用 columns "
        "换成数字（--map 列:文字=数字）。"
    ),
    "bad_filter": (
        "驱动因素要比较提到和没提到各主题的完整反馈，所以不能用“{field}”。请改按某一列、日期、"
        "文件或对象筛选。"
    ),
    "no_such_value": "没有记录的 {field} 是“{value}”。最接近的值有：{values}",
    "no_effect": "{figure} 没有对应到唯一的效应。可以引用的有：{known}",
    "cannot_cite": "{figure} 算不出来，请不要引用。{why}",
    "base": "共 {responses:,} 条反馈，来自 {people:,} 人，{outcome}的平均值为 {mean}。",
    "base_of_yes": (
        "共 {responses:,} 条反馈，来自 {people:,} 人，{outcome}为“是”的占 {mean}。"
        "效应的单位是百分点。"
    ),
    "heading": (
        "其他主题相同时的效应（95% 区间）× 出现比例 = 对平均值的总影响。拉低最多的排在最前："
    ),
    "line": "- {name}：{effect}（{low} 至 {high}）× {share}（{responses:,} 条）= {impact}",
    "unclear": "，可能只是偶然",
    "more": "另有 {count} 项影响较小，未列出。指定主题即可查看。",
    "smaller": "另有 {count} 项影响较小，未列出。",
    "cite_as": "在结论里引用时写 {placeholder}；总影响则把 effect 换成 impact。",
    "cited": "{effect}（95% 区间 {low} 至 {high}）",
    "cited_of": "{effect}（评价对象：{whose}；95% 区间 {low} 至 {high}）",
    "cited_impact_of": "{impact}（评价对象：{whose}）",
    "whose": "仅统计评价{whose}的反馈。",
    "of_several": "{names}，合并计算",
    "of_these_and_unknown": "{names} 及未能确定的品牌，合并计算",
    "own_too_few": "{names} 的数据太少，无法单独计算。",
    "other_ratings": "用 subject=名称 筛选可看某个品牌，用 subject=all 可合并所有品牌。",
    "points": " 个百分点",
    "association": "这些是相关关系，不能证明改进某一项就会带来同样大的变化。",
    "sample": "资料只编码了一个样本，以上数字来自已编码的反馈。",
    "short_of_people": (
        "数据太少，还看不出什么在影响{outcome}：有该值且已编码的反馈只有 {responses:,} 条，来自 "
        "{people:,} 人。"
    ),
    "short_of_terms": (
        "数据太少，还看不出什么在影响{outcome}：在 {responses:,} 条反馈里，没有哪个主题和态度既有 "
        "{least} 人提到，又有 {least} 人没提。"
    ),
    "short_of_variation": (
        "数据太少，还看不出什么在影响{outcome}：{responses:,} 条反馈的取值几乎都一样。"
    ),
    "short_of_scales": "有的文件里{outcome}是五分制，有的满分更高，所以只能按文件分别计算。",
    "would_do": "大约有 {needed:,} 条这样的反馈，就能做初步估计。",
    "against_average": "每条反馈的主题数都相同，所以各项效应是与平均水平相比的。",
    "baselines": "比较只在同一产品或来源之内进行，共 {count:,} 组。",
    "rated": (
        "每条反馈评的是哪个品牌，先看所在行标明的品牌，其次看它唯一谈到的品牌，"
        "再次看所在来源主要谈的品牌。"
    ),
    "other_subjects": "谈论其他品牌的内容已作控制，不计入各主题的效应。",
    "together": "用 + 连接的主题总是同时出现，只能给出合在一起的效应。",
    "inseparable": "以下各项无法与其他主题或产品本身区分开：{terms}。",
    "rare": "以下各项已作控制，但出现太少，无法单独估计：{terms}。",
    "left_out_no_outcome": "{count:,} 条反馈没有该值，未计入。",
    "left_out_uncoded": "{count:,} 条反馈尚未全部编码，未计入。",
    "left_out_noise": "{count:,} 条反馈只有无效内容，未计入。",
    "left_out_bursts": "{count:,} 条记录是集中发布的雷同内容，未计入。",
    "digest": (
        "{outcome}的驱动因素（其他主题相同时的效应，对平均值的总影响）。这是相关关系。引用时写 "
        "{{主题.negative.effect}} 或 .impact，数值自带正负号，宜写“效应为…”："
    ),
    "title": "什么在影响{outcome}",
    "short_title": "驱动因素",
    "the_rating": "评分",
    "a_column": "“{name}”",
    "term": "{theme}（{stance}）",
    "exhibit": "出现比例与影响大小",
    "column_term": "主题与态度",
    "column_share": "出现比例",
    "column_effect": "对单条反馈的效应",
    "column_impact": "对平均值的总影响",
    "lowers": (
        "拉低平均值最多的是{name}：{share} 的反馈有此评价，比同类反馈低 {effect}，"
        "摊到全部反馈为 {impact}。"
    ),
    "raises": (
        "拉高平均值最多的是{name}：{share} 的反馈有此评价，比同类反馈高 {effect}，"
        "摊到全部反馈为 {impact}。"
    ),
    "none_clear": "没有哪个主题的效应达到统计显著。",
    "method": (
        "效应是指其他主题相同时（用回归控制），提到与没提到该主题的反馈之间的差距。"
        "总影响等于效应乘以出现比例。同一个人在一份问卷里的多个回答算一条反馈。"
    ),
    "rating_points": " 分",
}
