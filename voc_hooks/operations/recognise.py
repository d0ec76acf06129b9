"""Add the text of one unit's pictures to its pack, by OCR."""

import sys

from voc_hooks.errors import VocError
from voc_hooks.material.ingest import ocr
from voc_hooks.material.packs.whole import with_pages
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.pictures import add_picture_text
from voc_hooks.operations.reading import open_unit
from voc_hooks.operations.refresh import current_task
from voc_hooks.operations.reply import Reply


def recognise(caller: Caller, unit_id: str | None = None) -> Reply:
    task = current_task(caller)
    unit = open_unit(caller, task, unit_id)
    if not ocr.is_installed():
        raise VocError("workflow.no_ocr", python=sys.executable)
    pictures = add_picture_text(caller, task, unit, ocr.text_of)
    count = with_pages(task, task.unit(unit.id)).pages
    message = task.say("workflow.recognised", unit=unit.id, count=pictures, pages=count)
    return Reply(
        message,
        {"unitId": unit.id, "pictures": pictures, "pageCount": count},
        ["claude-voc context read"],
    )
