"""Split a shell command into simple commands.

It knows quotes, comments and here-documents, and gives up on the rest. `shlex` would do the
quoting, but it imports `re`, and this runs before every command.
"""

from __future__ import annotations

UNKNOWN = "\0"  # Stands in a word for what only running the command would tell.
LITERAL = "\1"  # Comes before a character that was quoted, and so is no wildcard.
VARIABLE = "\2"  # Comes before and after a variable's name.

PIPES = ("|", "|&")

_SPECIAL = "*?[{~"
_ENDINGS = ("&&", "||", "|&", "|", "&", ";", "(", ")", "\n")
_REDIRECTIONS = (
    *("<<<", "<<-", "&>>", "2>&1", "2>>", "1>>"),
    *("<<", ">>", "&>", ">&", "2>", "1>", "<", ">"),
)
_WORD_ENDS = " \t\r\n|&;<>()"
_ESCAPED_IN_QUOTES = '"$`\\\n'
_OPERATORS = (*_REDIRECTIONS, *_ENDINGS)  # Of two that begin alike, the longer comes first.


class Command:
    def __init__(self) -> None:
        self.words: list[str] = []
        self.stdin: str | None = None
        self.to_file = False  # Its output is redirected.
        self.ending = ";"

    def first_word(self) -> str:
        return self.words[0] if self.words else ""


class _Scanner:
    def __init__(self, text: str, escape: str) -> None:
        self.text = text
        self.escape = escape
        self.position = 0

    def operator(self) -> str | None:
        """Pass over blanks and a comment, and take the operator that follows, if one does."""
        text = self.text
        while text.startswith((" ", "\t", "\r", self.escape + "\n"), self.position):
            self.position += 2 if text[self.position] == self.escape else 1
        if text.startswith("#", self.position):
            self.position = self._find("\n")
        for operator in _OPERATORS:
            if text.startswith(operator, self.position):
                self.position += len(operator)
                return operator
        return None

    def word(self) -> str:
        """Take one word, with its quotes removed and its variables marked."""
        word = ""
        quoted = False
        while self.position < len(self.text):
            character = self.text[self.position]
            if not quoted and character in _WORD_ENDS:
                break
            self.position += 1
            if character == '"':
                quoted = not quoted
            elif character == "'" and not quoted:
                word += literal(self._take_until("'"))
            elif character == self.escape and self._can_escape(quoted=quoted):
                word += literal(self._peek().strip("\n"))
                self.position += 1
            elif character == "`":
                self._take_until("`")
                word += UNKNOWN
            elif character == "$":
                word += self._after_dollar(quoted=quoted)
            elif quoted:
                word += literal(character)
            else:
                word += character
        return word

    def skip_document(self, delimiter: str) -> None:
        """Pass over a here-document, up to and including the line that ends it."""
        while self.position < len(self.text):
            line = self._take_until("\n")
            if line.strip() == delimiter:
                return

    def _can_escape(self, *, quoted: bool) -> bool:
        """Whether the next character can be escaped. Between double quotes, few can."""
        return not quoted or self._peek() in _ESCAPED_IN_QUOTES

    def _after_dollar(self, *, quoted: bool) -> str:
        """Take what follows a `$`: a variable, or something that only running it would tell."""
        start = self.position
        following = self._peek()
        if following == "(":
            self._skip_brackets()
        elif following == "'" and not quoted:
            self._skip_escaped_string()
        elif following == "{":
            self._take_until("}")
        else:
            while _is_in_a_name(self._peek()):
                self.position += 1
        name = self.text[start : self.position].strip("{}")
        if name.isidentifier():
            return VARIABLE + name + VARIABLE
        return UNKNOWN

    def _skip_escaped_string(self) -> None:
        """Pass over the '…' of $'…', in which a backslash escapes a quote."""
        self.position += 1
        while self._peek() not in ("", "'"):
            self.position += 2 if self._peek() == "\\" else 1
        self.position += 1

    def _skip_brackets(self) -> None:
        depth = 0
        while self.position < len(self.text):
            character = self.text[self.position]
            self.position += 1
            if character == "(":
                depth += 1
            elif character == ")":
                depth -= 1
            if not depth:
                return

    def _peek(self) -> str:
        """The next character, or nothing at the end."""
        return self.text[self.position : self.position + 1]

    def _take_until(self, character: str) -> str:
        """Take the text before this character, and pass over the character too."""
        end = self._find(character)
        taken = self.text[self.position : end]
        self.position = end + 1
        return taken

    def _find(self, character: str) -> int:
        """Where the character next stands, or else the end of the text."""
        index = self.text.find(character, self.position)
        return len(self.text) if index < 0 else index


def commands(text: str, *, powershell: bool) -> list[Command]:
    """The simple commands of a text, in order. The last may be empty."""
    text = text.replace(LITERAL, UNKNOWN).replace(VARIABLE, UNKNOWN)
    scanner = _Scanner(text, escape="`" if powershell else "\\")
    parsed = [Command()]
    documents: list[str] = []  # The delimiters of the here-documents that begin on this line.
    redirection = None  # The operator that the next word belongs to.
    while scanner.position < len(text):
        operator = scanner.operator()
        if operator in _ENDINGS:
            _end_command(parsed, operator)
            while operator == "\n" and documents:
                scanner.skip_document(documents.pop(0))
        elif operator:
            redirection = None if operator == "2>&1" else operator
        elif scanner.position < len(text):
            word = scanner.word()
            if redirection in ("<<", "<<-"):
                documents.append(plain(word))
            else:
                _add_word(parsed[-1], word, redirection)
            redirection = None
    return parsed


def _end_command(parsed: list[Command], ending: str) -> None:
    """Begin a new command, unless this is only a line break after `|`, `&&` or `||`."""
    last_goes_on = len(parsed) > 1 and parsed[-2].ending in (*PIPES, "&&", "||")
    if ending == "\n" and last_goes_on and not parsed[-1].words:
        return
    parsed[-1].ending = ending
    parsed.append(Command())


def _add_word(command: Command, word: str, redirection: str | None) -> None:
    """Add a word to the command: as an argument, or as the file of the redirection before it."""
    if redirection is None:
        command.words.append(word)
    elif redirection == "<":
        command.stdin = word
    elif redirection in (">", ">>", "1>", "1>>", "&>", "&>>"):
        command.to_file = word not in ("/dev/stdout", "/dev/stderr")


def _is_in_a_name(character: str) -> bool:
    return character == "_" or (character.isascii() and character.isalnum())


def plain(word: str) -> str:
    """The word as a program is given it."""
    return word.replace(LITERAL, "")


def literal(text: str) -> str:
    """The text as a word in which nothing is a wildcard."""
    for character in _SPECIAL:
        text = text.replace(character, LITERAL + character)
    return text
