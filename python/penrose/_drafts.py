"""Hidden files that take the place of another once they are whole."""

import os
import re
import secrets
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

if sys.platform != "win32":
    import fcntl

# Windows replaces no file that is open, if only in a virus scanner.
_SECONDS_BETWEEN_TRIES = (0.01, 0.02, 0.04, 0.08, 0.15, 0.3, 0.4, 0.5)


def is_draft(path: object) -> bool:
    """Or the marker of one."""
    return re.search(r"\.[0-9a-f]{8}\.(tmp|use)$", str(path)) is not None


@contextmanager
def draft_of(target: Path) -> Iterator[BinaryIO]:
    stem = f".{target.name[:40]}."
    _sweep(target.parent, stem)
    draft = target.with_name(f"{stem}{secrets.token_hex(4)}.tmp")
    with ExitStack() as claim:
        claim.callback(_discard, draft)
        with _create(draft, claim) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(target, draft)
        for seconds in _SECONDS_BETWEEN_TRIES:
            with suppress(PermissionError):
                draft.replace(target)
                return
            time.sleep(seconds)
        draft.replace(target)


def _create(draft: Path, claim: ExitStack) -> BinaryIO:
    """No sweep takes the draft, even once it is closed, until `claim` or this process ends."""
    if sys.platform == "win32":
        # An open file cannot be deleted, but nor can it be renamed, so a marker stays open instead.
        claim.callback(_discard, marker := draft.with_suffix(".use"))
        claim.enter_context(marker.open("xb"))
        return draft.open("xb")
    else:
        while True:
            locked = claim.enter_context(draft.open("xb"))
            with suppress(OSError):  # A disk that has no locks is never swept.
                fcntl.flock(locked, fcntl.LOCK_EX)
            if draft.exists():  # Or else a sweep came before the lock.
                return os.fdopen(os.dup(locked.fileno()), "wb")


def _sweep(folder: Path, stem: str) -> None:
    """Removes the drafts of runs that were killed."""
    with suppress(OSError):
        listed = os.listdir(folder)  # noqa: PTH208 - a Path for each is slow in a large folder
        names = (name for name in listed if name[: -len("01234567.tmp")] == stem)
        for name in filter(is_draft, names):
            draft = (folder / name).with_suffix(".tmp")
            with suppress(OSError), ExitStack() as claim:
                if sys.platform == "win32":
                    draft.with_suffix(".use").unlink(missing_ok=True)
                else:
                    claim.callback(os.close, held := os.open(draft, os.O_NONBLOCK | os.O_NOFOLLOW))
                    fcntl.flock(held, fcntl.LOCK_SH | fcntl.LOCK_NB)
                _discard(draft)


def _discard(path: Path) -> None:
    with suppress(OSError):
        try:
            path.unlink()
        except PermissionError:
            path.chmod(0o600)  # Windows deletes no file that is read-only.
            path.unlink()
