"""Run pytest on Windows' Python under Wine, on a system that is built once and has no network.

It needs root on x64 Linux, debootstrap and micromamba. The system is Debian 13, since
Claude Code needs Wine 10.
"""

import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from packaging.requirements import Requirement

REPO = Path(__file__).resolve().parent.parent
FOLDER = Path(os.environ.get("VOC_TEST_WINE") or "/var/tmp/voc-wine").absolute()
SYSTEM = FOLDER / "debian"
OPT = SYSTEM / "opt"  # Z:\opt to Windows.
PYTHON = "3.13"
PINS = ("requirements.txt", "requirements-dev.txt")
TESTS = ("tests/windows", "tests/test_context.py")

MARKERS = {
    "os_name": "nt",
    "sys_platform": "win32",
    "platform_system": "Windows",
    "platform_machine": "AMD64",
    "python_version": PYTHON,
    "python_full_version": f"{PYTHON}.0",
}
ENVIRONMENT = {
    "HOME": "/root",
    "PATH": "/usr/sbin:/usr/bin",
    "LC_ALL": "zh_CN.UTF-8",  # Code page 936.
    "XDG_RUNTIME_DIR": "/run",
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "winedbg.exe=d",  # Else a crash waits for a debugger's window.
    # Without PowerShell 7 the host would take Wine's powershell.exe, which does nothing.
    "WINEPATH": r"Z:\opt\python;Z:\opt\python\Library\bin;Z:\opt\pwsh\powershell",
    "PIP_NO_INDEX": "1",
    "PIP_FIND_LINKS": "Z:/opt/wheels",
    "VOC_TEST_WHEELS": "Z:/opt/wheels",
    "PYTHONPYCACHEPREFIX": r"C:\bytecode",
    "PYTHONIOENCODING": "utf-8",
    "HYPOTHESIS_STORAGE_DIRECTORY": r"C:\hypothesis",
    "VOC_TEST_SHARED": r"Z:\opt\shared",
}
# Its mounts, its network and all its processes end with the command.
UNSHARE = ("unshare", "--mount", "--net", "--pid", "--fork", "--kill-child")
ENTER = """
set -eu
system=$1 repo=$2 shared=$3
shift 3
ip link set lo up
mount -t proc proc "$system/proc"
mount --rbind /dev "$system/dev"
mkdir -p "$system/opt/repo" "$system/opt/shared"
mount --bind -o ro "$repo" "$system/opt/repo"
if [ -d "$shared" ]; then
    mount --bind -o ro "$shared" "$system/opt/shared"
else
    rmdir "$system/opt/shared"
fi
exec chroot "$system" env -i -C /opt/repo "$@"
"""
# Windows' Python cannot write to a file here. Wine's server saves the registry as it ends.
UNDER_WINE = """
set -o pipefail
wine "$@" </dev/null 2>&1 | cat
status=$?
wineserver -k
wineserver -w
exit $status
"""


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def wine(*command: str) -> None:
    """Run a Windows command inside the system."""
    shared = os.environ.get("VOC_TEST_SHARED") or REPO.parent / "shared"
    variables = [f"{name}={value}" for name, value in ENVIRONMENT.items()]
    if os.environ.get("VOC_TEST_CLAUDE"):
        variables.append(r"VOC_TEST_CLAUDE=Z:\opt\claude\claude.exe")
    enter = [*UNSHARE, "sh", "-c", ENTER, "sh", SYSTEM, REPO, shared]
    run(*enter, *variables, "bash", "-c", UNDER_WINE, "bash", *command)


def once(target: Path, recipe: str, build: Callable[[Path], None]) -> None:
    """Build the target, unless it was built to the end by the same recipe."""
    record = target / ".recipe"
    if not record.exists() or record.read_text(encoding="utf-8") != recipe:
        print(f"Building {target}", flush=True)
        shutil.rmtree(target, ignore_errors=True)
        build(target)
        record.write_text(recipe, encoding="utf-8")


def debian(target: Path) -> None:
    run(
        "unshare",
        "--mount",
        "debootstrap",
        "--variant=minbase",
        "--include=wine,wine64",
        "trixie",
        target,
    )
    (target / "usr/lib/locale/zh_CN.utf8").symlink_to("C.utf8")  # Wine needs only the name.


def conda(target: Path, package: str) -> None:
    options = [
        "--quiet",
        "--yes",
        "--platform=win-64",
        "--override-channels",
        "--channel=conda-forge",
    ]
    run(
        "micromamba",
        "create",
        *options,
        "--root-prefix",
        FOLDER / "mamba",
        "--prefix",
        target,
        package,
    )


def wheels(target: Path, pins: list[str]) -> None:
    options = [
        "--quiet",
        "--no-deps",
        "--only-binary=:all:",
        "--platform=win_amd64",
        f"--python-version={PYTHON}",
    ]
    run(sys.executable, "-m", "pip", "download", *options, "--dest", target, *pins)


def tools(target: Path) -> None:
    """Build the tests' own environment. The plugin gets the bare Python."""
    wine("python", "-m", "venv", rf"Z:\opt\{target.name}")
    wine(
        rf"Z:\opt\{target.name}\Scripts\python.exe",
        "-m",
        "pip",
        "install",
        "-q",
        "--no-compile",
        "-r",
        PINS[1],
    )


def pins_for_windows() -> list[str]:
    """The pins that apply on Windows. pip would judge their markers by this system."""
    lines = {
        line for name in PINS for line in (REPO / name).read_text(encoding="utf-8").splitlines()
    }
    pins = [Requirement(line) for line in lines if line and not line.startswith("#")]
    return sorted(
        {
            f"{pin.name}{pin.specifier}"
            for pin in pins
            if not pin.marker or pin.marker.evaluate(MARKERS)
        }
    )


def main(arguments: list[str]) -> None:
    if (sys.platform, platform.machine()) != ("linux", "x86_64") or os.geteuid():
        sys.exit("scripts/windows needs root on x64 Linux.")
    if missing := [
        name for name in ("debootstrap", "micromamba", "unshare", "ip") if not shutil.which(name)
    ]:
        sys.exit(f"scripts/windows needs {', '.join(missing)}.")
    FOLDER.mkdir(mode=0o700, parents=True, exist_ok=True)
    if FOLDER.lstat().st_uid:
        sys.exit(f"{FOLDER} belongs to another user. Set VOC_TEST_WINE to a folder of root's.")
    pins = pins_for_windows()
    recipe = "\n".join([PYTHON, *pins])
    once(SYSTEM, "trixie", debian)
    once(OPT / "python", PYTHON, lambda target: conda(target, f"python={PYTHON}"))
    once(OPT / "pwsh", "powershell", lambda target: conda(target, "powershell"))
    once(OPT / "wheels", recipe, lambda target: wheels(target, pins))
    once(OPT / "tools", recipe, tools)
    if chosen := os.environ.get("VOC_TEST_CLAUDE"):
        (OPT / "claude").mkdir(exist_ok=True)
        shutil.copy(chosen, OPT / "claude/claude.exe")
    options = [
        "-o",
        f"testpaths={' '.join(TESTS)}",
        "-o",
        r"cache_dir=C:\pytest-cache",
        r"--basetemp=C:\tests",
    ]
    wine(r"Z:\opt\tools\Scripts\python.exe", "-m", "pytest", *options, *arguments)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)
    except KeyboardInterrupt:
        sys.exit(130)
