"""Playing through the session, with a look at the mines."""

import numpy as np
import penrose
from penrose._game import begin, start_of
from penrose._spec import GameSpec


def safe_tiles(game):
    return np.flatnonzero((game.view == penrose.HIDDEN) & ~start_of(game).mines).tolist()


def in_order_of_proof(game):
    """The safe tiles that are left, each after those that prove it, as far as logic goes."""
    left = safe_tiles(game)
    steps = penrose.solve(start_of(game)).steps if len(game.tiling) <= 1000 else []
    proved = [tile for step in steps for tile in step.safe.tolist()]
    return [tile for tile in dict.fromkeys(proved + left) if game.view[tile] == penrose.HIDDEN]


def mined_tiles(game):
    return np.flatnonzero(start_of(game).mines).tolist()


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
    while model.is_waiting or (model.prover.proof == "pending" and player.game.status != "ready"):
        player.host.run_posted()


def win(player, seconds=10):
    if player.game.status == "ready":
        deal(player)
    player.host.advance(seconds)
    for tile in in_order_of_proof(player.game):
        player.model.moves.reveal(tile)
    assert player.game.status == "won"
    return player.app.scoreboard.result


def lose(player):
    if player.game.status == "ready":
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
