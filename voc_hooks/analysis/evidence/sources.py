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
from voc_hooks.analysis.evidence.surroundings import PACK_REF
from voc_hooks.material.addresses import with_whole_addresses
from voc_hooks.material.ingest import ocr
from voc_hooks.material.items import nameless
from voc_hooks.task.active import ActiveTask

Picture = dict[str, Any]

_PICTURE = re.compile(
    r"(?:(?:(?<![试企意地])图片?|\b(?:picture|pic|image|img|screenshot))\s*[#:：]?\s*(\d{1,4})(?!\d)|第\s*(\d+)\s*张)",
    re.I,
)
_PACK_LINE = re.compile(r">?\d+…?(?: [^|\n]*)?\||##? |OCR…?\|")
_COPIED_REF = re.compile(f"^{PACK_REF}")
_LIKE_ENOUGH = 0.75  # OCR misreads a character now and then.
_LONGEST_RUN = 8


@dataclass(frozen=True)
class Found:
    words: str  # The material's own, where it has them as text.
    ref: int | None = None
    picture: int | None = None
    is_checked: bool = True


class Source:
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
        return list(json.loads(pack.about)["pictures"]) if pack else []

    def find(self, quote: str, among: Collection[int] | None = None) -> Found | None:
        """A model that read a raw file has seen the names that the pack leaves out."""
        for wanted in map(
            Wanted, dict.fromkeys((quote, nameless(quote), _COPIED_REF.sub("", quote)))
        ):
            for ref, text in self._candidates(quote, among):
                if (words := wanted.excerpt(text)) is not None:
                    return Found(with_whole_addresses(words, text), ref)
        return None

    def picture_named(self, text: str) -> int | None:
        """By its file's name or its number in the pack. The number may be one that the unit does not have."""
        for number, picture in enumerate(self.pictures, 1):
            names = map(os.path.basename, (picture["path"], *picture["views"]))
            if any(
                name in text and re.search(rf"(?<![A-Za-z0-9]){re.escape(name)}", text)
                for name in names
            ):
                return number
        return int(match[1] or match[2]) if (match := _PICTURE.search(text)) else None

    def find_in_picture(self, quote: str, number: int, *, may_recognise: bool) -> Found | None:
        """Where OCR has read nothing, the model's word stands, unchecked."""
        if not (text := self.picture_text(number, may_recognise=may_recognise)):
            return Found(quote, picture=number, is_checked=False)
        if Wanted(nameless(quote)).excerpt(text) is not None:
            return Found(quote, picture=number)
        return (
            Found(quote, picture=number, is_checked=False)
            if likeness(quote, text) >= _LIKE_ENOUGH
            else None
        )

    def picture_text(self, number: int, *, may_recognise: bool = False) -> str | None:
        picture, material = self.pictures[number - 1], self._task.material
        if (
            may_recognise
            and material.picture_text(picture["digest"]) is None
            and ocr.is_installed()
        ):
            views = [
                self._task.project.path(self._task.raw_path(view)) for view in picture["views"]
            ]
            if (text := ocr.text_if_any(views)) is not None:
                with material:
                    material.add_recognised(picture["digest"], text, is_in_pack=False)
        return material.picture_text(picture["digest"])

    def _candidates(
        self, quote: str, among: Collection[int] | None
    ) -> Iterator[tuple[int | None, str]]:
        refs = (ref for ref in (self.texts if among is None else among) if ref not in self.replies)
        texts = {ref: self.texts[ref] for ref in refs if ref in self.texts}
        yield from sorted(texts.items(), key=lambda each: quote not in each[1])
        yield from self._runs(texts, len(quote))
        if among is None:  # Tags, and rows of figures, have no ref.
            page = self._task.material.page_texts(self._unit_id)
            for ref in self.replies:
                page = page.replace(self.texts[ref], "")
            lines = page.split("\n")
            yield from ((None, line) for line in lines if not _PACK_LINE.match(line))

    def _runs(self, texts: dict[int, str], length: int) -> Iterator[tuple[int, str]]:
        """A sentence may run on over the lines of a document, but never from one comment into the next."""
        running = self._task.material.running_text_refs(self._unit_id) & texts.keys()
        for is_running, group in groupby(self.texts, running.__contains__):
            refs = list(group) if is_running else []
            for index, ref in reversed(list(enumerate(refs[:-1]))):
                run = "\n".join(texts[each] for each in refs[index + 1 : index + _LONGEST_RUN])
                yield ref, f"{texts[ref]}\n{run[: 2 * length]}"
