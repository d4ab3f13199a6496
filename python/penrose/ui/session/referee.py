"""Judges each move that opens tiles, from the view and the totals alone.

Under the proof rule a gamble is refused, as a mistake. Otherwise it is made, and counted.
Where nothing at all can be proved, a guess is always allowed.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from penrose import Timeout, TooTangled
from penrose._reasoning import Soundness, soundness
from penrose.ui.toolkit.worker import Worker

from .attempt import Origin
from .events import DealChanged, Event, Moved, Refused, Rewound, Started
from .prover import Prover
from .session import Session

#: How long the window itself works on a move. Nearly all take under a millisecond.
QUICK_SECONDS = 0.1
#: Under the proof rule, a worker then goes on for so long.
PATIENT_SECONDS = 10.0


class Referee:
    def __init__(
        self, session: Session, prover: Prover, worker: Worker, wants_rule: Callable[[], bool]
    ) -> None:
        """`wants_rule` tells whether the player has asked for the proof rule on boards too."""
        self._session, self._prover, self._worker = session, prover, worker
        self._wants_rule = wants_rule
        #: The last move, if it was refused.
        self.refused: Refused | None = None
        session.listen(self._on_event)

    @property
    def is_running(self) -> bool:
        return self._worker.is_running

    @property
    def demands_proof(self) -> bool:
        session, proof = self._session, self._prover.proof
        is_guess_free = proof == "proven" or (proof == "pending" and session.spec.no_guess)
        may_choose = is_guess_free and session.attempt.origin is not Origin.LESSON
        return session.game.puzzle is not None or (may_choose and self._wants_rule())

    def judge(self, tiles: list[int], make: Callable[[], None]) -> None:
        """Calls `make`, now or later, unless the move is refused."""
        game, is_strict = self._session.game, self.demands_proof
        if not (is_strict or self._costs_rank) and self._session.attempt.gambles is None:
            make()
            return

        def decide(found: Soundness | None) -> None:
            if is_strict and found == "gamble":
                self._refuse(Refused(tuple(tiles)))
            else:
                self._note(found)
                make()

        ask = partial(soundness, game.tiling, game.view, game.totals, tiles)
        try:
            found = ask(QUICK_SECONDS)
        except (Timeout, TooTangled):
            found = None
        if found or not is_strict:
            decide(found)
        else:
            self._worker.start(
                partial(ask, PATIENT_SECONDS),
                decide,
                lambda error: self._refuse(Refused(tuple(tiles), error)),
            )
            self._session.announce(DealChanged())

    def cancel(self) -> None:
        self._worker.cancel()

    @property
    def _costs_rank(self) -> bool:
        attempt = self._session.attempt
        return attempt.spec.difficulty in ("hard", "fiendish") or attempt.daily_run is not None

    def _note(self, found: Soundness | None) -> None:
        session, gambles = self._session, self._session.attempt.gambles
        if found != "proved":
            gambles = None if found is None or gambles is None else gambles + (found == "gamble")
            session.attempt = replace(session.attempt, gambles=gambles, is_clean=False)
        if found == "gamble" and self._costs_rank:
            session.mark_assisted("gamble")

    def _refuse(self, refused: Refused) -> None:
        session, attempt = self._session, self._session.attempt
        # A double click is one mistake.
        if refused.error is None and refused != self.refused:
            session.attempt = replace(
                attempt, mistakes=attempt.mistakes + 1, wasted_clicks=attempt.wasted_clicks + 1
            )
            session.mark_assisted("mistake")
        self.refused = refused
        session.announce(refused)

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Started | Moved | Rewound):
            self.cancel()
            self.refused = None
