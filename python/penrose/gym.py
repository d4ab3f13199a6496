"""Minesweeper for Gymnasium. Importing this module registers `penrose/Minesweeper-v1`."""

import warnings
from functools import cached_property
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import (
    MAX_INDEX,
    counted,
    instance,
    optional_text,
    seed_or_fresh,
    shown,
    stall_count,
    switch,
    text,
    tile_index,
    whole_array,
    whole_between,
)
from ._board import DEFAULT_TIMEOUT, Board
from ._boards import Boards
from ._core import Episodes, Raster, as_text
from ._core import VectorEnv as CoreVectorEnv
from ._dealing import Start, first_click
from ._game import Game
from ._memory import usable_memory
from ._spec import GameSpec
from ._tiling import Tiling
from ._views import HIDDEN, is_hidden

try:
    import gymnasium
except ModuleNotFoundError as error:
    if error.name != "gymnasium":
        raise
    raise ModuleNotFoundError(
        "penrose.gym needs Gymnasium: pip install 'penrose-minesweeper[gym]'", name=error.name
    ) from None

__all__ = ["MinesweeperEnv", "MinesweeperVectorEnv"]

_View = NDArray[np.int8]
_Info = dict[str, Any]
_Marks = NDArray[np.bool_]


class MinesweeperEnv(gymnasium.Env[_View, SupportsIndex]):
    """Each episode is a new board on the same tiling, and each action reveals a tile.

    tiling: a `Tiling`, or a name for one of `tiles` tiles, or else of the level's size. The name
        "voronoi" takes seed 0, so that environments made alike are alike.
    level: sets the mine count, unless `mines` does.
    no_guess, logic, stalls, start, opening: as for `deal`.
    boards: a batch to draw each episode from at random, in place of all of those.
    """

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}  # noqa: RUF012
    # A click on a revealed tile loses the episode, which its game cannot tell.
    _is_lost = False

    def __init__(
        self,
        tiling: str | Tiling = "p3",
        level: str = "beginner",
        mines: SupportsIndex | None = None,
        no_guess: bool = True,
        logic: str | None = None,
        render_mode: str | None = None,
        *,
        tiles: SupportsIndex | None = None,
        start: Start = None,
        opening: bool = True,
        stalls: SupportsIndex | None = None,
        boards: Boards | None = None,
    ) -> None:
        modes = [None, *self.metadata["render_modes"]]
        if optional_text("render_mode", render_mode) not in modes:
            raise ValueError(f"render_mode must be one of {modes}, not {shown(render_mode)}")
        # This also refuses an unknown level.
        preset = GameSpec(level=text("level", level))
        if boards is not None:
            dealing = {"mines": mines, "logic": logic, "stalls": stalls, "start": start}
            tiling = _tiling_of(boards, tiling, tiles, dealing)
        elif isinstance(tiling, str):
            size = preset.tile_count if tiles is None else tiles
            tiling = Tiling(tiling, size, seed=0)
        elif not isinstance(tiling, Tiling):
            raise TypeError(f"tiling must be a name or a Tiling, not {shown(tiling)}")
        elif tiles is not None:
            raise ValueError("tiles goes only with a tiling's name: a Tiling has its size already")
        if not tiling.has_geometry:
            if render_mode is not None:
                raise ValueError("a bare graph has no geometry, so render_mode must be None")
            self.metadata = {**self.metadata, "render_modes": []}
        self._tiling, self._boards, self._stalls = tiling, boards, stall_count(stalls)
        if boards is None:
            count = tiling.mines_for(level) if mines is None else mines
            # With any other count, the first click would always win.
            self._mines = whole_between("mines", count, 1, len(tiling) - 2)
        else:
            self._mines = int(boards.mines[0].sum())
        self._no_guess, self._logic = switch("no_guess", no_guess), optional_text("logic", logic)
        self._start, self._opening = first_click(tiling, start), switch("opening", opening)
        self._prepare()

        self.render_mode = render_mode
        most_neighbors = int(np.diff(tiling.adjacency[0]).max())
        self.observation_space = gymnasium.spaces.Box(
            HIDDEN, most_neighbors, (len(tiling),), np.int8
        )
        self.action_space = gymnasium.spaces.Discrete(len(tiling))

    @property
    def tiling(self) -> Tiling:
        return self._tiling

    @property
    def mines(self) -> int:
        """How many mines the board in play has. Only boards that you give can differ."""
        return self._game.mines

    @property
    def edge_index(self) -> NDArray[np.int64]:
        """The tiling's graph, shape (2, E), for PyTorch Geometric."""
        return self._tiling.edge_index

    def reset(
        self, *, seed: SupportsIndex | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_View, _Info]:
        """Makes the first click on `options["board"]`, or on a new board, which can time out."""
        board = self._board_in(options)
        super().reset(seed=None if seed is None else seed_or_fresh(seed))
        if board is None:
            dealt = self._episodes.deal(int(self.np_random.integers(2**63)))
            board = Board._wrap(dealt, self._tiling)
        self._game, self._is_lost = Game.from_board(board), False
        return self._game.view, self._info()

    def step(self, action: SupportsIndex) -> tuple[_View, float, bool, bool, _Info]:
        """Earns the share of the safe tiles that it opens, and 1 more for a win.

        A mine, or a tile that is already revealed, earns -1 and ends the episode.
        """
        game = self._game
        if game.status == "ready":
            raise gymnasium.error.ResetNeeded("there is no board yet: call reset() before step()")
        tile = tile_index(action, len(self._tiling), "action")
        reward = 0.0 if self._is_lost else game._core.step(tile)
        self._is_lost |= reward < 0
        return game.view, reward, self._is_lost or game.status != "playing", False, self._info()

    def action_masks(self) -> _Marks:
        """Whether each tile is hidden."""
        return is_hidden(self._game.view)

    def render(self) -> Any:
        """The view as a string for "ansi", or as `uint8[height, width, 3]` for "rgb_array"."""
        return self._draw(self._game.view, self._game.exploded)

    def _draw(self, view: _View, exploded: list[int]) -> Any:
        if self.render_mode == "ansi":
            return as_text(self._tiling._core, view, exploded)
        return self._raster.draw(view, exploded) if self.render_mode == "rgb_array" else None

    @cached_property
    def _raster(self) -> Raster:
        return Raster(self._tiling._core)

    def _prepare(self) -> None:
        if (boards := self._boards) is None:
            rules = self._start, self._no_guess, self._opening, self._logic, self._stalls
            self._episodes = Episodes(self._tiling._core, self._mines, *rules, DEFAULT_TIMEOUT)
        else:
            self._episodes = Episodes.given(self._tiling._core, (boards.mines, boards.starts))
        self._game = Game(self._tiling, self._mines)

    def _board_in(self, options: _Info | None, *also_known: str) -> Board | None:
        options = {} if options is None else instance("options", options, dict)
        known = ["board", *also_known]
        if unknown := [name for name in options if name not in known]:
            warnings.warn(f"reset ignores {shown(unknown)}: its options are {known}", stacklevel=3)
        board: Board | None = options.get("board")
        if board is not None and instance("board", board, Board).tiling != self._tiling:
            raise ValueError(f"board must be on {self._tiling!r}, not on another: {board.tiling!r}")
        return board

    def _info(self) -> _Info:
        # `Discrete.sample` takes only int8 masks.
        mask = self.action_masks().astype(np.int8)
        return {"action_mask": mask, "is_success": self._game.status == "won"}

    def __getstate__(self) -> dict[str, Any]:
        state = {**vars(self), "_game": (self._game.board, self._game.moves)}
        return {key: state[key] for key in state if key not in ("_raster", "_episodes")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Older pickles lack these.
        later = {"_start": state["_tiling"].center_tile, "_opening": True}
        vars(self).update(later | {"_stalls": None, "_boards": None}, **state)
        self._prepare()
        board, moves = state["_game"]
        self._game = self._game if board is None else Game.from_board(board)
        for _, tile in moves:
            self._game.reveal(tile)

    def __repr__(self) -> str:
        return f"<MinesweeperEnv: {counted(self._mines, 'mine')} on {self._tiling!r}>"


def _tiling_of(boards: Boards, tiling: object, tiles: object, dealing: _Info) -> Tiling:
    """Checks that no other argument asks for what the batch does not have."""
    own = instance("boards", boards, Boards).tiling
    if not len(boards):
        raise ValueError("boards must have at least one board")
    if clash := next((name for name, value in dealing.items() if value is not None), None):
        raise ValueError(f"{clash} cannot be used with boards, which are already dealt")
    if tiling not in (own, own.name, "p3") or tiles not in (None, len(own)):
        raise ValueError(f"these boards are on {own!r}, so leave out tiling and tiles")
    return own


class MinesweeperVectorEnv(gymnasium.vector.VectorEnv[_View, ArrayLike, NDArray[Any]]):
    """Plays as a `SyncVectorEnv` of `MinesweeperEnv(**arguments)` does, with all its games in Rust.

    A call that fails changes no game.
    """

    # As in a `SyncVectorEnv`: results are the caller's own, and all games have one space.
    copy, observation_mode = True, "same"

    def __init__(
        self,
        num_envs: SupportsIndex = 1,
        *,
        max_episode_steps: SupportsIndex | None = None,
        autoreset_mode: "str | gymnasium.vector.AutoresetMode" = "NextStep",
        **arguments: Any,
    ) -> None:
        self.num_envs = whole_between("num_envs", num_envs, 1, MAX_INDEX)
        if max_episode_steps is not None:
            max_episode_steps = whole_between("max_episode_steps", max_episode_steps, 1, MAX_INDEX)
        mode = text("autoreset_mode", getattr(autoreset_mode, "value", autoreset_mode))
        self._single = single = MinesweeperEnv(**arguments)
        self._ending = mode, max_episode_steps
        self._arena = self._new_arena()
        self.tiling, self.mines, self.render_mode = single.tiling, single.mines, single.render_mode
        self.metadata = {**single.metadata, "autoreset_mode": gymnasium.vector.AutoresetMode(mode)}
        self.single_observation_space = single.observation_space
        self.single_action_space = single.action_space
        batched = gymnasium.vector.utils.batch_space
        self.observation_space = batched(single.observation_space, self.num_envs)
        self.action_space = batched(single.action_space, self.num_envs)

    @property
    def edge_index(self) -> NDArray[np.int64]:
        """The graph of one game, shape (2, E), for PyTorch Geometric."""
        return self.tiling.edge_index

    @property
    def autoreset_mode(self) -> gymnasium.vector.AutoresetMode:
        return gymnasium.vector.AutoresetMode(self._ending[0])

    def reset(self, *, seed: Any = None, options: _Info | None = None) -> tuple[_View, _Info]:
        """`seed` is the first of consecutive seeds, or a list with a seed or None for each game."""
        board = self._single._board_in(options, "reset_mask")
        mask = (options or {}).get("reset_mask", np.ones(self.num_envs, bool))
        chosen = whole_array("reset_mask", mask, (self.num_envs,), 0, 1).astype(bool).tolist()
        if seed is None:
            seed = [None] * self.num_envs
        elif not isinstance(seed, list | tuple | range) and np.ndim(seed) != 1:
            super().reset(seed=(first := seed_or_fresh(seed)))
            seed = range(first, first + self.num_envs)
        if len(seed) != self.num_envs:
            raise ValueError(f"seed must list {counted(self.num_envs, 'seed')}, not {len(seed):,}")
        generators = (it if it is None else np.random.PCG64(seed_or_fresh(it)) for it in seed)
        states = [it and it.state["state"] for it in generators]
        return self._arena.reset(states, chosen, None if board is None else board._core)

    def step(self, actions: ArrayLike) -> tuple[_View, NDArray[np.float64], _Marks, _Marks, _Info]:
        """Reveals a tile in each game. A game that this step resets ignores its action."""
        tiles = np.asarray(actions)
        if tiles.dtype.kind not in "iu":
            raise TypeError(f"actions must be an array of integers, not {shown(actions)}")
        if tiles.shape != (self.num_envs,):
            raise ValueError(f"actions must have shape {(self.num_envs,)}, not {tiles.shape}")
        return self._arena.step(tiles.astype(np.int64))

    def action_masks(self) -> _Marks:
        """Whether each tile of each game is hidden."""
        return is_hidden(self._arena.views())

    def render(self) -> tuple[Any, ...]:
        """A picture of each game."""
        return tuple(map(self._single._draw, self._arena.views(), self._arena.exploded()))

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """For each game, an attribute of its `MinesweeperEnv`, or what that method returns."""
        if name in ("action_masks", "render"):
            return tuple(getattr(self, name)(*args, **kwargs))
        if name == "mines":
            games = self._arena.store()
            return tuple(len(mines) if clicks else self.mines for *_, mines, clicks in games)
        if name in self._extras:
            return tuple(it(*args, **kwargs) if callable(it) else it for it in self._extras[name])
        if callable(value := getattr(self._single, name)) or name.startswith(("_", "np_random")):
            raise _needs_single_environments(f"{name} cannot be reached")
        return (value,) * self.num_envs

    def get_attr(self, name: str) -> tuple[Any, ...]:
        """The same as `call`, with no arguments."""
        return self.call(name)

    def set_attr(self, name: str, values: Any) -> None:
        """Gives the games an attribute of your own: one value, or a list with one for each."""
        if hasattr(self._single, name):
            raise _needs_single_environments(f"{name} cannot be set")
        each = values if isinstance(values, list | tuple) else [values] * self.num_envs
        if len(each) != self.num_envs:
            raise ValueError(f"values must list {self.num_envs:,} in all, not {len(each):,}")
        self._extras[name] = tuple(each)

    @cached_property
    def _extras(self) -> dict[str, tuple[Any, ...]]:
        return {}

    def _new_arena(self) -> CoreVectorEnv:
        episodes, fresh = self._single._episodes, seed_or_fresh(None)
        return CoreVectorEnv(episodes, self.num_envs, *self._ending, fresh, usable_memory())

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_arena": self._arena.store(), "version": 1}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if (version := state.pop("version", 1)) != 1:
            raise ValueError(f"this pickle has version {version}, and needs a newer penrose")
        vars(self).update(state)
        self._arena = self._new_arena()
        self._arena.restore(state["_arena"])


def _needs_single_environments(cause: str) -> AttributeError:
    return AttributeError(
        f"{cause}, as the games are no single environments: "
        'pass vectorization_mode="sync" to make_vec'
    )


gymnasium.register(
    "penrose/Minesweeper-v1",
    entry_point="penrose.gym:MinesweeperEnv",
    vector_entry_point="penrose.gym:MinesweeperVectorEnv",
)
