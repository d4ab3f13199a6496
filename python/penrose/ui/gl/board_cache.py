"""Keeps the picture of the board, so that a tick of the timer does not draw every tile again.

The picture is kept as windows keep theirs, top row first and in BGRA order. A software renderer
then copies it, which is twenty times cheaper than converting it.
"""

from collections.abc import Callable

from pyglet import gl

from .resources import Texture


class BoardCache:
    def __init__(self) -> None:
        self._framebuffer = gl.GLuint()
        gl.glGenFramebuffers(1, self._framebuffer)
        self._picture = Texture(gl.GL_NEAREST)
        self._size = (0, 0)
        self._shows: object = None

    def show(self, subject: object, size: tuple[int, int], paint: Callable[[], None]) -> None:
        """Fill the window with the picture. For a new `subject`, `paint` draws it, upside down."""
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._framebuffer)
        if size != self._size:
            self._picture.bind()
            gl.glTexImage2D(
                gl.GL_TEXTURE_2D, 0, gl.GL_RGBA, *size, 0, gl.GL_BGRA, gl.GL_UNSIGNED_BYTE, None
            )
            gl.glFramebufferTexture(gl.GL_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, self._picture.id, 0)
        if (subject, size) != (self._shows, self._size):
            paint()
        self._shows, self._size = subject, size
        gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, 0)
        width, height = size
        flipped = (0, height, width, 0)
        gl.glBlitFramebuffer(0, 0, *size, *flipped, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, 0)
