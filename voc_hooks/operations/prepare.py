"""`prepare`: check what was asked, set the task up, and say what was found and what it costs."""

import json
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from voc_hooks.analysis.bill import LARGE_BILL, reading_bill
from voc_hooks.errors import VocError
from voc_hooks.guard.paths import is_never_material, within
from voc_hooks.locations import OUTPUTS
from voc_hooks.material.permissions.denied import permitted_scan
from voc_hooks.material.permissions.deny_rules import DenyRules
from voc_hooks.material.scan import Scan
from voc_hooks.messages import language_of
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.overview import changes_reply
from voc_hooks.operations.preparing import Preparing, project_lock
from voc_hooks.operations.profiles import Profiles
from voc_hooks.operations.reply import COLUMNS, Reply, paragraphs
from voc_hooks.operations.task_setup import LONGEST_NAME, TaskSetup, Wishes
from voc_hooks.redaction import redact
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import clip, listing

_EXAMPLE_PRICES = {"en": 3, "zh": 20}  # Dollars and yuan, for a million input tokens.
_OFFERED_SAMPLE = 2_000
# A folder within both of these is prepared in moments, so other callers may as well queue.
_QUICK_BYTES = 250_000
_QUICK_FILES = 200
_LONGEST_WAVE_NAME = 40
_NOT_IN_A_WAVE_NAME = re.compile(r"[|｜;；{}]|\.\.")


def prepare(
    caller: Caller,
    root: str,
    name: str,
    question: str | None = None,
    group_by: str | None = None,
    *,
    include: Sequence[str] = (),
    sure: bool = False,
    new: bool = False,
    sample: int | None = None,
    wave: str | None = None,
) -> Reply:
    """Find the units of the folder `root`. What is None stays as it was.

    `sure` says that the folder is material, though it looks like code. `new` starts another task,
    though the folder has one. `sample` is how many records to code, and 0 means all of them.
    `wave` names the wave of the new material, or where there is none, the latest wave.
    """
    if sample is not None and sample < 0:
        raise VocError("sampling.bad_size")
    settings = _settings(name, question, group_by)
    caller.speak(settings["language"])
    folder = _check_folder(caller, root)
    included = tuple(_inside(caller, folder, given) for given in include)
    wishes = Wishes(
        root, settings, included, sure=sure, new=new, sample=sample, wave=_wave_name(wave)
    )

    with project_lock(caller.project):
        caller.let_go()  # Another task may have become the active one during the wait.
        rules = DenyRules.gather(caller.project.root, caller.context)
        found = permitted_scan(folder, caller.project, rules)
        _require_material(found, root)
        setup = TaskSetup(caller, found, wishes)
        with _announced(caller, found, settings["name"]):
            setup.run()
            task = caller.task()

    news = [*setup.news, *_cost_lines(task, setup.bill)]
    reply = changes_reply(task, setup.stale, news, is_for_model=caller.context is not None)
    reply.data["estimatedBill"] = setup.bill
    if caller.context:
        _ask_for_a_check(task, reply)
    else:
        _say_what_is_guessed(task, reply)
    return reply


def _ask_for_a_check(task: ActiveTask, reply: Reply) -> None:
    """Show the model the readings that nobody has confirmed."""
    lines = Profiles.of_task(task).to_check()
    if lines:
        reply.message = paragraphs(reply.message, *lines)
        reply.next_actions = [COLUMNS]


def _say_what_is_guessed(task: ActiveTask, reply: Reply) -> None:
    """Tell a person that the reading is a guess. Where it is an unsure one, that is a warning."""
    profiles = Profiles.of_task(task)
    unsure = profiles.least_sure()
    if unsure:
        warning = task.say("profile.unsure", guesses=listing(unsure, room=300))
        reply.data["warnings"].insert(0, warning)
        reply.message = paragraphs(reply.message, warning)
    elif profiles.are_guessed():
        reply.message = paragraphs(reply.message, task.say("profile.guessed"))


def _settings(name: str, question: str | None, group_by: str | None) -> dict[str, Any]:
    """The values that were given, as the task's row has them."""
    name = clip(redact(name), LONGEST_NAME)
    if not name:
        raise VocError("prepare.empty_task_name")
    settings: dict[str, Any] = {"name": name, "language": language_of(name)}
    if question is not None:
        settings["question"] = " ".join(redact(question).split())
    if group_by is not None:
        settings["group_by"] = group_by.strip() or None
    return settings


def _wave_name(given: str | None) -> str | None:
    """Refuse a name that a filter or a placeholder could not cite."""
    if given is None:
        return None
    name = " ".join(redact(given).split())
    if not 0 < len(name) <= _LONGEST_WAVE_NAME or _NOT_IN_A_WAVE_NAME.search(name):
        raise VocError("waves.bad_name", most=_LONGEST_WAVE_NAME)
    return name


def _check_folder(caller: Caller, root: str) -> str:
    """The absolute path of the folder that `root` names, if that may be material."""
    folder = caller.resolve(root)
    if not root.strip() or not os.path.exists(folder):
        raise VocError("prepare.missing_folder", path=root)
    if not os.path.isdir(folder):
        raise VocError("prepare.not_a_folder", path=root)
    real = os.path.realpath(folder)
    home = os.path.realpath(os.path.expanduser("~"))
    if within(home, real) is not None:
        raise VocError("prepare.home_folder", path=root)
    inside = within(real, os.path.realpath(caller.project.root))
    if _is_own_folder(inside or os.path.basename(real)):
        raise VocError("prepare.own_folder", path=root)
    if inside is not None and within(folder, caller.project.root) is None:
        # It was named through a link to the project, and must not get a path that leaves it.
        return caller.project.path(inside)
    return folder


def _is_own_folder(path: str) -> bool:
    if f"{path}/".startswith(f"{OUTPUTS}/"):
        return True
    return any(is_never_material(name) for name in path.split("/"))


def _inside(caller: Caller, folder: str, given: str) -> str:
    """What `--include` names: a path within the folder, or else a key."""
    return within(caller.resolve(given), folder) or given


def _require_material(found: Scan, root: str) -> None:
    if found.material:
        return
    if found.denied:
        raise VocError("prepare.denied_folder", path=root, files=listing(found.denied, room=200))
    raise VocError("prepare.empty_folder", path=root, skipped=len(found.files))


@contextmanager
def _announced(caller: Caller, found: Scan, name: str) -> Iterator[None]:
    """Let other callers see a long `prepare`. The host lets the model go on after two minutes."""
    size = sum(file.size for file in found.material)
    if size <= _QUICK_BYTES and len(found.material) <= _QUICK_FILES:
        yield
        return
    preparing = Preparing(name, caller.project.relative(found.folder), caller.language)
    show = caller.progress

    def note_and_show(stage: str, done: int, total: int) -> None:
        preparing.note(caller.project, stage, done, total)
        show(stage, done, total)

    caller.is_preparing = True
    caller.progress = note_and_show
    try:
        caller.progress("comparing", 0, 0)
        yield
    finally:
        caller.is_preparing = False
        caller.progress = show


def _cost_lines(task: ActiveTask, bill: int) -> Iterator[str]:
    """What coding will cost, and the offer of a sample where that is much."""
    sample = json.loads(task.store.listing("sample", "null"))
    if sample:
        yield task.say("sampling.chosen", count=sample["size"])
    if bill:
        price = _EXAMPLE_PRICES[task.language]
        cost = bill * price / 1_000_000
        reading = reading_bill(task)
        yield task.say("sampling.bill", tokens=bill, reading=reading, price=price, cost=cost)
    if sample or bill <= LARGE_BILL:
        return
    if sum(task.material.ref_counts().values()) > 2 * _OFFERED_SAMPLE:
        yield task.say("sampling.offer", count=_OFFERED_SAMPLE)
