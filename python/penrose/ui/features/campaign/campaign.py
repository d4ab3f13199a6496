"""Opens the campaign's puzzles, and knows what is solved and which ways lead on."""

from functools import partial

from penrose import Game, Puzzle
from penrose._spec import GameSpec
from penrose.ui.board.layer import BoardLayer
from penrose.ui.features.lessons.content import LESSONS
from penrose.ui.features.lessons.lessons import Lessons
from penrose.ui.features.odds.overlay import Odds
from penrose.ui.session.attempt import Attempt, Origin
from penrose.ui.session.events import Event, Started
from penrose.ui.session.model import Model
from penrose.ui.store.campaign import Progress, note_puzzle_opened, read_progress
from penrose.ui.store.profile import Profile
from penrose.ui.store.shelf import Saved

from .chapters import Entry, chapters, entries

CAMPAIGN_KEY = "f3"
WAYS_ON = 3


class Campaign:
    def __init__(
        self, profile: Profile, model: Model, board: BoardLayer, lessons: Lessons, odds: Odds
    ) -> None:
        self._profile, self._model, self._session = profile, model, model.session
        self._board, self._lessons, self._odds = board, lessons, odds
        self._session.listen(self._on_event)

    @property
    def _progress(self) -> Progress:
        return self._profile.database.cached(read_progress)

    def refresh(self) -> None:
        """Catches up with other windows."""
        self._profile.database.catch_up()

    def is_solved(self, entry: Entry) -> bool:
        return self._outcome(entry) is not None

    def is_clean(self, entry: Entry) -> bool:
        return bool(self._outcome(entry))

    def ways_on(self) -> list[Entry]:
        """The next in the furthest chapter that was begun, the first of the chapter after it, and
        whatever else is not solved, or at the end not clean. Nothing is locked: these only suggest.
        """
        left = [[e for e in each.entries if not self.is_solved(e)] for each in chapters()]
        begun = (n for n, each in enumerate(chapters()) if len(left[n]) < len(each.entries))
        reached = max(begun, default=0)
        ahead = [each for each in left[reached:] + left[:reached] if each]
        ways = [each[0] for each in ahead[:2]] + [entry for each in ahead for entry in each]
        ways += [entry for entry in entries() if not self.is_clean(entry)]
        return list(dict.fromkeys(ways))[:WAYS_ON]

    def after(self, entry: Entry) -> Entry | None:
        """The first that is not solved, going on from this one and around."""
        every = entries()
        place = every.index(entry) + 1
        return next((e for e in every[place:] + every[:place] if not self.is_solved(e)), None)

    def open(self, entry: Entry) -> None:
        """A puzzle that was left unfinished goes on where it was."""
        session = self._session
        self._board.ignore_next_click()
        if entry.lesson is not None:
            self._lessons.turn_to(entry.lesson)
        elif session.attempt.campaign != entry.name or session.is_over:
            self._odds.switch_off()
            make = partial(self._game_on, entry)
            self._model.builder.build("campaign", make, lambda saved: session.start(*saved))

    def _game_on(self, entry: Entry) -> Saved:
        game_id = self._progress.games.get(entry.name)
        if game_id and (saved := self._profile.find_unfinished(game_id)):
            return saved
        game = Game.from_puzzle(Puzzle.from_code(entry.code))
        return game, Attempt(GameSpec.of(game), Origin.CAMPAIGN, campaign=entry.name)

    def _outcome(self, entry: Entry) -> bool | None:
        if entry.lesson is None:
            return self._progress.puzzles.get(entry.name)
        return self._progress.lessons.get(LESSONS[entry.lesson].name)

    def _on_event(self, event: Event) -> None:
        attempt = self._session.attempt
        if isinstance(event, Started) and attempt.campaign:
            note_puzzle_opened(self._profile.database, attempt.campaign, attempt.id)
