"""Which of a column's values a model may see, and the shapes that stand for all the others.

A name has no mark by which code could know it. So values are shown only where something says that
they are no names: the column's role, or that they are sentences or a scale's ordinary words.
"""

import re
import unicodedata
from collections import Counter

from voc_hooks.material.masking import masked
from voc_hooks.material.nameless import nameless
from voc_hooks.material.reading import shapes
from voc_hooks.material.reading.columns import Columns
from voc_hooks.material.reading.name_likeness import looks_like_a_name, may_be_a_name
from voc_hooks.material.reading.names import is_private
from voc_hooks.material.reading.shapes import mostly
from voc_hooks.wording import clip

MOST_VALUES = 11  # A scale may run from 0 to 10.
_MOST_SHAPES = 2
_MOST_FIELDS = 6
_LOOKED_AT = 30
_ROWS_OF_WORDS = 200
_LONGEST_VALUE = 80
_LONGEST_SHAPE = 16
_LONGEST_CHINESE_WORD = 6
_NEVER_SHOWN = (shapes.CONTACT, shapes.LINK, shapes.MARKUP)
_FIGURES = (shapes.NUMBER, shapes.FLAG, shapes.DATE, shapes.INSTANT)
_CHINESE = re.compile(r"[\u3400-\u9fff]")
_KEY = re.compile(r"""["']([a-z][A-Za-z_]{1,20})["']: ?""")
_WORD = re.compile(r"[^\W\d_]+")
# A name, even `Jan van Dijk`, has no two words in lower case after its first.
_SENTENCE = re.compile(
    r"\S+ .*\b[a-zà-ÿа-я]{2,},? [a-zà-ÿа-я]{2,}\b.*[a-zà-ÿа-я]\W*$|(?:[^\x00-\u2e7f].*?){12}"
    r"|[^\x00-\u2e7f]{3}[，。！？]"
)
_PHRASE = re.compile(r"[A-ZÀ-Þ][a-zà-ÿ]+(?: [a-zà-ÿ']+)+")
_CHINESE_NAME = re.compile(
    r"[王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许邓韩冯曹彭小老阿]..?|.+(?:先生|女士|姐|哥)"
)
_CATEGORY = re.compile(
    r"(?:type|kind|status|state|category|language|role|类型|类别|分类|状态|角色)$", re.IGNORECASE
)
# Nearly every scale, status or side has one of these, and no one is called so.
_ORDINARY = re.compile(
    r"yes|no|not|none|other|unknown|true|false|good|bad|poor|great|average|excellent|high|low"
    r"|very|positive|negative|neutral|(?:dis)?agree|(?:un|dis)?satisfied|never|always|open|closed"
    r"|pending|published|approved|deleted|spam|agent|customer|inbound|comment|review|reply|post"
    r"|visitor|user|bot|system|访客|坐席|系统|机器人|不错"
    r"|[是否无好差]|.?[好中差]评|一般|满意|其他|客服|商家|买家|用户|正常|已..",
    re.IGNORECASE,
)


def may_have_range(role: str, kind: str) -> bool:
    """Whether a column's least and greatest value may be told. A birthday is someone's own."""
    return role not in ("private", "person", "id", "parent") and kind in _FIGURES


def may_be_shown(
    columns: Columns, index: int, role: str, counts: Counter[str], rows: list[list[str]]
) -> bool:
    """Whether the model may see this column's values. `rows` are a sample of the table."""
    kind = columns.shapes[index].kind
    if role in ("private", "person", "id", "parent", "reply") or kind in _NEVER_SHOWN:
        return False
    if role == "note":
        return not _is_about_the_writer(columns, index)
    if role == "text":
        # A whole conversation in a cell has its speakers' names.
        if columns.has_dialogues or index == columns.listed:
            return False
        return not may_be_names([cell for cell, _ in counts.most_common(_LOOKED_AT)])
    if role in ("date", "later_date", "likes", "rating"):
        return True
    if index in columns.given:
        return role != "ignore"
    if role == "attribute" and index not in columns.held_back and kind != shapes.EMPTY:
        return True
    if kind == shapes.CODE or _is_about_the_writer(columns, index):
        return False
    if kind in _FIGURES:
        return True
    cells = [cell[:_LONGEST_VALUE] for cell, _ in counts.most_common(_LOOKED_AT)]
    if mostly(cells, _SENTENCE.search):
        return True
    if len(counts) > MOST_VALUES:
        return False
    if _CATEGORY.search(columns.header[index]):
        return True
    if _names_what_is_private(columns, index, rows):
        return False
    return _is_vocabulary(cells, counts.total(), _some_words(columns, rows))


def may_be_names(texts: list[str]) -> bool:
    """Whether what was taken for a column of words could as well be one of names."""
    return mostly(texts, lambda text: may_be_a_name(text) and not _has_ordinary_word(text))


def text_or_shape(text: str, *, is_among_names: bool) -> str:
    """A record's text, or only its shape if it may be nothing but a name."""
    is_doubtful = may_be_a_name if is_among_names else looks_like_a_name
    if is_doubtful(text) and not _has_ordinary_word(text):
        return shape_of(text)
    return text


def without_names(counts: Counter[str]) -> Counter[str]:
    """The texts of a column of words, less any that is only a name."""
    return Counter({text: count for text, count in counts.items() if not looks_like_a_name(text)})


def commonest(counts: Counter[str]) -> list[tuple[str, int]]:
    """The commonest values with their counts, masked. Of a varied column, a few will do."""
    most = MOST_VALUES if len(counts) < counts.total() / 2 or len(counts) <= MOST_VALUES else 3
    shown = []
    for value, count in counts.most_common(most):
        words = masked(nameless(value[: 5 * _LONGEST_VALUE]))
        shown.append((clip(words, _LONGEST_VALUE), count))
    return shown


def shapes_of(counts: Counter[str]) -> list[str]:
    """What the commonest values look like: `Jo Bloggs7` is `Aa Aaaaaa9`."""
    found = [shape_of(value) for value, _ in counts.most_common(_MOST_SHAPES)]
    return list(dict.fromkeys(found))


def fields_of(counts: Counter[str]) -> list[str]:
    """The keys of the objects in a column of JSON, which tell whether it is a list of records."""
    cells = [cell for cell, _ in counts.most_common(_LOOKED_AT)]
    keys = Counter(key for cell in cells for key in dict.fromkeys(_KEY.findall(cell[:1_000])))
    # A key that few cells have may be someone's name.
    return [key for key, count in keys.most_common(_MOST_FIELDS) if 2 * count > len(cells)]


def shape_of(value: str) -> str:
    return clip("".join(map(_stand_in, value[: _LONGEST_SHAPE + 1])), _LONGEST_SHAPE)


def _stand_in(character: str) -> str:
    if character.isnumeric() and not character.isalpha():
        return "9"
    if character.isascii() and not character.isalpha():
        return character
    if _CHINESE.match(character):
        return "字"
    if character.isupper():
        return "A"
    if unicodedata.category(character)[0] in "LM":
        return "a"
    return "~"


def _is_about_the_writer(columns: Columns, index: int) -> bool:
    """Whether its name is a person's, or it stands with the writer's, as `author.bio` does."""
    if is_private(columns.header[index]):
        return True
    group = columns.full_names[index].rpartition(".")[0]
    writers = columns.of("person", "name")
    return bool(group) and any(columns.full_names[i].startswith(f"{group}.") for i in writers)


def _names_what_is_private(columns: Columns, index: int, rows: list[list[str]]) -> bool:
    """Whether each of its values has one of a private column to itself, as a name has an id."""
    for other in columns.private + columns.of("person", "name"):
        pairs = {(row[index], row[other]) for row in rows if row[index] and row[other]}
        own_values = {own for own, _ in pairs}
        others_values = {others for _, others in pairs}
        if len(own_values) == len(others_values) == len(pairs) > 1:
            return True
    return False


def _some_words(columns: Columns, rows: list[list[str]]) -> str:
    texts = columns.words[:3]
    return " ".join(row[index][:200] for row in rows[:_ROWS_OF_WORDS] for index in texts)


def _is_vocabulary(cells: list[str], total: int, texts: str) -> bool:
    """Whether a few values are ordinary words, as those of a scale or a status are."""
    if not any(_WORD.search(cell) for cell in cells):
        return not any(character.isdigit() for cell in cells for character in cell)
    if mostly(cells, _CHINESE_NAME.fullmatch):
        return False
    ordinary = [cell for cell in cells if _has_ordinary_word(cell)]
    # One `Unknown` among names makes no scale of them.
    telling = [cell for cell in ordinary if not _is_blank(cell)]
    if 4 * len(telling) >= len(cells):
        return True
    if len(cells) == total:
        return False
    if mostly(cells, _CHINESE.search):
        return _share_characters(cells)
    if 3 * len([cell for cell in cells if _PHRASE.fullmatch(cell)]) >= len(cells):
        return True
    # People write ordinary words in lower case, and names with a capital.
    written = set(_WORD.findall(texts))
    return mostly(cells, lambda cell: cell.lower() in written)


def _has_ordinary_word(text: str) -> bool:
    return any(map(_ORDINARY.fullmatch, _WORD.findall(text)))


def _is_blank(cell: str) -> bool:
    return shapes.is_no_answer(cell) or cell.lower() in ("unknown", "other", "其他")


def _share_characters(cells: list[str]) -> bool:
    """Whether short Chinese values end alike, as the steps of a scale do: 较差 and 很差."""
    if any(len(cell) > _LONGEST_CHINESE_WORD for cell in cells):
        return False
    sharing = 0
    for cell in cells:
        others = "".join(other for other in cells if other != cell)
        sharing += cell[-1] in others
    return sharing > 1 and 2 * sharing >= len(cells)
