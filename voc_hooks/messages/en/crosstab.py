"""Tables of two fields, marks of a difference, and groups of values."""

TEXT = {
    "others": "(all others)",
    "too_many_fields": "A table has at most two fields. Put the third in a filter.",
    "same_field": "{field} cannot be crossed with itself.",
    "too_many_cells": (
        "That table would have over {most:,} cells. Filter it, or take a field with fewer values."
    ),
    "too_many_values": "A filter takes at most {most} values. Use a range, or name the others.",
    "empty_side": "“{value}” has an empty side. Ask for the records with no {field} on their own.",
    "columns": (
        "{rows}|records|people|each {columns}: people/of people, share, [records] if more. One "
        "left out is 0."
    ),
    "within_column": "within",
    "overall_column": "overall",
    "stances_column": "people by its own stance",
    "beside": " (overall {share})",
    "that": "that {field}",
    "of_base": "Each share is of the base's people with {what}.",
    "of_labelled": "Each share is of the people with {what}.",
    "of_within": "The first share is of the base, and “within” is of the people with {what}.",
    "of_answered": (
        "Each share is of the selected people with {group}, coded or not, whose {field} is known."
    ),
    "overall": "“Overall” is the same share among all, these included. ",
    "than_peers": "the other values of {field} together",
    "than_without": "the records without the first theme",
    "than_rest": "the records outside the filter",
    "marks": (
        "▲▼ is higher or lower than in {others} by more than chance, allowing for "
        "{count:# comparison|# comparisons} and for comments that share a note or a writer. Any "
        "other gap may be chance."
    ),
    "no_marks": "No share is shown to differ from that in {others} by more than chance.",
    "none_sure": (
        "No share differs from that in {others} by enough for a mark, allowing for "
        "{count:# comparison|# comparisons}."
    ),
    "near_misses": (
        "Weaker signs, which chance often gives in a table of this size. Report them as possible, "
        "and not as found or ruled out: {gaps}"
    ),
    "near_miss": "{cell} {inside} against {outside}",
    "too_few": "There are too few people to compare with.",
    "few_notes": " Some gaps have no mark since they come from too few notes or units.",
    "marked": "Marked, on all pages: {cells}",
    "absent": "No record has {field}={value}.",
    "nearest": " The nearest values are: {values}",
    "absent_too": "Nor has any: {values}",
    "none_lacks": "No record lacks {field}.",
    "absent_words": "No record has the words {words}.",
    "empty_together": (
        "Each value exists, but no record passes every filter. Alone, each has these records: "
        "{filters}"
    ),
    "offered": "You can also count by these named groups: {names}",
    "named": "Named the group {name}: {filter}",
    "use_group": "Filter by {field}={name}, or count by {name}.",
    "removed": "Removed the group {name}.",
    "no_groups": "No group of values has been named.",
    "unknown_group": "No group is named “{name}”. There are: {known}",
    "bad_group": (
        "A group needs a name and some values, as in “detractors: nps=0..6” or “South: "
        "region=A|B”. The name is no number, has at most {most} characters, and has none of | = : "
        "; or braces."
    ),
    "name_taken": "“{name}” is already a field, or a value of this one. Choose another name.",
    "empty_group": "The group would be empty, so it was not kept. {why}",
}
