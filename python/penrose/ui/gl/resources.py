"""Thin wrappers for shader programs and textures."""

import ctypes
from importlib.resources import files

import numpy as np
from numpy.typing import ArrayLike
from pyglet import gl
from pyglet.graphics.shader import Shader, ShaderProgram

from penrose.ui.toolkit.graphics import symbols

ROW = 4096

_SHARED = {
    "ROW": ROW,
    "SYMBOL_COUNT": len(symbols.INDEX),
    "SYMBOL_EXTENT": symbols.EXTENT,
}
_SETTERS = {1: gl.glUniform1fv, 2: gl.glUniform2fv, 3: gl.glUniform3fv, 4: gl.glUniform4fv}


class Texture:
    def __init__(self, filtering: int) -> None:
        self.id = gl.GLuint()
        gl.glGenTextures(1, self.id)
        self.bind()
        for name in (gl.GL_TEXTURE_MIN_FILTER, gl.GL_TEXTURE_MAG_FILTER):
            gl.glTexParameteri(gl.GL_TEXTURE_2D, name, filtering)

    def bind(self, unit: int = 0) -> None:
        gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
        gl.glBindTexture(gl.GL_TEXTURE_2D, self.id)

    def delete(self) -> None:
        gl.glDeleteTextures(1, self.id)


class SymbolTexture(Texture):
    def __init__(self) -> None:
        super().__init__(gl.GL_LINEAR)
        field = symbols.atlas()
        height, width = field.shape
        pixels = (gl.GL_RED, gl.GL_FLOAT, field.ctypes.data)
        gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, gl.GL_R32F, width, height, 0, *pixels)


class DataTexture(Texture):
    """An array of four floats a texel, which shaders read with `texel`."""

    def __init__(self, texels: np.ndarray) -> None:
        super().__init__(gl.GL_NEAREST)
        size = (min(len(texels), ROW), -(-len(texels) // ROW))
        gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, gl.GL_RGBA32F, *size, 0, gl.GL_RGBA, gl.GL_FLOAT, None)
        self.update(texels, range(len(texels)))

    def update(self, texels: np.ndarray, changed: range) -> None:
        self.bind()
        for start in range(changed.start // ROW * ROW, changed.stop, ROW):
            row = np.ascontiguousarray(texels[start : start + ROW], np.float32)
            pixels = (gl.GL_RGBA, gl.GL_FLOAT, row.ctypes.data)
            gl.glTexSubImage2D(gl.GL_TEXTURE_2D, 0, 0, start // ROW, len(row), 1, *pixels)


class Program:
    """The shaders NAME.vert and NAME.frag. They draw quads, and take no vertex attributes."""

    def __init__(self, name: str, **constants: float) -> None:
        folder = files(__package__) / "shaders"
        defines = "".join(f"#define {k} {v}\n" for k, v in (_SHARED | constants).items())
        head = f"#version 330 core\n{defines}{(folder / 'shared.glsl').read_text('utf-8')}"
        self._program = ShaderProgram(
            Shader(head + (folder / f"{name}.vert").read_text("utf-8"), "vertex"),
            Shader(head + (folder / f"{name}.frag").read_text("utf-8"), "fragment"),
        )
        self._locations: dict[str, int] = {}
        self._tuples: dict[str, object] = {}
        self._vertex_array = gl.GLuint()
        gl.glGenVertexArrays(1, self._vertex_array)

    def draw(self, quads: int, textures: dict[str, Texture], **uniforms: ArrayLike) -> None:
        """A uniform is a float, a vector, or a list of vectors."""
        self._program.use()
        for unit, (name, texture) in enumerate(textures.items()):
            texture.bind(unit)
            gl.glUniform1i(self._location(name), unit)
        for name, value in uniforms.items():
            # A program keeps its uniforms, and most are the same from one draw to the next.
            if isinstance(value, tuple) and self._tuples.get(name) == value:
                continue
            self._tuples[name] = value if isinstance(value, tuple) else None
            values = np.array(value, np.float32, ndmin=2)
            pointer = values.ctypes.data_as(ctypes.POINTER(ctypes.c_float))
            _SETTERS[values.shape[1]](self._location(name), len(values), pointer)
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFunc(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA)
        gl.glBindVertexArray(self._vertex_array)
        gl.glDrawArrays(gl.GL_TRIANGLES, 0, 6 * quads)

    def _location(self, name: str) -> int:
        if name not in self._locations:
            self._locations[name] = gl.glGetUniformLocation(self._program.id, name.encode())
        return self._locations[name]
