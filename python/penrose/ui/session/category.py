"""Games whose times can be compared."""

from typing import Self

from msgspec import Struct

from penrose._spec import DEFAULT, GameSpec, shape_text

#: The level of a game that is no preset.
CUSTOM = "custom"


class Category(Struct, frozen=True):
    """A spec, less what does not set records apart. A stored one may have any names."""

    tiling: str
    level: str
    no_guess: bool = True
    logic: str | None = None
    #: None for the default difficulty.
    difficulty: str | None = None
    #: Only where the level's count was corrected. The records of the former count have none.
    mines: int | None = None
    #: The proportions of a board that is cut as a rectangle, such as "2:1".
    shape: str | None = None
    #: "random" for every patch but the center.
    patch: str | None = None
    #: True or None.
    wrap: bool | None = None
    puzzle: bool | None = None

    @classmethod
    def of(cls, spec: GameSpec) -> Self:
        return cls(
            spec.tiling,
            spec.preset or CUSTOM,
            spec.no_guess,
            spec.logic,
            None if spec.difficulty == DEFAULT.difficulty else spec.difficulty,
            None if spec.former_mines in (None, spec.mine_count) else spec.mine_count,
            None if spec.shape == "round" else shape_text(spec.shape),
            "random" if spec.patch else None,
            spec.wrap or None,
            spec.puzzle or None,
        )
