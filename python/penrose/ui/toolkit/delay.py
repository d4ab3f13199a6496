"""A wait after which something is to be shown."""

from .host import Host


class Delay:
    """It asks for a frame when it is over, since no other may come."""

    def __init__(self, host: Host, seconds: float) -> None:
        self._host, self._seconds = host, seconds
        self._starts = 0
        self.is_over = False

    def start(self) -> None:
        self._starts += 1
        self.is_over, this_start = False, self._starts

        def end() -> None:
            if self._starts == this_start:
                self.is_over = True
                self._host.redraw()

        self._host.call_later(self._seconds, end)
