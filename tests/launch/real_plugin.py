"""The whole plugin in the real host, with no VOC_PYTHON. Only the download is a stand-in."""

import json
import os
import sysconfig
import time

from tests.launch.machine import write_script
from tests.rig import call
from tests.rig.host import binary

OUR_LIBRARIES = sysconfig.get_path("purelib")
STATUS = "mcp__plugin_voc_context__voc_context_status"


def equip(host, before_download=":"):
    """Put `claude` on the host's PATH, and a uv that installs a pointer to the tests' libraries."""
    tools = host.home / "tools"
    body = f"""
        {before_download}
        while [ "$1" != --target ]; do shift; done
        mkdir "$2"; echo "{OUR_LIBRARIES}" >"$2/tests.pth"
    """
    write_script(tools / "uv", body)
    write_script(tools / "claude", f'exec "{binary()}" "$@"')
    host.env["PATH"] = f"{tools}{os.pathsep}{host.env['PATH']}"
    host.env.pop("VOC_PYTHON", None)


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.1)


def ask_status():
    """Steps of a script. The host does not wait long for a server, so the tool may come late."""
    for _ in range(100):
        (result,) = yield [call(STATUS)]
        if "No such tool" not in result.text:
            return json.loads(result.text)
        time.sleep(0.3)
    raise AssertionError("The MCP tools never came.")
