"""Keeps the picture of the board, so that a tick of the timer does not draw every tile again."""

from collections.abc import Callable

from pyglet import gl


class Backdrop:
    def __init__(self) -> None:
        self._framebuffer, self._pixels = gl.GLuint(), gl.GLuint()
        gl.glGenFramebuffers(1, self._framebuffer)
        gl.glGenRenderbuffers(1, self._pixels)
        self._size = (0, 0)
        self._shows: object = None

    def show(self, subject: object, size: tuple[int, int], paint: Callable[[], None]) -> None:
        """Fill the window with what `paint` draws. It is called only if `subject` has changed."""
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._framebuffer)
        if size != self._size:
            gl.glBindRenderbuffer(gl.GL_RENDERBUFFER, self._pixels)
            gl.glRenderbufferStorage(gl.GL_RENDERBUFFER, gl.GL_RGBA8, *size)
            gl.glFramebufferRenderbuffer(
                gl.GL_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, gl.GL_RENDERBUFFER, self._pixels
            )
        if (subject, size) != (self._shows, self._size):
            paint()
        self._shows, self._size = subject, size
        gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, 0)
        whole = (0, 0, *size)
        gl.glBlitFramebuffer(*whole, *whole, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, 0)
