"""Gathers the licenses of what a download holds: Python packages, libraries and Rust crates."""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from importlib.metadata import distributions
from pathlib import Path
from typing import NamedTuple

_LICENSE_FILE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)


class Part(NamedTuple):
    name: str
    terms: str
    texts: list[Path]


def write_licenses(folder: Path, packed: Iterable[str], cargo_metadata: Path) -> None:
    """`packed` tells where each file came from."""
    files = set(map(Path, packed))
    parts = [*_python_packages(files), *_conda_packages(files), *_crates(cargo_metadata)]
    folder.mkdir()
    for part in parts:
        if not part.terms and not part.texts:
            sys.exit(f"{part.name} names no license")
        with (folder / f"{part.name}.txt").open("wb") as file:
            file.write(f"{part.name}: {part.terms}\n".encode())
            for text in part.texts:
                file.write(f"\n===== {text.name} =====\n\n".encode() + text.read_bytes())


def _python_packages(packed: set[Path]) -> Iterator[Part]:
    for package in distributions():
        files = [Path(str(file.locate())) for file in package.files or ()]
        if not packed.isdisjoint(files):
            about = package.metadata
            terms = about.get("License-Expression") or about.get("License") or ""
            yield Part(f"{package.name}-{package.version}", terms, _texts_among(files))


def _conda_packages(packed: set[Path]) -> Iterator[Part]:
    for record in Path(sys.prefix, "conda-meta").glob("*.json"):
        package = json.loads(record.read_bytes())
        if not packed.isdisjoint(Path(sys.prefix, file) for file in package["files"]):
            texts = Path(package["extracted_package_dir"], "info", "licenses").rglob("*")
            name = f"{package['name']}-{package['version']}"
            yield Part(name, package["license"], sorted(filter(Path.is_file, texts)))


def _crates(cargo_metadata: Path) -> Iterator[Part]:
    """Those of others that the extension is built from."""
    metadata = json.loads(cargo_metadata.read_bytes())
    crates = {crate["id"]: crate for crate in metadata["packages"]}
    needs = {node["id"]: node["deps"] for node in metadata["resolve"]["nodes"]}
    used = [key for key, crate in crates.items() if crate["name"] == "penrose-bindings"]
    for key in used:
        linked = (it["pkg"] for it in needs[key] if any(not k["kind"] for k in it["dep_kinds"]))
        used += sorted(set(linked) - set(used))
    for crate in (crates[key] for key in used if crates[key]["source"]):
        texts = _texts_among(Path(crate["manifest_path"]).parent.iterdir())
        terms = "; ".join(filter(None, [crate["license"], *crate["authors"]]))
        yield Part(f"rust-{crate['name']}-{crate['version']}", terms, texts)


def _texts_among(files: Iterable[Path]) -> list[Path]:
    return sorted(it for it in files if _LICENSE_FILE.match(it.name) and it.is_file())
