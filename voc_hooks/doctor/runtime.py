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
from voc_hooks.doctor.programs import Failed, output_of
from voc_hooks.doctor.result import Result, fault, ok, skipped, warning
from voc_hooks.doctor.setup import Setup, dig, read_object
from voc_hooks.launch import bundle, host, interpreter, skip_list


def check_python(setup: Setup) -> Iterator[Result]:
    own, chosen = interpreter.path(setup.data), os.environ.get("VOC_PYTHON")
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
    root, chosen = _root(setup), os.environ.get("VOC_PYTHON")
    if not (root and (found := _libraries(setup))):
        yield skipped()
    elif not found["installed"]:
        download = partial(_download, root, setup.language)
        yield fault("doctor.no_libraries", download, requirements=root / "requirements.txt")
    elif (names := ", ".join(found["broken"])) and chosen:
        yield fault(
            "doctor.libraries_lacking",
            names=names,
            python=chosen,
            requirements=root / "requirements.txt",
        )
    elif names:
        again = partial(_download, root, setup.language, replacing=found["folder"])
        yield fault("doctor.libraries_damaged", again, names=names, folder=found["folder"])
    else:
        yield ok("doctor.libraries", place=chosen or found["folder"])


def check_server(setup: Setup) -> Iterator[Result]:
    # Starting the server would also mend its Python, which nobody has asked for.
    found = _libraries(setup) if setup.root and not _python_is_broken(setup) else None
    if setup.root and found and found["installed"] and not found["broken"]:
        try:
            yield ok(
                "doctor.server",
                count=len(_probe(setup, setup.root, host.plugin_command(setup.root))),
            )
        except Failed as error:
            yield fault("doctor.server_failed", reason=error)
    else:
        yield skipped()
    if (left := (skip_list.listed_at() or 0) + skip_list.SECONDS - time.time()) > 0:
        yield fault(
            "doctor.server_skipped",
            skip_list.leave,
            minutes=int(left // 60) + 1,
            path=skip_list.path(),
        )
    records = read_object(Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home(), ".claude.json"))
    if skip_list.SERVER in (
        dig(records, "projects", Path(setup.project.root).as_posix(), "disabledMcpServers") or ()
    ):
        yield warning("doctor.server_off", name=skip_list.SERVER)


def _python_is_broken(setup: Setup) -> bool:
    return (setup.data / "python").exists() and not interpreter.starts(interpreter.path(setup.data))


def _python(setup: Setup) -> str:
    """The one that bin/claude-voc would run."""
    own = interpreter.path(setup.data)
    return os.environ.get("VOC_PYTHON") or (str(own) if interpreter.starts(own) else sys.executable)


def _root(setup: Setup) -> Path | None:
    """A clone has libraries of its own before it is installed as a plugin. A wheel has pip's."""
    return setup.root or (None if bundle.BUNDLE.is_dir() else Path(locations.PACKAGE_PARENT))


def _libraries(setup: Setup) -> Any:
    """None where Python or the plugin's files are at fault, which other checks say."""
    try:
        return _probe(setup, root) if (root := _root(setup)) else None
    except Failed:
        return None


def _probe(setup: Setup, root: Path, *arguments: str) -> Any:
    answer = output_of(
        [_python(setup), "-E", "-P", "-S", "-X", "utf8", probe.__file__, root, *arguments]
    )
    return json.loads(answer.splitlines()[-1])


def _download(root: Path, language: str, replacing: str | None = None) -> None:
    """The plugin's command installs them as it starts, and shows its progress."""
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
        raise Failed(reason)
