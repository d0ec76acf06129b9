TEXT = {
    "no_task": "这个项目还没有任务。{way_in}",
    "preparing": (
        "任务「{name}」还在准备中（资料在 {root}，已用 {seconds:,} 秒）：{how_far}。"
        "不用重新准备，也不用反复查询，等它完成后再继续。"
    ),
    "newer_format": "{path} 是更新版本的 voc 写的。请升级插件后再打开；没有做任何改动。",
    "damaged_file": "无法读取 {path}（{cause}）。请修正它，或用备份恢复；没有做任何改动。",
    "unknown_unit": "没有名为 {unit} 的单元。现有单元：{known}",
    "unit_finished": "{unit} 已经处理完。{way_in}",
    "unit_held": "另一个会话或子代理正在处理 {unit}。{way_in}",
    "one_unit_per_turn": (
        "这一轮已经做完一个单元。请向用户说明进度，告诉用户下一个是 {unit}，等用户说“继续”。"
    ),
    "context_full": "当前上下文太满，不能再开始新单元，进度已保存。{way_on}",
    "unit": "当前单元：{unit}（已完成 {done}/{total}）。",
    "closed_files": "其他原始文件均已关闭，例如：{files}",
    "write_summary": "把摘要写到 {path}，使用这些标题：{headings}。然后运行：{step}",
    "all_taken": "剩下的单元都有其他会话或子代理在处理。",
    "empty_summary": "{unit} 的摘要是空的，没有保存。",
    "missing_file": "找不到文件 {path}，没有做任何改动。",
    "not_text": "{path} 不是文本文件，没有做任何改动。",
    "saved_completed": "{unit} 已保存。进度：{done}/{total}。",
    "saved_in_progress": "{unit} 的草稿已保存，该单元仍在处理中。进度：{done}/{total}。",
    "saved_skipped": "已跳过 {unit}。进度：{done}/{total}。",
    "up_next": "下一个是 {unit}：说“继续”即可，/clear 之后也一样。",
    "redacted": "文本里有疑似密钥或密码的内容，已自动隐去。",
    "missing_headings": "摘要缺少这些小标题：{headings}",
    "long_summary": "摘要有 {count:,} 字，建议控制在 800–1,500 字。",
    "handoff_written": (
        "交接摘要已写入 {path}。输入 /clear 后说“继续”即可，也可以把这句话粘贴到新会话：\n{prompt}"
    ),
    "fields": "可查询的字段：{fields}",
    "bad_setting": "这项设置无效，已忽略：{fault}",
    "unknown_note_kind": "没有 {kind} 这种备注类型。可用的类型：{kinds}",
    "empty_note": "备注是空的，没有保存。",
    "long_note": "备注有 {count:,} 字，而每份交接摘要都会带上它。请缩短到 {most:,} 字以内。",
    "noted": "已记下，之后的每份交接摘要都会带上它。",
    "paused": "任务已暂停：所有文件都可以读取，预算仍然有效。如需恢复：{step}",
    "resumed": "任务已恢复：当前单元以外的原始文件重新关闭。",
    "closed": "任务「{name}」已完整收存到 {shelf}。重新准备文件夹 {root} 即可恢复。",
    "allowed": "{path} 现在可以读取，读取量仍计入预算。",
    "already_open": "{path} 不是这个任务的原始文件，本来就可以读取。",
    "not_finished": "{unit} 还没有处理完，不需要重新打开。",
    "reopened": "{unit} 已改回待处理。原摘要会保留，直到被新摘要替换。",
    "bad_usage": "命令写得不对：{problem} 查看用法：{command} --help",
    "disk_error": "读写文件失败：{cause}。请检查是否有写入权限、磁盘是否已满。",
    "crash": "voc 出错了：{cause}。详细信息在 {log}。",
    "resume_with": "新会话可以粘贴：{prompt}",
    "read_pack": "请逐页读它的资料包（共 {count} 页）和其中列出的图片：{step}",
    "open_files": "可读的原始文件（{count}）：{files}",
    "no_such_page": "{unit} 没有第 {page} 页，一共只有 {count} 页。",
    "no_material": "{unit} 的资料已不在文件夹里，摘要仍然保留。",
    "which_unit": "所有单元都已处理完。请用 --unit 指定要读哪一个。",
    "no_ocr": (
        "OCR 是可选组件，{python} 里没有安装。请在某个 Python 环境里安装 voc-hooks[ocr]，并把 "
        "VOC_PYTHON 指向它。不装也可以直接读图片。"
    ),
    "recognised": "{unit} 的 {count} 张图片已识别，文字已加入资料包（共 {pages} 页）。",
    "bad_input": "输入不正确，没有做任何改动：{faults}",
    "outside_project": "{path} 在项目之外，而这些工具只能访问项目内部。请把资料复制进来。",
    "other_state": "{path} 不是这个项目的任务。请去掉 statePath，或改用 {state}",
    "headings": "小标题：{headings}",
    "disk_full": "磁盘已满，或配额已用完（{cause}）。之前保存的内容都还在。请腾出空间后重试。",
    "read_only": (
        "文件或文件夹是只读的，或当前用户没有权限（{cause}）。之前保存的内容都还在。"
        "请开放写入权限后重试。"
    ),
    "busy": "任务被另一个程序长时间锁定（{cause}）。请关闭该程序或等它结束后重试。",
    "damaged_database": (
        "数据库已损坏（{cause}），已移到一旁。请重试：它会根据任务文件自动重建，"
        "已保存的内容不会丢失。"
    ),
    "replaced_meanwhile": "运行期间，{path} 被收存或替换了。请先查看任务状态再重试。",
    "start": "请先建立任务：{step}",
    "give_summary": "请按这些标题写摘要：{headings}。然后保存：{step}",
    "over_length": "摘要有 {count:,} 字，要求是 {most:,} 字以内。",
    "summary_lengths": "摘要字数上限（按单元顺序）：{lengths}",
    "brief_headings": "以下各项确有内容时，在摘要里另起一行，以该项名称加冒号开头：{headings}",
    "save_extract": "按第 1 页的说明处理，然后保存：{step}",
    "brief_summary": (
        "摘要写几句话即可。以下各项确有内容时，才另起一行，以该项名称加冒号开头：{headings}。"
        "然后保存：{step}"
    ),
}
