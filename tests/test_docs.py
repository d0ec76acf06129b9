"""The manual names every command, flag, tool and setting, and its links lead somewhere."""

import re

import pytest
import typer

from tests.rig import REPO
from voc_hooks.cli.commands import app
from voc_hooks.mcp.tools import TOOLS
from voc_hooks.schema.tools import json_schema

REFERENCE = (REPO / "docs/commands.md").read_text(encoding="utf-8")
PAGES = sorted([*REPO.glob("README*.md"), *REPO.glob("docs/*.md")])


def commands(group, path=()):
    for name, command in getattr(group, "commands", {}).items():
        if name != "context":
            yield (
                " ".join((*path, name)),
                [flag for option in command.params for flag in option.opts if flag[0] == "-"],
            )
        yield from commands(command, (*path, name))


def row(name):
    return next(
        (line for line in REFERENCE.split("\n") if re.match(rf"\| [^|]*`{name}[` ]", line)), None
    )


@pytest.mark.parametrize(("command", "flags"), list(commands(typer.main.get_command(app))))
def test_every_command_and_flag(command, flags):
    assert row(command) and set(flags) <= set(re.findall(r"--[\w-]+", row(command)))


@pytest.mark.parametrize("name", TOOLS)
def test_every_tool_and_field(name):
    assert row(name) and fields_of(name) <= set(re.findall(r"`(\w+)`", row(name)))


@pytest.mark.parametrize("name", TOOLS)
def test_the_skill_tells_of_every_field_that_a_tool_does_not_list(name):
    unlisted = fields_of(name) - json_schema(TOOLS[name].shape)["properties"].keys()
    page = (REPO / "skills/long-task/references/requests.md").read_text(encoding="utf-8")
    start = f"| `{name.removeprefix('voc_context_')}` |"
    told = "".join(line for line in page.split("\n") if line.startswith(start))
    assert unlisted <= set(re.findall(r"`(\w+)`", told))


def fields_of(tool):
    return {field.alias for field in TOOLS[tool].shape.model_fields.values()}


def test_every_setting_and_slash_command():
    source = "".join(path.read_text(encoding="utf-8") for path in REPO.glob("voc_hooks/**/*.py"))
    settings = {
        *re.findall(r'"(VOC_[A-Z_]+)"', source),
        *(f"VOC_{name}" for name in re.findall(r'_get\("([A-Z_]+)"', source)),
    }
    assert len(settings) >= 10 and [name for name in settings if not row(name)] == []
    assert [
        path.stem for path in REPO.glob("commands/*.md") if f"/voc:{path.stem}" not in REFERENCE
    ] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(
        r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
    ):
        path = page.parent / (target or page.name)
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]
