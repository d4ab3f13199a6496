"""Asks for a hint or a review, turns its pages, and drops it when the game moves on."""

from functools import partial

import numpy as np

from penrose._game import start_of, view_before_last_move
from penrose.ui.board.layer import BoardLayer
from penrose.ui.scene.camera import READABLE_ZOOM
from penrose.ui.scene.looks import Highlight
from penrose.ui.session.events import NO_TILES, Event, Moved, Refused, Rewound, Started
from penrose.ui.session.model import Model
from penrose.ui.toolkit.delay import Delay
from penrose.ui.toolkit.graphics.rect import Rect
from penrose.ui.toolkit.host import Host
from penrose.ui.toolkit.worker import Worker

from . import explanations
from .explanations import Explanation
from .pages import Page, PlayerView, joined

# Most answers come at once, and a word about those would only flicker.
SLOW_SECONDS = 0.25
THINKING = Page("Thinking…", "You can play on meanwhile.", next_label="Cancel")


class Hints:
    def __init__(self, model: Model, board: BoardLayer, host: Host) -> None:
        self._session, self._moves = model.session, model.moves
        self._board, self._host = board, host
        self._worker = Worker(host.post)
        self._review: Explanation | None = None
        self._explanation: Explanation | None = None
        self._is_asked = False
        self._wait = Delay(host, SLOW_SECONDS)
        self._number = 0
        #: Goes up whenever there are other tiles to bring into view.
        self.page_turns = 0
        self._session.listen(self._on_event)
        self._on_event(Started())

    @property
    def page(self) -> Page | None:
        if self._explanation:
            return self._explanation.pages[self._number]
        return THINKING if self._is_asked and self._wait.is_over else None

    @property
    def is_thinking(self) -> bool:
        return self._worker.is_running

    @property
    def verdict(self) -> str:
        """What kind of loss it was, once the review is done."""
        return self._review.verdict if self._review else ""

    @property
    def can_help(self) -> bool:
        return self._session.game.status != "won" and self._moves.are_allowed

    @property
    def is_on_first_page(self) -> bool:
        return self._number == 0

    @property
    def is_on_last_page(self) -> bool:
        return not self._explanation or self._number == len(self._explanation.pages) - 1

    @property
    def conclusion(self) -> int | None:
        """The next page that ends a proof."""
        pages = self._explanation.pages if self._explanation else []
        return next((n for n in range(self._number + 1, len(pages)) if pages[n].ends_proof), None)

    @property
    def can_skip(self) -> bool:
        return (self.conclusion or 0) > self._number + 1

    def advance(self) -> None:
        """Asks for help, or goes on to its next stage."""
        if not self.can_help:
            return
        if self._explanation is None:
            self._ask()
        elif not self.is_on_last_page:
            self._turn_to(self._number + 1)
        elif (page := self._explanation.pages[-1]).move:
            move = self._moves.reveal if page.move == "reveal" else self._moves.flag
            for tile in page.groups[-1].tiles.tolist():
                move(tile)
            self._board.saved_camera.restore()
        else:
            self.close()

    def ask_why(self, tiles: tuple[int, ...]) -> None:
        """Of a move that was refused."""
        if self.can_help:
            self._is_asked = True
            self._wait.start()
            job = partial(explanations.why_unproved, PlayerView.of(self._session.game), tiles)
            self._worker.start(job, self._hint, self._fail)

    def back(self) -> None:
        if not self.is_on_first_page:
            self._turn_to(self._number - 1)

    def skip(self) -> None:
        if self.conclusion is not None:
            self._turn_to(self.conclusion)

    def close(self) -> None:
        if self._session.game.status != "lost":  # The banner still wants the verdict.
            self._worker.cancel()
        self._put_away()
        self._board.saved_camera.restore()

    def stop(self) -> None:
        self._worker.cancel()

    def _ask(self) -> None:
        game = self._session.game
        if game.status == "ready":
            self._open(explanations.FIRST_CLICK)
        elif self._review:
            self._open(self._review)
        elif not self._is_asked:
            self._is_asked = True
            self._wait.start()
            if game.status == "lost":
                self._start_review()
            else:
                self._worker.start(
                    partial(explanations.hint, PlayerView.of(game)), self._hint, self._fail
                )

    def _hint(self, explanation: Explanation) -> None:
        self._session.mark_assisted("hint")
        self._open(explanation)

    def _fail(self, error: BaseException) -> None:
        if self._is_asked:
            self._open(Explanation([Page("No answer", explanations.failure_text(error))]))

    def _start_review(self) -> None:
        game = self._session.game
        if game.status != "lost" or self._review or self.is_thinking:
            return
        kind, tile = game.moves[-1]
        start = start_of(game)
        assert start is not None
        around = game.tiling.neighbors(tile) if kind == "chord" else NO_TILES
        wrong_flags = around[game.flags[around] & ~start.mines[around]]
        # A chord opens safe tiles along with the mine, and their clues came too late to help.
        before = PlayerView(game.tiling, view_before_last_move(game), game.flags, game.totals)
        job = partial(explanations.review, before, game.exploded, wrong_flags)
        self._worker.start(job, self._reviewed, self._fail)

    def _reviewed(self, review: Explanation) -> None:
        self._review = review
        if self._is_asked:
            self._open(review)
        self._host.redraw()

    def _open(self, explanation: Explanation) -> None:
        self._explanation, self._is_asked = explanation, False
        self._board.saved_camera.postpone()
        self._board.scene.states.highlight(Highlight.REFUSED, [])
        if explanation.past:
            self._board.scene.show_view(explanation.past.view, explanation.past.flags)
        self._turn_to(0)

    def _turn_to(self, number: int) -> None:
        assert self._explanation
        self._number, self.page_turns = number, self.page_turns + 1
        self._board.scene.states.notes.spotlight(self._explanation.pages[number].looks)
        self._host.redraw()

    def bring_into_view(self, card: Rect, strip: float) -> None:
        """Moves the board out of a strip that holds the card, if it must or has room to."""
        if (page := self.page) and page.groups:
            scene, wanted = self._board.scene, joined(page.looks.values())
            beside = scene.camera.zoom_to_fit(self._board.area_beside(strip))
            if scene.camera.is_fitted and beside >= READABLE_ZOOM:
                wanted = np.arange(len(scene.tiling))
            has_totals = isinstance(self._session.game.totals, dict)  # The card would hide them.
            if scene.shows(wanted, card) and not has_totals:
                return
            self._board.saved_camera.save(self._board.scene.camera)
            self._board.reserve(strip)
            last, clues = page.groups[-1].tiles, np.array([*page.letters], np.intp)
            with_clues = joined([clues, last]), joined([clues, last[:1]])
            self._board.scene.frame(joined(page.looks.values()), *with_clues, last)

    def _put_away(self) -> None:
        explanation = self._explanation
        self._explanation, self._is_asked, self._number = None, False, 0
        if explanation:
            self._board.scene.states.notes.spotlight({})
            if explanation.past:
                self._board.show_game()
        self._host.redraw()

    def _on_event(self, event: Event) -> None:
        if not isinstance(event, Moved | Refused | Started | Rewound):
            return
        flag = event.tile if isinstance(event, Moved) and event.kind == "flag" else None
        if flag is not None and self._explanation and self._explanation.proves_mined(flag):
            return  # The player is following the proof, which still holds.
        self._worker.cancel()
        self._review = None
        self._put_away()
        if isinstance(event, Started):
            self._board.saved_camera.restore()
        else:  # Not at once, or the next click could land on another tile.
            self._board.saved_camera.restore_when_idle()
        if self._session.game.status == "lost":
            self._host.call_later(0, self._start_review)
