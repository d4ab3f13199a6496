"""Takes a player through the lessons, and gives back the game that they left for it."""

from dataclasses import replace

from penrose import Board, Game
from penrose._spec import GameSpec
from penrose.ui.board.layer import BoardLayer
from penrose.ui.features.hints.hints import Hints
from penrose.ui.features.hints.pages import Page
from penrose.ui.features.odds.overlay import Odds
from penrose.ui.session.attempt import Attempt, Origin
from penrose.ui.session.events import Event, Moved, Rewound, Started
from penrose.ui.session.model import Model
from penrose.ui.store.campaign import note_lesson_passed, read_progress
from penrose.ui.store.database import Change
from penrose.ui.store.profile import Profile

from . import guidance
from .content import LESSONS, Lesson, Stage


class Lessons:
    def __init__(
        self, profile: Profile, model: Model, board: BoardLayer, hints: Hints, odds: Odds
    ) -> None:
        self._database, self._model, self._session = profile.database, model, model.session
        self._board, self._hints, self._odds = board, hints, odds
        #: On a first launch, until the player answers or begins to play.
        self.is_offered = profile.is_newcomer
        self.number = 0
        self._pages_read = 0
        self._left: tuple[Game, Attempt] | None = None
        self._marked: tuple[Stage, int, int] | None = None
        self._session.listen(self._on_event)

    @property
    def lesson(self) -> Lesson | None:
        is_on = self._left is not None and self._session.attempt.origin is Origin.LESSON
        return LESSONS[self.number] if is_on else None

    @property
    def passed(self) -> dict[str, bool]:
        """By name, with whether it was ever clean."""
        return self._database.cached(read_progress).lessons

    @property
    def stage(self) -> Stage | None:
        """None while a hint is open."""
        lesson, game = self.lesson, self._session.game
        if lesson is None or self._hints.page:
            return None
        if game.status == "lost":
            return guidance.mistake(lesson, game)
        return guidance.stage_of(lesson, game, self._pages_read)

    @property
    def page(self) -> Page | None:
        stage = self.stage
        return guidance.page_of(stage, self._session.game) if stage else None

    def mark_tiles(self) -> None:
        """Called for each frame, since closing a hint wipes the lesson's marks."""
        if stage := self.stage:
            game = self._session.game
            if self._marked != (now := (stage, len(game.moves), self._hints.page_turns)):
                self._marked = now
                self._board.scene.states.notes.spotlight(guidance.page_of(stage, game).looks)

    def decline(self) -> None:
        """Any change makes the database, and no folder with a file in it gets the offer."""
        if self.is_offered:
            self.is_offered = False
            self._database.change(Change(read_progress))

    def begin(self) -> None:
        """With the first lesson that has not been passed."""
        if self.lesson is None:
            waiting = (n for n, lesson in enumerate(LESSONS) if lesson.name not in self.passed)
            self.turn_to(next(waiting, 0))

    def turn_to(self, number: int) -> None:
        session, clock = self._session, self._model.clock
        if self.lesson is None:
            self.decline()
            clock.set_paused(True)  # Which saves the clock. No lesson is saved over that game.
            self._left = session.game, replace(session.attempt, seconds=clock.elapsed)
            self._odds.switch_off()
        self.number = number
        self._board.ignore_next_click()
        game = Game.from_board(Board.from_code(LESSONS[number].code))
        session.start(game, Attempt(GameSpec.of(game, no_guess=True), Origin.LESSON))

    def read_on(self) -> None:
        self._pages_read += 1

    def leave(self) -> None:
        if self.lesson is None or self._left is None:
            return
        session, (game, attempt) = self._session, self._left
        self._board.ignore_next_click()
        self._odds.switch_off()
        if game.status in ("ready", "playing"):
            session.start(game, attempt)
        else:
            self._model.builder.new_game(after=game)

    def _on_event(self, event: Event) -> None:
        if not isinstance(event, Started | Moved | Rewound):
            return
        self.is_offered = False  # The game is saved now, so the folder is not empty.
        self._marked = None
        if isinstance(event, Started):
            self._pages_read = 0
            if self._left and self.lesson is None:
                self._left = None
                self._board.reserve(0)
        if (lesson := self.lesson) and guidance.is_passed(lesson, self._session.game):
            is_clean = self._session.attempt.is_clean
            if lesson.name not in self.passed or is_clean > self.passed[lesson.name]:
                note_lesson_passed(self._database, lesson.name, is_clean)
