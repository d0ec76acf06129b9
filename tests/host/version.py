"""Which Claude Code the tests run."""

import subprocess
import tempfile
from functools import cache

from tests.rig.host import binary


@cache
def host_version() -> tuple[int, ...]:
    with tempfile.TemporaryDirectory() as home:
        said = subprocess.check_output(
            [binary(), "--version"], env={"HOME": home}, encoding="utf-8"
        )
    return tuple(map(int, said.split()[0].split(".")))
