"""The picker's choices of a shape and a patch, or of whether a grid wraps."""

from functools import partial

from penrose._spec import WIDE
from penrose.ui.session.boards import has_patches, proportions
from penrose.ui.toolkit.graphics.fonts import CAPTION
from penrose.ui.toolkit.widgets.basic import Label, Option, Rule
from penrose.ui.toolkit.widgets.column import Column

from .draft import Draft

#: For each of the draft's fields, the name, key and value of its two choices.
CHOICES: dict[str, list[tuple[str, str, object]]] = {
    "patch": [("Center", "s", 0), ("New patch", "n", "random")],
    "shape": [("Round", "r", "round"), ("Wide", "w", WIDE)],
    "wrap": [("Flat", "r", False), ("Wrapped", "w", True)],
}


def cutout_rows(draft: Draft, column: Column, height: float) -> None:
    # The form stands on the dialog's floor, so the row that comes and goes is on top.
    fields = ["patch", "shape"] if has_patches(draft.tiling) else ["shape"]
    for field in ["wrap"] if draft.is_grid else fields:
        line = column.take(height)
        cells = line.cut_left(round(0.45 * line.width))
        for (name, key, value), cell in zip(CHOICES[field], cells, strict=True):
            option = Option(
                chosen=getattr(draft, field) == value,
                name=name,
                key=key,
                action=partial(draft.choose, field, value),
                rect=cell.inset(0, 1),
            )
            column.widgets.append(option)
    column.add(Rule(), 5)


def cutout_note(draft: Draft) -> Label:
    """Says what the choices mean, and names any from the command line that have no button."""
    if draft.is_grid:
        return Label("Opposite edges are joined" if draft.wrap else "", CAPTION, "muted")
    patch = draft.patch if has_patches(draft.tiling) else 0
    shape = None if draft.shape == WIDE else proportions(draft.shape)
    given = [shape, None if patch in (0, "random") else f"Patch {patch}"]
    if any(given):
        text = " · ".join(filter(None, given))
        return Label(text if given[1] else f"Shape {text}", CAPTION, "accent")
    return Label("Another patch every game" if patch else "", CAPTION, "muted")
