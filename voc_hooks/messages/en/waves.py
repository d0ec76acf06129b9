"""Waves: what the analyst is told of them, and their section of the report."""

TEXT = {
    "numbered": "Wave {number}",
    "new": "The new material is a wave of its own: {name}. The report sets the waves side by side.",
    "may_name": (
        "To name it, prepare with wave NAME (--wave). If it is only late, wave {earlier} joins it "
        "to the one before."
    ),
    "named": "This wave is called {name}.",
    "joined": "{latest} is now part of {name}.",
    "both_named": (
        "{name} is an earlier wave, and no material has arrived for it, so no wave was changed. To "
        "join all of {latest} to it, first prepare with the wave {number}, and then with {name}."
    ),
    "bad_name": "A wave's name has 1 to {most} characters, and none of | ; {{ }} or two dots.",
    "report_kept": "The last report is kept as: {files}",
    "query_not_asked": (
        "Not asked of {waves}, so there is no figure for it, which is not 0: {themes}. Recode with "
        "all (--all) to compare."
    ),
    "cannot_cite": (
        "That wave was not read for this theme, so it has no figure. Cite only the waves that were."
    ),
    "digest": (
        "Waves, each on its own base: {bases}. Brackets give the last change in points; only ▲▼ "
        "are more than chance, and – cannot be compared:"
    ),
    "digest_citing": (
        "Write new conclusions that say what changed. Cite one wave as {{Theme.share; {wave}}}; a "
        "figure with no wave is of all together."
    ),
    "title": "What changed between waves",
    "short_title": "Waves",
    "field": "Wave",
    "clear_changes": "Significant changes from {earlier} to {later}: {changes}.",
    "no_clear_change": "From {earlier} to {later}, nothing changed significantly.",
    "move": "{theme} went from {before} to {after}",
    "others_are_pooled": "Other figures combine all waves, unless they name one.",
    "comma": ", ",
    "semicolon": "; ",
    "themes": "Themes by wave",
    "complaints": "Complaints by wave",
    "lines": "The themes that changed most in the latest wave",
    "bases": "The waves",
    "base": "Each share is of that wave's own people. Changes are in percentage points.",
    "change": "Change",
    "against": "Against {wave}",
    "marks_of_steps": "A mark on a share compares it with the wave before.",
    "verdict": "Test",
    "more_than_chance": "More than chance",
    "may_be_chance": "May be chance",
    "not_tested": "Not tested",
    "not_compared": "Not comparable",
    "not_asked": "not asked",
    "not_coded": "not coded yet",
    "days": "Written",
    "records": "Records",
    "base_records": "Base: records",
    "base_people": "Base: people",
    "partly_coded": (
        "{wave} is not fully coded: {count:,} of its {records:,} records have no label yet. Its "
        "shares are provisional, and its changes are not tested."
    ),
    "thin": "{wave} has too few records to tell a change from chance.",
    "not_asked_of": (
        "These themes came later or were redefined, and {waves} has not been read again for them, "
        "so no change is given: {themes}."
    ),
    "other_sources": (
        "The sources of {earlier} and {later} differ, which may explain a change: {how}."
    ),
    "other_layouts": "their files have different layouts, as from another platform or tool",
    "keywords_added": "only the later one searched for {keywords}",
    "keywords_dropped": "only the earlier one searched for {keywords}",
    "other_mix": "by {field}, {value} went from {before} to {after} of the records",
    "changes_note": "{later} against {earlier}, each on its own base.",
}
