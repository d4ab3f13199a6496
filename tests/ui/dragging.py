"""The other end of a drag on X11: a client that speaks XDND as a file manager does."""

from ctypes import POINTER, byref, c_ubyte, c_ulong, cast

from .desktop import wait_for

URI_LIST = "text/uri-list"
VERSION = 5


def drag_onto(window, data, types=(URI_LIST,)):
    """Offers `data`, or for None refuses to hand any over. Returns whether the drop was taken."""
    from pyglet.libs.x11 import xlib

    display, target = xlib.XOpenDisplay(window.desktop.display.encode()), int(window.id)
    source = xlib.XCreateSimpleWindow(display, xlib.XDefaultRootWindow(display), *[1] * 4, 0, 0, 0)

    def atom(name):
        return xlib.XInternAtom(display, name.encode(), False)

    def put(owner, name, kind, bits, values):
        data = cast(values, POINTER(c_ubyte))
        xlib.XChangeProperty(display, owner, name, kind, bits, 0, data, len(values))

    def send(to, event):
        xlib.XSendEvent(display, to, False, 0, byref(event))
        xlib.XFlush(display)

    def tell(name, *values):
        event = xlib.XEvent()
        message = event.xclient
        message.type, message.window, message.format = xlib.ClientMessage, target, 32
        message.message_type = atom(name)
        message.data.l[: len(values) + 1] = source, *values
        send(target, event)

    def hand_over(request):
        event = xlib.XEvent()
        answer = event.xselection
        answer.type, answer.requestor = xlib.SelectionNotify, request.requestor
        answer.selection, answer.target = request.selection, request.target
        if data is not None:
            answer.property = request.property
            put(request.requestor, request.property, request.target, 8, data)
        send(request.requestor, event)

    def heard(name):
        event = xlib.XEvent()
        while xlib.XPending(display):
            xlib.XNextEvent(display, byref(event))
            if event.type == xlib.SelectionRequest:
                hand_over(event.xselectionrequest)
            elif event.type == xlib.ClientMessage and event.xclient.message_type == atom(name):
                return list(event.xclient.data.l)
        return None

    try:
        assert atom("XdndAware") in _properties(xlib, display, target)
        offered = [atom(name) for name in types]
        put(source, atom("XdndTypeList"), atom("ATOM"), 32, (c_ulong * len(offered))(*offered))
        xlib.XSetSelectionOwner(display, atom("XdndSelection"), source, xlib.CurrentTime)
        tell("XdndEnter", VERSION << 24 | (len(offered) > 3), *offered[:3])
        tell("XdndPosition", 0, 300 << 16 | 300, xlib.CurrentTime, atom("XdndActionCopy"))
        status = wait_for(lambda: heard("XdndStatus"), lambda: "an answer to the drag")
        assert status[1] & 1 == (URI_LIST in types)
        tell("XdndDrop", 0, xlib.CurrentTime)
        sender, taken, *_ = wait_for(lambda: heard("XdndFinished"), lambda: "the end of the drop")
        assert sender == target
        return bool(taken & 1)
    finally:
        xlib.XCloseDisplay(display)


def _properties(xlib, display, window):
    count = xlib.c_int()
    return xlib.XListProperties(display, window, byref(count))[: count.value]
