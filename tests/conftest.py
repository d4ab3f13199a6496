"""Leaves out the tests that cannot apply to this system. They are deselected, never skipped."""

import os
import sys

APPLIES = {
    "linux_only": sys.platform == "linux",
    "posix_only": os.name == "posix",
    "windows_only": sys.platform == "win32",
}
X11_FIXTURES = {"new_desktop", "touch_desktop"}


def applies(item):
    marks = {mark.name for mark in item.iter_markers()}
    if X11_FIXTURES.intersection(item.fixturenames):
        marks.add("linux_only")
    return all(APPLIES.get(mark, True) for mark in marks)


def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[item for item in items if not applies(item)])
    items[:] = filter(applies, items)
