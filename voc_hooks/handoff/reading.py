"""Bring a story up to date, by reading what its transcripts have gained."""

from __future__ import annotations

import os

from voc_hooks.budget.transcript import blocks_of, message_of, parse_row
from voc_hooks.handoff.listening import Listener
from voc_hooks.handoff.story import Bookmark

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import BinaryIO

    from voc_hooks.fastjson import Json
    from voc_hooks.handoff.story import Story

_TAIL_BYTES = 32
_BUFFER_BYTES = 1 << 20
_LONG_ROW = 8_000
_HEAD_BYTES = 1_000
_KEPT_TURNS = 300


def caught_up(story: Story, path: str, start_again: Callable[[], Story]) -> Story:
    """The story with all of its transcript. A rewind, or a replaced file, makes a fresh start."""
    if not os.path.isfile(path):
        return story
    if _was_replaced(path, story):
        story = start_again()
    rewinds = len(story.rewound)
    _read_session(story, path)
    if len(story.rewound) > rewinds:  # The story holds things that have been taken back.
        rewound = story.rewound
        story = start_again()
        story.rewound = rewound
        _read_session(story, path)
    for agent_path in _agent_transcripts(path):
        _read_agent(story, agent_path)
    return story


def _read_session(story: Story, path: str) -> None:
    """Take the session's new rows into the story, but for those that a rewind took back."""
    bookmark = story.bookmarks.setdefault(path, Bookmark())
    listener = Listener(story, bookmark, is_agent=False)
    for position, row in _new_rows(path, bookmark):
        if any(start <= position < end for start, end in story.rewound):
            continue
        _note_turn(story, row, position)
        listener.take(row)


def _read_agent(story: Story, path: str) -> None:
    bookmark = story.bookmarks.setdefault(path, Bookmark())
    if os.path.getsize(path) > bookmark.position:
        listener = Listener(story, bookmark, is_agent=True)
        for _, row in _new_rows(path, bookmark):
            listener.take(row)


def _note_turn(story: Story, row: Json, position: int) -> None:
    """Note where a turn begins, and whether it replaces one that the user has rewound.

    A rewind deletes no row. The next turn only names the same parent as the one taken back.
    """
    if not _may_begin_a_turn(row):
        return
    parent = str(row.get("parentUuid"))
    sibling = story.turns.get(parent)
    if sibling and sibling["id"] == row["uuid"]:  # The host has written the same row again.
        return
    if sibling:
        story.rewound.append([sibling["position"], position])
    story.turns[parent] = {"id": row["uuid"], "position": position}
    if len(story.turns) > _KEPT_TURNS:
        del story.turns[next(iter(story.turns))]


def _may_begin_a_turn(row: Json) -> bool:
    if "uuid" not in row or "parentUuid" not in row:
        return False
    if row.get("isSidechain") or row.get("isCompactSummary"):
        return False
    if row.get("type") != "user":
        return row.get("subtype") == "local_command"
    blocks = blocks_of(message_of(row).get("content"))
    return not any(block.get("type") == "tool_result" for block in blocks)


def _agent_transcripts(path: str) -> Iterator[str]:
    for folder, _, names in os.walk(os.path.join(path.removesuffix(".jsonl"), "subagents")):
        for name in sorted(names):
            if name.startswith("agent-") and name.endswith(".jsonl"):
                yield os.path.join(folder, name)


def _new_rows(path: str, bookmark: Bookmark) -> Iterator[tuple[int, Json]]:
    """Each row that may matter, with its position. The bookmark moves along."""
    with open(path, "rb", buffering=_BUFFER_BYTES) as file:
        file.seek(bookmark.position)
        for line in file:
            if not line.endswith(b"\n"):  # The host is still writing it.
                break
            position = bookmark.position
            bookmark.position += len(line)
            bookmark.line += 1
            row = None if _is_bulk(line, bookmark) else parse_row(line)
            if row is not None:
                yield position, row
        bookmark.tail = _tail(file, bookmark.position)


def _is_bulk(line: bytes, bookmark: Bookmark) -> bool:
    """Whether a line can be skipped unparsed, since it has nothing for the story.

    Most of a transcript's bytes are files that were read, and the host's copies of requests.
    """
    if line.startswith(b'{"type":"api-'):
        return True
    if len(line) < _LONG_ROW or b'"tool_result"' not in line[:_HEAD_BYTES]:
        return False
    return not any(call_id.encode("utf-8", "replace") in line for call_id in bookmark.calls)


def _was_replaced(path: str, story: Story) -> bool:
    """Whether the transcript is another file than the one that the story was read from."""
    bookmark = story.bookmarks.get(path)
    if bookmark is None:
        return bool(story.bookmarks)  # The host moves the file when the session enters a worktree.
    with open(path, "rb") as file:
        return _tail(file, bookmark.position) != bookmark.tail


def _tail(file: BinaryIO, position: int) -> str:
    """The bytes just before a position, in hex."""
    size = min(position, _TAIL_BYTES)
    file.seek(position - size)
    return file.read(size).hex()
