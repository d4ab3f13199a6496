"""What the status line says of a game that has ended."""

from penrose._arguments import counted
from penrose.ui.features import Notice
from penrose.ui.session.model import Model
from penrose.ui.session.prover import Stalls
from penrose.ui.session.time_text import gap_text, time_text
from penrose.ui.session.titles import slips_text
from penrose.ui.store.history import Result
from penrose.ui.toolkit.widgets.basic import keyed_button


def ending_notice(model: Model, result: Result) -> Notice:
    notice = _win(model, result) if result.won else _loss(model)
    notice.buttons.append(keyed_button("New game", "enter", model.builder.new_game, primary=True))
    return notice


def _loss(model: Model) -> Notice:
    in_full, in_brief = _stall_words(model.prover.stalls)
    buttons = [keyed_button("Undo", "z", model.moves.undo)] if model.moves.can_undo else []
    if not model.session.has_given_up:
        buttons.append(keyed_button("Give up", "u", model.moves.give_up))
    brief = _joined(" · ", "Mine hit", in_brief), ""
    return Notice("That was a mine", in_full, "burst", "bad", buttons, brief)


def _win(model: Model, result: Result) -> Notice:
    attempt = model.session.attempt
    headline = f"Cleared in {time_text(result.seconds, tenths=True)}" + ", clean" * result.is_clean
    slips, rate = slips_text(attempt), f"{result.bbbv_per_second:.2f} 3BV/s"
    speed = "" if attempt.spec.puzzle else f"3BV {result.bbbv:,} · {rate}"
    against, briefly = ("", "") if attempt.campaign else against_best(result)
    standing = "Not ranked" if result.is_counted else "Not counted"
    unranked = ""
    if result.why_unranked and not attempt.campaign:
        unranked = f"{standing}: {result.why_unranked}"
    in_full, in_brief = _stall_words(model.prover.stalls)
    detail = _joined("\n", _joined(" · ", slips, against, speed), _joined(" · ", in_full, unranked))
    rate = speed and rate
    if unranked:  # It takes the second line, so the speed gets what the headline leaves.
        first, second = slips or ("" if briefly else rate), _joined(" · ", in_brief, unranked)
        brief = _joined(" · ", headline, briefly), _joined("\n", first, second)
    else:
        brief = _joined(" · ", headline, briefly), _joined(" · ", slips, speed, in_brief)
    symbol = "star" if result.is_best else "gem" if result.is_clean else "check"
    return Notice(headline, detail, symbol, "accent" if result.is_best else "good", brief=brief)


def against_best(result: Result) -> tuple[str, str]:
    """A win's time beside the best before it, in full and in brief."""
    if result.best_before is None:
        return ("New best time", "New best") if result.is_best else ("", "")
    # Between the times as they are shown, so that the player's own subtraction agrees.
    tenths = int(result.seconds * 10) - int(result.best_before * 10)
    if tenths == 0:
        tie = "New best time", "New best"
        return tie if result.is_best else ("Level with your best", "Level with best")
    gap = gap_text(tenths)
    if result.is_best:
        return f"New best time by {gap}", f"Best by {gap}"
    way = "behind" if tenths > 0 else "ahead"
    return f"{gap} {'behind' if tenths > 0 else 'ahead of'} your best", f"{gap} {way}"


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
