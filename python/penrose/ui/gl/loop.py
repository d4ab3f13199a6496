"""pyglet's event loop, made to behave alike on every system."""

from collections.abc import Callable

import pyglet

from .interrupt import deferred_interrupt, woken_by_signals

_TIMER_SECONDS = 1 / 60


class _Mailbox(pyglet.event.EventDispatcher):
    def on_mail(self, action: Callable[[], None]) -> None:
        action()
        # On Windows and macOS the loop has worked out its sleep already, without the timers
        # that the action has just set.
        pyglet.app.platform_event_loop.notify()


_Mailbox.register_event_type("on_mail")
_MAILBOX = _Mailbox()


def post(action: Callable[[], None]) -> None:
    """Run `action` on the loop's thread. Any thread may ask."""
    pyglet.app.platform_event_loop.post_event(_MAILBOX, "on_mail", action)


def run(begin: Callable[[], None]) -> None:
    """Call `begin`, then handle events until `pyglet.app.exit` or Ctrl-C. It draws no frames."""
    loop = pyglet.app.event_loop
    with (
        deferred_interrupt(lambda: post(pyglet.app.exit)),
        woken_by_signals(pyglet.app.platform_event_loop.notify),
    ):
        begin()
        if type(loop).__name__ == "CocoaAlternateEventLoop":
            # This loop, which M1 Macs get, runs off a timer that spins without an interval.
            # It takes the interval for a frame rate too.
            loop.push_handlers(on_enter=lambda: loop.clock.unschedule(loop._redraw_windows))
            pyglet.app.run(_TIMER_SECONDS)
        else:
            pyglet.app.run(None)
