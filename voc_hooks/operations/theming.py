"""List the themes, and merge or rename them without reading anything again."""

from voc_hooks.analysis.coding import changes
from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.errors import VocError
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.reply import REPORT, Reply, paragraphs
from voc_hooks.redaction import redact
from voc_hooks.schema.findings import LONGEST_NAME, theme_name
from voc_hooks.task.project import THEMES
from voc_hooks.vocabulary import reserved_name
from voc_hooks.wording import clip, listing

_LISTED = 40


def themes(caller: Caller) -> Reply:
    task = caller.task()
    used = Themes(task).in_use()
    listed = [
        {"theme": theme.name, "definition": clip(theme.definition, 50), "units": units}
        for theme, units in used[:_LISTED]
    ]
    message = paragraphs(
        *(task.say("evidence.theme_line", **theme) for theme in listed),
        task.say("evidence.more", count=len(used) - _LISTED, path=THEMES)
        if len(used) > _LISTED
        else None,
    )
    return Reply(
        message or task.say("evidence.no_themes"), {"themes": listed, "themeCount": len(used)}
    )


def merge(caller: Caller, merges: dict[str, str], definition: str | None = None) -> Reply:
    """`merges` gives each theme its new name."""
    lines, targets = [], {old: theme_name(new) for old, new in merges.items()}
    if not all(0 < len(name) <= LONGEST_NAME for name in targets.values()):
        raise VocError("evidence.bad_theme_name", most=LONGEST_NAME)
    task = caller.task()
    with changes.recorded(task, task.say("changes.merged", themes=listing(list(merges)))):
        known = Themes(task)
        for target in dict.fromkeys(targets.values()):
            names = [theme_name(old) for old, new in targets.items() if new == target]
            name = target if known.named(target) or definition else reserved_name(target) or target
            into = known.merge(names, name, definition and " ".join(redact(definition).split()))
            lines.append(task.say("evidence.merged", themes=listing(names), into=into))
        task.changed("themes")
    return Reply(
        paragraphs(*lines),
        {"merged": {old: known.resolve(new) for old, new in targets.items()}},
        [REPORT],
    )
