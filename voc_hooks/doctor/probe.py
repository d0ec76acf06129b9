"""A script that prints, as JSON, what the plugin's own Python and libraries can do.

The plugin may be of another version than the doctor, so this imports as little of it as it can.
"""

import importlib
import json
import os
import sys
import tempfile

LIBRARIES = (
    "PIL.Image",
    "chardet",
    "cryptography",
    "dateutil",
    "docx",
    "docx2python",
    "jinja2",
    "lxml.html",
    "mcp",
    "numpy",
    "openpyxl",
    "pathspec",
    "phonenumbers",
    "pillow_heif",
    "pptx",
    "pydantic",
    "pypdfium2",
    "python_calamine",
    "rich",
    "tiktoken",
    "typer",
    "watchdog",
    "xlsxwriter",
)
HANDSHAKE_SECONDS = 30  # As long as the host waits.


def library_state() -> dict[str, object]:
    """Whether the libraries are installed, and which of them do not import."""
    from voc_hooks.launch import libraries

    if not libraries.are_ready():
        return {"folder": libraries.folder(), "installed": False}
    libraries.activate("en")
    broken = [name.partition(".")[0] for name in LIBRARIES if not _imports(name)]
    return {"folder": libraries.folder(), "installed": True, "broken": broken}


def tools(command: str) -> list[str]:
    """Start the MCP server as the host would, and return the names of its tools."""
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
    except Exception:  # A library that is damaged or for another processor may raise anything.
        return False
    return True


if __name__ == "__main__":
    root, *command = sys.argv[1:]
    sys.path.append(root)
    if command:
        print(json.dumps(tools(*command)))
    else:
        print(json.dumps(library_state()))
