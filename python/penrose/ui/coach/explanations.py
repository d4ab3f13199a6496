"""What a hint and a review say. Working it out can take seconds, so it is done on a worker."""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from ... import Analysis, Step, Timeout, analyze, explain
from ..._internal import explain_tile
from ..model.worker import cause_of
from ..scene.looks import Role
from .pages import Group, Page, Position, by_count, is_flagged, joined, proof_pages

THINKING_SECONDS = 5.0
# More clues than this are no longer a place to look.
MOST_CLUES = 6
# The counter can prove thousands of tiles safe at once.
MOST_MOVES = 24


@dataclass(frozen=True)
class Explanation:
    pages: list[Page]
    #: Of a review: its finding in a few words, and the position that its pages are about.
    verdict: str = ""
    past: Position | None = None

    def proves_mined(self, tile: int) -> bool:
        groups = (group for page in self.pages for group in page.groups)
        return any(group.look is Role.MINE and tile in group.tiles for group in groups)


FIRST_CLICK = Explanation(
    [
        Page(
            "Start anywhere",
            "Any tile is safe, because the mines are laid after your first click. This hint is"
            " free: the game can still set a best time.",
        )
    ]
)


def apology(error: BaseException) -> str:
    if isinstance(error, Timeout):
        return f"This position is too tangled to work out in {THINKING_SECONDS:g} seconds."
    return f"This position could not be worked out: {cause_of(error)}."


def analysis_of(position: Position) -> Analysis:
    return analyze(position.tiling, position.view, position.mines, timeout=THINKING_SECONDS)


def chance(probability: float) -> str:
    """Of a tile that is undecided, so never 0% or 100%."""
    if 0.01 <= probability <= 0.99:
        return f"{probability:.0%}"
    return "under 1%" if probability < 0.5 else "over 99%"


def hint(position: Position) -> Explanation:
    analysis, suspect = None, None
    if position.flags.any():
        with suppress(Timeout):  # A simple proof may still be within reach.
            analysis = analysis_of(position)
            suspect = next(iter(analysis.safe[position.flags[analysis.safe]].tolist()), None)
    steps = _proof(position, suspect)
    if not steps:
        guess = _safest(position, analysis or analysis_of(position))
        text = "No tile can be proven safe, even by counting the mines. This one is the best bet"
        return Explanation([Page("You have to guess", f"{text}: {guess[0]}.", (guess[1],))])
    safe = steps[-1].safe
    wrong = safe[position.flags[safe]][:MOST_MOVES]
    *reasons, last = proof_pages(position, steps)
    return Explanation(
        [
            _where_to_look(position, steps, len(wrong) > 0),
            *reasons,
            replace(last, onward="The move"),
            _unflagging(wrong) if len(wrong) else _opening(safe[:MOST_MOVES]),
        ]
    )


def review(position: Position, exploded: list[int], by_chord: bool) -> Explanation:
    """`position` is the one before the move that set off the mines in `exploded`."""
    analysis = analysis_of(position)
    tile = max(exploded, key=lambda each: (each in analysis.mined, analysis.probabilities[each]))
    odds = chance(analysis.probabilities[tile])
    proof: list[Page] = []
    if tile in analysis.mined:
        title, verdict = "Provably a mine", "The clues proved it"
        text = "The clues already showed that this tile was a mine."
        proof = _proof_in_review(position, tile, "Why a mine")
    elif len(analysis.safe):
        title, verdict = "An avoidable gamble", f"An avoidable gamble: {odds}"
        text = f"This tile’s chance of a mine was {odds}, while another was provably safe."
    else:
        title, verdict = "A forced guess", f"A forced guess: {odds}"
        text = f"No tile could be proven safe. This one’s chance of a mine was {odds}."
    if by_chord:
        text += " Your chord opened it because a flag was wrong."
    hit = Group(Role.HIT, np.array([tile]), "The mine you hit")
    first = Page(title, f"{text} The board is shown as it was before that move.", (hit,))
    return Explanation([first, *proof, *_instead(position, analysis, tile)], verdict, position)


def _instead(position: Position, analysis: Analysis, hit: int) -> list[Page]:
    if len(analysis.safe):
        centers = position.tiling.centers
        nearest = analysis.safe[np.hypot(*(centers[analysis.safe] - centers[hit]).T).argmin()]
        try:
            steps = _proof(position)
        except Timeout:
            steps = []
        safe = steps[-1].safe[:MOST_MOVES] if steps else np.array([nearest])
        text = by_count(safe, "This tile was", "These {} tiles were") + " provably safe."
        offer = Page("What to play instead", text, (Group(Role.SAFE, safe, "Safe"),))
        return [offer, *proof_pages(position, steps, "Why safe")]
    odds, group = _safest(position, analysis)
    if np.isclose(analysis.probabilities[group.tiles[0]], analysis.probabilities[hit]):
        yours = Group(Role.HIT, np.array([hit]), "The mine you hit")
        return [Page("Just bad luck", "No other tile had better odds than yours.", (yours,))]
    text = f"No tile was certain, but this one was the best bet: {odds}."
    return [Page("What to play instead", text, (group,))]


def _proof(position: Position, tile: int | None = None) -> list[Step]:
    tiling, view, _, mines = position
    if tile is None:
        return explain(tiling, view, mines, timeout=THINKING_SECONDS)
    return explain_tile(tiling, view, mines, tile, THINKING_SECONDS)


def _proof_in_review(position: Position, tile: int, title: str) -> list[Page]:
    try:
        return proof_pages(position, _proof(position, tile), title)
    except Timeout:
        return [Page(title, "It is certain, but no proof short enough to show turned up in time.")]


def _safest(position: Position, analysis: Analysis) -> tuple[str, Group]:
    hidden = np.flatnonzero(position.view < 0)
    odds = analysis.probabilities[hidden]
    best = hidden[np.isclose(odds, odds.min(), atol=0)]
    tile = best[position.flags[best].argmin()]
    words = f"its chance of a mine is {chance(analysis.probabilities[tile])}"
    return words, Group(Role.GUESS, np.array([tile]), "The safest tile")


def _where_to_look(position: Position, steps: list[Step], flag_is_wrong: bool) -> Page:
    ahead = [step for step in steps if not is_flagged(position, step)]
    clues = joined(step.clues for step in ahead)
    in_full = len(clues) <= MOST_CLUES
    if not in_full:
        clues = steps[-1].clues
    things = [by_count(clues, "this clue", "these {} clues")] if len(clues) else []
    if any(step.uses_counter for step in ahead):
        things.append("the number of mines left")
    text = f"Look at {' and '.join(things)}."
    if flag_is_wrong:
        text += " Can you see which flag has no mine under it?"
    elif len(ahead) > 1:
        text += f" Find the mines {'first' if in_full else 'nearby'}, and a safe tile follows."
    else:
        text += " Can you see which tile must be safe?"
    groups = (Group(Role.THIS, clues, "Look here"),) if len(clues) else ()
    return Page("A flag is wrong" if flag_is_wrong else "Where to look", text, groups, "Show why")


def _opening(safe: np.ndarray) -> Page:
    text = by_count(safe, "This tile is safe to open.", "These {} tiles are safe to open.")
    groups = (Group(Role.SAFE, safe, "Safe"),)
    return Page("The move", text, groups, by_count(safe, "Open it", "Open all"), "reveal")


def _unflagging(wrong: np.ndarray) -> Page:
    text = by_count(wrong, "This flag is on a safe tile.", "These {} flags are on safe tiles.")
    groups = (Group(Role.WRONG_FLAG, wrong, "No mine here"),)
    return Page("The move", text, groups, "Unflag", "flag")
