"""Importing this module registers the data set `penrose_minesweeper` with reasoning-gym."""

import math
from dataclasses import dataclass
from typing import Any

from ._arguments import whole_between
from ._core import MAX_TILES
from ._scoring import score_reply
from ._tasks import Task, tasks
from ._tiling import Tiling

try:
    from reasoning_gym.dataset import ProceduralDataset
    from reasoning_gym.factory import register_dataset
except ModuleNotFoundError as error:
    if error.name != "reasoning_gym":
        raise
    raise ModuleNotFoundError(
        "penrose.reasoning_gym needs reasoning-gym: pip install reasoning-gym", name=error.name
    ) from None

__all__ = ["MinesweeperConfig", "MinesweeperDataset"]

_NAME = "penrose_minesweeper"


@dataclass
class MinesweeperConfig:
    """As for `penrose.tasks`. "grid" is a square one, and `mines=None` is as dense as expert."""

    tiling: str = "p3"
    tiles: int = 64
    mines: int | None = None
    ask: str = "position"
    logic: str = "pair"
    seed: int | None = None
    size: int = 500


class MinesweeperDataset(ProceduralDataset):  # type: ignore[misc]
    def __init__(self, config: MinesweeperConfig) -> None:
        super().__init__(config, config.seed, config.size)
        side = math.isqrt(whole_between("tiles", config.tiles, 4, MAX_TILES))
        if config.tiling != "grid":
            self._tiling = Tiling(config.tiling, config.tiles, seed=0)
        elif side**2 == config.tiles:
            self._tiling = Tiling.grid(side, side)
        else:
            raise ValueError(f"a grid's tiles must be a square number, not {config.tiles}")
        self._mines = self._tiling.mines_for("expert") if config.mines is None else config.mines
        self._tasks(0, 0)  # Making none checks every argument.

    def _tasks(self, count: int, first: int) -> list[Task]:
        options = {"ask": self.config.ask, "logic": self.config.logic, "seed": self.seed}
        return tasks(self._tiling, self._mines, count, first=first, threads=1, **options)

    def __getitem__(self, idx: int) -> dict[str, Any]:
        (task,), config = self._tasks(1, idx), self.config
        return {
            "question": task.question,
            # reasoning-gym takes the tags off a reply, and has its answers without them.
            "answer": ", ".join(task.names[tile] for tile in task.tiles),
            "metadata": {
                "source_dataset": _NAME,
                "source_index": idx,
                "solution": task.solution,
                "difficulty": {
                    **{name: getattr(config, name) for name in ("tiling", "tiles", "ask", "logic")},
                    "mines": self._mines,
                },
            },
        }

    def score_answer(self, answer: str | None, entry: dict[str, Any]) -> float:
        return score_reply(answer, entry["answer"])


register_dataset(_NAME, MinesweeperDataset, MinesweeperConfig)
