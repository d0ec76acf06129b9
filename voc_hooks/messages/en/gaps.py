"""A report's limitations: what was not collected, read or coded."""

TEXT = {
    "unread": "Unread in {unit}: {names}",
    "unrecorded": (
        "{count:,} {kind:note|part}{count: was|s were} coded outside Claude Code, without its "
        "check that every page is read."
    ),
    "unrecorded_records": (
        "{count:# record was|# records were} coded outside Claude Code, without its check that "
        "every page is read."
    ),
    "unfinished": ("{count:,} {kind:note|part}{count: has|s have} not been read in full: {units}"),
    "stale": (
        "{count:,} {kind:note|part}{count: was|s were} read before {count:its|their} material "
        "changed: {units}"
    ),
    "skipped": "{count:,} {kind:note|part}{count: was|s were} skipped: {units}",
    "uncoded": "{count:# record is|# records are} uncoded. The workbook lists {count:it|them}.",
    "unchecked": (
        "{count:# quote was read from a picture, and is|# quotes were read from pictures, and are} "
        "unchecked."
    ),
    "file_unreadable": "Could not be read: {file}",
    "file_skipped": "Skipped: {file}",
    "unassigned": "Not analysed: {file}",
    "more": "… and {count:,} more like these.",
    "unseen": (
        "Pictures in {unit} were not seen, since the model takes no images; at most their text was "
        "read, by OCR: {names}"
    ),
    "failed": "{unit} could not be analysed, and was skipped.",
    "rows": "The source data has {count:# row|# rows}.",
    "rows_repeated": "{count:# repeats another, and was|# repeat others, and were} dropped.",
    "rows_dropped": "{count:# was|# were} left out on purpose, by a rule of the reading.",
    "rows_wordless": "{count:# has|# have} no words.",
    "rows_reference": "{count:# holds|# hold} figures only.",
    "rows_unassigned": "{count:# was|# were} not analysed.",
    "rows_unreadable": "{count:,} could not be read.",
    "declared": (
        "Of the {declared:,} comments that the notes declare, {collected:,} were collected. "
        "{missing:,} ({share}), under {count:# note|# notes}, {missing:is|are} not in the export."
    ),
    "replies": "Comments declare {count:# reply that is|# replies that are} not in the export.",
    "pictures": "{count:,} of {of:# picture|# pictures} {count:was|were} not seen.",
    "videos": "{count:# video was|# videos were} not watched: {names}",
    "no_pictures": (
        "{count:,} {kind:note|part}{count:|s} came with no picture files, so only "
        "{count:its|their} words were read."
    ),
    "comment_pictures": (
        "{count:# comment links|# comments link} to pictures, which were not fetched."
    ),
    "gone": (
        "{count:# record that was|# records that were} read earlier {count:is|are} no longer in "
        "the material, and in no figure."
    ),
    "some_text": "some of the text",
    "uncoded_why": (
        "{count:# record is|# records are} uncoded: {why}. The workbook lists {count:it|them}."
    ),
    "uncoded_waiting": "{count:,} still to be coded",
    "uncoded_drawn": "{count:,} drawn for the sample but not coded",
    "uncoded_outside": "{count:,} outside the sample",
    "uncoded_skipped": "{count:,} in {kind:notes|material} that {kind:were|was} skipped",
    "dates": "The date of {count:# row|# rows} was not understood, in {files}.",
    "file_rows": "{file}, rows {numbers}",
    "file_paragraphs": "{file}, paragraphs {numbers}",
    "hidden_sheets": "Hidden sheets are left out: {pieces}.",
    "bad_pages": "Damaged pages are left out: {pieces}.",
    "embedded_files": "Text that is embedded in another format is left out: {pieces}.",
}
