"""Make a table's columns have the roles that were given, whatever the guess made of the table."""

from collections.abc import Callable
from dataclasses import replace

from voc_hooks.material.reading.columns import MEANINGS_OF_ROLE, Columns
from voc_hooks.material.reading.readings import Roles, TableReading

Guess = Callable[[TableReading], Columns]


def columns_by(reading: TableReading, guess: Guess) -> tuple[Columns, bool]:
    """A table's columns, and whether its layout's confirmation had to overrule the guess.

    A later file may have too few rows, or other values, for the guess to come out the same.
    """
    columns = _obeying(reading, guess)
    overruled = _unlike_confirmed(columns, reading)
    if not overruled:
        return columns, False
    return _obeying(replace(reading, roles=overruled | reading.roles), guess), True


def _unlike_confirmed(columns: Columns, reading: TableReading) -> Roles:
    """The confirmed roles that the guess has missed, and that nothing has changed since."""
    if not reading.confirmed_roles:
        return {}
    changed = {*reading.roles, reading.link, *(rule["column"] for rule in reading.maps)}
    given_away = set(reading.roles.values()) & MEANINGS_OF_ROLE.keys()
    missed = {}
    for index, guessed in enumerate(columns.roles()):
        name = columns.name(index)
        role = reading.confirmed_roles.get(name, guessed)
        # Its comments have arrived in another table, so its rows are now their notes.
        became_note = guessed == "note" and reading.has_notes
        if role != guessed and name not in changed and role not in given_away and not became_note:
            missed[name] = role
    return missed


def _obeying(reading: TableReading, guess: Guess) -> Columns:
    """The guess works within the given roles. This settles whatever it has left otherwise."""
    roles = reading.roles
    columns = _notes_as_records(reading, guess) or guess(reading)
    given = {}
    for index in range(len(columns.header)):
        if columns.name(index) in roles:
            given[index] = roles[columns.name(index)]
    if not given:
        return columns
    guessed = columns.roles()
    wrong = [index for index, role in given.items() if role != guessed[index]]
    for index in wrong:
        _release(columns, index)
    for index in wrong:
        columns.assign(index, given[index], _open_meaning(columns, given[index], given))
    _settle_kind(columns, given)
    columns.given |= given.keys()
    columns.unsure -= given.keys()
    return columns


def _notes_as_records(reading: TableReading, guess: Guess) -> Columns | None:
    """Where what was taken for notes is a customer's text, a title and a body are one record."""
    texts = {name for name, role in reading.roles.items() if role == "text"}
    if not texts or "note" in reading.roles.values():
        return None
    others = {name: role for name, role in reading.roles.items() if name not in texts}
    columns = guess(replace(reading, roles=others))
    notes = {columns.name(index) for index in columns.of("title", "body")}
    if not columns.has_notes or "text" in columns.at or not texts <= notes:
        return None
    columns.has_notes = False
    return columns


def _release(columns: Columns, index: int) -> None:
    """Take from a column every use that it has."""
    lists = (columns.prose, columns.replies, columns.shown, columns.unshown, columns.unseen)
    for indexes in (*lists, columns.titles, columns.private):
        if index in indexes:
            indexes.remove(index)
    columns.at = {meaning: other for meaning, other in columns.at.items() if other != index}
    columns.held_back.discard(index)
    if columns.listed == index:
        columns.listed = None


def _open_meaning(columns: Columns, role: str, given: dict[int, str]) -> str | None:
    """The meaning of a role that no column has, or else one that was only guessed."""
    meanings = MEANINGS_OF_ROLE.get(role)
    if meanings is None:
        return None
    empty = [meaning for meaning in meanings if meaning not in columns.at]
    guessed = [meaning for meaning in meanings if columns.at.get(meaning) not in given]
    return (empty or guessed or meanings)[0]


def _settle_kind(columns: Columns, given: dict[int, str]) -> None:
    """Make the table one of notes or of records, where the given roles need that."""
    at = columns.at
    roles = set(given.values())
    if "note" in roles:
        columns.has_notes = True
        _order_title_and_body(columns, given)
        # Without a key, each note is known by its own words.
        at.setdefault("key", at["body"])
        has_comments = bool(columns.wide) or columns.listed is not None
        columns.has_records = "text" in at or "text" in roles or has_comments
        columns.has_answers = False
    if "text" in roles:
        columns.has_records = True
        if columns.has_nested and "note" in roles:
            # Else its rows would be nothing but notes.
            columns.has_nested = False
        elif columns.has_nested:
            columns.has_notes = False
    if columns.titles and not columns.words:
        # With no text to head, a title is the text.
        columns.prose.append(columns.titles[-1])
        columns.has_records = True
    if not columns.words and "reply" in roles:
        at["text"] = columns.replies.pop(0)
        columns.is_hosts = True
        columns.has_records = True


def _order_title_and_body(columns: Columns, given: dict[int, str]) -> None:
    """Of the columns that hold a note's words, the one with the longer cells is its body."""
    at = columns.at
    if "key" in at and not all(index in given for index in columns.of("title", "body")):
        # The guess has told them apart by their names.
        return
    notes = sorted(columns.of("title", "body"), key=lambda index: columns.shapes[index].size)
    at.pop("title", None)
    at["body"] = notes.pop()
    if notes:
        at["title"] = notes.pop()
