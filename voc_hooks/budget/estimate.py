"""Estimate what a text costs in tokens, without a tokenizer.

Each character becomes one byte that names its class. The estimate is a weighted sum of how often
each class, and a few patterns of classes, occur. `scripts/fit_tokens.py` fits the weights: run it
after any change to what is counted.
"""

from voc_hooks.budget import weights

UNKNOWN = "unknown"
CLAUDE_3 = "claude-3"
CLAUDE_4_7 = "claude-4.7"
O200K = "o200k"
QWEN = "qwen"
DEEPSEEK = "deepseek"
# The columns of `weights.WEIGHTS` are in this order.
FAMILIES = (CLAUDE_3, CLAUDE_4_7, O200K, QWEN, DEEPSEEK)

_CLAUDE_NAMES = {"claude", "opus", "sonnet", "haiku"}
_NAME_SEPARATORS = str.maketrans("-_./:@[]", "        ")

_WINDOWS = 64  # A long text is judged from this many windows...
_WINDOW_CHARACTERS = 64  # ...of this length.
_WINDOW_BYTES = 3 * _WINDOW_CHARACTERS
_GOLDEN_RATIO = 0.618034
_PAIR_WINDOW = 20  # Pairs of hanzi are looked up one by one, so their windows are shorter.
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
# What encoding leaves of a character past the end of the table, which is nearly always an emoji.
_ASTRAL = b"?"

_LOWER = b"abx"
_LETTERS = b"abxAeEv~"
_PUNCTUATION = b'.,"-/'
_HANZI = b"123"


def _class_table() -> bytearray:
    """The class's byte for each code point up to U+FFFF."""
    table = bytearray(0x10000)
    view = memoryview(table)  # Filling a range through this saves a copy of it.
    for _, byte, ranges in _CLASSES:
        for first, last in ranges:
            view[first : last + 1] = byte * (last + 1 - first)
    for _, byte, members in _LISTED_CLASSES:
        code = ord(byte)
        for member in map(ord, members):
            table[member] = code
    return table


def _word_bits() -> str:
    """A 0 or a 1 for each slot, which is quicker to look up than a bit of a byte."""
    number = int.from_bytes(bytes.fromhex(weights.WORD_BITS), "little")
    highest_first = format(number, f"0{WORD_SLOTS}b")
    return highest_first[::-1]


_CLASS_OF = _class_table()
_WORD_BITS = _word_bits()


def family_of(model: str) -> str:
    """The tokenizer family that a model's name suggests, however a gateway spells it."""
    name = model.lower()
    words = name.translate(_NAME_SEPARATORS).split()
    # This comes before DeepSeek, whose distilled Qwen models keep Qwen's tokenizer.
    if "qwen" in name or "qwq" in words:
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
    """Judge by the version, whose numbers are the short ones: a long one is a date."""
    numbers = [int(word) for word in words if word.isdecimal() and len(word) <= 2]
    if numbers >= [4, 7]:
        return CLAUDE_4_7
    if numbers >= [3]:
        return CLAUDE_3
    return UNKNOWN


def _gpt_family(words: list[str]) -> str:
    """GPT-4 and those before it have older vocabularies, in which Chinese costs half more."""
    if words and words[0] in ("4o", "41", "oss", "5", "6", "7", "8", "9"):
        return O200K
    if words[:2] in (["4", "1"], ["4", "5"]):
        return O200K
    return UNKNOWN


def text_tokens(text: str | bytes, family: str) -> int:
    """What a text costs, found in a time that does not grow with its length.

    Bytes are read as UTF-8, as the host reads them. The figure has no safety margin. A family that
    is not known gets that of the costliest family for this text.
    """
    if not text:
        return 0
    scale = 1.0
    if not isinstance(text, str):
        data = _sample_bytes(text)
        scale = len(text) / len(data)
        text = data.decode("utf-8", "replace")
    sample = _sample_text(text, _WINDOW_CHARACTERS)
    scale *= len(text) / len(sample)
    counts = features(sample)
    tokens = _weighted_sum(counts, family)
    # In a text that repeats one pattern, the negative weights could cancel the rest.
    hanzi = counts["cheap_hanzi"] + counts["common_hanzi"]
    least = counts["word"] + counts["digit_group"] + hanzi / 3
    return int(max(tokens, least) * scale) + 1


def _weighted_sum(counts: dict[str, int], family: str) -> float:
    """The counts by the family's weights, or by those that give the most if it is not known."""
    terms = [(count, weights.WEIGHTS[name]) for name, count in counts.items() if count]
    columns = [FAMILIES.index(family)] if family in FAMILIES else range(len(FAMILIES))
    sums = []
    for column in columns:
        sums.append(sum([count * row[column] for count, row in terms]))
    return max(sums)


def _sample_text(text: str, width: int) -> str:
    """The text itself if it is short, or else windows of this width from all over it."""
    if len(text) <= _WINDOWS * width:
        return text
    return "".join([text[start:end] for start, end in _windows(len(text), width)])


def _sample_bytes(data: bytes) -> bytes:
    """As `_sample_text`, for UTF-8. No window splits a character."""
    if len(data) <= _WINDOWS * _WINDOW_BYTES:
        return data
    pieces = []
    for start, end in _windows(len(data), _WINDOW_BYTES):
        pieces.append(data[_character_start(data, start) : _character_start(data, end)])
    return b"".join(pieces)


def _windows(length: int, width: int) -> list[tuple[int, int]]:
    """The start and the end of a window in each equal part of a text.

    Each is at another place in its part, or else all might hit the same column of a table.
    """
    part = length / _WINDOWS
    windows = []
    for index in range(_WINDOWS):
        place_in_part = index * _GOLDEN_RATIO % 1
        start = min(int((index + place_in_part) * part), length - width)
        windows.append((start, start + width))
    return windows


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
        "th": text.count("th"),  # It tells English, which is cheap, from other languages.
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
    """How many pairs of hanzi are common words, which the larger vocabularies hold as one token."""
    sample = _sample_text(text, _PAIR_WINDOW)
    words = [_WORD_BITS[slot] for slot in word_slots(sample)].count("1")
    if sample is text:
        return words
    return words * len(text) // (len(sample) - _WINDOWS)  # Each window cuts one pair.


def word_slots(text: str) -> list[int]:
    """For each pair of hanzi in a text, the bit of `weights.WORD_BITS` that stands for it."""
    slots = []
    previous = 0  # The hanzi just before this character, if there is one.
    for code in map(ord, text):
        if code < 0x4E00 or code >= 0xA000:
            previous = 0
            continue
        if previous:
            slots.append((previous * 12347 + code) % WORD_SLOTS)
        previous = code
    return slots
