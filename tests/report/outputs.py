"""Read back all that a client or a model could see."""

import json
import zipfile

from tests.report.conftest import checkpoint

MODEL = "a session"  # With a session's id, a command is a model's.


def text_of(path):
    """A file's text. A workbook gives all its XML, and escapes in JSON are read."""
    if path.suffix == ".xlsx":
        with zipfile.ZipFile(path) as book:
            return "\n".join(book.read(name).decode() for name in book.namelist())
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".json":
        return json.dumps(json.loads(text), ensure_ascii=False)
    return text


def clients_files(desk):
    outputs = desk.project / "outputs/voc-context"
    paths = [*outputs.glob("final/*"), *outputs.glob("reviews/*")]
    return {path.name: text_of(path) for path in paths}


def public_files(desk):
    paths = [
        *(desk.project / "outputs").rglob("*.*"),
        *(desk.project / ".claude/task-state").glob("*.json"),
        *(desk.project / ".claude/task-state").glob("*.md"),
    ]
    return {path.name: text_of(path) for path in paths if path.is_file()}


def found(secrets, texts):
    """Each secret that a text holds, with the name of that text."""
    return [(name, each) for name, text in texts.items() for each in secrets if each in text]


def code_everything(desk, summary=lambda unit: "People talk."):
    """Give every record the theme Price."""
    for unit in desk.units():
        desk.pages(unit)
        refs = list(desk.refs(unit).values())
        findings = [{"theme": "Price", "stance": "negative", "refs": refs}]
        reply = checkpoint(desk, unit, summary(unit), findings if refs else None)
        assert "error" not in reply, reply


def conclude(desk, answer="People mind the price.", **finding):
    finding = {"theme": "Price", "claim": "It is dear.", "action": "Cut it.", **finding}
    given = json.dumps({"answer": answer, "findings": [finding]})
    return desk.run("context", "report", "--conclusions", "-", stdin=given)
