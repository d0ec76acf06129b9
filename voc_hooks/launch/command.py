"""What bin/claude-voc runs: get the libraries, then start the CLI."""

import os
import sys

from voc_hooks import locations
from voc_hooks.errors import VocError
from voc_hooks.launch import libraries
from voc_hooks.messages import default_language

_DOCTOR = ("doctor", "doctor --json", "doctor --fix", "doctor --fix --json")


def run() -> None:
    sys.argv[0] = "claude-voc"
    language = default_language()
    if not os.access(locations.PACKAGE_PARENT, os.W_OK):
        sys.pycache_prefix = os.path.join(locations.data_dir(), "bytecode")
    try:
        if sys.argv[1:] == ["mcp"] and not libraries.are_ready():
            from voc_hooks.launch.server import serve

            os._exit(
                serve(language)
            )  # A thread may still be reading standard input, which an ordinary exit closes.
        elif " ".join(sys.argv[1:]) in _DOCTOR:
            _start_doctor(language)
        libraries.activate(language)
        _remember_python()
        _start_cli()
    except VocError as error:
        _refuse(error, language)
    except KeyboardInterrupt:
        sys.exit(130)


def _remember_python() -> None:
    """Spare the next start its search, and keep it on the Python that the libraries were installed for."""
    data = os.path.abspath(locations.data_dir())
    if os.environ.get("VOC_PYTHON") or os.path.abspath(sys.executable).startswith(data):
        return
    from contextlib import suppress
    from pathlib import Path

    from voc_hooks.launch import interpreter

    with suppress(OSError, ValueError):
        interpreter.ensure(Path(data))


def _start_doctor(language: str) -> None:
    """Without the CLI, whose libraries may be the very fault."""
    import json

    from voc_hooks.doctor.main import doctor
    from voc_hooks.task.project import find_project

    if libraries.are_ready():
        libraries.activate(language)
    reply = doctor(find_project(os.getcwd()), fix="--fix" in sys.argv)
    print(
        json.dumps(reply.as_json(), ensure_ascii=False) if "--json" in sys.argv else reply.message
    )
    sys.exit(1 if reply.error_code else 0)


def _start_cli() -> None:
    try:
        from voc_hooks.cli.main import main

        main()
    except ModuleNotFoundError as error:
        if os.environ.get("VOC_PYTHON"):
            details = {"python": sys.executable, "requirements": libraries.REQUIREMENTS}
            raise VocError("launch.library_missing", library=error.name, **details) from error
        raise VocError(
            "launch.libraries_damaged", library=error.name, folder=libraries.folder()
        ) from error


def _refuse(error: VocError, language: str) -> None:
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
