"""Follows a step's argument line by line, with nothing but counting, and reads its words."""

import re
from collections import Counter
from string import ascii_uppercase

from penrose._reasoning import argument_of

from oracles.position import COUNTER, sources

WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
WORDS += ["eleven", "twelve"]
NUMBERS = {word: number for number, word in enumerate(WORDS)} | {"both": 2, "none": 0}
NUMBER = rf"\b(\d+|{'|'.join(NUMBERS)})\b"


def form_of(lines):
    kinds = {line["kind"] for line in lines}
    return next(kind for kind in ("trial", "case", "suppose", "follows") if kind in kinds)


class Reader:
    """`phrases` gathers the wordings that were met and found true."""

    def __init__(self, position, known, step, phrases=None):
        self.position, self.known, self.step = position, known, step
        self.phrases = set() if phrases is None else phrases
        self.read = []

    def check(self, lines=None):
        """Fails unless the lines prove just what the step claims, from just what it cites."""
        lines = lines or argument_of(self.step)
        step, body, proved = self.step, list(lines), {}
        claimed = dict.fromkeys(step.safe.tolist(), False) | dict.fromkeys(
            step.mined.tolist(), True
        )
        assert step.text == " ".join(line["text"] for line in lines)
        if ends := [index for index, line in enumerate(lines) if line["kind"] == "conclude"]:
            (end,) = ends
            proved, body = self.conclusion(*lines[: end + 1]), lines[end + 1 :]
        else:
            assert len(lines) == 1
        assert self.chain(body, proved) == claimed
        assert [*dict.fromkeys(it for it in self.read if not isinstance(it, str))] == [*step.clues]
        assert set(self.read) == set(sources(step))
        return form_of(lines)

    def conclusion(self, *lines):
        *body, last = lines
        tile, mine = last["tile"], last["mine"]
        self.verdict(last)
        if body[0]["kind"] == "suppose":
            assert (body[0]["tile"], body[0]["mine"]) == (tile, not mine)
            self.verdict(body.pop(0))
            assert not any(self.endings(body, {tile: not mine}))
        else:
            # A case that is impossible would have been refuted first.
            assert [end[tile] for end in self.endings(body, {})] == [mine] * 2
        return {tile: mine}

    def endings(self, lines, marks):
        """What each case comes to, which is None if it is impossible."""
        starts = [index for index, line in enumerate(lines) if line["kind"] == "case"]
        if not starts:
            return [self.chain(lines, marks)]
        first, second = (lines[index] for index in starts)
        assert starts[0] == 0 and first["tile"] == second["tile"] not in marks
        assert {first["mine"], second["mine"]} == {True, False}
        for case in (first, second):
            self.verdict(case)
        return [
            self.chain(rest, marks | {case["tile"]: case["mine"]})
            for case, *rest in (lines[: starts[1]], lines[starts[1] :])
        ]

    def chain(self, lines, marks):
        for line in lines:
            assert marks is not None
            news = self.sum(line, marks)
            marks = None if news is None else marks | news
        return marks

    def side(self, terms, marks):
        """The mines that some constraints need in all, and how often each tile counts."""
        total, counts = 0, Counter()
        for term in terms:
            self.read.append(term["kind"] or COUNTER if term["clue"] is None else term["clue"])
            tiles, needs = self.position.constraint(self.read[-1], self.known)
            needs -= sum(marks.get(tile, False) for tile in tiles)
            tiles = tiles - marks.keys()
            assert (needs, len(tiles)) == (term["needs"], term["open"]) and term["times"] > 0
            assert term["clue"] is None or set(term["tiles"]) == tiles
            total += term["times"] * needs
            counts.update(dict.fromkeys(tiles, term["times"]))
        return total, counts

    def sum(self, line, marks):
        """Heavy less light is an equation, whose left side is greatest with mines just `ahead`."""
        (need, heavy), (room, light) = (self.side(line[key], marks) for key in ("heavy", "light"))
        ahead, behind = heavy - light, light - heavy
        assert (line["ahead"], line["behind"]) == (sorted(ahead), sorted(behind))
        overlaps = max([*heavy.values(), *light.values()], default=0) > 1
        assert overlaps == bool(re.search("once for each clue|serves as|for two of", line["text"]))
        if len(line["heavy"]) > 1 and not overlaps:
            assert "no undecided tile in common" in line["text"]
        self.words(line, need, room, {tile for tile in heavy if heavy[tile] == light[tile]})
        if line["kind"] == "clash":
            assert need - room > ahead.total() and "cannot be" in line["text"]
            return None
        assert line["kind"] == "follows" and need - room == ahead.total() and (ahead or behind)
        return dict.fromkeys(ahead, True) | dict.fromkeys(behind, False)

    def verdict(self, line):
        state = "a mine" if line["mine"] else "safe"
        assert line["text"].endswith(f" is {state}.")
        assert line["words"].endswith(f" {{{line['tile']}}} is {state}.")

    def words(self, line, need, room, shared):
        text, words, view = line["text"], line["words"], self.position.view
        ahead, behind, terms = line["ahead"], line["behind"], line["heavy"] + line["light"]
        assert re.fullmatch(r"[A-Z].*\.", text), text
        assert not re.search(r"\bone (more |other )?(mines|tiles)|no tiles|  |\{", text), text
        clues = [term["clue"] for term in terms if term["clue"] is not None]
        cited = self.step.clues.tolist()
        if len(cited) <= len(ascii_uppercase):
            named = re.findall(r"\b([A-Z]) \((\d+)\)( counted twice)?", text)
            assert named == [
                (
                    ascii_uppercase[cited.index(clue)],
                    str(view[clue]),
                    " counted twice" * (times - 1),
                )
                for clue, times in ((term["clue"], term["times"]) for term in terms)
                if clue is not None
            ], text
        named = dict.fromkeys(re.findall(r"[Tt]he (\d+) at \{(\d+)\}", words))
        assert [*named] == [(str(view[clue]), str(clue)) for clue in clues], words

        for term in terms:
            assert (term["kind"] or "") in text and (term["kind"] or "") in words
        totals = [term["needs"] for term in terms if term["clue"] is None]
        for said in re.findall(rf"(?i){NUMBER} mines? (?:is |are |would be )?left", text):
            assert int(NUMBERS.get(said.lower(), said)) in totals, text
        numbers = {
            rf"needs? {NUMBER} (?:more )?mine": need,
            rf"room for (?:only )?{NUMBER}": room,
            rf"The other {NUMBER} must fill": room,
            rf"has (?:all )?{NUMBER} of its": view[clues[0]] if clues else None,
            rf"(?:leaves|first can be) {NUMBER}": need - room,
            rf"(?:only|just|with|and|has) {NUMBER} (?:other )?tiles? (?:left|to hold|is|are)": len(
                ahead
            ),
            rf"{NUMBER} tiles (?:(?:[^,.]|, [A-Z])* )?are safe": len(behind),
            rf"{NUMBER} (?:tiles [^.]* )?are mines": len(ahead),
        }
        for phrase, number in numbers.items():
            for said in re.findall(phrase, text):
                assert int(NUMBERS.get(said, said)) == number, (phrase, text)
                self.phrases.add(phrase)

        if line["kind"] == "follows":
            assert bool(re.search(r"(is|are) safe", text)) == bool(behind), text
            assert bool(re.search(r"is a mine|are mines", text)) == bool(ahead), text
        unnamed = {*ahead, *behind} if line["kind"] == "follows" else set()
        for listed, after in re.findall(r"\((\{[^)]*)\)(?=([^(]*))", words):
            tiles = [*map(int, re.findall(r"\d+", listed))]
            if re.match(r"(?:(?!is a mine|are mines)[^.])* (is|are) safe", after):
                assert tiles == behind, words
            else:
                assert tiles == (sorted(shared) if re.match(r" that \w+ share", after) else ahead)
            unnamed -= {*tiles}
        assert not unnamed, words
