"""What an OCR engine gives."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Word:
    """A word that OCR has read.

    In pixels, from the top left. An engine that does not part words gives a run of them as one.
    """

    text: str
    left: float
    right: float
    baseline: float
    size: float  # of its line's type
    is_sure: bool


@dataclass(frozen=True)
class Recognition:
    """The words stand on the picture once that is turned anticlockwise about its centre by `angle`."""

    words: tuple[Word, ...] = ()
    angle: float = 0.0
    centre: tuple[float, float] = (0.0, 0.0)  # of the turned picture

    @property
    def sure_characters(self) -> int:
        return sum(len(word.text) for word in self.words if word.is_sure)

    @property
    def certainty(self) -> float:
        return self.sure_characters / (sum(len(word.text) for word in self.words) or 1)


def is_level(text: str, width: float, height: float) -> bool:
    """Whether text runs across the page. The engines read lines that run down it in the wrong order."""
    return width > height or len(text) < 4
