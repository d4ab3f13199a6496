"""Passing remarks for the status line."""

from .host import Host

REMARK_SECONDS = 5.0
WARNING_SECONDS = 10.0


class Messages:
    """A remark answers what the player just did, so it shows at once. Warnings wait for it."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._remarks: list[str] = []
        self._warnings: list[str] = []

    @property
    def current(self) -> str | None:
        if self._remarks:
            return self._remarks[0]
        return self._warnings[0] if self._warnings else None

    def remark(self, sentence: str, seconds: float = REMARK_SECONDS) -> None:
        self.drop_remarks()
        self._show(self._remarks, sentence, seconds)

    def remark_in_turn(self, sentences: list[str]) -> None:
        self.drop_remarks()
        for turn, sentence in enumerate(sentences, 1):
            self._show(self._remarks, sentence, WARNING_SECONDS * turn)

    def drop_remarks(self) -> None:
        self._remarks = []
        self._host.redraw()

    def warn(self, sentence: str) -> None:
        self._show(self._warnings, sentence, WARNING_SECONDS * (len(self._warnings) + 1))

    def _show(self, queue: list[str], sentence: str, seconds: float) -> None:
        # The name of a file can hold what no font draws and no encoding writes.
        sentence = "".join(c if c.isprintable() or c == "\n" else "?" for c in sentence)

        def expire() -> None:
            queue.remove(sentence)
            self._host.redraw()

        queue.append(sentence)
        self._host.call_later(seconds, expire)
        self._host.redraw()
