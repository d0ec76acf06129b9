"""Each export gives its expected.json: with no flags, or else with a doubt and one correction."""

import json
import shutil
from pathlib import Path

import pytest

from tests.analysis.coding import every_record, query, sizes
from tests.desk import SHARED

OWN = Path(__file__).with_name("exports")
CASES = [
    path.parent
    for folder in (OWN, SHARED / "exports")
    for path in sorted(folder.glob("*/expected.json"))
]


def reading_of(desk, answer, expected):
    records, packs = every_record(desk), "\n".join(desk.pack(unit) for unit in desk.units())
    texts = [record["text"] for record in records]
    found = query(desk)["total"] | {
        "dated": sum(bool(record["date"]) for record in records),
        "rated": sum(record["rating"] is not None for record in records),
        "questions": len(sizes(desk, "question").keys() - {None}),
        "by": {
            name: {str(value): n for value, n in sizes(desk, name).items()}
            for name in expected.get("by", ())
        },
        "units": answer["unitCount"],
        "texts": [text for text in expected.get("texts", ()) if text in texts],
        "present": [text for text in expected.get("present", ()) if text in packs],
        "absent": [
            text for text in expected.get("absent", ()) if text not in packs + answer["message"]
        ],
        "notCustomer": [
            text for text in expected.get("notCustomer", ()) if text not in "\n".join(texts)
        ],
        "unsure": [
            name for name in expected.get("unsure", ()) if name in "\n".join(answer["warnings"])
        ],
        "warns": bool(answer["warnings"] or answer["questions"]),
    }
    return {name: found[name] for name in expected}


def test_there_are_cases():
    assert sum(case.parent == OWN for case in CASES) > 50


@pytest.mark.parametrize(
    "case", CASES, ids=lambda case: case.name if case.parent == OWN else f"shared-{case.name}"
)
def test_an_export(desk, case):
    shutil.copytree(case / "input", desk.project / "data", copy_function=shutil.copyfile)
    expected = json.loads((case / "expected.json").read_bytes())
    del expected["why"]
    needs_judgement = expected.pop("afterReading", False)
    correction, answer = expected.pop("correction", None), desk.prepare()
    if correction:
        # A guess may get a case right that needs judgement, and the correction must not spoil it.
        assert needs_judgement or reading_of(desk, answer, expected) != expected
        corrected = desk.ok("context", "columns", *correction)
        answer["unitCount"] = len(desk.units())
        assert not corrected["warnings"]
    assert reading_of(desk, answer, expected) == expected
