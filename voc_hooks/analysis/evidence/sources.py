"""One unit's material, as the place where a quote has to be."""

import json
import os
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any

from voc_hooks.analysis.evidence.matching import Wanted, likeness
from voc_hooks.analysis.evidence.quotes import Quote
from voc_hooks.analysis.evidence.surroundings import PACK_REF
from voc_hooks.material.addresses import with_whole_addresses
from voc_hooks.material.ingest import ocr
from voc_hooks.material.nameless import nameless
from voc_hooks.store.picture_texts import PictureTexts
from voc_hooks.task.active import ActiveTask

Picture = dict[str, Any]

_PICTURE = re.compile(
    r"""(?: (?<![试企意地])图片? | \b(?:picture|pic|image|img|screenshot) )
        \s*[\#:：]?\s*(\d{1,4})(?!\d)
    | 第\s*(\d+)\s*张""",
    re.IGNORECASE | re.VERBOSE,
)
_PACK_LINE = re.compile(r">?\d+…?(?: [^|\n]*)?\||##? |OCR…?\|")
_COPIED_REF = re.compile(f"^{PACK_REF}")
_LIKE_ENOUGH = 0.75  # OCR misreads a character now and then.
_MOST_JOINED_LINES = 8


@dataclass(frozen=True)
class FoundQuote:
    words: str  # The material's own, where it has them as text.
    ref: int | None = None
    picture: int | None = None
    is_checked: bool = True


class UnitSource:
    def __init__(self, task: ActiveTask, unit_id: str) -> None:
        self._task = task
        self._unit_id = unit_id

    @cached_property
    def texts(self) -> dict[int, str]:
        return self._task.material.texts(self._unit_id)

    @cached_property
    def replies(self) -> set[int]:
        """The refs of the company's and the interviewer's words, in which no quote is found."""
        return self._task.material.reply_refs(self._unit_id)

    @cached_property
    def records(self) -> dict[int, int]:
        """The id of one record of each ref."""
        return {record.ref: record.id for record in self._task.material.records(self._unit_id)}

    @cached_property
    def pictures(self) -> list[Picture]:
        pack = self._task.material.pack(self._unit_id)
        if pack is None:
            return []
        return list(json.loads(pack.about)["pictures"])

    def all_texts(self) -> Iterator[str]:
        """All the words that a worker was shown: records, titles, tags and the text of pictures."""
        yield from self.texts.values()
        yield from self._lines_without_refs()
        for number in range(1, len(self.pictures) + 1):
            yield self.picture_text(number) or ""

    def locate(self, quote: Quote) -> FoundQuote | None:
        """Find a summary's quote: at its refs, then anywhere, then in the picture that it names."""
        cited = set(map(int, re.findall(r"\d+", quote.refs)))
        places: list[set[int] | None] = [None]  # None stands for the whole unit.
        if cited:
            places.insert(0, cited)
        for among in places:
            for reading in quote.readings:
                found = self.find(reading, among)
                if found:
                    return found
        number = self.picture_named(quote.beside)
        if not number or number > len(self.pictures):
            return None
        return self.find_in_picture(quote.readings[-1], number)

    def find(self, quote: str, among: Collection[int] | None = None) -> FoundQuote | None:
        """Find a quote in the texts of some refs, or in all the unit's."""
        # A model that read a raw file has seen the names that the pack leaves out.
        spellings = (quote, nameless(quote), _COPIED_REF.sub("", quote))
        for spelling in dict.fromkeys(spellings):
            wanted = Wanted(spelling)
            for ref, text in self._candidates(quote, among):
                words = wanted.excerpt(text)
                if words is not None:
                    return FoundQuote(with_whole_addresses(words, text), ref)
        return None

    def picture_named(self, text: str) -> int | None:
        """Give the number of the picture that a text names. The unit may have no such picture."""
        for number, picture in enumerate(self.pictures, 1):
            for name in map(os.path.basename, (picture["path"], *picture["views"])):
                if name in text and re.search(rf"(?<![A-Za-z0-9]){re.escape(name)}", text):
                    return number
        match = _PICTURE.search(text)
        if match is None:
            return None
        return int(match[1] or match[2])

    def find_in_picture(self, quote: str, number: int) -> FoundQuote | None:
        """Find a quote in a picture. Where OCR has read nothing, it stands unchecked."""
        text = self.picture_text(number)
        if text and Wanted(nameless(quote)).excerpt(text) is not None:
            return FoundQuote(quote, picture=number)
        if not text or likeness(quote, text) >= _LIKE_ENOUGH:
            return FoundQuote(quote, picture=number, is_checked=False)
        return None

    def picture_text(self, number: int) -> str | None:
        """Give what OCR has read in a picture."""
        return PictureTexts(self._task.material).of(self.pictures[number - 1]["digest"])

    def _candidates(
        self, quote: str, among: Collection[int] | None
    ) -> Iterator[tuple[int | None, str]]:
        """Each text that may hold a quote, with its ref. Those that have it exactly come first."""
        refs = self.texts.keys() if among is None else among
        texts = {
            ref: self.texts[ref] for ref in refs if ref in self.texts and ref not in self.replies
        }
        for ref in sorted(texts, key=lambda ref: quote not in texts[ref]):
            yield ref, texts[ref]
        yield from self._joined_lines(texts, len(quote))
        if among is None:
            for line in self._lines_without_refs():
                yield None, line

    def _lines_without_refs(self) -> list[str]:
        """The pack's lines that belong to no ref, such as tags and rows of figures."""
        page = self._task.material.page_texts(self._unit_id)
        for ref in self.replies:
            page = page.replace(self.texts[ref], "")
        return [line for line in page.split("\n") if not _PACK_LINE.match(line)]

    def _joined_lines(self, texts: dict[int, str], length: int) -> Iterator[tuple[int, str]]:
        """Join each line of a document to those after it, since a sentence may run over them.

        A sentence never runs from one comment into the next.
        """
        running = self._task.material.running_text_refs(self._unit_id) & texts.keys()
        for is_running, group in groupby(self.texts, key=lambda ref: ref in running):
            if not is_running:
                continue
            refs = list(group)
            for index in reversed(range(len(refs) - 1)):
                following = "\n".join(
                    texts[ref] for ref in refs[index + 1 : index + _MOST_JOINED_LINES]
                )
                yield refs[index], f"{texts[refs[index]]}\n{following[: 2 * length]}"


class RecognisingSource(UnitSource):
    """For a save: it has OCR read a picture that is quoted, where OCR is installed."""

    def find_in_picture(self, quote: str, number: int) -> FoundQuote | None:
        if self.picture_text(number) is None and ocr.is_installed():
            self._recognise(self.pictures[number - 1])
        return super().find_in_picture(quote, number)

    def _recognise(self, picture: Picture) -> None:
        task = self._task
        views = [task.project.path(task.raw_path(view)) for view in picture["views"]]
        text = ocr.text_if_any(views)
        if text is not None:
            with task.material:
                PictureTexts(task.material).add(picture["digest"], text, is_in_pack=False)
