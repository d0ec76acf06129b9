"""Shares of stances and net sentiment, after a review and in a sample, through the commands.

.venv/bin/python benchmarks/corrected_stances.py [--seeds 50] [--world NAME]...

Each seed draws true opinions on the twelve themes of `corrected_shares.py`, saves a model's labels
of them, and fills a blind review from the truth. The figures are those that a report would show.
"""

import argparse
import random
import sys
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from benchmarks.corrected_shares import NOISE, THEMES, Theme, figures_of, line_of
from benchmarks.corrected_whole import CODES, NAMES, fresh_copies, prepare
from tests.analysis.coding import save, texts_of
from tests.analysis.test_review import CHECKED, TEXT, THEME, Book
from tests.desk import Desk
from voc_hooks.analysis.counting import counting
from voc_hooks.analysis.figures.figure import FigureCounter
from voc_hooks.analysis.figures.intervals import wilson
from voc_hooks.analysis.figures.sentiment import sentiment
from voc_hooks.operations.caller import Caller
from voc_hooks.store.records import Selection

SIGNS = {"negative": "-", "neutral": "=", "positive": "+"}
# The themes take these chances of the three stances in turn.
MIXES = [(0.7, 0.1, 0.2), (0.4, 0.2, 0.4), (0.1, 0.1, 0.8)]
# The model is gloomy: it takes a stance for the next worse one, with this chance.
MISTAKEN_FOR = {"positive": "neutral", "neutral": "negative", "negative": "negative"}
STANCE_ERRORS = 0.2
BRANDS = ("Acme", "Bolt")
OF_BOTH_BRANDS = 0.3
ROUNDING = 1e-9


@dataclass(frozen=True)
class World:
    records: int = 1_000
    checked: int = 100
    sample: int = 0  # How many of the records are coded, if not all.
    most_a_person: int = 1  # Half of those who write several say the same in each.
    has_subjects: bool = False
    is_perfect: bool = False
    stance_errors: float = STANCE_ERRORS
    checks_stances: bool = True  # Or else the review leaves every stance empty.


class Opinion(NamedTuple):
    theme: str
    stance: str
    subject: str


class Comment(NamedTuple):
    """Noise has None for its opinions."""

    person: str
    truth: list[Opinion] | None
    by_model: list[Opinion] | None


class StanceTrial(NamedTuple):
    theme: Theme
    labelled_error: float
    error: float
    moved: float
    is_covered: bool
    width: float
    width_alone: float  # Of the checked rows alone.


class NetTrial(NamedTuple):
    theme: Theme
    labelled_error: float
    error: float
    is_covered: bool
    width: float


@dataclass
class Results:
    stances: list[StanceTrial] = field(default_factory=list)
    nets: list[NetTrial] = field(default_factory=list)
    nets_as_labelled: int = 0  # They have too few checked rows to be corrected.
    # For each theme, its stances' shares of records over its own share.
    sums: list[float] = field(default_factory=list)
    above_theme: int = 0  # The stances whose share of people is above their theme's.


def simulate(world: World, seeds: int) -> Results:
    draw = random.Random(1)
    writers = writers_of(world, draw)
    results = Results()
    for desk in fresh_copies(lambda desk: set_up(desk, world, writers), seeds):
        comments = comments_of(world, writers, draw)
        coded = save_labels(desk, comments)
        checked = review(desk, comments, world) if world.checked else []
        with Caller(str(desk.project)) as caller, caller.task() as task, counting(task) as store:
            study = Study(FigureCounter(task, store), list(comments.values()), coded, checked)
            study.measure(world, results)
    return results


def writers_of(world: World, draw: random.Random) -> dict[str, str]:
    """Give the writer of each text."""
    people: list[str] = []
    while len(people) < world.records:
        people += [f"user{len(people)}"] * draw.randint(1, world.most_a_person)
    return {f"This is comment {number}": people[number] for number in range(world.records)}


def set_up(desk: Desk, world: World, writers: dict[str, str]) -> None:
    rows = [(person, text) for text, person in writers.items()]
    prepare(desk, rows, "--sample", world.sample)
    if world.has_subjects:
        desk.ok("context", "codebook", "--subjects", "-", stdin="\n".join(BRANDS))


def comments_of(world: World, writers: dict[str, str], draw: random.Random) -> dict[str, Comment]:
    settled = {}
    for person in dict.fromkeys(writers.values()):
        if draw.random() < 0.5:
            settled[person] = true_opinions(world, draw)
    comments = {}
    for text, person in writers.items():
        if draw.random() < NOISE:
            comments[text] = Comment(person, None, None)
            continue
        truth = settled.get(person)
        if truth is None:
            truth = true_opinions(world, draw)
        comments[text] = Comment(person, truth, as_labelled(world, truth, draw))
    return comments


def true_opinions(world: World, draw: random.Random) -> list[Opinion]:
    opinions = []
    for name, theme in zip(NAMES, THEMES, strict=True):
        if draw.random() < theme.share:
            opinions += opinions_on(world, name, draw)
    return opinions


def opinions_on(world: World, name: str, draw: random.Random) -> list[Opinion]:
    subjects = [""]
    if world.has_subjects:
        subjects = draw.sample(BRANDS, 2 if draw.random() < OF_BOTH_BRANDS else 1)
    mix = MIXES[NAMES.index(name) % len(MIXES)]
    return [Opinion(name, draw.choices(list(SIGNS), mix)[0], subject) for subject in subjects]


def as_labelled(world: World, truth: list[Opinion], draw: random.Random) -> list[Opinion]:
    if world.is_perfect:
        return truth
    labels = []
    for name, theme in zip(NAMES, THEMES, strict=True):
        own = [opinion for opinion in truth if opinion.theme == name]
        if not own and draw.random() < theme.extra:
            labels += opinions_on(world, name, draw)
        elif draw.random() >= theme.missed:
            labels += [with_stance_error(world, opinion, draw) for opinion in own]
    return labels


def with_stance_error(world: World, opinion: Opinion, draw: random.Random) -> Opinion:
    if draw.random() < world.stance_errors:
        return opinion._replace(stance=MISTAKEN_FOR[opinion.stance])
    return opinion


def save_labels(desk: Desk, comments: dict[str, Comment]) -> list[Comment]:
    """Save the model's labels. Returns the comments that were coded."""
    coded = []
    while unit := desk.ok("context", "next")["unitId"]:
        lines = []
        for ref, text in texts_of(desk, unit).items():
            comment = comments[text]
            coded.append(comment)
            if comment.by_model is None:
                lines.append(f"{ref} noise")
            else:
                lines += [f"{ref} {written(opinion)}" for opinion in comment.by_model]
        reply = save(desk, unit, "\n".join([*lines, "rest other"]), summary="People talk.")
        assert "error" not in reply, reply
    return coded


def written(opinion: Opinion) -> str:
    label = CODES[NAMES.index(opinion.theme)] + SIGNS[opinion.stance]
    if opinion.subject:
        return f"{label}@{opinion.subject}"
    return label


def review(desk: Desk, comments: dict[str, Comment], world: World) -> list[Comment]:
    """Draw a blind review, fill it from the truth and import it. Returns the checked comments."""
    book = Book(desk, None, "--blind", "--size", world.checked)
    checked = []
    for row in book.rows():
        comment = comments[row[TEXT].value]
        checked.append(comment)
        row[CHECKED].value = "yes"
        for place, value in enumerate(cells_of(comment.truth, world)):
            row[THEME + place].value = value
    assert book.send()["problems"] == 0
    return checked


def cells_of(truth: list[Opinion] | None, world: World) -> list[str]:
    """Write a row's labels. Themes that have the same stance and subject share a cell."""
    if truth is None:
        return ["noise"]
    themes = defaultdict(list)
    for opinion in truth:
        themes[opinion.stance, opinion.subject].append(opinion.theme)
    cells = []
    for (stance, subject), names in themes.items():
        cells += ["; ".join(names), stance if world.checks_stances else ""]
        if world.has_subjects:
            cells.append(subject)
    return cells or ["other"]


@dataclass
class Study:
    counter: FigureCounter
    comments: list[Comment]
    coded: list[Comment]
    checked: list[Comment]

    def measure(self, world: World, results: Results) -> None:
        subject = BRANDS[0] if world.has_subjects else ""
        for name, theme in zip(NAMES, THEMES, strict=True):
            selection = Selection().where("theme", name)
            whole = self.counter.figure(selection)
            sides = [self.counter.figure(selection.where("stance", each)) for each in SIGNS]
            if whole.share_of_records:
                of_sides = sum(side.share_of_records for side in sides)
                results.sums.append(of_sides / whole.share_of_records)
            results.above_theme += sum(side.share > whole.share + ROUNDING for side in sides)
            results.stances += [self.stance_trial(name, theme, stance) for stance in SIGNS]
            net = self.net_trial(name, theme, subject)
            if net:
                results.nets.append(net)
            elif world.checked:
                results.nets_as_labelled += 1

    def stance_trial(self, name: str, theme: Theme, stance: str) -> StanceTrial:
        selection = Selection().where("theme", name).where("stance", stance)
        estimate = self.counter.figure(selection).estimate
        true = share_in(by_person(self.comments, "truth"), name, stance)
        labelled = share_in(by_person(self.coded, "by_model"), name, stance)
        checked = by_person(self.checked, "truth")
        low_alone, high_alone = wilson(len(holders(checked, name, stance)), len(checked))
        return StanceTrial(
            theme,
            labelled_error=abs(labelled - true),
            error=abs(estimate.share - true),
            moved=abs(estimate.share - labelled),
            is_covered=estimate.low - ROUNDING <= true <= estimate.high + ROUNDING,
            width=estimate.high - estimate.low,
            width_alone=high_alone - low_alone,
        )

    def net_trial(self, name: str, theme: Theme, subject: str) -> NetTrial | None:
        """There is none where a net is as labelled, or where nobody truly speaks of the theme."""
        selection = Selection().where("theme", name)
        if subject:
            selection = selection.where("subject", subject)
        shown = sentiment(self.counter, selection)
        true = net_in(by_person(self.comments, "truth"), name, subject)
        if shown.making == "as_labelled" or shown.limits is None or true is None:
            return None
        labelled = net_in(by_person(self.coded, "by_model"), name, subject) or 0
        low, high = shown.limits
        return NetTrial(
            theme,
            labelled_error=abs(labelled - true),
            error=abs(shown.net - true),
            is_covered=low - ROUNDING <= true <= high + ROUNDING,
            width=high - low,
        )


People = dict[str, list[Opinion]]  # The opinions of each person in the base.


def by_person(comments: list[Comment], maker: str) -> People:
    people: People = defaultdict(list)
    for comment in comments:
        opinions = getattr(comment, maker)
        if opinions is not None:
            people[comment.person] += opinions
    return people


def holders(people: People, name: str, stance: str, subject: str = "") -> set[str]:
    """Those who hold a stance on a theme. With no subject, it may be about any."""
    wanted = {Opinion(name, stance, each) for each in ([subject] if subject else ["", *BRANDS])}
    return {person for person, opinions in people.items() if not wanted.isdisjoint(opinions)}


def share_in(people: People, name: str, stance: str) -> float:
    return len(holders(people, name, stance)) / len(people)


def net_in(people: People, name: str, subject: str) -> float | None:
    sides = {stance: holders(people, name, stance, subject) for stance in SIGNS}
    speakers = set().union(*sides.values())
    if not speakers:
        return None
    return (len(sides["positive"]) - len(sides["negative"])) / len(speakers)


WORLDS = {
    "checked": World(),
    "perfect": World(is_perfect=True),
    "people": World(most_a_person=5),
    "subjects": World(has_subjects=True),
    # An interval of a sample alone allows for no errors in the labels.
    "sample": World(records=4_000, sample=400, checked=0, is_perfect=True),
    "sample-people": World(records=4_000, sample=400, checked=0, is_perfect=True, most_a_person=5),
    "sample-checked": World(records=4_000, sample=400),
    "unchecked-stances": World(checks_stances=False),
    "unchecked-right-stances": World(checks_stances=False, stance_errors=0),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=50)
    parser.add_argument("--world", action="append", choices=WORLDS)
    arguments = parser.parse_args()
    for name in arguments.world or WORLDS:
        results = simulate(WORLDS[name], arguments.seeds)
        print(line_of(f"{name}, stances", figures_of(results.stances)))
        if results.nets:
            print(line_of(f"{name}, {len(results.nets)} nets", figures_of(results.nets)))
        print(f"{name}: {results.nets_as_labelled} more nets are as labelled")
        sums = f"{min(results.sums):.1%} to {max(results.sums):.1%}"
        print(f"{name}: stances add up to {sums}, {results.above_theme} above", flush=True)


if __name__ == "__main__":
    main()
