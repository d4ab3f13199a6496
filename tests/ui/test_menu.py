"""The menu, as it outgrows a low window."""

from itertools import combinations

import pytest
from penrose.ui.shell import menu
from penrose.ui.toolkit.widgets.basic import Option

from .headless import Player


@pytest.mark.parametrize("sizes", [(4, 2, 5), (5, 2, 4, 7), (2, 16, 3), (6, 5, 5, 6)])
@pytest.mark.parametrize(("window", "most_columns"), [((640, 480), 2), ((1000, 900), 1)])
def test_every_command_is_in_the_window_and_in_order(monkeypatch, sizes, window, most_columns):
    groups = [
        [Option(name=f"{group}.{row}", action=lambda: None) for row in range(size)]
        for group, size in enumerate(sizes)
    ]
    monkeypatch.setattr(menu, "commands", lambda features: groups)
    player = Player(size=window)
    player.press("f10")
    controls = player.app.stack.layers[-1].controls
    assert [each.name for each in controls] == [each.name for group in groups for each in group]
    rects = [each.rect for each in controls]
    assert all(r.x >= 0 and r.right <= window[0] and r.bottom <= window[1] for r in rects)
    assert not any(a.overlaps(b) for a, b in combinations(rects, 2))
    assert len({rect.x for rect in rects}) == (1 if sum(sizes) <= 11 else most_columns)
