"""Make of a cell's link one that names its note, and says nothing of who shared or opened it.

The link is built anew from the parts that are known to name the note. So a parameter that nobody
has heard of is dropped like any token.
"""

import re
from functools import lru_cache
from urllib.parse import parse_qsl, urlencode, urlsplit

from voc_hooks.material.reading import keys
from voc_hooks.redaction import redact

_ADDRESS = re.compile(r"https?://[^\s\"'<>，。；、（）【】]+")
_NAMES_A_NOTE = re.compile(
    r"[vp]|id|tid|aid|bvid|(?:modal|note|aweme|video|post|item|goods|sku|product)_?id|story_fbid",
    re.IGNORECASE,
)
_LIKE_AN_ID = re.compile(r"[\w.-]{1,64}", re.ASCII)
# What follows these in a path is a parameter, as in `/a;jsessionid=1` and `/dp/B01/ref=sr_1`.
_PARAMETERS_IN_PATH = re.compile(r"(?:[;&]|%3F|/[^/;&]*=).*", re.IGNORECASE)
# These sites also show a note at an address that leaves out its author's account.
_WITHOUT_ACCOUNT = (
    (re.compile(r"^/user/profile/\w+/(?=\w)"), "/explore/"),
    (re.compile(r"^/\w+/status/"), "/i/status/"),
    (re.compile(r"^/@[^/]+/video/"), "/@/video/"),
)
_ACCOUNT_PAGE = re.compile(r"/(?:profile|user|u|people)/[^/]+/?$")
_LONGEST = 500


@lru_cache(maxsize=4096)
def note_link(cell: str, note_id: str = "") -> str | None:
    """Give the link in a cell with nothing but what names the note, or None where it has none.

    `note_id` is what the row calls the note in another column.
    """
    found = _ADDRESS.search(cell)
    if not found:
        return None
    try:
        parts = urlsplit(found[0])
    except ValueError:
        return None
    host = parts.netloc.rpartition("@")[2]
    path = _PARAMETERS_IN_PATH.sub("", parts.path)
    naming = []
    if not keys.is_note_link(f"{parts.scheme}://{host}{path}"):
        naming = _naming_parameters(parts.query, note_id)
    for pattern, replacement in _WITHOUT_ACCOUNT:
        path = pattern.sub(replacement, path)
    if _ACCOUNT_PAGE.search(path):
        if not naming:
            return None
        # The note was opened over someone's own page.
        path = "/"
    link = f"{parts.scheme}://{host}{path}"
    if naming:
        link += f"?{urlencode(naming)}"
    if len(link) > _LONGEST or redact(link) != link:
        return None
    return link


def _naming_parameters(query: str, note_id: str) -> list[tuple[str, str]]:
    """Choose the one parameter that says which note is meant, if there is one."""
    parameters = [each for each in parse_qsl(query) if _LIKE_AN_ID.fullmatch(each[1])]
    same_as_id = [(name, value) for name, value in parameters if value == note_id]
    known = [(name, value) for name, value in parameters if _NAMES_A_NOTE.fullmatch(name)]
    # A blog's `p` is a post. Beside a better name it is a page.
    known.sort(key=lambda parameter: parameter[0] == "p")
    return (same_as_id or known)[:1]
