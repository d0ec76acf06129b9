"""Check that every pin has a wheel wherever we promise an install. Users' machines build nothing.

    python scripts/check_wheels.py requirements.txt

scripts/lock runs it. It needs uv, which reads the index and installs nothing.
"""

import itertools
import os
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from voc_hooks.launch.platforms import GLIBC, MACOS, PYTHONS

LINUX = f"manylinux_{GLIBC.replace('.', '_')}"
PLATFORMS = (
    "x86_64-pc-windows-msvc",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    f"x86_64-{LINUX}",
    f"aarch64-{LINUX}",
)


def complaint(requirements: str, platform: str, python: str) -> str | None:
    """What uv says against installing the requirements there, or None if it could."""
    with tempfile.TemporaryDirectory() as empty:
        command = ["uv", "pip", "install", "--dry-run", "--quiet", "--only-binary", ":all:"]
        command += ["--target", empty, "--python", sys.executable]
        command += ["--python-platform", platform, "--python-version", python]
        done = subprocess.run(
            [*command, "--requirement", requirements],
            env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": f"{MACOS}.0"},
            capture_output=True,
            encoding="utf-8",
        )
    return done.stderr.strip() if done.returncode else None


def main(requirements: str) -> int:
    targets = list(itertools.product(PLATFORMS, PYTHONS))
    failed = 0
    for platform, python in targets:
        if (words := complaint(requirements, platform, python)) is not None:
            print(f"{platform}, Python {python}:\n{words}\n")
            failed += 1
    passed = len(targets) - failed
    print(f"{requirements} has wheels for {passed} of {len(targets)} pairs of system and Python.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
