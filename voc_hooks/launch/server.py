"""The MCP server of a first session, while its libraries are not there yet.

The host gives a server 30 seconds to start, and pip on Windows needs longer; a call may take as
long as it likes. So this lists the tools from a file, and the first call waits for the libraries
and hands over to the real server.
"""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import IO, Any

from voc_hooks import __version__, locations
from voc_hooks.errors import VocError
from voc_hooks.launch import libraries

TOOLS = Path(__file__).with_name("tools.json")  # scripts/list_tools.py writes it.

_RUN = (
    "import sys; sys.path.append(sys.argv.pop(1)); from voc_hooks.launch.command import run; run()"
)
_COMMAND = (sys.executable, "-E", "-P", "-S", "-X", "utf8", "-c", _RUN, locations.PACKAGE_PARENT)
# CREATE_NO_WINDOW and CREATE_NEW_PROCESS_GROUP. With no console at all, each of the process's
# children would open a window.
_WINDOWS_HIDDEN = 0x08000000 | 0x00000200
_NO_SUCH_METHOD = -32601  # To `server/discover` too, so that the host starts with `initialize`.


def serve(language: str) -> int:
    """Answer the host until its first tool call, and return the exit status."""
    _start_install()
    handshake: list[bytes] = []
    with suppress(BrokenPipeError):
        for line in sys.stdin.buffer:
            message = _parse(line)
            method = message.get("method")
            if method in ("initialize", "notifications/initialized"):
                handshake.append(line)
            if method == "tools/call" and handshake:
                try:
                    # This waits for the install, or tries again after one that failed.
                    libraries.activate(language)
                except VocError as error:
                    _refuse(message, error.message(language))
                else:
                    return _hand_over(chain(handshake, [line], sys.stdin.buffer))
            elif method and "id" in message:
                _answer(message)
    return 0


def _start_install() -> None:
    """Install the libraries in a process of its own, which outlives a short session."""
    subprocess.Popen(
        [*_COMMAND, "--version"],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=_WINDOWS_HIDDEN if os.name == "nt" else 0,
    )


def _parse(line: bytes) -> dict[str, Any]:
    try:
        message = json.loads(line)
    except ValueError:
        return {}
    return message if isinstance(message, dict) else {}


def _answer(request: dict[str, Any]) -> None:
    """Answer a request that needs none of the libraries."""
    if request["method"] == "initialize":
        about = {
            "protocolVersion": request.get("params", {}).get("protocolVersion"),
            "capabilities": {"tools": {}},
            "serverInfo": {"name": "context", "version": __version__},
        }
        _send(request, result=about)
    elif request["method"] == "tools/list":
        _send(request, result={"tools": json.loads(TOOLS.read_bytes())})
    elif request["method"] == "ping":
        _send(request, result={})
    else:
        _send(request, error={"code": _NO_SUCH_METHOD, "message": "Method not found"})


def _refuse(request: dict[str, Any], reason: str) -> None:
    _send(request, result={"content": [{"type": "text", "text": reason}], "isError": True})


def _send(request: dict[str, Any], **outcome: object) -> None:
    response = json.dumps({"jsonrpc": "2.0", "id": request.get("id"), **outcome})
    _copy([response.encode() + b"\n"], sys.stdout.buffer)


def _hand_over(incoming: Iterable[bytes]) -> int:
    """Start the real server, and pass messages both ways until it ends."""
    server = subprocess.Popen([*_COMMAND, "mcp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert server.stdin and server.stdout

    def feed(pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            _copy(incoming, pipe)

    threading.Thread(target=feed, args=(server.stdin,), daemon=True).start()
    server.stdout.readline()  # Its answer to `initialize`. The host has had ours.
    with suppress(OSError), server.stdout:
        _copy(server.stdout, sys.stdout.buffer)
    return server.wait()


def _copy(lines: Iterable[bytes], stream: IO[bytes]) -> None:
    for line in lines:
        stream.write(line)
        stream.flush()
