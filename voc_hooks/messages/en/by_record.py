"""A sample that was drawn record by record, and so gives no share of people."""

TEXT = {
    "total": "{records:# record|# records}, with {likes:# like|# likes}. ",
    "base": "The base is {records:# coded record|# coded records} less noise.",
    "share": " The share of records is {share}. This sample gives no share of people.",
    "columns": "{field}|records|counted|likes|base|share of records",
    "cross_columns": (
        "{rows}|records|counted|each {columns}: records/of records, share. One left out is 0."
    ),
    "of_base": "Each share is of the base's records with {what}.",
    "of_labelled": "Each share is of the records with {what}.",
    "of_within": "The first share is of the base, and “within” is of the records with {what}.",
    "of_answered": (
        "Each share is of the selected records with {group}, coded or not, whose {field} is known."
    ),
    "of_wave": "Each share is of that wave's own records. Changes are in percentage points.",
    "method": (
        "The sample was drawn record by record, and has only some of each person's records. So "
        "every share is of records, and none is of people."
    ),
    "themes_note": (
        "Ranked by records. A record may have several themes, so shares do not add up to 100%."
    ),
    "counted": "Records counted",
    "counted_of": "{stance} (records counted)",
    "counted_base": "Base (records counted)",
    "cited": "{share} [share of records]",
    "digest": (
        "Every count and share here is of records: this sample gives no share of people. Write "
        "“{{records}} records”, and never call a share one of people."
    ),
}
