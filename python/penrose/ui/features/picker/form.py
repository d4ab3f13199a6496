"""What the picker's fields hold. The numbers may be anything that was typed."""

from penrose import Tiling
from penrose._spec import LEVELS, GameSpec, rounded_down
from penrose._tiling import CatalogEntry
from penrose.ui.toolkit.widgets.number import EditedNumber

_ROUND_SIZES = {step * 10**power for step in (10, 15, 20, 30, 50, 75) for power in range(6)}
_SIDE_STOPS = sorted({*range(50), *_ROUND_SIZES})
#: Where the steppers of each size stop, and what it counts.
_SIZES = {
    "tiles": (sorted(_ROUND_SIZES | {GameSpec(level=lv).tile_count for lv in LEVELS}), "tiles"),
    "width": (_SIDE_STOPS, "columns"),
    "height": (_SIDE_STOPS, "rows"),
}
# In a picture of more than this, the tiles could not be told apart.
PREVIEW_TILES = 480
PREVIEW_SIDE = 48
#: Stands for the tiles of a file that the game in play is on.
OWN = CatalogEntry("own", "Your tiles", "Your file", "Those of the game in play.", 0, False, [])


def _within(value: int | None, allowed: range) -> int:
    return min(max(value or 0, allowed[0]), allowed[-1])


def _sizes_of(spec: GameSpec) -> dict[str, int]:
    if size := spec.grid_size:
        return {"width": size[0], "height": size[1]}
    return {"tiles": spec.tile_count}


class Form:
    #: The nearest game to what the fields hold.
    spec: GameSpec
    #: Those of this tiling, by name.
    numbers: dict[str, EditedNumber]

    def __init__(self, spec: GameSpec, own: Tiling | None) -> None:
        self.own, self.is_own = own, own is not None
        self._choices = spec.fields | {"tiles": None, "grid": None, "mines": None}
        self._sizes = {name: EditedNumber(size) for name, size in _sizes_of(spec).items()}
        self._mines = EditedNumber(spec.mines)
        # The mines follow the size and the tiling until the player sets them. A count for the grid
        # is no count for the other tilings, so each is kept with the names of its sizes.
        self._own_mines = {} if spec.mines is None else {(*self._sizes,): self._mines.value}
        if spec.puzzle:
            self._sizes, self._own_mines = {}, {}
        self._update()

    @property
    def tiling(self) -> str:
        return OWN.name if self.is_own else self.spec.tiling

    @property
    def has_numbers(self) -> bool:
        """A puzzle comes in three sizes only, and a file's tiles in one."""
        return not (self.spec.puzzle or self.is_own)

    @property
    def is_custom(self) -> bool:
        return self.spec.preset != self.spec.level

    @property
    def fault(self) -> tuple[str, str] | None:
        """The first number that is wrong, and what it should be."""
        if not self.has_numbers:
            return None
        for name in _sizes_of(self.spec):
            if (self.numbers[name].value or 0) not in (allowed := self.spec.sizes(name)):
                return name, f"Choose from {allowed[0]} to {allowed[-1]:,} {_SIZES[name][1]}."
        counts, mines = self._counts, self._mines.value or 0
        if not counts:
            return "width", "This leaves no room for mines around a first click."
        if not counts[0] <= mines <= counts[-1]:
            return "mines", f"Choose from {counts[0]} to {counts[-1]:,} mines."
        if mines not in counts:
            return "mines", "Choose an even number: these tiles come in twins."
        return None

    def thumbnail(self, tiling: str, tiles: int) -> GameSpec:
        """For a small picture of a tiling, cut as it would be played."""
        cut = {name: self._choices[name] for name in ("shape", "patch", "wrap")}
        return GameSpec(tiling=tiling, level=LEVELS[0], tiles=tiles, **cut).in_effect

    def preview(self, tiling: str) -> GameSpec:
        """For a picture of the board itself, or of a smaller one like it."""
        board = self._sized(tiling)
        small = self.thumbnail(tiling, min(board.tile_count, PREVIEW_TILES))
        if (size := board.grid_size) is None:
            return small
        scale = min(1, PREVIEW_SIDE / max(size))
        return small.changed(grid=[_within(round(n * scale), small.sizes("width")) for n in size])

    def choose(self, **choices: object) -> None:
        if "tiling" in choices:
            self.is_own = choices["tiling"] == OWN.name
            if self.is_own:
                return
        if "level" in choices or choices.get("puzzle", self.spec.puzzle) != self.spec.puzzle:
            self._sizes, self._own_mines = {}, {}
        self._choices |= choices
        self._update()

    def edited(self, name: str) -> None:
        if name == "mines":
            self._own_mines[(*_sizes_of(self.spec),)] = self._mines.value
        self._update()

    def step(self, name: str, way: int) -> None:
        """To the next round size, or by about a point of density."""
        number = self.numbers[name]
        now = number.value or 0
        if name == "mines":
            counts = self._counts
            stride = max(1, self.spec.tile_count // 100 // counts.step) * counts.step
            # From a count that is not offered, the first step down is to the one below it.
            goal = now + way * stride if now in counts or way > 0 else now
            number.value = rounded_down(goal, counts)
        else:
            allowed = self.spec.sizes(name)
            stops = [n for n in _SIZES[name][0][::way] if n in allowed]
            number.value = next((n for n in stops if (n - now) * way > 0), stops[-1])
        number.selected = True
        self.edited(name)

    def _sized(self, tiling: str) -> GameSpec:
        """With the nearest size that can be built, and the level's density."""
        spec = GameSpec(**self._choices | {"tiling": tiling})
        for name, size in _sizes_of(spec).items():
            self._sizes.setdefault(name, EditedNumber(size))

        def nearest(name: str) -> int:
            return _within(self._sizes[name].value, spec.sizes(name))

        if spec.grid_size is None:
            return spec.changed(tiles=nearest("tiles"))
        width = nearest("width")
        spec = spec.changed(level=spec.level, grid=(width, spec.sizes("height")[0]))
        return spec.changed(level=spec.level, grid=(width, nearest("height")))

    def _update(self) -> None:
        spec = self._sized(str(self._choices["tiling"]))
        sizes, self._counts = (*_sizes_of(spec),), spec.mine_counts
        usual = rounded_down(spec.mine_count, self._counts)
        self._mines.value = self._own_mines.get(sizes, usual)
        mines = rounded_down(self._mines.value or 0, self._counts)
        self.spec = spec if spec.puzzle or mines == spec.mine_count else spec.changed(mines=mines)
        self.numbers = {name: self._sizes[name] for name in sizes} | {"mines": self._mines}
