"""Installing pinned libraries into a folder, with uv or pip: all of them or none."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

from voc_hooks import locations
from voc_hooks.errors import VocError
from voc_hooks.launch import install_log, platforms, skip_list
from voc_hooks.launch.diagnosis import Diagnosis, diagnose
from voc_hooks.lock import locked
from voc_hooks.messages import say

PATIENCE = 30 * 60
OLDER_SETS_KEPT = 2  # A session that began before an update still imports from its own.
PIP_LOG = "pip.log"
UV_MIRROR_VARIABLES = (
    "UV_DEFAULT_INDEX",
    "UV_INDEX",
    "UV_INDEX_URL",
    "UV_FIND_LINKS",
    "UV_CONFIG_FILE",
)
PIP_MIRROR_VARIABLES = ("PIP_INDEX_URL", "PIP_EXTRA_INDEX_URL", "PIP_NO_INDEX")


class _InstallerFailed(Exception):
    def __init__(self, diagnosis: Diagnosis) -> None:
        self.diagnosis = diagnosis


def download(requirements: str, folder: str, language: str) -> None:
    """Install the requirements into the folder, unless another process does so first."""
    target = Path(folder)

    def say_waiting() -> None:
        print(say(language, "launch.waiting"), file=sys.stderr, flush=True)

    try:
        with locked(target.parent / "lock", PATIENCE, on_wait=say_waiting):
            if not target.is_dir():
                install_log.clear()
                with install_log.progress_line(say(language, "launch.installing")):
                    _build(requirements, target)
                skip_list.leave()
                _remove_old(target)
    except _InstallerFailed as error:
        raise _refusal(error.diagnosis, requirements, language) from error
    except TimeoutError as error:
        raise _refusal(Diagnosis("slow", ""), requirements, language) from error
    except OSError as error:
        raise VocError("launch.setup_failed", folder=target.parent, reason=error) from error


def _refusal(diagnosis: Diagnosis, requirements: str, language: str) -> VocError:
    """The error that tells the user why the install failed, and what to do."""
    data = os.path.abspath(locations.data_dir())
    cause = say(
        language,
        f"launch.cause_{diagnosis.cause}",
        requirements=requirements,
        folder=data,
        minutes=PATIENCE // 60,
        platform=platforms.current(),
        oldest=platforms.PYTHONS[0],
        newest=platforms.PYTHONS[-1],
        macos=platforms.MACOS,
        glibc=platforms.GLIBC,
        switch=f'"{Path(__file__).with_name("switch.py")}" "{data}"',
    )
    if diagnosis.evidence:
        cause += "\n" + say(language, "launch.installer_said", words=diagnosis.evidence)
    cause += "\n" + say(language, "launch.see_log", log=install_log.path())
    return VocError("launch.download_failed", cause=cause)


def _build(requirements: str, target: Path) -> None:
    """Install into a scratch folder, and give it the target's name once it is complete."""
    # Each try has a folder of its own, since the installer of a killed one may still be writing.
    with tempfile.TemporaryDirectory(
        prefix="partial-", dir=target.parent, ignore_cleanup_errors=True
    ) as name:
        scratch = Path(name)
        draft = scratch / "libraries"
        # A build from source needs a compiler, and on a Mac opens a dialog that offers Xcode.
        command = [*_installer(scratch), "--only-binary", ":all:"]
        command += ["--target", str(draft), "--requirement", requirements]
        _run(command, scratch)
        draft.rename(target)


def _installer(scratch: Path) -> list[str]:
    """The start of a command that installs: uv's, or else that of a pip in a scratch venv."""
    uv = shutil.which("uv")
    if uv and not _only_pip_knows_the_mirror():
        return [uv, "pip", "install", "--python", sys.executable, "--compile-bytecode"]
    try:
        _run([sys.executable, "-P", "-m", "venv", "installer"], scratch)
    except _InstallerFailed as error:
        if error.diagnosis.cause != "unknown":
            raise
        raise VocError("launch.no_pip", python=os.path.realpath(sys.executable)) from error
    python = scratch / "installer" / ("Scripts" if os.name == "nt" else "bin") / "python"
    flags = [
        "--no-user",
        "--no-input",
        "--disable-pip-version-check",
        "--log",
        str(scratch / PIP_LOG),
    ]
    return [str(python), "-P", "-m", "pip", "install", *flags]


def _only_pip_knows_the_mirror() -> bool:
    """Whether the user has set a mirror for pip alone. uv reads none of pip's settings."""
    if any(map(os.environ.get, UV_MIRROR_VARIABLES)):
        return False
    if any(map(os.environ.get, PIP_MIRROR_VARIABLES)):
        return True
    files = filter(os.path.isfile, _pip_config_files())
    return any(re.search(b"index[-_]url", file.read_bytes()) for file in files)


def _pip_config_files() -> list[Path]:
    home = Path.home()
    if os.name == "nt":
        folders = [home, *(Path(os.environ.get(name, home)) for name in ("APPDATA", "PROGRAMDATA"))]
        files = [folder / "pip/pip.ini" for folder in folders]
    else:
        config = Path(os.environ.get("XDG_CONFIG_HOME") or home / ".config")
        folders = [config, home / "Library/Application Support", Path("/etc/xdg")]
        files = [
            home / ".pip/pip.conf",
            Path("/etc/pip.conf"),
            *(folder / "pip/pip.conf" for folder in folders),
        ]
    return [*files, Path(os.environ.get("PIP_CONFIG_FILE", os.devnull))]


def _run(command: list[str], scratch: Path) -> None:
    """Run an installer into the log, and raise its diagnosis if it fails.

    It gets neither our stdin nor our stdout: a summary may be coming in, and JSON going out.
    """
    # pip prints paths that a code page may not hold.
    environment = os.environ | {"PYTHONIOENCODING": "utf-8", "NO_COLOR": "1"}
    process = subprocess.Popen(
        command,
        cwd=scratch,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    output: list[str] = []

    def relay() -> None:
        for line in process.stdout or ():
            output.append(line)
            install_log.add(line)

    reader = threading.Thread(target=relay, daemon=True)
    reader.start()
    try:
        status = process.wait(PATIENCE)
    except subprocess.TimeoutExpired as error:
        raise TimeoutError from error
    finally:
        process.kill()
    reader.join(5)  # A child of the installer may keep the pipe open.
    if status:
        requests = "".join(_failed_requests(scratch / PIP_LOG))
        install_log.add(requests)
        words = requests + "".join(output)
        diagnosis = diagnose(words, platforms.current(), shutil.disk_usage(scratch).free)
        raise _InstallerFailed(diagnosis)


def _failed_requests(log: Path) -> list[str]:
    """The lines of pip's log about an index that failed. pip prints nothing of it."""
    if not log.exists():
        return []
    return re.findall(r"Could not fetch URL.*\n", log.read_text(encoding="utf-8", errors="replace"))


def _remove_old(target: Path) -> None:
    """Delete unfinished installs, and all but the newest of the earlier sets of libraries."""
    older = sorted(set(target.parent.glob("pins-*")) - {target}, key=os.path.getmtime, reverse=True)
    for folder in (*target.parent.glob("partial-*"), *older[OLDER_SETS_KEPT:]):
        shutil.rmtree(folder, ignore_errors=True)
