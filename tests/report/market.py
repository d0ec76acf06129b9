"""An invented export about a sunscreen, coded by rule: 10,000 comments, 150 notes, 24 months.

Planted in it: complaints of stinging rise in the second year, those of pilling fall, one viral note
is about fakes, the south minds the grease, and one month has no comments. Nothing else differs but
by chance.
"""

import json
import random
import tomllib
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from tests.report.conftest import checkpoint
from voc_hooks.analysis.figures.differences import months_between

WORDS = tomllib.loads(Path(__file__).with_name("market.toml").read_text(encoding="utf-8"))
MONTHS = months_between("2024-01", "2025-12")
EMPTY_MONTH = "2024-08"
NOTES = 150
SHARES = {
    "sting": 0.06,
    "grease": 0.12,
    "pill": 0.16,
    "price": 0.2,
    "size": 0.08,
    "shade": 0.1,
    "fake": 0.03,
}


@dataclass
class Comment:
    note: str
    user: str
    text: str
    likes: int
    month: str
    region: str
    labels: dict[str, str]  # A stance for each theme. None is noise.


class Market:
    def __init__(self, desk, language, size=10_000):
        self.desk, self.words, self._random = desk, WORDS[language], random.Random(1)
        self.themes = self.words["themes"]
        self._texts = set()
        ids = [f"{self._random.getrandbits(96):024x}" for _ in range(NOTES)]
        self.posted = {note: self._random.randrange(len(MONTHS)) for note in ids} | {ids[0]: 21}
        self.viral = ids[0]
        notes = self._random.choices(
            ids[1:], [1 / (n + 12) for n in range(NOTES - 1)], k=size - size // 20
        )
        self.comments = list(map(self._comment, [*[self.viral] * (size // 20), *notes]))
        self._write()
        desk.prepare("--question", self.words["question"], name=self.words["task"])
        self._code()
        conclusions = json.dumps(self.words["conclusions"], ensure_ascii=False)
        self.data = desk.ok(
            "context", "report", "--conclusions", desk.write("conclusions.json", conclusions)
        )
        self.page = desk.project / self.data["htmlPath"]

    def _comment(self, note):
        pick, words = self._random, self.words
        month = min(self.posted[note] + int(pick.expovariate(1.2)), len(MONTHS) - 1)
        month += MONTHS[month] == EMPTY_MONTH
        region = pick.choices(words["regions"], [5, 4, 4, 3, 2, 2])[0]
        shares = SHARES | {
            "sting": 0.06 + 0.014 * max(0, month - 10),
            "pill": 0.16 if month < 12 else 0.07,
        }
        shares |= {"grease": 0.3} if region == words["regions"][0] else {}
        shares |= {"fake": 0.85} if note == self.viral else {}
        themes = [theme for theme, share in shares.items() if pick.random() < share][:2]
        labels = {theme: pick.choice(self.themes[theme]["stances"]) for theme in themes}
        labels = labels or ({"other": "neutral"} if pick.random() < 0.3 else {})
        user = f"{pick.randrange(900) if pick.random() < 0.2 else pick.getrandbits(90):024x}"
        return Comment(
            note,
            user,
            self._text(labels),
            int(pick.paretovariate(1.1)) - 1,
            MONTHS[month],
            region,
            labels,
        )

    def _text(self, labels):
        """No two that say something are the same, or they would be flagged as planted."""
        pick, words = self._random.choice, self.words
        while labels:
            said = [
                pick(self.themes[name][stance] if name in SHARES else words["other"])
                for name, stance in labels.items()
            ]
            text = (
                pick(words["openers"])
                + words["and"].join(said)
                + pick(words["closers"])
                + pick(words["tails"])
            )
            if text not in self._texts:
                self._texts.add(text)
                return text
        return pick(words["noise"])

    def _write(self):
        pick, words, notes = self._random, self.words, []
        for number, (note, month) in enumerate(self.posted.items()):
            size = sum(comment.note == note for comment in self.comments)
            title = (
                f"{words['who'][number % 15]}{words['what'][number // 15]}"
                if number
                else words["viral"]
            )
            body = words["body"] + " ".join(
                f"#{tag}[话题]#" for tag in pick.sample(words["tags"], pick.randint(1, 3))
            )
            figures = (size * pick.randint(20, 40), size * pick.randint(5, 15), size + size // 5)
            notes.append(
                (
                    note,
                    title,
                    body,
                    "writer",
                    words["keywords"][number % 3],
                    f"{MONTHS[month]}-01",
                    *figures,
                )
            )
        header = (
            "note_id",
            "title",
            "desc",
            "user_id",
            "source_keyword",
            "time",
            "liked_count",
            "collected_count",
        )
        self.desk.table("data/notes.csv", (*header, "comment_count"), *notes)
        rows = [
            (
                f"comment{n:05}",
                each.note,
                each.user,
                each.text,
                each.likes,
                f"{each.month}-{n % 27 + 2:02}",
                each.region,
            )
            for n, each in enumerate(self.comments)
        ]
        rows.append(
            (
                "comment-own",
                self.viral,
                "writer",
                words["reply"],
                9,
                "2025-10-03",
                words["regions"][1],
            )
        )
        header = (
            "comment_id",
            "note_id",
            "user_id",
            "content",
            "like_count",
            "create_time",
            words["region"],
        )
        self.desk.table("data/comments.csv", header, *rows, *rows[:40])

    def _code(self):
        book = [
            {name: theme[name] for name in ("theme", "definition", "group")}
            for theme in self.themes.values()
        ]
        self.desk.ok("context", "codebook", "--set", self.desk.write("book.json", json.dumps(book)))
        for number, note in enumerate(self.posted):
            refs, found = self.desk.refs(note), defaultdict(set)
            for comment in (comment for comment in self.comments if comment.note == note):
                for name, stance in (comment.labels or {"noise": "neutral"}).items():
                    found[self.themes[name]["theme"] if name in SHARES else name, stance].add(
                        refs[comment.text]
                    )
            findings = [
                {"theme": theme, "stance": stance, "refs": list(own)}
                for (theme, stance), own in found.items()
            ]
            summary = self.words["summaries"][min(number, 1 + number % 3)]
            reply = checkpoint(self.desk, note, summary, findings)
            assert "error" not in reply, reply
