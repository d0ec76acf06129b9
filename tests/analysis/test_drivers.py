"""`context drivers`, and drivers in the report, on tables whose truth is known."""

import json
import random
import re
from itertools import product
from pathlib import Path

import numpy as np
import pytest
import statsmodels.api as sm

from tests.analysis.coding import label_all, set_codebook, texts_of
from tests.report.conftest import checkpoint

CODEBOOK = "b|Battery|Its life\nx|Box|The packing\np|Price|The cost\ns|Smell|The odour"
RULES = {"battery": "b-", "box": "x-", "price": "p-", "smell": "s-", "spam": "noise"}
WORDS = ("battery", "box", "price")


def reviews(count=240, seed=1):
    """The battery costs two stars and the price one. The box only travels with the battery."""
    chance = random.Random(seed)
    for number in range(count):
        battery = chance.random() < 0.3
        has = (battery, chance.random() < (0.7 if battery else 0.1), chance.random() < 0.25)
        words = [word for word, is_there in zip(WORDS, has, strict=True) if is_there]
        stars = 5 - 2 * has[0] - has[2] - chance.choice((0, 1))
        yield f"My thoughts, take {number}: {' and '.join(words) or 'fine'}", stars


def code(desk, header, rows, rules=RULES):
    desk.table("data/reviews.csv", header, *rows)
    desk.prepare()
    set_codebook(desk, CODEBOOK)
    label_all(desk, rules, rest="other")


def drivers(desk, *flags):
    data = desk.ok("context", "drivers", *flags)
    return data | {"of": {each["theme"]: each for each in data["drivers"]}}


def expected(rows):
    columns = np.array([[word in text for word in WORDS] for text, _ in rows], dtype=float)
    fitted = sm.OLS([value * 1.0 for _, value in rows], sm.add_constant(columns)).fit()
    return dict(zip(("Battery", "Box", "Price"), fitted.params[1:], strict=True))


def effects(data):
    return {theme: each["effect"] for theme, each in data["of"].items()}


def report(desk, answer):
    conclusions = json.dumps({"answer": answer})
    return desk.run("context", "report", "--conclusions", "-", stdin=conclusions)


def test_what_costs_the_most_stars_is_first(desk):
    rows = list(reviews())
    unrated = [(f"The battery, unrated {n}", "") for n in range(7)]
    noise = [(f"Some spam {n}", 1) for n in range(5)]
    code(desk, ("review", "rating"), [*rows, *unrated, *noise])
    data = drivers(desk)
    assert data["outcome"] == "rating" and effects(data) == pytest.approx(expected(rows))
    first = data["drivers"][0]
    assert (first["theme"], first["stance"]) == ("Battery", "negative")
    assert first["records"] == sum("battery" in text for text, _ in rows)
    assert first["impact"] == pytest.approx(first["effect"] * first["records"] / len(rows))
    assert data["of"]["Box"]["low"] < 0 < data["of"]["Box"]["high"]
    assert data["leftOut"] == {"noOutcome": 7, "uncoded": 0, "noise": 5}
    assert "associations" in data["message"]


def test_a_respondents_answers_are_one_response(desk):
    rows = list(reviews())
    header = ("What did you dislike?", "What should we improve?", "nps")
    answers = [
        (text.replace("price", "it"), f"Well {n}, do look at {'price' * ('price' in text)}", 2 * y)
        for n, (text, y) in enumerate(rows)
    ]
    code(desk, header, answers)
    assert desk.ok("context", "query")["total"]["records"] == 2 * len(rows)
    data = drivers(desk)
    assert data["responses"] == len(rows)
    assert effects(data) == pytest.approx(expected([(text, 2 * y) for text, y in rows]))


def test_one_persons_many_reviews_make_no_driver(desk):
    rows = [(*row, f"user{n}") for n, row in enumerate(reviews())]
    rows += [(f"That smell again, day {n}", 1, "user1") for n in range(30)]
    code(desk, ("review", "rating", "user_id"), rows)
    data = drivers(desk)
    assert data["people"] == 240
    assert data["rare"] == [{"theme": "Smell", "stance": "negative"}]


def test_a_poor_products_themes_are_not_blamed_for_its_baseline(desk):
    rows = []
    for n in range(200):
        is_poor = n % 2
        has_box = n % 10 < 8 if is_poor else n % 10 < 2
        text = f"Take {n} on the {'box' if has_box else 'thing'}"
        rows.append((text, 4 - 2 * is_poor + n // 10 % 2, "Kettle" if is_poor else "Toaster"))
    code(desk, ("review", "rating", "product"), rows)
    assert effects(drivers(desk)) == pytest.approx({"Box": 0})
    assert drivers(desk, "--where", "product=Kettle")["responses"] == 100
    refusal = desk.run("context", "drivers", "--where", "product=Ketle")
    assert refusal["error"]["code"] == "no_such_value" and "Kettle" in refusal["assistantMessage"]
    assert desk.refused("context", "drivers", "--where", "theme=Box") == "bad_filter"


def test_files_that_are_sorted_by_rating_get_no_baselines(desk):
    rows = list(reviews())
    desk.table("data/bad.csv", ("review", "rating"), *(row for row in rows if row[1] < 4))
    code(desk, ("review", "rating"), [row for row in rows if row[1] >= 4])
    assert effects(drivers(desk)) == pytest.approx(expected(rows))


def test_two_scales_are_not_mixed(desk):
    longer = [(f"Other {text}", 2 * stars) for text, stars in reviews(80, seed=2)]
    desk.table("data/ten.csv", ("review", "rating"), *longer)
    code(desk, ("review", "rating"), reviews(80))
    assert drivers(desk)["tooLittle"]["reason"] == "scales"
    assert drivers(desk, "--where", "file=ten")["drivers"]


def test_themes_that_always_go_together_share_one_effect(desk):
    rows = [(text.replace("battery", "battery smell"), stars) for text, stars in reviews()]
    code(desk, ("review", "rating"), rows)
    data = drivers(desk)
    (both,) = data["together"]
    assert [term["theme"] for term in both["terms"]] == ["Battery", "Smell"]
    assert both["effect"] == pytest.approx(expected(rows)["Battery"])
    assert set(data["of"]) == {"Box", "Price"}


def test_with_one_theme_each_effects_are_from_the_average(desk):
    rows = [(f"Take {n}: {WORDS[n % 3]}", 1 + n % 3 + n // 3 % 2) for n in range(120)]
    code(desk, ("review", "rating"), rows)
    assert effects(drivers(desk)) == pytest.approx({"Battery": -1, "Box": 0, "Price": 1})


def test_a_yes_or_no_is_an_outcome_and_others_are_refused(desk):
    rows = [(text, stars < 4) for text, stars in reviews()]
    code(desk, ("review", "是否退货"), [(text, "是" if yes else "否") for text, yes in rows])
    for flags in ((), ("--outcome", "month"), ("--outcome", "nothing")):
        refusal = desk.run("context", "drivers", *flags)
        assert "error" in refusal and "是否退货" in refusal["assistantMessage"]
    data = drivers(desk, "--outcome", "退货")
    assert effects(data) == pytest.approx(expected(rows))
    reply = report(desk, "Returns: {Battery.negative.effect; outcome=是否退货}.")
    text = Path(reply["data"]["reportPath"]).read_text(encoding="utf-8")
    assert f"{100 * expected(rows)['Battery']:+.1f} percentage points" in text
    assert "What drives" not in text


def test_a_held_back_outcome_is_refused_to_a_model(desk):
    rows = [(text, 20_000 * stars + n + 0.5) for n, (text, stars) in enumerate(reviews(80))]
    code(desk, ("review", "zeta"), rows)
    reply = desk.run("context", "drivers", "--outcome", "zeta", session="one")
    assert reply["error"]["code"] == "held_back"
    assert "zeta" not in desk.run("context", "drivers", session="one")["assistantMessage"]


def test_too_little_data_says_how_much_would_do(desk):
    code(desk, ("review", "rating"), reviews(40))
    data = drivers(desk)
    assert data["drivers"] == [] and data["tooLittle"] == {"reason": "people", "needed": 50}
    assert "error" in report(desk, "It costs {Battery.negative.effect}.")
    text = Path(report(desk, "The battery.")["data"]["reportPath"]).read_text(encoding="utf-8")
    assert "too little data" in text


def test_the_report_shows_and_cites_effects(desk):
    rows = list(reviews())
    code(desk, ("review", "rating"), rows)
    effect = f"{expected(rows)['Battery']:+.2f}"
    assert f"Battery.negative: {effect}" in desk.ok("context", "report", session="one")["message"]
    data = report(desk, "It costs {Battery.negative.effect}, or {Battery.impact} in all.")["data"]
    text = Path(data["reportPath"]).read_text(encoding="utf-8")
    assert f"It costs {effect} (95% interval" in text
    assert "Complaints about “Battery” weigh most on the average" in text
    assert re.search(rf"\| Battery \(negative\) \|.*{effect[1:]}", text)
    assert 'id="drivers"' in Path(data["htmlPath"]).read_text(encoding="utf-8")


@pytest.mark.parametrize("has_column", [True, False])
def test_a_complaint_about_a_rival_is_none_about_the_product(desk, has_column):
    rows = list(reviews())
    rivals = [(f"Take {n}: my old Bolt died by noon", 5 - n % 2) for n in range(40)]
    header = ("review", "rating", "brand" if has_column else "channel")
    desk.table("data/reviews.csv", header, *((*row, "Acme") for row in [*rows, *rivals]))
    desk.prepare()
    set_codebook(desk, CODEBOOK)
    unit = desk.ok("context", "next")["unitId"]
    texts = texts_of(desk, unit)
    about = {
        "battery": {"theme": "Battery", "subject": "Acme"},
        "Bolt": {"theme": "Battery", "subject": "Bolt"},
        "box": {"theme": "Box", "subject": "Acme"},
        "price": {"theme": "Price", "subject": "Acme"},
    }
    findings = [
        label | {"stance": "negative", "refs": [ref for ref in texts if word in texts[ref]]}
        for word, label in about.items()
    ]
    reply = checkpoint(desk, unit, "Read.", [*findings, {"theme": "other", "refs": "rest"}])
    assert "error" not in reply, reply
    data = drivers(desk)
    assert effects(data) == pytest.approx(expected(rows))
    assert ("other brands" in data["message"]) == has_column
    own = drivers(desk, "--where", "subject=Acme")
    assert own["of"]["Battery"]["records"] == sum("battery" in text for text, _ in rows)
    assert effects(own) == pytest.approx(effects(data))


def test_one_file_may_have_reviews_of_several_brands(desk):
    brands = ("Acme", "Bolt", "Core")
    said = [(text, stars) for text, stars in reviews(450) if "fine" not in text]
    rows = [(f"{brands[n % 3]}. {text}", stars) for n, (text, stars) in enumerate(said)]
    desk.table("data/reviews.csv", ("review", "rating"), *rows)
    desk.prepare()
    set_codebook(desk, CODEBOOK)
    unit = desk.ok("context", "next")["unitId"]
    texts = texts_of(desk, unit)
    findings = []
    for brand, word in product(brands, WORDS):
        refs = [ref for ref, text in texts.items() if brand in text and word in text]
        label = {"theme": word.title(), "subject": brand, "stance": "negative"}
        findings.append(label | {"refs": refs})
    assert "error" not in checkpoint(desk, unit, "Read.", findings)

    data = drivers(desk)
    assert data["of"]["Battery"]["records"] == sum("battery" in text for text, _ in rows)
    assert "the only one that it speaks of" in data["message"]
    bolt = [row for row in rows if "Bolt" in row[0]]
    of_bolt = drivers(desk, "--where", "subject=Bolt")
    assert of_bolt["responses"] == len(bolt)
    assert effects(of_bolt) == pytest.approx(expected(bolt))


def test_a_sample_is_fitted_on_what_was_coded(desk):
    rows = list(reviews(400))
    desk.table("data/reviews.csv", ("review", "rating"), *rows)
    desk.prepare("--sample", 150)
    set_codebook(desk, CODEBOOK)
    read = label_all(desk, RULES, rest="other")
    data = drivers(desk)
    assert data["leftOut"]["uncoded"] == 250 and "Only a sample" in data["message"]
    assert effects(data) == pytest.approx(expected([row for row in rows if row[0] in read]))


def test_each_value_of_a_subject_column_is_what_its_rows_rate(desk):
    rows = list(reviews())
    acme = [(text, stars, "Acme") for text, stars in rows]
    bolt = [(f"Also {text}", stars - 0.5, "Bolt") for text, stars in rows]
    desk.table("data/reviews.csv", ("review", "rating", "maker"), *acme, *bolt)
    desk.prepare()
    desk.ok("context", "columns", "--set", "maker=subject")
    set_codebook(desk, CODEBOOK)
    label_all(desk, RULES, rest="other")
    data = drivers(desk)
    assert effects(data) == pytest.approx(expected(rows))
    assert data["of"]["Battery"]["records"] == 2 * sum("battery" in text for text, _ in rows)
    assert drivers(desk, "--where", "subject=Bolt")["responses"] == len(rows)


@pytest.mark.parametrize("own_size", [240, 20])
def test_the_clients_own_rating_is_explained_where_it_has_data_enough(desk, own_size):
    acme = list(reviews(own_size))
    bolt = [(f"Also {text}", 3 + n % 3) for n, (text, _) in enumerate(reviews(seed=2))]
    rows = [*((*row, "Acme") for row in acme), *((*row, "Bolt") for row in bolt)]
    desk.table("data/reviews.csv", ("review", "rating", "maker"), *rows)
    desk.prepare()
    desk.ok("context", "columns", "--set", "maker=subject")
    set_codebook(desk, CODEBOOK)
    desk.ok("context", "codebook", "--subjects", "-", stdin="Acme||own")
    label_all(desk, RULES, rest="other")

    pooled = drivers(desk, "--where", "subject=all")
    assert (pooled["responses"], sorted(pooled["subjects"])) == (len(rows), ["Acme", "Bolt"])
    assert "taken together" in pooled["message"] and "alone" not in pooled["message"]
    data = drivers(desk)
    if own_size == 240:
        whose = "Acme"
        assert (data["responses"], data["subjects"]) == (240, ["Acme"])
        assert effects(data) == pytest.approx(expected(acme))
    else:
        whose = "Bolt, Acme, taken together"
        assert effects(data) == effects(pooled)
        assert "too little data for Acme alone" in data["message"]
    assert f"responses that rate {whose}." in data["message"]
    reply = report(desk, "The battery is worth {Battery.negative.effect}.")
    markdown = desk.text(reply["data"]["reportPath"])
    assert f"responses that rate {whose}." in markdown and f"(for {whose}; 95%" in markdown


def test_a_burst_makes_no_driver(desk):
    rows = list(reviews())
    honest = [(*row, f"user{n}", "2025-01-15") for n, row in enumerate(rows)]
    smear = "Never buy from these people, the box came crushed and wet"
    burst = [(smear + "!" * n, 1, f"shill{n % 15}", f"2025-12-1{n % 6}") for n in range(30)]
    code(desk, ("review", "rating", "user_id", "date"), [*honest, *burst])
    data = drivers(desk)
    assert (data["responses"], data["inBursts"]) == (240, 30)
    assert effects(data) == pytest.approx(expected(rows))
    assert "error" in desk.run("context", "drivers", "--where", "burst=all")
