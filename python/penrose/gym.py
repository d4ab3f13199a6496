"""Minesweeper for Gymnasium. Importing this module registers `penrose/Minesweeper-v0`."""

from functools import cached_property
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ._arguments import (
    counted,
    optional_text,
    seed_or_fresh,
    shown,
    text,
    tile_index,
    whole_between,
)
from ._core import Raster, as_text
from ._game import Game
from ._tiling import LEVEL_TILES, Tiling

try:
    import gymnasium
except ModuleNotFoundError as error:
    if error.name != "gymnasium":
        raise
    raise ModuleNotFoundError(
        "penrose.gym needs Gymnasium: pip install 'penrose-minesweeper[gym]'", name=error.name
    ) from None

__all__ = ["MinesweeperEnv"]

_View = NDArray[np.int8]


class MinesweeperEnv(gymnasium.Env[_View, SupportsIndex]):
    """Each episode is a new board on the same tiling, and each action reveals a tile.

    tiling: a `Tiling`, or a name for one of the level's size. The name "voronoi" takes seed 0,
        so that environments made alike are alike.
    level: sets the mine count, unless `mines` does.
    no_guess, logic: as for `deal`.
    """

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        tiling: str | Tiling = "p3",
        level: str = "beginner",
        mines: SupportsIndex | None = None,
        no_guess: bool = True,
        logic: str | None = None,
        render_mode: str | None = None,
    ) -> None:
        modes = [None, *self.metadata["render_modes"]]
        if optional_text("render_mode", render_mode) not in modes:
            raise ValueError(f"render_mode must be one of {modes}, not {shown(render_mode)}")
        if isinstance(tiling, str):
            # An unknown level is refused below, with a suggestion.
            tiling = Tiling(tiling, LEVEL_TILES.get(text("level", level), 256), seed=0)
        elif not isinstance(tiling, Tiling):
            raise TypeError(f"tiling must be a name or a Tiling, not {shown(tiling)}")
        if not tiling._core.has_geometry:
            if render_mode is not None:
                raise ValueError("a bare graph has no geometry, so render_mode must be None")
            self.metadata = {**self.metadata, "render_modes": []}
        usual = tiling.mines_for(level)
        self._tiling = tiling
        # With any other count, the first click would always win.
        self._mines = whole_between("mines", usual if mines is None else mines, 1, len(tiling) - 2)
        self._no_guess, self._logic = no_guess, logic
        self._game = self._new_game(0)

        self.render_mode = render_mode
        most_neighbors = int(np.diff(tiling.adjacency[0]).max())
        self.observation_space = gymnasium.spaces.Box(-1, most_neighbors, (len(tiling),), np.int8)
        self.action_space = gymnasium.spaces.Discrete(len(tiling))

    @property
    def tiling(self) -> Tiling:
        return self._tiling

    @property
    def mines(self) -> int:
        """How many mines every board has."""
        return self._mines

    @property
    def edge_index(self) -> NDArray[np.int64]:
        """The tiling's graph, shape (2, E), for PyTorch Geometric."""
        return self._tiling.edge_index

    def reset(
        self, *, seed: SupportsIndex | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_View, dict[str, Any]]:
        """Deals a new board and clicks its center tile. That can raise `Timeout`."""
        super().reset(seed=None if seed is None else seed_or_fresh(seed))
        self._game = self._new_game(self.np_random.integers(2**63))
        self._game.reveal(self._tiling.center_tile)
        return self._game.view, self._info()

    def step(self, action: SupportsIndex) -> tuple[_View, float, bool, bool, dict[str, Any]]:
        """Earns the share of the safe tiles that it opens, 1 more for a win, or -1 for a mine."""
        game = self._game
        if game.status == "ready":
            raise gymnasium.error.ResetNeeded("there is no board yet: call reset() before step()")
        tile = tile_index(action, len(self._tiling), "action")
        reward = 0.0
        if game.status == "playing":
            share = len(game.reveal(tile)) / (len(self._tiling) - self._mines)
            reward = {"playing": share, "won": share + 1, "lost": -1.0}[game.status]
        return game.view, reward, game.status != "playing", False, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each tile is hidden."""
        return self._game.view < 0

    def render(self) -> Any:
        """The view as a string for "ansi", or as `uint8[height, width, 3]` for "rgb_array"."""
        if self.render_mode == "ansi":
            return as_text(self._tiling._core, self._game.view, self._game.exploded)
        if self.render_mode == "rgb_array":
            return self._raster.draw(self._game.view, self._game.exploded)
        return None

    @cached_property
    def _raster(self) -> Raster:
        return Raster(self._tiling._core)

    def _new_game(self, seed: SupportsIndex) -> Game:
        return Game(
            self._tiling, self._mines, no_guess=self._no_guess, logic=self._logic, seed=seed
        )

    def _info(self) -> dict[str, Any]:
        # `Discrete.sample` takes only int8 masks.
        mask = self.action_masks().astype(np.int8)
        return {"action_mask": mask, "is_success": self._game.status == "won"}

    def __getstate__(self) -> dict[str, Any]:
        state = {**vars(self), "_game": (self._game.board, self._game.moves)}
        state.pop("_raster", None)
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        board, moves = state["_game"]
        self._game = self._new_game(0) if board is None else Game.from_board(board)
        for _, tile in moves:
            self._game.reveal(tile)

    def __repr__(self) -> str:
        return f"<MinesweeperEnv: {counted(self._mines, 'mine')} on {self._tiling!r}>"


gymnasium.register("penrose/Minesweeper-v0", entry_point="penrose.gym:MinesweeperEnv")
