"""What the taker of a unit is told: the question, the themes, and how to code and save."""

from voc_hooks.analysis.bill import summary_length
from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.coding.subject_orders import subject_orders
from voc_hooks.analysis.coding.subjects import Subjects
from voc_hooks.analysis.facets.orders import orders_beside_labels
from voc_hooks.analysis.headings import JUDGEMENTS, SPECIAL_LINES, heading
from voc_hooks.material.packs.extracts import extract_of
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.reply import Reply, paragraphs
from voc_hooks.session import claims
from voc_hooks.steps import SHELL
from voc_hooks.store.task_rows import (
    DRAFT,
    FACET,
    MERGE,
    RECODE,
    SECOND_LOOK,
    Member,
    Unit,
)
from voc_hooks.task import situation
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import listing

_MAX_FILES = 200
_FILES_ROOM = 800


class Assignment:
    """What the taker of a unit is told."""

    def __init__(self, caller: Caller, task: ActiveTask, unit: Unit) -> None:
        self._caller = caller
        self._task = task
        self._unit = unit

    def lean(self, member: Member | None, all_to_read: str | None = None) -> Reply:
        """The words that come with the first page. They repeat nothing that a worker was told."""
        task = self._task
        unit = self._unit
        parts: list[str | None] = []
        if member is None or not member.units_done:
            parts += situation.note_lines(task)
            if not unit.kind:
                message = "brief_headings" if _is_brief(self._caller, task) else "headings"
                parts.append(task.say(f"workflow.{message}", headings=self._headings()))
            if not self._caller.is_worker:
                parts.append(self._how_to_code())
        parts.append(self._themes(member.themes_seen if member else 0, all_to_read))
        parts.append(orders_beside_labels(task, unit))
        parts += self._breakpoint()
        return Reply(paragraphs(*parts), {"unitId": unit.id, "pageCount": unit.pages})

    def full(self) -> Reply:
        """All that it takes to read, code and save the unit."""
        task = self._task
        unit = self._unit
        files = [task.raw_path(path) for path in task.store.paths_of(unit.id)]
        forbidden = situation.forbidden_paths(task, unit)
        completed, total = task.progress()
        save = situation.save_step(task, unit)
        so_far = self._breakpoint()
        parts: list[str | None] = [
            task.say("workflow.unit", unit=unit.id, done=completed, total=total),
            *situation.note_lines(task),
            task.say("workflow.read_pack", count=unit.pages, step=task.step("read", page=1)),
            *so_far,
        ]
        if files and not so_far:
            names = listing(files, room=_FILES_ROOM)
            parts.append(task.say("workflow.open_files", count=len(files), files=names))
        if forbidden:
            parts.append(task.say("workflow.closed_files", files=listing(forbidden, room=150)))
        parts += [self._how_to_save(save), self._how_to_code(), self._themes(since=0)]
        parts.append(orders_beside_labels(task, unit))
        data = {
            "unitId": unit.id,
            "pageCount": unit.pages,
            "allowedFiles": files[:_MAX_FILES],
            "fileCount": len(files),
            "forbiddenPaths": forbidden,
            "summaryPath": task.summary_path(unit),
        }
        return Reply(paragraphs(*parts), data, [task.step("read"), save])

    def _breakpoint(self) -> list[str]:
        """What has been read and saved, if the unit was begun before."""
        task = self._task
        unit = self._unit
        if not task.store.reads(unit.id) and not task.store.has_summary(unit.id):
            return []
        sees = self._caller.takes_images()
        return situation.breakpoint_lines(task, unit, _FILES_ROOM, with_pictures=sees)

    def _headings(self) -> str:
        names = SPECIAL_LINES if _is_brief(self._caller, self._task) else JUDGEMENTS
        return " · ".join(heading(self._task, name) for name in names)

    def _themes(self, since: int, all_to_read: str | None = None) -> str | None:
        """The codebook to code by, or only what has changed after the time `since`."""
        subjects = subject_orders(self._task, self._unit, since, all_to_read)
        if _has_own_themes(self._unit):
            return subjects
        is_coded = self._unit.kind not in (DRAFT, MERGE, FACET)
        knows_star = is_coded and bool(Subjects(self._task).current())
        themes = Themes(self._task).offer(since, without_overall=knows_star)
        return paragraphs(themes, subjects) or None

    def _how_to_code(self) -> str | None:
        task = self._task
        if self._unit.kind in (DRAFT, MERGE, FACET):
            return None
        # Its own page says what becomes of the refs that fit no theme.
        if self._unit.kind in (RECODE, SECOND_LOOK):
            if _has_own_themes(self._unit) or Themes(task).is_closed:
                return task.say("recode.how_to_code")
            return paragraphs(task.say("recode.how_to_code"), task.say("evidence.how_to_add"))
        if Themes(task).is_closed:
            return task.say("evidence.how_to_code")
        return paragraphs(task.say("evidence.how_to_code"), task.say("evidence.how_to_add"))

    def _how_to_save(self, step: str) -> str:
        task = self._task
        if self._unit.kind:
            message = "save_extract"
        elif _is_brief(self._caller, task):
            message = "brief_summary"
        elif task.reader == SHELL:
            message = "write_summary"
        else:
            message = "give_summary"
        path = task.summary_path(self._unit)
        return task.say(f"workflow.{message}", path=path, headings=self._headings(), step=step)


def note_themes_seen(caller: Caller, task: ActiveTask, unit: Unit) -> None:
    """Remember that this context has the codebook, so that it is later told only what is new."""
    if caller.context is None or _has_own_themes(unit):
        return
    with task:
        member = claims.join(task, caller.context)
        member.themes_seen = task.labels.now()
        task.store.put(member)


def summary_limits(caller: Caller, task: ActiveTask, units: list[Unit]) -> str | None:
    """Say how long each unit's summary may be, where summaries are to be short."""
    if units[0].kind or not _is_brief(caller, task):
        return None
    lengths = ", ".join(str(summary_length(task, unit)) for unit in units)
    return task.say("workflow.summary_lengths", lengths=lengths)


def _is_brief(caller: Caller, task: ActiveTask) -> bool:
    """Whether summaries are to be short, as they are in a worker and in auto mode."""
    return caller.is_worker or task.row.driver is not None


def _has_own_themes(unit: Unit) -> bool:
    """Whether it is an extract that may give only the themes that it lists itself."""
    return bool(unit.kind and extract_of(unit).into)
