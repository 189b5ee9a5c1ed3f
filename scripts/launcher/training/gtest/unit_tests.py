"""Stands in for a GoogleTest program with one passing test."""

import json
import os
import sys
from pathlib import Path

if "--gtest_list_tests" in sys.argv:
    print("Suite.\n  Test")
else:
    report = {"testsuites": [{"name": "Suite", "testsuite": [{"name": "Test", "time": "0s"}]}]}
    Path(os.environ["GTEST_OUTPUT"][len("json:") :]).write_text(json.dumps(report), encoding="utf-8")
