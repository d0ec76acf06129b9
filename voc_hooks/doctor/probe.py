"""What the plugin's own Python, with the plugin's own libraries, finds. It is run as a script, and prints JSON.

The plugin may be of another version than the doctor, so this imports as little of it as it can.
"""

import importlib
import json
import os
import sys
import tempfile

LIBRARIES = (
    "PIL.Image", "chardet", "cryptography", "dateutil", "docx2python", "jinja2", "lxml.html", "mcp", "openpyxl",
    "pathspec", "pillow_heif", "pydantic", "pypdfium2", "python_calamine", "rich", "tiktoken", "typer", "watchdog",
)  # fmt: skip
HANDSHAKE_SECONDS = 30  # As long as the host waits.


def library_state() -> dict[str, object]:
    from voc_hooks.launch import libraries

    if not libraries.are_ready():
        return {"folder": libraries.folder(), "installed": False}
    libraries.activate("en")
    broken = [name.partition(".")[0] for name in LIBRARIES if not _imports(name)]
    return {"folder": libraries.folder(), "installed": True, "broken": broken}


def tools(command: str) -> list[str]:
    from voc_hooks.launch import libraries

    libraries.activate("en")
    import anyio
    from mcp import Client, StdioServerParameters
    from mcp.client.stdio import stdio_client

    server = StdioServerParameters(command=command, args=["mcp"], env=dict(os.environ))
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as complaints:

        async def handshake() -> list[str]:
            with anyio.fail_after(HANDSHAKE_SECONDS):
                async with Client(stdio_client(server, errlog=complaints)) as client:
                    return [tool.name for tool in (await client.list_tools()).tools]

        try:
            return anyio.run(handshake)
        except Exception as error:
            complaints.seek(0)
            sys.exit(complaints.read().strip() or repr(error))


def _imports(name: str) -> bool:
    try:
        importlib.import_module(name)
    except (
        Exception
    ):  # A library with half its files, or for another processor, may raise anything.
        return False
    return True


if __name__ == "__main__":
    root, *command = sys.argv[1:]
    sys.path.append(root)
    print(json.dumps(tools(*command) if command else library_state()))
