"""A stand-in for Apple's libraries, on which pyglet's own Cocoa loops and view run on Linux."""

import os
import queue
import sys
import time
from contextlib import nullcontext
from importlib import import_module
from pathlib import Path
from types import ModuleType, SimpleNamespace
from unittest.mock import MagicMock

import pyglet

KEY_DOWN, APPLICATION_DEFINED, SCROLL_WHEEL = 10, 15, 22
MODIFIERS = ["AlphaShift", "Shift", "Control", "Alternate", "Command"]
CLASSES = {}


def event(kind, deliver=None, **fields):
    fields |= {"type": kind}
    getters = {name: lambda value=value: value for name, value in fields.items()}
    return SimpleNamespace(deliver=deliver, **getters)


class Subclass:
    def __init__(self, base, name):
        self._made = CLASSES[name] = type(name, (), {"alloc": classmethod(lambda made: made())})

    def method(self, encoding):
        return lambda function: setattr(self._made, function.__name__, function)


class Application:
    """NSApp. As there, a signal that another thread takes does not end its wait for an event."""

    def __init__(self):
        self.events = queue.Queue()
        self.delegate = self.timer = None

    def __getattr__(self, name):
        return lambda *_: None

    def setDelegate_(self, delegate):
        self.delegate = delegate

    def postEvent_atStart_(self, posted, at_start):
        self.events.put(posted)

    def nextEventMatchingMask_untilDate_inMode_dequeue_(self, mask, seconds, mode, dequeue):
        try:
            return self.events.get(timeout=seconds or 0)
        except queue.Empty:
            return None

    def sendEvent_(self, sent):
        sent.deliver(sent)

    def start_timer(self, interval, target, *_):
        self.timer = SimpleNamespace(interval=interval, target=target, invalidate=lambda: None)
        return self.timer

    def run(self):
        while self.timer:
            time.sleep(self.timer.interval)
            while not self.events.empty():
                if (waiting := self.events.get()).deliver:
                    self.sendEvent_(waiting)
            if self.timer:
                self.timer.target.updatePyglet_()

    def stop_(self, sender):
        self.timer = None

    def terminate_(self, sender):
        if getattr(self.delegate, "applicationShouldTerminate_", lambda _: 1)(self) == 1:
            self.delegate.applicationWillTerminate_(None)
            os._exit(0)


APP = Application()


def install(m1):
    """Until `pyglet.compat_platform` is set back, pyglet takes this for a Mac."""
    cocoapy = MagicMock(
        ObjCSubclass=Subclass,
        ObjCClass=lambda name: CLASSES.setdefault(name, MagicMock()),
        ObjCInstance=lambda instance: instance,
        send_super=lambda instance, *_: instance,
        AutoReleasePool=nullcontext,
        cfstring_to_string=str,
        NSApplicationDefined=APPLICATION_DEFINED,
    )
    for place, name in enumerate(MODIFIERS, 16):
        setattr(cocoapy, f"NS{name}KeyMask", 1 << place)
    cocoapy.NSFunctionKeyMask = 1 << 23
    CLASSES["NSApplication"] = SimpleNamespace(sharedApplication=lambda: APP)
    CLASSES["NSDate"] = SimpleNamespace(
        distantFuture=lambda: 1e6, dateWithTimeIntervalSinceNow_=lambda seconds: seconds
    )
    CLASSES["NSTimer"] = SimpleNamespace(
        scheduledTimerWithTimeInterval_target_selector_userInfo_repeats_=APP.start_timer
    )
    other = "otherEventWithType_location_modifierFlags_timestamp_windowNumber_context_subtype"
    CLASSES["NSEvent"] = SimpleNamespace(**{f"{other}_data1_data2_": lambda kind, *_: event(kind)})

    # These two packages' own __init__.py would load Apple's libraries. Their modules are real.
    for name in ("libs.darwin", "window.cocoa"):
        package = sys.modules[f"pyglet.{name}"] = ModuleType(f"pyglet.{name}")
        package.__path__ = [str(Path(pyglet.__file__).parent.joinpath(*name.split(".")))]
    darwin = sys.modules["pyglet.libs.darwin"]
    darwin.cocoapy, darwin.__getattr__ = cocoapy, lambda name: getattr(cocoapy, name)
    del cocoapy.quartzkey
    sys.modules["pyglet.libs.darwin.cocoapy"] = cocoapy
    sys.modules["pyglet.libs.darwin.cocoapy.runtime"] = cocoapy
    cocoapy.get_chip_model = lambda: ""
    pyglet.options.osx_alt_loop = m1
    pyglet.compat_platform = "darwin"


class Mac:
    """What a player does, as the events that pyglet's view gets."""

    def __init__(self, native):
        self._view = view = import_module("pyglet.window.cocoa.pyglet_view").PygletView()
        view._window = native
        view.convertPoint_fromView_ = lambda point, _: point
        view.convertRectToBacking_ = lambda rect: rect

    def press(self, code, characters, held="", with_option=None):
        flags = sum(1 << MODIFIERS.index(name) + 16 for name in held.split())
        pressed = event(
            KEY_DOWN,
            self._view.keyDown_,
            isARepeat=False,
            keyCode=code,
            characters=with_option or characters,
            charactersIgnoringModifiers=characters,
            modifierFlags=flags,
        )
        APP.events.put(pressed)

    def scroll(self, distance, by_trackpad):
        scrolled = event(
            SCROLL_WHEEL,
            self._view.scrollWheel_,
            locationInWindow=SimpleNamespace(x=400, y=300),
            deltaX=0,
            deltaY=distance / 10 if by_trackpad else distance,
            scrollingDeltaY=distance,
            hasPreciseScrollingDeltas=by_trackpad,
        )
        APP.events.put(scrolled)

    def quit(self):
        APP.events.put(event(KEY_DOWN, APP.terminate_))
