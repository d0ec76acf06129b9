"""Store tasks as a release writes them, for test_formats.py and test_upgrades.py.

    python -m tests.durability.make_fixture

That stores today's format. Run it again until the format is released, and never afterwards.

The part-done study can also be made by an earlier release, from a checkout of it:

    PYTHONPATH=CHECKOUT python tests/durability/make_fixture.py

With the checkout of format 2, this also stores the study of format 1 as that release upgraded it.
"""

import json
import os
import shutil
import sys
import tempfile
import zipfile
from contextlib import chdir, contextmanager
from pathlib import Path

import pytest

from voc_hooks.task.project import FORMAT_VERSION

HERE = Path(__file__).absolute().parent


def main():
    if __package__:
        store_small_study()
    sys.path.insert(0, str(HERE))  # An earlier release's checkout has a `tests` of its own.
    import part_done

    with scratch_project() as project:
        part_done.make(FORMAT_VERSION)
        store(project, f"part-done-{FORMAT_VERSION}.zip", figures_of(project, part_done))
    if FORMAT_VERSION == 2:
        with scratch_project() as project:
            shutil.unpack_archive(HERE / "part-done-1.zip", project.parent)
            part_done.command("status")
            part_done.code(part_done.unit_id(7))
            part_done.code(part_done.unit_id(8), only="贵")
            store(project, "part-done-1-then-2.zip", figures_of(project, part_done))


def store_small_study():
    from tests.desk import Desk
    from tests.durability import study

    with scratch_project() as project, pytest.MonkeyPatch.context() as patch:
        desk = Desk(project.parent, patch)
        study.make(desk)
        store(desk.project, f"format-{FORMAT_VERSION}.zip", study.everything(desk))


def figures_of(project, part_done):
    """Those of the active task and of the one that is set aside. They are taken in a copy."""
    expected = {}
    with chdir(shutil.copytree(project, project.with_name("copy"))):
        for root, name in (("data", "Study"), ("shop", "Shop")):
            part_done.command("prepare", "--root", root, "--task", name)
            expected[name] = part_done.figures()
            if FORMAT_VERSION >= 2:
                expected[name]["labels"] = part_done.labels()
    return expected


@contextmanager
def scratch_project():
    """Work in an empty project, with an environment that holds nothing of this machine."""
    with tempfile.TemporaryDirectory() as scratch, pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            patch.delenv(name)
        patch.setenv("LC_ALL", "C.UTF-8")
        for name in ("HOME", "VOC_DATA", "CLAUDE_CONFIG_DIR"):
            patch.setenv(name, os.path.join(scratch, name))
        project = Path(scratch, "project")
        project.mkdir()
        patch.chdir(project)
        yield project


def store(project, name, expected):
    with zipfile.ZipFile(HERE / name, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("expected.json", json.dumps(expected, ensure_ascii=False, indent=1))
        for path in sorted(project.rglob("*")):
            if path.is_dir() or path.parent.name == "final":
                continue
            content = path.read_bytes()
            assert project.parent.name.encode() not in content, f"{path} names this machine"
            archive.writestr(f"project/{path.relative_to(project).as_posix()}", content)


if __name__ == "__main__":
    main()
