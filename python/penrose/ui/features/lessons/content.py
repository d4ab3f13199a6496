"""Six tiny boards, each of which takes one idea, and what there is to say on the way."""

from dataclasses import dataclass, field
from typing import Literal

from penrose.ui.scene.looks import Hatch, Role

Task = Literal["open", "flag", "chord"]
Tiles = tuple[int, ...]


@dataclass(frozen=True)
class Stage:
    text: str
    #: The clues that the text speaks of, by their letters.
    clues: dict[int, str]
    #: What the player is to do. A stage without a task is only read.
    task: Task | None = None
    #: What the task opens or flags. They have the last clue's hatch, unless there are `marks`.
    tiles: Tiles = ()
    marks: dict[Role | Hatch, Tiles] = field(default_factory=dict)


@dataclass(frozen=True)
class Lesson:
    #: The key under which it is stored as passed.
    name: str
    title: str
    code: str
    stages: tuple[Stage, ...]
    #: What to keep in mind, after a win or a mine.
    takeaway: str
    #: A kind of move that the player must make to pass, even if the board is cleared without.
    needs: Literal["flag", "chord"] | None = None


LESSONS = (
    Lesson(
        "corners",
        "Corners count",
        "penrose1:p2:30:cmaaaeaaaaaa:81c12fe0",
        (
            Stage(
                "A number counts the mines that touch it, even at a corner. So the 1 at A shows"
                " this board’s only mine. Open the striped tiles.",
                {6: "A"},
                "open",
                (1, 5),
                {Role.MINE: (3,), Hatch.A: (1, 5)},
            ),
        ),
        "Tiles are neighbors if they share even one corner.",
    ),
    Lesson(
        "flags",
        "Flags",
        "penrose1:cairo:30:cmaaacsaaaaa:0fc12e5a",
        (
            Stage(
                "A is a 2 with just two hidden neighbors, so both are mines. Flag them.",
                {11: "A"},
                "flag",
                (6, 9),
            ),
            Stage(
                "B is a 1, and one of your flags is its mine. Open its other neighbors.",
                {5: "B"},
                "open",
                (1, 2),
            ),
        ),
        "Once a number’s mines are flagged, its other neighbors are safe.",
        needs="flag",
    ),
    Lesson(
        "chords",
        "Chords",
        "penrose1:3.4.6.4:30:buaaacaaaeaa:5935e070",
        (
            Stage("A is a 1 with one hidden neighbor. Flag it.", {19: "A"}, "flag", (23,)),
            Stage(
                "That flag is B’s mine too. A chord on B opens all its other neighbors at once.",
                {15: "B"},
                "chord",
                (8, 11, 16, 20, 24),
            ),
        ),
        "A chord opens all around a number that has its flags. It trusts them, right or wrong.",
        needs="chord",
    ),
    Lesson(
        "pairs",
        "Two clues together",
        "penrose1:ammann-beenker:30:cmaaaccaaaaa:e589c9f9",
        (
            Stage(
                "No number decides a tile alone. A’s mine is in one of its two striped tiles.",
                {0: "A"},
                marks={Hatch.A: (4, 5)},
            ),
            Stage(
                "B touches both, so that is B’s one mine too. Open the tiles that only B stripes.",
                {0: "A", 10: "B"},
                "open",
                (3, 11),
                {Hatch.A: (4, 5), Hatch.B: (3, 4, 5, 11)},
            ),
        ),
        "When no number is enough alone, compare two that share hidden tiles.",
    ),
    Lesson(
        "counter",
        "The counter",
        "penrose1:hat:30:diaaaaaacbca:99629538",
        (
            Stage("A is a 2 with two hidden neighbors. Flag them.", {27: "A"}, "flag", (25, 29)),
            Stage(
                "The counter at the top says one mine is left, and B needs it in a striped tile."
                " So open the hidden tiles that have no stripes.",
                {14: "B"},
                "open",
                (24, 28),
                {Role.NONE: (24, 28), Hatch.B: (19, 22)},
            ),
        ),
        "The counter is a clue too: it counts the mines that you have not flagged.",
    ),
    Lesson(
        "supposing",
        "A supposition",
        "penrose1:4.4.4.4:30:bqaaasabacea:ab7e5205",
        (
            Stage(
                "Even two numbers decide nothing here. So suppose that A’s mine is the one shown."
                " Its other neighbors would be safe.",
                {11: "A"},
                marks={Role.THEN_MINE: (16,), Role.SUPPOSED_SAFE: (4, 10)},
            ),
            Stage(
                "Then B, a 2, would have just two tiles left for its mines.",
                {11: "A", 5: "B"},
                marks={
                    Role.SUPPOSED_MINE: (16,),
                    Role.SUPPOSED_SAFE: (4, 10),
                    Role.THEN_MINE: (0, 1),
                },
            ),
            Stage(
                "But C touches both, and is only a 1. The supposition was wrong, so the striped"
                " tile is safe. Open it.",
                {11: "A", 5: "B", 6: "C"},
                "open",
                (16,),
                {Role.SUPPOSED_MINE: (0, 1), Role.CLASH: (6,), Hatch.A: (16,)},
            ),
        ),
        "Suppose a mine, and follow it through. If a number cannot be met, that tile is safe.",
    ),
)
