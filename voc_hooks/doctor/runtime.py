"""Python, the libraries, and the MCP server that needs both."""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from voc_hooks import locations
from voc_hooks.doctor import probe
from voc_hooks.doctor.programs import ProgramFailed, output_of
from voc_hooks.doctor.result import Result, fault, ok, skipped, warning
from voc_hooks.doctor.setup import Setup, dig, read_object
from voc_hooks.launch import bundle, host, interpreter, skip_list


def check_python(setup: Setup) -> Iterator[Result]:
    """Whether the plugin's Python starts, and its data folder can be written."""
    own = interpreter.path(setup.data)
    chosen = os.environ.get("VOC_PYTHON")
    if chosen and not interpreter.starts(Path(chosen)):
        yield fault("doctor.voc_python_broken", python=chosen)
    elif _python_is_broken(setup):
        yield warning("doctor.python_broken", partial(interpreter.ensure, setup.data), python=own)
    else:
        version = output_of([_python(setup), "-I", "-S", "--version"]).strip()
        yield ok("doctor.python", version=version, python=_python(setup))
    nearest = next(folder for folder in (setup.data, *setup.data.parents) if folder.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        yield fault("doctor.data_unwritable", folder=setup.data)


def check_libraries(setup: Setup) -> Iterator[Result]:
    """Whether every library imports in the plugin's Python."""
    root = _root(setup)
    state = _library_state(setup)
    if not root or not state:
        yield skipped()
        return
    requirements = root / "requirements.txt"
    if not state["installed"]:
        download = partial(_download, root, setup.language)
        yield fault("doctor.no_libraries", download, requirements=requirements)
        return
    chosen = os.environ.get("VOC_PYTHON")
    names = ", ".join(state["broken"])
    if not names:
        yield ok("doctor.libraries", place=chosen or state["folder"])
    elif chosen:
        yield fault(
            "doctor.libraries_lacking", names=names, python=chosen, requirements=requirements
        )
    else:
        download_again = partial(_download, root, setup.language, replacing=state["folder"])
        yield fault("doctor.libraries_damaged", download_again, names=names, folder=state["folder"])


def check_server(setup: Setup) -> Iterator[Result]:
    """Whether the MCP server answers, and whether the host would start it."""
    yield _try_server(setup)
    listed_at = skip_list.listed_at() or 0
    seconds_left = listed_at + skip_list.SECONDS - time.time()
    if seconds_left > 0:
        minutes = int(seconds_left // 60) + 1
        yield fault(
            "doctor.server_skipped", skip_list.leave, minutes=minutes, path=skip_list.path()
        )
    if skip_list.SERVER in _disabled_servers(setup):
        yield warning("doctor.server_off", name=skip_list.SERVER)


def _try_server(setup: Setup) -> Result:
    """Start the MCP server and count its tools, unless Python or a library is at fault."""
    # Starting the server would also mend its Python, which nobody has asked for.
    if not setup.root or _python_is_broken(setup):
        return skipped()
    state = _library_state(setup)
    if not state or not state["installed"] or state["broken"]:
        return skipped()
    try:
        tools = _probe(setup, setup.root, host.plugin_command(setup.root))
    except ProgramFailed as error:
        return fault("doctor.server_failed", reason=error)
    return ok("doctor.server", count=len(tools))


def _disabled_servers(setup: Setup) -> Any:
    """Those that the user has turned off for this project, in `/mcp`."""
    folder = os.environ.get("CLAUDE_CONFIG_DIR") or Path.home()
    records = read_object(Path(folder, ".claude.json"))
    project = Path(setup.project.root).as_posix()
    return dig(records, "projects", project, "disabledMcpServers") or ()


def _python_is_broken(setup: Setup) -> bool:
    return (setup.data / "python").exists() and not interpreter.starts(interpreter.path(setup.data))


def _python(setup: Setup) -> str:
    """The Python that bin/claude-voc would run."""
    chosen = os.environ.get("VOC_PYTHON")
    if chosen:
        return chosen
    own = interpreter.path(setup.data)
    return str(own) if interpreter.starts(own) else sys.executable


def _root(setup: Setup) -> Path | None:
    """The folder whose libraries are checked: the installed plugin's, or else this clone's."""
    if setup.root:
        return setup.root
    if bundle.BUNDLE.is_dir():  # A wheel's libraries are pip's business.
        return None
    return Path(locations.PACKAGE_PARENT)


def _library_state(setup: Setup) -> Any:
    """The probe's `library_state`, or None after a fault that other checks report."""
    root = _root(setup)
    if root is None:
        return None
    try:
        return _probe(setup, root)
    except ProgramFailed:
        return None


def _probe(setup: Setup, root: Path, *arguments: str) -> Any:
    """Run probe.py in the plugin's Python, and return the JSON that it prints."""
    answer = output_of(
        [_python(setup), "-E", "-P", "-S", "-X", "utf8", probe.__file__, root, *arguments]
    )
    return json.loads(answer.splitlines()[-1])


def _download(root: Path, language: str, replacing: str | None = None) -> None:
    """Install the libraries, by starting the plugin's command, which shows its progress."""
    if replacing:
        shutil.rmtree(replacing)
    command = [host.plugin_command(root), "--version", "--json"]
    done = subprocess.run(
        command, input=b"", stdout=subprocess.PIPE, env=os.environ | {"VOC_LANG": language}
    )
    if done.returncode:
        try:
            reason = json.loads(done.stdout)["assistantMessage"]
        except ValueError:
            reason = f"exit {done.returncode}"
        raise ProgramFailed(reason)
