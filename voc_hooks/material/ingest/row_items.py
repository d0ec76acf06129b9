"""The items of one row: a note, its comments, a record with its replies, a respondent's answers, or mere figures."""

from collections.abc import Iterator

from voc_hooks.material.ingest import values
from voc_hooks.material.ingest.conversation_items import (
    conversation_in,
    conversation_items,
    names_pattern,
    without,
)
from voc_hooks.material.ingest.identities import identify
from voc_hooks.material.ingest.packed_cells import listed_comments
from voc_hooks.material.ingest.rows import LONGEST_MARK, Row
from voc_hooks.material.ingest.shapes import denies, is_no_answer
from voc_hooks.material.ingest.speakers import Speakers
from voc_hooks.material.items import Item, former_marks, identity_of, nameless, person_of
from voc_hooks.material.kinds import BODY, EMPTY, FACT, NOTE, RECORD, REPLY, TITLE
from voc_hooks.to_json import to_json
from voc_hooks.wording import clip

_TOTALS = ("合计", "总计", "小计", "汇总", "total", "grand total", "sum")
_FACTS = (
    "title",
    "likes",
    "collects",
    "declared",
    "followers",
    "date",
    "rating",
    "keyword",
    "tags",
)
_LEAST_OWN_ID = 8  # Characters. A shorter one is a row's number, which every survey has again.


def row_items(row: Row) -> list[Item]:
    """At least one."""
    columns, known = row.frame.columns, row.known
    if is_total(row.cells):
        return [Item(row.frame.sheet, row.number, FACT, None, "")]
    if not (columns.has_notes or columns.has_records):
        figures = [columns.at[meaning] for meaning in _FACTS if meaning in columns.at]
        return [row.item(FACT, "; ".join(row.labelled(sorted([*figures, *columns.shown]))))]
    if not columns.has_notes or row.key is None:
        comments = _comments(row) if columns.holds_comments else []
        return [*_records(row, with_own_words=True), *comments] or [
            row.item(FACT, "")
        ]  # A footer must make no unit.
    if not columns.has_records or columns.holds_comments:
        return [*_note(row, is_own=True), *_comments(row)]
    is_new = (note := (row.key, known.title, known.body)) not in row.frame.notes
    row.frame.notes.add(note)
    return [
        *(_note(row, is_own=False) if is_new else ()),
        *(_records(row, with_own_words=False) or [row.item(FACT, "")]),
    ]


def is_total(cells: list[str]) -> bool:
    first = cells[0]
    return (
        len(first) < 13
        and first.rstrip(":：").lower() in _TOTALS
        and not any(map(str.isalpha, "".join(cells[1:])))
    )


def _records(row: Row, *, with_own_words: bool) -> list[Item]:
    columns, record = row.frame.columns, row.record(with_own_words=with_own_words)
    if columns.beside:
        return _with_reply_beside(row, record)
    if record.kind == EMPTY and not _is_someones(row, record):
        return []
    if columns.has_answers:
        own = _answers(row, record) or [record._replace(kind=EMPTY, text="")]
    else:
        own = (_turns(row, record) if columns.has_dialogues else None) or [record]
    return [*own, *_company_replies(row, record)] if columns.replies else own


def _is_someones(row: Row, wordless: Item) -> bool:
    """Not so the units of measure under a header, which lack the table's key, and have no id, date or figure."""
    if (
        row.key is None
        and "key" in row.frame.columns.at
        and not any(map(str.isdigit, "".join(row.cells)))
    ):
        return False
    return bool(
        row.known.record
        or row.known.id
        or wordless.person
        or wordless.rating is not None
        or wordless.date
    )


def _answers(row: Row, whole: Item) -> list[Item]:
    """A row is one respondent, though it may name no one."""
    frame, known = row.frame, row.known
    own_id = whole.record if len(known.record or known.id) >= _LEAST_OWN_ID else None
    person = person_of(known.person, "") or (own_id and identity_of(own_id)) or whole.person
    rest = "" if person else "|".join(row.cells)
    if not person:
        frame.respondents[same := identity_of(rest)] += 1
    answers: list[Item] = []
    for index, question in frame.questions.items():
        if (
            (words := row.cells[index])
            and not is_no_answer(words)
            and not denies(words, frame.columns.header[index])
        ):
            text = nameless(words)
            identity, certainty = identify(
                text, own_id, person or None, known.date, whole.rating, rest
            )
            answers.append(
                whole._replace(
                    text=text,
                    question=question,
                    person=person or identity_of(f"{same} {frame.respondents[same]}"),
                    identity=identity_of(f"{identity} {frame.columns.header[index]}"),
                    certainty=certainty,
                    formerly=row.former_marks(text, words),
                    likes=None if answers else whole.likes,
                    record=None if answers else whole.record,
                )
            )
    return answers


def _turns(row: Row, whole: Item) -> list[Item] | None:
    words = row.cells[row.frame.columns.words[0]]
    if (conversation := conversation_in(words)) is None:
        return None
    formerly = former_marks("", whole.text, words)
    return [
        whole._replace(
            kind=turn.kind,
            text=turn.text,
            person=(whole.person or identity_of(f"{whole.identity} {turn.person}"))
            if turn.kind == RECORD
            else None,
            identity=identity_of(f"{whole.identity} {turn.identity}"),
            likes=None,
            formerly=formerly,
            time=turn.time,
        )
        for turn in conversation_items(conversation, Speakers(row.frame.speakers.reading))
    ]


def _company_replies(row: Row, parent: Item) -> Iterator[Item]:
    for index in row.frame.columns.replies:
        if text := row.cells[index]:
            text = without(names_pattern([row.known.name]) if row.known.name else None, text)
            reply = Item(
                row.frame.sheet,
                row.number,
                REPLY,
                row.key,
                text,
                parent=parent.record,
                date=parent.date,
            )
            yield reply._replace(
                identity=identity_of(f"{parent.identity} {text}"), certainty=parent.certainty
            )


def _with_reply_beside(row: Row, record: Item) -> list[Item]:
    """The parent stands beside each of its replies, or beside the first alone."""
    frame, last = row.frame, row.frame.last_parent
    cells = {meaning: row.cells[index] for meaning, index in frame.columns.beside.items()}
    if (
        cells["text"]
        and last
        and (record.kind == EMPTY or (record.identity, record.key) == (last.identity, last.key))
    ):
        own, record = [], last
    else:
        own, frame.last_parent = [record, *_company_replies(row, record)], record
    replies = (
        [row.comment(cells, str(record.identity))._replace(parent=record.record)]
        if cells["text"]
        else []
    )
    return [*own, *replies]


def _note(row: Row, *, is_own: bool) -> Iterator[Item]:
    """Where it is not the note's own row, the person, likes and date are a comment's."""
    known, columns = row.known, row.frame.columns
    date = row.date()
    about: dict[str, object] = {
        "declared": values.count(known.declared),
        "collects": values.count(known.collects),
    }
    about |= {
        name: clip(getattr(known, name).strip("[]").replace("'", ""), 100)
        for name in ("keyword", "tags")
    }
    about["likes"] = values.count(known.likes if is_own and known.likes else known.note_likes)
    person, profile, remarks = None, None, []
    if is_own:
        short = [index for index in columns.shown if len(row.cells[index]) <= LONGEST_MARK]
        about |= {"author": clip(known.name, 40), "date": date or clip(known.date, 20)}
        about["other"] = nameless(clip("; ".join(row.labelled(short)), 500))
        profile, person = row.frame.profiles.of(row.cells), person_of(known.person, known.name)
        remarks = row.labelled([*columns.prose, *row.stray_words()])
    extra = to_json({name: value for name, value in about.items() if value not in (None, "")})
    yield row.item(NOTE, "", person=person, extra=extra)
    for kind, text in (
        (TITLE, known.title),
        (BODY, known.body),
        *((BODY, remark) for remark in remarks),
    ):
        if text:
            item = row.item(
                kind,
                text,
                person=person,
                date=date,
                profile=profile,
                identity=identity_of(f"{kind} {text}"),
            )
            as_record = row.words(
                columns.prose, with_own_words=True
            )  # As it is read with no key, or another.
            yield item._replace(formerly=former_marks(item.text, text, as_record))


def _comments(row: Row) -> list[Item]:
    """Those that a note's own row holds."""
    columns, known = row.frame.columns, row.known
    comments = [
        {meaning: row.cells[index] for meaning, index in each.items()} for each in columns.wide
    ]
    if columns.listed is not None:
        comments += listed_comments(row.cells[columns.listed])
    if columns.has_notes and row.key is not None:
        comments.append({"text": known.text})
    with_replies = (
        each
        for cells in comments
        for each in (cells, *({"text": cells.get(part, "")} for part in ("回复", "reply")))
    )
    return [
        row.comment(cells, "" if row.key else known.title + known.body)
        for cells in with_replies
        if cells.get("text")
    ]
