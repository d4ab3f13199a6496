"""Playing through the session, with a look at the mines."""

import numpy as np
from penrose._game import begin
from penrose._spec import GameSpec


def safe_tiles(game):
    return np.flatnonzero((game.view < 0) & ~game.board.mines).tolist()


def mined_tiles(game):
    return np.flatnonzero(game.board.mines).tolist()


def open_as_preset(game, tile):
    """The window's first click, which passes over boards that open too much."""
    begin(game, GameSpec().deal(game, tile))


def deal(player):
    player.model.moves.reveal(player.game.tiling.center_tile)
    settle(player)
    return player


def settle(player):
    """Waits until no board is being built, dealt or proven."""
    model = player.model
    while model.is_waiting or (model.prover.proof == "pending" and player.game.board is not None):
        player.host.run_posted()


def win(player, seconds=10):
    if player.game.board is None:
        deal(player)
    player.host.advance(seconds)
    for tile in safe_tiles(player.game):
        player.model.moves.reveal(tile)
    assert player.game.status == "won"
    return player.app.scoreboard.result


def lose(player):
    if player.game.board is None:
        deal(player)
    player.model.moves.reveal(mined_tiles(player.game)[0])
    assert player.game.status == "lost"
    return player.app.scoreboard.result


def warnings(player):
    """Every message that the player gets to see from now on."""
    player.flush()
    while not player.host._posted.empty():
        player.host.run_posted()
    seen = []
    while player.app.messages.current:
        seen.append(player.app.messages.current)
        player.host.advance(10)
    return seen
