TEXT = {
    "missing_folder": "找不到文件夹 {path}。请检查名称，并确认它已放进项目里。",
    "not_a_folder": "{path} 是一个文件。请提供它所在的文件夹。",
    "home_folder": "{path} 包含你的整个个人主目录。请把资料放进单独的文件夹，再指定那个文件夹。",
    "own_folder": "{path} 里是设置或 voc 自己的文件，不是资料。请指定存放资料的文件夹。",
    "code_repository": (
        "{path} 看起来是代码仓库（{count} 个文件中有 {code} 个是源代码）。"
        "请问一下用户资料在哪个文件夹；如果确实就是这个，请加上 --yes 再运行一次。"
    ),
    "empty_task_name": "请给任务起个名字。",
    "denied_folder": (
        "没有找到单元：Claude Code 设置里的 deny 规则禁止读取 {path} 里的资料（{files}）。"
        "如需调整，请用户自己在 /permissions 里修改。"
    ),
    "empty_folder": "没有找到单元：{path} 里没有资料（跳过了 {skipped} 个系统文件或临时文件）。",
    "first": "第一个是 {unit}。",
    "nothing_new": "文件夹里没有新增或改动的资料。",
    "kept": "原有进度已保留：已完成 {done} 个。",
    "next": "下一个是 {unit}。",
    "stale": "{count} 个已完成单元的资料有变化，接下来只读新增的部分：{units}",
    "set_aside": "之前的任务“{name}”已搁置到 {shelf}。用这个名字重新准备它的文件夹就能恢复。",
    "name_taken": "这个文件夹已经有名为“{taken}”的任务，所以新任务叫“{name}”。",
    "brought_back": "已恢复这个文件夹之前的任务。",
    "ignored": "这些文件可能含有密钥，已加入 .gitignore：{files}",
    "no_units": "没有找到单元：{path} 里没有可读取的文字或图片。{reasons}",
    "found": "任务「{name}」已准备好：{root} 里的资料分成 {count} 个单元。",
    "unknown_column": "没有哪张表有“{column}”这一列。现有的列：{columns}",
    "broken_edit": "{path} 第 {line} 行有误：{cause}。请修正，或删除这个文件以撤销修改。",
    "edit_unknown_file": "{path} 第 {line} 行：任务里没有 {name} 这个文件，请修正。",
    "edit_unknown_sheet": "{path} 第 {line} 行：{name} 里没有这个工作表，请修正。",
    "edit_twice": "{path} 第 {line} 行：{name} 被分给了两个单元，请只保留一个。",
    "stage_reading": "正在读取文件",
    "stage_comparing": "正在查找新增和改动的文件",
    "stage_grouping": "正在划分单元",
    "stage_packing": "正在整理资料包",
    "stage_saving": "正在保存任务",
    "stage_recognising": "正在识别图片文字",
    "watching": "正在监视 {root}，有新资料会自动更新。按 Ctrl-C 停止。",
    "watched": "已停止监视，共更新 {count} 次。",
    "folder_renamed": "{old} 已改名为 {new}，任务在新位置继续。",
    "found_none": (
        "任务「{name}」还没有单元：{root} 里没有读到用户的话。如果某列是用户的话，请用 columns "
        "把它设为 text。"
    ),
}
