"""Deals one batch into a folder of files over Dask: python examples/dask_shards.py FOLDER

A board depends only on the seed and its place in the stream, so the workers share nothing. Each
writes its own shards, and no process holds more than one for each of its threads. In the order of
their names, the files add up to what one `deal_many` call returns.

A shard gets its name only once it is whole, so running the same command again deals just those
that are missing. With `--scheduler`, this machine and all the workers must see the folder at the
same path, and have the same version of penrose.
"""

import argparse
import sys
from contextlib import ExitStack
from pathlib import Path

import penrose
from dask.distributed import Client, LocalCluster, as_completed


def plan(folder: Path, count: int, shard_size: int, seed: int) -> dict[Path, range]:
    """Each shard's file and boards. A name holds all that the boards depend on."""
    spans = (range(first, min(first + shard_size, count)) for first in range(0, count, shard_size))
    suffix = f"seed{seed}-v{penrose.__version__}.npz"
    return {folder / f"{span[0]:012}-{span[-1]:012}-{suffix}": span for span in spans}


def write_shard(path: Path, span: range, seed: int) -> None:
    tiling = penrose.Tiling("p3", 480)
    mines = tiling.mines_for("expert")
    # One thread, since Dask already runs a task on every core.
    boards = penrose.deal_many(tiling, mines, len(span), first=span[0], seed=seed, threads=1)
    boards.save(path)


def write_all(client: Client, shards: dict[Path, range], seed: int) -> int:
    """Returns how many failed. One that fails does not stop the others."""
    futures = client.map(write_shard, list(shards), list(shards.values()), seed=seed, pure=False)
    paths = dict(zip(futures, shards, strict=True))
    failed = 0
    for future in as_completed(futures):
        try:
            future.result()
        except Exception as error:
            print(f"{paths[future].name}: {error}", file=sys.stderr)
            failed += 1
    return failed


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Deal Expert boards on Penrose rhombs over Dask.")
    parser.add_argument("folder", type=Path, help="where the .npz files go")
    parser.add_argument("--count", type=int, default=100_000)
    parser.add_argument("--shard-size", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--scheduler", help="the address of a running cluster")
    where.add_argument("--workers", type=int, help="processes to start here (default: one a core)")
    arguments = parser.parse_args()
    sizes = (arguments.count, arguments.shard_size, arguments.workers)
    if any(size is not None and size < 1 for size in sizes):
        parser.error("--count, --shard-size and --workers must be 1 or more")
    if not 0 <= arguments.seed < 2**64:
        parser.error("--seed must be from 0 to 2**64 - 1")
    return arguments


def main() -> None:
    arguments = parse()
    folder = arguments.folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    shards = plan(folder, arguments.count, arguments.shard_size, arguments.seed)
    present = set(folder.glob("*.npz"))
    if strangers := present - shards.keys():
        sys.exit(f"{min(strangers)} is no shard of this batch: use another folder")
    missing = {path: span for path, span in shards.items() if path not in present}
    if missing:
        with ExitStack() as stack:
            cluster = arguments.scheduler or stack.enter_context(
                LocalCluster(
                    n_workers=arguments.workers,
                    threads_per_worker=1,
                    host="127.0.0.1",
                    dashboard_address=None,
                )
            )
            client = stack.enter_context(Client(cluster))
            if failed := write_all(client, missing, arguments.seed):
                sys.exit(f"Shards that failed: {failed:,}. Run this again to try them once more.")
    print(f"Shards written: {len(missing):,}. Already there: {len(present):,}.")


if __name__ == "__main__":
    main()
