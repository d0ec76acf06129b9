"""Compose the demo's reviews from its script. Every run gives the same ones."""

import csv
from operator import itemgetter
from pathlib import Path
from random import Random
from typing import NamedTuple

from voc_hooks.cli.demo.script import DemoScript

_USUAL_STARS = 4.3
_STARS_FOR_PRAISE = 0.3
_CONTENT_STARS = 4  # From here up, a reviewer would buy again.


class Opinions(NamedTuple):
    """The keys of the themes that a review praises, and of those that it complains of."""

    praised: list[str]
    blamed: list[str]


class Reviewers:
    """Writes the reviews, and remembers what each one says, so that the demo can label it."""

    def __init__(self, script: DemoScript) -> None:
        self.opinions: dict[str, Opinions] = {}  # By the review's text.
        self._script = script
        # Words are drawn apart from the rest, so that the language changes no figure.
        self._facts = Random(1)
        self._words = Random(2)

    def deliver(self, wave: str, path: Path) -> None:
        """Write a wave's reviews as a table, in the order of their dates."""
        rows = []
        for brand, count in self._script.market.reviews.items():
            rows += [self._review(brand, wave) for _ in range(count)]
        rows.sort(key=itemgetter("date"))
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("w", encoding="utf-8-sig", newline="") as file:
            table = csv.DictWriter(file, list(rows[0]))
            table.writeheader()
            table.writerows(rows)

    def _review(self, brand: str, wave: str) -> dict[str, object]:
        script = self._script
        skin = self._facts.choice(list(script.skins))
        month = self._facts.choice(script.market.waves[wave])
        opinions = self._draw_opinions({brand, wave, skin})
        rating = self._rating(opinions)
        text = self._new_text(opinions, rating)
        self.opinions[text] = opinions
        return {
            "review_id": f"R{self._facts.getrandbits(36):011}",
            "user_id": f"{self._facts.getrandbits(48):012x}",
            "date": f"{month}-{self._facts.randint(1, 28):02}",
            script.brand_column: script.brands[brand],
            script.skin_column: script.skins[skin],
            script.rating_column: rating,
            "like_count": int(self._facts.expovariate(0.3)),
            "content": text,
        }

    def _draw_opinions(self, traits: set[str]) -> Opinions:
        opinions = Opinions(praised=[], blamed=[])
        for theme, odds in self._script.market.themes.items():
            worse = 1.0
            for needed, factor in odds.worse.items():
                if traits.issuperset(needed.split()):
                    worse *= factor
            luck = self._facts.random()
            if luck < odds.complain * worse:
                opinions.blamed.append(theme)
            elif luck > 1 - odds.praise / worse:
                opinions.praised.append(theme)
        return opinions

    def _rating(self, opinions: Opinions) -> int:
        stars = self._facts.gauss(_USUAL_STARS, 0.5)
        stars += _STARS_FOR_PRAISE * len(opinions.praised)
        stars -= sum(self._script.market.themes[theme].stars for theme in opinions.blamed)
        return min(5, max(1, round(stars)))

    def _new_text(self, opinions: Opinions, rating: int) -> str:
        """Word a review as no earlier one is worded."""
        script = self._script
        closers = script.content_closers if rating >= _CONTENT_STARS else script.unsure_closers
        while True:
            sentences = self._sentences(opinions)
            if self._words.random() < 0.4:
                sentences.insert(0, self._words.choice(script.openers))
            if self._words.random() < 0.3 and any(opinions):
                sentences.append(self._words.choice(closers))
            text = "".join(each[0].upper() + each[1:] + script.stop for each in sentences).strip()
            if text not in self.opinions:
                return text

    def _sentences(self, opinions: Opinions) -> list[str]:
        script = self._script
        if not any(opinions):
            return self._words.sample(script.asides, 2)
        pick = self._words.choice
        praise = [pick(script.themes[theme].praise) for theme in opinions.praised]
        complaints = [pick(script.themes[theme].complaints) for theme in opinions.blamed]
        if praise and complaints and self._words.random() < 0.5:
            complaints[0] = script.but + complaints[0]
        return praise + complaints
