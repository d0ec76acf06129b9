"""Split a shell command into simple commands. It knows quotes, comments and here-documents, and gives up on the rest.

`shlex` would do the quoting, but it imports `re`, and this runs before every command.
"""

from __future__ import annotations

UNKNOWN = "\0"  # Stands in a word for what only running the command would tell.
LITERAL = "\1"  # Comes before a character that was quoted, and so is no wildcard.
VARIABLE = "\2"  # Comes before and after a variable's name.

PIPES = ("|", "|&")

_SPECIAL = "*?[{~"
_ENDINGS = ("&&", "||", "|&", "|", "&", ";", "(", ")", "\n")
_REDIRECTIONS = (
    "<<<",
    "<<-",
    "&>>",
    "2>&1",
    "2>>",
    "1>>",
    "<<",
    ">>",
    "&>",
    ">&",
    "2>",
    "1>",
    "<",
    ">",
)
_OPERATORS = (*_REDIRECTIONS, *_ENDINGS)  # Of two that begin alike, the longer comes first.


class Command:
    __slots__ = ("ending", "stdin", "to_file", "words")

    def __init__(self) -> None:
        self.words: list[str] = []
        self.stdin: str | None = None
        self.to_file = False  # Its output is redirected.
        self.ending = ";"


class _Scanner:
    def __init__(self, text: str, escape: str) -> None:
        self.text = text
        self.escape = escape
        self.at = 0

    def operator(self) -> str | None:
        """Skips blanks and comments first."""
        text = self.text
        while text.startswith((" ", "\t", "\r", self.escape + "\n"), self.at):
            self.at += 2 if text[self.at] == self.escape else 1
        if text.startswith("#", self.at):
            self.at = self._find("\n")
        found = next(
            (operator for operator in _OPERATORS if text.startswith(operator, self.at)), None
        )
        self.at += len(found or "")
        return found

    def word(self) -> str:
        text, word, quoted = self.text, "", False
        while self.at < len(text) and (quoted or text[self.at] not in " \t\r\n|&;<>()"):
            character = text[self.at]
            self.at += 1
            if character == '"':
                quoted = not quoted
            elif character == "'" and not quoted:
                end = self._find("'")
                word, self.at = word + literal(text[self.at : end]), end + 1
            elif character == self.escape and not (
                quoted and text[self.at : self.at + 1] not in '"$`\\\n'
            ):
                word, self.at = word + literal(text[self.at : self.at + 1].strip("\n")), self.at + 1
            elif character == "`":
                word, self.at = word + UNKNOWN, self._find("`") + 1
            elif character == "$":
                word += self._after_dollar(quoted=quoted)
            else:
                word += literal(character) if quoted else character
        return word

    def skip_document(self, delimiter: str) -> None:
        while self.at < len(self.text):
            end = self._find("\n")
            line, self.at = self.text[self.at : end], end + 1
            if line.strip() == delimiter:
                return

    def _after_dollar(self, *, quoted: bool) -> str:
        text, start = self.text, self.at
        if text.startswith("(", start):
            self._skip_brackets()
        elif text.startswith("'", start) and not quoted:  # In $'…' a backslash escapes a quote.
            self.at += 1
            while self.at < len(text) and text[self.at] != "'":
                self.at += 2 if text[self.at] == "\\" else 1
            self.at += 1
        elif text.startswith("{", start):
            self.at = self._find("}") + 1
        else:
            while (
                self.at < len(text)
                and text[self.at].isascii()
                and f"_{text[self.at]}".isidentifier()
            ):
                self.at += 1
        name = text[start : self.at].strip("{}")
        return VARIABLE + name + VARIABLE if name.isidentifier() else UNKNOWN

    def _skip_brackets(self) -> None:
        depth = 0
        while self.at < len(self.text):
            depth += {"(": 1, ")": -1}.get(self.text[self.at], 0)
            self.at += 1
            if not depth:
                return

    def _find(self, character: str) -> int:
        position = self.text.find(character, self.at)
        return len(self.text) if position < 0 else position


def commands(text: str, *, powershell: bool) -> list[Command]:
    scanner = _Scanner(
        text.replace(LITERAL, UNKNOWN).replace(VARIABLE, UNKNOWN), "`" if powershell else "\\"
    )
    found = [Command()]
    documents: list[str] = []
    redirection = None
    while scanner.at < len(text):
        command, operator = found[-1], scanner.operator()
        if operator in _ENDINGS:
            is_continued = (
                not command.words and len(found) > 1 and found[-2].ending in (*PIPES, "&&", "||")
            )
            if operator != "\n" or not is_continued:
                command.ending = str(operator)
                found.append(Command())
            while operator == "\n" and documents:
                scanner.skip_document(documents.pop(0))
        elif operator:
            redirection = None if operator == "2>&1" else operator
        elif scanner.at < len(text):
            word = scanner.word()
            if redirection is None:
                command.words.append(word)
            elif redirection in ("<<", "<<-"):
                documents.append(plain(word))
            elif redirection == "<":
                command.stdin = word
            elif redirection.lstrip("1&") in (">", ">>"):
                command.to_file = word not in ("/dev/stdout", "/dev/stderr")
            redirection = None
    return found


def plain(word: str) -> str:
    return word.replace(LITERAL, "")


def literal(text: str) -> str:
    return "".join(
        LITERAL + character if character in _SPECIAL else character for character in text
    )
