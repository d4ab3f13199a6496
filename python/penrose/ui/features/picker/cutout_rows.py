"""The picker's choices of a shape and a patch, or of whether a grid wraps."""

from functools import partial

from penrose._spec import WIDE, shape_text
from penrose.ui.toolkit.graphics.fonts import CAPTION
from penrose.ui.toolkit.widgets.basic import Label, Option, Rule
from penrose.ui.toolkit.widgets.column import Column

from .form import Form

#: For each of the form's fields, the name, key and value of its two choices.
CHOICES: dict[str, list[tuple[str, str, object]]] = {
    "patch": [("Center", "s", 0), ("New patch", "n", "random")],
    "shape": [("Round", "r", "round"), ("Wide", "w", WIDE)],
    "wrap": [("Flat", "r", False), ("Wrapped", "w", True)],
}


def cutout_rows(form: Form, column: Column, height: float) -> None:
    # The form stands on the dialog's floor, so the row that comes and goes is on top.
    for field in filter(form.spec.entry.options.__contains__, CHOICES):
        line = column.take(height)
        cells = line.cut_left(round(0.45 * line.width))
        for (name, key, value), cell in zip(CHOICES[field], cells, strict=True):
            option = Option(
                chosen=form.spec.fields[field] == value,
                name=name,
                key=key,
                action=partial(form.choose, **{field: value}),
                rect=cell.inset(0, 1),
            )
            column.widgets.append(option)
    column.add(Rule(), 5)


def cutout_note(form: Form) -> Label:
    """Says what the choices mean, and names any from the command line that have no button."""
    spec = form.spec.in_effect
    if spec.wrap:
        return Label("Opposite edges are joined", CAPTION, "muted")
    patch = spec.patch
    shape = None if spec.shape in ("round", WIDE) else shape_text(spec.shape)
    given = [shape, None if patch in (0, "random") else f"Patch {patch}"]
    if any(given):
        text = " · ".join(filter(None, given))
        return Label(text if given[1] else f"Shape {text}", CAPTION, "accent")
    return Label("Another patch every game" if patch else "", CAPTION, "muted")
