"""sample-units.json, as far as the user may edit it."""

from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    StringConstraints,
    model_validator,
)
from pydantic.alias_generators import to_camel

from voc_hooks.spans import numbers_in

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=500)]


def _check_spans(text: str) -> str:
    numbers_in(text)
    return text


def _join_spans(value: object) -> object:
    return ",".join(map(str, value)) if isinstance(value, list) else value


Spans = Annotated[str, BeforeValidator(_join_spans), AfterValidator(_check_spans)]
FilePath = Annotated[
    str,
    StringConstraints(strip_whitespace=True),
    AfterValidator(lambda path: path.replace("\\", "/").removeprefix("./")),
]


class _Editable(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, data: Any) -> Any:
        """A field that is null counts as left out."""
        if not isinstance(data, dict):
            return data
        return {name: value for name, value in data.items() if value is not None}


class ListedRows(_Editable):
    file: FilePath
    sheet: str | None = None
    rows: Spans


class ListedSection(_Editable):
    file: FilePath
    paragraphs: Spans


class ListedUnit(_Editable):
    unit_id: Name
    files: list[FilePath] = []
    rows: list[ListedRows] = []
    sections: list[ListedSection] = []


class UnitsFile(_Editable):
    format_version: int = 1
    revision: int = 1 << 60  # With none, it is compared with the latest.
    units: list[ListedUnit]
