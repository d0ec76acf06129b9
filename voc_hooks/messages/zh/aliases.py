TEXT = {
    "interview": "访谈 {number}",
    "conversation": "对话 {number}",
    "document": "文档 {number}",
    "table": "表格 {number}",
    "sheet": "工作表 {number}",
    "picture": "图片 {number}",
    "file": "文件 {number}",
    "folder": "文件夹 {number}",
    "key_heading": "报告里各个代号对应的文件。请不要随报告发出。",
    "key": "可能含有人名的文件名已换成“{example}”这样的代号。对照表在 {path}，请不要发给客户。",
}
