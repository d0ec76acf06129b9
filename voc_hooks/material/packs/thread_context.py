"""What a reader needs to tell which subject a reply speaks of. A task with none shows none."""

import re
from collections.abc import Mapping

from voc_hooks.store.refs import Ref
from voc_hooks.store.subjects import stored_subjects
from voc_hooks.task.active import ActiveTask

THREAD_CHARACTERS = 140  # A subject may be named at the very end of a comment.

_REPLY_NUMBER = re.compile(r"^>(\d+)(?=[ |])", re.MULTILINE)


def subject_words(task: ActiveTask) -> list[str]:
    """The names and aliases of the task's subjects, in lower case."""
    subjects = stored_subjects(task.store)
    return [word.casefold() for each in subjects for word in (each.name, *each.aliases)]


def lead_up(ref: Ref, refs: Mapping[int, Ref], words: list[str]) -> list[Ref]:
    """A reply's first comment, the last one above it that names a subject, and its parent."""
    ancestors: dict[int, Ref] = {}
    while ref.parent and ref.parent not in ancestors:
        ref = refs[ref.parent]
        ancestors[ref.number] = ref
    nearest_first = list(ancestors.values())
    naming = (each for each in nearest_first if _names_any(each, words))
    chosen = [*nearest_first[-1:], next(naming, None), *nearest_first[:1]]
    return list({each.number: each for each in chosen if each}.values())


def with_parents(text: str, refs: Mapping[int, Ref]) -> str:
    """Write `>12^7` on a page for each reply whose parent is not the line above it."""
    numbers = list(refs)
    above = dict(zip(numbers[1:], numbers, strict=False))

    def marked(found: re.Match[str]) -> str:
        ref = refs.get(int(found[1]))
        if ref is None or ref.parent in (None, above.get(ref.number)):
            return found[0]
        return f"{found[0]}^{ref.parent}"

    return _REPLY_NUMBER.sub(marked, text)


def _names_any(ref: Ref, words: list[str]) -> bool:
    text = ref.text.casefold()
    return any(word in text for word in words)
