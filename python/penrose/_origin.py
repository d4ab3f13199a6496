"""Where the boards of a batch came from."""

from typing import NamedTuple

from ._arguments import MAX_SEED, shown


class Origin(NamedTuple):
    """A record of what was asked for, never a verdict on the boards. None means unknown."""

    seed: int | None = None
    first: int | None = None
    """The first board's index in the seed's stream, if the rest follow it without a gap."""
    dealing: dict[str, object] | None = None
    """The other arguments of `deal_many` that the boards depend on."""

    def of_rows(self, rows: range) -> "Origin":
        if self.first is None or rows.step != 1:
            return self._replace(first=None)
        return self._replace(first=self.first + rows.start)


def stored_origin(seed: object, first: object, dealing: object) -> Origin:
    """An origin from the values in a file."""
    if not (dealing is None or isinstance(dealing, dict)):
        raise ValueError(f"dealing must be a JSON object, not {shown(dealing)}")
    return Origin(stored_number("seed", seed), stored_number("index", first), dealing)


def stored_number(name: str, value: object) -> int | None:
    if value is None or (type(value) is int and 0 <= value <= MAX_SEED):
        return value
    raise ValueError(f"{name} must be a whole number from 0 to 2**64 - 1, not {shown(value)}")
