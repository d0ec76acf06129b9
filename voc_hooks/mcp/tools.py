"""The tools, each a call of one operation.

They run with no permission prompt, so they reach only the project.
"""

import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, get_type_hints

from voc_hooks.analysis.query import Query
from voc_hooks.errors import VocError
from voc_hooks.guard.paths import within
from voc_hooks.operations import control, labelling, overview, reading, saving, spam, theming, units
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.codebook import codebook, draft_codebook
from voc_hooks.operations.columns import check_reading
from voc_hooks.operations.correcting.request import Request
from voc_hooks.operations.drivers import drivers
from voc_hooks.operations.faceting import facets
from voc_hooks.operations.prepare import prepare
from voc_hooks.operations.querying import query
from voc_hooks.operations.recoding import recode
from voc_hooks.operations.reply import Reply, paragraphs
from voc_hooks.operations.search import search
from voc_hooks.operations.subject_list import names_a_file
from voc_hooks.operations.value_groups import group_in_words
from voc_hooks.schema import tools as inputs
from voc_hooks.task.project import STATE_JSON

Given = TypeVar("Given", bound=inputs.Input)
Function = Callable[[Caller, Given], Reply]


@dataclass(frozen=True)
class Tool:
    description: str
    shape: type[inputs.Input]
    run: Callable[[Caller, Any], Reply]
    is_read_only: bool
    answers_in_text: bool  # Else with the commands' JSON object.


TOOLS: dict[str, Tool] = {}


def tool(
    *, read_only: bool = False, text: bool = False
) -> Callable[[Function[Given]], Function[Given]]:
    """Register a function as a tool. The model sees its name, its docstring and its input."""

    def register(function: Function[Given]) -> Function[Given]:
        TOOLS[function.__name__] = Tool(
            description=function.__doc__ or "",
            shape=get_type_hints(function)["given"],
            run=function,
            is_read_only=read_only,
            answers_in_text=text,
        )
        return function

    return register


@tool()
def voc_context_prepare(caller: Caller, given: inputs.PrepareInput) -> Reply:
    """Split a big folder into units, before reading any of it."""
    _require_inside(caller, given.root_dir)
    reply = prepare(
        caller,
        given.root_dir,
        given.task_name,
        given.question,
        given.group_by,
        include=given.include,
        sure=given.yes,
        new=given.new,
        sample=given.sample,
        wave=given.wave,
    )
    if given.auto:
        return control.auto_after(caller, reply)
    return reply


@tool(text=True)
def voc_context_columns(caller: Caller, given: inputs.ColumnsInput) -> Reply:
    """Show, correct or confirm how files are read."""
    request = Request(
        file=given.file,
        sheet=given.sheet,
        encodings=given.encoding,
        lists=given.list,
        header_rows=given.header_rows,
        resets=given.reset,
        roles=given.set,
        maps=given.map,
        drops=given.drop,
        replies=given.reply,
        repeat=given.repeat,
        speakers=given.speaker,
        time_zone=given.time_zone,
        confirm=given.confirm,
    )
    return check_reading(caller, request)


@tool()
def voc_context_next_unit(caller: Caller, given: inputs.NextUnitInput) -> Reply:
    """Take a unit."""
    if given.state_path:
        _require_own_state(caller, given.state_path)
    return units.next_unit(caller, given.unit_id, take=given.take, and_read=given.read)


@tool(read_only=True, text=True)
def voc_context_read(caller: Caller, given: inputs.ReadInput) -> Reply:
    """Read a page of the unit's pack."""
    return reading.read(caller, given.unit_id, given.page)


@tool()
def voc_context_checkpoint(caller: Caller, given: inputs.CheckpointInput) -> Reply:
    """Save a unit's summary and labels."""
    return saving.checkpoint(
        caller,
        given.unit_id,
        given.summary,
        given.status,
        given.findings,
        labels=given.labels,
        go_on=given.next,
    )


@tool()
def voc_context_report(caller: Caller, given: inputs.ReportInput) -> Reply:
    """Build the report. Call it bare first."""
    from voc_hooks.operations.reporting import knows_digest, report, report_if_done

    is_bare = given.conclusions is None and given.stage is None and not given.merge
    if given.if_done and is_bare and not given.template:
        return report_if_done(caller)
    if given.merge:
        merged = theming.merge(caller, given.merge)
        is_only_a_merge = given.conclusions is None and given.stage is None
        if is_only_a_merge and knows_digest(caller):
            reply = report(caller, templates=given.template)
            reply.message = paragraphs(merged.message, caller.task().say("digest.as_before"))
            return reply
    # A finished report that is only given another look needs no new conclusions.
    is_only_a_template = is_bare and bool(given.template) and caller.task().row.is_concluded
    return report(
        caller,
        given.conclusions,
        stage=given.stage,
        stage_summary=given.stage_summary,
        templates=given.template,
        with_digest=not is_only_a_template,
    )


@tool()
def voc_context_handoff(caller: Caller, given: inputs.NoInput) -> Reply:
    """Save progress for a new session."""
    return overview.handoff(caller)


@tool(read_only=True)
def voc_context_status(caller: Caller, given: inputs.NoInput) -> Reply:
    """Show progress."""
    return overview.status(caller)


@tool(read_only=True)
def voc_context_search(caller: Caller, given: inputs.SearchInput) -> Reply:
    """Find text in records and summaries."""
    return search(caller, given.text, given.unit_id)


@tool(read_only=True, text=True)
def voc_context_query(caller: Caller, given: inputs.QueryInput) -> Reply:
    """Filter, count and quote records."""
    asked = Query(given.theme, given.stance, given.text, given.where, given.by, given.sort)
    if given.export:
        from voc_hooks.operations.exporting import export

        if given.drivers or given.outcome:
            raise VocError("export.only_filters")
        return export(caller, given.export, asked)
    if given.drivers or given.outcome:
        return drivers(caller, given.outcome, asked)
    return query(caller, asked, given.page)


@tool(text=True)
def voc_context_codebook(caller: Caller, given: inputs.CodebookInput) -> Reply:
    """Show, load or change the themes."""
    if given.file:
        _require_inside(caller, given.file)
    subjects = given.subjects or None
    subjects_file = None
    if subjects and names_a_file(subjects):
        subjects_file = subjects
        _require_inside(caller, subjects_file)
    reply = codebook(
        caller,
        given.file or None,
        themes=given.themes or None,
        closed=given.closed,
        subjects_file=subjects_file,
        subjects=subjects,
    )
    return draft_codebook(caller) if given.draft else reply


@tool(text=True)
def voc_context_recode(caller: Caller, given: inputs.RecodeInput) -> Reply:
    """Split themes, apply changed ones, or ask every record a new question."""
    if given.facets and given.themes:
        raise VocError("facets.not_with_themes")
    if given.facets:
        return facets(caller, given.facets)
    return recode(caller, given.themes, given.into, every_record=given.all)


@tool(text=True)
def voc_context_label(caller: Caller, given: inputs.LabelInput) -> Reply:
    """Correct one record, as the user says."""
    if given.spam is not None:
        return _spam(caller, given, given.spam)
    if not given.id or not given.theme:
        raise VocError("spam.label_needs")
    return labelling.label(
        caller,
        given.id,
        given.theme,
        given.stance,
        subject=given.subject,
        remove=given.remove,
        instead_of=given.instead_of,
    )


@tool(text=True)
def voc_context_review(caller: Caller, given: inputs.ReviewInput) -> Reply:
    """Write a workbook for checking labels, or import one."""
    from voc_hooks.operations import importing, reviewing

    if not given.file:
        return reviewing.review(caller, given.size, is_blind=given.blind)
    _require_inside(caller, given.file)
    return importing.import_review(caller, given.file)


@tool()
def voc_context_control(caller: Caller, given: inputs.ControlInput) -> Reply:
    """Steer the task. auto does all units."""
    match given.action:
        case "auto":
            return control.set_auto(caller, given.argument or "on")
        case "pause" | "resume":
            return control.set_paused(caller, given.action == "pause")
        case "group":
            return group_in_words(caller, given.argument)
        case "close":
            return control.close(caller)
        case "allow":
            _require_inside(caller, given.argument)
            return control.allow(caller, given.argument)
        case "reopen":
            return control.reopen(caller, given.argument)
        case "undo":
            return labelling.undo(caller)
        case "note":
            return _note(caller, given)


def _spam(caller: Caller, given: inputs.LabelInput, filters: inputs.SpamInput) -> Reply:
    """Set records aside, or with `remove` bring them back."""
    if given.id or given.theme or given.stance or given.subject:
        # To ignore one of these would set too much aside.
        raise VocError("spam.label_needs")
    asked = Query(filters.theme, filters.stance, filters.text, filters.where)
    if given.remove:
        return spam.restore(caller, asked)
    return spam.set_aside(caller, asked, sure=filters.yes)


def _note(caller: Caller, given: inputs.ControlInput) -> Reply:
    """Keep a note. Its kind may also be the argument's first word, as in the command."""
    if given.kind:
        return control.note(caller, given.kind, given.argument)
    kind, _, text = given.argument.partition(" ")
    return control.note(caller, kind.rstrip(":"), text)


def _require_own_state(caller: Caller, given: str) -> None:
    """Refuse a path that is not this project's state file."""
    named = os.path.realpath(caller.resolve(given))
    if named != os.path.realpath(caller.project.path(STATE_JSON)):
        raise VocError("workflow.other_state", path=given, state=STATE_JSON)


def _require_inside(caller: Caller, given: str) -> None:
    """Refuse a path that lies outside the project, once links are followed."""
    path = os.path.realpath(caller.resolve(given))
    project = os.path.realpath(caller.project.root)
    if within(path, project) is None:
        raise VocError("workflow.outside_project", path=given)
