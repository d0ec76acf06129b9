TEXT = {
    "setup_failed": (
        "voc could not set itself up in {folder}: {reason}. Check that the folder is writable and "
        "the disk is not full."
    ),
    "installing": (
        "Installing the libraries that claude-voc needs. This happens once, and may take a minute…"
    ),
    "waiting": "Another claude-voc is installing the libraries. Waiting for it…",
    "download_failed": "The libraries that claude-voc needs could not be installed. {cause}",
    "installer_said": "The installer said: {words}",
    "see_log": "All that the installer printed is in {log}",
    "cause_network": (
        "The package index could not be reached. Check the network and run the command again.\n- "
        "To use a mirror, set PIP_INDEX_URL to its address.\n- Behind a proxy, set HTTPS_PROXY.\n- "
        "With no network, set VOC_PYTHON to a Python that has the libraries in {requirements}."
    ),
    "cause_slow": (
        "The install was not done after {minutes} minutes. Set PIP_INDEX_URL to a mirror near you, "
        "and run the command again."
    ),
    "cause_certificate": (
        "The package index's certificate is not trusted, as happens behind a company's proxy. Set "
        "SSL_CERT_FILE and PIP_CERT to the file of that proxy's root certificate, and run the "
        "command again."
    ),
    "cause_index_error": (
        "The package index answered with an error. Try again later, or set PIP_INDEX_URL to "
        "another mirror. If it asks for a login, check yours."
    ),
    "cause_index_lacks": (
        "The package index lacks a version that is published for this system: the mirror may be "
        "out of date, or its address wrong. Point PIP_INDEX_URL (or uv's UV_DEFAULT_INDEX) to "
        "another, and run the command again."
    ),
    "cause_disk": (
        "A disk is full. Free about 500 MB for {folder} and for the temporary folder, and run the "
        "command again."
    ),
    "cause_permission": (
        "The installer was denied access to a file. Make sure that you can write to it and to "
        "{folder}, and that no antivirus program holds it, then run the command again."
    ),
    "cause_no_wheel_windows": (
        "Some have no ready-made build for this Python ({platform}). They need the x64 Python, "
        "which Windows 11 on ARM runs too.\n1. Install Python {newest} from python.org, with "
        '"Windows installer (64-bit)", not ARM64 or 32-bit.\n2. Close Claude Code, and run this in '
        'cmd, with the full path of the new python.exe for PYTHON:\n"PYTHON" {switch}'
    ),
    "cause_no_wheel_python": (
        "Some have no ready-made build for this Python ({platform}). Install a standard Python "
        "from {oldest} to {newest}; it can sit beside this one. Then close Claude Code, and run "
        "this with its path for PYTHON:\nPYTHON {switch}"
    ),
    "cause_no_wheel_system": (
        "Some have no ready-made build for this system ({platform}). They need macOS {macos} or "
        "newer, or Linux with glibc {glibc} or newer, on x64 or ARM64. On another system, build "
        "the libraries in {requirements} yourself, and set VOC_PYTHON to the Python that has them."
    ),
    "cause_unknown": (
        "The installer stopped with an error. Fix that and run the command again, or set "
        "VOC_PYTHON to a Python that has the libraries in {requirements}."
    ),
    "switched": (
        "voc now uses this Python ({platform}). Its libraries are installed with the next command."
    ),
    "switch_refused": (
        "Nothing was changed: this Python ({platform}) is not a supported one either."
    ),
    "switch_failed": (
        "voc could not change its Python: {reason}. Close Claude Code, and run this again."
    ),
    "no_pip": (
        "{python} could not set up pip, so the libraries that claude-voc needs are not installed. "
        "Install the python3-venv package (Debian, Ubuntu) and run the command again, or set "
        "VOC_PYTHON to a Python that has them."
    ),
    "library_missing": (
        "The Python that VOC_PYTHON names has no {library}. Unset VOC_PYTHON to let claude-voc "
        'install its own libraries, or run: "{python}" -m pip install --only-binary :all: -r '
        '"{requirements}"'
    ),
    "libraries_damaged": (
        "{library} is missing. Delete {folder} and run the command again to reinstall the "
        "libraries."
    ),
    "plugin_added": (
        "The voc plugin is now installed in Claude Code. In a session that is open, type "
        "/reload-plugins."
    ),
    "plugin_present": "The voc plugin is already installed in Claude Code.",
    "command_added": "The claude-voc command is now at {path}. It follows the plugin's updates.",
    "command_present": "The claude-voc command is already at {path}.",
    "not_on_path": (
        "That folder is not on your PATH yet. Run this, then open a new terminal:\n{command}"
    ),
    "no_host": (
        "Claude Code was not found. Install it, check that `claude --version` works, and run this "
        "again."
    ),
    "no_plugin_files": (
        "{folder} does not hold the plugin's files. Run bin/claude-voc install in a clone of the "
        "voc-hooks repository."
    ),
    "host_failed": "`claude {command}` failed: {reason}\nFix that, then run this again.",
    "launcher_failed": (
        "The command could not be written to {path}: {reason}. Fix that, then run this again."
    ),
    "no_plugin": (
        "The voc plugin is removed or needs repair. Install it in Claude Code if it is gone, then "
        "ask Claude to run: claude-voc install"
    ),
    "plugin_updated": (
        "The voc plugin in Claude Code is updated to {version}. In a session that is open, type "
        "/reload-plugins."
    ),
    "libraries_later": (
        "The plugin's own libraries could not be installed yet. It will try again when Claude Code "
        "starts; to check, run: claude-voc doctor"
    ),
}
