"""The host, the plugin in it, and the settings of both."""

import re
from collections.abc import Iterator
from pathlib import Path

from voc_hooks import __version__
from voc_hooks.doctor.programs import ProgramFailed, output_of
from voc_hooks.doctor.result import Result, fault, ok, warning
from voc_hooks.doctor.setup import Setup, parse_object
from voc_hooks.fingerprint import fingerprint, own_fingerprint
from voc_hooks.hooks.rollover import FIRST_WITH_MODULES
from voc_hooks.launch import forward, host
from voc_hooks.wording import clip

OLDEST_HOST = (2, 1, 150)
PLUGIN_FILES = (
    ".claude-plugin/plugin.json",
    "agents/unit-worker.md",
    "bin/claude-voc",
    "hooks/hooks.json",
    "hooks/start",
    "requirements.txt",
    "skills/long-task/SKILL.md",
    "voc_hooks/__init__.py",
    "voc_hooks/launch/libraries.py",
)


def check_host(setup: Setup) -> Iterator[Result]:
    """Whether Claude Code starts, and is new enough."""
    claude = host.find()
    if not claude:
        yield fault("doctor.no_host")
        return
    try:
        output = output_of([claude, "--version"])
    except ProgramFailed as error:
        yield fault("doctor.host_broken", path=claude, reason=clip(str(error), 200))
        return
    version_match = re.search(r"\d+\.\d+\.\d+", output)
    if version_match is None:
        yield fault("doctor.host_broken", path=claude, reason=clip(output, 200))
        return
    version = version_match[0]
    numbers = tuple(map(int, version.split(".")))
    if numbers < OLDEST_HOST:
        yield fault("doctor.host_old", version=version, oldest=_dotted(OLDEST_HOST))
    elif numbers < FIRST_WITH_MODULES:
        yield warning(
            "doctor.host_cannot_clear", version=version, first=_dotted(FIRST_WITH_MODULES)
        )
    else:
        yield ok("doctor.host", version=version, path=claude)


def _dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))


def check_plugin(setup: Setup) -> Iterator[Result]:
    """Whether the plugin is installed, whole, enabled, and of this command's code."""
    if setup.root is None:
        yield fault("doctor.no_plugin")
        return
    missing = [name for name in PLUGIN_FILES if not (setup.root / name).is_file()]
    if missing:
        yield fault("doctor.plugin_damaged", folder=setup.root, names=", ".join(missing))
    elif not setup.host_setting("enabledPlugins", forward.PLUGIN):
        yield fault("doctor.plugin_disabled")
    else:
        yield _compare_code(setup.root)


def _compare_code(root: Path) -> Result:
    """Whether the plugin in this folder has the same code as the command that is running."""
    try:
        installed = fingerprint(root)
        source = (root / "voc_hooks/__init__.py").read_text(encoding="utf-8", errors="replace")
    except OSError as error:
        return fault("doctor.plugin_damaged", folder=root, names=error.filename)
    if installed == own_fingerprint():
        return ok("doctor.plugin", version=__version__, folder=root)
    version = re.search(r'__version__ = "(.+)"', source)
    return warning(
        "doctor.plugin_differs",
        plugin=f"{version[1] if version else '?'} ({installed})",
        command=f"{__version__} ({own_fingerprint()})",
    )


def check_settings(setup: Setup) -> Iterator[Result]:
    """Whether our settings are valid, and the host's files parse."""
    problems = [
        warning("doctor.bad_setting", fault=clip(each, 200)) for each in setup.settings.faults
    ]
    for path in setup.host_files():
        try:
            parse_object(path)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except (OSError, ValueError) as error:
            problems.append(fault("doctor.bad_host_settings", path=path, reason=error))
    if setup.settings.mode != "enforce":
        problems.append(warning(f"doctor.mode_{setup.settings.mode}"))
    yield from problems or [ok("doctor.settings")]
