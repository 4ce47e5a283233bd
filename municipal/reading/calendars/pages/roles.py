"""What each piece of a page is: a date, a time, a labelled value, a badge, or text that may be a name."""

import re
from itertools import pairwise

from municipal.reading.calendars.addresses import month_in
from municipal.reading.calendars.labels import split_label
from municipal.reading.calendars.pages.flat import Flat
from municipal.reading.calendars.pages.pieces import Box, Piece
from municipal.reading.calendars.pages.tables import PlacedCell, placed_rows
from municipal.reading.calendars.phrases import HOLIDAY, weekday_of
from municipal.reading.calendars.vocabulary import Vocabulary, bare

_CLASS_ROLES = re.compile(
    r"(?P<posted>update|posted|post[-_]?date|publish|modified|entry[-_]date|news[-_]?date)"
    r"|(?P<venue>place|venue|location|basho|kaijo)"
    r"|(?P<tag>(?<![a-z])(?:cat|cate|category|genre|tags?|icon|badge|label|status|holiday|hdy|rokuyou?)(?![a-z]))"
)
_TITLE_CLASS = re.compile(r"title|ttl|(?<![a-z])(?:tit|name|subject|summary)(?![a-z])")
_CATEGORY_ADDRESS = re.compile(
    r"/(?:categor(?:y|ies)|tags?|genre|area)/\D*$|[?&]\w{0,9}(?:cat|category|genre|tag)=\w+$"
)
_PAGE_NAME = re.compile(r"\d|\.html?$")  # of an event's page, where a category's is a folder
_MORE = re.compile(r"(?:他|ほか|あと|残り|全)?\d+件(?:.{0,8})|\d+more")
_DAY_HEADING_END = re.compile(r"の(?:イベント|行事|予定|催し)\S{0,6}")
_DATED = ("date", "application", "posted")
_SENTENCE = re.compile(r"。|ま[すせ]|です|ください|^(?:まで|より|[にはのをがで](?![ぁ-ん]))")
_REFERRAL = re.compile(r"[をにでかへ].{0,12}(?:ご覧|ご確認|参照|ください)")
_LINKED_VALUES = ("venue", "other", "organiser", "category")
_NOT_BY_LABEL = ("name", "category", "status")  # alone, these words are more often badges than labels


def assign(flat: Flat, words: Vocabulary) -> None:
    for table in flat.tables:
        _by_column(placed_rows(table), flat.pieces, words)
    for piece in flat.pieces:
        if piece.role == "text" or piece.labelled:
            _by_label(piece, flat.pieces, words)
    for piece in flat.pieces:
        if piece.role in ("text", "date"):
            _by_text(piece, words)
        if piece.role in ("text", "date") and not piece.labelled:
            _by_markup(piece)
    for link, after in pairwise(flat.pieces):
        if link.link and not after.link and link.line == after.line and _REFERRAL.match(after.text):
            link.role = "detail"  # 詳しくは…をご覧ください


def _by_column(rows: list[list[PlacedCell]], pieces: list[Piece], words: Vocabulary) -> None:
    for number, row in enumerate(rows[:3]):
        if roles := _header_roles(row, pieces, words):
            for cell in row:
                _set(pieces[cell.box.start : cell.box.end], "label")
            for cell in (cell for later in rows[number + 1 :] for cell in later if cell.span == 1):
                if cell.box.end - cell.box.start < 50:
                    _set(pieces[cell.box.start : cell.box.end], roles.get(cell.column), in_column=True)
            return


def _header_roles(row: list[PlacedCell], pieces: list[Piece], words: Vocabulary) -> dict[int, str]:
    if len(row) < 2 or len({cell.box.tag for cell in row}) > 1 or row[-1].box.end - row[0].box.start > 40:
        return {}
    texts = {cell.column: "".join(p.text for p in pieces[cell.box.start : cell.box.end]) for cell in row}
    roles = {column: role for column, text in texts.items() if (role := words.label_by_ending(text))}
    is_header = (
        row[0].box.tag == "th" or sum(bare(text) in words.labels for text in texts.values()) > len(row) / 2
    )
    return roles if is_header and not re.search(r"\d", "".join(texts.values())) else {}


def _set(values: list[Piece], role: str | None, *, in_column: bool = False) -> None:
    if role == "name":
        # A column of events may hold several names and their notes, so only a lone one is taken as marked.
        for piece in values:
            piece.titled = len(values) == 1
    elif role:
        for piece in values:
            if not (in_column and role == "date" and piece.link and not re.search(r"\d", piece.text)):
                piece.role, piece.labelled = role, role != "label"


def _by_label(piece: Piece, pieces: list[Piece], words: Vocabulary) -> None:
    if piece.is_whole_link:
        return
    role, value = split_label(piece.text, words)
    is_plain_label = piece.text.endswith(":") or any(b.tag in ("dt", "th") for b in piece.box.upwards(1))
    if role is None and is_plain_label and not re.search(r"\d", piece.text):
        role, value = words.label_by_ending(piece.text), ""
        role = None if role == "name" else role  # クリスマスイベント is a name itself
    if role is None or (piece.labelled and not value and role not in _DATED):
        return
    if not value and role in _NOT_BY_LABEL and not is_plain_label:
        return
    values = _values_after(piece, pieces, same_line_only=bool(value))
    awaits_value = is_plain_label or 0 < len(value) < 3
    may_be_a_link = role == "name" or (role in _LINKED_VALUES and awaits_value)
    if not may_be_a_link:
        values = _before_a_link(piece, values)
    if value:
        piece.text = value
        _set([piece, *values], role)
    else:
        piece.role = "label" if values else "tag"
        _set(values, role)


def _values_after(label: Piece, pieces: list[Piece], *, same_line_only: bool) -> list[Piece]:
    following = pieces[label.index + 1 : label.index + 30]
    if same_line := [piece for piece in following if piece.line == label.line]:
        return same_line
    if same_line_only or not following:
        return []
    own = [box for box in label.box.upwards(3) if box.end - box.start == 1]
    if not own or own[-1].parent is None:
        return [p for p in following if p.line == following[0].line and label.box.holds(p)]
    siblings = (box for box in following[0].box.upwards(6) if box.parent is own[-1].parent)
    if sibling := next(siblings, None):
        return [] if sibling.tag == own[-1].tag == "dt" else [p for p in following if sibling.holds(p)]
    return [p for p in following if p.line == following[0].line and own[-1].parent.holds(p)]


def _before_a_link(label: Piece, values: list[Piece]) -> list[Piece]:
    """A badge such as 申込 before an event's link does not make that link its value."""
    for count, piece in enumerate(values):
        if piece.link is not label.link:
            return values[:count]
    return values


def _by_text(piece: Piece, words: Vocabulary) -> None:
    text, key = piece.text, bare(piece.text)
    piece.mark = words.phrases.day_mark(text)
    if piece.mark:
        piece.role = "date"
    elif found := words.phrases.leading_date.match(text):
        _split_date(piece, found.end(), words)
    elif piece.labelled:
        is_time = words.phrases.leading_time.match(text)
        piece.role = "time" if is_time else "date" if re.search(r"\d", text) else "tag"
    elif words.phrases.leading_time.fullmatch(text):
        piece.role = "time"
    elif len(text) <= 30 and not (piece.link and len(text) > 12) and _is_month(piece, words):
        piece.role = "month"
    elif piece.link and (kind := _link_kind(piece.link, text, words)):
        piece.role = kind
    elif piece.is_image or _is_badge(piece, key, words):
        piece.role = "tag"


def _split_date(piece: Piece, end: int, words: Vocabulary) -> None:
    rest = piece.text[end:].strip(" :")
    if HOLIDAY.fullmatch(rest) or _DAY_HEADING_END.fullmatch(rest):
        rest = ""
    elif rest and (piece.is_whole_link or (piece.link and piece.heading())):
        return  # a name that begins with a date
    elif (role := words.labels.get(bare(rest))) in ("posted", "application", "other"):
        piece.role = role  # 12月1日更新, 1月4日締切
        return
    elif rest and not piece.labelled and _is_prose(piece.text[:end], rest):
        return
    piece.role = "date"
    if not piece.labelled or not rest:
        piece.text, piece.rest = piece.text[:end].strip(" ・、,-"), rest
        piece.mark = words.phrases.day_mark(piece.text)


def _is_prose(leading_date: str, rest: str) -> bool:
    return bool(_SENTENCE.search(rest)) or leading_date.rstrip().endswith("から")


def _is_month(piece: Piece, words: Vocabulary) -> bool:
    if not words.phrases.month_name(piece.text):
        return False
    rest = words.phrases.part_of_month_name.sub("", piece.text)
    return not rest or (
        not piece.link and (rest in words.bare_titles or bool(words.list_title.search(piece.text)))
    )


def _link_kind(link: Box, text: str, words: Vocabulary) -> str | None:
    key = bare(text)
    kind = "more" if _MORE.fullmatch(key) else words.link_kind(text)
    if kind == "more" and not month_in(link.url or "") and key in ("more", "もっと見る"):
        return "detail" if re.search(r"\d", link.url or "") else "more"
    if kind is None and key.endswith("はこちら"):
        return "detail"
    if kind is None and month_in(link.url or "") and words.list_title.search(text) and len(key) < 20:
        return "navigation"  # 2月の予定
    if kind:
        return kind if kind in ("detail", "more") else "navigation"
    return "tag" if len(key) <= 12 and _CATEGORY_ADDRESS.search(link.url or "") else None


def _is_badge(piece: Piece, key: str, words: Vocabulary) -> bool:
    if not key or key in words.no_entry or weekday_of(piece.text) is not None:
        return True
    if not words.tags.fullmatch(key):
        return False
    if piece.is_whole_link:
        return not _PAGE_NAME.search((piece.url or "").rpartition("/")[2])
    return not piece.box.tag.startswith("h") and piece.box.tag not in ("td", "li")


def _by_markup(piece: Piece) -> None:
    for box in piece.box.upwards(2):
        if box.end - box.start > 3 or box.tag in ("tr", "body"):
            break
        if _TITLE_CLASS.search(box.names):
            piece.titled = piece.role == "text"
            return
        found = _CLASS_ROLES.search(box.names) if box.end - box.start == 1 else None
        if found and _class_applies(found.lastgroup, piece, box):
            piece.role = found.lastgroup or piece.role
            return
    piece.titled = piece.titled or (piece.role == "text" and piece.heading() is not None)


def _class_applies(role: str | None, piece: Piece, box: Box) -> bool:
    if piece.role == "date":
        return role == "posted"
    # Calendars colour an event's own link, cell or list item by its category.
    is_own = piece.is_whole_link or box.tag in ("td", "li")
    return role == "venue" or (role == "tag" and not is_own and len(piece.text) < 16)
