"""The inputs of the MCP tools. Every session pays for these words, so they are few.

A rare field is `Unlisted`: it is accepted, and the answer that calls for it says how to write it,
as does the skill's page of requests.
"""

import json
from contextlib import suppress
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, WithJsonSchema
from pydantic.alias_generators import to_camel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic.json_schema import SkipJsonSchema as Unlisted
from pydantic_core import core_schema

from voc_hooks.schema.conclusions import Conclusions
from voc_hooks.to_json import to_json

# Some models send a list or an object as a string of JSON.
_FromJson = BeforeValidator(lambda value: json.loads(value) if isinstance(value, str) else value)
# What is wrong with these is told item by item, so they are passed on as text.
_AsJson = BeforeValidator(lambda value: value if isinstance(value, str) else to_json(value))


def _as_texts(value: object) -> object:
    """Make a list of what a model sent: one string, a string of JSON, or an object."""
    if isinstance(value, str) and value.startswith(("[", "{")):
        with suppress(ValueError):
            value = json.loads(value)
    if isinstance(value, dict):
        return [f"{name}={each}" for name, each in value.items()]
    return value if isinstance(value, list) else [value]


Texts = Annotated[list[str], BeforeValidator(_as_texts)]


class Input(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True, extra="forbid")


class NoInput(Input):
    pass


class PrepareInput(Input):
    root_dir: str
    task_name: str = Field(description="In the user's language")
    question: str | None = None
    group_by: Unlisted[str | None] = None
    include: Unlisted[Texts] = []
    yes: bool = False
    new: bool = Field(False, description="A second study")
    sample: int | None = Field(None, description="Records to code; 0: the rest")
    wave: str | None = None
    auto: bool = False


class NextUnitInput(Input):
    state_path: Unlisted[str | None] = None
    unit_id: str | None = None
    take: bool = False
    read: bool = False


class ReadInput(Input):
    unit_id: str | None = None
    page: int | None = None


class CheckpointInput(Input):
    unit_id: str
    summary: str = ""
    labels: Annotated[str | None, _AsJson] = None
    status: Literal["completed", "in_progress", "skipped"] = "completed"
    findings: Unlisted[Annotated[str | None, _AsJson]] = None
    next: bool = False


class ReportInput(Input):
    """The digest says what these hold, so their schemas need not."""

    conclusions: Annotated[Conclusions | None, _FromJson, WithJsonSchema({"type": "object"})] = None
    merge: Annotated[dict[str, str], _FromJson, WithJsonSchema({"type": "object"})] = {}
    template: Texts = []
    if_done: Unlisted[bool] = False
    stage: Unlisted[int | None] = None
    stage_summary: Unlisted[str | None] = None


class SearchInput(Input):
    text: str
    unit_id: str | None = None


class QueryInput(Input):
    theme: str | None = None
    stance: str | None = None
    text: Texts = []
    where: Texts = Field([], description="FIELD=VALUE, =A|B or =0..6")
    by: Texts = Field(
        [], description="1 or 2 of theme|stance|subject|month|rating|question|a column"
    )
    sort: Literal["likes", "date"] | None = None
    drivers: bool = False
    outcome: str | None = None
    export: str | None = Field(None, description="NAME.xlsx|csv")
    page: int = 1


class ColumnsInput(Input):
    file: str | None = None
    sheet: Unlisted[str | None] = None
    set: Texts = []
    header_rows: Unlisted[int | None] = None
    speaker: Unlisted[Texts] = []
    map: Unlisted[Texts] = []
    drop: Unlisted[Texts] = []
    reply: Unlisted[Texts] = []
    repeat: Unlisted[Texts] = []
    list: Unlisted[Texts] = []
    encoding: Unlisted[Texts] = []
    time_zone: Unlisted[str | None] = None
    reset: Unlisted[Texts] = []
    confirm: bool = False


class CodebookInput(Input):
    file: str | None = None
    themes: Annotated[str | None, _AsJson] = Field(None, description="code|theme|definition lines")
    subjects: Annotated[str | None, _AsJson] = Field(
        None, description="Brands: name|aliases[|own] lines, or a file"
    )
    closed: bool | None = None
    draft: bool = False


class RecodeInput(Input):
    themes: Texts = []
    into: Texts = Field([], description="NAME: definition")
    all: bool = False
    facets: Annotated[dict[str, Texts | None], _FromJson, WithJsonSchema({"type": "object"})] = (
        Field({}, description='{"NAME: question": ["VALUE: definition"]}; null removes')
    )


class SpamInput(Input):
    theme: str | None = None
    stance: str | None = None
    text: Texts = []
    where: Texts = []
    yes: bool = False


class LabelInput(Input):
    id: str = ""
    theme: str = ""
    spam: Annotated[SpamInput | None, _FromJson, WithJsonSchema({"type": "object"})] = Field(
        None, description="Or a query's filters, to set aside"
    )
    stance: str | None = None
    subject: str | None = None
    remove: bool = False
    instead_of: str | None = None


class ReviewInput(Input):
    size: int = 50
    blind: bool = False
    file: str | None = Field(None, alias="import")


class ControlInput(Input):
    action: Literal["auto", "pause", "resume", "close", "allow", "reopen", "note", "undo", "group"]
    argument: str = Field("", description="on|off, a path, a unit, a note, or NAME: FIELD=A|B")
    kind: str = Field("", description="constraint|decision|ruled-out|failure|done")


class _Terse(GenerateJsonSchema):
    """Writes a JSON Schema with no titles, defaults or null branches."""

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def field_title_should_be_set(self, schema: object) -> bool:
        return False

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        full = super().model_schema(schema)
        return {
            name: value
            for name, value in full.items()
            if name not in ("title", "description", "additionalProperties")
        }


def json_schema(shape: type[Input]) -> dict[str, Any]:
    return shape.model_json_schema(schema_generator=_Terse)
