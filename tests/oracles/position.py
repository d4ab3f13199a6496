"""A view and its totals, with what can be asked of them by a SAT solver or naive rules."""

from oracles.reasoning import LADDERS, sat_solver

COUNTER = "counter"


def sources(step):
    return [*map(int, step.clues), *step.totals, *[COUNTER] * step.uses_counter]


class Position:
    def __init__(self, tiling, view, mines):
        self.tiling, self.view = tiling, [int(clue) for clue in view]
        self.mines = mines if mines is None or isinstance(mines, dict) else int(mines)
        self.hidden = {tile for tile, clue in enumerate(self.view) if clue == -1}

    def __repr__(self):
        return f"Position({self.tiling!r}, {self.view}, {self.mines})"

    @property
    def arguments(self):
        return self.tiling, self.view, self.mines

    def constraint(self, source, known=frozenset()):
        """What a clue, a kind's name or the counter says, with the `known` mines taken out."""
        if source == COUNTER:
            total = sum(self.mines.values()) if isinstance(self.mines, dict) else self.mines
            return self.hidden - known, total - len(known)
        if isinstance(source, str):
            names, kinds = self.tiling.kind_names, self.tiling.kinds
            own = {tile for tile in self.hidden if names[kinds[tile]] == source}
            return own - known, self.mines[source] - len(own & known)
        around = self.hidden.intersection(self.tiling.neighbors(source).tolist())
        return around - known, self.view[source] - len(around & known)

    def constraints(self, known=frozenset()):
        """All that say anything, with the counter last."""
        clues = (self.constraint(tile, known) for tile, clue in enumerate(self.view) if clue >= 0)
        kinds = self.mines if isinstance(self.mines, dict) else ()
        said = filter(any, [*clues, *(self.constraint(name, known) for name in kinds)])
        return [*said, (set(), 0) if self.mines is None else self.constraint(COUNTER, known)]

    def follows(self, sources, known, safe, mined):
        """Whether every layout that fits these sources has those tiles safe and those mined."""
        constraints = [self.constraint(source, known) for source in sources]
        if not {*safe, *mined} <= set().union(*(tiles for tiles, _ in constraints)):
            return False
        with sat_solver(constraints) as solver:
            assert solver.solve()
            solver.add_clause([tile + 1 for tile in safe] + [-tile - 1 for tile in mined])
            return not solver.solve()

    def least_level(self, tile=None):
        """The least level that proves some tile safe, or decides `tile`, with nothing revealed."""
        for level, rules in LADDERS.items():
            known = set()
            while True:
                constraints = self.constraints(known)
                verdicts = (rule(constraints) for rule in rules)
                mined = set()
                for found in verdicts:
                    if tile in found or (tile is None and not all(found.values())):
                        return level
                    if mined := {each for each, is_mine in found.items() if is_mine}:
                        break
                if not mined:
                    break
                known |= mined
        return None
