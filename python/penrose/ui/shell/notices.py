"""What the status line says about getting a board: the wait, the proof, and any failure."""

from penrose import Impossible, Timeout, TooTangled
from penrose.ui.features import Notice
from penrose.ui.session.dealer import FailedDeal
from penrose.ui.session.events import BuildFailed
from penrose.ui.session.model import Model
from penrose.ui.session.session import Session
from penrose.ui.toolkit.widgets.basic import keyed_button
from penrose.ui.toolkit.worker import cause_of


def proof_label(model: Model) -> Notice:
    if model.dealer.failure:
        return Notice("No board,", "not proven", "help")
    if model.prover.proof == "pending" and model.session.game.status == "ready":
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
    if model.referee.is_running:
        return Notice("Judging the move…", buttons=cancel)
    if model.builder.is_running:
        headlines = {
            "spec": "Laying the tiles…",
            "code": "Reading the code…",
            "file": "Reading the file…",
            "shelf": "Reading the game…",
            "daily": "Dealing…",
            "puzzle": "Making a puzzle…",
            "campaign": "Reading the puzzle…",
        }
        return Notice(headlines[model.builder.source], buttons=cancel)
    detail = "Searching for a guess-free board" if model.prover.no_guess else ""
    return Notice("Dealing…", detail, buttons=cancel)


def invitation(session: Session, flag_mode: bool) -> Notice:
    """Before the first click."""
    if session.game.status != "ready":
        return Notice()
    if flag_mode:
        return Notice("Flag mode is on", "Turn it off to open your first tile.")
    if session.game.tiling.wrap:
        return Notice("Click any tile to start", "Tiles on opposite edges are neighbors too.")
    return Notice("Click any tile to start", "Tiles that share even a corner are neighbors.")


def refusal(failure: BuildFailed) -> str:
    cause = cause_of(failure.error)
    if failure.source == "file" and isinstance(failure.error, ValueError):
        return f"Cannot open {cause}"  # It begins with the file's name.
    deed = {
        "spec": "start that game",
        "code": "paste",
        "file": "open that file",
        "shelf": "return to that game",
        "puzzle": "make that puzzle",
        "campaign": "open that puzzle",
        "daily": "open the daily board",
    }[failure.source]
    return f"Cannot {deed}: {cause}"


def failed_deal(model: Model, failure: FailedDeal) -> Notice:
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
    if model.session.spec.logic:
        headline = f"No {model.session.spec.logic}-logic board found in time"
        detail = "Another level of logic may suit this size and mine count better."
        return Notice(headline, detail, "warning", "bad", [retry, *ways])
    if model.session.spec.difficulty not in (None, "classic"):
        headline = f"No {model.session.spec.difficulty} board found in time"
        detail = "Another difficulty may suit this size and mine count better."
        return Notice(headline, detail, "warning", "bad", [retry, *ways])
    detail = "They are rare with this many mines. A plain board may need a guess."
    return Notice("No guess-free board found in time", detail, "warning", "bad", [retry, *ways])
