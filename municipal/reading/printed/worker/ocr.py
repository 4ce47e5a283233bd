"""The text and ruled lines of a picture, by the detector and the recogniser that ship with RapidOCR."""

import math
from collections.abc import Iterable, Iterator, Sequence
from importlib.metadata import distribution
from itertools import pairwise
from statistics import median
from typing import Any, NamedTuple

import cv2
import numpy as np
import onnxruntime  # type: ignore[import-untyped]

from municipal.reading.printed.pieces import SIDE, Direction, Piece, PrintedPage, Rect, TextOrigin, around
from municipal.reading.printed.worker.ink import find_rules, ink_of, stroke_of
from municipal.reading.printed.worker.outlines import Outline, in_whole_lines, outlines_in, skew_of
from municipal.reading.printed.worker.spelling import Read, Speller
from municipal.reading.printed.worker.strings import Letter, cut

# The longer side at which the detector looks. It breaks up large type unless the page is made small.
_COARSE, _FINE, _FINEST = (448, 256), 1408, 1792
_DISPLAY_TYPE, _LEAST_DISPLAY = 38, 22  # units: the height of its outline, and of its ink
_SMALL_TYPE, _CROWDED = 13, 120  # the usual height of a box, and how many, on a page that needs a closer look
_BOLD = 1.24  # times the usual stroke
_LEAST_SCORE = 0.6
_STRIP, _LONGEST_STRIP, _PIXELS_A_STEP = 48, 4800, 8  # pixels of the recogniser's input
_TURNED_STRIP = 192  # pixels of the input that tells which way up a line is


class Found(NamedTuple):
    """One line, as the detector outlined it."""

    box: Rect
    style: Piece
    letters: list[Letter]
    stroke: float

    @property
    def score(self) -> float:
        return sum(each.score for each in self.letters) / max(len(self.letters), 1)


class Ocr:
    def __init__(self) -> None:
        cv2.setNumThreads(1)
        self._detector = _network("PP-OCRv6_det_small")
        self._recogniser = _network("PP-OCRv6_rec_small")
        self._turner = _network("ch_ppocr_mobile_v2.0_cls_mobile")
        alphabet = self._recogniser.get_modelmeta().custom_metadata_map["character"].splitlines()
        self._speller = Speller(["", *alphabet, " "])

    def read(self, picture: Any) -> PrintedPage:
        """`picture` is an array of blue, green and red."""
        scale = SIDE / max(picture.shape[:2])
        outlines = self._detect(picture, _FINE)
        if len(outlines) > _CROWDED and median(min(each[2:4]) for each in outlines) * scale < _SMALL_TYPE:
            outlines = self._detect(picture, _FINEST)
        outlines = in_whole_lines(outlines)
        is_flipped = self._is_upside_down(picture, outlines)
        lines = [self._line(picture, outline, is_flipped) for outline in outlines]
        lines = self._with_display_type(lines, picture, is_flipped)
        lines = _trimmed([line for line in lines if line.score >= _LEAST_SCORE])
        rules = find_rules(picture, [line.box for line in lines])
        pieces = [piece for line in _weighed(lines) for piece in cut(line.letters, line.style, rules)]
        height, width = (round(side * scale) for side in picture.shape[:2])
        return PrintedPage(width, height, TextOrigin.OCR, pieces, rules, skew_of(outlines))

    def headlines(self, picture: Any, known: Sequence[Piece]) -> list[Piece]:
        """The large type that a page shows besides its own text, as a picture or in outlines."""
        lines = self._with_display_type([], picture, False)
        drawn = (line for line in lines if sum(line.box.covered_by(piece.box) for piece in known) < 0.2)
        return [piece for line in drawn if line.score > 0.85 for piece in cut(line.letters, line.style, ())]

    def _with_display_type(self, lines: list[Found], picture: Any, is_flipped: bool) -> list[Found]:
        """Large type is outlined again on small copies, where it does not fall apart."""
        scale = SIDE / max(picture.shape[:2])
        for outline in (each for side in _COARSE for each in self._detect(picture, side)):
            box = outline.box(scale)
            own = [line for line in lines if _overlap(line.box, box)]
            margin = min(box.width, box.height) / 2
            small = [line.box.grown(margin, margin) for line in own if line.style.size < _LEAST_DISPLAY]
            is_small_type = bool(small) and len(small) == len(own) and box.covered_by(around(small)) > 0.97
            if 2 * margin > _DISPLAY_TYPE and not is_small_type:
                new = self._line(picture, outline, is_flipped)
                if _reads_better(new, own):
                    lines = [*(line for line in lines if not _overlap(line.box, box)), new]
        return lines

    def _detect(self, picture: Any, side: int) -> list[Outline]:
        height, width = picture.shape[:2]
        size = [max(32, round(each * side / max(height, width) / 32) * 32) for each in (width, height)]
        small = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
        chances = _run(self._detector, small)[0]
        return list(outlines_in(chances, (width / size[0], height / size[1])))

    def _is_upside_down(self, picture: Any, outlines: list[Outline]) -> bool:
        """By the vote of a few lines of middling length. A page that lies on its side may be so too."""
        some = sorted(outlines, key=lambda each: abs(max(each[2:4]) / min(each[2:4]) - 6))[:7]
        strips = (np.ascontiguousarray(np.rot90(each.strip(picture), _is_tall(each))) for each in some)
        votes = (_run(self._turner, cv2.resize(each, (_TURNED_STRIP, _STRIP)))[1] > 0.9 for each in strips)
        return bool(sum(votes) > 0.7 * len(some))

    def _line(self, picture: Any, outline: Outline, is_flipped: bool) -> Found:
        turns, level = _is_tall(outline) + 2 * is_flipped, outline.strip(picture)
        strip = np.ascontiguousarray(np.rot90(level, turns))
        read = self._recognise(strip)
        if turns == Direction.DOWN and len(read) < 3:  # one digit, or 土 over 曜, is tall too
            other = self._recognise(level)
            if _worth(each.chance for each in other) > _worth(each.chance for each in read) - 0.1:
                strip, read, turns = level, other, Direction.RIGHT
        box = outline.box(SIDE / max(picture.shape[:2]))
        top, bottom, colour = ink_of(strip, _pitch(read) * strip.shape[1])
        inked = strip[max(int(top * len(strip)) - 2, 0) : int(bottom * len(strip)) + 3]
        frame = box.turned(turns)
        ink = frame._replace(top=frame.top + top * frame.height, bottom=frame.top + bottom * frame.height)
        style = Piece("", box, round(float(ink.height), 1), turns, colour=colour)
        return Found(box, style, list(_placed(read, ink, turns)), stroke_of(inked))

    def _recognise(self, strip: Any) -> list[Read]:
        """The steps run from 0 to 1."""
        width = min(max(round(_STRIP * strip.shape[1] / len(strip)), _STRIP // 2), _LONGEST_STRIP)
        # Averaged, or the dots of a screen and the thin outline of a large letter would come out as noise.
        way = cv2.INTER_AREA if len(strip) > _STRIP else cv2.INTER_LINEAR
        scaled = cv2.resize(strip, (width, _STRIP), interpolation=way)
        read = self._speller.read(_run(self._recogniser, scaled))
        return [each._replace(step=min(each.step * _PIXELS_A_STEP / width, 1.0)) for each in read]


def _network(name: str) -> Any:
    """Straight from its file, as importing RapidOCR would add an eighth to the time of a page."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 4
    path = distribution("rapidocr").locate_file(f"rapidocr/models/{name}.onnx")
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])


def _run(network: Any, picture: Any) -> Any:
    batch = np.ascontiguousarray(((picture.astype(np.float32) / 255 - 0.5) / 0.5).transpose(2, 0, 1)[None])
    return network.run(None, {network.get_inputs()[0].name: batch})[0][0]


def _pitch(read: list[Read]) -> float:
    """The usual way from one letter of full width to the next, as a share of the line; 0 if unknown."""
    steps = [b.step - a.step for a, b in pairwise(read) if not (a.letter.isascii() or b.letter.isascii())]
    return median(steps) if len(steps) > 1 else 0


def _is_tall(outline: Outline) -> bool:
    return outline.height >= 1.5 * outline.width


def _overlap(one: Rect, other: Rect) -> bool:
    return max(one.covered_by(other), other.covered_by(one)) > 0.5


def _reads_better(new: Found, old: list[Found]) -> bool:
    """One line is better than its pieces."""
    worth, *others = (  # a drawing is often read as punctuation
        _worth(each.score for each in line.letters if each.text[-1].isalnum() or each.text[-1] in "/.:")
        for line in (new, *old)
    )
    is_better = worth > (0.9 if len(old) > 1 else 1.05) * sum(max(each, 0) for each in others)
    return is_better and new.score >= 0.8 and new.style.size > _LEAST_DISPLAY


def _trimmed(lines: list[Found]) -> list[Found]:
    """A large line's margin may take in the first letter of a smaller one, which is then read twice."""
    for line in (line for line in lines if line.style.size > _LEAST_DISPLAY and len(line.letters) > 1):
        last = line.letters[-1]
        firsts = (other.letters[0] for other in lines if other is not line)
        if any(
            first.text.lower() == last.text[-1].lower() and first.box.covered_by(last.box) > 0.6
            for first in firsts
        ):
            line.letters.pop()
    return lines


def _weighed(lines: list[Found]) -> Iterator[Found]:
    """A newsletter's headings are often no larger than its text, but bold."""
    usual = median([line.stroke for line in lines if len(line.letters) > 2] or [math.inf])
    for line in lines:
        is_bold = line.stroke > _BOLD * usual and len(line.letters) > 2
        yield line._replace(style=line.style._replace(weight=700)) if is_bold else line


def _worth(chances: Iterable[float]) -> float:
    """A letter counts for its chance of being right, less twice its chance of being wrong."""
    return sum(3 * chance - 2 for chance in chances)


def _placed(read: list[Read], line: Rect, turns: int) -> Iterator[Letter]:
    """The recogniser says only roughly where a letter is, so each gets a generous box."""
    space, half = "", line.height * 0.55
    for text, place, score in read:
        if text.isspace():
            space = " "
            continue
        x = line.left + place * line.width
        box = Rect(max(x - half, line.left), line.top, min(x + half, line.right), line.bottom)
        yield Letter(
            space + text,
            Rect(*map(float, box.turned(-turns))),
            min(score, 1.0) if text.isalnum() else max(score, 0.9),
        )
        space = ""
