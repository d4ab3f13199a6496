"""Names the tests that a JUnit report of pytest's has as skipped, one to a line."""

import sys
from xml.etree import ElementTree

for case in ElementTree.parse(sys.argv[1]).iter("testcase"):
    skip = case.find("skipped")
    if skip is not None and skip.get("type") != "pytest.xfail":
        name = "::".join(filter(None, (case.get("classname"), case.get("name"))))
        print(f"{name} ({skip.get('message')})")
