TEXT = {
    "locked": "文件设了密码。请另存一份不带密码的。",
    "old_format": "文件是 Office 97–2003 或 WPS 的旧格式。请另存为 .pptx 或 .docx。",
    "not_a_package": "文件已损坏，或者不是 Office 文件。请打开后重新保存。",
    "not_slides": "文件的内容不是普通的 PowerPoint 演示文稿。请另存为 .pptx。",
    "not_word": "文件的内容不是普通的 Word 文档。请另存为 .docx。",
}
