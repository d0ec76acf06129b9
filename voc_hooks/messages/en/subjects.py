"""Subjects: the brands, products or shops that labels name."""

TEXT = {
    "which_subject": "This record has {theme} for several subjects. Name one: {subjects}",
    "unknown_subject": "There is no subject named {subject}. The subjects are: {known}",
    "no_subjects": (
        "This task has no subjects, so none is named {subject}. Give the codebook a list of "
        "subjects and recode, or give a column the role subject."
    ),
}
