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
    """A closed file that the output quotes. Text that is also in something open, a summary say, does not count."""
    probes = list(dict.fromkeys(fragments(unescaped(output[:_MAX_CHARACTERS]))))
    probes = probes[:: len(probes) // _MAX_PROBES + 1]
    enough = min(_SURE_CLAUSES, max(_LEAST_CLAUSES, len(probes) * _LEAST_SHARE))
    known = material.sources_with(probes) if len(probes) >= enough else {}
    if len(known) < enough:
        return None
    own = "".join(material.page_texts(unit_id) for unit_id in gate.open_units())
    closed = 0.0
    for fragment, path in known.items():
        if (
            fragment not in own
            and not gate.is_open_to_all_or_allowed(path)
            and not tasks.is_written_up(fragment)
        ):
            closed += 0.5 if " " in fragment else 1  # A clause of words gives two fragments.
            if closed >= enough:
                return path
    return None
