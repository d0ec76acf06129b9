TEXT = {
    "setup_failed": (
        "voc 无法在 {folder} 完成初始化：{reason}。请确认该文件夹可以写入，且磁盘还有空间。"
    ),
    "installing": "正在安装 claude-voc 需要的依赖库。只需安装一次，大约要一分钟……",
    "waiting": "另一个 claude-voc 正在安装依赖库，等它装完……",
    "download_failed": "claude-voc 需要的依赖库没有装上。{cause}",
    "installer_said": "安装程序的报错：{words}",
    "see_log": "安装程序的完整输出见 {log}",
    "cause_network": (
        "连不上软件源。请检查网络，然后重新运行这条命令。\n- 要用镜像源：把 PIP_INDEX_URL "
        "设为镜像地址。\n- 要走代理：设置 HTTPS_PROXY。\n- 无法联网：把 VOC_PYTHON "
        "设为已装好这些库的 Python，清单见 {requirements}。"
    ),
    "cause_slow": "等了 {minutes} 分钟还没装完。请把 PIP_INDEX_URL 设为较快的镜像源后重试。",
    "cause_certificate": (
        "软件源的证书不受信任，这在使用公司代理时很常见。请把 SSL_CERT_FILE 和 PIP_CERT "
        "设为该代理的根证书文件后重试。"
    ),
    "cause_index_error": (
        "软件源返回了错误。请稍后再试，或用 PIP_INDEX_URL 换一个镜像源；如需登录，"
        "请检查账号和密码。"
    ),
    "cause_index_lacks": (
        "所需的版本已经发布，但当前软件源里找不到，可能是镜像还没同步，或地址写错了。"
        "请用 PIP_INDEX_URL（uv 用 UV_DEFAULT_INDEX）换一个镜像源后重试。"
    ),
    "cause_disk": "磁盘空间不足。请给 {folder} 和临时文件夹所在的磁盘腾出约 500 MB 后重试。",
    "cause_permission": (
        "安装程序无权访问某个文件。请确认该文件和 {folder} 可以写入，且没有被杀毒软件占用，再重试。"
    ),
    "cause_no_wheel_windows": (
        "部分库没有适用于当前 Python（{platform}）的预编译包，需要改用 x64 版 Python，ARM 版 "
        "Windows 11 也能运行它。\n1. 到 python.org 下载安装 Python {newest}，选“Windows installer "
        "(64-bit)”，不要选 ARM64 或 32-bit。\n2. 退出 Claude Code，在 cmd 里运行下面的命令，把 "
        'PYTHON 换成新装的 python.exe 的完整路径：\n"PYTHON" {switch}'
    ),
    "cause_no_wheel_python": (
        "部分库没有适用于当前 Python（{platform}）的预编译包。请另装一个 {oldest} 到 {newest} "
        "之间的标准版 Python，原来的不必卸载。装好后退出 Claude Code，运行下面的命令，把 PYTHON "
        "换成它的路径：\nPYTHON {switch}"
    ),
    "cause_no_wheel_system": (
        "部分库没有适用于当前系统（{platform}）的预编译包。它们需要 macOS {macos} 及以上，或 glibc "
        "{glibc} 及以上的 Linux，处理器为 x64 或 ARM64。在其他系统上，请自行编译安装 "
        "{requirements} 里的库，再把 VOC_PYTHON 设为装有这些库的 Python。"
    ),
    "cause_unknown": (
        "安装程序出错退出了。请按报错处理后重试，或把 VOC_PYTHON 设为已装好这些库的 Python，清单见 "
        "{requirements}。"
    ),
    "switched": "voc 已改用这个 Python（{platform}），下次运行命令时会自动安装依赖库。",
    "switch_refused": "这个 Python（{platform}）同样不在支持范围内，未做任何改动。",
    "switch_failed": "voc 没能更换 Python：{reason}。请退出 Claude Code 后重试。",
    "no_pip": (
        "{python} 无法启用 pip，claude-voc 需要的依赖库没有装上。请先安装 python3-venv "
        "软件包（Debian、Ubuntu）再重试，或把 VOC_PYTHON 设为已装好这些库的 Python。"
    ),
    "library_missing": (
        "VOC_PYTHON 指定的 Python 缺少 {library}。可以取消 VOC_PYTHON，让 claude-voc "
        '自行安装依赖库；也可以运行："{python}" -m pip install --only-binary :all: -r '
        '"{requirements}"'
    ),
    "libraries_damaged": "找不到 {library}。请删除 {folder} 后重新运行这条命令，依赖库会自动重装。",
    "plugin_added": (
        "已把 voc 插件装进 Claude Code。如果有正在进行的会话，请在其中输入 /reload-plugins。"
    ),
    "plugin_present": "Claude Code 里已经装有 voc 插件。",
    "command_added": "claude-voc 命令已安装到 {path}，插件更新后仍可照常使用。",
    "command_present": "claude-voc 命令已经在 {path}。",
    "not_on_path": "这个文件夹还不在 PATH 里。请运行下面的命令，再打开一个新终端：\n{command}",
    "no_host": "没有找到 Claude Code。请先安装，确认 `claude --version` 能运行后再试。",
    "no_plugin_files": (
        "{folder} 里没有插件文件。请克隆 voc-hooks 仓库，在其中运行 bin/claude-voc install。"
    ),
    "host_failed": "`claude {command}` 运行失败：{reason}\n解决后请重试。",
    "launcher_failed": "无法把命令写入 {path}：{reason}。解决后请重试。",
    "no_plugin": (
        "voc 插件已被移除或需要修复。如已移除请先重装，再让 Claude 运行：claude-voc install"
    ),
    "plugin_updated": (
        "Claude Code 里的 voc 插件已更新到 {version}。如果有正在进行的会话，请在其中输入 "
        "/reload-plugins。"
    ),
    "libraries_later": (
        "插件自己的依赖库暂时没有装上，Claude Code 启动时会再试一次。要查看情况，请运行："
        "claude-voc doctor"
    ),
}
