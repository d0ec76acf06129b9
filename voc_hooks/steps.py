"""A next step, in the form in which whoever reads it can take it."""

from voc_hooks import fastjson
from voc_hooks.messages import say
from voc_hooks.wording import quoted

# Who is being answered.
SHELL = "shell"  # A person at a terminal, or a model that has just run a command.
SESSION = (
    "session"  # A tool needs no permission prompt. The command is for when the MCP server is down.
)
AGENT = "agent"  # A worker has no shell, and of the tools only those for its own units.

_TOOLS = {"next": "next_unit", "allow": "control", "reopen": "control", "resume": "control"}
_TEXTS = ("summary", "labels")  # A tool takes these themselves, and not their files.
_FIELDS = {"unit": "unitId", "root": "rootDir", "task": "taskName"}


def step(language: str, reader: str, name: str, argument: str = "", /, **options: str | int) -> str:
    """`name`, `argument` and `options` are those of the command `claude-voc context NAME`."""
    if reader == SHELL:
        return command(name, argument, **options)
    tool = _tool_call(name, argument, options)
    return (
        tool
        if reader == AGENT
        else say(language, "guard.either", tool=tool, command=command(name, argument, **options))
    )


def command(name: str, argument: str = "", /, **options: str | int) -> str:
    words = [name, quoted(argument)] if argument else [name]
    for option, value in options.items():
        words += [f"--{option}"] if value is True else [f"--{option}", quoted(str(value))]
    return f"claude-voc context {' '.join(words)}"


def as_tool(action: str) -> str:
    """The tool for a command with no arguments. Anything else stays as it is."""
    name = action.removeprefix("claude-voc context ")
    return _tool_name(name) if name != action and name.isalpha() else action


def _tool_name(name: str) -> str:
    return f"voc_context_{_TOOLS.get(name, name)}"


def _tool_call(name: str, argument: str, options: dict[str, str | int]) -> str:
    fields = {
        _FIELDS.get(option, option): value
        for option, value in options.items()
        if option not in _TEXTS
    }
    if _TOOLS.get(name) == "control":
        fields = {"action": name, "argument": argument} if argument else {"action": name}
    return f"{_tool_name(name)} {fastjson.dumps(fields)}" if fields else _tool_name(name)
