"""Deals one batch in shards over Dask: python examples/dask_shards.py boards.npy

A board depends only on the seed and its place in the stream, so the workers share nothing and the
shards add up to what one `deal_many` call returns. To use a cluster, create a
`dask.distributed.Client` and leave `scheduler` out. Every worker needs the same version of penrose.
"""

import argparse

import dask
import numpy as np
import penrose


def shards(tiling, mines, count, *, seed, shard_size, **options):
    """Lazy `Boards` that make up the batch. Without a seed, each would draw its own."""
    deal = dask.delayed(penrose.deal_many)
    # One thread each, since Dask already runs a task on every core.
    options |= {"seed": seed, "threads": 1}
    return [
        deal(tiling, mines, min(shard_size, count - first), first=first, **options)
        for first in range(0, count, shard_size)
    ]


def main():
    parser = argparse.ArgumentParser(description="Deal Expert boards on Penrose rhombs over Dask.")
    parser.add_argument("output", help="the .npy file for the mines, a row for each board")
    parser.add_argument("--count", type=int, default=100_000)
    parser.add_argument("--shard-size", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if min(arguments.count, arguments.shard_size) < 1:
        parser.error("--count and --shard-size must be 1 or more")

    tiling = penrose.Tiling("p3", 480)
    mines = tiling.mines_for("expert")
    tasks = shards(
        tiling, mines, arguments.count, seed=arguments.seed, shard_size=arguments.shard_size
    )
    # Dask's default hands six tasks at a time to one process.
    batches = dask.compute(*tasks, scheduler="processes", chunksize=1)
    np.save(arguments.output, np.concatenate([batch.mines for batch in batches]))
    print(f"Dealt {sum(map(len, batches)):,} boards in {len(batches):,} shards.")


if __name__ == "__main__":
    main()
