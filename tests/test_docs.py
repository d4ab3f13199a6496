"""The README and docs: their samples run, their links lead somewhere, their tables are true."""

import inspect
import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import penrose
import pytest
from penrose._cli import _parser
from tilings.facts import FACTS

ROOT = Path(__file__).parents[1]
README, DOCS = ROOT / "README.md", ROOT / "docs"
PAGES = [README, *sorted(DOCS.glob("*.md"))]
FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
SHELL_PRELUDE = f'set -o pipefail; penrose() {{ {shlex.quote(sys.executable)} -m penrose "$@"; }}; '

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def read(page):
    return page.read_text(encoding="utf-8")


def prose(page):
    return FENCED.sub("", read(page))


def links(page):
    """Each link or picture in the repository, as its file and its anchor."""
    targets = re.findall(r'(?:\]\(|src=")([^)"\s]+)', prose(page))
    local = (target.partition("#") for target in targets if "://" not in target)
    return [((page.parent / name if name else page).resolve(), anchor) for name, _, anchor in local]


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def commands(language, sample):
    """Each `penrose` command, with the output that a console sample shows for it."""
    if language == "console":
        found = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", sample, re.MULTILINE)
    else:
        found = [(line, None) for line in sample.replace("\\\n", "").splitlines()]
    return [(line, output) for line, output in found if re.match(r"penrose( |$)", line)]


def check_command(line, output):
    words = shlex.split(line, comments=True)[1:] or ["play"]
    if words[0] == "play":  # It would open a window and wait.
        tiling = _parser().parse_args(words).tiling
        assert tiling is None or tiling in penrose.Tiling.names(), line
        return
    done = subprocess.run(
        ["bash", "-c", SHELL_PRELUDE + line], capture_output=True, text=True, timeout=60
    )
    status = 1 if "needs a guess" in (output or "") else 0
    assert done.returncode == status, f"{line}\n{done.stderr}"
    assert output in (None, done.stdout), line


@pytest.mark.posix_only  # The shell samples are for bash.
@pytest.mark.parametrize(
    "page", [page for page in PAGES if FENCED.search(read(page))], ids=lambda page: page.name
)
def test_samples_run_in_the_order_of_their_page(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, sample in FENCED.findall(read(page)):
        if language == "python":
            exec(compile(sample, f"<a sample in {page.name}>", "exec"), names)
        elif language in ("sh", "console"):
            for line, output in commands(language, sample):
                check_command(line, output)
        elif language == "":
            assert not commands("sh", sample), "mark this sample as sh, so that it is run"


@every_page
def test_links_and_pictures_lead_somewhere(page):
    for file, anchor in links(page):
        assert file.exists()
        assert not anchor or anchor in anchors(file), f"{file.name} has no such heading"


def test_the_readme_lists_every_page_and_no_picture_is_left_over():
    assert set(DOCS.glob("*.md")) <= {file for file, _ in links(README)}
    assert set(DOCS.glob("images/*")) <= {file for page in PAGES for file, _ in links(page)}


def test_the_walkthrough_quotes_the_source():
    files = [*ROOT.glob("rust/tilings/src/**/*.rs"), ROOT / "tests/tilings/facts.py"]
    source = " ".join(word for file in files for word in read(file).split())
    samples = FENCED.findall(read(DOCS / "adding-a-tiling.md"))
    quotes = [" ".join(sample.split()) for language, sample in samples if language != "sh"]
    assert quotes
    assert [quote for quote in quotes if quote not in source] == []


def test_the_table_of_tilings_is_true():
    row = r"^\| `(\S+)` \|.*\| (none|\d+-fold) \| ([\d.]+) \| (\d+) \|$"
    rows = re.findall(row, read(DOCS / "tilings.md"), re.MULTILINE)
    listed = {name: (turns, float(mean), int(mines)) for name, turns, mean, mines in rows}
    assert listed == {
        name: (f"{it.turns}-fold" if it.turns > 1 else "none", it.neighbors, it.expert_mines)
        for name, it in FACTS.items()
    }


@pytest.mark.parametrize("kind", [penrose.Tiling, penrose.Board, penrose.Game])
def test_the_reference_has_every_member_and_no_other(kind):
    section = read(DOCS / "api.md").split(f"\n## {kind.__name__}\n")[1].split("\n## ")[0]
    listed = set(re.findall(rf"`(?:{kind.__name__})?\.(\w+)", section))
    assert listed == {name for name, _ in inspect.getmembers(kind) if not name.startswith("_")}


def test_the_figures_are_as_the_benchmarks_wrote_them():
    figures, page = runpy.run_path(ROOT / "benches" / "figures.py"), read(DOCS / "performance.md")
    blocks = figures["BLOCK"].findall(page)
    assert blocks and "|---" not in figures["BLOCK"].sub("", page)
    for command, text, checksum in blocks:
        assert figures["checksum"](command, text) == checksum, f"run scripts/figures {command!r}"
    assert figures["HEADLINES"].search(read(README))[0] == figures["headlines"](page)

    section = page.split("\n## Dealing\n")[1].split("\n## ")[0]
    ratios = dict(re.findall(r"^\| ([^|]+) \|.*\| ([\d.]+)× \(.*\) \|$", section, re.MULTILINE))
    labels = re.findall(r">([^<>]+)</text>", read(DOCS / "images" / "speed.svg"))
    titles = [title.replace("`", "") for title in ratios]
    assert [it for it in labels if it in titles] == titles
    assert [float(it[:-1]) for it in labels if it.endswith("×")] == [*map(float, ratios.values())]
