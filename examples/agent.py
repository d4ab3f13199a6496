"""An agent that always reveals the tile least likely to be a mine.

It wins every guess-free board, and shows how often luck runs out on plain ones.
"""

import gymnasium
import numpy as np
import penrose.gym


def play(env: gymnasium.Env, seed: int) -> bool:
    """Plays one episode, and tells whether it was won."""
    tiling, mines = env.unwrapped.tiling, env.unwrapped.mines
    view, info = env.reset(seed=seed)
    ended = False
    while not ended:
        odds = penrose.analyze(tiling, view, mines).probabilities
        action = np.where(info["action_mask"], odds, np.inf).argmin()
        view, _, ended, _, info = env.step(action)
    return info["is_success"]


if __name__ == "__main__":
    for kind, no_guess in (("guess-free", True), ("plain", False)):
        env = gymnasium.make("penrose/Minesweeper-v1", level="expert", no_guess=no_guess)
        print(f"{kind}: won {sum(play(env, seed) for seed in range(10))} of 10")
