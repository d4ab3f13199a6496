"""Tasks for language models, each with one right answer."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Never, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arguments import MAX_INDEX, instance, seconds, seed_or_fresh, switch, text, whole_between
from ._arrays import read_only
from ._board import DEFAULT_TIMEOUT
from ._memory import allocate_rows, check_rows_fit, thread_count
from ._progress import progress_bar
from ._scoring import score_reply
from ._tiling import Tiling

_PICKLE_VERSION = 1
# What a Task takes besides its rows, and so how many tiles it weighs as.
_BYTES_PER_TASK = 512


class _Kind:
    """What the tasks of one call share."""

    def __init__(self, tiling: Tiling, ask: str, logic: str) -> None:
        self.tiling, self.ask, self.logic = tiling, ask, logic
        self.wording = _core.TaskWording(tiling._core, ask)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(self.wording.names())


class Task:
    """A question with one right answer, from `tasks`. Its texts are written when asked for."""

    _kind: _Kind
    _view: NDArray[np.int8]
    _is_named: NDArray[np.bool_]
    _totals: int | None

    def __init__(self, *args: Never, **kwargs: Never) -> None:
        raise TypeError("a Task cannot be made directly: use tasks")

    def _hold(
        self, kind: _Kind, view: NDArray[np.int8], is_named: NDArray[np.bool_], totals: int | None
    ) -> "Task":
        vars(self).update(_kind=kind, _view=view, _is_named=is_named, _totals=totals)
        return self

    @cached_property
    def question(self) -> str:
        """The rules, the position, and how to give the answer."""
        return self._kind.wording.question(self._view, self._totals)

    @cached_property
    def answer(self) -> str:
        """The right answer, in that form."""
        return self._kind.wording.answer(self.tiles.tolist())

    @cached_property
    def solution(self) -> str:
        """The reasoning, step by step, which ends in the answer."""
        return solutions_of([self], 1)[0]

    def score(self, reply: object) -> float:
        """1.0 if the reply's last marked answer is the right set of tiles, else 0.0."""
        return score_reply(reply, self.answer)

    @property
    def tiling(self) -> Tiling:
        return self._kind.tiling

    @property
    def view(self) -> NDArray[np.int8]:
        return self._view.view()

    @property
    def totals(self) -> int | None:
        """The number of mines, if the question gives it."""
        return self._totals

    @property
    def ask(self) -> str:
        return self._kind.ask

    @property
    def logic(self) -> str:
        """The lowest level that finds the whole answer."""
        return self._kind.logic

    @property
    def names(self) -> tuple[str, ...]:
        """What the question calls each tile."""
        return self._kind.names

    @property
    def tiles(self) -> NDArray[np.int32]:
        """The answer, as tile numbers in ascending order."""
        return read_only(np.flatnonzero(self._is_named).astype(np.int32))

    def _value(self) -> tuple[Any, ...]:
        return self.tiling, self.ask, self.logic, self._view.tobytes(), self._totals

    def __eq__(self, other: object) -> bool:
        return self._value() == other._value() if isinstance(other, Task) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._value())

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"cannot set {name!r}: a Task never changes")

    def __getstate__(self) -> tuple[Any, ...]:
        # With its texts, which another release may word differently.
        texts = {name: getattr(self, name) for name in ("question", "answer", "solution")}
        return _PICKLE_VERSION, *self._value(), self._is_named.tobytes(), texts

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        _core.check_version("pickle", state[0], _PICKLE_VERSION)
        _, tiling, ask, logic, view, totals, is_named, texts = state
        arrays = np.frombuffer(view, np.int8), np.frombuffer(is_named, np.bool_)
        vars(self._hold(_Kind(tiling, ask, logic), *arrays, totals)).update(texts)

    def __repr__(self) -> str:
        return f"<Task: a {self.ask} for {self.logic} logic on {self.tiling!r}>"


def tasks(
    tiling: Tiling,
    mines: SupportsIndex,
    count: SupportsIndex,
    *,
    ask: str = "position",
    logic: str = "pair",
    seed: SupportsIndex | None = None,
    first: SupportsIndex = 0,
    threads: SupportsIndex | None = None,
    progress: bool = False,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> list[Task]:
    """Makes tasks `first` to `first + count - 1` of the stream that the seed stands for.

    ask: "position" for every tile that is certainly safe, or "puzzle" for every mine.
    logic: "single", "pair" or "deep": the lowest level that finds the whole answer.

    The other arguments are as for `deal_many`.
    """
    tiles = len(instance("tiling", tiling, Tiling))
    kind = _Kind(tiling, text("ask", ask), text("logic", logic))
    total = whole_between("mines", mines, 1, max(1, tiles - 2))
    request = total, kind.ask, kind.logic, seed_or_fresh(seed)
    rows, offset = (
        whole_between(name, value, 0, MAX_INDEX)
        for name, value in (("count", count), ("first", first))
    )
    advice = "make them in smaller batches with first= and count="
    check_rows_fit(rows, 2 * tiles + _BYTES_PER_TASK, np.int8, advice)
    views = allocate_rows(rows, tiles, np.int8, advice)
    answers, gives_total = allocate_rows(rows, tiles, np.bool_, advice), np.zeros(rows, np.bool_)
    how = offset, thread_count(threads, tiles), seconds(timeout)
    with progress_bar(rows, "tasks", switch("progress", progress)) as report:
        _core.fill_tasks(tiling._core, request, *how, report, (views, answers, gives_total))
    each = zip(read_only(views), answers, gives_total.tolist(), strict=True)
    return [
        Task.__new__(Task)._hold(kind, view, answer, total if gives else None)
        for view, answer, gives in each
    ]


def solutions_of(made: Sequence[Task], threads: int) -> list[str]:
    """Of tasks from one call."""
    return made[0]._kind.wording.solutions([(it._view, it._totals) for it in made], threads)
