"""A study of kettles with brands, two waves, ratings, noise, and people who wrote several times."""

import json
import random

from tests.analysis.coding import label_all, set_codebook
from tests.analysis.test_review import STANCE, THEME, Book

THEMES = ("Price", "Leaks", "Speed")
BRANDS = ("Acme", "Borea", "Corvo")
WAVES = {"Spring": ("2026-03", "2026-04"), "Summer": ("2026-06", "2026-07")}
REGIONS = ("North", "South")

# The model takes "steep" for no complaint, which the review finds out.
_RULES = {"dear": "P-", "cheap": "P+", "drips": "L-", "slow": "S-", "quick": "S+", "fine": "other"}
_STARS = {"dear": -0.6, "steep": -0.6, "cheap": 0.5, "drips": -1.6, "slow": -0.4, "quick": 0.5}
_HEADER = ("review_id", "user_id", "content", "rating", "date", "brand", "region")
_CONCLUSIONS = {
    "answer": "Leaks trouble {Leaks.share} of buyers.",
    "findings": [
        {
            "theme": "Price",
            "stance": "negative",
            "claim": "The price annoys {people} people, or {share}",
            "action": "Cut it.",
            "table": {"title": "Price negative by region", "by": "region"},
        },
        {
            "theme": "Leaks",
            "stance": "negative",
            "subject": "Acme",
            "claim": "Acme's lid fails {people} people, or {shareOfSubject} of its own",
            "action": "Seal it.",
        },
        {
            "theme": "Speed",
            "stance": "positive",
            "claim": "The speed pleases {people} people, or {share}",
            "action": "Say so.",
        },
    ],
    "tables": [{"title": "Themes by region", "by": ["theme", "region"]}],
}


def code(desk):
    pick = random.Random(7)
    for wave in WAVES:
        desk.table(f"data/{wave.lower()}.csv", _HEADER, *_reviews(wave, pick))
        desk.prepare("--question", "What puts people off?", "--wave", wave)
        if wave == "Spring":
            set_codebook(
                desk, "P|Price|What it costs\nL|Leaks|Water gets out\nS|Speed|How it boils"
            )
            brands = [{"subject": name, "own": name == "Acme"} for name in BRANDS]
            listed = desk.write("brands.json", json.dumps(brands))
            desk.ok("context", "codebook", "--subjects", listed)
            desk.ok("context", "columns", "--set", "brand=subject")
        desk.ok("context", "columns", "--confirm")
        label_all(desk, _RULES)


def conclude(desk):
    return desk.ok("context", "report", "--conclusions", "-", stdin=json.dumps(_CONCLUSIONS))


def review(desk):
    book = Book(desk, None, "--size", 150)
    book.check_all()
    for row in book.rows("steep"):
        row[THEME].value = "Price"
        row[STANCE].value = "Negative"
    assert book.send()["problems"] == 0


def _reviews(wave, pick):
    for number in range(360):
        person = pick.randrange(520)
        brand = pick.choice(BRANDS)
        chances = {"dear": 0.2, "cheap": 0.1, "drips": 0.12, "slow": 0.1, "quick": 0.25}
        if brand == "Acme":
            chances["drips"] = 0.5 if wave == "Summer" else 0.2
        words = [word for word, chance in chances.items() if pick.random() < chance]
        for one, opposite in (("dear", "cheap"), ("slow", "quick")):
            if one in words and opposite in words:
                words.remove(opposite)
        if not words:
            words = [pick.choice(("fine", "steep but fine", "fine", "bump"))]
        stars = pick.gauss(4, 0.5) + sum(_STARS.get(word, 0) for word in words)
        yield (
            f"{wave}{number:08}",
            f"user{person}",
            f"It is {' and '.join(words)}, {wave.lower()} note {number}",
            min(5, max(1, round(stars))),
            f"{pick.choice(WAVES[wave])}-{pick.randint(1, 28):02}",
            brand,
            REGIONS[person % 2],
        )
