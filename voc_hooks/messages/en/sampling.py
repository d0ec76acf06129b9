"""The bill, and coding a sample."""

TEXT = {
    "bill": (
        "Finishing it in auto mode should cost about {tokens:,} tokens, with output counted five "
        "times: ${cost:,.2f} at ${price} a million."
    ),
    "offer": (
        "That is a large bill. Before any unit is read, ask the user whether a random sample will "
        "do: {count:,} records cost about 200,000 tokens, give each share to within about 2 "
        "points, and the rest can follow later. For that, prepare with sample {count} (--sample "
        "{count})."
    ),
    "chosen": (
        "Only a random sample of {count:,} records is coded, without pictures, and shares carry "
        "95% intervals."
    ),
    "rest": (
        " Only a sample is coded. If the user asks for the rest, prepare with sample 0 (--sample "
        "0)."
    ),
    "bad_size": "A sample's size is a number of records, or 0 for all of them.",
    "intro": "A random sample. Save labels, and no summary.",
}
