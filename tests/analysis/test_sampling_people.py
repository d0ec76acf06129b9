"""A sample of material in which people have several records."""

import random
import sqlite3
from collections import Counter

import pytest

from tests.analysis.coding import clone, label_all, query, set_codebook
from voc_hooks.analysis.coding.sampling import Sample, cap_for
from voc_hooks.analysis.figures.sample_intervals import SampleIntervals
from voc_hooks.store.draws import RANKS, Draws
from voc_hooks.store.material import MaterialStore
from voc_hooks.store.records import FIRST_IN_BASE, RecordStore, Selection


def write(desk, sizes, name="a"):
    """Give each person so many comments. Four people in five call it dear, and only once."""
    rows = []
    for person, size in enumerate(sizes):
        for turn in range(size):
            word = "太贵" if turn == 0 and person % 5 else "物流"
            user = f"{name}{person}"
            rows.append((f"{user}-{turn}", user, f"{word} {user} {turn}"))
    desk.table(f"data/{name}.csv", ("comment_id", "user_id", "content"), *rows)


def sample(desk, size):
    """Code a sample, and count what was read of each person."""
    desk.prepare("--sample", size, name="评论")
    set_codebook(desk)
    return Counter(text.split()[1] for text in label_all(desk))


def test_a_person_is_drawn_with_all_their_records(desk):
    write(desk, [5] * 200)
    first = sample(desk, 198)
    assert list(first.values()) == [5] * 40
    price = query(desk, "--theme", "价格")
    low, high = price["interval"]
    assert 0.5 < low < 0.8 < high and "sharesOf" not in price
    clone(desk)
    more = sample(desk, 300)
    assert list(more.values()) == [5] * 20 and not first.keys() & more.keys()
    write(desk, [5] * 200, name="b")
    late = sample(desk, 300)
    assert set(late.values()) == {5} and 40 < len(late) < 80
    assert "interval" in query(desk, "--theme", "价格")


def test_a_very_busy_account_does_not_swamp_it(desk):
    write(desk, [500] + [1] * 100)
    read = sample(desk, 150)
    assert read["a0"] == 20 and len(read) == 101
    assert "1 个高频账号的 480 条记录" in desk.text(desk.ok("context", "report")["reportPath"])
    assert "interval" in query(desk, "--theme", "价格")


def test_a_few_people_with_many_records_are_drawn_by_record(desk):
    write(desk, [50] * 6)
    read = sample(desk, 60)
    assert read.total() == 60 and len(read) == 6


SIZES = {
    "one": lambda pick: [1] * 3_000,
    "five": lambda pick: [5] * 600,
    "unequal": lambda pick: [min(80, int(pick.paretovariate(1.2))) for _ in range(1_200)],
    "one giant": lambda pick: [1_000] + [pick.choice((1, 1, 2, 6)) for _ in range(800)],
}
# The chance that a record has the theme, from its writer's leaning and number of records.
THEMES = {
    "any record": lambda leaning, size: 0.26,
    "rare": lambda leaning, size: 0.02,
    "some people always": lambda leaning, size: leaning < 0.3,
    "busy people": lambda leaning, size: 0.8 if size > 4 else 0.1,
}


def population(path, sizes, pick):
    """Store people's records, and give the ids of those with each theme."""
    material = MaterialStore(str(path))
    rows = []
    having = {theme: [] for theme in THEMES}
    for size in sizes:
        person = pick.getrandbits(60)
        leaning = pick.random()
        for _ in range(size):
            record = pick.getrandbits(60)
            rows.append((record, person, person if size > 1 else None, FIRST_IN_BASE))
            for theme, chance in THEMES.items():
                if pick.random() < chance(leaning, size):
                    having[theme].append(record)
    with sqlite3.connect(material.path) as database:
        database.executemany(
            "INSERT INTO records (id, person, regular, labels, unit, voice)"
            " VALUES (?, ?, ?, ?, 'all', 'customer')",
            rows,
        )
    return material, having


@pytest.mark.parametrize("shape", SIZES)
def test_the_intervals_hold_both_true_shares(tmp_path, shape):
    """The product's own draw and intervals, with 150 seeds and four themes."""
    pick = random.Random(22)
    material, having = population(tmp_path / "material.db", SIZES[shape](pick), pick)
    store = RecordStore(material)
    draws = Draws(material)
    whole = store.count(Selection())
    truths = {theme: store.count(Selection(ids=tuple(ids))) for theme, ids in having.items()}
    cap = cap_for(draws.records_a_person(()), 400)
    held = Counter()
    for seed in range(150):
        last_rank = draws.lowest(seed, (), 400, cap=cap)[-1].rank
        drawn = {record.id for record in draws.lowest(seed, (), up_to=last_rank, cap=cap)}
        assert 400 <= len(drawn) < 400 + cap
        past_the_cap = draws.past_the_cap(seed, (), cap)
        chosen = Sample(len(drawn), whole.records, True, last_rank / RANKS, cap, past_the_cap)
        intervals = SampleIntervals(store, chosen)
        within = Selection(ids=tuple(drawn))
        base = store.count(within)
        for theme, truth in truths.items():
            selection = Selection(ids=tuple(drawn.intersection(having[theme])))
            count = store.count(selection)
            low, high = intervals.of_people(count, within, base)
            held["people", theme] += low <= truth.people / whole.people <= high
            low, high = intervals.of_records(selection, count, within, base)
            held["records", theme] += low <= truth.records / whole.records <= high
    for measure in ("people", "records"):
        coverage = [held[measure, theme] / 150 for theme in THEMES]
        print(shape, measure, coverage)
        assert sum(coverage) / len(coverage) >= 0.93 and min(coverage) >= 0.88
