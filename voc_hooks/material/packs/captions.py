"""The lines of a pack that have no ref: the note's figures, pictures, files and questions."""

import os
from collections.abc import Iterator

from voc_hooks.material.kinds import BODY, TITLE
from voc_hooks.material.layout import PlacedFile, PlacedUnit
from voc_hooks.material.packs.pages import cut, question_line
from voc_hooks.material.packs.threads import Threads
from voc_hooks.store.material import Caption
from voc_hooks.task.active import ActiveTask
from voc_hooks.to_json import to_json
from voc_hooks.wording import listing

_MOST_FACTS = 200
_NOTE_FIGURES = ("author", "date", "likes", "collects", "keyword", "tags", "other")


class Captions:
    """Writes the captions of one unit."""

    def __init__(
        self, task: ActiveTask, unit: PlacedUnit, threads: Threads, recognised: dict[str, str]
    ) -> None:
        """`recognised` is the text that OCR found, by the picture's digest."""
        self._task = task
        self._unit = unit
        self._threads = threads
        self._recognised = recognised
        self.note_line = self._note_line()

    def all(self) -> list[Caption]:
        """The captions in the order in which the pack shows them."""
        captions = []
        if self.note_line:
            captions.append(self._caption(self.note_line))
        captions += self._pictures()
        captions += self._unread_files()
        captions += self._facts()
        captions += self._headings()
        if not captions and not self._threads.refs:
            captions.append(self._caption(self._say("nothing")))
        return captions

    def _note_line(self) -> str:
        """Such as `By Ann · 2024-05-01 · 120 likes · 3 of 10 comments collected`."""
        about = self._threads.about
        collected = self._threads.comments
        names = [name for name in _NOTE_FIGURES if name in about]
        # A post with no title and no comments is a customer's, who is not named.
        if "author" in names and not collected and not self._has_title():
            names.remove("author")
        parts = [self._say(name, value=about[name]) for name in names]
        if "declared" in about:
            parts.append(self._say("collected_of", count=collected, declared=about["declared"]))
        elif parts:
            parts.append(self._say("collected", count=collected))
        return _without_bar(" · ".join(parts))

    def _has_title(self) -> bool:
        return any(ref.records[0].kind == TITLE for ref in self._threads.refs)

    def _pictures(self) -> Iterator[Caption]:
        for number, file in enumerate(self._unit.images, 1):
            paths = [self._task.raw_path(view) for view in file.views]
            caption = self._caption(self._picture_line(number, file, paths))
            caption.images = to_json(paths)
            yield caption
            text = self._recognised.get(file.source.digest)
            if text:
                yield from map(self._caption, cut("OCR", text))

    def _picture_line(self, number: int, file: PlacedFile, paths: list[str]) -> str:
        name = os.path.basename(file.path)
        if "anchor" in file.facts:
            _, sheet, row = file.facts["anchor"]
            if sheet and row:
                name += self._say("in_row", row=row)
        if len(paths) > 1:
            message = "tiles"
        elif file.path in file.views:
            message = "picture"
        else:
            message = "converted"
        image = file.facts["image"]
        return self._say(
            message,
            number=number,
            size=f"{image['width']}×{image['height']}",
            name=name,
            count=len(paths),
            paths=", ".join(paths),
        )

    def _unread_files(self) -> Iterator[Caption]:
        names = [
            os.path.basename(file.path)
            for file in self._unit.files
            if file.disposition in ("unreadable", "skipped")
        ]
        if names:
            yield self._caption(self._say("unreadable", files=listing(names, room=200)))

    def _facts(self) -> Iterator[Caption]:
        facts = self._threads.facts
        for fact in facts[:_MOST_FACTS]:
            place = _without_bar(f"{os.path.basename(fact.path)}:{fact.number}")
            yield from map(self._caption, cut(place, fact.text))
        if len(facts) > _MOST_FACTS:
            yield self._caption(self._say("more_rows", count=len(facts) - _MOST_FACTS))

    def _headings(self) -> Iterator[Caption]:
        """The name of each table or document before its first text, and each new question."""
        unnamed = {(file.path, sheet): file for file, sheet in self._unit.slices}
        question = None
        for ref in self._threads.refs:
            first = ref.records[0]
            starts_a_thread = first.kind not in (TITLE, BODY) and not ref.replies_to
            if starts_a_thread and (first.path, first.sheet) in unnamed:
                file = unnamed.pop((first.path, first.sheet))
                yield self._caption(self._source_line(file, first.sheet), ref.place)
            if first.question is not None and first.question != question:
                question = first.question
                yield self._caption(question_line(question).text, ref.place)

    def _source_line(self, file: PlacedFile, sheet: str | None) -> str:
        """Such as `# reviews.xlsx [May]: text, likes (other sheets: June)`."""
        line = f"# {os.path.basename(file.path)}"
        if sheet:
            line += f" [{sheet}]"
        own = [table for table in file.tables if table["sheet"] == sheet]
        if own and own[0]["shownColumns"]:
            line += f": {listing(own[0]['shownColumns'], room=200)}"
        others = [
            table["sheet"] for table in file.tables if table["sheet"] not in (None, "", sheet)
        ]
        if others:
            line += self._say("other_sheets", sheets=listing(others, room=100))
        return line

    def _caption(self, text: str, place: int = 0) -> Caption:
        return Caption(unit=self._unit.id, place=place, text=text)

    def _say(self, message: str, /, **values: object) -> str:
        return self._task.say(f"pack.{message}", **values)


def _without_bar(start_of_line: str) -> str:
    """With a bar in it, a cell or a file's name could pass for `ref|text`."""
    return start_of_line.replace("|", "/")
