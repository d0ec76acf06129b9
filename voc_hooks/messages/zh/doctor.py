TEXT = {
    "title_python": "Python：",
    "title_libraries": "依赖库：",
    "title_host": "Claude Code：",
    "title_plugin": "插件：",
    "title_hooks": "钩子：",
    "title_server": "MCP 服务：",
    "title_settings": "设置：",
    "title_limit": "上限：",
    "title_task": "任务：",
    "healthy": "一切正常。",
    "usable": "没有故障，有 {warnings} 条提醒。",
    "faults_found": (
        "发现 {faults} 个故障、{warnings} 条提醒。请从第一个故障开始处理，后面的可能是它引起的。"
    ),
    "skipped": "受其他故障影响，没有检查。",
    "check_failed": "这项检查没能完成：{reason}",
    "check_failed_fix": "请先解决其他故障再试。如果仍然如此，请附上这段输出反馈给我们。",
    "repair_failed": "自动修复没有成功：{reason}",
    "repair_failed_fix": "请排除上述原因，再运行：claude-voc doctor --fix",
    "python": "{version}，位于 {python}",
    "voc_python_broken": "VOC_PYTHON 指定的 {python} 无法启动，或版本低于 3.11。",
    "voc_python_broken_fix": "请取消 VOC_PYTHON，或把它设为 Python 3.11 及以上版本的完整路径。",
    "python_broken": "插件自己的 Python（{python}）已无法启动。",
    "python_broken_fix": (
        "下次在 Claude Code 里发消息时会自动重建。要立即重建，请运行：claude-voc doctor --fix"
    ),
    "python_broken_fixed": "已重建插件的 Python。",
    "data_unwritable": "数据文件夹 {folder} 无法写入。",
    "data_unwritable_fix": "请确认它是文件夹且你有写入权限，或把 VOC_DATA 设为一个可写的文件夹。",
    "libraries": "全部可以加载，来自 {place}",
    "no_libraries": "尚未安装。钩子不受影响，但命令和 MCP 工具都用不了。",
    "no_libraries_fix": (
        "要安装，请运行：claude-voc doctor --fix\n要用镜像源，先设置 PIP_INDEX_URL；要走代理，"
        "先设置 HTTPS_PROXY。无法联网时，把 VOC_PYTHON 设为已装好这些库的 Python，清单见 "
        "{requirements}。"
    ),
    "no_libraries_fixed": "已安装。",
    "libraries_lacking": "VOC_PYTHON 指定的 Python 无法加载：{names}",
    "libraries_lacking_fix": (
        '请取消 VOC_PYTHON，或运行："{python}" -m pip install --only-binary :all: -r '
        '"{requirements}"'
    ),
    "libraries_damaged": "这些库已无法加载：{names}",
    "libraries_damaged_fix": "要删除 {folder} 并重新安装，请运行：claude-voc doctor --fix",
    "libraries_damaged_fixed": "已重新安装。",
    "host": "{version}，位于 {path}",
    "no_host": "没有找到 claude 命令。",
    "no_host_fix": "请安装 Claude Code，并在新终端里确认 `claude --version` 能运行。",
    "host_broken": "{path} 没有给出版本号：{reason}",
    "host_broken_fix": "请重新安装 Claude Code。",
    "host_old": "{version} 太旧，插件需要 {oldest} 或更高版本。",
    "host_old_fix": "请运行：claude update",
    "host_cannot_clear": (
        "{version} 可以使用，但会话快满时，自动模式会停下来，等你输入 /clear 和“继续”。"
    ),
    "host_cannot_clear_fix": "从 {first} 起可以自动接着做。请运行：claude update",
    "plugin": "{version} 已安装并启用，位于 {folder}",
    "no_plugin": "Claude Code 里没有安装，或者插件文件夹已经不在了。",
    "no_plugin_fix": "请运行：claude-voc install",
    "plugin_damaged": "{folder} 里缺少：{names}",
    "plugin_damaged_fix": (
        "请恢复插件文件。用 pip 安装的：运行 claude-voc install。克隆的仓库：在其中运行 git "
        "restore . 还原。从插件市场安装的：卸载后重装，任务都会保留，已学到的上限会丢失。"
    ),
    "plugin_disabled": "已安装，但在这个项目里没有启用。",
    "plugin_disabled_fix": "请在这个项目里运行：claude plugin enable voc@voc-hooks",
    "plugin_differs": "插件的版本是 {plugin}，而这个命令的版本是 {command}。",
    "plugin_differs_fix": (
        "请更新较旧的一方。用 pip 安装的：先升级 voc-hooks，再运行 claude-voc install。"
        "从插件市场安装的：先运行 claude plugin marketplace update voc-hooks，再运行 claude plugin "
        "update voc@voc-hooks"
    ),
    "hooks": "{count} 个钩子在临时项目里全部运行正常，超出上限的读取也被拦下了。",
    "hook_failed": "{event} 运行失败：{reason}",
    "hook_failed_fix": (
        "先确认 PATH 里有 Python 3.11 或更高版本。请恢复插件文件。用 pip 安装的：运行 claude-voc "
        "install。克隆的仓库：在其中运行 git restore . 还原。从插件市场安装的：卸载后重装，"
        "任务都会保留，已学到的上限会丢失。"
    ),
    "guard_open": "钩子能运行，却放过了一次超出上限的读取。",
    "guard_open_fix": (
        "请恢复插件文件。用 pip 安装的：运行 claude-voc install。克隆的仓库：在其中运行 git "
        "restore . 还原。从插件市场安装的：卸载后重装，任务都会保留，已学到的上限会丢失。"
    ),
    "hooks_off": "{path} 里设置了 {name}，Claude Code 不会运行本插件的任何钩子。",
    "hooks_off_fix": (
        "请从该文件里删掉 {name}，再重启 Claude Code。如果是单位统一下发的设置，请联系管理员。"
    ),
    "hooks_fired": "Claude Code 最近一次运行它们是在 {at}。",
    "no_session": (
        "安装后还没有开过会话。开过之后再运行本命令，就能确认 Claude Code 是否真的在调用它们。"
    ),
    "hooks_silent": "当前会话里，钩子一次也没有触发过。",
    "hooks_silent_fix": (
        "请输入 /reload-plugins 后再发一条消息，或重启 Claude Code。之后 /hooks 里应当能看到 voc。"
    ),
    "hooks_missed": "最近一次会话（{at}）里，钩子没有触发过。",
    "hooks_missed_fix": (
        "请重启 Claude Code（不要加 --bare），如果询问是否信任文件夹就选择信任，"
        "发一条消息后再运行本命令。"
    ),
    "meters_damaged": "{path} 已损坏（{reason}）。",
    "meters_damaged_fix": "请删除这个文件。任务不在其中，只会丢失已学到的上限。",
    "crashes": "{at} 记录过一次错误：{reason}",
    "crashes_fix": (
        "详情见 {path}。如果反复出现，请附上这个文件反馈给我们；删除它即可消除这条提醒。"
    ),
    "server": "可以启动，提供 {count} 个工具。",
    "server_failed": "没有响应：{reason}",
    "server_failed_fix": (
        "在此期间可以改用 claude-voc 命令，功能相同。请恢复插件文件。用 pip 安装的：运行 "
        "claude-voc install。克隆的仓库：在其中运行 git restore . 还原。从插件市场安装的："
        "卸载后重装，任务都会保留，已学到的上限会丢失。"
    ),
    "server_skipped": "它有一次没能启动，Claude Code 在接下来的 {minutes} 分钟里都会跳过它。",
    "server_skipped_fix": "要把它从 {path} 的名单里去掉，请运行：claude-voc doctor --fix",
    "server_skipped_fixed": "已从 Claude Code 的跳过名单里去掉，下一个会话就能用上这些工具。",
    "server_off": "它在这个项目里被关闭了，Claude 只能使用命令。",
    "server_off_fix": "请在 Claude Code 里输入 /mcp，启用 {name}。",
    "settings": "全部有效。",
    "bad_setting": "这项设置无效，已被忽略：{fault}",
    "bad_setting_fix": (
        "请改正或删除。大小写成 128000 或 128k，模式填 enforce、warn 或 off，语言填 zh 或 en。"
    ),
    "bad_host_settings": "无法读取 {path}：{reason}",
    "bad_host_settings_fix": "请改正这个文件。在此之前，Claude Code 会忽略其中的全部设置。",
    "mode_off": "模式是 off，钩子不会做任何事。",
    "mode_off_fix": (
        "要恢复保护，请去掉 VOC_MODE，以及 .claude/voc-context.json 和插件选项里的 mode。"
    ),
    "mode_warn": "模式是 warn，只提醒，不拦截。",
    "mode_warn_fix": (
        "要恢复保护，请去掉 VOC_MODE，以及 .claude/voc-context.json 和插件选项里的 mode。"
    ),
    "limit": "{limit:,} token（{source}），对应的预算是 {budget:,}。",
    "limit_unsure": "{limit:,} token（{source}）。还不知道 {gateway} 实际最多接受多少。",
    "limit_unsure_fix": (
        "请把 VOC_CONTEXT_LIMIT 设为服务商允许的最大输入 token 数；不设的话，"
        "会在第一次超限时自动学到。"
    ),
    "limit_too_high": "当前设为 {limit:,} token，但网关报错时说过它最多接受 {stated:,}。",
    "limit_too_high_fix": (
        "请把 VOC_CONTEXT_LIMIT（或其他指定上限的设置）降到 {stated}。如果网关已经变了，请运行："
        "claude-voc budget --forget"
    ),
    "no_room": (
        "{limit:,} token（{source}）对应的预算只有 {budget:,}，而会话还没开始干活就占了 {fixed:,}。"
    ),
    "no_room_fix": (
        "请关掉用不到的 MCP 服务和插件，或换用窗口更大的模型。如果上限不对，请设置 "
        "VOC_CONTEXT_LIMIT。"
    ),
    "window": (
        "Claude Code 以为窗口有 {believed:,} token，而实际上限是 {limit:,}，"
        "它来不及在超限前自动压缩。"
    ),
    "window_fix": (
        "要把 {variables} 写入 {path} 的 env，请运行：claude-voc doctor --fix\n"
        "这对你所有的项目和模型都生效，更换服务商时记得删掉。"
    ),
    "window_fixed": "已把 {variables} 写入 {path}，重启 Claude Code 后生效。",
    "task": "「{name}」共 {total} 个单元，已完成 {done} 个，文件完好。",
    "no_task": "{folder} 里没有任务。",
    "unreadable": "无法打开 {path}（{reason}）。",
    "unreadable_fix": "请关闭占用它的程序，并检查文件权限和磁盘剩余空间。",
    "newer_format": "{path} 是更新版本的 voc 写的。",
    "newer_format_fix": (
        "请升级插件，不要改动这个文件：运行 claude plugin update voc@voc-hooks，或用 pip 升级 "
        "voc-hooks 后运行 claude-voc install"
    ),
    "task_damaged": "{path} 已损坏（{reason}）。",
    "task_damaged_fix": (
        "请把它移出所在的文件夹。下一条命令会根据 JSON 和 Markdown 文件重建任务，摘要都会保留。"
    ),
    "material_damaged": "{path} 已损坏（{reason}）。",
    "material_damaged_fix": "请删除这个文件。下一条命令会重新读取资料，摘要都会保留。",
    "task_unopened": "数据库不在了，也无法重建。{cause}",
    "task_unopened_fix": (
        "请从 git 或备份里恢复这个文件。outputs/voc-context/unit-summaries 里的摘要不受影响。"
    ),
    "no_material": "找不到资料文件夹 {path}。",
    "no_material_fix": "请把文件夹按原名放回去；或者搁置这个任务，运行：claude-voc context close",
    "task_unwritable": "{folder} 无法写入，进度保存不了。",
    "task_unwritable_fix": "请给自己加上写入权限，或把项目复制到你自己的文件夹里。",
    "files_lost": "这些文件丢失或已损坏：{names}",
    "files_lost_fix": "要根据任务的数据库重新生成，请运行：claude-voc doctor --fix",
    "files_lost_fixed": "已重新生成：{names}",
    "broken_edit": "{cause}",
    "broken_edit_fix": "改正这一行之后任务才能继续。删除该文件只会撤销这次修改，不会丢失摘要。",
    "edit_unchecked": "{path} 被手动修改过，没有依赖库无法检查。",
    "edit_unchecked_fix": "请在依赖库装好后再运行一次本命令。",
}
