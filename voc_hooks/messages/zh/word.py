TEXT = {
    "summary": "摘要",
    "all_themes": "全部主题（模型标注）",
    "sources": "引文出处",
    "sources_of_finding": "发现 {number}：{sources}。",
    "counter_source": "不同意见：{source}",
    "between_sources": "；",
    "customer": "用户评价",
    "in_a_picture": "图片文字",
    "on_subject": "{who}（{subject}）",
    "rating": "评分：{rating}",
    "contents": "目录",
    "sentence": "{text}。",
    "also_found": "其他发现",
    "question": "有待了解的问题",
    "figure": "图",
    "table": "表",
    "continued": "{title}（续）",
    "label": "{label}：",
    "source": "——\u00a0{source}",
    "between_sentences": "",
    "in_use": "现用模板：PPT：{pptx}；Word：{docx}；网页：{html}；Markdown：{md}。",
    "built_in": "内置",
    "remembered": (
        "今后的报告沿用。模板设为 `default:pptx`（或 docx、html、md）只取消一种，`default` "
        "全部取消。"
    ),
    "left_out": "{path} 是模板，不再当作资料分析。用 `prepare --include` 可以恢复。",
    "unusable": "模板 {path} 无法使用，报告已照常生成，但没有套用它。{cause}",
    "file_in_use": (
        "无法覆盖 {path}，报告的文件只更新了一部分。请先在 Office 或 WPS 里关闭它，确认文件夹可写，"
        "然后重试。"
    ),
    "missing": "找不到这个文件。",
    "no_access": "文件打不开。请在别的程序里关闭它，并检查权限。",
    "denied": "Claude Code 的 deny 规则禁止读取这个文件。",
    "empty": "文件是空的。",
    "wrong_suffix": "模板必须是 .pptx、.potx、.docx、.dotx、.html 或 .md 文件。",
    "not_text": "它不是文本文件。",
    "jinja_syntax": "第 {line} 行有错误：{fault}",
    "jinja_fault": "模板里有错误：{fault}",
    "unreadable": "文件可能已损坏（{fault}）。请打开后重新保存。",
    "locked": "文件设了密码。请另存一份不带密码的。",
    "old_format": (
        "文件是 Office 97–2003 或 WPS 的旧格式，只改扩展名没有用。请打开它，另存为新格式。"
    ),
    "not_a_package": "文件已损坏，或者不是 Office 文件。请打开后重新保存。",
    "not_slides": "文件的内容不是普通的 PowerPoint 演示文稿。请另存为 .pptx。",
    "not_word": "文件的内容不是普通的 Word 文档。请另存为 .docx。",
}
