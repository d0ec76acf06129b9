"""Facets: questions that are put to every record."""

TEXT = {
    "cannot_tell": "cannot tell",
    "not_asked": "not asked yet",
    # Asking
    "added": (
        "This will cost about {bill:,} tokens: {count:# record|# records} will be read, in "
        "{units:# unit|# units}. No theme and no base changes."
    ),
    "with_first_reading": (
        "The records that are still to be coded will be answered in that same reading, for about 2 "
        "more output tokens a record and facet."
    ),
    "nothing_to_read": "Every record of the base has its answer, or is being read for it.",
    "how_to_use": "Then one query by {name} and theme compares the groups.",
    "ask_first": (
        "That is a large bill, so ask the user first. If they agree, turn auto on; if not, undo."
    ),
    "removed": "The facet {name} is removed. Undo brings it back with its answers.",
    "none": "The task has no facet.",
    "asked": "asking the facet {names}",
    "removal": "removing the facet {names}",
    "answered_again": "saving the answers of {unit} again",
    "corrected": "answering {name} for “{text}”",
    "now_has": "“{text}” now has {name}: {value}.",
    "outside_base": "The answer counts only once the record is in the base: coded, and no noise.",
    "no_own_answer": (
        "No person has answered {name} for this record. To change the model's answer, give another "
        "value, or ? for cannot tell."
    ),
    "unknown_facet": "There is no facet {name}. The task has: {known}.",
    "name_of_field": (
        "{name} is one of query's own fields, so a facet cannot have that name. Choose another."
    ),
    "name_of_column": (
        "The material has a column called {name}, so a facet cannot have that name. Query by that "
        "column, or choose another name."
    ),
    "bad_name": (
        "“{name}” cannot name a facet or a value. Write NAME: DEFINITION, with a name of 1 to "
        "{most} characters and none of these signs: {signs}"
    ),
    "long_definition": (
        "The definition of {name} is over {most} characters. Every worker reads it, so shorten it."
    ),
    "repeated_value": "The value {value} is given twice.",
    "bad_values": (
        "Give the facet {name} from 1 to {most} values, each as VALUE: DEFINITION. “Cannot tell” "
        "is always allowed, and need not be given."
    ),
    "too_many_facets": "A task can have {most} facets. Remove one first.",
    "not_with_themes": "Give themes or facets, one at a time.",
    # Orders
    "orders": (
        "Do not code themes here. For every ref, answer each question in brackets below with "
        "exactly one of its values. Save the answers as labels, with no stance, quote or summary, "
        "and never noise or other unless it is listed."
    ),
    "orders_beside_labels": (
        "Also answer each question in brackets below for every ref that is not noise, with exactly "
        "one of its values. Put the answers at the end of labels, each question on a line of its "
        "own, with no stance or quote."
    ),
    "how_to_answer": (
        "Judge by the ref's own words; a title or what it replies to only helps you understand "
        "them. Where the words do not show the answer, do not guess: write ? for cannot tell. A "
        "line is the question's name and a colon, then refs, a space and a value. End it with rest "
        "and the commonest answer, which goes to all refs that you did not name. The form is:"
    ),
    "bad_answer": (
        "“{entry}” is not refs, a space and one value of {name}. Its values are: {values} (? is "
        "cannot tell)."
    ),
    "bad_refs": (
        "“{entry}” names a ref that this unit lacks. Its last ref is {last}. Put a space between "
        "the refs and the value."
    ),
    "two_values": "Refs {refs} have two values of {name}. Give each the one that fits best.",
    "two_rests": "Only one value of {name} may take the rest.",
    "no_facet_named": (
        "Start each line with the name of its question, as in `{example}`. This one does not: "
        "{line}"
    ),
    "only_lines": "A facet's answers are saved as labels, in lines such as `{example}`.",
    "unanswered": (
        "In {unit}, refs {refs} have no answer to {name}. Save it again with only their answers, "
        "in the form `{example}`."
    ),
    # Queries and the report
    "missing": (
        "{count:# record has|# records have} not been asked {field}, which differs from “cannot "
        "tell”. Noise and uncoded records are never asked."
    ),
    "method": (
        "“{name}” ({values}) is no field of the material: a model judged it from the words of "
        "{asked:# record|# records}, and could not tell for {cannot_tell:,} ({share})."
    ),
    "method_not_asked": " {count:# more record has|# more records have} not been asked.",
    "method_by_people": " A person gave {count:,} of the answers.",
    "digest": (
        "Facet {name}, judged by a model (records): {sizes}, cannot tell {cannot_tell}. Cite it as "
        "a column: where {name}={value}."
    ),
}
