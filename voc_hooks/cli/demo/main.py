"""Run the demo in a scratch folder, and tell its story briefly."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from voc_hooks.cli.demo.story import DemoStory
from voc_hooks.messages import say
from voc_hooks.operations.reply import Reply
from voc_hooks.task.project import HANDOFF

_FILES_TO_OPEN = ("slides", "word", "html", "export")


def demo(language: str) -> Reply:
    """Run the demo. The message has the start of each step's answer, and the data all of it."""
    folder = Path(tempfile.mkdtemp(prefix="voc-demo-")).resolve()
    project = folder / "project"
    with _own_settings(folder / "data", project, language):
        story = DemoStory(project, language)
        story.run()

    parts = [say(language, "demo.intro")]
    for number, step in enumerate(story.steps, 1):
        title = say(language, f"demo.step_{step.name}")
        parts.append(f"== {number}. {title}\n{step.excerpt()}")
    ending = [say(language, "demo.open")]
    for kind in _FILES_TO_OPEN:
        ending.append(say(language, f"demo.open_{kind}", path=story.files[f"{kind}Path"]))
    parts.append("\n".join(ending))
    data = {
        "projectPath": str(project),
        "handoffPath": str(project / HANDOFF),
        "steps": {step.name: step.answer for step in story.steps},
        **story.files,
    }
    return Reply("\n\n".join(parts), data)


@contextmanager
def _own_settings(data: Path, project: Path, language: str) -> Iterator[None]:
    """For a while, replace the user's variables by the demo's own.

    The user's settings would change the story, and their meters are not ours to write.
    """
    before = dict(os.environ)
    for name in before:
        if name.startswith(("VOC_", "CLAUDE_", "ANTHROPIC_")):
            del os.environ[name]
    os.environ.update(
        VOC_DATA=str(data),
        VOC_LANG=language,
        CLAUDE_PROJECT_DIR=str(project),
        CLAUDE_PID=str(os.getpid()),
    )
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(before)
