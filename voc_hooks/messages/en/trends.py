"""The watch list, bursts, and the segments that were not compared."""

TEXT = {
    "watch": "Worth watching, but not findings",
    "watch_note": (
        "These did not pass the test, and chance alone often gives such a list: in up to about "
        "half of studies where nothing changes. Only more material can tell whether they are "
        "trends."
    ),
    "watched": "Unconfirmed: {theme} was {before} in {early}, and {after} in {late}.",
    "digest_watch": (
        "Only worth watching, and may be chance. Never call these trends or findings; at most, put "
        "them in questions:"
    ),
    "bursts": (
        "In {count:# burst|# bursts}, a few accounts wrote near-identical texts within a short "
        "time, which may be promotion. They are counted, but are no evidence of a trend or of a "
        "difference between segments:"
    ),
    "burst": (
        "“{quote}” ({records:,} records from {accounts:# account|# accounts}, {first} to {last})"
    ),
    "without_bursts": (
        "The test leaves out {count:# record|# records} of bursts of near-identical texts, which "
        "the shares include."
    ),
    "digest_bursts": (
        "Bursts of near-identical texts, counted but left out of the tests. Tell the user; if they "
        'agree, label with spam={{"where":["burst=DAY"]}} (context spam --where burst=DAY):'
    ),
    "digest_burst": (
        "- burst={first}: {records:,} records, {accounts:# account|# accounts}, until {last} "
        "“{quote}”"
    ),
    "no_bursts": "The records that are counted have no burst of near-identical texts.",
    "values_of": "{count:one group|# groups} by {field}",
    "small_values": "Groups of under {least} records were too small to compare: {names}.",
    "too_small": "Not compared, since too few records share a value: {names}.",
    "counters": "Not compared, since they are the platform's counters: {names}.",
    "no_room": "Not compared, since there are too many fields: {names}.",
}
