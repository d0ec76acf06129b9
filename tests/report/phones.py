"""Comments on three brands of phone, with labels from which a test can count for itself."""

import json
import random
from typing import NamedTuple

from tests.report.conftest import checkpoint
from voc_hooks.analysis.coding.subjects import Subjects
from voc_hooks.operations.caller import Caller

NAMES = {
    "en": ("vivo", "Huawei", "Xiaomi", "Oddity", "Camera", "Battery", "Price"),
    "zh": ("vivo", "华为", "小米", "冷门牌", "拍照", "续航", "价格"),
}
WORDS = {
    "en": {"positive": "{0} {1} is lovely", "negative": "{0} {1} is poor"},
    "zh": {"positive": "{0}的{1}真的很不错", "negative": "{0}的{1}实在太差了"},
}
REGIONS = {"en": ("North", "South", "East"), "zh": ("江苏", "浙江", "广东")}


class Comment(NamedTuple):
    text: str
    user: str
    region: str
    month: str
    labels: set  # Of (theme, stance, subject).


class Phones:
    def __init__(self, desk, language="en"):
        self.desk = desk
        self.comments = list(_comments(language))
        rows = [
            (f"c{number}", each.user, each.text, each.region, f"{each.month}-09", number % 7)
            for number, each in enumerate(self.comments)
        ]
        header = ("comment_id", "user_id", "content", "region", "create_time", "like_count")
        desk.table("data/comments.csv", header, *rows)
        desk.prepare(name="Phones" if language == "en" else "手机")
        own, *others = NAMES[language][:4]
        subjects = [{"subject": own, "own": True}, *({"subject": name} for name in others)]
        subjects[2]["aliases"] = ["Redmi"]
        _define(desk, subjects)
        labels = {each.text: each.labels for each in self.comments}
        for unit in desk.units():
            desk.pages(unit)
            findings = [
                {"theme": theme, "stance": stance, "subject": subject, "refs": [ref]}
                for text, ref in desk.refs(unit).items()
                for theme, stance, subject in sorted(labels[text])
            ]
            reply = checkpoint(desk, unit, "People talk.", findings)
            assert "error" not in reply, reply

    def people(self, theme=None, stance=None, subject=None, test=lambda comment: True):
        """Count the people with one label that has all of these. `...` is any subject."""

        def fits(label):
            has_subject = bool(label[2]) if subject is ... else subject in (None, label[2])
            return theme in (None, label[0]) and stance in (None, label[1]) and has_subject

        held = [each for each in self.comments if test(each) and any(map(fits, each.labels))]
        return len({each.user for each in held})

    def conclude(self, *findings, answer="People compare phones.", **more):
        listed = [{"claim": "So they say.", "action": "Act.", **each} for each in findings]
        given = json.dumps({"answer": answer, "findings": listed, **more})
        return self.desk.run("context", "report", "--conclusions", "-", stdin=given)

    def file(self, suffix):
        [path] = (self.desk.project / "outputs/voc-context/final").glob(f"[P手]*[s机].{suffix}")
        return path

    @property
    def markdown(self):
        return self.file("md").read_text(encoding="utf-8")


def _define(desk, subjects):
    with Caller(str(desk.project)) as caller, caller.task() as task:
        for each in subjects:
            Subjects(task).define(each["subject"], each.get("aliases", ()), is_own=each.get("own"))


def _comments(language):
    vivo, huawei, xiaomi, oddity, camera, battery, price = NAMES[language]
    liked = {(vivo, camera): 0.9, (xiaomi, battery): 0.1, (huawei, battery): 0.8}
    chance = random.Random(7)
    for number in range(420):
        region = chance.choice(REGIONS[language])
        theme = chance.choice([camera, battery, price])
        if region == REGIONS[language][0] and chance.random() < 0.5:
            theme = price
        brands = chance.choices([vivo, huawei, xiaomi, ""], [3, 5, 5, 2], k=1 + (number % 3 == 0))
        if number < 2:
            brands = [oddity]
        labels = set()
        for brand in dict.fromkeys(brands):
            is_liked = chance.random() < liked.get((brand, theme), 0.5)
            labels.add((theme, "positive" if is_liked else "negative", brand))
        if len(labels) > 1:
            labels = {label for label in labels if label[2]}
        if theme != price and number % 5 == 0:
            labels.add((price, "negative", ""))
        parts = [WORDS[language][each[1]].format(each[2], each[0]) for each in sorted(labels)]
        text = f"{', '.join(parts).strip().lstrip('的')} ({number})"
        yield Comment(text, f"user{number % 380}", region, f"2026-0{1 + number % 6}", labels)
