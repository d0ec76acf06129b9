"""What a model finds in a unit. Near misses are taken for what they mean."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    AliasChoices,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    model_validator,
)

from voc_hooks.errors import VocError
from voc_hooks.redaction import redact
from voc_hooks.vocabulary import reserved_name, stance_name

REST = "rest"
OVERALL = "*"  # In place of a theme: an opinion on a subject as a whole.
LONGEST_NAME = 80
OWN_WORDS = ("own", "自家", "本品", "我方", "自有")
_THEME_KEYS = ("theme", "主题", "topic", "name", "label", "code")
_TICKS = {
    **dict.fromkeys((*OWN_WORDS, "是", "x", "√", "✓", "✔"), True),
    **dict.fromkeys(("否", "不是", "竞品", "competitor", "-", "×"), False),
}


def one_line(given: str) -> str:
    """The words on one line, with no credential in them."""
    return " ".join(redact(given).split())


def _stance_name(given: object) -> object:
    if isinstance(given, str):
        return stance_name(given)
    return given


def _as_refs(refs: object) -> object:
    """Make a list of refs from one ref, or from a list that comes written out: "[1, 2]"."""
    if isinstance(refs, str | int):
        refs = [refs]
    if not isinstance(refs, list):
        return refs
    return [_without_brackets(ref) for ref in refs]


def _without_brackets(ref: object) -> object:
    if isinstance(ref, str):
        return re.sub(r"[\[\]\"']", "", ref).strip()
    return ref


Text = Annotated[str, StringConstraints(strip_whitespace=True), AfterValidator(redact)]
Line = Annotated[Text, AfterValidator(lambda text: re.sub(r"\s+", " ", text))]
ThemeName = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_NAME),
    AfterValidator(one_line),
]
SubjectName = Annotated[ThemeName, AfterValidator(lambda name: name.lstrip("@＠ "))]
Stance = Annotated[
    Literal["positive", "negative", "neutral", "question", "request", "mixed"],
    BeforeValidator(_stance_name),
]


class LenientInput(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, data: Any) -> Any:
        """A field that is null or empty counts as left out."""
        if not isinstance(data, dict):
            return data
        return {name: value for name, value in data.items() if value not in (None, "")}


def _named(*names: str, **more: Any) -> Any:
    """A field that may come under any of these names."""
    return Field(validation_alias=AliasChoices(*names), **more)


class Finding(LenientInput):
    """A theme and a stance, for some refs or a picture. It becomes a label on their records."""

    model_config = ConfigDict(extra="ignore")

    theme: ThemeName = _named(*_THEME_KEYS)
    stance: Stance | None = _named(
        "stance", "sentiment", "polarity", "态度", "立场", "情感", default=None
    )
    subject: SubjectName = _named("subject", "brand", "对象", "品牌", default="")
    refs: Annotated[list[str], BeforeValidator(_as_refs)] = _named(
        "refs", "ref", "ids", "编号", default=[]
    )
    quote: Text | None = _named("quote", "引文", "原话", default=None)
    picture: str | None = None
    definition: Line | None = _named("definition", "定义", default=None)

    @model_validator(mode="before")
    @classmethod
    def _overall_by_default(cls, data: Any) -> Any:
        """A finding with a subject and no theme is an opinion on that subject as a whole."""
        if isinstance(data, dict) and data.get("subject") and not any(map(data.get, _THEME_KEYS)):
            return data | {"theme": OVERALL}
        return data

    @property
    def takes_the_rest(self) -> bool:
        return self.refs == [REST]

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if reserved_name(self.theme):
            return self
        if self.takes_the_rest:
            raise ValueError(VocError("faults.rest_of_a_theme"))
        has_evidence = self.refs or self.picture
        if not self.stance or not has_evidence:
            raise ValueError(VocError("faults.bare_finding"))
        return self


class ThemeEntry(LenientInput):
    """A line of a codebook."""

    model_config = ConfigDict(extra="ignore")

    theme: ThemeName = _named("theme", "name", "主题")
    definition: Line = _named("definition", "description", "定义", default="")
    code: Line = _named("code", "代码", default="")
    group: Line = _named("group", "分组", default="")


def split_names(given: str) -> list[str]:
    """The names in a cell such as `米, 红米、Redmi`."""
    return [name.strip() for name in re.split(r"[,，;；、|\n]", given) if name.strip()]


def _as_names(given: object) -> object:
    return split_names(given) if isinstance(given, str) else given


def _as_tick(given: object) -> object:
    """Read the words by which a sheet says yes or no. Any other is left to be refused."""
    if isinstance(given, str):
        return _TICKS.get(given.strip().casefold(), given.strip())
    return given


class SubjectEntry(LenientInput):
    """A line of a list of subjects."""

    model_config = ConfigDict(extra="ignore")

    subject: SubjectName = _named("subject", "name", "brand", "对象", "品牌")
    aliases: Annotated[list[SubjectName], BeforeValidator(_as_names)] = _named(
        "aliases", "alias", "别名", default_factory=list
    )
    own: Annotated[bool | None, BeforeValidator(_as_tick)] = _named("own", "自家", default=None)
    code: Line = _named("code", "代码", default="")

    @model_validator(mode="after")
    def _has_a_name(self) -> Self:
        if not self.subject or reserved_name(self.subject):
            raise ValueError(VocError("faults.subject_name"))
        self.aliases = [alias for alias in self.aliases if alias]
        return self
