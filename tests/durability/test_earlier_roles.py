"""A task of format 2 keeps the roles that it was counted by, unless the values belie them."""

import json

import pytest

from tests.analysis.coding import query, sizes
from tests.durability import study

SAID = "The lid came loose on day {} of using it"


def as_format_2_left_it(desk, roles):
    """Turn the public files into format 2's, with these guesses, and open a clone of them."""
    desk.prepare()
    path = desk.project / study.OUTPUTS / "file-manifest.json"
    manifest = json.loads(path.read_bytes())
    manifest["formatVersion"] = 2
    (table,) = manifest["files"][0]["tables"]
    del table["layout"]
    for column in table["roles"]:
        column["role"] = roles.get(column["name"], column["role"])
    path.write_text(json.dumps(manifest), encoding="utf-8")
    study.copy(desk, "clone", "*.db")


def test_a_guess_that_is_gone_still_holds_and_publishes_nothing(desk):
    rows = [(SAID.format(n), 7 + n % 3, ("Ada Quill", "Bo Marsh")[n % 2]) for n in range(6)]
    desk.table("data/a.csv", ("review", "Guest_Score", "Kunde"), *rows)
    as_format_2_left_it(desk, {"Guest_Score": "rating"})
    assert sizes(desk, "rating") == {7: 2, 8: 2, 9: 2}
    assert desk.manifest()["data/a.csv"]["tables"][0]["heldBackAttributes"] == ["Kunde"]


def test_a_guess_that_the_values_belie_is_dropped(desk):
    rows = [(SAID.format(n), f"2024-05-01 10:00:0{n}", f"202{n}-03-01") for n in range(3)]
    desk.table("data/a.csv", ("review", "created_at", "day"), *rows)
    as_format_2_left_it(desk, {"created_at": "date", "day": "attribute"})
    assert sizes(desk, "month") == {"2020-03": 1, "2021-03": 1, "2022-03": 1}


@pytest.mark.parametrize(("account", "nickname"), [("user_id", "Kunde"), ("Konto", "nickname")])
def test_people_are_still_counted_by_the_id_beside_their_nickname(desk, account, nickname):
    rows = [(SAID.format(n), f"k81f2a0c{n}", ("Ada Quill", "Bo Marsh")[n % 2]) for n in range(6)]
    desk.table("data/a.csv", ("review", account, nickname), *rows)
    as_format_2_left_it(desk, {account: "person", nickname: "person"})
    assert query(desk)["total"]["people"] == 6
