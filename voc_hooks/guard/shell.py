"""The files that a shell command is certain to send to the model.

Only a known reader counts, and only where nothing after it could turn the text into a count.
Whatever is in doubt runs, and is judged by its output. This check is for what that cannot catch:
images, encodings and failed commands.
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
    *("cat", "tac", "nl", "head", "tail", "less", "more", "bat", "zcat", "sort", "uniq", "rev"),
    *("fold", "column", "paste", "iconv", "diff", "base64", "base32", "strings", "xxd", "od"),
    *("hexdump", "dd", "unzip", "pdftotext"),
}
_FILTERS = {*_READERS, "tr", "tee"}
_POWERSHELL_READERS = {"get-content", "gc", "cat", "type", "more", "import-csv", "format-hex"}
_POWERSHELL_FILTERS = {"format-table", "ft", "format-list", "fl", "out-string", "out-host", "more"}
_FOLDER_CHANGERS = {"cd", "pushd", "chdir", "set-location", "sl", "push-location"}
# These may stand before a command's name.
_PREFIXES = {
    *("if", "while", "do", "then", "else", "!"),
    *("time", "command", "env", "nice", "timeout", "export"),
}
_GROUP_ENDS = ("done", "fi", "esac")
# With one of these a reader checks, counts or writes to a file.
_SILENCERS = {
    "sort": ("-o", "-uo", "-ro", "-no", "--output", "-c", "-C", "--check"),
    "iconv": ("-o", "--output"),
    "base64": ("-o", "--output"),
    "diff": ("-q", "--brief", "-rq"),
    "dd": ("of=",),
}
_WRITE_TO_A_SECOND_FILE = ("uniq", "xxd")
_HEADS = ("head", "-totalcount", "-head", "-first")
_BYTE_COUNTS = ("-c", "-l", "-N")
_HEADER_ROW = {"1", "-1", "-n1", "--lines=1"}
_FIRST_BYTES = 64  # Enough to see a file's type or encoding.
_MAX_CHARACTERS = 20_000


def printed_files(text: str, folder: str, *, powershell: bool) -> Iterator[str]:
    """The files that the command prints, when it is run in this folder."""
    if len(text) > _MAX_CHARACTERS:
        return
    parsed = commands(text, powershell=powershell)
    first_certain = _after_last_diverted_group(parsed)
    variables = {"HOME": ["~"]}
    folders = [folder]  # One for each open subshell.
    for index, command in enumerate(parsed):
        folder = folders[-1]
        variables["PWD"] = [literal(folder)]
        name, arguments = _name_and_arguments(command, variables, powershell=powershell)
        if name in _FOLDER_CHANGERS or name == "popd":
            folders[-1] = _folder_after_move(arguments, folder, variables)
        elif name in ("for", "read", "unset"):
            _set_variables(name, arguments, variables)
        elif index >= first_certain and _reaches_the_model(parsed, index, powershell=powershell):
            words = _inputs(name, arguments, command, powershell=powershell)
            yield from _existing_files(words, folder, variables)
        if command.ending == "(":
            folders.append(folders[-1])
        elif command.ending == ")" and len(folders) > 1:
            folders.pop()


def is_only_ours(text: str, *, powershell: bool) -> bool:
    """Whether all that the command prints comes from `claude-voc`."""
    sources = set()
    is_piped = False
    for command in commands(text, powershell=powershell):
        name, arguments = _name_and_arguments(command, {}, powershell=powershell)
        if not is_piped and not _prints_no_material(name, arguments):
            sources.add(os.path.splitext(name)[0])
        is_piped = command.ending in PIPES
    return sources == {"claude-voc"}


def _prints_no_material(name: str, arguments: list[str]) -> bool:
    """Whether the command is an assignment, a `cd`, or an `echo` of no command's output."""
    if name == "echo":
        return UNKNOWN not in "".join(arguments)
    return not name or name in _FOLDER_CHANGERS


def _folder_after_move(arguments: list[str], folder: str, variables: dict[str, list[str]]) -> str:
    """Where a `cd` leads, or UNKNOWN unless that is exactly one place."""
    if not arguments:
        return UNKNOWN
    targets = list(islice(expand(arguments[-1], folder, variables), 2))
    if len(targets) != 1:
        return UNKNOWN
    return os.path.normpath(targets[0])


def _set_variables(name: str, arguments: list[str], variables: dict[str, list[str]]) -> None:
    """Note what `for NAME in WORDS`, `read NAMES` or `unset NAMES` does to the variables."""
    if name != "for":
        for variable in arguments:
            variables[variable] = [UNKNOWN]
    elif arguments:
        values: list[str] = []
        for word in arguments[2:]:
            values += substitute(word, variables)
        variables[arguments[0]] = values


def _existing_files(
    words: list[str], folder: str, variables: dict[str, list[str]]
) -> Iterator[str]:
    if folder != UNKNOWN:
        for word in words:
            yield from filter(os.path.isfile, expand(word, folder, variables))


def _name_and_arguments(
    command: Command, variables: dict[str, list[str]], *, powershell: bool
) -> tuple[str, list[str]]:
    """The program that a command runs, and its arguments. `A=b` before it goes into `variables`."""
    words = [word.replace("\\", "/") for word in command.words] if powershell else command.words
    for index, word in enumerate(words):
        name, is_assignment, value = word.partition("=")
        if is_assignment and name.isidentifier():
            variables[name] = list(substitute(value, variables))
        elif word not in _PREFIXES and not word[:1].isdigit():
            return os.path.basename(word).lower(), words[index + 1 :]
    return "", []


def _after_last_diverted_group(parsed: list[Command]) -> int:
    """The index of the first command that cannot be part of a group whose output is diverted."""
    for index in reversed(range(len(parsed))):
        if _diverts_a_group(parsed, index):
            return index + 1
    return 0


def _diverts_a_group(parsed: list[Command], index: int) -> bool:
    """Whether a loop, a block or a bracket ends here, whose output may not reach the model."""
    command = parsed[index]
    is_diverted = command.to_file or command.ending in PIPES
    is_after_bracket = index > 0 and parsed[index - 1].ending == ")"
    if is_after_bracket:
        # With words around it, the bracket may be an argument, as in `wc -l <(cat file)`.
        return is_diverted or bool(command.words or parsed[0].words)
    ends_group = command.first_word() in _GROUP_ENDS or "}" in command.words
    return ends_group and is_diverted


def _reaches_the_model(parsed: list[Command], index: int, *, powershell: bool) -> bool:
    """Whether what a command prints comes out of its pipeline as text, and not only its start."""
    filters = _POWERSHELL_FILTERS if powershell else _FILTERS
    while True:
        command = parsed[index]
        if command.to_file or _shows_only_the_start(command.words):
            return False
        if command.ending not in PIPES:
            return True
        index += 1
        if parsed[index].first_word().lower() not in filters:
            return False


def _shows_only_the_start(words: list[str]) -> bool:
    """Whether it shows only a table's header row, or the few bytes that tell an encoding."""
    for index, word in enumerate(words):
        if word.startswith(_BYTE_COUNTS):
            count = word[2:] or "".join(words[index + 1 : index + 2])  # As in -c64, or -c 64.
            if count.isdecimal() and int(count) <= _FIRST_BYTES:
                return True
    is_head = any(word.lower() in _HEADS for word in words)
    return is_head and any(word in _HEADER_ROW for word in words)


def _inputs(name: str, arguments: list[str], command: Command, *, powershell: bool) -> list[str]:
    """The words that name the files which one command prints."""
    files = [word.removeprefix("if=") for word in arguments if not word.startswith("-")]
    if _is_silent(name, [plain(word) for word in arguments], files):
        return []
    if powershell:
        return files if name in _POWERSHELL_READERS else []
    inputs = files if name in _READERS else []
    if command.stdin and name in _FILTERS:
        inputs.append(command.stdin)
    return inputs


def _is_silent(name: str, options: list[str], files: list[str]) -> bool:
    """Whether these arguments make a reader check, count or write to a file, and not print."""
    if name == "unzip":
        return "-p" not in options and "-c" not in options
    if name == "pdftotext":
        return "-" not in options
    if name in _WRITE_TO_A_SECOND_FILE:
        names = [word for word in files if not word.isdecimal()]
        return len(names) > 1
    silencers = _SILENCERS.get(name, ())
    return any(option.startswith(silencers) for option in options)
