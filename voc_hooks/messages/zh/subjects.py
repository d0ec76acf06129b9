TEXT = {
    "orders": (
        "态度后用 @ 写品牌，每个品牌一个标签，比较时占优 +、落后 -："
        "`3代码-@{subject}“…”代码+@{other}`。整体褒贬的代码是 *：`4*+@{subject}`。未单列的型号、"
        "昵称算所属品牌；没点名的回复按上文或笔记。新品牌写全名，不涉及品牌不写 @。"
    ),
    "name_them": (
        "若资料谈到多个品牌或门店：在标签上方每个写一行 @名称|昵称，用户自家或其客户的在行末加 "
        "|own；态度后用 @ 写品牌，每个品牌一个标签：`3代码-@名称“…”代码+@另一品牌`。"
        "整体褒贬的代码是 *，品牌不作主题。否则不写 @。"
    ),
    "another": "另一品牌",
    "of_row": "不写 @ 的标签算在该行标出的对象上，所以只需给别的对象写 @。",
    "known": "对象（@名称|别名）：",
    "more": "新增或改动的对象：",
    "not_listed": "……另有 {count:,} 个。",
    "own": "（自家）",
    "legend_parent": ">12^7 回复 7，无 ^ 回复上一行",
    "overall": "整体评价",
    "overall_definition": "对某个品牌、产品或门店的总体看法，不涉及具体方面",
    "merge": (
        "这个单元不用编码。下面是编码过程中新提出的对象。属于别的品牌的型号、昵称或错写的，"
        "并入该品牌；不是品牌的并入 other。写进 labels 保存，不写摘要，每行一条：@名称 @名称 -> "
        "@名称。没提到的原样保留。"
    ),
    "recode": (
        "这些记录已经编过码，现在补上对象。谈到对象的记录，写出带 @ 的标签；其余写 rest other，"
        "它们的标签不变。只需保存 labels，不用写摘要。"
    ),
    "recoded": "补标对象",
    "recode_added": "将重读 {count:,} 条记录来补标对象，共 {units} 个单元。已有的主题不会丢。",
    "none_to_apply": "这个任务还没有对象可补标。请先给编码表加上 subjects。",
    "apply": (
        "已编码的记录还没有按这些对象读过：{subjects}。要应用到这些记录，请重新编码，主题处写 "
        "subjects。"
    ),
    "kept": "这些对象不在文件里，但已在使用，因此保留：{subjects}",
    "bad_list": "{path} 既不是对象的 JSON 列表，也不是“名称|别名”格式的行，未作任何改动：{line}",
    "no_subject_column": (
        "{path} 里需要一张带“对象”或“品牌”列的表（“别名”“自家”可选）。现有的列是：{columns}"
    ),
    "bad_row": "{path} 第 {row} 行不是有效的对象，未作任何改动：{cause}",
    "empty": "{path} 里没有对象，未作任何改动。",
    "twice": "{path} 里「{word}」同时指两个对象，未作任何改动：{subjects}",
    "column": "对象",
    "bad_subject": "「{value}」不是已有的对象，请先把它加入编码表的对象。",
    "how_to_review": (
        "“对象”是这个标签所说的品牌、产品或门店，没有就留空。同一主题说到两个对象时，分成两个标签。"
    ),
    "agreement": "涉及对象时，对象一致的占 {same}。",
    "which_subject": "这条记录的「{theme}」涉及几个对象，请用 subject 指明一个：{subjects}",
    "unknown_subject": "没有名为「{subject}」的对象。现有的对象是：{known}",
    "no_subjects": (
        "这个任务还没有对象（品牌、产品或门店），所以找不到「{subject}」。若有一列写着对象，调用 "
        'columns，传 set ["列名=subject"]。否则先调用 codebook，传 subjects，每个品牌一行 '
        '名称|别名，客户自己的在行末加 |own；再调用 recode，传 themes ["subjects"]，'
        "记录会重读一遍。（命令行：context columns --set、context codebook --subjects -、context "
        "recode subjects）"
    ),
}
