"""Shelves the unfinished game whenever another starts, and brings it back."""

from dataclasses import replace
from functools import partial

from penrose.ui.session.events import Event, Moved, Rewound
from penrose.ui.session.model import Model
from penrose.ui.store.profile import Profile
from penrose.ui.store.shelf import Saved, is_worth_keeping
from penrose.ui.toolkit.host import Host


class TakeBack:
    def __init__(self, profile: Profile, model: Model, host: Host) -> None:
        self._shelf, self._model, self._session = profile.shelf, model, model.session
        self._database, self._host = profile.database, host
        self._is_news = False
        self._is_swapping = False
        self._session.before_start(self._shelve)
        self._session.listen(self._on_event)
        if self._session.game is not profile.resumed:
            profile.shelve_save(self._session.attempt.id, lambda: host.post(self._offer))

    @property
    def is_possible(self) -> bool:
        return bool(self._shelf.next_key(but=self._session.attempt.id))

    @property
    def is_offered(self) -> bool:
        """From when a game is shelved until a move is made in another."""
        return self._is_news and self.is_possible

    def take(self) -> None:
        """The game that it replaces goes last in line, so that taking again reaches every one."""
        self._database.catch_up()
        if not (key := self._shelf.next_key(but=self._session.attempt.id)):
            return
        if saved := self._shelf.at_hand(key):
            self._swap(saved)
        else:
            self._model.builder.build("shelf", partial(self._shelf.load, key), self._swap)

    def _swap(self, saved: Saved) -> None:
        game, attempt = saved
        self._is_swapping = True
        self._session.start(game, attempt)
        self._is_swapping = self._is_news = False

    def _shelve(self) -> None:
        game = self._session.game
        attempt = replace(self._session.attempt, seconds=self._model.clock.elapsed)
        if is_worth_keeping(game, attempt):
            self._shelf.leave(game, attempt, last=self._is_swapping)
            self._is_news = True

    def _offer(self) -> None:
        self._is_news = len(self._session.game.moves) <= 1
        self._host.redraw()

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Moved | Rewound):
            self._is_news = False
