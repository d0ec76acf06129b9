"""Estimate what a text costs in tokens, without a tokenizer.

Each character becomes one byte that names its class. The estimate is a weighted sum of how often each class, and a
few patterns of classes, occur. `scripts/fit_tokens.py` fits the weights: run it after any change to what is counted.
"""

from voc_hooks.budget import weights

UNKNOWN = "unknown"
CLAUDE_3 = "claude-3"
CLAUDE_4_7 = "claude-4.7"
O200K = "o200k"
QWEN = "qwen"
DEEPSEEK = "deepseek"
FAMILIES = (
    CLAUDE_3,
    CLAUDE_4_7,
    O200K,
    QWEN,
    DEEPSEEK,
)  # The order of the columns in `weights.WEIGHTS`.

_CLAUDE_NAMES = {"claude", "opus", "sonnet", "haiku"}
_NAME_SEPARATORS = str.maketrans("-_./:@[]", "        ")

_WINDOWS = 64  # A long text is judged from this many windows...
_WINDOW_CHARACTERS = 64  # ...of this length.
_WINDOW_BYTES = 3 * _WINDOW_CHARACTERS
_GOLDEN_RATIO = 0.618034
_PAIR_WINDOW = (
    20  # Pairs of hanzi are looked up one by one, which is slow, so their windows are shorter.
)
WORD_SLOTS = 32749

# A class's name, its byte, and its ranges of code points. A later range overrides an earlier one.
_CLASSES = (
    ("other_script", b"O", ((0x800, 0xFFFF),)),
    ("other_alphabet", b"o", ((0x80, 0x7FF),)),
    ("control", b"^", ((0x00, 0x1F), (0x7F, 0x7F))),
    ("punctuation", b".", ((0x21, 0x7E),)),
    ("space", b" ", ((0x20, 0x20),)),
    ("tab", b"\t", ((0x09, 0x09),)),
    ("newline", b"\n", ((0x0A, 0x0A), (0x0D, 0x0D))),
    ("digit", b"0", ((0x30, 0x39),)),
    ("capital", b"A", ((0x41, 0x5A),)),
    ("consonant", b"b", ((0x61, 0x7A),)),
    ("accented", b"e", ((0xC0, 0xFF),)),
    ("latin_extended", b"E", ((0x100, 0x24F),)),
    ("vietnamese", b"v", ((0x110, 0x111), (0x1A0, 0x1B0), (0x1EA0, 0x1EFF))),
    ("combining", b"~", ((0x300, 0x36F),)),
    ("greek", b"g", ((0x370, 0x3FF),)),
    ("cyrillic", b"c", ((0x400, 0x45F),)),
    ("hebrew_or_arabic", b"r", ((0x5D0, 0x5EA), (0x600, 0x6FF))),
    ("devanagari_or_bengali", b"d", ((0x900, 0x9FF),)),
    ("thai", b"t", ((0xE00, 0xE7F),)),
    ("symbol", b"*", ((0x2000, 0x2BFF), (0xFE00, 0xFE0F))),
    ("box", b"+", ((0x2500, 0x259F),)),
    (
        "wide_punctuation",
        b";",
        ((0xA0, 0xBF), (0x2010, 0x2027), (0x3000, 0x301F), (0xFF01, 0xFF0F), (0xFF1A, 0xFF20)),
    ),
    ("kana", b"k", ((0x3040, 0x30FF),)),
    ("hangul", b"h", ((0xAC00, 0xD7A3),)),
    ("rare_hanzi", b"3", ((0x4E00, 0x9FFF),)),
    ("undecodable", b"!", ((0xFFFD, 0xFFFD),)),
)
# Classes given by their members, which override the ranges.
_LISTED_CLASSES = (
    ("vowel", b"a", "aeiou"),
    ("rare_letter", b"x", "jkqxz"),
    ("comma", b",", ","),
    ("quote", b'"', '"'),
    ("rule", b"-", "-=_*#"),
    ("backslash", b"/", "\\"),
    ("wide_comma", b"<", "，"),
    ("wide_stop", b">", "。、："),
    ("wide_tilde", b"w", "～"),
    ("cheap_hanzi", b"1", weights.CHEAP_HANZI),
    ("common_hanzi", b"2", weights.COMMON_HANZI),
)
_ASTRAL = (
    b"?"  # What encoding leaves of a character past the end of the table: an emoji, nearly always.
)

_LOWER = b"abx"
_LETTERS = b"abxAeEv~"
_PUNCTUATION = b'.,"-/'
_HANZI = b"123"


def _class_table() -> bytearray:
    table = bytearray(0x10000)
    for _, byte, ranges in _CLASSES:
        for first, last in ranges:
            table[first : last + 1] = byte * (last + 1 - first)
    for _, (code,), members in _LISTED_CLASSES:
        for member in map(ord, members):
            table[member] = code
    return table


_CLASS_OF = _class_table()
_WORD_BITS = bytes.fromhex(weights.WORD_BITS)


def family_of(model: str) -> str:
    """The tokenizer family that a model's name suggests, however a cloud or a gateway spells it."""
    name = model.lower()
    words = name.translate(_NAME_SEPARATORS).split()
    if (
        "qwen" in name or "qwq" in words
    ):  # Before DeepSeek, whose distilled Qwen models keep Qwen's tokenizer.
        return QWEN
    if "deepseek" in name:
        return UNKNOWN if "llama" in name else DEEPSEEK
    for position, word in enumerate(words):
        if word in _CLAUDE_NAMES:
            return _claude_family(words[position + 1 :])
        if word.startswith(("gpt", "chatgpt")):
            return _gpt_family([*word.partition("gpt")[2].split(), *words[position + 1 :]])
        if word in ("o1", "o3", "o4", "codex"):
            return O200K
    return UNKNOWN


def _claude_family(words: list[str]) -> str:
    version = tuple(int(word) for word in words if word.isdecimal() and len(word) <= 2)[:2]
    if version < (3,):
        return UNKNOWN
    return CLAUDE_4_7 if version >= (4, 7) else CLAUDE_3


def _gpt_family(words: list[str]) -> str:
    """GPT-4, GPT-4 Turbo and all before them have older vocabularies, in which Chinese costs half as much again."""
    major, minor, *_ = *words, "", ""
    is_recent = major in ("4o", "41", "oss", "5", "6", "7", "8", "9") or (
        major == "4" and minor in ("1", "5")
    )
    return O200K if is_recent else UNKNOWN


def text_tokens(text: str | bytes, family: str) -> int:
    """What a text costs, in a time that does not grow with its length. Bytes are read as UTF-8, as the host reads them.

    The figure has no safety margin. A family that is not known gets that of the costliest family for this text.
    """
    if not text:
        return 0
    scale = 1.0
    if not isinstance(text, str):
        data = _sample_bytes(text)
        text, scale = data.decode("utf-8", "replace"), len(text) / len(data)
    sample = _sample_text(text, _WINDOW_CHARACTERS)
    scale *= len(text) / len(sample)
    counts = features(sample)
    terms = [(count, weights.WEIGHTS[name]) for name, count in counts.items() if count]
    columns = [FAMILIES.index(family)] if family in FAMILIES else range(len(FAMILIES))
    tokens = max(sum(count * row[column] for count, row in terms) for column in columns)
    # In a text that repeats one pattern, the negative weights could cancel the rest.
    least = (
        counts["word"]
        + counts["digit_group"]
        + (counts["cheap_hanzi"] + counts["common_hanzi"]) / 3
    )
    return int(max(tokens, least) * scale) + 1


def _sample_text(text: str, width: int) -> str:
    if len(text) <= _WINDOWS * width:
        return text
    return "".join([text[start:end] for start, end in _windows(len(text), width)])


def _sample_bytes(data: bytes) -> bytes:
    if len(data) <= _WINDOWS * _WINDOW_BYTES:
        return data
    windows = _windows(len(data), _WINDOW_BYTES)
    return b"".join(
        [
            data[_character_start(data, start) : _character_start(data, end)]
            for start, end in windows
        ]
    )


def _windows(length: int, width: int) -> list[tuple[int, int]]:
    """One window starts in each equal part, at a different place in each, lest all hit the same column of a table."""
    part = length / _WINDOWS
    starts = [
        min(int((index + index * _GOLDEN_RATIO % 1) * part), length - width)
        for index in range(_WINDOWS)
    ]
    return [(start, start + width) for start in starts]


def _character_start(data: bytes, position: int) -> int:
    """The first position from this one that does not split a UTF-8 sequence."""
    limit = min(position + 3, len(data))
    while position < limit and 0x80 <= data[position] < 0xC0:
        position += 1
    return position


def features(text: str) -> dict[str, int]:
    """Everything that the model counts in a text, under the names of the weights."""
    classes = text.translate(_CLASS_OF).encode("ascii", "replace")
    counts = {name: classes.count(byte) for name, byte, _ in (*_CLASSES, *_LISTED_CLASSES)}
    letters = _mask(classes, _LETTERS)
    cases = classes.translate(bytes.maketrans(_LOWER, b"aaa"))
    consonants = _mask(classes, b"bx")
    digits = _mask(classes, b"0")
    marks = classes.translate(bytes.maketrans(_PUNCTUATION, b"." * len(_PUNCTUATION)))
    punctuation = _mask(classes, _PUNCTUATION)
    hanzi = _mask(classes, _HANZI)
    return counts | {
        "astral": classes.count(_ASTRAL),
        "word": letters.count(b" x"),
        "word_of_4": letters.count(b" xxxx"),
        "letters_8": letters.count(b"x" * 8),
        "letters_16": letters.count(b"x" * 16),
        "consonants_3": consonants.count(b"xxx"),
        "consonants_5": consonants.count(b"xxxxx"),
        "th": text.count(
            "th"
        ),  # Tells English, which is cheap, from other languages in its alphabet.
        "capitalised": cases.count(b"Aa"),
        "hump": cases.count(b"aA"),
        "letter_then_digit": cases.count(b"a0") + cases.count(b"A0"),
        "number": digits.count(b" x"),
        "digit_group": digits.replace(b"x ", b"xxx ").count(b"xxx"),  # Of up to three digits.
        "punctuation_run": punctuation.count(b" x"),
        "punctuation_4": punctuation.count(b"xxxx"),
        "rule_4": classes.count(b"----"),
        "dots_4": text.count("...."),
        "backslash_2": classes.count(b"//"),
        "empty_cells_2": classes.count(b",,"),
        "punctuation_then_word": cases.count(b"-a") + cases.count(b".a"),
        "punctuation_then_newline": marks.count(b".\n"),
        "space_then_digit": classes.count(b" 0"),
        "space_then_punctuation": marks.count(b" ."),
        "space_then_hanzi": classes.count(b" 1") + classes.count(b" 2"),
        "space_run": _mask(classes, b" ").count(b" xx"),
        "tab_run": _mask(classes, b"\t").count(b" x"),
        "newline_run": _mask(classes, b"\n").count(b" x"),
        "space_then_newline": classes.count(b" \n"),
        "box_rule_2": text.count("──") + text.count("━━") + text.count("══"),
        "ellipsis_2": text.count("……"),
        "undecodable_run": _mask(classes, b"!").count(b" x"),
        "wide_punctuation_run": _mask(classes, b";<>w").count(b" x"),
        "hanzi_run": hanzi.count(b" x"),
        "hanzi_word": _hanzi_words(text) if b"xx" in hanzi else 0,
        "laughter": text.count("哈哈"),
        "escape": text.count("\\u"),
    }


def _mask(classes: bytes, members: bytes) -> bytes:
    """An `x` for each character of these classes, and a space for any other and at both ends."""
    table = bytearray(b" " * 256)
    for member in members:
        table[member] = ord("x")
    return b" %b " % classes.translate(table)


def _hanzi_words(text: str) -> int:
    """How many pairs of neighbouring hanzi are common words, which the larger vocabularies hold as one token."""
    sample = _sample_text(text, _PAIR_WINDOW)
    codes = list(map(ord, sample))
    pairs = zip(codes, codes[1:], strict=False)  # noqa: RUF007 (itertools would be one more import)
    slots = [
        word_slot(first, second)
        for first, second in pairs
        if 0x4E00 <= first < 0xA000 and 0x4E00 <= second < 0xA000
    ]
    words = sum([_WORD_BITS[slot >> 3] >> (slot & 7) & 1 for slot in slots])
    return (
        words if sample is text else words * len(text) // (len(sample) - _WINDOWS)
    )  # Each window cuts one pair.


def word_slot(first: int, second: int) -> int:
    """The bit of `weights.WORD_BITS` that stands for a pair of code points."""
    return (first * 12347 + second) % WORD_SLOTS
