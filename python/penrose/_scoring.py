"""Finds the final answer in a language model's reply. Every pattern here takes linear time."""

import re
import sys
from collections import deque

# A final answer that is longer than this allows is no list of the right tiles.
_SPARE_CHARACTERS, _CHARACTERS_PER_TILE = 100_000, 100

_NAME = re.compile(r"\b([a-z]{1,5}) ?(\d{1,9})\b")
_MARK = re.compile(
    r"<answer>|\\boxed ?\{|answer[*_ \"]{0,9}(?:is[*_ ]{0,9})?:"
    r"|answer is\b(?=\W{1,9}[a-z]{1,5}\d)"
)
# A brace closes a box unless it is one of a pair, which may hold pairs in turn.
_BOXED = re.compile(r"(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+")
# The rest of the line if it has a word, and else the next paragraph or block of code.
_PLAIN = re.compile(r"[^\w\n]*+(?!\n)[^\n]*|(?:```\w*+|[^\w<])*+(?:[^\n`]|\n(?!\n)|`(?!``))*+")
_END_OF_SENTENCE = re.compile(r"(?<=\d)[*_`$]*+[.!][*_`$]*+\s++(?=[^\W\d]++\s)(?!or\b)|</")
_MARKUP = re.compile(r"```\w*|\\(?:text\w*|math\w*|q?quad|left|right)|^ *\d+[.)] ", re.MULTILINE)
_FILLER = re.compile(
    r"\b(?:and|are|at|cells?|certainly|hidden|is|mined?|mines|safe|squares?|the|tiles?)\b"
    r"""|[\s,;:.!&*`$'"“”‘’()\[\]{}\\~•-]+"""  # noqa: RUF001
)


def score_reply(reply: object, answer: str) -> float:
    """1.0 if the reply's last marked answer names the same tiles as a task's `answer`, else 0.0."""
    if (right := _named(answer, sys.maxsize)) is None:
        raise ValueError("answer must be a task's answer, which lists tiles")
    return float(_named(reply, _SPARE_CHARACTERS + _CHARACTERS_PER_TILE * len(right)) == right)


def _named(reply: object, longest: int) -> frozenset[tuple[str, str]] | None:
    """`None` unless the final answer is a list of tiles and nothing more."""
    if not isinstance(reply, str):
        return None
    if len(words := _final_answer(reply.lower(), longest).strip()) > longest:
        return None
    words = _MARKUP.sub(" ", words)
    words = re.sub(r"(?<=[a-z])[_{}]++(?=\d)", "", words).replace("_", " ")
    if _FILLER.sub("", _NAME.sub(" ", words)):
        return None
    return frozenset(_NAME.findall(words)) or None


def _final_answer(reply: str, longest: int) -> str:
    reply = reply.rpartition("</think>")[2].strip() or reply
    if not (marks := deque(_MARK.finditer(reply), 2)):
        # A block of code counts as a mark, and so does a reply that is nothing else.
        blocks = reply.rsplit("```", 2)
        return "```" + blocks[1] if len(blocks) == 3 else reply
    mark, rest = marks[-1], reply[marks[-1].end() :][: 2 * longest]
    if mark[0] == "<answer>":
        answer = rest.partition("</answer>")[0]
    else:
        found = (_BOXED if mark[0].endswith("{") else _PLAIN).match(rest)
        answer = _END_OF_SENTENCE.split(found[0], 1)[0] if found else ""
    before, after = reply[: mark.start()][-20:], rest[len(answer) :][:40]
    has_rival_before = len(marks) == 2 and re.search(r"\bor\b[^\w\n]*$", before)
    has_rival_after = re.match(r"(?:</answer>)?[^\w\n]*or\b", after)
    return "" if has_rival_before or has_rival_after else answer
