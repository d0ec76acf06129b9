"""What a task keeps of its sample: enough to draw the same records again."""

import json
from dataclasses import dataclass

from voc_hooks.task.active import ActiveTask


@dataclass(frozen=True)
class StoredSample:
    size: int  # The number of records that was asked for.
    last_rank: int
    # The most records that are read of one person. It is None where records are drawn one by one.
    cap: int | None = None


def stored_sample(task: ActiveTask) -> StoredSample | None:
    entry = json.loads(task.store.listing("sample", "null"))
    if entry is None:
        return None
    return StoredSample(entry["size"], entry["lastRank"], entry.get("mostPerPerson"))


def store_sample(task: ActiveTask, sample: StoredSample | None) -> None:
    """Keep a sample, or with None forget it. Call it within the task's transaction."""
    entry = None
    if sample:
        entry = {"size": sample.size, "lastRank": sample.last_rank}
        if sample.cap:
            entry["mostPerPerson"] = sample.cap
    task.store.set_listing("sample", json.dumps(entry))
