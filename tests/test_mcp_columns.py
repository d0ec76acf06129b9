"""Each field of the `columns` tool, sent to the real server, changes how the files are read."""

import json
import os
import sys

import anyio
import pytest
from mcp import Client, StdioServerParameters

from tests.analysis.coding import every_record, sizes
from tests.material.test_readings import WORDS, columns, reviews, texts
from tests.rig import REPO


def send(desk, *calls):
    """Make these calls of the tool in one connection. Each must be accepted."""
    env = os.environ | {"VOC_PYTHON": sys.executable}
    server = StdioServerParameters(
        command=str(REPO / "bin/claude-voc"), args=["mcp"], env=env, cwd=desk.project
    )

    async def talk():
        async with Client(server) as client:
            return [await client.call_tool("voc_context_columns", call) for call in calls]

    for result in anyio.run(talk):
        assert not result.is_error, result.content[0].text


@pytest.mark.parametrize(
    ("call", "left"),
    [
        ({"drop": ["verdict=superb"]}, [1, 2, 4, 5]),
        ({"reply": ["kind=advert"]}, [0, 1, 3, 4]),
        ({"repeat": ["verdict"]}, [0, 1, 2]),
    ],
    ids=["drop", "reply", "repeat"],
)
def test_rows_stop_counting(desk, call, left):
    reviews(desk)
    desk.prepare()
    assert texts(desk) == WORDS
    send(desk, call)
    assert texts(desk) == [WORDS[row] for row in left]
    # Only the company's reply is still there to be read.
    assert (WORDS[5] in desk.pack(*desk.units())) == ("repeat" not in call)


def test_map(desk):
    reviews(desk)
    desk.prepare()
    maps = ["verdict:superb=5", "verdict:fine=3", "verdict:poor=1"]
    send(desk, {"set": ["verdict=rating"], "map": maps})
    assert sizes(desk, "rating") == {5: 2, 3: 2, 1: 2}


def test_list(desk):
    adverts = [{"content": f"Buy {number} today and get one for free"} for number in range(9)]
    said = [{"content": words} for words in WORDS]
    desk.write("data/a.json", json.dumps({"adverts": adverts, "said": said}))
    desk.prepare()
    assert texts(desk) != WORDS
    send(desk, {"list": ["said"]})
    assert texts(desk) == WORDS


def test_encoding(desk):
    russian = [f"Чайник закипает быстро но крышка болтается {n}" for n in range(6)]
    desk.write("data/a.csv", "\n".join(["content", *russian]).encode("koi8-r"))
    desk.prepare()
    assert texts(desk) != russian
    send(desk, {"encoding": ["koi8-r"]})
    assert texts(desk) == russian


def test_time_zone(desk):
    desk.table("data/a.csv", ["content", "date"], [WORDS[0], "2024-07-01T22:30:00Z"])
    desk.prepare()
    assert every_record(desk)[0]["date"] == "2024-07-01"
    send(desk, {"timeZone": "UTC+8"})
    assert every_record(desk)[0]["date"] == "2024-07-02"


def test_reset(desk):
    reviews(desk)
    desk.prepare()
    columns(desk, "--drop", "kind=advert")
    assert texts(desk) != WORDS
    send(desk, {"reset": ["kind"]})
    assert sorted(texts(desk)) == sorted(WORDS)


def test_confirm(desk):
    reviews(desk)
    desk.prepare()
    assert not columns(desk)["tables"][0]["confirmed"]
    send(desk, {}, {"confirm": True})
    assert columns(desk)["tables"][0]["confirmed"]
