"""What a model concludes from all the units."""

from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from voc_hooks.schema.findings import Line, Shape, Stance, Text, ThemeName

Term = Annotated[
    Line, Field(min_length=1, max_length=60)
]  # A keyword or a brand, or another name for one.


def _as_list(aliases: object) -> object:
    return [aliases] if isinstance(aliases, str) else aliases or []


class Conclusion(Shape):
    theme: ThemeName
    claim: Line
    stance: Stance | None = None
    quote: Text | None = None
    against: Line = ""
    action: Line


class Conclusions(Shape):
    """Lengths are checked part by part, so that one long claim does not refuse the rest."""

    answer: Line = ""
    findings: list[Conclusion] = Field(default_factory=list)
    terms: dict[Term, Annotated[list[Term], BeforeValidator(_as_list)]] = Field(
        default_factory=dict
    )
    questions: list[Line] = Field(default_factory=list)

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not self.model_fields_set:
            raise ValueError("conclusions need an answer, findings, terms or questions")
        return self


class RefusedFinding(Shape):
    place: int  # Among the findings, from 0.
    theme: str
    is_kept: bool  # Without its quote or its objection.


class SavedConclusions(Conclusions):
    """What passed, and what the next call may still put right."""

    refused: list[RefusedFinding] | None = None  # None where the last call passed whole.
