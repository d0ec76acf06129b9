"""`python -m voc_hooks.doctor [--fix] [--json]`, which needs none of the libraries."""

import json
import os
import sys

from voc_hooks.doctor.main import doctor
from voc_hooks.task.project import find_project

reply = doctor(find_project(os.getcwd()), fix="--fix" in sys.argv)
if "--json" in sys.argv:
    print(json.dumps(reply.as_json(), ensure_ascii=False))
else:
    print(reply.message)
sys.exit(1 if reply.error_code else 0)
