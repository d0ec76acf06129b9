TEXT = {
    "unverified_evidence": (
        "{unit} 还没有保存：有 {count} 处引文或标签没有通过核对。其余内容都已留存（{draft}），"
        "再次保存时只需提交改正的部分；想删去这几处，不带新内容再保存一次即可。问题出在摘要里的，"
        "要重发整篇摘要。\n{failures}"
    ),
    "unread_changes": (
        "{unit} 要读完才能完成，以下内容还没有读：{names}。请读完再保存；如果上下文不够，就以 "
        "in_progress 状态保存。原稿保留在 {draft}。"
    ),
    "unread_material": (
        "{unit} 还不能完成，以下内容还没有读：{names}。请读完再保存；如果上下文不够，就以 "
        "in_progress 状态保存。仍按原样提交的话，报告会注明这处缺口。原稿保留在 {draft}。"
    ),
    "not_found": "“{quote}”不在这个单元的资料里。最接近的是 {ref}|{text}",
    "other_unit": "“{quote}”出自另一个单元 {unit}。本单元最接近的是 {ref}|{text}",
    "not_in_refs": "“{quote}”是编号 {ref} 的原文，不在「{theme}」的 refs 里。",
    "not_in_picture": "图{picture} 里没有“{quote}”。OCR 读到的最接近的文字是：{text}",
    "no_text": "找不到“{quote}”：这个单元没有文字资料。如果出自图片，请注明图号，如（图1）。",
    "unknown_ref": "没有编号 {refs}。这个单元的编号是 {known}。",
    "unknown_picture": "没有图片 {picture}。这个单元共有 {count} 张图。",
    "unchecked": "（图片文字，未核对）",
    "other_ref": "“{quote}”的编号是 {ref}，与标注的不同。",
    "not_verbatim": "以下内容加了引号，却不是资料原文，报告里会略去：{quotes}",
    "uncoded": (
        "有 {count} 条没有主题，会算作未编码：{refs}。要补上，只需带着这几条的 labels 再保存一次。"
    ),
    "undefined": "新主题请附一句 definition：{themes}",
    "how_to_code": (
        "同时保存 labels，每个编号都要标：先写编号，再写代码和态度（+ 正面，- 负面，= 中性，? "
        "提问，! 诉求，~ 褒贬都有），引文紧跟在它所说明的标签后面。各行也可以用逗号连写、不留空格。"
        "\n3 价-“太贵了” 服+\n7,12-15 other\nrest noise\nother 指没有任何主题适用，noise "
        "仅指话题标签、表情、求链接之类。引文会逐字核对；摘要里出自图片的引文，旁边注明（图N）。"
    ),
    "unknown_subject": "@{subject}（编号 {refs}）不是对象。请用列出的对象，或写全名。",
    "example": "如“{text}”",
    "unknown_theme": "没有名为 {theme} 的主题。现有主题：{known}",
    "no_themes": "编码表里还没有主题。",
    "theme_line": "{theme}（{units} 个单元）：{definition}",
    "more": "……另有 {count} 个，见 {path}",
    "merged": "{themes} 现在计入「{into}」。重新生成报告即可看到。",
    "bad_json": "{path} 的内容不正确，没有做任何改动：{faults}",
    "one_stdin": "--summary、--findings 和 --labels 之中只能有一个从标准输入读取。",
    "bad_theme_name": "主题名应为 1 到 {most} 个字。",
    "labels_replaced": "这次保存替换掉了之前的 {count} 个标签，历史记录在 {path}。",
    "drafted_kept": "被退回的草稿里有 {count} 条编码也一并保存了。",
    "not_a_customer": "“{quote}”是编号 {ref}，属于商家或访谈者的话。只能引用用户的原话。",
    "implausible_noise": (
        "{unit} 还没有保存。{doubt}已提交的内容都已留存，再次保存时只需提交要改的标签；"
        "如果确实是噪音，不带新内容再保存一次即可。"
    ),
    "doubt": (
        "有 {count} 条有实质内容的记录被标成了 noise，这会让它们不计入任何占比："
        "{refs}（{examples}）。请给它们标上主题或 other。"
    ),
    "bad_line": "这一行不是“编号 代码态度”的格式（如 3,7 价- 服+）：{line}",
    "bad_finding": "这条 finding 无效。{fault}",
    "unknown_code": (
        "编码表里没有“{theme}”（编号 {refs}）。请改用已有代码，或加一行“代码|主题|定义”。"
    ),
    "not_in_codebook": "编码表已封闭，其中没有“{theme}”（编号 {refs}）。请改用已有代码或 other。",
    "no_stance": "这些标签缺少态度（+ - = ? !）：{labels}",
    "not_recoded": "有 {count} 条没有提到，仍保留原来的标签：{refs}",
    "not_asked_for": "不在本次范围内的主题，其标签没有保存。",
    "how_to_add": "新主题要加一行“代码|主题|定义”。",
}
