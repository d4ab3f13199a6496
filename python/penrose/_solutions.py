"""How logic fares on each board of a batch."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arrays import read_only


@dataclass(frozen=True, eq=False, repr=False)
class Solutions:
    """What `Boards.solve` returns: an entry for each board, as `solve` gives it for one."""

    solved: NDArray[np.bool_]
    """Whether logic clears the board."""
    _pair: NDArray[np.int64]
    _deep: NDArray[np.int64]

    def __post_init__(self) -> None:
        vars(self).update({name: read_only(array) for name, array in vars(self).items()})

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update({name: array.copy() for name, array in state.items()})
        self.__post_init__()

    @property
    def stalls(self) -> dict[str, NDArray[np.int64]]:
        """How often `single` logic gets stuck, by the level that leads on: "pair" or "deep"."""
        return {"pair": self._pair.view(), "deep": self._deep.view()}

    def _value(self) -> tuple[bytes, ...]:
        return self.solved.tobytes(), self._pair.tobytes(), self._deep.tobytes()

    def __eq__(self, other: object) -> bool:
        return self._value() == other._value() if isinstance(other, Solutions) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._value())

    def __repr__(self) -> str:
        return f"<Solutions: {np.count_nonzero(self.solved):,} of {len(self.solved):,} solved>"
