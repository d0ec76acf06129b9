"""A session in the terminal UI, on a tmux server of its own."""

import subprocess
import tempfile
import time
from pathlib import Path

from tests.rig.processes import kill_tree

PROMPT_MARK = "❯"


class Terminal:
    def __init__(self, command: list[str], cwd: Path, env: dict[str, str]) -> None:
        self._env = env
        self._folder = (
            tempfile.TemporaryDirectory()
        )  # A socket's path must be short, and pytest's folders are not.
        self._socket = Path(self._folder.name, "tmux")
        # The pane outlives the host, so that a timeout can show why it exited.
        self._tmux(
            *("set-option", "-g", "remain-on-exit", "on", ";"),
            *("new-session", "-d", "-x", "200", "-y", "100", "-c", str(cwd), *command),
        )

    def type(self, text: str) -> None:
        """Type one line and submit it."""
        self.wait_for(PROMPT_MARK)
        self._tmux("send-keys", "-l", "--", text)
        time.sleep(0.5)  # An Enter that comes with the text counts as part of a paste.
        self.press("Enter")

    def paste(self, text: str) -> None:
        """Paste several lines and submit them."""
        self._tmux("set-buffer", text, ";", "paste-buffer", "-p")
        time.sleep(0.5)
        self.press("Enter")

    def rewind(self) -> None:
        """Take back the last prompt, which the host then puts into the input box."""
        self.type("/rewind")
        self.wait_for("Restore the code and/or conversation")
        for key in ("Up", "Enter"):
            time.sleep(1)
            self.press(key)
        self.wait_for("Restore conversation")
        time.sleep(0.5)
        self.press("Enter")
        time.sleep(1)
        self.press("C-u")

    def press(self, *keys: str) -> None:
        """Press keys by their tmux names, to answer a dialog."""
        self._tmux("send-keys", *keys)

    def interrupt(self) -> None:
        self.press("Escape")

    def screen(self) -> str:
        """The text on the screen, after what has scrolled off it."""
        return self._tmux("capture-pane", "-p", "-J", "-S", "-").rstrip()

    def wait_for(self, text: str, timeout: float = 60) -> str:
        deadline = time.monotonic() + timeout
        while text not in (screen := self.screen()):
            if time.monotonic() > deadline:
                raise TimeoutError(f"{text!r} did not appear in {timeout} s. The screen:\n{screen}")
            time.sleep(0.1)
        return screen

    def close(self) -> None:
        if self._socket.exists():
            kill_tree(int(self._tmux("display-message", "-p", "#{pid}")))
        self._folder.cleanup()

    def _tmux(self, *arguments: str) -> str:
        command = ["tmux", "-u", "-f", "/dev/null", "-S", str(self._socket), *arguments]
        return subprocess.check_output(command, env=self._env, encoding="utf-8", timeout=10)
