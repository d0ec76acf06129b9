"""A next step, in the form in which whoever reads it can take it."""

from voc_hooks import fastjson
from voc_hooks.messages import say
from voc_hooks.wording import quoted

# Who is being answered.
SHELL = "shell"  # A person at a terminal, or a model that has just run a command.
SESSION = "session"  # It gets a tool, and a command for when the MCP server is down.
AGENT = "agent"  # A worker has no shell, and of the tools only those for its own units.

_TOOLS = {"next": "next_unit", "allow": "control", "reopen": "control", "resume": "control"}
_TEXTS = ("summary", "labels")  # A tool takes these themselves, and not their files.
_FIELDS = {"unit": "unitId", "root": "rootDir", "task": "taskName"}


def step(language: str, reader: str, name: str, argument: str = "", /, **options: str | int) -> str:
    """The step `claude-voc context NAME ARGUMENT --OPTIONS`, as a command, a tool or both."""
    as_command = command(name, argument, **options)
    if reader == SHELL:
        return as_command
    tool = _tool_call(name, argument, options)
    if reader == AGENT:
        return tool
    return say(language, "guard.either", tool=tool, command=as_command)


def command(name: str, argument: str = "", /, **options: str | int) -> str:
    words = ["claude-voc", "context", name]
    if argument:
        words.append(quoted(argument))
    for option, value in options.items():
        words.append(f"--{option}")
        if value is not True:
            words.append(quoted(str(value)))
    return " ".join(words)


def as_tool(action: str) -> str:
    """The tool for a command with no arguments. Anything else stays as it is."""
    name = action.removeprefix("claude-voc context ")
    return _tool_name(name) if name != action and name.isalpha() else action


def _tool_name(name: str) -> str:
    return f"voc_context_{_TOOLS.get(name, name)}"


def _tool_call(name: str, argument: str, options: dict[str, str | int]) -> str:
    fields: dict[str, str | int] = {}
    if _TOOLS.get(name) == "control":
        fields["action"] = name
        if argument:
            fields["argument"] = argument
    else:
        for option, value in options.items():
            if option not in _TEXTS:
                fields[_FIELDS.get(option, option)] = value
    if not fields:
        return _tool_name(name)
    return f"{_tool_name(name)} {fastjson.dumps(fields)}"
