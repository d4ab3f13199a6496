"""A progress bar on stderr."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar(total: int, unit: str, shows: bool) -> Iterator[Callable[[int], object] | None]:
    """Gives a function to tell how many are done, if the bar shows."""
    if not shows:
        yield None
        return
    from tqdm.auto import tqdm  # Slow to load, and seldom needed.

    with tqdm(total=total, unit=f" {unit}") as bar:
        yield lambda done: bar.update(done - bar.n)
        bar.update(total - bar.n)
