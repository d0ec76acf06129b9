"""Read back all that a client or a model could see."""

import io
import json
import re
import zipfile

from tests.report.conftest import checkpoint

MODEL = "a session"  # With a session's id, a command is a model's.


def text_of(path):
    """A file's text. An Office file gives all its XML, and escapes in JSON are read."""
    if path.suffix in (".xlsx", ".pptx", ".docx"):
        return _text_of_package(path.read_bytes())
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".json":
        return json.dumps(json.loads(text), ensure_ascii=False)
    return text


def _text_of_package(package):
    """Every part, with the workbooks of charts, and with words that are split into runs joined."""
    texts = []
    with zipfile.ZipFile(io.BytesIO(package)) as archive:
        for name in archive.namelist():
            content = archive.read(name)
            if zipfile.is_zipfile(io.BytesIO(content)):
                texts.append(_text_of_package(content))
                continue
            xml = content.decode(errors="replace")
            texts.append(xml)
            for paragraph in re.findall(r"<[aw]:p[ >].*?</[aw]:p>", xml, re.DOTALL):
                texts.append(re.sub("<[^>]*>", "", paragraph))
    return "\n".join(texts)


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
