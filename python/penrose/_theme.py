"""Every color in the game: lapis and turquoise tiles that turn gold when flagged.

States differ in lightness and carry a symbol, so none is told by hue alone.
"""

from dataclasses import dataclass
from typing import NamedTuple


class Color(NamedTuple):
    red: float
    green: float
    blue: float
    alpha: float = 1.0

    def faded(self, alpha: float) -> "Color":
        return self._replace(alpha=self.alpha * alpha)


def rgb(code: int, alpha: float = 1.0) -> Color:
    red, green, blue = code.to_bytes(3)
    return Color(red / 255, green / 255, blue / 255, alpha)


def _colors(*codes: int) -> tuple[Color, ...]:
    return tuple(map(rgb, codes))


CLEAR = Color(0, 0, 0, 0)
_PENS, _PEN_EDGE = _colors(0xFFFFFF, 0xFF9D8F, 0xFFE45C, 0x8CF5A8), rgb(0x10162B)
_HATCHES, _UNDER_HATCHES = _colors(0xFFA04A, 0x66E0FF, 0xFF8AD8, 0xC8F560, 0xF4F4F4), rgb(0x222A4C)


@dataclass(frozen=True)
class Theme:
    name: str
    background: Color  # Also shows between hidden tiles.
    surface: Color  # The bar and the panels.
    control: Color
    line: Color
    shadow: Color
    scrim: Color  # Dims whatever is behind a dialog.
    text: Color
    muted: Color
    accent: Color
    on_accent: Color
    good: Color
    bad: Color
    tints: tuple[Color, ...]  # Hidden tiles, by shape.
    revealed: Color
    joint: Color  # Between revealed tiles.
    finished: Color  # A clue that has all its flags.
    clues: tuple[Color, ...]  # For 1, 2, 3 and so on, then around again.
    flagged: Color
    on_flagged: Color
    mined: Color
    on_mined: Color
    exploded: Color
    on_exploded: Color
    outline: Color  # Around the tile under the pointer.
    halo: Color  # Around its neighbors.
    glow: Color  # Laid over them all.
    safe: Color  # A hidden tile that is proven safe.
    on_safe: Color
    odds: tuple[Color, ...]  # From unlikely to likely.
    on_odds: Color
    pens: tuple[Color, ...] = _PENS
    around_pens: Color = _PEN_EDGE  # Sets a pencil mark off from any tint.
    hatches: tuple[Color, ...] = _HATCHES  # For the clues that are pinned, or that a hint reads.
    under_hatches: Color = _UNDER_HATCHES


DARK = Theme(
    name="dark",
    background=rgb(0x0B0E17),
    surface=rgb(0x141927),
    control=rgb(0x222A3F),
    line=rgb(0x2A3249),
    shadow=rgb(0x000000, 0.5),
    scrim=rgb(0x05070C, 0.72),
    text=rgb(0xEEF1F8),
    muted=rgb(0x9CA7C2),
    accent=rgb(0xF4BE55),
    on_accent=rgb(0x241803),
    good=rgb(0x62D9C6),
    bad=rgb(0xFF8F85),
    tints=_colors(0x3A5FCD, 0x3FB8C4, 0x8E8CF0, 0x2A86B8),
    revealed=rgb(0x161B2B),
    joint=rgb(0x5B688F),
    finished=rgb(0x757F9C),
    clues=_colors(0x8DB9FF, 0x6FDDB0, 0xFF958A, 0xCDA9FF, 0xF7CB6B, 0x6ADCEB, 0xFFA6D5, 0xE4E8F2),
    flagged=rgb(0xF4BE55),
    on_flagged=rgb(0x3A2404),
    mined=rgb(0xF2A394),
    on_mined=rgb(0x2B0E18),
    exploded=rgb(0xD62F3C),
    on_exploded=rgb(0xFFFFFF),
    outline=rgb(0xFFFFFF),
    halo=rgb(0xF0F4FF, 0.55),
    glow=rgb(0xC5D6FF, 0.13),
    safe=rgb(0x7FE8A9),
    on_safe=rgb(0x06301A),
    odds=_colors(0x24479F, 0x7B3FA6, 0xC2263B),
    on_odds=rgb(0xFFFFFF),
)

LIGHT = Theme(
    name="light",
    background=rgb(0xE9E4D8),
    surface=rgb(0xFBF9F4),
    control=rgb(0xECE7DC),
    line=rgb(0xD6CFBF),
    shadow=rgb(0x3B3016, 0.22),
    scrim=rgb(0x18214A, 0.5),
    text=rgb(0x1B2238),
    muted=rgb(0x565D73),
    accent=rgb(0x2F52BF),
    on_accent=rgb(0xFFFFFF),
    good=rgb(0x066B61),
    bad=rgb(0xB5212E),
    tints=_colors(0x4A70D8, 0x56BFC9, 0x9B98F0, 0x3A93C4),
    revealed=rgb(0xFDFCF8),
    joint=rgb(0x998F78),
    finished=rgb(0x8C8C92),
    clues=_colors(0x2452CC, 0x0B7550, 0xC42B33, 0x6B3AC2, 0x975700, 0x06708A, 0xB02779, 0x30364A),
    flagged=rgb(0xF9C552),
    on_flagged=rgb(0x3A2404),
    mined=rgb(0xFCBFAF),
    on_mined=rgb(0x3A1420),
    exploded=rgb(0xD62F3C),
    on_exploded=rgb(0xFFFFFF),
    outline=rgb(0x131A33),
    halo=rgb(0x1B2760, 0.65),
    glow=rgb(0xB9CBFF, 0.24),
    safe=rgb(0x6FDF9C),
    on_safe=rgb(0x06301A),
    odds=_colors(0x3A62CC, 0x8A4DB8, 0xCB2F44),
    on_odds=rgb(0xFFFFFF),
)

THEMES = {theme.name: theme for theme in (DARK, LIGHT)}
