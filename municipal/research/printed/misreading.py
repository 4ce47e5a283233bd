"""Positioned text as OCR gives it on a bad day."""

from collections.abc import Iterator
from random import Random

from municipal.reading.printed.pieces import Direction, Piece, PrintedPage, Rect, TextOrigin

_MISSED_BULLETS = "●■◆★☆○※"
_STRAY = "品三田大人山小ロニ乙米日"
_LARGE = 40  # units


def misread(page: PrintedPage, random: Random) -> PrintedPage:
    """Sizes and places waver, lines break, short ones such as labels are lost, and drawings are read."""
    kept = (piece for piece in page.pieces if random.random() > 0.08 * (len(piece.text) < 4))
    pieces = [_as_read(part, random) for piece in kept for part in _broken(piece, random)]
    for _ in range(random.choice((0, 0, 1, 3))):
        x, y, size = random.uniform(0, 650), random.uniform(0, 900), random.uniform(12, 60)
        box = Rect(x, y, x + size, y + size)
        if not any(box.covered_by(piece.box) for piece in pieces):
            pieces.append(Piece(random.choice(_STRAY), box, size, score=random.uniform(0.6, 1)))
    return page._replace(origin=TextOrigin.OCR, pieces=pieces, rules=page.rules * (random.random() < 0.8))


def _broken(piece: Piece, random: Random) -> Iterator[Piece]:
    text, box = piece.text, piece.box
    at = random.randrange(len(text))
    if random.random() > 0.1 or piece.direction != Direction.RIGHT or not text[max(at - 1, 0) : at].isalpha():
        yield piece
        return
    x = box.left + box.width * at / len(text)
    yield piece._replace(text=text[:at], box=box._replace(right=x))
    yield piece._replace(text=text[at:], box=box._replace(left=x))


def _as_read(piece: Piece, random: Random) -> Piece:
    text, size = piece.text, piece.size
    score = min(piece.score, 1 - random.random() ** 9 / 2)
    if text[0] in _MISSED_BULLETS and random.random() < 0.4:
        text = text[1:] or text
    if random.random() < 0.5 and not text.isascii() and size < _LARGE:
        text = text.replace(" ", "") or text
    at = random.randrange(len(text))
    if random.random() < (0.1 if size > _LARGE else 0.02) and not text[at].isdigit():
        # The recogniser is often sure of a wrong letter.
        text, score = text[:at] + random.choice(_STRAY) + text[at + 1 :], min(random.uniform(0.3, 1.3), score)
    x, y = (random.gauss(0, 0.05) * size for _ in "xy")
    box = Rect(piece.box.left + x, piece.box.top + y, piece.box.right + x, piece.box.bottom + y)
    size *= random.gauss(1, 0.07) * (1.35 if random.random() < 0.04 else 1)
    weight = random.choice((400, piece.weight, piece.weight))
    return piece._replace(text=text, box=box, size=size, font="", weight=weight, score=score)
