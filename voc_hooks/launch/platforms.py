"""Where every pinned library has a wheel. scripts/lock holds the pins to this."""

import platform
import sys
import sysconfig
from dataclasses import dataclass

PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
MACOS = "13"
GLIBC = "2.28"


@dataclass(frozen=True)
class Platform:
    python: str  # "3.13", or for another kind "3.13t" or "3.11 (PyPy)".
    system: str  # "Windows", "macOS", or on Linux the C library.
    release: str  # Empty where it does not matter, or is not known.
    processor: str  # The one that Python was built for. An emulated one's is not the machine's.

    def __str__(self) -> str:
        system = f"{self.system} {self.release}".rstrip()
        return f"Python {self.python}, {system}, {self.processor}"

    def gap(self) -> str | None:
        """Why the libraries may have no wheels here: "windows", "system" or "python". Else None."""
        if self.system == "Windows":
            if self.processor != "amd64":
                return "windows"
        else:
            oldest = {"macOS": MACOS, "glibc": GLIBC}.get(self.system)
            if not oldest or self.processor not in ("x86_64", "arm64", "aarch64"):
                return "system"
            if self.release and _numbers(self.release) < _numbers(oldest):
                return "system"
        return None if self.python in PYTHONS else "python"


def current() -> Platform:
    python = sysconfig.get_python_version()
    if sysconfig.get_config_var("Py_GIL_DISABLED"):
        python += "t"
    if sys.implementation.name != "cpython":
        python += f" ({platform.python_implementation()})"
    if platform.system() == "Windows":
        return Platform(python, "Windows", "", sysconfig.get_platform().removeprefix("win-"))
    if platform.system() == "Darwin":
        release = platform.mac_ver()[0]
        if release == "10.16":  # To a Python built with an old SDK, so is every macOS from 11 on.
            release = ""
        return Platform(python, "macOS", release, platform.machine())
    library, release = platform.libc_ver()
    return Platform(python, library or platform.system(), release, platform.machine())


def _numbers(release: str) -> list[int]:
    return [int(part) for part in release.split(".") if part.isdecimal()]
