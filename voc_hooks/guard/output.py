"""Does a command's output quote closed material?

Only the output tells a script that prints a file from one that prints a count.
"""

from __future__ import annotations

from voc_hooks.guard.fragments import fragments, unescaped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.guard.gate import Gate
    from voc_hooks.store.material import MaterialStore
    from voc_hooks.store.tasks import TaskStore

_MAX_CHARACTERS = 200_000
_MAX_PROBES = 900
# One clause may be a stock phrase, and so may a few in a long output.
_LEAST_CLAUSES = 2
_LEAST_SHARE = 0.05
_SURE_CLAUSES = 10


def quoted_file(output: str, gate: Gate, tasks: TaskStore, material: MaterialStore) -> str | None:
    """A closed file that the output quotes.

    Text that is also in something open, such as a summary or the caller's unit, does not count.
    """
    probes = list(dict.fromkeys(fragments(unescaped(output[:_MAX_CHARACTERS]))))
    # A long output is sampled evenly.
    step = len(probes) // _MAX_PROBES + 1
    probes = probes[::step]
    clauses_needed = min(_SURE_CLAUSES, max(_LEAST_CLAUSES, len(probes) * _LEAST_SHARE))
    if len(probes) < clauses_needed:
        return None
    source_of = material.sources_with(probes)
    if len(source_of) < clauses_needed:
        return None
    open_text = "".join(material.page_texts(unit_id) for unit_id in gate.open_units())
    closed_clauses = 0.0
    for fragment, path in source_of.items():
        if (
            fragment in open_text
            or gate.is_open_to_all_or_allowed(path)
            or tasks.is_written_up(fragment)
        ):
            continue
        # A clause of spaced words gives two fragments.
        closed_clauses += 0.5 if " " in fragment else 1
        if closed_clauses >= clauses_needed:
            return path
    return None
