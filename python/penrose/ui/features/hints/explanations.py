"""What a hint and a review say. Working it out can take seconds, so it is done on a worker."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from penrose import Advice, Analysis, Step, Timeout, TooTangled, analyze, best_move
from penrose._arguments import in_series
from penrose._core import kind_noun
from penrose._playing import rate_guess
from penrose._reasoning import counterexample, explain_tile
from penrose._views import is_hidden, is_open
from penrose.ui.scene.looks import Role
from penrose.ui.toolkit.worker import cause_of

from .pages import Group, Page, PlayerView, by_count, joined
from .proofs import proof_pages

THINKING_SECONDS = 5.0
# More clues than this are no longer a place to look.
MOST_CLUES = 6
# The counter can prove thousands of tiles safe at once.
MOST_MOVES = 24
NO_ODDS = "The odds are out of reach in so tangled a position."


@dataclass(frozen=True)
class Explanation:
    pages: list[Page]
    #: Of a review: its finding in a few words, and the position that its pages are about.
    verdict: str = ""
    past: PlayerView | None = None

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


def failure_text(error: BaseException) -> str:
    if isinstance(error, TooTangled):
        return "This position is too tangled to work out within the memory limit."
    if isinstance(error, Timeout):
        return f"This position is too tangled to work out in {THINKING_SECONDS:g} seconds."
    return f"This position could not be worked out: {cause_of(error)}."


def analysis_of(position: PlayerView) -> Analysis:
    return analyze(position.tiling, position.view, position.totals, timeout=THINKING_SECONDS)


def chance(probability: float) -> str:
    """Of a tile that is undecided, so never 0% or 100%."""
    if 0.01 <= probability <= 0.99:
        return f"{probability:.0%}"
    return "under 1%" if probability < 0.5 else "over 99%"


def hint(position: PlayerView) -> Explanation:
    has_flags = position.flags.any()
    analysis = _analysis_if_in_reach(position) if has_flags else None
    steps: list[Step] = []
    if analysis and len(suspects := analysis.safe[position.flags[analysis.safe]]):
        steps = _proof_if_in_reach(position, int(suspects[0]))
    steps = steps or _proof(position)
    if not steps:
        return _guess(position, analysis if has_flags else _analysis_if_in_reach(position))
    safe = steps[-1].safe
    wrong = safe[position.flags[safe]][:MOST_MOVES]
    *reasons, last = proof_pages(position, steps)
    return Explanation(
        [
            _where_to_look(steps, len(wrong) > 0),
            *reasons,
            replace(last, next_label="The move"),
            _unflagging(wrong) if len(wrong) else _opening(safe[:MOST_MOVES]),
        ]
    )


def _guess(position: PlayerView, analysis: Analysis | None) -> Explanation:
    title, text = "You have to guess", "No tile can be proven safe, even by counting the mines."
    if analysis is None:
        return Explanation([Page(title, f"{text} {NO_ODDS}")])
    tiling, view, _, totals = position
    if totals is None:
        return Explanation([Page(title, "No tile can be proven safe.")])
    advice = None
    with suppress(Timeout, TooTangled):
        if isinstance(totals, int):
            advice = best_move(tiling, view, totals, timeout=THINKING_SECONDS)
    if advice is None:
        odds, group = _safest(position, analysis)
        return Explanation([Page(title, f"{text} This one is the safest: {odds}.", (group,))])
    flagged = " Lift your flag to open it." if position.flags[advice.tile] else ""
    return Explanation([Page(title, f"{text} {advice.text}{flagged}", (_best_guess(advice),))])


def _best_guess(advice: Advice) -> Group:
    return Group(Role.GUESS, np.array([advice.tile]), "The best guess")


def why_unproved(position: PlayerView, tiles: tuple[int, ...]) -> Explanation:
    """A layout with a mine on one of these tiles. It is made from the view alone."""
    tiling, view, flags, totals = position
    layout = counterexample(tiling, view, totals, list(tiles), THINKING_SECONDS)
    yours = np.array([tile for tile in tiles if layout[tile]])
    others = np.setdiff1d(np.flatnonzero(layout), yours)
    groups = (
        Group(Role.SUPPOSED_SAFE, np.flatnonzero(flags & ~layout), "No mine, though flagged"),
        Group(Role.SUPPOSED_MINE, others, "A possible mine"),
        Group(Role.THEN_MINE, yours, by_count(yours, "Your tile", "Your tiles")),
    )
    fitted = {dict: "every clue and total", int: "every clue and the counter"}
    tile = "the tile that you clicked" if len(tiles) == 1 else "a tile that your chord would open"
    text = (
        f"These mines fit {fitted.get(type(totals), 'every clue')}, and one lies on {tile}. So the"
        " clues do not prove it safe. This shows what is possible, not where the mines are."
    )
    shown = tuple(group for group in groups if len(group.tiles))
    lit = tuple(np.flatnonzero(is_open(view)).tolist())
    return Explanation([Page("It could be a mine", text, shown, lit=lit)])


class _Finding(NamedTuple):
    """What kind of loss it was, and the pages that back that up."""

    tile: int
    title: str
    verdict: str
    text: str
    pages: list[Page]


def review(position: PlayerView, exploded: list[int], wrong_flags: np.ndarray) -> Explanation:
    """`position` is the one before the move that set off the mines in `exploded`.

    If that move was a chord, `wrong_flags` are those that misled it.
    """
    try:
        found = _finding(position, exploded)
    except (Timeout, TooTangled) as error:
        if not len(wrong_flags):
            raise
        found = _Finding(exploded[0], "No answer", "", failure_text(error), [])
    hit = Group(Role.HIT, np.array([found.tile]), "The mine you hit")
    then = "The board is shown as it was before that move."
    if not len(wrong_flags):
        first = Page(found.title, f"{found.text} {then}", (hit,))
        return Explanation([first, *found.pages], found.verdict, position)
    title = by_count(wrong_flags, "A wrong flag", "Wrong flags")
    flags = by_count(wrong_flags, "This flag had no mine", "These {} flags had no mines")
    text = f"{flags}, so your chord opened a tile that did. {then}"
    first = Page(title, text, (hit, Group(Role.WRONG_FLAG, wrong_flags, "No mine here")))
    second = Page("The mine you hit", found.text, (hit,))
    return Explanation([first, second, *found.pages], title, position)


def _finding(position: PlayerView, exploded: list[int]) -> _Finding:
    analysis = _analysis_if_in_reach(position)
    if analysis is None or position.totals is None:
        return _finding_without_odds(position, exploded)
    tile = max(exploded, key=lambda each: (each in analysis.mined, analysis.probabilities[each]))
    odds, instead = chance(analysis.probabilities[tile]), _instead(position, analysis, tile)
    if tile in analysis.mined:
        return _provable_mine(position, tile, _proof_if_in_reach(position, tile), instead)
    if len(analysis.safe):
        title = "An avoidable gamble"
        text = f"This tile’s chance of a mine was {odds}, while another was provably safe."
    else:
        title = "A forced guess"
        text = f"No tile could be proven safe. This one’s chance of a mine was {odds}."
    return _Finding(tile, title, f"{title}: {odds}", text, instead)


def _finding_without_odds(position: PlayerView, exploded: list[int]) -> _Finding:
    for tile in exploded:
        if proof := _proof_if_in_reach(position, tile):
            steps = _proof_if_in_reach(position)
            instead = _safe_instead(position, steps[-1].safe, steps) if steps else []
            return _provable_mine(position, tile, proof, instead)
    if steps := _proof(position):
        title, text = "An avoidable gamble", "Another tile was provably safe."
        instead = _safe_instead(position, steps[-1].safe, steps)
    else:
        title, text, instead = "A forced guess", "No tile could be proven safe.", []
    return _Finding(exploded[0], title, title, f"{text} {NO_ODDS}", instead)


def _provable_mine(
    position: PlayerView, tile: int, proof: list[Step], instead: list[Page]
) -> _Finding:
    why = proof_pages(position, proof, "Why a mine") or [
        Page("Why a mine", "It is certain, but no proof short enough to show turned up.")
    ]
    text = "The clues already showed that this tile was a mine."
    return _Finding(tile, "Provably a mine", "The clues proved it", text, [*why, *instead])


def _safe_instead(position: PlayerView, safe: np.ndarray, steps: list[Step]) -> list[Page]:
    safe = safe[:MOST_MOVES]
    text = by_count(safe, "This tile was", "These {} tiles were") + " provably safe."
    offer = Page("What to play instead", text, (Group(Role.SAFE, safe, "Safe"),))
    return [offer, *proof_pages(position, steps, "Why safe")]


def _instead(position: PlayerView, analysis: Analysis, hit: int) -> list[Page]:
    if len(analysis.safe):
        centers = position.tiling.centers
        nearest = analysis.safe[np.hypot(*(centers[analysis.safe] - centers[hit]).T).argmin()]
        steps = _proof_if_in_reach(position)
        return _safe_instead(position, steps[-1].safe if steps else np.array([nearest]), steps)
    if (rating := rating_if_in_reach(position, hit, THINKING_SECONDS)) is None:
        odds, group = _safest(position, analysis)
        return [Page("The safest tile", f"No tile was safer than this one: {odds}.", (group,))]
    advice, is_as_good, win_chance = rating
    if is_as_good:
        yours = Group(Role.HIT, np.array([hit]), "The mine you hit")
        return [Page("Just bad luck", "No guess that was found is better than yours.", (yours,))]
    text = advice.text
    if win_chance is not None and advice.win_chance is not None:
        text += f" That is {chance(advice.win_chance)}, against {chance(win_chance)} for yours."
    return [Page("What to play instead", text, (_best_guess(advice),))]


def rating_if_in_reach(
    position: PlayerView, guess: int, timeout: float
) -> tuple[Advice, bool, float | None] | None:
    """As `rate_guess`, which takes only a counter."""
    with suppress(Timeout, TooTangled):
        if isinstance(position.totals, int):
            return rate_guess(position.tiling, position.view, position.totals, guess, timeout)
    return None


def _proof(position: PlayerView, tile: int | None = None) -> list[Step]:
    tiling, view, flags, totals = position
    return explain_tile(tiling, view, totals, tile, THINKING_SECONDS, flags)


def _proof_if_in_reach(position: PlayerView, tile: int | None = None) -> list[Step]:
    try:
        return _proof(position, tile)
    except (Timeout, TooTangled):
        return []


def _analysis_if_in_reach(position: PlayerView) -> Analysis | None:
    """Counting every layout can fail where a proof is still simple."""
    try:
        return analysis_of(position)
    except (Timeout, TooTangled):
        return None


def _safest(position: PlayerView, analysis: Analysis) -> tuple[str, Group]:
    hidden = np.flatnonzero(is_hidden(position.view))
    odds = analysis.probabilities[hidden]
    best = hidden[np.isclose(odds, odds.min(), atol=0)]
    tile = best[position.flags[best].argmin()]
    words = f"its chance of a mine is {chance(analysis.probabilities[tile])}"
    return words, Group(Role.GUESS, np.array([tile]), "The safest tile")


def _where_to_look(steps: list[Step], flag_is_wrong: bool) -> Page:
    clues = joined(step.clues for step in steps)
    in_full = len(clues) <= MOST_CLUES
    if not in_full:
        clues = steps[-1].clues
    things = [by_count(clues, "this clue", "these {} clues")] if len(clues) else []
    if any(step.uses_counter for step in steps):
        things.append("the number of mines left")
    kinds = dict.fromkeys(kind for step in steps for kind in step.totals)
    things += [f"the total for the {kind_noun(kind)}s" for kind in kinds]
    text = f"Look at {in_series(things)}."
    if flag_is_wrong:
        text += " Can you see which flag has no mine under it?"
    elif len(steps) > 1:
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
