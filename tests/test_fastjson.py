import subprocess
import sys

import pytest

from tests.rig import REPO

ROUND_TRIP = """
import sys
from voc_hooks import fastjson
value = fastjson.loads('{"a": [1, 2.5, null, "好"]}'.encode())
print(fastjson.dumps(value, ascii_only=True), "json" in sys.modules)
"""
LATER_PYTHON = """
import _json, json
_json.make_scanner = lambda options: options.a_new_hook
_json.make_encoder = lambda other_arguments: None
"""


@pytest.mark.parametrize(
    ("before", "needs_json"), [("", False), (LATER_PYTHON, True)], ids=["this", "later"]
)
def test_it_needs_the_json_module_only_on_a_python_whose_private_parts_changed(before, needs_json):
    printed = subprocess.check_output(
        [sys.executable, "-S", "-c", before + ROUND_TRIP], cwd=REPO, encoding="utf-8"
    )
    assert printed == f'{{"a": [1, 2.5, null, "\\u597d"]}} {needs_json}\n'
