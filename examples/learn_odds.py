"""Trains a small network on exact odds, and lets it play a tiling that it never saw.

    python examples/learn_odds.py

The network knows nothing of geometry. Each tile begins with the board's log-odds of a mine. Each
clue looks at what its hidden neighbors believe, and sends each of them a correction. This goes on
for several rounds, so that what one clue proves reaches the next. Only the corrections are learned.
"""

import argparse
import os

# The matrices here are so small that threads only slow their products down.
os.environ.setdefault("OMP_NUM_THREADS", "1")

import numpy as np
import penrose

TRAINING, UNSEEN = ("4.4.4.4", "6.6.6", "cairo", "p3"), "hat"
TILES, LEVEL = 256, "intermediate"
ROUNDS, FEATURES, WIDTH, BATCH = 8, 9, 24, 16


def sigmoid(logits):
    return 0.5 + 0.5 * np.tanh(logits / 2)


class Links:
    """Each pair of a clue and a hidden neighbor in some views. Tiles are numbered across them."""

    def __init__(self, tiling, views, mines):
        sources, targets = tiling.edge_index
        row, edge = np.nonzero((views[:, sources] >= 0) & (views[:, targets] < 0))
        self.source, self.target = (row * len(tiling) + ends[edge] for ends in (sources, targets))
        self.clue = views.ravel()[self.source]
        self.hidden = self.at_clue(np.ones(len(edge)))
        self.clues_seen = np.bincount(self.target)[self.target]
        self.density = np.repeat(mines / ((views < 0).sum(axis=1) + 1), len(tiling))

    def at_clue(self, values):
        """For each link, the sum over all the links of its clue."""
        return np.bincount(self.source, values)[self.source]

    def at_tile(self, values):
        return np.bincount(self.target, values, len(self.density))


class Network:
    """Each round has two layers of its own."""

    def __init__(self, rng):
        inner = rng.normal(size=(ROUNDS, FEATURES, WIDTH)).astype(np.float32)
        self.weights = inner, np.zeros((ROUNDS, WIDTH), np.float32)

    def rounds(self, links):
        """After each round: the features, the hidden layer, and every tile's log-odds."""
        logits = np.log(links.density / (1 - links.density))
        for inner, outer in zip(*self.weights, strict=True):
            belief = sigmoid(logits[links.target])
            doubt = belief * (1 - belief)
            lack, spread = links.clue - links.at_clue(belief), links.at_clue(doubt)
            push = np.tanh(lack / (spread + 0.01) / 2)
            cues = [push, lack, spread, belief, doubt / (spread + 0.01), 1 / links.hidden]
            cues += [links.clue == links.hidden, 1 / links.clues_seen, np.ones_like(lack)]
            features = np.stack(cues, axis=1, dtype=np.float32)
            layer = np.maximum(features @ inner, 0)
            logits = logits + links.at_tile(layer @ outer)
            yield features, layer, logits

    def gradients(self, links, labels):
        """Of each round's cross-entropy, taking the round before as given."""
        inner, outer = map(np.zeros_like, self.weights)
        for at, (features, layer, logits) in enumerate(self.rounds(links)):
            error = (sigmoid(logits) - labels)[links.target].astype(np.float32)
            inner[at] = (features.T * error) @ (layer > 0) * self.weights[1][at]
            outer[at] = error @ layer
        return inner, outer

    def risks(self, tiling, views, mines):
        *_, (_, _, logits) = self.rounds(Links(tiling, views, mines))
        return logits.reshape(views.shape)


def data_set(name, count):
    tiling = penrose.Tiling(name, TILES)
    mines = tiling.mines_for(LEVEL)
    views = penrose.deal_many(tiling, mines, count, no_guess=False, seed=1).views(seed=1)
    return tiling, views, mines, penrose.analyze_many(tiling, views, mines)


def train(steps):
    """By Adam, on positions that it sees only once."""
    network = Network(np.random.default_rng(1))
    sets = [data_set(name, (steps // len(TRAINING) + 1) * BATCH) for name in TRAINING]
    means, squares = ([np.zeros_like(each) for each in network.weights] for _ in range(2))
    for step in range(steps):
        turn, which = divmod(step, len(sets))
        tiling, views, mines, odds = sets[which]
        rows = slice(turn * BATCH, (turn + 1) * BATCH)
        gradients = network.gradients(Links(tiling, views[rows], mines), odds[rows].ravel())
        rate = 0.01 * (1 - step / steps)
        for weights, gradient, mean, square in zip(
            network.weights, gradients, means, squares, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.02 * (gradient**2 - square)
            weights -= rate * mean / np.sqrt(square + 1e-12)
    return network


def rule_of_thumb(tiling, views, mines):
    """Flags what one clue proves, and rates a tile by the worst share that a clue leaves it."""
    links = Links(tiling, views, mines)
    flags = links.at_tile(links.clue == links.hidden) > 0
    flagged = links.at_clue(flags[links.target])
    share = (links.clue - flagged) / np.maximum(links.hidden - flagged, 1)
    risks = np.zeros(views.size)
    np.maximum.at(risks, links.target, share)
    risks = np.where(risks > 0, risks, links.density)
    risks[links.target[share == 0]] = 0
    return np.where(flags, 1, risks).reshape(views.shape)


def win_rate(risks, boards):
    """Always reveals the tile that `risks` rates lowest."""
    playing = games = [penrose.Game.from_board(board) for board in boards]
    while playing := [game for game in playing if game.status == "playing"]:
        views = np.array([game.view for game in playing])
        rated = np.where(views < 0, risks(boards.tiling, views, games[0].mines), np.inf)
        for game, tile in zip(playing, rated.argmin(axis=1), strict=True):
            game.reveal(tile)
    return np.mean([game.status == "won" for game in games])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--steps", type=int, default=2000, help=f"of {BATCH} positions each")
    parser.add_argument("--games", type=int, default=500)
    arguments = parser.parse_args()
    if min(arguments.steps, arguments.games) < 1:
        parser.error("--steps and --games must be 1 or more")

    network = train(arguments.steps)
    print(f"Trained on {arguments.steps * BATCH:,} positions from {', '.join(TRAINING)}.")
    tiling = penrose.Tiling(UNSEEN, TILES)
    mines = tiling.mines_for(LEVEL)
    boards = penrose.deal_many(tiling, mines, arguments.games, no_guess=False, seed=2)
    print(f"Wins in {len(boards):,} plain games on {UNSEEN}, {TILES} tiles with {mines} mines:")
    players = {
        "rule of thumb": rule_of_thumb,
        "network": network.risks,
        "exact odds": penrose.analyze_many,
    }
    for name, risks in players.items():
        rate = win_rate(risks, boards)
        print(f"  {name}: {rate:.1%} +/- {(rate * (1 - rate) / len(boards)) ** 0.5:.1%}")


if __name__ == "__main__":
    main()
