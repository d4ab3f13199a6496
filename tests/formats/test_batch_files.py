"""`Boards.save` and `Boards.load`."""

import io
import json
import pickle
import zipfile
from pathlib import Path

import numpy as np
import pytest
from penrose import Boards, Tiling, _memory, deal, deal_many
from penrose._core import NewerFormat

SAMPLES = Path(__file__).parent.parent / "samples"
both = pytest.mark.parametrize("suffix", [".npz", ".jsonl"])


def contents(boards):
    return boards.tiling, boards.mines.tolist(), boards.starts.tolist(), boards._provenance


@both
@pytest.mark.parametrize("mines", [0, 9])
@pytest.mark.parametrize(
    "tiling",
    [Tiling("p2", 101), Tiling("voronoi", 64, seed=2**64 - 1), Tiling.grid(9, 7)],
    ids=repr,
)
def test_batches_and_their_slices_come_back(tmp_path, monkeypatch, suffix, tiling, mines):
    monkeypatch.setattr(_memory, "TILES_PER_SLICE", 500)
    boards = deal_many(tiling, mines, 23, first=40, seed=2**64 - 1, start="random")
    path = tmp_path / f"mes données{suffix}"
    for part, first in ((boards, 40), (boards[3:9], 43), (boards[::-2], None)):
        part.save(path)
        loaded = pickle.loads(pickle.dumps(Boards.load(path)))
        assert contents(loaded) == contents(part)
        assert loaded._provenance.first == first


@both
def test_version_1_stays_readable(suffix):
    boards = Boards.load(SAMPLES / f"boards-v1{suffix}")
    assert (boards.tiling, boards.seed) == (Tiling("voronoi", 30, seed=7), 7)
    assert boards.starts.tolist() == [16, 21, 3]
    assert np.flatnonzero(boards.mines[2]).tolist() == [6, 9, 11, 14, 21, 26]
    assert (boards._provenance.first, json.loads(boards._provenance.dealing_json)["start"]) == (
        5,
        "random",
    )


def test_numpy_alone_reads_the_archive(tmp_path):
    boards = deal_many(Tiling("p3", 50), 8, 5, seed=1)
    boards.save(tmp_path / "b.npz")
    with np.load(tmp_path / "b.npz", allow_pickle=False) as file:
        data = dict(file)
    touching = np.zeros((50, 50), int)
    touching[*data["edge_index"]] = 1
    assert np.array_equal(data["mines"], boards.mines)
    assert np.array_equal(data["clues"], data["mines"] @ touching)
    corners = data["corner_indices"][slice(*data["corner_indptr"][7:9])]
    assert np.array_equal(data["vertices"][corners], boards.tiling.polygon(7))
    np.savez_compressed(tmp_path / "small.npz", **data)
    assert contents(Boards.load(tmp_path / "small.npz")) == contents(boards)
    boards[:0].save(tmp_path / "none.npz")
    assert Boards.load(tmp_path / "none.npz").mines.shape == (0, 50)


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("version", lambda old: old + 2, "newer"),
        ("format", None, "not a file of boards"),
        ("starts", None, "'starts' is missing"),
        ("tiling_seed", None, "seed do not go together"),
        ("tiling", lambda old: "vornoi", "did you mean"),
        ("mines", lambda old: old.ravel(), "must have shape"),
        ("mines", lambda old: old * 0.5, "not float64"),
        ("mines", lambda old: old * 256, "board 0: mines must be 0 or 1"),
        ("mines", lambda old: old.astype(object), "pickled"),
        ("mines", lambda old: (old * np.uint8(2)).view(bool), "board 0: mines must be 0 or 1"),
        ("mines", np.asfortranarray, "row by row"),
        ("starts", lambda old: [16, 21, 30], "board 2: start must be from 0 to 29"),
        ("starts", lambda old: [16, 3, 3], "board 1: a mine is under the start"),
        ("clues", lambda old: old[::-1], "board 0: clues do not agree"),
        ("edge_index", lambda old: old[::-1], "edge_index is not"),
        ("dealing", lambda old: np.array(2**30, "<u4").view("<U1"), "damaged"),
        ("seed", lambda old: -1, "seed must be"),
        ("dealing", lambda old: "[" * 10_000, "dealing must be a JSON object"),
    ],
)
def test_a_wrong_array_is_named(tmp_path, name, change, message):
    with np.load(SAMPLES / "boards-v1.npz") as file:
        data = dict(file)
    old = data.pop(name)
    np.savez(tmp_path / "b.npz", **data, **({name: change(old)} if change else {}))
    with pytest.raises(NewerFormat if name == "version" else ValueError, match=f"b.npz.*{message}"):
        Boards.load(tmp_path / "b.npz")


@both
def test_every_batch_is_written_in_the_newest_version(tmp_path, suffix):
    Boards.load(SAMPLES / f"boards-v1{suffix}")[:1].save(path := tmp_path / f"b{suffix}")
    stored = np.load(io.BytesIO(path.read_bytes())) if suffix == ".npz" else None
    assert (stored or json.loads(path.read_text()))["version"] == 2


@pytest.mark.parametrize("sample", ["boards", "cutout", "graph", "map", "torus"])
def test_an_archive_is_written_with_the_arrays_of_its_sample(tmp_path, sample):
    Boards.load(SAMPLES / f"{sample}-v2.npz").save(tmp_path / "b.npz")
    with np.load(SAMPLES / f"{sample}-v2.npz") as old, np.load(tmp_path / "b.npz") as new:
        assert old.files == new.files
        for name in old:
            np.testing.assert_array_equal(new[name], old[name], name, strict=True)


@pytest.mark.parametrize("header", [b"(" * 5000, b"{[]: 1}", b"{'descr': 1}", b"\xff", b""])
def test_a_damaged_header_is_a_value_error(tmp_path, header):
    with zipfile.ZipFile(tmp_path / "b.npz", "w") as archive:
        archive.writestr("mines.npy", b"\x93NUMPY\1\0" + len(header).to_bytes(2, "little") + header)
    with pytest.raises(ValueError, match="damaged"):
        Boards.load(tmp_path / "b.npz")


def test_a_header_that_claims_terabytes_is_refused(tmp_path):
    header = io.BytesIO()
    fields = {"descr": "|b1", "fortran_order": False, "shape": (10**12, 30)}
    np.lib.format.write_array_header_1_0(header, fields)
    with zipfile.ZipFile(tmp_path / "b.npz", "w") as archive:
        archive.writestr("mines.npy", header.getvalue())
    with pytest.raises(ValueError, match="claims shape"):
        Boards.load(tmp_path / "b.npz")


@pytest.mark.slow
def test_damage_never_changes_the_boards(tmp_path):
    whole, path = (SAMPLES / "boards-v1.npz").read_bytes(), tmp_path / "b.npz"
    expected, refused = contents(Boards.load(SAMPLES / "boards-v1.npz"))[:3], 0
    for at in range(0, len(whole), 37):
        for data in (whole[:at], whole[:at] + bytes([whole[at] ^ 0x81]) + whole[at + 1 :]):
            path.write_bytes(data)
            try:
                assert contents(Boards.load(path))[:3] == expected
            except ValueError:
                refused += 1
    assert refused > 1.25 * len(whole) / 37


def sample_lines():
    return (SAMPLES / "boards-v1.jsonl").read_text().splitlines()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_lines_as_windows_keeps_them(tmp_path, encoding):
    (tmp_path / "b.JSONL").write_bytes(" \r\n\r\n ".join(["", *sample_lines()]).encode(encoding))
    expected = Boards.load(SAMPLES / "boards-v1.jsonl")
    assert contents(Boards.load(tmp_path / "b.JSONL")) == contents(expected)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 3}, "newer"),
        ({"start": 0}, '"start" is 0'),
        ({"mines": [1]}, '"mines" is'),
        ({"code": 5}, '"code" must be'),
        ({"seed": 1.5}, "seed must be"),
        ("[1]", "JSON object"),
        ('{"code": "pen', "not valid JSON"),
        ("[" * 100_000, "JSON object"),
        (json.dumps({"code": deal(Tiling("p3", 30), 3, seed=1).code}), "one tiling"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_wrong_line_is_named(tmp_path, change, message):
    first, second, _ = sample_lines()
    line = change if isinstance(change, str) else json.dumps(json.loads(second) | change)
    (tmp_path / "b.jsonl").write_text(f"{first}\n\n{line}\n")
    with pytest.raises(ValueError, match=f"b.jsonl: line 3: .*{message}"):
        Boards.load(tmp_path / "b.jsonl")


def test_joined_files_claim_no_more_than_their_lines_share(tmp_path):
    first, second, third = sample_lines()
    path = tmp_path / "b.jsonl"
    path.write_text(f"{first}\n{third}")
    assert (Boards.load(path).seed, Boards.load(path)._provenance.first) == (7, None)
    path.write_text(f"{first}\n{json.dumps(json.loads(second) | {'seed': 8})}\n{third}")
    assert Boards.load(path).seed is None
