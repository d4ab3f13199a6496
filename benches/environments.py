"""Steps per CPU-second of the vector environment, beside Jumanji's and EnvPool's minesweeper.

Each plays 1,024 plain 10×10 games with 10 mines on one thread, by random legal moves. Resets count
toward the time, but a step that only resets a game is not counted as one. The peers are large, so
scripts/figures gives them an environment of their own.
"""

import argparse
import os
import time
from functools import partial
from importlib.metadata import version

import gymnasium
import numpy as np
import penrose.gym
from measuring import positive, print_heading, print_row

SIDE, MINES, GAMES = 10, 10, 1024
PLAIN = {"no_guess": False, "opening": False, "start": "random"}

# A contender is a generator. It is sent a tile for each game, and yields the games' masks of
# hidden tiles and how many of the moves were played.


def ours(mode="vector_entry_point", **arguments):
    arguments = {"tiling": penrose.Tiling.grid(SIDE, SIDE), "mines": MINES, **arguments}
    envs = gymnasium.make_vec("penrose/Minesweeper-v1", GAMES, mode, **arguments)
    _, info = envs.reset(seed=1)
    played, ended = 0, np.zeros(GAMES, bool)
    while True:
        tiles = yield info["action_mask"], played
        played = GAMES - np.count_nonzero(ended)
        _, _, ended, _, info = envs.step(tiles)


def envpool():
    import envpool

    envs = envpool.make("Minesweeper-v0", env_type="gymnasium", num_envs=GAMES, num_threads=1)
    seen, _ = envs.reset()
    assert seen["board"].shape == (GAMES, SIDE, SIDE) and (seen["num_mines"] == MINES).all()
    played, ended = 0, np.zeros(GAMES, bool)
    while True:
        tiles = yield seen["action_mask"], played
        played = GAMES - np.count_nonzero(ended)
        seen, _, terminated, truncated, _ = envs.step(np.stack(np.divmod(tiles, SIDE), axis=1))
        ended = terminated | truncated


def jumanji():
    import jax
    import jumanji
    from jumanji.wrappers import AutoResetWrapper

    env = AutoResetWrapper(jumanji.make("Minesweeper-v0"))
    assert (env.num_rows, env.num_cols, env.num_mines) == (SIDE, SIDE, MINES)
    step = jax.jit(jax.vmap(env.step))
    states, seen = jax.jit(jax.vmap(env.reset))(jax.random.split(jax.random.PRNGKey(1), GAMES))
    while True:
        tiles = yield np.asarray(seen.observation.action_mask), GAMES
        actions = np.stack(np.divmod(tiles, SIDE), axis=1).astype(np.int32)
        states, seen = jax.block_until_ready(step(states, actions))


PEERS = {"Jumanji": jumanji, "EnvPool": envpool}
CONTENDERS = {
    "penrose": partial(ours, **PLAIN),
    "penrose, guess-free": ours,
    'penrose, `vectorization_mode="sync"`': partial(ours, "sync", **PLAIN),
    **PEERS,
}


class Meter:
    def __init__(self, contender):
        self.games, self.random = contender(), np.random.default_rng(1)
        self.hidden, _ = next(self.games)
        self.run(0)  # JAX compiles at the first step.

    def run(self, seconds):
        """Steps per CPU-second of the environment alone, and of the loop that picks moves too."""
        steps, stepping, began = 0, 0.0, time.process_time()
        while not steps or time.process_time() - began < seconds:
            noise = self.random.bit_generator.random_raw(GAMES * SIDE**2 // 4).view(np.uint16) | 1
            tiles = (noise * self.hidden.view(np.uint8).ravel()).reshape(GAMES, -1).argmax(axis=1)
            before = time.process_time()
            self.hidden, played = self.games.send(tiles)
            stepping += time.process_time() - before
            steps += played
        return steps / stepping, steps / (time.process_time() - began)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--seconds", type=positive(float), default=1, help="a round (default: 1)")
    parser.add_argument("--rounds", type=positive(int), default=5, help="how many (default: 5)")
    arguments = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):
        # JAX starts a thread for each core that it may use.
        os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    try:
        meters = {name: Meter(contender) for name, contender in CONTENDERS.items()}
    except ModuleNotFoundError as error:
        parser.error(f"{error.name} is missing: scripts/figures installs the peers")

    rounds = [
        [it.run(arguments.seconds) for it in meters.values()] for _ in range(arguments.rounds)
    ]
    rates = dict(zip(meters, np.median(rounds, axis=0), strict=True))
    best = np.max([rates[name] for name in PEERS], axis=0)
    print_heading("Environment", "Steps/s", "Over best peer", "With moves picked", "Over best peer")
    for name, rate in rates.items():
        pairs = (
            (f"{own:,.0f}", f"{own / peer:.1f}×") for own, peer in zip(rate, best, strict=True)
        )
        print_row(name, *(cell for pair in pairs for cell in pair))
    packages = ("jumanji", "jax", "envpool", "gymnasium")
    print("\n" + ", ".join(f"{name} {version(name)}" for name in packages))


if __name__ == "__main__":
    main()
