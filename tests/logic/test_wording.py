"""Every number in a step's text is true of the position."""

import re

from oracles.position import COUNTER
from penrose import Tiling, solve

from logic.boards import scattered, walk

WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
WORDS += ["eleven", "twelve"]
NUMBERS = {word: number for number, word in enumerate(WORDS)} | {"both": 2, "none": 0}
NUMBER = rf"(\d+|{'|'.join(NUMBERS)})\b"


def claims(position, known, step):
    """For each phrase that may be in the text, the number that it has to hold."""
    tiles, needs = zip(
        *(position.constraint(source, known) for source in [*step.clues, COUNTER]), strict=True
    )
    yield rf"Only {NUMBER} mines? (?:is|are) left", needs[-1]
    yield rf"these {NUMBER} clues", len(step.clues)
    yield rf"{NUMBER} tiles are safe", len(step.safe)
    yield rf"{NUMBER} (?:tiles )?are mines", len(step.mined)
    if len(step.clues):
        value = position.view[step.clues[0]]
        yield r"[Tt]his (\d+)", value
        yield rf"already has (?:all )?{NUMBER}", value
        yield rf"This \d+ needs {NUMBER}", needs[0]
        yield rf"This \d+ needs {NUMBER} mine", value
        yield rf"(?:touches|has) only {NUMBER}", len(tiles[0])
    if len(step.clues) == 2 and not step.uses_counter:
        yield r"[Tt]hat (\d+)", position.view[step.clues[1]]
        yield rf"at most {NUMBER}", needs[1]


def test_the_numbers_in_a_text_are_those_on_the_board():
    phrases, met = set(), set()
    for tiling in (Tiling("p3", 48), Tiling("6.6.6", 36), Tiling.grid(6, 5)):
        for board in scattered(tiling, tiling.mines_for("expert"), 200):
            for position, known, step in walk(board, solve(board).steps):
                text = step.text
                assert re.fullmatch(r"[A-Z].*\.", text), text
                assert not re.search(r"\bone (more |hidden )?(mines|tiles)|no tiles|  ", text), text
                for phrase, number in claims(position, known, step):
                    phrases.add(phrase)
                    for said in re.findall(phrase, text):
                        assert int(NUMBERS.get(said, said)) == number, (position, known, step)
                        met.add(phrase)
                values = {position.view[clue] for clue in step.clues}
                named = re.findall(r"\b(?:the|one|another) (\d+) would", text)
                assert set(map(int, named)) <= values, (position, known, step)
    assert met == phrases
