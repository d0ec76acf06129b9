"""Choose the outcome that drivers explain, and read its values as numbers."""

import re
from dataclasses import dataclass
from functools import lru_cache

from voc_hooks.analysis.query.fields import Fields
from voc_hooks.errors import VocError
from voc_hooks.store.records import Field, RecordStore, Value
from voc_hooks.store.spellings import plain_value
from voc_hooks.wording import clip, listing

RATING = "rating"

_OWN_FIELDS = (RATING, "likes")
_VALUES_TO_JUDGE_BY = 2_000
_VERBS = "推荐|愿意|满意|同意|喜欢|解决|回购|复购|退货|退款|流失|续费"
_YES = re.compile(rf"y|yes|true|recommended|是的?|对|有|会|好评|[已会]?(?:{_VERBS})")
_NO = re.compile(
    rf"n|no|false|not recommended|否|无|没有?|不[是会对]?|差评|(?:不会?|未|没有?)(?:{_VERBS})"
)
# A point of a scale may have its words with it, as "9分" and "5 - Very satisfied" do.
_POINT = re.compile(r"(-?\d+(?:\.\d+)?)(?: ?(?:分|颗?星|stars?|points?))?(?: ?[-–=:(] ?\D+)?")
_NAMES_A_VERDICT = re.compile(r"(?<![a-z])(?:nps|csat)(?![a-z])|satisf|recommend|满意|推荐", re.I)


@dataclass(frozen=True)
class Outcome:
    field: Field
    name: str  # As a query takes it.


@lru_cache(maxsize=4_096)
def as_number(value: Value) -> float | None:
    """Read a value of an outcome. Yes is 1 and no is 0. "Not sure" and the like give None."""
    if value is None:
        return None
    if not isinstance(value, str):
        return float(value)
    text = plain_value(value).rstrip(".。!")
    point = _POINT.fullmatch(text)
    if point:
        return float(point[1])
    first_words = text.partition(",")[0]  # As in "Yes, definitely".
    if _YES.fullmatch(first_words):
        return 1.0
    if _NO.fullmatch(first_words):
        return 0.0
    return None


def default_outcome(store: RecordStore) -> Outcome | None:
    """Give the rating, or else the one column that asks for satisfaction or a recommendation."""
    if _is_outcome(store, RATING):
        return Outcome(RATING, RATING)
    fields = store.attribute_names()
    names = [name for name in store.visible_attributes() if _NAMES_A_VERDICT.search(name)]
    verdicts = [name for name in names if _is_outcome(store, fields[name])]
    if len(verdicts) == 1:
        return Outcome(fields[verdicts[0]], verdicts[0])
    return None


def outcome_named(store: RecordStore, fields: Fields, name: str | None) -> Outcome:
    """Look up an outcome, or with no name the default. A refusal lists those that would do."""
    if not name or not name.strip():
        outcome = default_outcome(store)
        if outcome is None:
            raise VocError("drivers.no_outcome", candidates=_candidates(store))
        return outcome
    try:
        field = fields.field(name)
    except VocError as error:
        if error.code != "unknown_field":
            raise
        field = ""
    if not _is_outcome(store, field):
        raise VocError("drivers.bad_outcome", field=clip(name, 60), candidates=_candidates(store))
    return Outcome(field, fields.name(field))


def _is_outcome(store: RecordStore, field: Field) -> bool:
    """Whether most of a field's values are numbers, or yes and no."""
    if isinstance(field, str) and field not in _OWN_FIELDS:
        return False
    values = store.some_values(field, _VALUES_TO_JUDGE_BY)
    read = [value for value in values if as_number(value) is not None]
    return 2 * len(read) > len(values)


def _candidates(store: RecordStore) -> str:
    fields = store.attribute_names()
    names = [name for name in _OWN_FIELDS if _is_outcome(store, name)]
    names += [name for name in store.visible_attributes() if _is_outcome(store, fields[name])]
    return listing([clip(name, 60) for name in names], room=800) or "-"
