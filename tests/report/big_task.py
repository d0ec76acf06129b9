"""Two invented studies, coded by rule and reported, whose scripts are in tasks/.

The small one is about a coffee chain: 3 themes and nothing else. The big one is about robot
vacuums: 60 long themes, 8 brands, two waves, ratings, cited tables, and texts near their longest.
Each function returns the data of the last `context report`. The task stays open in the desk.
"""

import json
import random
import tomllib
from pathlib import Path
from typing import NamedTuple

from tests.report.conftest import checkpoint


class Opinion(NamedTuple):
    theme: dict
    stance: str
    words: str


def small_task(desk, language):
    return _Study(desk, f"small.{language}").run()


def big_task(desk, language):
    return _Study(desk, f"big.{language}").run()


class _Study:
    def __init__(self, desk, name):
        path = Path(__file__).parent / "tasks" / f"{name}.toml"
        self.desk = desk
        self.script = tomllib.loads(path.read_text(encoding="utf-8"))
        self.themes = self.script["themes"] + [
            {"theme": name, "group": group, "negative": [complaint], "complain": 0.035 / 1.03**rank}
            for rank, (group, name, complaint) in enumerate(self.script.get("small_themes", ()))
        ]
        self.brands = self.script.get("brands", [])
        self.random = random.Random(23)
        self.opinions = {}  # By the text of their review.

    def run(self):
        for number, wave in enumerate(self.script["waves"]):
            self._write(number, wave)
            flags = ["--wave", wave["name"]] if "name" in wave else []
            self.desk.prepare(
                "--question", self.script["question"], *flags, name=self.script["task"]
            )
            if number == 0:
                self._set_codebook()
            self.desk.ok("context", "columns", "--confirm")
            self._code()
        conclusions = json.dumps(self.script["conclusions"])
        return self.desk.ok("context", "report", "--conclusions", "-", stdin=conclusions)

    def _write(self, number, wave):
        pick = self.random
        columns = self.script["columns"]
        rows = []
        for index in range(wave["size"]):
            row = {"review_id": f"R{number}{index:05}", "user_id": f"user-{number}-{index}"}
            row["date"] = f"{pick.choice(wave['months'])}-{pick.randint(1, 28):02}"
            row |= {name: pick.choice(values) for name, values in columns.items()}
            if self.brands:
                brand = pick.choices(self.brands, self.script["brand_weights"])[0]
                row[self.script["brand_column"]] = brand
            opinions = self._opinions({*row.values(), wave.get("name")})
            row["content"] = self._text(opinions)
            row["like_count"] = int(pick.paretovariate(1.6)) - 1
            if self.brands:
                row["rating"] = self._rating(opinions)
            rows.append(row)
        self.desk.table(f"data/{wave['file']}", rows[0], *(row.values() for row in rows))

    def _opinions(self, traits):
        """Draw what a reviewer says. A theme's `more` multiplies its complaints for some traits."""
        found = []
        for theme in self.themes:
            complain = theme["complain"]
            praise = theme.get("praise", 0)
            for when, factor in theme.get("more", {}).items():
                if set(when.split("+")) <= traits:
                    complain *= factor
                    praise /= factor
            weights = [complain, praise, max(0, 1 - complain - praise)]
            stance = self.random.choices(["negative", "positive", None], weights)[0]
            if stance:
                found.append(Opinion(theme, stance, self.random.choice(theme[stance])))
        return found[:3]

    def _text(self, opinions):
        """No two texts are the same, or they would be flagged as planted."""
        pick = self.random.choice
        script = self.script
        while True:
            said = [opinion.words for opinion in opinions] or [pick(script["other"])]
            sentences = [pick(script["openers"]), *said, pick(script["closers"])]
            text = script["space"].join(each + script["stop"] for each in sentences if each)
            while text in self.opinions and len(text) < 400:
                text += script["space"] + pick(script["other"]) + script["stop"]
            if text not in self.opinions:
                self.opinions[text] = opinions
                return text

    def _rating(self, opinions):
        stars = self.random.gauss(4.3, 0.5)
        for opinion in opinions:
            if opinion.stance == "negative":
                stars -= opinion.theme.get("stars", 0.35)
            else:
                stars += 0.4
        return min(5, max(1, round(stars)))

    def _set_codebook(self):
        fields = ("theme", "definition", "group")
        book = [{name: theme.get(name) for name in fields} for theme in self.themes]
        self.desk.ok("context", "codebook", "--set", self.desk.write("book.json", json.dumps(book)))
        if self.brands:
            brands = [{"subject": name, "own": name == self.brands[0]} for name in self.brands]
            listed = self.desk.write("brands.json", json.dumps(brands))
            self.desk.ok("context", "codebook", "--subjects", listed)
            self.desk.ok("context", "columns", "--set", f"{self.script['brand_column']}=subject")

    def _code(self):
        while unit := self.desk.ok("context", "next")["unitId"]:
            for page in range(1, len(self.desk.pages(unit)) + 1):  # A session's reads are logged.
                self.desk.ok("context", "read", "--unit", unit, "--page", page, session="one")
            findings = [
                {"theme": opinion.theme["theme"], "stance": opinion.stance, "refs": [ref]}
                for text, ref in self.desk.refs(unit).items()
                for opinion in self.opinions[text]
            ]
            findings.append({"theme": "other", "refs": "rest"})
            reply = checkpoint(self.desk, unit, self.script["summary"], findings)
            assert "error" not in reply, reply["assistantMessage"]
