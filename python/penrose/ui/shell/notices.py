"""What there is to say about the game as it stands, and what can be done about it."""

from dataclasses import dataclass, field

from penrose import Impossible, Timeout, TooTangled
from penrose._arguments import counted
from penrose.ui.features.hints.card import HINT_KEY
from penrose.ui.features.replay.watching import watch_button
from penrose.ui.features.take_back.offer import take_back_button
from penrose.ui.session.dealer import FailedDeal
from penrose.ui.session.model import Model
from penrose.ui.session.prover import Stalls
from penrose.ui.store.statistics import Result
from penrose.ui.toolkit.widgets.basic import Button, Tone, keyed_button
from penrose.ui.toolkit.worker import cause_of

from .context import Context
from .pens import pen_buttons
from .wording import against_best, time_text


@dataclass
class Notice:
    headline: str = ""
    detail: str = ""
    symbol: str | None = None
    tone: Tone = "muted"
    buttons: list[Button] = field(default_factory=list)
    #: Stands in for a headline and a detail that would make the banner cover the board.
    brief: tuple[str, str] | None = None


def proof_label(model: Model) -> Notice:
    if model.dealer.failure:
        return Notice("No board,", "not proven", "help")
    if model.prover.proof == "pending" and model.session.game.board is None:
        return Notice("Will be", "guess-free", "clock")
    return {
        "pending": Notice("Checking", "for guesses…", "clock"),
        "proven": Notice("Proven", "guess-free", "check", "good"),
        "needs_guess": Notice("This board", "needs a guess", "warning", "bad"),
        "plain": Notice("Plain board,", "not proven", "help"),
        "unknown": Notice("Not proven", "guess-free", "help"),
    }[model.prover.proof]


def waiting(model: Model) -> Notice:
    cancel = [keyed_button("Cancel", "escape", model.stop_waiting)]
    if model.builder.is_running:
        headlines = {
            "setup": "Laying the tiles…",
            "code": "Reading the code…",
            "file": "Reading the file…",
            "shelf": "Reading the game…",
            "daily": "Dealing…",
        }
        return Notice(headlines[model.builder.source], buttons=cancel)
    detail = "Searching for a guess-free board" if model.prover.no_guess else ""
    return Notice("Dealing…", detail, buttons=cancel)


def standing(context: Context) -> Notice:
    model = context.model
    if model.dealer.failure:
        return _failure(model, model.dealer.failure)
    if context.scoreboard.result:
        return _ending(context, context.scoreboard.result)
    if context.board.pencil.is_in_hand:
        pens = pen_buttons(context.board.pencil, has_marks=bool(model.session.attempt.marks))
        return Notice("Pencil", buttons=pens)
    if context.take_back.is_offered and not (context.odds.is_on or context.tutor.page):
        is_ready = model.session.game.status == "ready"
        headline = "Click any tile to start" if is_ready else "Another board"
        return Notice(
            headline, "Your unfinished game is kept.", buttons=[take_back_button(context)]
        )
    if model.session.game.status != "ready":
        return _odds(context) if context.odds.is_on and not context.tutor.page else Notice()
    if context.odds.is_on:
        detail = "They show after your first click, and rule out a best time."
        return Notice(
            "The odds are on", detail, buttons=[keyed_button("Hide", "o", context.odds.switch)]
        )
    if context.settings.preferences.flag_mode:
        return Notice("Flag mode is on", "Turn it off to open your first tile.")
    if model.session.game.tiling.wrap:
        return Notice("Click any tile to start", "Tiles on opposite edges are neighbors too.")
    return Notice("Click any tile to start", "Tiles that share even a corner are neighbors.")


def _failure(model: Model, failure: FailedDeal) -> Notice:
    if not isinstance(failure.error, Timeout | TooTangled | Impossible):
        again = keyed_button("Try again", "enter", model.dealer.keep_trying, primary=True)
        detail = f"Something went wrong: {cause_of(failure.error)}"
        return Notice("The board could not be dealt", detail, "warning", "bad", [again])
    ways = (
        [keyed_button("Fewer mines", "w", model.dealer.use_fewer_mines)]
        if failure.fewer_mines
        else []
    )
    if model.prover.no_guess:
        ways.append(keyed_button("Plain board", "p", model.dealer.play_plain))
    if isinstance(failure.error, Impossible):
        reason = str(failure.error)
        return Notice(
            "No such board exists", reason[:1].upper() + reason[1:], "warning", "bad", ways
        )
    retry = keyed_button("Keep trying", "enter", model.dealer.keep_trying, primary=True)
    if isinstance(failure.error, TooTangled):
        detail = "The one that came up was too tangled to prove within the memory limit."
        return Notice("No guess-free board found", detail, "warning", "bad", [retry, *ways])
    if model.session.logic:
        headline = f"No {model.session.logic}-logic board found in time"
        detail = "Another level of logic may suit this size and mine count better."
        return Notice(headline, detail, "warning", "bad", [retry, *ways])
    if model.session.difficulty not in (None, "classic"):
        headline = f"No {model.session.difficulty} board found in time"
        detail = "Another difficulty may suit this size and mine count better."
        return Notice(headline, detail, "warning", "bad", [retry, *ways])
    detail = "They are rare with this many mines. A plain board may need a guess."
    return Notice("No guess-free board found in time", detail, "warning", "bad", [retry, *ways])


def _odds(context: Context) -> Notice:
    odds = context.odds
    hide = [keyed_button("Hide", "o", odds.switch)]
    if odds.trouble:
        return Notice("No odds to show", odds.trouble, "warning", "bad", hide)
    detail = (odds.behind or "A check is safe for certain.") if odds.is_shown else "Working it out"
    return Notice("Chance of a mine, in %", detail, buttons=hide)


def _stall_words(stalls: Stalls | None) -> tuple[str, str]:
    """In full, and in brief."""
    if stalls is None:
        return "", ""
    total = stalls.pair + stalls.deep
    brief = counted(total, "stall") if total else "no stalls"
    told = f"The board had {brief}" + (f" ({stalls.deep:,} deep)" if stalls.deep else "")
    if stalls.needs_guess:
        return f"{told} before it needed a guess", brief
    meaning = ", where no single clue was enough" if total else ": single clues were enough"
    return told + meaning, brief


def _joined(separator: str, *parts: str) -> str:
    return separator.join(filter(None, parts))


def _ending(context: Context, result: Result) -> Notice:
    model = context.model
    notice = _win(result, model.prover.stalls) if result.won else _loss(context)
    notice.buttons.append(watch_button(context))
    notice.buttons.append(keyed_button("New game", "enter", model.builder.new_game, primary=True))
    return notice


def _loss(context: Context) -> Notice:
    model, verdict = context.model, context.tutor.verdict
    in_full, in_brief = _stall_words(model.prover.stalls)
    undo = [keyed_button("Undo", "z", model.moves.undo)] if model.moves.can_undo else []
    why = [] if context.tutor.page else [keyed_button("Why?", HINT_KEY, context.tutor.advance)]
    detail, brief = _joined("\n", verdict, in_full), (_joined(" · ", "Mine hit", in_brief), verdict)
    return Notice("That was a mine", detail, "burst", "bad", [*why, *undo], brief)


def _win(result: Result, stalls: Stalls | None) -> Notice:
    headline = f"Cleared in {time_text(result.seconds, tenths=True)}"
    speed = f"3BV {result.bbbv:,} · {result.bbbv_per_second:.2f} 3BV/s"
    against, briefly = against_best(result)
    standing = "Not ranked" if result.is_counted else "Not counted"
    unranked = f"{standing}: {result.why_unranked}" if result.why_unranked else ""
    in_full, in_brief = _stall_words(stalls)
    detail = _joined("\n", _joined(" · ", against, speed), _joined(" · ", in_full, unranked))
    short = _joined(" · ", headline, briefly)
    if unranked:  # It takes the second line, so the speed gets what the headline leaves.
        speed = "" if briefly else f"{result.bbbv_per_second:.2f} 3BV/s"
    brief = _joined("\n" if unranked else " · ", speed, _joined(" · ", in_brief, unranked))
    if result.is_best:
        return Notice(headline, detail, "star", "accent", brief=(short, brief))
    return Notice(headline, detail, "check", "good", brief=(short, brief))
