"""A PDF page's own text and ruled lines, and whether it needs OCR."""

import ctypes
import math
import sys
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from typing import Any

from pypdfium2 import raw

from municipal.reading.printed.pieces import SIDE, Direction, Piece, Rect, around
from municipal.reading.printed.worker.strings import Letter, colour_name, cut

_THICKEST_RULE, _SHORTEST_RULE, _LARGEST_ICON = 3.6, 5.0, 16
_MOST_POINTS = 200  # a path with more is a drawing
_MOST_OBJECTS = 20_000
_MOST_RULES = 3_000
_WHOLE_PAGE = 0.85
_INVISIBLE = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)

String = tuple[Piece, list[Letter]]  # a style, and what is set in it


class PdfPage:
    def __init__(self, page: Any) -> None:
        self.page, self.text = page, page.get_textpage()
        left, bottom, right, top = page.get_bbox()
        self._scale = SIDE / max(right - left, top - bottom, 1)
        self._turns = -page.get_rotation() // 90 % 4
        sheet = Rect(left, -top, right, -bottom).turned(self._turns)
        self._corner = sheet.left, sheet.top
        self.box = Rect(0, 0, round(sheet.width * self._scale), round(sheet.height * self._scale))
        self.rules: list[Rect] = []
        self.drawings: list[Rect] = []  # pictures and outlines, which may show text
        self._is_covered = False
        self._survey()

    def pieces(self) -> list[Piece]:
        """The text that shows. A scanner's own reading lies hidden, and is too poor to use."""
        strings = (
            () if self._is_covered else _gathered(map(_upright_number, _gathered(self._strings())), down=True)
        )
        upright = [rule for rule in self.rules if rule.height > rule.width]
        level = [rule for rule in self.rules if rule.height <= rule.width]
        return [
            p
            for style, letters in strings
            for p in cut(letters, style, level if style.direction % 2 else upright)
        ]

    def _placed(self, left: float, bottom: float, right: float, top: float) -> Rect:
        """As the page is shown, with y growing downwards."""
        if self._turns:
            left, top, right, bottom = Rect(left, -top, right, -bottom).turned(self._turns)
        else:
            top, bottom = -top, -bottom
        (x, y), scale = self._corner, self._scale
        return Rect((left - x) * scale, (top - y) * scale, (right - x) * scale, (bottom - y) * scale)

    def _strings(self) -> Iterator[String]:
        """One for each text object."""
        rect, handle = raw.FS_RECTF(), self.text.raw
        objects: dict[bytes, tuple[int, list[Letter]]] = {}
        width, height, space = self.box.right, self.box.bottom, ""
        for index in range(self.text.count_chars()):
            code = raw.FPDFText_GetUnicode(handle, index)
            letter = chr(code) if 0 < code <= sys.maxunicode else "\ufffd"
            if letter.isspace():
                space = space if raw.FPDFText_IsGenerated(handle, index) else " "
            elif raw.FPDFText_GetLooseCharBox(handle, index, rect):
                box = self._placed(rect.left, rect.bottom, rect.right, rect.top)
                if 0 <= box.x <= width and 0 <= box.y <= height:
                    drawn_by = bytes(raw.FPDFText_GetTextObject(handle, index))
                    objects.setdefault(drawn_by, (index, []))[1].append(Letter(space + letter, box))
                space = ""
        for index, letters in objects.values():
            if raw.FPDFTextObj_GetTextRenderMode(raw.FPDFText_GetTextObject(handle, index)) not in _INVISIBLE:
                yield _in_order(self._style(index, letters), letters)

    def _style(self, index: int, letters: list[Letter]) -> Piece:
        handle, matrix, name = self.text.raw, raw.FS_MATRIX(), ctypes.create_string_buffer(128)
        raw.FPDFText_GetMatrix(handle, index, matrix)
        raw.FPDFText_GetFontInfo(handle, index, name, len(name), None)
        colour = [ctypes.c_uint() for _ in "rgba"]
        raw.FPDFText_GetFillColor(handle, index, *colour)
        font = name.value.decode(errors="replace").rpartition("+")[2] or "unnamed"
        is_outlined = raw.FPDFTextObj_GetTextRenderMode(raw.FPDFText_GetTextObject(handle, index))
        weight = 700 if is_outlined or "bold" in font.lower() else raw.FPDFText_GetFontWeight(handle, index)
        first, whole = letters[0].box, around(each.box for each in letters)
        size = abs(raw.FPDFText_GetFontSize(handle, index)) * math.hypot(matrix.c, matrix.d) * self._scale
        longer = max(first.width, first.height, 1)
        size = size if longer / 3 < size < 12 * longer else longer  # a Type 3 font has its own scale
        direction = (round(-math.atan2(matrix.b, matrix.a) / (math.pi / 2)) - self._turns) % 4
        if not direction and len(letters) > 1 and whole.height > max(1.7 * size, 1.5 * whole.width):
            direction = Direction.DOWN
        shade = colour_name(*(each.value for each in colour[:3]))
        return Piece("", whole, round(size, 1), direction, font, shade, weight if weight > 0 else 400)

    def _survey(self) -> None:
        has_text = False
        for each in islice(self.page.get_objects(max_depth=4), _MOST_OBJECTS):
            if each.type == raw.FPDF_PAGEOBJ_TEXT:
                has_text, self._is_covered = True, False
            elif each.type == raw.FPDF_PAGEOBJ_IMAGE:
                box = self._bounds(each)
                self.drawings.append(box)
                is_over_text = has_text and not raw.FPDFPageObj_HasTransparency(each)
                self._is_covered |= is_over_text and self.box.covered_by(box) > _WHOLE_PAGE
            elif each.type == raw.FPDF_PAGEOBJ_PATH:
                count, box = raw.FPDFPath_CountSegments(each), self._bounds(each)
                if count > 12:
                    self.drawings.append(box)
                short, long = sorted((box.width, box.height))
                is_icon = long < _SHORTEST_RULE or (short > _THICKEST_RULE and long < _LARGEST_ICON)
                if count <= _MOST_POINTS and len(self.rules) < _MOST_RULES and not is_icon:
                    self.rules += self._rules(each, count)

    def _bounds(self, each: Any) -> Rect:
        bounds, container = each.get_bounds(), each.container
        while container is not None:
            bounds, container = container.get_matrix().on_rect(*bounds), container.container
        return self._placed(*bounds)

    def _rules(self, path: Any, count: int) -> Iterator[Rect]:
        """Stroked lines, and the thin filled boxes that word processors draw instead."""
        fills, strokes = ctypes.c_int(), ctypes.c_int()
        raw.FPDFPath_GetDrawMode(path, fills, strokes)
        if count > 12 and not strokes and count % 5:  # the outline of a letter
            return
        for points in _subpaths(path, count):
            for xs, ys in (zip(*part, strict=True) for part in (pairwise(points) if strokes else [points])):
                rule = self._placed(min(xs), min(ys), max(xs), max(ys))
                short, long = sorted((rule.width, rule.height))
                if short <= _THICKEST_RULE and _SHORTEST_RULE <= long <= 2 * SIDE:
                    yield Rect(*(round(side, 1) for side in rule))


def _subpaths(path: Any, count: int) -> list[list[tuple[float, float]]]:
    matrix, container = path.get_matrix(), path.container
    while container is not None:
        matrix, container = matrix.multiply(container.get_matrix()), container.container
    subpaths: list[list[tuple[float, float]]] = []
    x, y = ctypes.c_float(), ctypes.c_float()
    for index in range(count):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        if not subpaths or raw.FPDFPathSegment_GetType(segment) != raw.FPDF_SEGMENT_LINETO:
            subpaths.append([])
        subpaths[-1].append(matrix.on_point(x.value, y.value))
    return subpaths


def _in_order(style: Piece, letters: list[Letter]) -> String:
    """Each as tall as its type, as a font's own boxes can be half as tall again."""
    half, turns = style.size / 2, style.direction
    if turns % 2:
        x = style.box.x
        fitted = [Letter(text, Rect(x - half, box.top, x + half, box.bottom)) for text, box, _ in letters]
    else:
        fitted = [
            Letter(text, Rect(box.left, box.y - half, box.right, box.y + half)) for text, box, _ in letters
        ]
    sign = 1 if turns < Direction.LEFT else -1
    return style, sorted(fitted, key=lambda each: sign * (each.box[turns % 2] + each.box[turns % 2 + 2]))


def _gathered(strings: Iterable[String], *, down: bool = False) -> list[String]:
    """Many files draw each letter by itself, and some twice for a shadow."""
    gathered: list[String] = []
    for style, letters in strings:
        if gathered and _is_set_alike(gathered[-1][0], style):
            before, own = gathered[-1]
            last, first, way = own[-1], letters[0], Direction.DOWN if down else before.direction
            if len(letters) == 1 and last.text[-1] == first.text[-1] and first.box.covered_by(last.box) > 0.6:
                continue
            may_run = all(
                len(run) == 1 or its.direction == way for its, run in (gathered[-1], (style, letters))
            )
            if may_run and _follows(last, first, way, style.size):
                own += letters
                gathered[-1] = before._replace(direction=way), own
                continue
        gathered.append((style, letters))
    return gathered


def _is_set_alike(one: Piece, other: Piece) -> bool:
    return (one.size, *one[4:]) == (other.size, *other[4:])


def _upright_number(string: String) -> String:
    """In vertical writing, 12 is set across the line as one letter."""
    style, letters = string
    if (
        len(letters) > 3
        or style.direction
        or not (text := "".join(each.text for each in letters)).strip().isdecimal()
    ):
        return string
    box = around(each.box for each in letters)
    return (style, [Letter(text, box)]) if box.width < 1.3 * style.size else string


def _follows(last: Letter, first: Letter, turns: int, size: float) -> bool:
    if (
        turns == Direction.DOWN
        and last.text[-1].isdigit()
        and first.text[-1].isdigit()
        and last.text.isascii()
    ):
        return False  # a column of numbers
    one, other = last.box.turned(turns), first.box.turned(turns)
    return abs(one.y - other.y) < size / 3 and -0.6 < (other.left - one.right) / size < 0.25
