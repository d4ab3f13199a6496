"""Playing through the session, with a look at the mines."""

import numpy as np


def safe_tiles(game):
    return np.flatnonzero((game.view < 0) & ~game.board.mines).tolist()


def mined_tiles(game):
    return np.flatnonzero(game.board.mines).tolist()


def deal(player):
    player.session.reveal(player.game.tiling.center_tile)
    settle(player)
    return player


def settle(player):
    """Waits until no board is being built, dealt or proven."""
    session = player.session
    while (
        session.is_building
        or session.is_dealing
        or (session.proof == "pending" and session.game.board is not None)
    ):
        player.host.run_posted()


def win(player, seconds=10):
    if player.game.board is None:
        deal(player)
    player.host.advance(seconds)
    for tile in safe_tiles(player.game):
        player.session.reveal(tile)
    assert player.game.status == "won"
    return player.app.result


def lose(player):
    if player.game.board is None:
        deal(player)
    player.session.reveal(mined_tiles(player.game)[0])
    assert player.game.status == "lost"
    return player.app.result
