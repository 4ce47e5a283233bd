"""A sheet to set type on, which gives positioned text as a PDF or as OCR would."""

from municipal.reading.printed.pieces import SIDE, Direction, Piece, PrintedPage, Rect, TextOrigin

WIDTH, MARGIN = 707, 40


def length(text: str, size: float) -> float:
    return size * sum(0.55 if letter.isascii() else 1 for letter in text)


def wrapped(text: str, size: float, room: float) -> list[str]:
    lines = [""]
    for letter in text:
        if length(lines[-1] + letter, size) > room and letter not in "。、）":
            lines.append("")
        lines[-1] += letter
    return lines


class Paper:
    def __init__(self) -> None:
        self.pieces: list[Piece] = []
        self.rules: list[Rect] = []

    def put(
        self, text: str, x: float, y: float, size: float, *, colour: str = "", weight: int = 400
    ) -> float:
        """Returns where the text ends."""
        box = Rect(x, y, x + length(text, size), y + size)
        self.pieces.append(Piece(text, box, size, Direction.RIGHT, f"type {weight}", colour, weight))
        return box.right

    def centre(
        self, text: str, y: float, size: float, left: float = MARGIN, right: float = WIDTH - MARGIN
    ) -> float:
        """Smaller if it must be. Returns where the next line may start."""
        size = min(size, (right - left) / length(text, 1))
        self.put(text, (left + right - length(text, size)) / 2, y, size)
        return y + 1.35 * size

    def down(self, text: str, x: float, y: float, size: float, *, weight: int = 400) -> None:
        box = Rect(x, y, x + size, y + length(text, size))
        self.pieces.append(Piece(text, box, size, Direction.DOWN, f"type {weight}", "", weight))

    def prose(self, text: str, x: float, y: float, size: float, room: float) -> float:
        for line in wrapped(text, size, room):
            self.put(line, x, y, size)
            y += 1.5 * size
        return y

    def grid(self, xs: list[float], ys: list[float]) -> None:
        self.rules += [Rect(x, ys[0], x, ys[-1]) for x in xs] + [Rect(xs[0], y, xs[-1], y) for y in ys]

    def as_text(self) -> PrintedPage:
        return PrintedPage(WIDTH, SIDE, TextOrigin.TEXT, self.pieces, self.rules)
