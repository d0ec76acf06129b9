"""A person's label stays with its row when the row's words are split or joined anew."""

import pytest

from tests.analysis.coding import clone, code_all, every_record
from tests.material.test_readings import VERDICTS, WORDS, columns

LATER = [f"A month on, I have used it {number + 20} times." for number in range(6)]
JOINED = ("--reset", "*")  # By the guess, a second column of words joins the main one.
SPLIT = ("--set", "verdict=text")  # Once a column is added, each is a record of its own.


def texts_with_a_persons_label(desk):
    """Only the person ever gives the theme Lid as a request."""
    return [
        record["text"]
        for record in every_record(desk)
        for label in record["labels"]
        if (label["theme"], label["stance"]) == ("Lid", "request")
    ]


@pytest.mark.parametrize(
    ("before", "after", "counts", "words", "heir"),
    [
        (JOINED, SPLIT, (6, 18), WORDS[1], WORDS[1]),
        (SPLIT, JOINED, (18, 6), WORDS[1], f"{WORDS[1]}\n{LATER[1]}"),
        (SPLIT, JOINED, (18, 6), LATER[1], f"{WORDS[1]}\n{LATER[1]}"),
    ],
    ids=["split", "joined from its first part", "joined from its second part"],
)
def test_a_persons_label_goes_to_the_rows_longest_record(desk, before, after, counts, words, heir):
    rows = [[f"user{row}", WORDS[row], LATER[row], VERDICTS[row]] for row in range(6)]
    desk.table("data/a.csv", ["user", "content", "later", "verdict"], *rows)
    desk.prepare()
    columns(desk, *before)
    code_all(desk, {"Lid": "lid"})
    assert len(every_record(desk)) == counts[0]
    (record,) = every_record(desk, "--text", words)
    desk.ok("context", "label", record["id"], "Lid", "--stance", "request")

    columns(desk, *after)
    assert len(every_record(desk)) == counts[1]
    assert texts_with_a_persons_label(desk) == [heir]

    code_all(desk, {"Lid": "lid"})
    assert texts_with_a_persons_label(desk) == [heir]
    clone(desk)
    desk.prepare()
    assert texts_with_a_persons_label(desk) == [heir]

    columns(desk, *before)
    assert texts_with_a_persons_label(desk) == [record["text"]]
