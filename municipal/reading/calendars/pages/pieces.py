"""A run of a page's text, which knows the boxes around it and the link over it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from lxml.html import HtmlElement

from municipal.reading.calendars.phrases import Mark

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})


@dataclass(slots=True, eq=False)
class Box:
    """An element, and the range of pieces inside it."""

    element: HtmlElement
    tag: str
    names: str  # its classes and id
    parent: "Box | None"
    depth: int
    start: int
    end: int = 0
    url: str | None = None
    children: list["Box"] = field(default_factory=list)

    def upwards(self, levels: int) -> Iterator["Box"]:
        box: Box | None = self
        while box and box.depth >= self.depth - levels:
            yield box
            box = box.parent

    def holds(self, piece: "Piece") -> bool:
        return self.start <= piece.index < self.end


@dataclass(slots=True, eq=False)
class Piece:
    text: str
    index: int
    line: int
    box: Box
    link: Box | None = None
    is_image: bool = False
    # What `roles.assign` finds:
    # "text" may be a name. The others are date, month, time, label, tag (a badge), posted, aside, the
    # kinds of link (detail, more, navigation), and the keys of lexicons/calendars/labels.txt.
    role: str = "text"
    labelled: bool = False  # a label or column header gave the role
    titled: bool = False  # marked up as a name
    mark: Mark | None = None
    rest: str = ""  # what follows a leading date

    @property
    def url(self) -> str | None:
        return self.link.url if self.link else None

    @property
    def is_whole_link(self) -> bool:
        return self.link is not None and self.link.end - self.link.start == 1

    def heading(self) -> Box | None:
        return next((box for box in self.box.upwards(3) if box.tag in HEADINGS), None)
