TEXT = {
    "topic_data": "数据来源",
    "topic_coding": "编码方式",
    "topic_counting": "统计口径",
    "topic_comparing": "显著性检验",
    "topic_quotes": "引文",
    "topic_privacy": "隐私保护",
    "from_notes": "本研究覆盖 {count:,} 篇社交媒体笔记，共 {records:,} 条记录。",
    "from_files": "本研究覆盖 {records:,} 条用户反馈，来自 {count:,} 份文件。",
    "from_named_files": "本研究覆盖 {records:,} 条用户反馈，来自 {count:,} 份文件：{names}。",
    "no_records": "资料中没有文字记录。",
    "keywords": "笔记通过搜索{names}采集。",
    "questions": "其中包含对 {count:,} 道开放题的回答。",
    "ratings": "带有评分的记录共 {count:,} 条。",
    "all_rated": "每条记录都带有评分。",
    "scale": "评分最低为 {low}，最高为 {high}。",
    "between_names": "",
    "period": "有日期的记录发表于 {months}。",
    "waves": "数据分为 {count:,} 期：{names}。",
    "model": ("资料由 AI 标注：语言模型为每条记录标注主题和态度，并起草结论。标注未经人工复核。"),
    "counting": (
        "占比的基数是已编码的用户反馈，已剔除重复和无实质内容的记录。一条记录在同一主题中只计一次。"
    ),
    "authors": "作者本人的笔记和评论不计入。",
    "numbers": (
        "人数、条数和占比均由数据算出，“多数”之类的说法则是 AI 的判断；"
        "其他数字出自资料或研究问题，或属于建议和定义本身。"
    ),
    "people": "人数按账号去重。",
    "no_people": "资料中没有发言人信息，因此每条记录按一人计。",
    "quotes": "均为原话，已与原始资料核对。",
    "pictures": "图片里的文字不计入统计；出自图片的引文如未核对，会另行注明。",
    "privacy": (
        "报告不含评论者的账号、昵称和 @ 提及，可能含有人名的文件名已换成编号。"
        "识别出的联系方式、证件号和银行卡号以 ●●● 遮盖。"
        "正文里的人名、变体写法的号码、订单号和图片内容未作遮盖。"
    ),
    "limits": "本报告的数字只描述这批样本，不代表全体用户。",
    "some_people": "人数按账号去重。有 {count:,} 条记录无法识别账号，每条按一人计。",
    "unconfirmed": "以下表格各列的含义是自动推断的，尚未经过确认：{tables}。",
    "brief_base": "统计基数为 {records:,} 条用户记录，已剔除无实质内容的记录。",
    "brief_base_people": (
        "统计基数为 {people:,} 人的 {records:,} 条记录，已剔除无实质内容的记录；占比按人数计算。"
    ),
    "brief_code": "所有数字由程序统计，引文已与原始资料核对。",
    "brief_chance": "差异仅在注明或标有 ▲▼ 时才达到统计显著（显著性水平 5%）。",
}
