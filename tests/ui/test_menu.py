"""The menu, which stays short."""

from penrose.ui.toolkit.graphics.areas import MINIMUM_SIZE
from penrose.ui.toolkit.widgets.basic import Option

from .headless import Player
from .situations import pressed, top


def test_it_has_at_most_ten_entries_and_fits_the_smallest_window():
    menu = top(pressed(Player(size=MINIMUM_SIZE).begin(), "f10"))
    assert 0 < sum(isinstance(widget, Option) for widget in menu.widgets) <= 10
    assert menu.panel.bottom <= MINIMUM_SIZE[1]


def test_the_keys_of_what_it_does_not_list_work_in_it_too():
    assert pressed(Player().begin(), "f10", "p").model.clock.is_left_alone
