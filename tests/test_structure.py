"""What import-linter cannot see: circles among Rust files, and imports of the extension."""

import ast
import re
import tomllib
from graphlib import CycleError, TopologicalSorter
from itertools import chain
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
CRATES = tomllib.loads((ROOT / "Cargo.toml").read_text())["workspace"]["members"]


def paths_in(tree):
    """Spells out `a::{b, c::{d, e}}`."""
    while group := re.search(r"([\w:]+)::\{([^{}]*)\}", tree):
        spelled = ",".join(f"{group[1]}::{item}" for item in group[2].split(",") if item)
        tree = tree.replace(group[0], spelled, 1)
    return [tuple(path.split("::")) for path in tree.split(",")]


def rust_imports(source):
    """For each module, the modules of its own crate that it takes names from."""
    files = {
        tuple(
            p for p in path.relative_to(source).with_suffix("").parts if p not in ("mod", "lib")
        ): path
        for path in source.rglob("*.rs")
    }
    imports = {module: set() for module in files}
    for module, file in files.items():
        code = file.read_text("utf-8").partition("#[cfg(test)]\nmod tests {")[0]
        trees = re.findall(r"\buse ([^;]+);", code) + re.findall(
            r"\b(?:crate|super)(?:::\w+)+", code
        )
        for first, *rest in (path for tree in trees for path in paths_in("".join(tree.split()))):
            target = (*{"crate": (), "super": module[:-1]}.get(first, (*module, first)), *rest)
            while target not in files:
                target = target[:-1]
            imports[module] |= {target} - {module}
    return imports


@pytest.mark.parametrize("crate", [it for it in CRATES if it != "rust/fuzz"])
def test_no_rust_files_import_each_other_in_a_circle(crate):
    imports = rust_imports(ROOT / crate / "src")
    assert any(imports.values())
    TopologicalSorter(imports).prepare()


def test_a_circle_would_be_found(tmp_path):
    (tmp_path / "a").mkdir()
    (tmp_path / "lib.rs").write_text("mod a; mod b;")
    (tmp_path / "a" / "mod.rs").write_text("mod c; pub use c::C;")
    (tmp_path / "a" / "c.rs").write_text("use crate::{\n    b::{B, D},\n};")
    (tmp_path / "b.rs").write_text("fn f() { super::a::C::new() }")
    with pytest.raises(CycleError):
        TopologicalSorter(rust_imports(tmp_path)).prepare()


def test_the_library_never_imports_from_its_own_front():
    library = ROOT / "python" / "penrose"
    taken = {
        alias.name
        for path in chain(library.glob("*.py"), library.glob("_[bp]*/*.py"))
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.ImportFrom)
        and (node.module == "penrose" or (node.module is None and path.parent == library))
        for alias in node.names
    }
    assert "_core" in taken and all(name.startswith("_") for name in taken)
