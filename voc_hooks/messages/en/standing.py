"""Where a task stands."""

TEXT = {
    "title": "# Task state",
    "headline": "Task “{name}” (folder {root}): {done} of {total:# unit|# units} completed.",
    "skipped": " Skipped: {count}.",
    "paused": " It is paused, so every file is open.",
    "in_progress": "Breakpoint: {unit} is in progress.",
    "draft": "Its draft summary: {path}",
    "saved": "Read, and covered by the draft ({count}): {files}",
    "unsaved": (
        "Read, but in no saved summary, so read again if no longer in context ({count}): {files}"
    ),
    "unread": "Still to read ({count}): {files}",
    "partly": "{path} (from line {line})",
    "also_started": "Also in progress: {units}",
    "go_on": (
        "Go on with {unit}: take it with voc_context_next_unit (or `claude-voc context next`), "
        "read what remains, and save its summary."
    ),
    "left_to_workers": "In auto mode the workers take the units. Take none yourself.",
    "take_next": (
        "Take {unit} with voc_context_next_unit (or `claude-voc context next`), read it, and save "
        "its summary."
    ),
    "all_done": (
        "Every unit is done, and the report is in {final}. Answer follow-ups with "
        "voc_context_query, and do not read the report or the packs again."
    ),
    "resume": (
        "Continue the task “{name}”. Read {handoff} first, then go on with {unit}. Do not read the "
        "raw files of finished units again."
    ),
    "resume_finished": "Every unit of the task “{name}” is done. Write its report.",
    "question": "Question: {text}",
    "done": "Done means: {text}",
    "constraint": "Constraint: {text}",
    "decision": "Decision: {text}",
    "ruled-out": "Ruled out: {text}",
    "failure": "Failure: {text}",
    "units_completed": "Completed ({count}): {units}",
    "units_in_progress": "In progress ({count}): {units}",
    "units_pending": "Pending ({count}): {units}",
    "units_stale": "Changed since their summary ({count}): {units}",
    "units_skipped": "Skipped ({count}): {units}",
    "checkpoint": "Last checkpoint: {at}, {reason}.",
    "reason_unit": "for a summary",
    "reason_budget": "as the context filled up",
    "reason_stop": "at the end of a turn",
    "reason_compact": "before a compaction",
    "reason_overflow": "after an overflow",
    "reason_manual": "on request",
    "pages": "pack pages {pages}",
    "failed": " Set aside after three failures: {units}",
    "auto": " Auto mode is on, so continue means all the remaining units.",
    "refused_draft": "A summary that was refused is kept in {path}",
    "report_next": (
        "Every unit is done. Next is the report: voc_context_report, or `claude-voc context "
        "report`."
    ),
    "outage": "Paused, since the model's service failed: {words}",
    "kept": (
        "The task's files were changed from outside, as by a pull. The versions that gave way are "
        "kept in {folder}: {files}. Delete them once you have looked."
    ),
    "labels_taken_back": (
        "An earlier release gave labels to records that nobody had read, because they have the "
        "same text as one that was. Those labels are taken back, and the records will be read. "
        "Records by theme, before and now: {moves}. Reports written before this counted too many."
    ),
    "counted_anew": (
        "The task is from an earlier release, and its material has been counted anew. A row that "
        "an export repeats now counts once, and one with no words does not count. Records by "
        "theme, before and now: {moves}."
    ),
    "upgrade_notice": "Tell the user: {notice} This is repeated until {path} is deleted.",
    "notes_elsewhere": "Read the task's notes in {path}. Git tracks this file, so it quotes none.",
    "tracked": (
        "Git tracks files that may quote prompts and commands. To keep them out of later commits, "
        "run `git rm --cached {paths}` in the project's folder. Earlier commits still hold them."
    ),
    "edited": (
        "A later export has other words for records that a person had corrected ({count}). "
        "The model codes the new words, and the corrections stay with the old ones. "
        "To check one, use `context query --where id=ID` and `context label`: {ids}"
    ),
    "gone": (
        "{count:# record that was|# records that were} read earlier {count:is|are} no longer in "
        "the material, and in no figure: {files}. Put the files back to count them again."
    ),
    "units_deferred": "Waiting outside the sample ({count}): {units}",
}
