"""A chat app's export as a whole: its several files, its size, and a second copy of it."""

import json
import shutil
from pathlib import Path

from tests.analysis.coding import every_record, query

EXPORTS = Path(__file__).with_name("exports")
SLACK = EXPORTS / "slack-threads-and-bots/input"


def telegram(desk, path, speech):
    messages = [
        {
            "id": number,
            "type": "message",
            "date": f"2024-03-04T09:{number % 60:02}:05",
            "from": name,
            "from_id": f"user-{name}",
            "text": text,
        }
        for number, (name, text) in enumerate(speech, 11)
    ]
    desk.write(path, json.dumps({"type": "public_supergroup", "id": 1, "messages": messages}))


def texts(desk):
    return sorted(record["text"] for record in every_record(desk))


def test_slacks_zip_is_read_like_its_folder(desk):
    shutil.make_archive(desk.project / "data/Kettles Slack export", "zip", SLACK)
    desk.prepare()
    desk.ok("context", "columns", "--speaker", "Di Rook=author")
    assert query(desk)["total"] == {"records": 4, "people": 3, "likes": 2}
    [unit] = desk.units()
    assert "dentist" not in desk.pack(unit)


def test_the_member_who_writes_on_most_days_is_no_interviewer(desk):
    for day in range(1, 5):
        messages = [
            {"type": "message", "user": user, "ts": f"171{day}000000.00000{at}", "text": "It leaks"}
            for at, user in enumerate(["U0ADA00001", f"U0OTHER00{day}"])
        ]
        desk.write(f"data/help/2024-03-0{day}.json", json.dumps(messages))
    desk.prepare()
    assert query(desk)["total"]["records"] == 8


def test_a_message_in_both_of_telegrams_formats_is_one_record(desk):
    page = EXPORTS / "telegram-html-pages/input/ChatExport/messages.html"
    desk.write("data/messages.html", page.read_bytes())
    speech = [("Ada Quill", "The lid leaks\nin my bag"), ("Bo Marsh", "")]
    telegram(desk, "data/result.json", [*speech, ("Bo Marsh", "Mine hums at night")])
    desk.prepare()
    assert texts(desk) == ["Mine hums at night", "The lid leaks\nin my bag"]


def test_a_speaker_who_is_corrected_on_one_day_is_corrected_on_all(desk):
    shutil.copytree(SLACK, desk.project / "data")
    desk.prepare()
    assert "Here is the crack" in texts(desk)
    desk.ok("context", "columns", "--file", "help/2024-03-14.json", "--speaker", "#1=author")
    assert "Here is the crack" not in texts(desk)


def test_a_forward_can_be_counted(desk):
    shutil.copytree(EXPORTS / "telegram-html-pages/input", desk.project / "data")
    desk.prepare()
    desk.ok("context", "columns", "--speaker", "Forwarded=customer")
    assert "All kettles at half price" in texts(desk)


def test_a_large_group_is_cut_into_units_and_its_busiest_speaker_can_be_named(desk):
    members = [(f"m{n}", f"The lid of my kettle number {n} leaks. " * 8) for n in range(1_100)]
    telegram(desk, "data/a/result.json", [*members, *[("Di Rook", "We are sorry")] * 3])
    telegram(desk, "data/b/result.json", [("Ada", "It hums")])
    desk.prepare()
    desk.ok("context", "columns", "--speaker", "Di Rook=author")
    assert len(desk.units()) > 2
    assert query(desk)["total"]["records"] == 1_101


def test_a_common_word_in_a_members_name_is_not_masked(desk):
    said = "The lid, the base, the cord, the plug, the spout and the handle are loose"
    telegram(desk, "data/result.json", [("The Marsh", "Hello"), ("Ada", f"{said}, Marsh")])
    desk.prepare()
    assert f"{said}, @" in texts(desk)
