"""The files that a shell command is certain to send to the model.

Only a known reader counts, and only where nothing after it could turn the text into a count. Whatever is in doubt
runs, and is judged by its output. This check is for what that cannot catch: images, encodings and failed commands.
"""

from __future__ import annotations

import os
from itertools import islice

from voc_hooks.guard.expansion import expand, substitute
from voc_hooks.guard.words import PIPES, UNKNOWN, commands, literal, plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from voc_hooks.guard.words import Command

# These print the files that they are given, and pass on the text that is piped to them.
_READERS = {
    *(
        "cat",
        "tac",
        "nl",
        "head",
        "tail",
        "less",
        "more",
        "bat",
        "zcat",
        "sort",
        "uniq",
        "rev",
        "fold",
        "column",
    ),
    *(
        "paste",
        "iconv",
        "diff",
        "base64",
        "base32",
        "strings",
        "xxd",
        "od",
        "hexdump",
        "dd",
        "unzip",
        "pdftotext",
    ),
}
_FILTERS = {*_READERS, "tr", "tee"}
_POWERSHELL_READERS = {"get-content", "gc", "cat", "type", "more", "import-csv", "format-hex"}
_POWERSHELL_FILTERS = {"format-table", "ft", "format-list", "fl", "out-string", "out-host", "more"}
_MOVERS = {"cd", "pushd", "chdir", "set-location", "sl", "push-location"}
_PREFIXES = {
    "if",
    "while",
    "do",
    "then",
    "else",
    "time",
    "command",
    "env",
    "nice",
    "timeout",
    "export",
    "!",
}
# With one of these a reader checks, counts or writes to a file.
_SILENCERS = {
    "sort": ("-o", "-uo", "-ro", "-no", "--output", "-c", "-C", "--check"),
    "iconv": ("-o", "--output"),
    "base64": ("-o", "--output"),
    "diff": ("-q", "--brief", "-rq"),
    "dd": ("of=",),
}
_WRITE_TO_A_SECOND_FILE = ("uniq", "xxd")
_HEADER_ROW = {"1", "-1", "-n1", "--lines=1"}
_FIRST_BYTES = 64  # Enough to see a file's type or encoding.
_MAX_CHARACTERS = 20_000


def printed_files(text: str, folder: str, *, powershell: bool) -> Iterator[str]:
    if len(text) > _MAX_CHARACTERS:
        return
    found = commands(text, powershell=powershell)
    variables = {"HOME": ["~"]}
    last_grouped = max(
        (index for index in range(len(found)) if _diverts_a_group(found, index)), default=-1
    )
    folders = [folder]  # One for each open subshell.
    for index, command in enumerate(found):
        variables["PWD"] = [literal(folders[-1])]
        name, arguments = _name_and_arguments(command, variables, powershell=powershell)
        if name in _MOVERS or name == "popd":
            targets = (
                list(islice(expand(arguments[-1], folders[-1], variables), 2)) if arguments else []
            )
            folders[-1] = os.path.normpath(targets[0]) if len(targets) == 1 else UNKNOWN
        elif name == "for" and arguments:
            variables[arguments[0]] = [
                value for word in arguments[2:] for value in substitute(word, variables)
            ]
        elif name in ("read", "unset"):
            variables |= {word: [UNKNOWN] for word in arguments}
        elif (
            index > last_grouped
            and folders[-1] != UNKNOWN
            and _reaches_the_model(found, index, powershell=powershell)
        ):
            for word in _inputs(name, arguments, command, powershell=powershell):
                yield from filter(os.path.isfile, expand(word, folders[-1], variables))
        if command.ending == "(":
            folders.append(folders[-1])
        elif command.ending == ")" and len(folders) > 1:
            folders.pop()


def is_only_ours(text: str, *, powershell: bool) -> bool:
    """Whether all that the command prints comes from `claude-voc`."""
    is_piped, sources = False, set()
    for command in commands(text, powershell=powershell):
        name, arguments = _name_and_arguments(command, {}, powershell=powershell)
        is_silent = (
            not name or name in _MOVERS or (name == "echo" and UNKNOWN not in "".join(arguments))
        )
        if not (is_piped or is_silent):
            sources.add(os.path.splitext(name)[0])
        is_piped = command.ending in PIPES
    return sources == {"claude-voc"}


def _name_and_arguments(
    command: Command, variables: dict[str, list[str]], *, powershell: bool
) -> tuple[str, list[str]]:
    """Also notes the variables that the command sets."""
    words = [word.replace("\\", "/") for word in command.words] if powershell else command.words
    for index, word in enumerate(words):
        name, is_assignment, value = word.partition("=")
        if is_assignment and name.isidentifier():
            variables[name] = list(substitute(value, variables))
        elif word not in _PREFIXES and not word[:1].isdigit():
            return os.path.basename(word).lower(), words[index + 1 :]
    return "", []


def _diverts_a_group(found: list[Command], index: int) -> bool:
    """Whether a loop, a block or a bracket ends here, and its output may go somewhere other than the model."""
    command = found[index]
    after_bracket = index > 0 and found[index - 1].ending == ")"
    if after_bracket and (command.words or found[0].words):
        return True
    ends_group = (
        after_bracket or command.words[:1] in (["done"], ["fi"], ["esac"]) or "}" in command.words
    )
    return ends_group and (command.to_file or command.ending in PIPES)


def _reaches_the_model(found: list[Command], index: int, *, powershell: bool) -> bool:
    while not found[index].to_file and not _shows_only_the_start(found[index].words):
        if found[index].ending not in PIPES:
            return True
        index += 1
        if "".join(found[index].words[:1]).lower() not in (
            _POWERSHELL_FILTERS if powershell else _FILTERS
        ):
            break
    return False


def _shows_only_the_start(words: list[str]) -> bool:
    """A table's header row, or the few bytes that tell an encoding, are no unit's material."""
    for word, following in zip(words, [*words[1:], ""], strict=False):
        count = word[2:] or following
        if word[:2] in ("-c", "-l", "-N") and count.isdecimal() and int(count) <= _FIRST_BYTES:
            return True
    return any(
        word.lower() in ("head", "-totalcount", "-head", "-first") for word in words
    ) and bool(_HEADER_ROW & set(words))


def _inputs(name: str, arguments: list[str], command: Command, *, powershell: bool) -> list[str]:
    options = [plain(word) for word in arguments]
    if any(option.startswith(_SILENCERS.get(name, ())) for option in options):
        return []
    if name == "unzip" and not {"-p", "-c"} & set(options):
        return []
    if name == "pdftotext" and "-" not in options:
        return []
    files = [word.removeprefix("if=") for word in arguments if not word.startswith("-")]
    if name in _WRITE_TO_A_SECOND_FILE and sum(not word.isdecimal() for word in files) > 1:
        return []
    if powershell:
        return files if name in _POWERSHELL_READERS else []
    return (files if name in _READERS else []) + (
        [command.stdin] if command.stdin and name in _FILTERS else []
    )
