"""A name that may be a customer's is cited by an alias in all the client's files."""

import os
import shutil
import subprocess

import openpyxl
import pytest

from tests.report.outputs import clients_files, code_everything, conclude, found
from voc_hooks.report.aliases.plain_names import telling_words

KEY = ".claude/task-state/alias-key.txt"
QUESTION = "What puts people off?"


def interview(word):
    return (
        "Interviewer: What do you think of the kettle?\n\n"
        f"Respondent: It costs too much for a {word} one.\n\n"
        "Interviewer: Would you buy it again?\n\n"
        f"Respondent: Not at that price, however {word} it is.\n"
    )


def report(desk, question=QUESTION, **summary):
    desk.prepare("--question", question)
    code_everything(desk, **summary)
    desk.ok("context", "review")
    return desk.ok("context", "report")


def key(desk):
    return dict(line.split("\t") for line in desk.text(KEY).splitlines() if "\t" in line)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("interview-03", []),
        ("XHS-001_1", []),
        ("用户访谈记录2024年5月", []),
        ("IMG_20240501", []),
        ("P7 transcripts (copy)", []),
        ("张伟访谈0512", ["张伟"]),
        ("WhatsApp Chat with Greta Lindqvist", ["Greta", "Lindqvist"]),
        ("interviewGL", ["GL"]),
        ("QQ10020030", ["QQ", "10020030"]),
        ("Интервью Ольга", ["Интервью", "Ольга"]),
    ],
)
def test_only_listed_words_and_short_numbers_are_plain(name, words):
    assert telling_words(name) == words


def test_an_interview_is_cited_by_its_number_everywhere(desk):
    desk.write("data/Greta Lindqvist interview.txt", interview("small"))
    desk.write("data/Tobias Okonkwo.txt", interview("plastic"))
    desk.write("data/Tobias Okonkwo.m4a", b"\0sound")

    def summary(unit):
        return f"In {unit}.txt, {unit.split()[0]} minds the price.\n## Open questions\nAsk {unit}."

    data = report(desk, summary=summary)
    reply = conclude(
        desk,
        "Okonkwo is the harshest, and Interview 1 agrees.",
        where=["file=Greta"],
        claim="Greta Lindqvist finds it dear.",
    )
    assert "error" not in reply, reply

    files = clients_files(desk)
    assert found(["Greta", "Lindqvist", "Tobias", "Okonkwo"], files) == []
    assert "Interview 2 is the harshest, and Interview 1 agrees." in files["Reviews.md"]
    assert "Interview 1 finds it dear." in files["Reviews.md"]
    assert "file: Interview 1" in files["Reviews.md"]
    assert "Interview 2" in files["Reviews.xlsx"]
    assert data["aliasKeyPath"] == KEY
    assert KEY in data["message"]
    assert key(desk) == {
        "Interview 1": "data/Greta Lindqvist interview.txt",
        "Interview 2": "data/Tobias Okonkwo.txt",
        "File 1.m4a": "data/Tobias Okonkwo.m4a",
    }


def test_chinese_names_in_folders_notes_and_pictures(desk):
    desk.set(VOC_LANG="zh")
    talk = "问：你觉得水壶怎么样？\n答：太贵了。\n问：还买吗？\n答：不买了。\n"
    desk.write("data/张伟/张伟访谈.txt", talk)
    desk.image("data/张伟/张伟家的厨房.png")
    desk.write("data/李娜/笔记.txt", "她觉得水壶的价格太高，盖子也松。\n")
    desk.write("data/王强/价格.txt", "价格太高。\n\n价格不稳定。\n\n价格比别家贵。\n")
    report(desk, "大家为什么不买？", summary=lambda unit: f"{unit}觉得价格太高。")

    files = clients_files(desk)
    assert found(["张伟", "李娜", "王强"], files) == []
    assert "访谈 1觉得价格太高" in files["Reviews.md"]
    assert key(desk)["访谈 1"] == "data/张伟"


def test_chats_mails_diaries_and_sheets(desk):
    chat = "".join(
        f"13/05/2024, 10:0{number} - {name}: The kettle is too dear, point {number}.\n"
        for number, name in enumerate(["Greta Lindqvist", "Sam Shop"] * 3)
    )
    desk.write("data/WhatsApp Chat with Greta Lindqvist.txt", chat)
    desk.write(
        "data/Complaint from Tobias Okonkwo.eml",
        "From: t@example.invalid\nSubject: Complaint from Tobias Okonkwo\n"
        "Date: Wed, 1 May 2024 10:00:00 +0000\n\nThe kettle costs far too much.\n",
    )
    days = [(f"2024-05-0{day}", f"I boiled water on day {day}, at a price.") for day in range(1, 6)]
    desk.table("data/Ines Marchetti.csv", ("date", "comment"), *days)
    book = openpyxl.Workbook()
    book.active.title = "Kofi Mensah"
    for sheet in (book.active, book.create_sheet("Yuki Tanabe")):
        sheet.append(["comment"])
        for number in range(5):
            sheet.append([f"The kettle is dear for reason {number}{sheet.title[0]}."])
    book.save(desk.write("data/notes.xlsx"))
    report(desk)

    names = ["Greta", "Lindqvist", "Okonkwo", "Marchetti", "Mensah", "Tanabe"]
    assert found(names, clients_files(desk)) == []
    assert set(key(desk)) == {"Conversation 1", "Conversation 2", "Table 1", "Sheet 1", "Sheet 2"}


def test_exports_and_plain_names_stay_but_for_their_contacts(desk):
    rows = [(f"The kettle is too dear, says review {number}.", 2) for number in range(5)]
    desk.table("data/Leeds shop 13812345678.csv", ("review", "rating"), *rows)
    desk.write("data/interview-1.txt", interview("small"))
    desk.write("data/Greta.txt", interview("plastic"))
    report(desk)

    files = clients_files(desk)
    assert "Leeds shop ●●●.csv" in files["Reviews.xlsx"]
    assert "interview-1.txt" in files["Reviews.xlsx"]
    assert found(["13812345678", "Greta"], files) == []
    assert key(desk) == {"Interview 2": "data/Greta.txt"}


def test_a_file_that_is_named_after_its_topic_spoils_no_sentence(desk):
    desk.write("data/Price.txt", interview("small"))
    desk.write("data/Kettle.txt", interview("plastic"))
    desk.write("data/Greta Brown.txt", interview("loud"))
    desk.image("data/limescale.png")
    said = "Price matters. Kettle owners see brown limescale, as limescale.png shows."
    report(desk, summary=lambda unit: said)
    shown = said.replace("limescale.png", "Picture 1.png")
    assert shown in clients_files(desk)["Reviews.md"]


def test_numbers_last_when_files_come_and_go_and_in_a_clone(desk):
    desk.write("data/Marta.txt", interview("small"))
    desk.write("data/Tobias.txt", interview("plastic"))
    report(desk)
    desk.write("data/Anneke.txt", interview("loud"))
    (desk.project / "data/Marta.txt").unlink()
    desk.ok("context", "report")
    numbers = key(desk)
    assert numbers["Interview 2"] == "data/Tobias.txt"
    assert numbers["Interview 3"] == "data/Anneke.txt"
    assert found(["Marta", "Tobias", "Anneke"], clients_files(desk)) == []

    def git(*arguments):
        user = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
        subprocess.run(["git", *user, *arguments], check=True, capture_output=True)

    git("init")
    git("add", ".")
    git("commit", "-m", "Study")
    git("clone", ".", str(desk.root / "clone"))
    desk.project = desk.root / "clone"
    desk.monkeypatch.chdir(desk.project)
    assert not (desk.project / KEY).exists()
    desk.ok("context", "report")
    assert key(desk) == numbers
    assert found(["Marta", "Tobias", "Anneke"], clients_files(desk)) == []


def test_the_key_is_private_and_goes_aside_with_its_task(desk):
    desk.write("data/Greta.txt", interview("small"))
    report(desk)
    assert os.name == "nt" or (desk.project / KEY).stat().st_mode & 0o077 == 0
    shutil.copytree(desk.project / "data", desk.project / "other")
    desk.prepare(root="other", name="Other")
    assert not (desk.project / KEY).exists()
    assert "Greta" in desk.text("outputs/voc-context/set-aside/Reviews/alias-key.txt")
    assert "/set-aside/*/alias-key.txt" in desk.text("outputs/voc-context/.gitignore")


def test_the_analyst_may_ask_for_the_real_names(desk):
    desk.write("data/Greta.txt", interview("small"))
    report(desk)
    assert "aliasKeyPath" not in desk.ok("context", "report", "--real-names")
    assert "Greta.txt" in clients_files(desk)["Reviews.xlsx"]
