"""The `claude-voc` on the user's own PATH: where it goes, and what it holds."""

import os
import shlex
import shutil
from pathlib import Path

from voc_hooks.launch import forward, interpreter
from voc_hooks.messages import say

NAMES = ("claude-voc.exe", "claude-voc.cmd") if os.name == "nt" else ("claude-voc",)
MARK = "Written by claude-voc install."

SH = """\
#!/bin/sh
# {mark}
python={python}
forward={forward}
if [ -f "$forward" ] && [ -x "$python" ]; then
    exec "${{VOC_PYTHON:-$python}}" -E -P -S -X utf8 "$forward" "$@"
fi
printf '%s\\n' {message} >&2
exit 1
"""

CMD = """\
@echo off
rem {mark}
setlocal
set "_voc_python={python}"
if defined VOC_PYTHON set "_voc_python=%VOC_PYTHON%"
if not exist "{forward}" goto :no_plugin
"%_voc_python%" -E -P -S -X utf8 "{forward}" %*
exit /b %errorlevel%
:no_plugin
echo {message} 1>&2
exit /b 1
"""


def path_folders() -> list[Path]:
    """The user's own PATH: the host adds each plugin's bin/ for its shell alone."""
    folders = [Path(entry) for entry in os.get_exec_path() if os.path.isabs(entry)]
    return [folder for folder in folders if not os.path.isdir(folder.parent / ".claude-plugin")]


def place() -> Path:
    """The command that the user already has, else the place for a new one."""
    on_path = path_folders()
    usual_folders = [Path.home() / ".local" / "bin", Path.home() / "bin"]
    if os.name == "nt":
        usual_folders.append(Path.home() / "AppData" / "Local" / "Microsoft" / "WindowsApps")
    new_place = next((folder for folder in usual_folders if folder in on_path), usual_folders[0])
    for folder in (*on_path, new_place):
        for name in NAMES:
            if os.path.isfile(folder / name):
                return folder / name
    return new_place / NAMES[-1]


def is_ours(command: Path) -> bool:
    return MARK.encode() in command.read_bytes()


def write(command: Path, data: Path, language: str) -> None:
    """Write the launcher, and put what it runs into the data folder."""
    message = say(language, "launch.no_plugin")
    python = interpreter.ensure(data)
    script = Path(shutil.copyfile(forward.__file__, data / "forward.py"))
    (data / "no-plugin.txt").write_text(message, encoding="utf-8")

    command.parent.mkdir(parents=True, exist_ok=True)
    values = {"python": python.as_posix(), "forward": script.as_posix(), "message": message}
    text = SH.format(mark=MARK, **{name: shlex.quote(value) for name, value in values.items()})
    _write_script(command.with_suffix(""), text.encode())  # On Windows, Git Bash runs this one.
    if os.name == "nt":
        text = CMD.format(
            mark=MARK, python=_for_cmd(python), forward=_for_cmd(script), message=message
        )
        _write_script(command, text.replace("\n", "\r\n").encode("oem", "replace"))


def path_advice(folder: Path) -> str:
    """A command that puts the folder on the user's PATH for good."""
    if os.name == "nt":
        entry = str(folder).replace("'", "''")
        current = "[Environment]::GetEnvironmentVariable('Path', 'User')"
        return f"[Environment]::SetEnvironmentVariable('Path', {current} + ';{entry}', 'User')"
    shell = os.path.basename(os.environ.get("SHELL", ""))
    if shell == "fish":
        return "fish_add_path ~/.local/bin"
    profile = {"zsh": ".zshrc", "bash": ".bashrc"}.get(shell, ".profile")
    return f"""echo 'export PATH="$HOME/.local/bin:$PATH"' >> ~/{profile}"""


def _for_cmd(path: Path) -> str:
    """A path for a cmd script, whose code page may have no letters for the user's name."""
    return str(path).replace("%", "%%").replace(str(Path.home()), "%USERPROFILE%", 1)


def _write_script(path: Path, content: bytes) -> None:
    path.unlink(missing_ok=True)  # It may be a dangling link, which a write would follow.
    path.write_bytes(content)
    path.chmod(0o755)
