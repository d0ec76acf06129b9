"""Store the study as today's code writes it: python -m tests.durability.make_fixture

Run it once for each new format. A stored format is never made again.
"""

import json
import os
import tempfile
import zipfile
from pathlib import Path

import pytest

from tests.desk import Desk
from tests.durability import study
from voc_hooks.task.project import FORMAT_VERSION


def main():
    target = Path(__file__).absolute().with_name(f"format-{FORMAT_VERSION}.zip")
    with tempfile.TemporaryDirectory() as scratch, pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            patch.delenv(name)
        desk = Desk(Path(scratch), patch)
        desk.set(CLAUDE_CONFIG_DIR=desk.root / "config", LC_ALL="C.UTF-8")
        study.make(desk)
        whole = study.everything(desk)
        with zipfile.ZipFile(target, "x", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("expected.json", json.dumps(whole, ensure_ascii=False, indent=1))
            for path, content in sorted(desk.files().items()):
                assert os.path.basename(scratch).encode() not in content, (
                    f"{path} holds a path of this machine"
                )
                if path.parent.name != "final":
                    archive.writestr(
                        f"project/{path.relative_to(desk.project).as_posix()}", content
                    )


if __name__ == "__main__":
    main()
