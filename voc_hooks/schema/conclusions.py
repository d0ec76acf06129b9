"""What a model concludes from all the units."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from voc_hooks.errors import VocError
from voc_hooks.schema.findings import LenientInput, Line, Stance, Text, ThemeName

# A keyword or a brand, or another name for one.
Term = Annotated[Line, Field(min_length=1, max_length=60)]


def _as_list(given: object) -> object:
    """Models also send one string."""
    if isinstance(given, str):
        return [given]
    return given or []


def _as_filters(given: object) -> object:
    """Models also send an object of fields and values."""
    if isinstance(given, dict):
        return [f"{field}={value}" for field, value in given.items()]
    return _as_list(given)


Filters = Annotated[list[Line] | None, BeforeValidator(_as_filters)]
Words = Annotated[list[Line] | None, BeforeValidator(_as_list)]


class CitedTable(LenientInput):
    """A query with a `by`, to be shown in the report. Code counts it, and chooses its chart."""

    title: Line
    by: Annotated[list[Line], BeforeValidator(_as_list), Field(min_length=1, max_length=2)]
    theme: Line | None = None
    stance: Stance | None = None
    subject: Line | None = None
    where: Filters = None
    text: Words = None
    chart: Literal["table", "bars", "lines"] | None = None

    @property
    def filters(self) -> list[str]:
        return _filters(self.where, self.text)


class Conclusion(LenientInput):
    theme: ThemeName
    claim: Line
    stance: Stance | None = None
    quote: Text | None = None
    against: Line = ""
    action: Line
    # As in a query, these narrow the records that size the finding and give its quotes.
    subject: Line | None = None  # `*` says that all subjects are meant, though the claim names one.
    where: Filters = None
    text: Words = None
    table: CitedTable | None = None

    @property
    def filters(self) -> list[str]:
        return _filters(self.where, self.text)


def _filters(where: list[str] | None, text: list[str] | None) -> list[str]:
    """Write a `where` and a `text`, each as `FIELD=VALUE`."""
    words = [f"text={each}" for each in text or () if each]
    return [*filter(None, where or ()), *words]


class Conclusions(LenientInput):
    """Lengths are checked part by part, so that one long claim does not refuse the rest."""

    answer: Line = ""
    findings: list[Conclusion] = Field(default_factory=list)
    terms: dict[Term, Annotated[list[Term], BeforeValidator(_as_list)]] = Field(
        default_factory=dict
    )
    questions: list[Line] = Field(default_factory=list)
    tables: list[CitedTable] | None = None  # Those that stand under no finding.
    keep: Words = None  # The themes whose earlier findings still hold.

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not self.model_fields_set:
            raise ValueError(VocError("faults.no_conclusions"))
        return self


class RefusedFinding(LenientInput):
    place: int  # Among the findings, from 0.
    theme: str
    is_kept: bool  # Without its quote, its objection or its table.


class SavedConclusions(Conclusions):
    """What passed, and what the next call may still put right."""

    refused: list[RefusedFinding] | None = None  # None where the last call passed whole.
