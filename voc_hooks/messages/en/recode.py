"""Reading records again."""

TEXT = {
    "no_theme": "Name the themes to recode.",
    "no_records": "No record has {themes}. To look for it in all records, recode with all (--all).",
    "intro": (
        "These records were coded as: {themes}. Give each the themes that now fit in place of "
        "that, or the same again, or other. Their other labels stay. Save labels, and no summary."
    ),
    "added": (
        "{count:# record|# records} will be read again, in {units:# unit|# units}. No other label "
        "changes, and what a person took away stays away."
    ),
    "by_people": (
        "{count:# label that a person gave stays|# labels that a person gave stay} as well. Tell "
        "the user."
    ),
    "passed_on": (
        "{count:# label that a person gave passes|# labels that a person gave pass}, with the "
        "person's stance, to the parts that the model chooses. Where it chooses none, the label "
        "stays under its old name. Tell the user."
    ),
    "only_own": (
        "Records that lack these themes are not read. To find what was missed, recode with all "
        "(--all)."
    ),
    "waiting": "They are next: say continue in Claude Code.",
}
