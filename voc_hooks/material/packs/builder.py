"""Build a unit's pack: its words, once each, in pages."""

import hashlib
import os
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count, groupby
from typing import Any

from voc_hooks.budget.estimate import UNKNOWN
from voc_hooks.budget.media import image_tokens
from voc_hooks.fingerprint import own_fingerprint
from voc_hooks.material.items import stored_items
from voc_hooks.material.kinds import BODY, HEADING, NOTE, PARAGRAPH, RECORD, REPLY, TITLE
from voc_hooks.material.layout import File, Group, Repeats
from voc_hooks.material.packs.pages import Line, cut, pages_of, question_line
from voc_hooks.material.packs.threads import Entry, Placed, Threads
from voc_hooks.store.material import AUTHOR, CUSTOMER, Pack, mark_of
from voc_hooks.task.active import ActiveTask
from voc_hooks.to_json import to_json
from voc_hooks.wording import clip, listing

_LEAST_LIKES = 5
_MAX_FACTS = 200
_LONGEST_MARK = 40  # Characters. A longer cell is shown with the words.
_UNREAD = ("unreadable", "skipped")


class Shared:
    """What all the packs of one layout draw on."""

    def __init__(self, task: ActiveTask, repeats: Repeats) -> None:
        self.task = task
        self.repeats = repeats
        self.recognised = task.material.recognised()
        self.names = task.material.names()
        self.note_authors = task.material.note_authors() if task.row.group_by else set()
        self._authors_mark = _digest(repr(sorted(self.note_authors)))

    def signature(self, unit: Group) -> str:
        """The same as long as the pack would be."""
        task, repeats = self.task, self.repeats
        files = [
            (file.path, file.source.digest, file.disposition, file.source.digest in self.recognised)
            for file in unit.files
        ]
        slices = [
            (
                file.path,
                file.source.digest,
                file.source.id,
                file.facts.get("reading"),
                sheet,
                items.numbers,
            )
            for (file, sheet), items in unit.slices.items()
        ]
        ids = (
            (item for items in unit.slices.values() for item in items.ids)
            if repeats.originals
            else ()
        )
        alike = [repeats.originals.get(item) or item in repeats.rows for item in ids]
        settings = (
            own_fingerprint(),
            task.language,
            task.row.root,
            task.row.group_by,
            self._authors_mark,
        )
        return _digest(repr((settings, files, slices, alike if any(alike) else None)))


class PackBuilder:
    def __init__(self, shared: Shared, unit: Group) -> None:
        self._task = shared.task
        self._unit = unit
        self._recognised = shared.recognised
        self._names = shared.names
        self._speakers: dict[int | None, int] = {}
        self._copied: set[int | None] = set()
        self._threads = Threads(self._items(shared.repeats), shared.note_authors)
        self._shown: dict[int | None, str] = {}

    def store(self, signed: str) -> Pack:
        unit, entries = self._unit, self._threads.entries
        self._give_refs()
        self._shown = self._shown_attributes()
        turns = (
            entry.item
            for entry in entries
            if entry.item.time is not None and entry.item.kind == RECORD
        )
        self._speakers = {
            person: number
            for number, person in enumerate(dict.fromkeys(turn.person for turn in turns), 1)
        }
        marks = list(map(self._marks, entries))
        lines = list(self._lines(marks)) or [Line(self._say("nothing"))]
        pages = pages_of(self._task, unit.id, lines)
        pack = Pack(
            unit=unit.id, signature=signed, fingerprint=self.fingerprint(), pages=len(pages)
        )
        pack.tokens = sum(page.tokens for page in pages) + sum(map(_image_cost, unit.images))
        pack.repeats, pack.about = self._threads.notes_repeated, to_json(self._about())
        pack.keyword = self._threads.about.get("keyword")
        refs = (
            (
                unit.id,
                entry.ref,
                place,
                entry.item.text,
                entry.variant,
                " ".join(shown.values()) or None,
                entry.parent and entry.parent.ref,
            )
            for place, (entry, shown) in enumerate(zip(entries, marks, strict=True))
        )
        self._task.material.replace_pack(pack, pages, refs, self._records())
        return pack

    def fingerprint(self) -> str:
        counts: Counter[str] = Counter()
        for entry in self._threads.entries:
            counts[entry.item.text] += len(entry.records)
        texts = sorted(f"{count} {text}" for text, count in counts.items())
        return _digest(
            "\0".join([*texts, *sorted(file.source.digest for file in self._unit.images)])
        )

    def _give_refs(self) -> None:
        """A text keeps its ref for good, since summaries cite it. In a clone, only the unit's last save tells it."""
        given, covered = (
            self._task.material.refs_ever_given(self._unit.id),
            self._task.labels.covered(self._unit.id),
        )
        by_record, by_mark = (
            {each.record: each.ref for each in covered},
            {each.mark: each.ref for each in covered},
        )
        fresh = count(max([0, *given.values(), *by_record.values()]) + 1)
        guesses: list[Callable[[Entry], int | None]] = [
            lambda entry: given.get((entry.item.text, entry.variant))
        ]
        if covered:
            guesses.append(lambda entry: by_record.get(entry.item.identity or 0))
            guesses.append(lambda entry: by_mark.get(mark_of(entry.item.text)))
            guesses.append(
                lambda entry: next(
                    filter(None, map(by_mark.get, (entry.item.formerly or "").split())), None
                )
            )
        if given:  # Format 1 had one ref for a text, whoever wrote it.
            guesses.append(lambda entry: given.get((entry.item.text, "")))
        guesses.append(lambda _: next(fresh))
        waiting, taken = self._threads.entries, {0}
        for guess in guesses:
            for entry in waiting:
                if (ref := guess(entry) or 0) not in taken:
                    entry.ref = ref
                    taken.add(ref)
            waiting = [entry for entry in waiting if not entry.ref]

    def _items(self, repeats: Repeats) -> Iterator[Placed]:
        # The unit's own files come before what shared files say about it.
        for (file, _), items in sorted(
            self._unit.slices.items(), key=lambda pair: pair[0][0].unit is None
        ):
            ids = [item for item in items.ids if item not in repeats.rows]
            for number, item in zip(ids, stored_items(self._task.material, ids), strict=True):
                if original := repeats.originals.get(number):
                    item = item._replace(identity=original.id, likes=original.likes)
                    if original.is_copied:
                        self._copied.add(original.id)
                yield file, item

    def _shown_attributes(self) -> dict[int | None, str]:
        profiles = {
            item.profile
            for entry in self._threads.entries
            for _, item in entry.records
            if item.profile
        }
        rows = self._task.material.shown_attributes(profiles) if profiles else ()
        return {
            profile: clip(
                "; ".join(
                    f"{name}: {value}" for _, name, value in own if len(str(value)) <= _LONGEST_MARK
                ),
                500,
            )
            for profile, own in groupby(rows, lambda row: row[0])
        }

    def _records(self) -> Iterator[tuple[object, ...]]:
        threads = self._threads
        main = set(map(id, threads.main_texts()))
        for entry in threads.entries:
            for file, item in entry.records:
                kind, likes = AUTHOR if threads.is_authors(item) else item.kind, item.likes
                if id(item) in main:
                    kind, likes = NOTE, threads.notes.get(item.own_key, {}).get("likes")
                voice = (
                    CUSTOMER if kind in (RECORD, PARAGRAPH) else None if kind == HEADING else AUTHOR
                )
                yield (
                    self._unit.id, entry.ref, kind, item.person, likes, item.date, file.path, item.sheet, item.number,
                    item.identity, voice, item.rating, item.question, item.profile,
                    item.identity in self._copied or None, item.formerly, item.time or None,
                )  # fmt: skip

    def _about(self) -> dict[str, Any]:
        items = (entry.item for entry in self._threads.entries)
        title = next(
            (item.text for item in items if item.kind == TITLE and item.own_key is None), None
        )
        pictures = [
            {"path": file.path, "digest": file.source.digest, "views": _to_read(file)}
            for file in self._unit.images
        ]
        return self._threads.about | {
            "title": title,
            "line": self._note_line(),
            "collected": self._threads.comments,
            "pictures": pictures,
        }

    def _lines(self, marks: list[dict[str, str]]) -> Iterator[Line]:
        if note := self._note_line():
            yield Line(note)
        yield from self._picture_lines()
        yield from self._fact_lines()
        named, question = set(), None
        for place, entry in enumerate(self._threads.entries):
            source = entry.file, entry.item.sheet
            if entry.item.kind not in (TITLE, BODY) and not entry.parent and source not in named:
                named.add(source)
                yield Line(self._source_line(*source))
            if entry.item.question not in (None, question):
                yield question_line(self._names[question := entry.item.question or 0])
            prefix = " ".join(
                [f">{entry.ref}" if entry.parent else str(entry.ref), *marks[place].values()]
            )
            used = (*marks[place], "reply") if entry.parent else tuple(marks[place])
            yield from (Line(text, place, used) for text in cut(prefix, entry.item.text))

    def _note_line(self) -> str:
        about, collected = self._threads.about, self._threads.comments
        is_talked_about = collected or any(
            entry.item.kind == TITLE for entry in self._threads.entries
        )  # Else its writer is a customer.
        names = ("author", "date", "likes", "collects", "keyword", "tags", "other")
        parts = [
            self._say(name, value=about[name])
            for name in names
            if name in about and (name != "author" or is_talked_about)
        ]
        if "declared" in about:
            parts.append(self._say("collected_of", count=collected, declared=about["declared"]))
        elif parts:
            parts.append(self._say("collected", count=collected))
        return " · ".join(parts)

    def _picture_lines(self) -> Iterator[Line]:
        for number, file in enumerate(self._unit.images, 1):
            image, paths = file.facts["image"], tuple(map(self._task.raw_path, _to_read(file)))
            size, name = f"{image['width']}×{image['height']}", os.path.basename(file.path)
            anchor = file.facts.get("anchor", [None, None, None])
            name += self._say("in_row", row=anchor[2]) if anchor[1] and anchor[2] else ""
            key = (
                "tiles"
                if len(paths) > 1
                else "picture"
                if file.path in _to_read(file)
                else "converted"
            )
            yield Line(
                self._say(
                    key,
                    number=number,
                    size=size,
                    name=name,
                    count=len(paths),
                    paths=", ".join(paths),
                ),
                images=paths,
            )
            if text := self._recognised.get(file.source.digest):
                yield from map(Line, cut("OCR", text))
        unread = [
            os.path.basename(file.path) for file in self._unit.files if file.disposition in _UNREAD
        ]
        if unread:
            yield Line(self._say("unreadable", files=listing(unread, room=200)))

    def _fact_lines(self) -> Iterator[Line]:
        facts = self._threads.facts
        for file, item in facts[:_MAX_FACTS]:
            yield from map(Line, cut(f"{os.path.basename(file.path)}:{item.number}", item.text))
        if len(facts) > _MAX_FACTS:
            yield Line(self._say("more_rows", count=len(facts) - _MAX_FACTS))

    def _source_line(self, file: File, sheet: str | None) -> str:
        tables = file.facts.get("tables", [])
        line = f"# {os.path.basename(file.path)}" + (f" [{sheet}]" if sheet else "")
        if columns := next(
            (table["shownColumns"] for table in tables if table["sheet"] == sheet), None
        ):
            line += f": {listing(columns, room=200)}"
        others = [table["sheet"] for table in tables if table["sheet"] and table["sheet"] != sheet]
        return line + (
            self._say("other_sheets", sheets=listing(others, room=100)) if others else ""
        )

    def _marks(self, entry: Entry) -> dict[str, str]:
        """What stands between a ref and its text, by what the legend calls it."""
        item, likes, marks = entry.item, entry.likes, {}
        if len(entry.records) > 1:
            marks["count"] = f"×{len(entry.records)}"
        if likes >= _LEAST_LIKES:
            marks["likes"] = f"♥{likes}"
        if entry.missing_replies:
            marks["missing"] = f"+{entry.missing_replies}"
        if item.kind in (TITLE, BODY):
            marks["kind"] = self._say(item.kind)
        elif item.kind == HEADING:
            marks["kind"] = "#"
        elif item.kind == REPLY:
            marks["host"] = self._say("by_host")
        elif self._threads.is_authors(item):
            marks["author"] = self._say("by_author")
        elif (
            item.time is not None
            and item.person
            and len(self._speakers) > 1
            and len(entry.records) == 1
        ):
            marks["speaker"] = f"S{self._speakers[item.person]}"
        if item.parent and not entry.parent:
            marks["orphan"] = self._say("reply_elsewhere")
        if item.rating is not None:
            marks["rating"] = f"★{item.rating}"
        if item.extra:
            marks["picture"] = self._say("with_picture")
        # One person's city is not that of all who wrote 好评, so it shows only where they agree.
        shown = self._shown.get(item.profile) if item.kind == RECORD else None
        if shown and all(self._shown.get(each.profile) == shown for _, each in entry.records):
            marks["other"] = f"({shown})".replace("|", "/")
        return marks

    def _say(self, message: str, /, **values: object) -> str:
        return self._task.say(f"pack.{message}", **values)


def _to_read(file: File) -> list[str]:
    return file.facts["image"]["views"] or [file.source.disk]


def _image_cost(file: File) -> int:
    image = file.facts["image"]
    tiles = max(1, len(image["views"]))
    return tiles * image_tokens(image["width"], image["height"] // tiles, UNKNOWN)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
