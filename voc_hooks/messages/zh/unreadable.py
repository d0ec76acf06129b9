TEXT = {
    "password": "文件有密码保护，请另存一份不带密码的。",
    "damaged": "文件已损坏、不完整，或内容与扩展名不符，请重新导出或下载。",
    "bad_json": "第 {line} 行不是有效的 JSON，请修正这一行或重新导出。",
    "empty": "文件里没有内容；如果本该有，请重新导出或下载。",
    "not_an_image": "这不是图片，可能是下载失败时存下的错误页面，请重新下载。",
    "unsupported": "无法读取 .{format} 格式，请把其中的内容转存为 {save_as}。",
    "compression": "不支持这种压缩方式，请手动解压到资料文件夹。",
    "not_text": "既不是文本，也不是可识别的格式，请另存为 .xlsx、.csv、.docx、.pdf 或 .txt。",
    "encoding": (
        "无法识别文字编码，或者有字符被截断了。请用 columns 指定编码（--encoding），"
        "或用表格软件、编辑器打开，另存为 UTF-8。"
    ),
    "too_large": "超过了 {limit:,} MB 的上限，请拆成几个小文件。",
    "too_many_rows": "超过了 {limit:,} 行，请拆成几个小文件。",
    "too_many_columns": "超过了 {limit:,} 列，请改成每行一条记录后再保存。",
    "too_many_cells": "有工作表的范围超过 {limit:,} 个单元格，请删掉远离数据的零散单元格。",
    "too_many_pixels": "图片太大（{width} × {height} 像素），请缩小或裁成几张。",
    "too_many_pages": "超过了 {limit:,} 页，请拆成几个小文件。",
    "archive_too_large": "解压后太大（{count:,} 个文件，共 {size:,} MB），请手动解压或拆分。",
    "no_access": "无法打开文件。请关闭正在使用它的程序，并确认文件在本机且有读取权限。",
    "no_memory": "内存不足，无法读取，请拆成几个小文件。",
    "no_space": "磁盘空间不足，无法读取，请清理后重试。",
    "no_library": "无法加载读取这种格式所需的库，请重新安装插件。",
}
