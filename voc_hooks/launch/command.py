"""What bin/claude-voc runs: get the libraries, then start a front door as `python -m` would.

The launchers on users' PATHs outlive updates and call `run`, so it must keep its name and place.
"""

import os
import runpy
import sys

from voc_hooks import locations
from voc_hooks.errors import VocError
from voc_hooks.launch import libraries
from voc_hooks.messages import default_language

_DOCTOR = ("doctor", "doctor --json", "doctor --fix", "doctor --fix --json")
_INTERRUPTED = 130


def run() -> None:
    """Run the command that `sys.argv` gives, and exit."""
    sys.argv[0] = "claude-voc"
    language = default_language()
    if not os.access(locations.PACKAGE_PARENT, os.W_OK):
        sys.pycache_prefix = os.path.join(locations.data_dir(), "bytecode")
    command = " ".join(sys.argv[1:])
    try:
        if command == "mcp":
            _start_server(language)
        elif command in _DOCTOR:
            _start_doctor(language)
        else:
            _start_cli(language)
    except VocError as error:
        _refuse(error, language)
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)


def _start_server(language: str) -> None:
    """Serve the MCP tools. The host does this once a session, so it is also the time to tidy."""
    from voc_hooks.launch import bytecode

    bytecode.prune()
    if libraries.are_ready():
        _start_cli(language)
        return

    from voc_hooks.launch.server import serve

    status = serve(language)
    # A thread may still be reading standard input, which an ordinary exit would close.
    os._exit(status)


def _start_doctor(language: str) -> None:
    """Run the doctor without the CLI, whose libraries may be the very fault."""
    if libraries.are_ready():
        libraries.activate(language)
    runpy.run_module("voc_hooks.doctor", run_name="__main__")


def _start_cli(language: str) -> None:
    libraries.activate(language)
    _remember_python()
    try:
        runpy.run_module("voc_hooks.cli", run_name="__main__")
    except ModuleNotFoundError as error:
        raise _missing_library(error.name) from error


def _missing_library(name: str | None) -> VocError:
    if os.environ.get("VOC_PYTHON"):
        return VocError(
            "launch.library_missing",
            library=name,
            python=sys.executable,
            requirements=libraries.REQUIREMENTS,
        )
    return VocError("launch.libraries_damaged", library=name, folder=libraries.folder())


def _remember_python() -> None:
    """Keep later starts on the Python that the libraries were installed for, with no search."""
    data = os.path.abspath(locations.data_dir())
    if os.environ.get("VOC_PYTHON") or os.path.abspath(sys.executable).startswith(data):
        return
    from contextlib import suppress
    from pathlib import Path

    from voc_hooks.launch import interpreter

    with suppress(OSError, ValueError):
        interpreter.ensure(Path(data))


def _refuse(error: VocError, language: str) -> None:
    """Print the error as the CLI would, and exit."""
    message = error.message(language)
    if sys.argv[-1] != "--json":
        sys.exit(message)
    import json

    refusal = {
        "assistantMessage": message,
        "data": {},
        "nextActions": [],
        "error": {"code": error.code},
    }
    print(json.dumps(refusal, ensure_ascii=False))
    sys.exit(1)
