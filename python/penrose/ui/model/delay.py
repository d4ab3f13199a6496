"""A wait after which something is to be shown."""

from ..host import Host


class Delay:
    """The timer says when it is over. The clock might disagree, and no other frame may come."""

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
