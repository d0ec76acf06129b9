"""The digest's lines on subjects. A task with none has no such lines."""

from collections.abc import Iterator

from voc_hooks.analysis.figures.sentiment import net_text
from voc_hooks.messages import say
from voc_hooks.report.model.brands import Brand
from voc_hooks.wording import percent

_MOST_BRANDS = 8
_MOST_THEMES = 4


def brand_lines(language: str, brands: list[Brand]) -> Iterator[str]:
    if not brands:
        return
    yield say(language, "brands.digest")
    for brand in brands[:_MOST_BRANDS]:
        yield _line(language, brand)
    rest = [f"{each.name} {each.voice.count.people}" for each in brands[_MOST_BRANDS:]]
    if rest:
        yield "- " + "; ".join(rest[:_MOST_BRANDS]) + ("; …" if rest[_MOST_BRANDS:] else "")


def _line(language: str, brand: Brand) -> str:
    """For example: "- vivo (own) 31, 24%, +12: Camera +9 -1*; Battery +2 -5"."""
    name = say(language, "brands.digest_own", name=brand.name) if brand.is_own else brand.name
    if brand.sentiment.net is None:
        return f"- {name} 0"
    voice = percent(brand.voice.share or 0, 1)
    net = net_text(brand.sentiment.net)
    clear = [*brand.strengths()[:2], *brand.weaknesses()[:2]]
    largest = sorted(brand.themes, key=lambda theme: -brand.themes[theme].people)
    parts = []
    for theme in list(dict.fromkeys([*clear, *largest]))[:_MOST_THEMES]:
        own = brand.themes[theme]
        star = "*" if theme in (*brand.strengths(), *brand.weaknesses()) else ""
        parts.append(f"{theme} +{own.positive.count.people} -{own.negative.count.people}{star}")
    return f"- {name} {brand.voice.count.people}, {voice}, {net}: {'; '.join(parts)}"
