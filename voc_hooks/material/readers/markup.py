"""Take out of a cell what a web page or a program put around the customer's words."""

import html
import re
from html.entities import html5
from html.parser import HTMLParser

_BLOCKS = {
    *("p", "div", "br", "hr", "li", "ul", "ol", "dl", "dt", "dd", "tr", "table", "blockquote"),
    *("pre", "section", "article", "figure", "figcaption", "h1", "h2", "h3", "h4", "h5", "h6"),
}
_STAND_ALONE = {"br", "hr", "img", "p"}  # These need no closing tag.
_UNSEEN = ("script", "style")
_ATTRIBUTE = r"""\s+[\w:.-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]+)"""
_TAG = re.compile(
    rf"<(?P<closes>/)?(?P<name>[a-zA-Z][a-zA-Z0-9:-]*)(?P<attributes>{_ATTRIBUTE})*+"
    r"(?(attributes)[^<>]*|\s*(?P<empty>/)?)>|<!--[^<>]*-->"
)
# Without its semicolon, `&copy=2` is part of a link.
_ENTITY = re.compile(r"&(?:amp;)?(#\d{1,7};|#[xX][0-9a-fA-F]{1,6};|[a-zA-Z][a-zA-Z0-9]{1,31};)")
_TWO_HALVES = re.compile(r"&#55\d{3};&#5[67]\d{3};")
_WRITTEN_BREAK = re.compile(r"(?:\\r)?\\?\\n")
_BETWEEN_WORDS = re.compile(r"(?<![A-Za-z])\\n|\\n(?![a-z])|\\r\\n")  # Unlike in `yes\no`.
_WINDOWS_PATH = re.compile(r"\b[A-Za-z]:\\")
# JSON and XML have escapes of their own, and are parsed later.
_STRUCTURE = re.compile(r"""\[?\s*\{\s*["']|\[\s*["']|<\?xml|<msg[ >]""")


def without_markup(cell: str) -> str:
    """The cell without tags, with its entities decoded, and with `\\n` as a line break."""
    if _STRUCTURE.match(cell):
        return cell
    if _BETWEEN_WORDS.search(cell) and not _WINDOWS_PATH.search(cell):
        cell = _WRITTEN_BREAK.sub("\n", cell)
    if "<" in cell:
        cell = _without_tags(cell)
    if "&" in cell:
        cell = _ENTITY.sub(_character, _TWO_HALVES.sub(_emoji, cell)).replace("\xa0", " ")
    return cell


def _without_tags(cell: str) -> str:
    """People write `<3`, `x<y` and `<sigh>`, so only what is clearly a tag is parsed as one."""
    candidates = list(_TAG.finditer(cell))
    closed = {tag["name"].lower() for tag in candidates if tag["closes"]}
    opened = {tag["name"].lower() for tag in candidates if tag["name"] and not tag["closes"]}
    known = (closed & opened) | _STAND_ALONE | (closed & _BLOCKS)
    tags = [tag for tag in candidates if _is_tag(tag, known)]
    if not tags:
        return cell
    parser = _VisibleText()
    position = 0
    for tag in tags:
        parser.feed(html.escape(cell[position : tag.start()]) + tag[0])
        position = tag.end()
    parser.feed(html.escape(cell[position:]))
    parser.close()
    lines = [line.strip() for line in "".join(parser.pieces).split("\n")]
    return "\n".join(filter(None, lines))


def _is_tag(tag: re.Match[str], known: set[str]) -> bool:
    if tag["name"] is None:  # It is a comment.
        return True
    has_quoted_value = '="' in tag[0] or "='" in tag[0]
    return tag["name"].lower() in known or has_quoted_value or bool(tag["empty"])


class _VisibleText(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._is_unseen = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._is_unseen = tag in _UNSEEN
        self._part_at(tag)
        description = dict(attrs).get("alt")
        if tag == "img" and description and _is_emoji(description):
            self.pieces.append(description)

    def handle_endtag(self, tag: str) -> None:
        self._is_unseen = False
        self._part_at(tag)

    def handle_data(self, data: str) -> None:
        if not self._is_unseen:
            self.pieces.append(data)

    def _part_at(self, tag: str) -> None:
        if tag in _BLOCKS:
            self.pieces.append("\n")
        elif tag in ("td", "th"):
            self.pieces.append(" ")


def _is_emoji(description: str) -> bool:
    """Sites show an emoji as a picture, whose description is the emoji or a name like `[泪]`."""
    return description.startswith("[") or not any(map(str.isalnum, description))


def _character(entity: re.Match[str]) -> str:
    name = entity[1]
    if name.startswith("#") or name in html5:
        return html.unescape(f"&{name}")
    return entity[0].replace("&amp;", "&")


def _emoji(pair: re.Match[str]) -> str:
    """Java writes an emoji as two entities, each for one half of it."""
    halves = "".join(chr(int(code)) for code in re.findall(r"\d+", pair[0]))
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
