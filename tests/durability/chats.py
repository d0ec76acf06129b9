"""A coded study of chat exports, which their release read as web pages, tables or plain text.

    PYTHONPATH=CHECKOUT python tests/durability/chats.py

That stores it as the release in CHECKOUT made it. Its records are invented.
"""

import runpy
import shutil
from pathlib import Path

EXPORTS = Path(__file__).resolve().parents[1] / "material/exports"
CASES = {
    "slack": "slack-threads-and-bots/input",
    "telegram": "telegram-html-pages/input/ChatExport",
    "whatsapp": "whatsapp-short-excerpt/input",
}
THEMES = {
    "spout": ("Spout", "negative"),
    "drips": ("Drips", "negative"),
    "too loud": ("Noise", "negative"),
    "lid leaks": ("Lid", "negative"),
    "hums": ("Hum", "negative"),
    "undicht": ("Seal", "negative"),
    "heiß": ("Heat", "negative"),
}


def main():
    import part_done

    from voc_hooks.task.project import FORMAT_VERSION

    part_done.THEMES = THEMES
    fixtures = runpy.run_path(str(Path(__file__).with_name("make_fixture.py")))
    with fixtures["scratch_project"]() as project:
        for name, case in CASES.items():
            shutil.copytree(EXPORTS / case, Path("data", name))
        part_done.command("prepare", "--root", "data", "--task", "Study")
        for unit in part_done.command("status")["pending"]:
            part_done.code(unit)
        fixtures["store"](project, f"chats-{FORMAT_VERSION}.zip", part_done.figures())


if __name__ == "__main__":
    main()
