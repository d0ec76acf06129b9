"""Know the text that a platform puts in the place of a review that was never written.

Being repeated does not give it away, since many people really write 好评. Its grammar does: it
speaks of the writer in the third person, and says only that they wrote nothing.
"""

import re

from voc_hooks.material.reading.names import meaning_of, suggests

_LONGEST = 80  # Characters.
# Every such text has one of these, and most cells have none.
_MAY_DENY = re.compile("[没未]|t |T ")
_WROTE_NOTHING = re.compile(
    r"""
    \W* (?: 此 | 该 | 这位 | this\  | the\  )? (?P<writer> \w{2,10}? ) \ ?
    (?: [暂并还]? [没未] 有? (?: \w{0,2} (?: 填写? | 写 | [做作给]出 | 发表 | 留下 ) )?
      | (?: did | has ) \ ?n[o'’]t \ (?: writ | leav | left ) \w* \ (?: an?y?\  )?
    )
    (?P<words> \w{2,8} )
    # It may go on to say what was rated instead.
    (?: [,，] .* (?: 默认 | rating ) \w* )? \W*
    """,
    re.VERBOSE | re.IGNORECASE,
)


def is_stand_in(cell: str) -> bool:
    """Whether a cell only says that its writer wrote nothing, as 此用户没有填写评价 does."""
    if len(cell) > _LONGEST or not _MAY_DENY.search(cell):
        return False
    found = _WROTE_NOTHING.fullmatch(cell)
    if found is None or meaning_of(found["words"]) != "text":
        return False
    # The writer is called a customer, or after what they do: 评价方, `reviewer`.
    deed = re.sub(r"(?:[方者人]|er)$", "", found["writer"])
    return suggests(found["writer"], "customer") or meaning_of(deed) == "text"
