"""How a report was made, as its client is told."""

TEXT = {
    "topic_data": "Data",
    "topic_coding": "Coding",
    "topic_counting": "Counting",
    "topic_comparing": "Significance",
    "topic_quotes": "Quotes",
    "topic_privacy": "Privacy",
    "from_notes": (
        "The study covers {count:# social-media note|# social-media notes}, with "
        "{records:# record|# records} of what was said there."
    ),
    "from_files": (
        "The study covers {records:# record|# records} of customer feedback, supplied in {count:,} "
        "files."
    ),
    "from_named_files": (
        "The study covers {records:# record|# records} of customer feedback, supplied in "
        "{count:one file|# files}: {names}."
    ),
    "no_records": "The material holds no written records.",
    "keywords": "The notes were found by searching for {names}.",
    "questions": "It includes answers to {count:,} open questions.",
    "ratings": "{count:# record carries|# records carry} a rating.",
    "all_rated": "Every record carries a rating.",
    "scale": "The ratings range from {low} to {high}.",
    "between_names": ", ",
    "period": "The dated records are from {months}.",
    "waves": "The data came in {count:,} waves: {names}.",
    "model": (
        "The material was AI-coded: a language model gave each record its themes and stance, and "
        "drafted the conclusions. The coding has not been manually reviewed."
    ),
    "counting": (
        "Shares are based on the coded customer feedback, less duplicates and records with no real "
        "content. A record counts once per theme."
    ),
    "authors": "Authors' own posts and comments are not counted.",
    "numbers": (
        "Counts and shares are computed from the data, while words such as “most” are the AI's "
        "judgement. Other numbers come from the material or the brief, or belong to a "
        "recommendation or a definition."
    ),
    "people": "Each account counts as one person.",
    "no_people": ("The material does not say who wrote each record, so each counts as one person."),
    "quotes": "They are verbatim, and were checked against the source.",
    "pictures": "Text in pictures is not counted, and a quote from one says if it is unchecked.",
    "privacy": (
        "Account ids, nicknames and @mentions are removed, and files that may be named after a "
        "person are numbered. Contact details, ID numbers and card numbers are shown as ●●● where "
        "they were detected. Names in running text, disguised details, order numbers and pictures "
        "are not masked."
    ),
    "limits": "The figures describe this sample, and may not hold for all customers.",
    "some_people": (
        "Each account counts as one person. {count:# record has no known a"
        "ccount, and counts|# records have no known account, and each counts} as one person."
    ),
    "unconfirmed": (
        "The meaning of the columns was inferred automatically, and has not been confirmed, in: "
        "{tables}."
    ),
    "brief_base": (
        "The figures rest on {records:# customer record|# customer records}, leaving out those "
        "with no content."
    ),
    "brief_base_people": (
        "The figures rest on {records:,} records by {people:# person|# people}, leaving out those "
        "with no content. Shares are of people."
    ),
    "brief_code": "Counts are automated, and quotes were checked against the source.",
    "brief_chance": "A difference with ▲ or ▼, or one called significant, passed a test at 5%.",
}
