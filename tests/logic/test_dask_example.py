"""examples/dask_shards.py, on clusters of worker processes that listen only on loopback."""

import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from penrose import Boards, Tiling, deal_many

EXAMPLE = Path(__file__).parents[2] / "examples" / "dask_shards.py"
TILING = Tiling("p3", 480)

pytestmark = [pytest.mark.linux_only, pytest.mark.slow]


def run(folder, *options, seed=8):
    batch = ["--count", "2100", "--shard-size", "1000", "--seed", str(seed)]
    command = [sys.executable, EXAMPLE, folder, *batch, *options]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def assert_whole(folder):
    shards = [Boards.load(path) for path in sorted(folder.iterdir())]
    assert [len(shard) for shard in shards] == [1000, 1000, 100]
    whole = deal_many(TILING, TILING.mines_for("expert"), 2100, seed=8)
    assert [board for shard in shards for board in shard] == list(whole)


def limit_files(size):
    import resource

    _, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size or hard, hard))


def test_the_shards_add_up_to_one_batch_and_mix_with_no_other(tmp_path):
    done = run(tmp_path, "--workers", "2")
    assert done.stdout == "Shards written: 3. Already there: 0.\n", done.stderr
    assert run(tmp_path).stdout == "Shards written: 0. Already there: 3.\n"
    other = run(tmp_path, seed=9)
    assert other.returncode == 1 and "no shard of this batch" in other.stderr
    assert_whole(tmp_path)


def test_a_failed_shard_leaves_no_file_and_the_next_run_goes_on(tmp_path):
    from dask.distributed import Client, LocalCluster

    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        # Only the workers are limited, and only the last shard is small enough for them.
        client.run(limit_files, 500_000)
        failed = run(tmp_path, "--scheduler", cluster.scheduler_address)
        assert failed.returncode == 1
        assert failed.stderr.count("File too large") == 2 and "failed: 2." in failed.stderr
        [kept] = tmp_path.iterdir()
        written = kept.stat().st_mtime_ns

        client.run(limit_files, None)
        done = run(tmp_path, "--scheduler", cluster.scheduler_address)
    assert done.stdout == "Shards written: 2. Already there: 1.\n", done.stderr
    assert kept.stat().st_mtime_ns == written
    assert_whole(tmp_path)


@pytest.mark.parametrize("option", ["--count=0", "--shard-size=0", "--workers=0", "--seed=-1"])
def test_a_bad_number_is_refused(option, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["", str(tmp_path), "--count=9", "--seed=8", option])
    with pytest.raises(SystemExit, match=r"^2$"):
        runpy.run_path(EXAMPLE, run_name="__main__")
    assert "must be" in capsys.readouterr().err
