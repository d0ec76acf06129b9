"""An attribute that is not known to be harmless reaches no file or model until released."""

import json
import shutil

import pytest

from tests.desk import SHARED, needs_shared
from tests.report.outputs import (
    MODEL,
    clients_files,
    code_everything,
    conclude,
    found,
    public_files,
)
from voc_hooks.mcp.server import run_tool

NAMES = ["Greta Lindqvist", "Tobias Okonkwo", "Ines Marchetti"]
PHONES = ["4155550133", "2125550188", "6175550142"]
SHOPS = ["Golden Wok", "Blue Lagoon", "Casa Verde"]


def table(desk, path, column, values, *more):
    """Twelve reviews, among which the three values take turns."""
    rows = []
    for number in range(12):
        text = f"The kettle in {path} costs too much, says review {number}."
        rows.append((text, 1 + number % 5, values[number % 3], *("yes" for _ in more)))
    desk.table(f"data/{path}", ("review", "rating", column, *more), *rows)


def as_model(desk, *arguments):
    return desk.run("context", *arguments, session=MODEL)


def answers_to_a_model(desk, column):
    commands = [
        ("prepare", "--root", "data", "--task", "Reviews"),
        ("status",),
        ("columns",),
        ("query",),
        ("query", "--by", column),
        ("query", "--where", f"{column}=nobody"),
        ("query", "--by", "no such field"),
        ("search", "kettle"),
        ("report",),
        ("review",),
    ]
    answers = {" ".join(each): as_model(desk, *each) for each in commands}
    answers["conclusions"] = conclude(desk, where=[f"{column}=nobody"])
    answers["packs"] = [desk.pack(unit) for unit in desk.units()]
    return {name: json.dumps(answer, ensure_ascii=False) for name, answer in answers.items()}


def groups(reply):
    return {group["value"]: group["records"] for group in reply["data"]["groups"]}


@pytest.mark.parametrize(
    ("column", "values"), [("Submitted by", NAMES), ("Kunde", NAMES), ("Callback", PHONES)]
)
def test_no_file_and_no_answer_has_the_values(desk, column, values):
    table(desk, "reviews.csv", column, values)
    desk.prepare()
    code_everything(desk)
    answers = answers_to_a_model(desk, column)
    assert len(clients_files(desk)) == 6
    assert found(values, answers | public_files(desk)) == []


@needs_shared
def test_accounts_that_reacted_are_shown_nowhere(desk):
    shutil.copytree(SHARED / "layouts/names-become-attribute/input", desk.project / "data")
    desk.prepare()
    code_everything(desk)
    answers = answers_to_a_model(desk, "Reacted by")
    assert found(["di_fenn42", "ed_rook9"], answers | public_files(desk)) == []


@pytest.fixture
def shops(desk):
    table(desk, "reviews.csv", "Lokal", SHOPS)
    desk.prepare("--question", "What puts people off?")
    code_everything(desk)
    return desk


def test_a_person_gets_the_column_and_a_model_is_told_how_to_release_it(shops):
    assert groups(shops.run("context", "query", "--by", "Lokal")) == dict.fromkeys(SHOPS, 4)
    assert shops.ok("context", "query", "--where", "Lokal=Casa Verde")["total"]["records"] == 4

    refused = as_model(shops, "query", "--by", "lok")
    assert refused["error"]["code"] == "held_back"
    assert "Lokal in reviews.csv" in refused["assistantMessage"]
    assert "confirm" in refused["assistantMessage"]


def test_a_tool_call_that_no_hook_announced_is_a_models(shops):
    shops.set(CLAUDE_PROJECT_DIR=shops.project)
    assert run_tool("voc_context_query", {"by": "Lokal"}, "unknown").error_code == "held_back"


@pytest.mark.parametrize("release", [("--confirm",), ("--set", "Lokal=attribute")])
def test_a_released_column_is_published(shops, release):
    before = shops.ok("context", "report")
    assert before["heldBack"] == ["Lokal"]
    assert "Lokal in reviews.csv" in before["message"]
    assert found(SHOPS, clients_files(shops)) == []

    shops.ok("context", "columns", *release)
    assert "heldBack" not in shops.ok("context", "report")
    files = clients_files(shops)
    assert all(shop in files[name] for shop in SHOPS for name in ("Reviews.html", "Reviews.xlsx"))
    assert groups(as_model(shops, "query", "--by", "Lokal")) == dict.fromkeys(SHOPS, 4)


def test_one_name_is_confirmed_in_one_layout_and_not_in_another(shops):
    shops.ok("context", "columns", "--confirm")
    table(shops, "late.csv", "Lokal", NAMES, "verified")
    shops.prepare()

    reply = as_model(shops, "query", "--by", "Lokal")
    assert groups(reply) == dict.fromkeys(SHOPS, 4) | {None: 12}
    assert "Lokal in late.csv" in reply["assistantMessage"]
    guessed = as_model(shops, "query", "--where", f"Lokal={NAMES[0]}")
    assert guessed["data"]["total"]["records"] == 0
    assert found(NAMES, answers_to_a_model(shops, "Lokal") | public_files(shops)) == []


def test_a_released_number_is_still_masked(desk):
    table(desk, "reviews.csv", "Callback", PHONES)
    desk.prepare()
    desk.ok("context", "columns", "--set", "Callback=attribute")
    code_everything(desk)
    assert sum(groups(as_model(desk, "query", "--by", "Callback")).values()) > 0
    assert found(PHONES, answers_to_a_model(desk, "Callback") | public_files(desk)) == []


def test_conclusions_that_cite_a_held_back_column_wait_for_it(shops):
    shops.ok("context", "columns", "--confirm")
    answer = "People mind the price. {people; Lokal=Blue Lagoon} of them ate by the sea."
    assert "error" not in conclude(shops, answer, where=["Lokal=Casa Verde"], claim="Tacos cost.")

    table(shops, "reviews.csv", "Lokal", SHOPS, "verified")  # This is another layout.
    waiting = shops.ok("context", "report")["message"]
    told = waiting.partition("They are still saved")[2]
    assert "Tacos cost." in told
    assert "ate by the sea" in told
    assert found([*SHOPS, "Tacos"], clients_files(shops)) == []

    shops.ok("context", "columns", "--confirm")
    shops.ok("context", "report")
    assert "Tacos cost." in clients_files(shops)["Reviews.md"]
    assert "4 of them ate by the sea" in clients_files(shops)["Reviews.md"]
