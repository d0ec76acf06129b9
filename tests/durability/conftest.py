import shutil

import pytest

from tests.durability import study


@pytest.fixture(scope="session")
def made():
    """The study's project and all that it holds, once the first test has made it."""
    return {}


@pytest.fixture
def whole(desk, made, tmp_path_factory):
    """Puts the study on the desk, and gives all that it holds."""
    if not made:
        study.make(desk)
        holdings = study.everything(desk)
        made.update(
            whole=holdings,
            project=shutil.copytree(desk.project, tmp_path_factory.mktemp("study") / "project"),
        )
    shutil.copytree(made["project"], desk.project, dirs_exist_ok=True)
    return made["whole"]
