"""The public files: written from the database, and read back into it.

Each export is a module of this package. Its `write` gives False where the file has to wait, and
its `read` takes in what the files say. A new public file needs only its place here.
"""

from voc_hooks.task import project

# These are in the order of reading back. They are written the other way round, so that none tells
# of a file that is not there yet.
EXPORTS = {
    "state": (project.STATE_JSON,),
    "handoff": (project.STATE_MARKDOWN, project.HANDOFF),
    "notes": (project.NOTES,),
    "manifest": (project.MANIFEST, project.GROUPING),
    "units": (project.SAMPLE_UNITS,),
    "themes": (project.THEMES,),
    "facets": (project.FACETS,),
    "conclusions": (project.CONCLUSIONS,),
    "waves": (project.WAVES,),
    "changes": (project.CHANGES,),
    # These two are folders with a file for each unit, which is outdated as `summary:<unit id>`.
    "findings": (project.FINDINGS,),
    "summary": (project.SUMMARIES,),
}
PATHS = [path for paths in EXPORTS.values() for path in paths]
# The export that writes each JSON file.
JSON_FILES = {
    path: name for name, paths in EXPORTS.items() for path in paths if path.endswith(".json")
}
