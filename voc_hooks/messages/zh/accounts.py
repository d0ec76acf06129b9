TEXT = {
    "shared": "其中的行或段落已分到各自单元的资料包里。",
    "archive": "压缩包，里面的文件已逐个列出。",
    "reference": "参考表：只有数据，没有用户的原话。",
    "small": "不属于任何单元的短文本，可以直接读取。",
    "duplicate": "内容与 {original} 完全相同。",
    "no_key": "没有写明属于哪个单元，也不在任何单元的文件夹里。",
    "no_rows": "只有表头，没有数据行。",
    "stray_rows": "只有几行，且没有写明属于哪个单元。",
    "no_row": "这张图片不在任何单元的行或段落里。",
    "no_folder": "写的是 {key}，但没有这个样本的文件夹。",
    "preamble": "不在任何单元的小节里。",
    "by_hand": "已被手动移出单元。",
    "broken_rows": "这些行不是有效的 JSON。",
    "denied": "Claude Code 设置里的 deny 规则禁止读取它。",
    "no_ones_words": "个人资料、联系人或聊天软件自带的列表，不是用户发言。",
    "only_notices": "这段聊天里只有系统消息。",
    "junk": "系统文件或临时文件。",
    "link": "这是指向文件夹、项目之外或已失效的链接。请把资料复制进来。",
    "bad_name": "文件名是乱码，请重命名。",
    "no_access": "没有权限打开，请检查文件权限。",
    "nested_too_deep": "压缩包嵌套了三层，请先解压。",
    "is_joined": "{name}：{rows:,} 行，按“{key}”归入各单元，正文取自“{text}”。",
    "is_matched": "{name}：{rows:,} 行，按序号、标题或所在位置归入各单元，正文取自“{text}”。",
    "is_batched": "{name}：{rows:,} 行，没有分组编号的行已按篇幅分批，正文取自“{text}”。",
    "is_reference": "{name} 被视为参考表，不单独成为单元。",
    "is_split": "{name} 较长，已按标题拆分。",
    "has_sections": "{name}：各小节已归入标题里写明的单元。",
    "are_denied": (
        "Claude Code 设置里的 deny 规则（见 /permissions）禁止读取这些文件，因此没有纳入：{files}"
    ),
    "is_unreadable": "无法读取 {name}：{cause}",
    "left_out_hidden_sheets": "以下隐藏的工作表没有读取：{pieces}。",
    "left_out_bad_pages": "以下页面已损坏，没有读取：{pieces}。其余页面已读取。",
    "left_out_embedded_files": (
        "以其他格式嵌入的内容没有读取：{pieces}。用 Word 打开并重新保存后即可读取。"
    ),
    "include_sheet": "{sentence}如果也要分析，请加上 --include {first} 重新准备。",
    "has_broken_rows": "{name} 的第 {rows} 行不是有效的 JSON，没有读取。",
    "are_small": (
        "这些短文本不属于任何单元：{files}。如果也要分析，请加上 --include {first} 重新准备。"
    ),
    "more": "……另有 {count:,} 项，见 file-manifest.json。",
    "ask_numbers": (
        "请向用户确认：文件夹已按编号对应（{pairs}）。如果不对，可以修改 sample-units.json。"
    ),
    "ask_orphans": (
        "请询问用户：{places} 没有对应的文件夹，暂未纳入。是漏放了文件夹吗？"
        "如果直接把它作为一个单元，请加上 --include {first} 重新准备。"
    ),
    "ask_strays": (
        "请询问用户：{files} 不属于任何单元，暂未纳入。它也是要分析的资料吗？如果是，请加上 "
        "--include {first} 重新准备。"
    ),
    "comma": "，",
    "files": "文件：{parts}。",
    "rows": "表格：{parts}。",
    "files_unit": "{count:,} 个归入单元",
    "files_shared": "{count:,} 个共用",
    "files_duplicate": "{count:,} 个重复",
    "files_skipped": "{count:,} 个跳过",
    "files_unreadable": "{count:,} 个无法读取",
    "files_unassigned": "{count:,} 个未分配",
    "rows_inUnits": "{count:,} 行归入单元",
    "rows_repeated": "其中 {count:,} 行重复",
    "rows_reference": "{count:,} 行仅供参考",
    "rows_unassigned": "{count:,} 行未分配",
    "rows_unreadable": "{count:,} 行无法读取",
    "has_unclear": (
        "未能识别：{name} 的“{column}”列有 {count:,} 个单元格，第一个是第 {row} 行的“{value}”。"
        "这些行的文字照常保留。可用 columns 的 map 或直接改表，把数量写成 1200，日期写成 "
        "2024-05-13 或 13 May 2024。每个 * 保留格内的一段，如“05-*=2024-05-*”，"
        "或“* de mayo de *=* May *”（十二个月各写一条）。"
    ),
    "nothing_new": "这些行与别处重复，或者没有文字。",
    "rows_dropped": "{count:,} 行按读取规则剔除",
    "rows_wordless": "{count:,} 行没有文字",
    "has_stray_words": (
        "{column} 是属性列，其中 {count:,} 格像是句子，但不参与编码（第一处在 {place}）。"
        "如果是用户写的，请运行 context columns --set {example}。"
    ),
    "are_encoded": (
        "{files}：推测文字编码为 {encoding}。如有乱码，请运行 context columns --encoding "
        "{example}，把 NAME 换成正确的编码，如 big5、cp1251。"
    ),
    "has_rounded": (
        "{name} 的 {columns} 已被 Excel 四舍五入，无法再区分用户，"
        "不同的笔记或视频也可能被合在一起。请重新导出，不要用 Excel 另存。"
    ),
    "is_survey": "{name}：{rows:,} 行，{count:,} 道开放题，每个回答算一条记录。",
    "are_profiles": "以下文件是个人资料、联系人或聊天软件自带的列表，已略去：{files}。",
    "are_undated_talks": (
        "{files}：日期分不清是日在前还是月在前，这些发言暂无日期。"
        "导出更长的一段，只要其中有 12 号以后的日期就能确定。"
    ),
    "are_talks": "按对话读取，每次发言算一条记录：{files}。略去系统消息 {count:,} 条。",
}
