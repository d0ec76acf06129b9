"""Code a task by rule, as a model would by judgement."""

from tests.report.conftest import checkpoint


def query(desk, *flags):
    return desk.ok("context", "query", *flags)


def every_record(desk, *flags):
    first = query(desk, *flags)
    later = (query(desk, *flags, "--page", page) for page in range(2, first["pageCount"] + 1))
    return [record for page in (first, *later) for record in page["records"]]


def sizes(desk, field, *flags):
    return {
        group["value"]: group["records"] for group in query(desk, "--by", field, *flags)["groups"]
    }


def labels(desk):
    return sorted(
        (record["text"], *(f"{label['theme']} {label['stance']}" for label in record["labels"]))
        for record in every_record(desk)
    )


def code_next(desk, themes):
    """Code the next unit, and return its texts or None. `themes` gives each theme's word."""
    if (unit := desk.ok("context", "next")["unitId"]) is None:
        return None
    texts = {
        record["ref"]: record["text"] for page in desk.pages(unit) for record in page["records"]
    }
    found = {
        theme: [ref for ref, text in texts.items() if word in text]
        for theme, word in themes.items()
    }
    findings = [
        {"theme": theme, "stance": "negative", "refs": refs, "quote": themes[theme]}
        for theme, refs in found.items()
        if refs
    ]
    reply = checkpoint(
        desk, unit, f"Read {len(texts)} texts.", [*findings, {"theme": "other", "refs": "rest"}]
    )
    assert "error" not in reply, reply
    return list(texts.values())


def code_all(desk, themes):
    return [text for texts in iter(lambda: code_next(desk, themes), None) for text in texts]


PRICES = ["太贵了买不起", "请问多少钱一瓶", "价格太贵，物流也慢", "多少钱，在哪里买"]
OTHERS = ["物流太慢了", "风扇噪音很大", "今天天气不错", "哈哈"]
CODEBOOK = "价|价格|贵不贵、多少钱|购买\n物|物流|送货快慢|购买\n噪|噪音|机器的声音"
RULES = {"贵": "价-", "多少钱": "价?", "物流": "物-", "噪音": "噪-", "天气": "other"}


def study(desk, notes=2, copies=1):
    """Notes with the same eight kinds of comment, each made distinct by a number."""
    ids = [f"{number + 10:024x}" for number in range(notes)]
    desk.table(
        "data/notes.csv",
        ("note_id", "title", "desc"),
        *((id, f"标题{id[-2:]}", f"正文{id[-2:]}") for id in ids),
    )
    rows = [(id, text) for id in ids for _ in range(copies) for text in PRICES + OTHERS]
    rows = [
        (f"c{number}", id, f"u{number}", f"{text}{number}")
        for number, (id, text) in enumerate(rows)
    ]
    desk.table("data/comments.csv", ("comment_id", "note_id", "user_id", "content"), *rows)
    desk.prepare(name="评论")
    return ids


def save(desk, unit, lines, *flags, summary="大家在聊。"):
    flags += ("--summary", desk.write("summary.md", summary)) if summary else ()
    return desk.run("context", "checkpoint", "--unit", unit, "--labels", "-", *flags, stdin=lines)


def set_codebook(desk, lines=CODEBOOK, *flags):
    return desk.ok("context", "codebook", "--change", "-", *flags, stdin=lines)


def texts_of(desk, unit):
    return {
        record["ref"]: record["text"] for page in desk.pages(unit) for record in page["records"]
    }


def label_all(desk, rules=RULES, rest="noise"):
    """In lines. Returns the texts that were read."""
    read = []
    while unit := desk.ok("context", "next")["unitId"]:
        texts = texts_of(desk, unit)
        lines = [
            f"{ref} {label}"
            for ref, text in texts.items()
            for word, label in rules.items()
            if word in text
        ]
        reply = save(desk, unit, "\n".join([*lines, f"rest {rest}"]))
        assert "error" not in reply, reply["assistantMessage"] + desk.log()
        read += texts.values()
    return read


def coded(desk, notes=2, copies=1):
    ids = study(desk, notes, copies)
    set_codebook(desk)
    label_all(desk)
    return ids


def record_with(desk, word):
    return query(desk, "--text", word)["records"][0]


def stances(desk, record):
    labels = query(desk, "--where", f"id={record['id']}")["records"][0]["labels"]
    return {label["theme"]: (label["stance"], label["by"]) for label in labels}


def clone(desk):
    """What git would not have carried."""
    for name in ("voc-context.db", "material.db"):
        (desk.project / ".claude/task-state" / name).unlink()
