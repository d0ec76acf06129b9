"""Managed settings from outside the managed folder: a server, a macOS profile or the registry."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from voc_hooks import host_settings
from voc_hooks.locations import config_dir

_PROFILES = "/Library/Managed Preferences"
_PROFILE = "com.anthropic.claudecode.plist"
_REGISTRY_KEY = r"SOFTWARE\Policies\ClaudeCode"


def every_policy() -> Iterator[dict[str, Any]]:
    # This is the host's copy of the server's settings.
    yield host_settings.load(os.path.join(config_dir(), "remote-settings.json"))
    if os.path.isdir(_PROFILES):
        yield from _profiles()
    if sys.platform == "win32":
        import winreg

        for hive in (winreg.HKEY_LOCAL_MACHINE, winreg.HKEY_CURRENT_USER):
            with suppress(OSError), winreg.OpenKey(hive, _REGISTRY_KEY) as key:
                value, _ = winreg.QueryValueEx(key, "Settings")
                yield host_settings.parse(str(value).encode(errors="replace"))


def _profiles() -> Iterator[dict[str, Any]]:
    import getpass
    import plistlib
    from xml.parsers.expat import ExpatError

    for folder in (_PROFILES, os.path.join(_PROFILES, getpass.getuser())):
        with (
            suppress(OSError, ValueError, ExpatError),
            open(os.path.join(folder, _PROFILE), "rb") as file,
        ):
            policy = plistlib.load(file)
            if isinstance(policy, dict):
                yield policy
