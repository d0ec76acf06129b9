"""Records that are set aside as spam."""

TEXT = {
    "no_filter": (
        "Nothing was set aside, since no filter was given. Give a theme, a stance, a text or a "
        "where, as for a query."
    ),
    "none_found": (
        "This query finds no customer's record that is still counted, so nothing was set aside. "
        "Try it as a query first."
    ),
    "everything": "This query finds all {count:,} records, so nothing was set aside. Narrow it.",
    "most": (
        "This query finds {count:,} of the {of:,} records, which is most of them, so nothing was "
        "set aside. Narrow it, or if the user means it, repeat it with yes (--yes)."
    ),
    "no_labels": (
        "Records that are aside have no theme or stance. Choose them by text or where, or give no "
        "filter to bring all back."
    ),
    "none_aside": "No such record is set aside, so nothing was changed.",
    "is_aside": (
        "That record is set aside as spam, so a label would not count. Bring it back first: "
        "context spam --restore --where id={record}"
    ),
    "label_needs": "Give either id and theme, or spam with all the filters inside it.",
    "change": "Set {count:# record|# records} aside as spam ({query})",
    "done": (
        "{count:# record is|# records are} set aside as spam ({query}), and {left:,} are left. The "
        "report will say so. To see them, query with where voice=spam; undo brings them back."
    ),
    "restored": "{count:# record is|# records are} counted again.",
    "theme": "theme {value}",
    "stance": "stance {value}",
    "text": "containing {value}",
    "burst": "the burst of near-identical texts that began on {value}",
    "every_burst": "all bursts of near-identical texts",
    "method": (
        "{count:# record was|# records were} set aside as spam by the analyst's choice, and no "
        "count, base, quote or list here includes any of them."
    ),
    "gap": "{count:# record was|# records were} set aside as spam, chosen by: {query}.",
}
