"""`python -m voc_hooks.doctor [--fix] [--json]`, which needs none of the libraries."""

import os
import sys

from voc_hooks.doctor.main import doctor
from voc_hooks.printable import printable, printable_json
from voc_hooks.task.project import find_project

reply = doctor(find_project(os.getcwd()), fix="--fix" in sys.argv)
if "--json" in sys.argv:
    print(printable_json(reply.as_json()))
else:
    print(printable(reply.message))
sys.exit(1 if reply.error_code else 0)
