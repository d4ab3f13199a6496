import pytest
from ui.conftest import new_desktop  # noqa: F401

from .browser import Browser, chromium


@pytest.fixture(scope="session")
def running_browser(tmp_path_factory):
    with chromium() as driver:
        yield Browser(driver, tmp_path_factory.mktemp("pages"))


@pytest.fixture
def browser(running_browser):
    running_browser.emulate()
    yield running_browser
    assert running_browser.errors() == []
