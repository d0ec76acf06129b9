"""The digest's lines on subjects. A task with none has no such lines."""

from collections.abc import Iterator
from functools import partial

from voc_hooks.analysis.figures.sentiment import net_text
from voc_hooks.messages import say
from voc_hooks.report.basis.share_words import cited_net, share_with_making
from voc_hooks.report.model.brands import Brand

_MOST_BRANDS = 8
_MOST_THEMES = 4


def brand_lines(language: str, brands: list[Brand]) -> Iterator[str]:
    if not brands:
        return
    yield say(language, "brands.digest")
    if any(brand.sentiment.making == "corrected" for brand in brands[:_MOST_BRANDS]):
        yield say(language, "brands.digest_corrected")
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
    words = partial(say, language)
    voice = share_with_making(brand.voice, words)
    net = cited_net(brand.sentiment, words)
    clear = [*brand.strengths()[:2], *brand.weaknesses()[:2]]
    largest = sorted(brand.themes, key=lambda theme: -brand.themes[theme].people)
    parts = []
    for theme in list(dict.fromkeys([*clear, *largest]))[:_MOST_THEMES]:
        own = brand.themes[theme]
        star = "*" if theme in (*brand.strengths(), *brand.weaknesses()) else ""
        if own.making == "corrected":  # Its counts would give another net than the report's.
            parts.append(words("brands.digest_net", theme=theme, net=net_text(own.net or 0)) + star)
        else:
            parts.append(f"{theme} +{own.positive.count.people} -{own.negative.count.people}{star}")
    return f"- {name} {brand.voice.count.people}, {voice}, {net}: {'; '.join(parts)}"
