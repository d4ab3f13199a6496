"""What there is to say about the game as it stands, and what can be done about it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ... import Timeout
from ..model.session import FailedDeal, Session
from ..model.statistics import Result
from ..widgets.basic import Button, Tone
from .hint_card import HINT_KEY
from .wording import time_text

if TYPE_CHECKING:
    from ..app import App


@dataclass
class Notice:
    headline: str = ""
    detail: str = ""
    symbol: str | None = None
    tone: Tone = "muted"
    buttons: list[Button] = field(default_factory=list)


def proof_label(session: Session) -> Notice:
    if session.proof == "pending" and session.game.board is None:
        return Notice("Will be", "guess-free", "clock")
    return {
        "pending": Notice("Checking", "for guesses…", "clock"),
        "proven": Notice("Proven", "guess-free", "check", "good"),
        "needs_guess": Notice("This board", "needs a guess", "warning", "bad"),
        "plain": Notice("Plain board,", "not proven", "help"),
        "unknown": Notice("Not proven", "guess-free", "help"),
    }[session.proof]


def waiting(session: Session) -> Notice:
    cancel = [_button("Cancel", "escape", session.cancel_deal)]
    if session.is_building:
        return Notice("Laying the tiles…", buttons=cancel)
    detail = "Searching for a guess-free board" if session.no_guess else ""
    return Notice("Dealing…", detail, buttons=cancel)


def standing(app: "App") -> Notice:
    session = app.session
    if session.failed_deal:
        return _failure(session, session.failed_deal)
    if app.result:
        return _ending(app, app.result)
    if session.game.status != "ready":
        return _odds(app) if app.odds.is_on and not app.tutor.page else Notice()
    if app.odds.is_on:
        detail = "They show after your first click, and rule out a best time."
        return Notice("The odds are on", detail, buttons=[_button("Hide", "o", app.odds.switch)])
    if app.preferences.flag_mode:
        return Notice("Flag mode is on", "Turn it off to open your first tile.")
    return Notice("Click any tile to start", "Tiles that share even a corner are neighbors.")


def _button(text: str, key: str, action: Callable[[], None], *, primary: bool = False) -> Button:
    return Button(
        text, None, "primary" if primary else "filled", True, name=text, key=key, action=action
    )


def _failure(session: Session, failure: FailedDeal) -> Notice:
    ways = [_button("Fewer mines", "w", session.use_fewer_mines)]
    if session.no_guess:
        ways.append(_button("Plain board", "p", session.play_plain))
    if not isinstance(failure.error, Timeout):
        reason = str(failure.error)
        return Notice(
            "No board fits that click", reason[:1].upper() + reason[1:], "warning", "bad", ways
        )
    retry = _button("Keep trying", "enter", session.keep_trying, primary=True)
    if session.logic:
        headline = f"No {session.logic}-logic board found in time"
        detail = "Another level of logic may suit this size and mine count better."
        return Notice(headline, detail, "warning", "bad", [retry, *ways])
    detail = "They are rare with this many mines. A plain board may need a guess."
    return Notice("No guess-free board found in time", detail, "warning", "bad", [retry, *ways])


def _odds(app: "App") -> Notice:
    odds = app.odds
    hide = [_button("Hide", "o", odds.switch)]
    if odds.trouble:
        return Notice("No odds to show", odds.trouble, "warning", "bad", hide)
    detail = "A check is safe for certain." if odds.is_shown else "Working it out"
    return Notice("Chance of a mine, in %", detail, buttons=hide)


def _ending(app: "App", result: Result) -> Notice:
    session = app.session
    again = _button("New game", "enter", session.new_game, primary=True)
    if not result.won:
        undo = [_button("Undo", "z", session.undo)] if session.can_undo else []
        why = [] if app.tutor.page else [_button("Why?", HINT_KEY, app.tutor.advance)]
        return Notice("That was a mine", app.tutor.verdict, "burst", "bad", [*why, *undo, again])
    time = time_text(result.seconds, tenths=True)
    detail = f"3BV {result.bbbv:,} · {result.bbbv_per_second:.2f} 3BV/s"
    if result.is_best:
        return Notice(f"Cleared in {time}", f"New best time · {detail}", "star", "accent", [again])
    if result.why_unranked:
        detail += f"\nNot ranked: {result.why_unranked}"
    return Notice(f"Cleared in {time}", detail, "check", "good", [again])
