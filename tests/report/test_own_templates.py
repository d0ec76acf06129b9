"""Naming a template: what is remembered, what is refused, and what is still written."""

import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import docx
import pytest

from tests.desk import STATE
from tests.report.outputs import conclude, text_of
from voc_hooks.mcp import tools
from voc_hooks.operations.caller import Caller
from voc_hooks.schema.tools import ReportInput

FINAL = "outputs/voc-context/final"
COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)


def letterhead(text="Dear client, this is our sample report about the price of tea."):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Acme Research"
    document.add_paragraph(text)
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def final_files(desk):
    return {path.name: path.read_bytes() for path in (desk.project / FINAL).iterdir()}


def test_a_template_is_remembered_through_a_clone_until_it_is_forgotten(coded):
    desk = coded.desk
    desk.write("mine.md", "Mine: {{ name }}")
    reply = desk.run("context", "report", "--template", "mine.md")
    assert "Markdown: mine.md." in reply["assistantMessage"]
    assert desk.json(STATE)["templates"] == {"md": "mine.md"}
    for database in (desk.project / ".claude/task-state").glob("*.db"):
        database.unlink()
    coded.report()
    assert coded.markdown == "Mine: Reviews"
    coded.report("--template", "default")
    coded.report()
    assert coded.markdown.startswith("# Reviews")


def test_the_tasks_template_comes_before_the_projects(coded):
    desk = coded.desk
    desk.write(".claude/voc-templates/report.md", "The project's")
    coded.report("--template", desk.write("mine.md.j2", "The task's"))
    coded.report()
    assert coded.markdown == "The task's"
    coded.report("--template", "default")
    assert coded.markdown == "The project's"


def test_a_template_at_home_is_remembered_without_the_accounts_name(coded):
    desk = coded.desk
    path = desk.root / "home/mine.md"
    path.parent.mkdir(exist_ok=True)
    path.write_text("At home", encoding="utf-8")
    desk.set(USERPROFILE=path.parent)
    coded.report("--template", path)
    assert desk.json(STATE)["templates"] == {"md": "~/mine.md"}
    coded.report()
    assert coded.markdown == "At home"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.md", "\n\n{% for %}", "Line 3 has a fault"),
        ("a.html", "{{ nothing }}", "'nothing' is undefined"),
        ("a.md", "\n", "It is empty"),
        ("a.md", bytes(range(256)), "not a text file"),
        ("a.pptx", None, "no such file"),
        ("a.ppt", COMPOUND, "Office 97"),
        ("a.key", "Keynote", "A template is a .pptx"),
        ("a.potx", "Plain words", "no Office file"),
        ("a.pptx", letterhead(), "not a plain PowerPoint file"),
        ("a.docx", "Plain words", "no Office file"),
        ("a.docx", COMPOUND, "Office 97"),
        ("a.docx", COMPOUND + "EncryptedPackage".encode("utf-16-le"), "password"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isprintable() else "",
)
def test_an_unusable_template_is_named_and_every_file_is_ours(coded, name, content, cause):
    desk = coded.desk
    coded.report()
    ours = final_files(desk)
    shutil.rmtree(desk.project / FINAL)
    if content is not None:
        desk.write(name, content)
    reply = desk.run("context", "report", "--template", name)
    assert reply["error"]["code"] == "bad_template"
    assert f"The template {name} was not used" in reply["assistantMessage"]
    assert cause in reply["assistantMessage"]
    assert final_files(desk).keys() == ours.keys()
    for path in ("Reviews.md", "Reviews.html", "Reviews.pptx", "Reviews.docx"):
        assert final_files(desk)[path] == ours[path]
    assert desk.json(STATE)["templates"] == {}


def test_a_remembered_template_that_has_gone_is_told_of_and_fails_nothing(coded):
    desk = coded.desk
    template = desk.write("mine.md", "Mine")
    coded.report("--template", template)
    template.unlink()
    reply = desk.run("context", "report")
    assert "error" not in reply
    assert "mine.md was not used" in reply["assistantMessage"]
    assert desk.text(reply["data"]["reportPath"]).startswith("# Reviews")


def test_a_denied_file_is_no_template(coded):
    desk = coded.desk
    rules = {"permissions": {"deny": ["Read(./payroll.md)"]}}
    desk.write(".claude/settings.json", json.dumps(rules))
    reply = desk.run("context", "report", "--template", desk.write("payroll.md", "Salaries"))
    assert "deny rule" in reply["assistantMessage"]
    assert "Salaries" not in desk.text(reply["data"]["reportPath"])


def test_a_template_among_the_material_is_not_read_as_customers_words(coded):
    desk = coded.desk
    before = coded.report()["totals"]
    desk.write("data/公司模板.docx", letterhead())
    desk.prepare()
    assert "data/公司模板.docx" in desk.manifest()

    reply = desk.run("context", "report", "--template", "data/公司模板.docx")
    assert "no longer read as material" in reply["assistantMessage"]
    assert reply["data"]["totals"] == before
    assert reply["data"]["finished"]
    assert "公司模板" not in desk.text(reply["data"]["reportPath"])
    coded.report("--template", "default")
    desk.prepare()
    assert "data/公司模板.docx" not in desk.manifest()
    desk.prepare("--include", "data/公司模板.docx")
    assert "data/公司模板.docx" in desk.manifest()


def test_a_table_that_is_named_by_mistake_stays_material(coded):
    before = coded.report()["totals"]
    reply = coded.desk.run("context", "report", "--template", "data/comments.csv")
    assert reply["data"]["totals"] == before


def test_the_tool_restyles_a_finished_report_in_one_call(coded):
    desk = coded.desk
    conclude(desk)
    desk.write("acme.docx", letterhead())
    with Caller(str(desk.project)) as caller:
        reply = tools.voc_context_report(caller, ReportInput(template="acme.docx"))
    written = text_of(desk.project / reply.data["wordPath"])
    assert "Acme Research" in written
    assert "People mind the price." in written
    assert len(reply.message) < 1_000


@pytest.mark.parametrize("field", ["slidesPath", "wordPath"])
def test_only_an_edited_file_is_kept(coded, field):
    desk = coded.desk
    path = desk.project / coded.report()[field]
    names = final_files(desk).keys()
    coded.report()
    assert final_files(desk).keys() == names
    edited = path.read_bytes() + b"\0"
    path.write_bytes(edited)
    coded.report()
    assert [content for name, content in final_files(desk).items() if name not in names] == [edited]


@pytest.mark.parametrize(
    ("tries_allowed", "told"),
    [(0, "no file of the report was changed"), (1, "only some of the report's files are new")],
)
def test_a_locked_file_never_leaves_a_mixed_report_in_silence(coded, tries_allowed, told):
    """Windows refuses to replace an open file, which may also be opened at the last moment."""
    desk = coded.desk
    coded.report()
    before = final_files(desk)
    replace = os.replace
    tries = []

    def unless_open(source, target):
        if target.endswith(".docx"):
            tries.append(target)
            if len(tries) > tries_allowed:
                raise PermissionError(13, "In use")
        replace(source, target)

    desk.monkeypatch.setattr(os, "replace", unless_open)
    reply = conclude(desk)
    assert reply["error"]["code"] == "file_in_use"
    assert told in reply["assistantMessage"]
    assert (final_files(desk) == before) == (tries_allowed == 0)


def test_only_writing_a_report_loads_the_office_libraries(coded):
    program = """
import sys
import voc_hooks.mcp.tools, voc_hooks.operations.reporting
from voc_hooks.cli.main import run
for command in ("status", "query", "themes"):
    assert run(["context", command]) == 0
assert not {"docx", "pptx", "xlsxwriter"} & set(sys.modules)
"""
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    subprocess.run([sys.executable, "-c", program], env=environment, check=True)


def name_template(desk, template):
    return desk.run("context", "report", "--template", template)["assistantMessage"]


def test_one_kind_is_reset_alone_and_each_answer_says_what_is_in_use(coded):
    desk = coded.desk
    assert "Templates" not in desk.run("context", "status")["assistantMessage"]
    name_template(desk, desk.write("mine.md", "Mine"))
    both = "slides: built-in; Word: built-in; web page: mine.html; Markdown: mine.md."
    assert both in name_template(desk, desk.write("mine.html", "<p>Mine</p>"))
    assert both in desk.run("context", "status")["assistantMessage"]
    assert "web page: built-in; Markdown: mine.md." in name_template(desk, "default:html")
    assert desk.ok("context", "status")["templates"] == {"md": "mine.md"}
    assert desk.text(f"{FINAL}/Reviews.md") == "Mine"
    assert "Markdown: built-in." in name_template(desk, "default")


@pytest.mark.parametrize("refused", ["broken.md", "missing.md", "old.ppt"])
def test_a_refused_template_leaves_the_one_before_it_in_use(coded, refused):
    desk = coded.desk
    desk.write("broken.md", "{% if %}")
    name_template(desk, desk.write("mine.md", "Mine"))
    message = name_template(desk, refused)
    assert f"{refused} was not used" in message and "Markdown: mine.md." in message
    assert desk.text(f"{FINAL}/Reviews.md") == "Mine"
