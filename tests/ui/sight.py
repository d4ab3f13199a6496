"""What a player sees: how colors compare, and what the layers paint."""

from typing import NamedTuple

import numpy as np

NORMAL = np.eye(3)
# Machado, Oliveira and Fernandes (2009), at full severity, in linear RGB.
DICHROMATS = {
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def _xyz(color, eye):
    color = np.array(color[:3])
    linear = np.where(color <= 0.04045, color / 12.92, ((color + 0.055) / 1.055) ** 2.4)
    return TO_XYZ @ np.clip(np.dot(eye, linear), 0, 1)


def contrast(first, second, eye=NORMAL):
    """The ratio that WCAG defines."""
    darker, lighter = sorted(_xyz(color, eye)[1] for color in (first, second))
    return (lighter + 0.05) / (darker + 0.05)


def difference(first, second, eye=NORMAL):
    """The distance in CIELAB, where about 2 can just be seen."""
    x, y, z = np.subtract(*(np.cbrt(_xyz(c, eye) / TO_XYZ.sum(axis=1)) for c in (first, second)))
    return np.linalg.norm([116 * y, 500 * (x - y), 200 * (y - z)])


class Text(NamedTuple):
    words: str
    ink: object  # The rectangle that the letters take up.
    room: object
    clip: object
    contrast: float


class Recorder:
    """A canvas that notes each line of text, and its contrast with the boxes painted under it."""

    def __init__(self, player, layer=None):
        self.text_width = player.host.text_width
        self.texts, self.scenes, self._boxes, self._clip = [], [], [], None
        self._background = player.app.theme.background
        player.app.stack.arrange()
        (layer or player.app.stack).draw(self, player.app.theme)

    @property
    def words(self):
        return " ".join(text.words for text in self.texts)

    def box(self, rect, color, radius=0, *, blur=0):
        self._boxes.append((rect, color))

    def frame(self, *_):
        pass

    symbol = frame

    def clip(self, rect):
        self._clip = rect

    def scene(self, scene, theme, now=0):
        self.scenes.append(scene)

    def text(self, text, rect, font, color, align="left"):
        if text:
            ink = rect.aligned(self.text_width(text, font), align)
            paper = self._background
            for box, paint in self._boxes:
                if box.contains(*ink.center):
                    paper = _over(paint, paper)
            ink, ratio = ink.centered(ink.width, font.size), contrast(_over(color, paper), paper)
            self.texts.append(Text(text, ink, rect, self._clip, ratio))


def _over(paint, paper):
    return np.multiply(paint[:3], paint.alpha) + np.multiply(paper[:3], 1 - paint.alpha)
