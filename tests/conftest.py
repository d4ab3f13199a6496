"""Chooses the tests to run. Those left out are deselected: a skip means that a tool is missing."""

import os
import signal
import sys
import zlib
from collections import defaultdict

import pytest

APPLIES = {
    "linux_only": sys.platform == "linux",
    "posix_only": os.name == "posix",
    "windows_only": sys.platform == "win32",
}
# Each starts an X server or a browser.
DESKTOP_FIXTURES = {"new_desktop", "touch_desktop", "browser"}
SYSTEM_FIXTURES = {"tmp_path", "tmp_path_factory", "capsys", "capsysbinary", "capfd"}
SYSTEM_MODULES = {"subprocess", "signal", "multiprocessing"}


def pytest_addoption(parser):
    for name, meaning in {
        "--quick": "one case of each test that is not slow, and needs no X server or browser",
        "--system": "one case of each test that is not slow and can depend on the operating system",
    }.items():
        parser.addoption(name, action="store_true", help=f"run only {meaning}")


def pytest_configure(config):
    # A shell's background jobs ignore Ctrl-C, and the tests that press it would never end.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The programs that tests start treat warnings as the tests do.
    os.environ["PYTHONWARNINGS"] = ",".join(config.getini("filterwarnings"))


def marks_of(item):
    marks = {mark.name for mark in item.iter_markers()}
    return marks | {"linux_only", "slow"} if DESKTOP_FIXTURES & set(item.fixturenames) else marks


def fixtures_asked_for(item):
    """By the test, or by those fixtures in turn. Those that every test gets do not count."""
    info = item._fixtureinfo
    names = list(info.argnames)
    for name in names:
        for fixture in info.name2fixturedefs.get(name, ()):
            names += set(fixture.argnames) - set(names)
    return set(names)


def depends_on_the_system(item):
    """Whether the rule chooses it. One that is marked "system" has all its cases run instead."""
    return not marks_of(item) & {"system", "slow"} and bool(
        item.path.parent.name == "promises"
        or fixtures_asked_for(item) & SYSTEM_FIXTURES
        or SYSTEM_MODULES.intersection(item.function.__code__.co_names)
    )


def one_case_of_each(items):
    """A test's name picks its case, so that different tests try different tilings."""
    cases = defaultdict(list)
    for item in items:
        cases[item.nodeid.partition("[")[0]].append(item)
    return [each[zlib.crc32(name.encode()) % len(each)] for name, each in cases.items()]


@pytest.hookimpl(trylast=True)  # After -k and -m have chosen.
def pytest_collection_modifyitems(config, items):
    chosen = [item for item in items if all(APPLIES.get(mark, True) for mark in marks_of(item))]
    if config.option.system:
        marked = [item for item in chosen if "system" in marks_of(item)]
        chosen = marked + one_case_of_each(filter(depends_on_the_system, chosen))
    if config.option.quick:
        chosen = one_case_of_each(item for item in chosen if "slow" not in marks_of(item))
    config.hook.pytest_deselected(items=list(set(items) - set(chosen)))
    items[:] = chosen


def pytest_sessionfinish(session):
    terminal = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and terminal and terminal.stats.get("skipped"):
        terminal.write_line("\nTests were skipped, which is a failure when CI is set.", red=True)
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED
