import subprocess
import sys

import pytest

from tests.rig.host import REPO

RUN = (
    "import sys; from voc_hooks.cli.main import run; "
    "assert run(sys.argv[1:]) == 0; print(*sys.modules)"
)


@pytest.mark.parametrize("command", ["next", "read", "query", "status"])
def test_a_frequent_command_loads_no_reader_and_no_validator(desk, command):
    desk.add_units(1)
    desk.prepare()
    desk.ok("context", "next")
    output = subprocess.check_output(
        [
            sys.executable,
            "-c",
            f"import sys; sys.path.append({str(REPO)!r}); {RUN}",
            "context",
            command,
        ],
        cwd=desk.project,
        encoding="utf-8",
    )
    loaded = set(output.splitlines()[-1].split())
    assert "voc_hooks.operations.caller" in loaded
    assert not loaded & {"pydantic", "voc_hooks.material.readers", "voc_hooks.material.masking"}
