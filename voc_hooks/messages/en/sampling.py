"""The bill, and coding a sample."""

TEXT = {
    "bill": (
        "Finishing it in auto mode should cost about {tokens:,} tokens ({reading:,} of them for "
        "reading), with output counted five times: ${cost:,.2f} at ${price} a million."
    ),
    "offer": (
        "That is a large bill. Before any unit is read, ask the user whether a random sample will "
        "do: {count:,} records cost about 200,000 tokens, give each share to within about 2 "
        "points, and the rest can follow later. For that, prepare with sample {count} (--sample "
        "{count})."
    ),
    "chosen": (
        "Only a random sample of about {count:,} records is coded, without pictures, and shares "
        "carry 95% intervals."
    ),
    "rest": (
        " Only a sample is coded. If the user asks for the rest, prepare with sample 0 (--sample "
        "0)."
    ),
    "method_people": (
        "People were drawn at random, each with the same chance and with their records. The "
        "intervals cover the luck of the draw, and allow for one person's records being alike. A "
        "sample includes no pictures."
    ),
    "method_records": (
        "Every record had the same chance to be in the sample. The intervals cover the luck of the "
        "draw. A sample includes no pictures."
    ),
    "method_busy": (
        "The sample takes at most {most:,} records of one account. That leaves out "
        "{unread:# record|# records} of {count:# very busy account|# very busy accounts}, and the "
        "intervals are wider to allow for them."
    ),
    "bad_size": "A sample's size is a number of records, or 0 for all of them.",
    "intro": "A random sample. Save labels, and no summary.",
}
