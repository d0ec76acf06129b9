"""Tell the rows that the company or an interviewer wrote from those of customers."""

from voc_hooks.material.reading.apply.cell_rules import RowVerdict
from voc_hooks.material.reading.apply.frame import Frame, NamedCells
from voc_hooks.material.reading.names import suggests
from voc_hooks.material.reading.shapes import FLAG
from voc_hooks.store.material import AUTHOR


def is_hosts_row(frame: Frame, named: NamedCells, verdict: RowVerdict | None) -> bool:
    """Whether the company or the interviewer wrote this row."""
    if verdict and verdict.is_reply is not None:
        return verdict.is_reply
    given = frame.speakers.given(named.name, named.person)
    if given:
        return given == AUTHOR
    if frame.columns.is_hosts:
        return True
    if not frame.is_chat:
        return False
    if named.side:
        return _voice_of_side(frame, named.side) == AUTHOR
    return frame.speakers.named(named.name or named.person).voice == AUTHOR


def _voice_of_side(frame: Frame, side: str) -> str:
    """The voice that a column such as `role` or `is_sender` gives."""
    columns = frame.columns
    speakers = frame.speakers
    index = columns.at["side"]
    if columns.shapes[index].kind != FLAG:
        return speakers.named(side, is_side=True).voice
    name = columns.name(index)
    is_set = side.lower() in ("1", "true")
    is_host = is_set != suggests(name, "customers_side")
    return speakers.named(f"{name} {side}", is_host=is_host, is_side=True).voice
