"""Tasks for language models, judged from their text alone."""

import json
import pickle
import re
import subprocess
import sys
from collections import Counter
from itertools import product
from pathlib import Path

import numpy as np
import penrose
import pytest
from cases import VARIED, in_turn
from oracles import questions
from penrose import Tiling, score_reply, tasks
from penrose._cli import main

LEVELS = ["single", "pair", "deep"]
GRID = Tiling.grid(8, 8)
OTHERS = {
    "grid": GRID,
    "torus": Tiling.grid(7, 6, wrap=True),
    "wide": Tiling.grid(30, 4),
    "graph": Tiling.from_graph([(n, (n + step) % 40) for n in range(40) for step in (1, 2, 7)]),
}
KINDS = ["position", "puzzle"], LEVELS
CASES = [*in_turn([*VARIED, *OTHERS], *KINDS), *product(["grid", "hat"], *KINDS)]


@pytest.mark.parametrize(("name", "ask", "logic"), sorted(set(CASES)))
def test_the_text_alone_gives_the_answer_and_the_level(name, ask, logic):
    tiling = OTHERS.get(name) or Tiling(name, 64, seed=1)
    mines = len(tiling) // 6
    for task in tasks(tiling, mines, 8, ask=ask, logic=logic, seed=1):
        question, answer = questions.read(task.question), {task.names[it] for it in task.tiles}
        assert answer and questions.by_sat(question) == answer
        finds = [questions.by_logic(question, clues) == answer for clues in (1, 2)]
        assert LEVELS[[*finds, True].index(True)] == task.logic == logic
        assert question.total == task.totals and task.totals in (None, mines)
        assert task.totals is None or questions.by_sat(question._replace(total=None)) != answer

        found = penrose.analyze(tiling, task.view, task.totals)
        assert np.array_equal(found.mined if ask == "puzzle" else found.safe, task.tiles)
        assert task.solution.endswith(task.answer) and task.score(task.solution) == 1.0
        assert set(re.findall(r"\b[A-Z]+\d+", task.solution)) <= set(task.names)
        assert task.score(task.question) == task.score(", ".join(question.hidden)) == 0.0


@pytest.mark.slow
@pytest.mark.parametrize("logic", LEVELS)
def test_no_blind_rule_does_well(logic):
    wins = Counter()
    for task in tasks(Tiling("hat", 64), 12, 200, logic=logic, seed=2):
        guesses = questions.guesses(questions.read(task.question))
        answer = {task.names[it] for it in task.tiles}
        wins.update(rule for rule, guess in guesses.items() if guess == answer)
    assert max(wins.values(), default=0) < 10 and not wins["the tiles that touch no clue"]


@pytest.mark.parametrize("ask", ["position", "puzzle"])
def test_a_seed_stands_for_a_stream_on_any_threads(ask):
    whole = tasks(GRID, 10, 600, ask=ask, seed=5, threads=1)
    assert tasks(GRID, 10, 200, ask=ask, seed=5, first=400, threads=3) == whole[400:]
    assert len({task.question for task in whole + tasks(GRID, 10, 600, ask=ask, seed=6)}) == 1200


def test_a_task_is_a_value_and_its_first_pickle_opens():
    (task,) = tasks(GRID, 10, 1, seed=1)
    copy = pickle.loads(pickle.dumps(task))
    assert {task, copy} == {task} and copy.question == task.question
    assert not (task.view.flags.writeable or task.tiles.flags.writeable)
    with pytest.raises(AttributeError):
        task.answer = ""
    old = pickle.loads((Path(__file__).parents[1] / "samples/task-v1.pickle").read_bytes())
    answer = {old.names[it] for it in old.tiles}
    assert questions.by_sat(questions.read(old.question)) == answer and old.score(old.solution)


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"ask": "positon"}, ValueError, 'did you mean "position"'),
        ({"logic": None}, TypeError, "logic must be a string"),
        ({"logic": "hard"}, ValueError, "unknown logic"),
        ({"mines": 0}, ValueError, "from 1 to 62"),
        ({"count": 10**15}, MemoryError, "smaller batches"),
        ({"mines": 62, "ask": "puzzle"}, penrose.Impossible, "needs just pair"),
        ({"mines": 62, "timeout": 0.05}, penrose.Timeout, "task 0 was not made"),
    ],
)
def test_what_cannot_be_made_is_refused(options, error, words):
    with pytest.raises(error, match=words):
        tasks(**{"tiling": GRID, "mines": 10, "count": 1} | options)


RIGHT = [
    "A1, C12",
    "c12 a1",
    "<answer>A1,C12</answer>",
    "B2 is a mine, or B3 is.\n<ANSWER>\n c12 ;\n A 1.\n</ANSWER>\nI hope that helps with B7!",
    "<answer>B2</answer> No, wait. <answer>A1 and C12</answer>",
    "<answer>A1, C12",
    "<think>Answer: B2</think>\nA1, C12",
    "So:\n```text\nA1, C12\n```",
    "```\n<answer>A1, C12</answer>\n```\n```\nA B\n1 #\n```",
    "**Final answer:** A1, C12",
    "**Answer: A1, C12**. Both touch B2.",
    "Final Answer:\n\n- A1\n- C12\n\nB2 is a mine.",
    "Answer:\n1. A1\n2. C12",
    'Answer:\n```json\n["A1", "C12"]\n```\nDone with B2.',
    "Therefore the answer is A1 and C12.",
    '{"answer": ["C12", "A1"]}',
    r"$\boxed{A1, C12}$ since B2 is a mine",
    r"The answer is: \[ \boxed{\{\text{A1},\ \mathrm{C}_{12}\}} \]",
    r"\boxed{<answer>A1, C12</answer>}",
    r"<answer>\boxed{A1, C12}</answer>",
    "<answer>A1, C12</answer> This answer is unique.",
    "Answer: the safe tiles are `A1`, `C12`\r\n",
]
WRONG = [
    None,
    b"A1, C12",
    "",
    "<answer></answer>",
    "<answer>A1</answer>",
    "<answer>A1, C1</answer>",
    "<answer>A1, C12, B2</answer>",
    "<answer>A1 or C12</answer>",
    "<answer>A1/C12</answer>",
    "<answer>A1, maybe C12</answer>",
    "<answer>A1, not C12</answer>",
    "<answer>A1, C12?</answer>",
    "<answer>A1, C12 or A1</answer>",
    "Answer: A1, C12. Or B2.",
    "Answer: A1, C12\nAnswer: B2",
    r"\boxed{B2} or \boxed{A1, C12}",
    "<answer>A1, C12</answer> or B2",
    "<answer>A1, C12</answer>\nFinal answer: none",
    "I looked at A1, C12 and gave up.",
    "<answer>A1, C12\ud800</answer>",
]


@pytest.mark.parametrize("reply", RIGHT + WRONG, ids=ascii)
def test_replies_are_scored_as_models_write_them(reply):
    assert score_reply(reply, "<answer>A1, C12</answer>") == float(reply in RIGHT)


@pytest.mark.slow
@pytest.mark.parametrize("mark", ["", "<answer>", "\\boxed{", "Answer:"])
def test_a_huge_reply_is_scored(mark):
    """A pattern that backtracked would never end."""
    for filler in (
        "A1, ",
        " ",
        "\n",
        "{",
        "_",
        "a",
        "1",
        "```",
        "answer ",
        "1*",
        "1. ",
        "<answer>",
    ):
        huge = mark + filler * (10**6 // len(filler))
        assert score_reply(huge, "A1, C12") == 0.0
        assert score_reply(huge + "\n<answer>A1, C12</answer>", "A1, C12") == 1.0


def written(path, *words):
    assert main(["tasks", "--grid", "8x8", "--mines", "10", "-o", str(path), *words]) == 0
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def test_a_stored_line_still_scores():
    row = json.loads((Path(__file__).parents[1] / "samples/tasks-v1.jsonl").read_bytes())
    names = ", ".join(questions.by_sat(questions.read(row["question"])))
    for reply in (row["solution"], f"Answer: {names}"):
        assert score_reply(reply, row["answer"]) == 1


def test_the_command_writes_what_the_library_makes(tmp_path, capsys):
    rows = written(tmp_path / "a.jsonl", "--count", "50", "--seed", "3", "--first", "7")
    for index, (row, task) in enumerate(zip(rows, tasks(GRID, 10, 57, seed=3)[7:], strict=True)):
        texts = {name: getattr(task, name) for name in ("question", "answer", "solution")}
        kind = {"tiling": "grid", "tiles": 64, "mines": 10, "ask": "position", "logic": "pair"}
        assert row == {"id": f"3/{7 + index}", "version": 1, **kind, **texts}
    assert main(["tasks", "--mines", "0", "-o", str(tmp_path / "a.jsonl")]) == 2
    assert "mines must be" in capsys.readouterr().err
    assert len((tmp_path / "a.jsonl").read_text("utf-8").splitlines()) == 50


@pytest.mark.slow
def test_pandas_and_datasets_load_the_file_as_it_is(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    import datasets
    import pandas

    rows = written(path := tmp_path / "a.jsonl", "--count", "30", "--seed", str(2**64 - 1))
    assert pandas.read_json(path, lines=True).to_dict("records") == rows
    loaded = datasets.load_dataset("json", data_files=str(path), cache_dir=str(tmp_path))
    assert loaded["train"].to_list() == rows


@pytest.mark.slow
def test_it_is_a_data_set_of_reasoning_gym():
    import penrose.reasoning_gym  # noqa: F401
    import reasoning_gym
    from reasoning_gym.utils import extract_answer

    assert len(list(reasoning_gym.create_dataset("penrose_minesweeper", size=2))) == 2
    options = {"tiling": "grid", "mines": 10, "logic": "deep", "ask": "puzzle", "seed": 4}
    data = reasoning_gym.create_dataset("penrose_minesweeper", size=3, **options)
    score = reasoning_gym.get_score_answer_fn("penrose_minesweeper")
    made = tasks(GRID, 10, 3, ask="puzzle", logic="deep", seed=4)
    for entry, task in zip(data, made, strict=True):
        assert json.loads(json.dumps(entry))["question"] == task.question
        replies = entry["answer"], extract_answer(task.solution), task.solution, "A1", None
        assert [score(reply, entry) for reply in replies] == [1, 1, 1, 0, 0]
    with pytest.raises(ValueError, match="square number"):
        reasoning_gym.create_dataset("penrose_minesweeper", tiling="grid", tiles=60)


@pytest.mark.slow
def test_the_example_reports_by_level_and_tiling():
    example = Path(__file__).parents[2] / "examples" / "score_model.py"
    lines = subprocess.check_output([sys.executable, example], text=True).splitlines()
    assert lines[0].split() == LEVELS
    assert [line.split()[2:] for line in lines[1:]] == [["0%", "0%"]] * 3
    assert int(lines[2].split()[1].strip("%")) > 80
