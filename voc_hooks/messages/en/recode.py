"""Reading records again."""

TEXT = {
    "no_theme": "Name the themes to recode.",
    "no_records": "No record has {themes}. To look for it in all records, recode with all (--all).",
    "intro": (
        "These records were coded as: {themes}. Give each the themes that now fit in place of "
        "that, or the same again. Here other means only that nothing takes its place: their other "
        "labels stay. Save labels, and no summary."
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
    "bill": (
        "Reading for this recode costs about {bill:,} tokens, where reading for the first pass "
        "cost about {first:,}. Tell the user."
    ),
    "all_settled": (
        "A person has settled every record that would be read for {themes}, so there is nothing to "
        "recode."
    ),
    "settled": (
        "{count:# record is|# records are} left out, since a person has settled these themes there."
    ),
    "own_side": "Going by the review, only their own records are read for: {themes}",
    "lacking_side": "Going by the review, only the records that lack them are read for: {themes}",
    "both_sides": "Records with and without them are read for: {themes}",
    "changes_only": (
        "A person's review showed errors in the themes below. Judge each record by these "
        "definitions, even where you would not. [ ] shows which of these themes it has now. Write "
        "only what changes: if 3 has [A+B+] and lacks C, write 3C-, and A and B stay. To change "
        "only B's stance, write 3B-, and A stays. To take a theme away, write other, which "
        "empties the [ ], and then what it should have: 3other A+ drops B, and 3other drops both. "
        "Themes that are not listed here always stay. Read every page, in one step. Save labels, "
        "empty if nothing changes, with no rest, quote or summary."
    ),
    "only_check": (
        "Check these where [ ] has them. Take away those that do not fit, correct a wrong stance, "
        "and add none: {themes}"
    ),
    "only_add": (
        "These were often missed. Add them where they fit, and leave those in [ ]: {themes}"
    ),
    "how_to_code": (
        "Labels are refs and then codes, each with its stance (+ positive, - negative, = neutral, "
        "? question, ! request, ~ mixed): 3price-service+,7,12-15other"
    ),
}
