"""Every numeric option of every command, given every usual mistake."""

import re

import pytest
from penrose._cli import main

CODE = "4x4:0,0,u0001"
NOT_WHOLE = ["nan", "inf", "-1", "2.5", "9" * 30, "9" * 5000, "True", "", "a\nb"]
NOT_MEASURES = ["nan", "-inf", "-1", "True", ""]
OPTIONS = {
    "generate": "tiling level grid tiles mines count seed first start threads logic method timeout",
    "play": "tiling level tiles mines seed logic code",
    "render --tiling voronoi": "tiles seed tolerance",
    f"render {CODE}": "index",
    f"solve {CODE}": "timeout",
}


@pytest.mark.parametrize(
    ("command", "option"),
    [(command, option) for command, options in OPTIONS.items() for option in options.split()],
)
def test_a_bad_value_is_one_line_and_status_2(command, option, capsys, tmp_path, monkeypatch):
    monkeypatch.setenv("PENROSE_DATA_DIR", str(tmp_path))
    for value in NOT_MEASURES if option in ("timeout", "tolerance") else NOT_WHOLE:
        assert main([*command.split(), f"--{option}={value}"]) == 2, value
        out, err = capsys.readouterr()
        assert not out
        assert re.fullmatch("penrose: .{10,900}\n", err)
