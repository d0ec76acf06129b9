"""The demo's script: an invented market, and its words in one language."""

import tomllib
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from voc_hooks.schema.conclusions import Conclusions


class ThemeOdds(BaseModel):
    complain: float
    praise: float
    stars: float
    worse: dict[str, float]


class InventedMarket(BaseModel):
    """What market.toml holds. It is shared, so that every language has the same figures."""

    waves: dict[str, list[str]]  # The months of each.
    reviews: dict[str, int]  # How many each brand gets in a wave.
    themes: dict[str, ThemeOdds]


class ThemePhrases(BaseModel):
    name: str
    definition: str
    complaints: list[str]
    praise: list[str]


class DemoScript(BaseModel):
    market: InventedMarket
    task: str
    question: str
    folder: str
    export_file: str
    summary: str
    invented_quote: str
    brand_column: str
    skin_column: str
    rating_column: str
    waves: dict[str, str]
    brands: dict[str, str]  # The first is the client's own.
    skins: dict[str, str]
    stop: str
    but: str
    openers: list[str]
    content_closers: list[str]
    unsure_closers: list[str]
    asides: list[str]  # For a review that has no theme.
    themes: dict[str, ThemePhrases]
    conclusions: Conclusions


def load_script(language: str) -> DemoScript:
    return DemoScript(market=InventedMarket(**_read("market")), **_read(language))


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))
