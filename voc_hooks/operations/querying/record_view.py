"""Show one record in an answer, as a line or as JSON, with its text cut around what was asked."""

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.record_ids import shown_id
from voc_hooks.material.line_breaks import parted
from voc_hooks.operations.querying.request import Json, QueryRequest
from voc_hooks.record import Record
from voc_hooks.store.label import Label
from voc_hooks.store.material import CUSTOMER
from voc_hooks.store.records.words import word_of
from voc_hooks.store.task_rows import MODEL
from voc_hooks.wording import clip

_LONGEST_MARKS = 80
_LEAST_LABELS = 60
_PASSAGE_CHARACTERS = 40
_SEARCHED_CHARACTERS = 4_000


class RecordView:
    def __init__(self, request: QueryRequest) -> None:
        self._request = request
        self._words = [word_of(text) for text in request.selection.texts]
        self._asked = {each.field: each.low for each in request.selection.conditions}
        self._theme_wording = ""
        if self._asked.get("theme"):
            theme = Themes(request.task).get(str(self._asked["theme"]))
            if theme:
                self._theme_wording = f"{theme.name} {theme.definition}"
        self._places: dict[str, int] = {}  # By text, since one is cut to several lengths in turn.

    def line(self, record: Record, length: int) -> str:
        """Write it as `marks|text`, with the text cut to `length`."""
        marks = [shown_id(record.id)]
        if record.likes:
            marks.append(f"♥{record.likes}")
        marks += [record.date, record.time]
        if record.rating is not None:
            marks.append(f"★{record.rating}")
        if record.voice != CUSTOMER:
            marks.append(record.voice)
        before = clip(" ".join(mark for mark in marks if mark), _LONGEST_MARKS)
        # Labels give way only where the page is so full that the text has become shorter than they.
        labels = clip(" ".join(self._label_marks(record)), max(length, _LEAST_LABELS))
        before = f"{before} {labels}".strip()
        return f"{before}|{self._excerpt(parted(record.text), length)}"

    def entry(self, record: Record, length: int) -> Json:
        """Give its JSON. The text is cut to `length` only where a model reads that JSON."""
        entry: Json = {
            "id": shown_id(record.id),
            "unitId": record.unit,
            "ref": record.ref,
            "text": record.text,
            "likes": record.likes,
            "date": record.date,
            "rating": record.rating,
            "labels": [_label_entry(label) for label in record.labels],
        }
        if self._request.is_json_for_model:
            entry["text"] = self._excerpt(parted(record.text), length)
            return entry
        if record.question:
            entry["question"] = record.question
        if record.time:
            entry["time"] = record.time
        return entry

    def _label_marks(self, record: Record) -> list[str]:
        """Write each label as `theme:stance:person`, that of the theme asked for first."""
        marks = []
        theme = self._asked.get("theme")
        for label in sorted(record.labels, key=lambda each: each.theme != theme):
            parts = [label.theme]
            if label.stance:
                parts.append(label.stance)
            if label.subject:
                parts.append(f"@{label.subject}")
            if label.by != MODEL:
                parts.append(label.by)
            marks.append(":".join(parts))
        return marks

    def _excerpt(self, text: str, length: int) -> str:
        """Cut a text to `length`, around the place that the query is about."""
        if len(text) <= length:
            return clip(text, length)
        if text not in self._places:
            self._places[text] = self._place(text)
        # A third of the excerpt comes before the place.
        start = min(self._places[text] - length // 3, len(text) - length)
        if start <= 0:
            return clip(text, length)
        return "…" + clip(text[start:], length)

    def _place(self, text: str) -> int:
        """Find where a text has the words asked for, or else where it is most like the theme."""
        places = [word.place_in(text) for word in self._words]
        word_places = [place for place in places if place is not None]
        if word_places:
            return min(word_places)
        if not self._theme_wording:
            return 0
        # Few answers get this far, and the module is slow to import.
        from voc_hooks.analysis.evidence.matching import likest_start

        start = likest_start(self._theme_wording, text[:_SEARCHED_CHARACTERS], _PASSAGE_CHARACTERS)
        if start == 0:
            return 0
        return start + _PASSAGE_CHARACTERS // 2


def _label_entry(label: Label) -> Json:
    entry: Json = {"theme": label.theme, "stance": label.stance, "by": label.by}
    if label.subject:
        entry["subject"] = label.subject
    return entry
