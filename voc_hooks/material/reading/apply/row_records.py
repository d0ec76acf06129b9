"""The records of one row.

A row may be a note, its comments, a review with its replies, a respondent's answers, or figures.
"""

from collections.abc import Iterator
from dataclasses import replace

from voc_hooks.material.digests import identity_of
from voc_hooks.material.kinds import BODY, EMPTY, FACT, NOTE, RECORD, REPLY, TITLE
from voc_hooks.material.nameless import former_marks, nameless
from voc_hooks.material.reading import values
from voc_hooks.material.reading.apply.conversation_records import (
    conversation_in,
    conversation_records,
    names_pattern,
    without,
)
from voc_hooks.material.reading.apply.identities import (
    LONG_ID,
    name_by_content,
    name_by_export,
    sign_as_part,
)
from voc_hooks.material.reading.apply.rows import TableRow
from voc_hooks.material.reading.apply.speakers import Speakers
from voc_hooks.material.reading.packed_cells import listed_comments
from voc_hooks.material.reading.people import person_of
from voc_hooks.material.reading.shapes import denies, is_no_answer
from voc_hooks.record import Record
from voc_hooks.to_json import to_json
from voc_hooks.wording import clip

_TOTALS = ("合计", "总计", "小计", "汇总", "total", "grand total", "sum")
_LONGEST_TOTAL = 12
_LONGEST_MARK = 40  # Characters, of an attribute that is shown with a note.
_FIGURES = (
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


def row_records(row: TableRow) -> list[Record]:
    """The records of a row. There is always at least one, so that every row is accounted for."""
    columns = row.frame.columns
    if is_total(row.cells):
        return [Record(FACT, "", row.frame.sheet, row.number)]
    if not (columns.has_notes or columns.has_records):
        return [_figures(row)]
    if not columns.has_notes or row.key is None:
        named = row.named
        first = [cell for cell in (named.title, named.body, named.text) if cell]
        records = _with_replies(row, row.own_record(first))
        if columns.holds_comments:
            records += _comments(row)
        # A row of figures makes no unit, and neither must a footer.
        return records or [row.bare_record(FACT, "")]
    if not columns.has_records or columns.holds_comments:
        return _own_note(row) + _comments(row)
    note = _note_beside_comment(row)
    records = _with_replies(row, row.own_record([row.named.text]))
    return note + (records or [row.bare_record(FACT, "")])


def is_total(cells: list[str]) -> bool:
    """Whether the row only adds up the others."""
    first = cells[0]
    if len(first) > _LONGEST_TOTAL or first.rstrip(":：").lower() not in _TOTALS:
        return False
    return not any(map(str.isalpha, "".join(cells[1:])))


def _figures(row: TableRow) -> Record:
    columns = row.frame.columns
    indexes = [columns.at[meaning] for meaning in _FIGURES if meaning in columns.at]
    return row.bare_record(FACT, "; ".join(row.labelled(sorted(indexes + columns.shown))))


def _with_replies(row: TableRow, whole: Record) -> list[Record]:
    """The row's own record, or the answers or turns that it is made of, and the replies to it."""
    columns = row.frame.columns
    if columns.beside:
        return _with_reply_beside(row, whole)
    if whole.kind == EMPTY and not _is_someones(row, whole):
        return []
    records = [whole]
    if columns.has_answers:
        records = _answers(row, whole) or [replace(whole, kind=EMPTY, text="")]
    elif columns.has_dialogues:
        records = _turns(row, whole) or [whole]
    if columns.replies:
        records += _company_replies(row, whole)
    return records


def _is_someones(row: TableRow, wordless: Record) -> bool:
    """Whether a row with no words stands for a person, unlike units of measure under a header."""
    lacks_key = row.key is None and "key" in row.frame.columns.at
    if lacks_key and not any(map(str.isdigit, "".join(row.cells))):
        return False
    if row.named.record or row.named.id:
        return True
    return bool(wordless.person or wordless.date) or wordless.rating is not None


def _answers(row: TableRow, whole: Record) -> list[Record]:
    """A record for each question that the row answers. A row is one respondent, named or not."""
    frame = row.frame
    named = row.named
    own_id = whole.export_id if len(named.record or named.id) >= LONG_ID else None
    person = _respondent(row, own_id) or whole.person
    rest = "" if person else "|".join(row.cells)
    counted_as = person or row.stand_in()
    answers: list[Record] = []
    for index, question in frame.questions.items():
        words = row.cells[index]
        header = frame.columns.header[index]
        if not words or is_no_answer(words) or denies(words, header):
            continue
        answer = replace(whole, text=nameless(words), question=question, person=person)
        if own_id:
            name_by_export(answer, own_id, rest)
        else:
            name_by_content(answer, named.date, rest)
        answer.id = identity_of(f"{answer.id} {header}")
        if whole.sign:
            sign_as_part(answer, whole, header)
        answer.person = counted_as
        if index == frame.columns.later_text:
            answer.date = row.date_of(index)
        answer.formerly = row.former_marks(answer.text, words)
        if answers:
            # The row's likes count once, and its replies stand under its first answer.
            answer.likes = None
            answer.export_id = None
        answers.append(answer)
    return answers


def _respondent(row: TableRow, own_id: str | None) -> int | None:
    """The person that a user's id or the response's id gives, where that is surer than a name.

    Two respondents may both be called Ann, but a site gives its reviewers distinct names.
    """
    person = person_of(row.named.person, "" if row.frame.is_questionnaire else row.named.name)
    if person is None and own_id:
        return identity_of(own_id)
    return person


def _turns(row: TableRow, whole: Record) -> list[Record]:
    """A record for each turn, where the row's cell of words holds a whole conversation."""
    words = row.cells[row.frame.columns.words[0]]
    conversation = conversation_in(words)
    if conversation is None:
        return []
    formerly = former_marks("", whole.text, words)
    records = []
    for turn in conversation_records(conversation, Speakers(row.frame.speakers.reading)):
        record = replace(whole, kind=turn.kind, text=turn.text, time=turn.time, likes=None)
        record.id = identity_of(f"{whole.id} {turn.id}")
        sign_as_part(record, whole, str(turn.id))
        record.formerly = formerly
        if turn.kind != RECORD:
            record.person = None
        elif not whole.person:
            record.person = identity_of(f"{row.stand_in()} {turn.person}")
        records.append(record)
    return records


def _company_replies(row: TableRow, parent: Record) -> Iterator[Record]:
    """The company's replies in the row, without the name of the customer whom they greet."""
    for index in row.frame.columns.replies:
        if not row.cells[index]:
            continue
        names = names_pattern([row.named.name]) if row.named.name else None
        text = without(names, row.cells[index])
        reply = Record(
            REPLY,
            text,
            row.frame.sheet,
            row.number,
            id=identity_of(f"{parent.id} {text}"),
            date=parent.date,
            key=row.key,
            parent=parent.export_id,
        )
        sign_as_part(reply, parent, text)
        yield reply


def _with_reply_beside(row: TableRow, parent: Record) -> list[Record]:
    """A comment and one reply to it. It stands beside each of its replies, or the first alone."""
    frame = row.frame
    cells = {meaning: row.cells[index] for meaning, index in frame.columns.beside.items()}
    last = frame.last_parent
    records = []
    if cells["text"] and last and _goes_on_from(parent, last):
        parent = last
    else:
        records = [parent, *_company_replies(row, parent)]
        # The record's id and key may yet be changed, and the next row is compared with these.
        frame.last_parent = replace(parent)
    if cells["text"]:
        reply = row.comment(cells, str(parent.id), about=str(parent.sign or parent.id))
        reply.parent = parent.export_id
        records.append(reply)
    return records


def _goes_on_from(parent: Record, last: Record) -> bool:
    return parent.kind == EMPTY or (parent.id == last.id and parent.key == last.key)


def _own_note(row: TableRow) -> list[Record]:
    """The figures and the texts of a note that has the row to itself."""
    named = row.named
    columns = row.frame.columns
    short = [index for index in columns.shown if len(row.cells[index]) <= _LONGEST_MARK]
    about = _note_figures(row, named.likes or named.note_likes)
    about["author"] = clip(named.name, 40)
    about["date"] = row.date() or clip(named.date, 20)
    about["other"] = nameless(clip("; ".join(row.labelled(short)), 500))
    note = _note(row, about)
    note.person = person_of(named.person, named.name)
    attributes = row.attribute_set()
    texts = _note_texts(row, remarks=columns.prose)
    for text in texts:
        text.person = note.person
        text.attributes = attributes
    return [note, *texts]


def _note_beside_comment(row: TableRow) -> list[Record]:
    """The note that a comment's row repeats, the first time. The person and likes are not its."""
    note = (row.key, row.named.title, row.named.body)
    if note in row.frame.notes_seen:
        return []
    row.frame.notes_seen.add(note)
    about = _note_figures(row, row.named.note_likes)
    return [_note(row, about), *_note_texts(row, remarks=[])]


def _note_figures(row: TableRow, likes: str) -> dict[str, object]:
    named = row.named
    return {
        "declared": values.count(named.declared),
        "collects": values.count(named.collects),
        "keyword": _plain_list(named.keyword),
        "tags": _plain_list(named.tags),
        "likes": values.likes(likes),
    }


def _plain_list(cell: str) -> str:
    """`['a', 'b']` as `a, b`."""
    return clip(cell.strip("[]").replace("'", ""), 100)


def _note(row: TableRow, about: dict[str, object]) -> Record:
    note = row.bare_record(NOTE, "")
    note.extra = to_json({name: value for name, value in about.items() if value not in (None, "")})
    return note


def _note_texts(row: TableRow, remarks: list[int]) -> list[Record]:
    """A note's title and body, and the words in the columns of `remarks`."""
    named = row.named
    texts = [(TITLE, named.title, named.title), (BODY, named.body, named.body)]
    for index in remarks:
        # Stored tasks know a remark by its words with its column's name.
        texts += [(BODY, row.cells[index], labelled) for labelled in row.labelled([index])]
    records = []
    for kind, words, known_as in texts:
        if words:
            record = row.bare_record(kind, words)
            record.id = identity_of(f"{kind} {known_as}")
            record.date = row.date()
            record.formerly = former_marks(record.text, known_as, row.all_words())
            records.append(record)
    return records


def _comments(row: TableRow) -> list[Record]:
    """The comments that a note's own row holds, each followed by any reply to it."""
    columns = row.frame.columns
    comments = []
    for group in columns.wide:
        comments.append({meaning: row.cells[index] for meaning, index in group.items()})
    if columns.listed is not None:
        comments += listed_comments(row.cells[columns.listed])
    if columns.has_notes and row.key is not None:
        comments.append({"text": row.named.text})
    # With no key, only its words tell this note's comments from another's.
    rest = "" if row.key else row.named.title + row.named.body
    records = []
    for cells in comments:
        if cells.get("text"):
            records.append(row.comment(cells, rest, about=rest))
        for reply in (cells.get("回复"), cells.get("reply")):
            if reply:
                records.append(row.comment({"text": reply}, rest, about=rest))
    return records
