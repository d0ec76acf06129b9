"""Answer a question about the records: filter them, count them in groups, and show a page of them."""

import json
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.counting import counting
from voc_hooks.analysis.evidence.matching import likest_start
from voc_hooks.analysis.figures.figure import FigureCounter
from voc_hooks.analysis.query import Query, shown_id
from voc_hooks.budget.estimate import UNKNOWN, text_tokens
from voc_hooks.errors import VocError
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.refresh import task_with_packs
from voc_hooks.operations.reply import Reply, paragraphs
from voc_hooks.store.material import CUSTOMER
from voc_hooks.store.records import (
    OF_LABELS,
    OF_TIME,
    Count,
    Field,
    Group,
    Record,
    RecordStore,
    Selection,
)
from voc_hooks.store.task_rows import MODEL
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.losses import gone_material
from voc_hooks.wording import clip, listing, percent

Json = dict[str, Any]

_RECORDS_A_PAGE = 20
_PAGE_TOKENS = 3_200  # With the lines above it, an answer stays under 4,000.
_TOP_CHARACTERS = 90
_PASSAGE_CHARACTERS = 40
_SEARCHED_CHARACTERS = 4_000


def query(caller: Caller, asked: Query, page: int = 1) -> Reply:
    if asked.sort not in (None, "likes", "date"):
        raise VocError(
            "query.bad_value", field="sort", value=clip(asked.sort or "", 40), known="likes, date"
        )
    task = task_with_packs(caller)
    with counting(task) as store:
        return _Answer(caller, task, store, asked, page).reply()


class _Answer:
    def __init__(
        self, caller: Caller, task: ActiveTask, store: RecordStore, asked: Query, page: int
    ) -> None:
        self._task, self._store, self._asked, self._page = task, store, asked, page
        self._counter = FigureCounter(task, store)
        self._fields = self._counter.fields
        self._selection = self._fields.selection(asked)
        self._by = self._fields.field(asked.by) if asked.by else None
        self._is_json_for_model = caller.wants_json and caller.context is not None
        self._is_json = caller.wants_json
        self._sample = self._counter.sample
        self._share = self._sample.share if self._sample else percent
        asked_for = (
            Themes(task).get(str(each.low))
            for each in self._selection.conditions
            if each.field == "theme"
        )
        self._subject = " ".join(f"{theme.name} {theme.definition}" for theme in asked_for if theme)
        self._places: dict[str, int] = {}

    def reply(self) -> Reply:
        figure = self._counter.figure(self._selection)
        total, base = figure.count, figure.base
        missing = {self._fields.name(field): self._lacking(field) for field in self._fields_used()}
        uncoded = self._store.size(
            replace(self._selection.base(), is_base=False).where("theme", None)
        )
        lines, data = self._groups(self._by, base) if self._by else self._records(total)
        heading = list(self._heading(total, base, uncoded, missing, data["pageCount"]))
        counts = {
            "total": total._asdict(),
            "base": {"records": base.records, "people": base.people},
        }
        if figure.estimate:
            data["interval"] = (figure.estimate.low, figure.estimate.high)
        data = counts | {"uncoded": uncoded, "missing": missing, "page": self._page} | data
        return Reply(paragraphs(*heading, *([] if self._is_json else lines)), data)

    def _heading(
        self, total: Count, base: Count, uncoded: int, missing: dict[str, int], pages: int
    ) -> Iterator[str]:
        say = self._task.say
        yield gone_material(self._task) or ""
        line = say("query.total", **total._asdict()) + say(
            "query.base", records=base.records, people=base.people
        )
        yield line + (
            say("query.share", share=self._share(total.people, base.people))
            if self._selection.is_within_base()
            else ""
        )
        if uncoded:
            yield say(
                "query.sampled" if self._sample and self._sample.is_random else "query.uncoded",
                count=uncoded,
            )
        yield from (
            say("query.missing", count=count, field=clip(name, 40))
            for name, count in missing.items()
            if count
        )
        if not total.records:
            yield from self._hints()
        if pages > 1:
            yield say("query.page", page=self._page, count=pages)

    def _fields_used(self) -> list[Field]:
        used = [*(each.field for each in self._selection.conditions), *filter(None, [self._by])]
        used += {"likes": ["likes"], "date": ["day"]}.get(self._asked.sort or "", [])
        always_there = (*OF_LABELS, "voice", "unit", "file", "id")
        return list(dict.fromkeys(field for field in used if field not in always_there))

    def _lacking(self, field: Field) -> int:
        """Among the records that everything else selects."""
        others = tuple(each for each in self._selection.conditions if each.field != field)
        return self._store.size(
            replace(self._selection, conditions=others).where(
                "day" if field in OF_TIME else field, None
            )
        )

    def _hints(self) -> Iterator[str]:
        for field in {
            each.field for each in self._selection.conditions if isinstance(each.field, int)
        }:
            sizes = self._store.sizes(Selection(), field)
            values = [
                clip(str(value), 30)
                for (value,) in sorted(sizes, key=lambda key: -sizes[key])
                if value is not None
            ]
            yield self._task.say(
                "query.values",
                field=clip(self._fields.name(field), 40),
                values=listing(values, room=200),
            )

    def _records(self, total: Count) -> tuple[list[str], Json]:
        pages = self._require_page(-(-total.records // _RECORDS_A_PAGE))
        offset = (self._page - 1) * _RECORDS_A_PAGE
        records = list(
            self._store.records(self._selection, self._asked.sort, _RECORDS_A_PAGE, offset)
        )
        length = max((len(record.text) for record in records), default=0)
        show: Callable[[Record, int], str] = (
            self._as_text if self._is_json_for_model else self._line
        )
        while (
            length > 8
            and sum(text_tokens(show(each, length), UNKNOWN) + 1 for each in records) > _PAGE_TOKENS
        ):
            length = min(length * 4 // 5, 4 * _PAGE_TOKENS)
        entries = [
            self._entry(record, length if self._is_json_for_model else None) for record in records
        ]
        lines = (
            [self._task.say("query.legend"), *(self._line(record, length) for record in records)]
            if records
            else []
        )
        return lines, {"records": entries, "pageCount": pages}

    def _groups(self, field: Field, base: Count) -> tuple[list[str], Json]:
        sort, store = self._asked.sort, self._store
        groups = sorted(
            store.groups(self._selection, field, sort=sort),
            key=lambda group: _order(group, field, sort),
        )
        bases = (
            None
            if field in OF_LABELS
            else {each.values: each.figures for each in store.groups(self._selection.base(), field)}
        )
        shown, pages, room = [], 1, _PAGE_TOKENS
        for group in groups:
            own = base if bases is None else bases.get(group.values, Count())
            entry = {
                "value": group.values[0],
                **group.figures._asdict(),
                "base": own.records,
                "basePeople": own.people,
            }
            cost = self._cost(entry)
            pages, room = (pages + 1, _PAGE_TOKENS - cost) if cost > room else (pages, room - cost)
            if pages == self._page:
                shown.append((entry, group.first))
        self._require_page(pages)
        tops = store.at([row for _, row in shown]) if sort else []
        lines = (
            [self._task.say("query.columns", field=clip(self._fields.name(field), 60))]
            if shown
            else []
        )
        for index, (entry, _) in enumerate(shown):
            lines += [
                self._group_line(entry),
                *(f"  {self._line(top, _TOP_CHARACTERS)}" for top in tops[index : index + 1]),
            ]
        if bases and self._page == pages and self._selection.is_within_base():
            lines += self._empty_groups(
                {key: bases[key] for key in bases.keys() - {each.values for each in groups}}
            )
        length = _TOP_CHARACTERS if self._is_json_for_model else None
        records = [
            self._entry(top, length) | {"group": entry["value"]}
            for top, (entry, _) in zip(tops, shown, strict=False)
        ]
        return lines, {
            "groups": [entry for entry, _ in shown],
            "records": records,
            "pageCount": pages,
        }

    def _empty_groups(self, bases: dict[tuple[Any, ...], Count]) -> list[str]:
        """A share of nought is an answer too."""
        named = sorted(
            f"{clip(str(value), 30)} ({base.records})"
            for (value,), base in bases.items()
            if value is not None
        )
        return (
            [self._task.say("query.empty_groups", groups=listing(named, room=150))] if named else []
        )

    def _cost(self, entry: Json) -> int:
        """Its first record is not fetched yet, so that is given the most that it can take."""
        text = (
            json.dumps(entry, ensure_ascii=False)
            if self._is_json_for_model
            else self._group_line(entry)
        )
        top = (
            (2 if self._is_json_for_model else 1) * (_TOP_CHARACTERS + 10)
            if self._asked.sort
            else 0
        )
        is_unbounded = self._is_json and not self._is_json_for_model
        return 0 if is_unbounded else text_tokens(text, UNKNOWN) + 1 + top

    def _group_line(self, entry: Json) -> str:
        value = (
            self._task.say("query.none")
            if entry["value"] is None
            else clip(str(entry["value"]), 80)
        )
        cells = [value, *(entry[name] for name in ("records", "people", "likes", "base"))]
        is_share = self._selection.is_within_base() or (
            self._by in OF_LABELS and entry["value"] not in (None, "noise")
        )
        return "|".join(
            map(
                str, [*cells, self._share(entry["people"], entry["basePeople"]) if is_share else ""]
            )
        )

    def _require_page(self, count: int) -> int:
        if not 0 < self._page <= max(count, 1):
            raise VocError("query.no_such_page", page=self._page, count=max(count, 1))
        return max(count, 1)

    def _line(self, record: Record, length: int) -> str:
        """It leaves out the labels that the question itself gives."""
        asked = {each.field: each.low for each in self._selection.conditions}
        marks = [
            shown_id(record.id),
            f"♥{record.likes}" if record.likes else "",
            record.date,
            record.time,
        ]
        marks += [
            "" if record.rating is None else f"★{record.rating}",
            "" if record.voice == CUSTOMER else record.voice,
        ]
        for label in record.labels:
            if asked.get("theme", label.theme) == label.theme:
                unsaid = (
                    each
                    for each in (label.theme, label.stance, label.by)
                    if each not in (asked.get("theme"), asked.get("stance"), MODEL)
                )
                marks.append(":".join(filter(None, unsaid)))
        return f"{clip(' '.join(filter(None, marks)), 240)}|{self._excerpt(record.text, length)}"

    def _entry(self, record: Record, length: int | None) -> Json:
        return {
            "id": shown_id(record.id),
            "unitId": record.unit,
            "ref": record.ref,
            "text": record.text if length is None else self._excerpt(record.text, length),
            "likes": record.likes,
            "date": record.date,
            "rating": record.rating,
            "labels": [
                {"theme": label.theme, "stance": label.stance, "by": label.by}
                for label in record.labels
            ],
        } | {
            name: value
            for name in ("question", "time")
            if (value := getattr(record, name)) and length is None
        }

    def _excerpt(self, text: str, length: int) -> str:
        if len(text) <= length:
            return clip(text, length)
        if text not in self._places:
            self._places[text] = self._place(text)
        start = max(0, min(self._places[text] - length // 3, len(text) - length))
        return ("…" if start else "") + clip(text[start:], length)

    def _place(self, text: str) -> int:
        """Where a long text has the words that were asked for, else where it reads most like the theme."""
        if found := [
            place
            for word in self._selection.texts
            if (place := text.lower().find(word.lower())) >= 0
        ]:
            return min(found)
        start = (
            likest_start(self._subject, text[:_SEARCHED_CHARACTERS], _PASSAGE_CHARACTERS)
            if self._subject
            else 0
        )
        return start and start + _PASSAGE_CHARACTERS // 2

    def _as_text(self, record: Record, length: int) -> str:
        return json.dumps(self._entry(record, length), ensure_ascii=False)


def _order(group: Group, field: Field, sort: str | None) -> tuple[object, ...]:
    """Periods and numbers in their own order, and anything else by size."""
    value, figures = group.values[0], group.figures
    if value is None:
        return (3,)
    if sort == "likes" and field not in OF_TIME:
        return (0, -figures.likes, str(value))
    if field in OF_TIME or not isinstance(value, str):
        return (1, value)
    return (2, -figures.people, -figures.records, value)
