"""What type and place say in a PDF or a picture. No web page has these features."""

from collections.abc import Iterable
from datetime import date

from municipal.reading.events.features.words import step
from municipal.reading.events.headlines import role_of
from municipal.reading.events.lines import Line
from municipal.reading.events.spans.date_span import DateSpan
from municipal.reading.events.spans.phrases import Span
from municipal.reading.events.typesetting import Typesetting
from municipal.reading.events.words.topics import TenseWords
from municipal.reading.events.words.vocabulary import key_of

PRINT = "print."

_SIZES = (0.8, 1.15, 1.5, 2.2, 3.2)
_SHARES = (0.3, 0.45, 0.65, 0.87, 0.99)
_PROMINENCE = (0.45, 0.7, 0.88)
_DISTANCES = (8, 20, 45, 100, 220)  # units
_SCORES = (0.5, 0.8, 0.95)


def _tagged(form: str, own: Iterable[str], general: Iterable[str] = ()) -> list[str]:
    """Each once for all print and once for its form, which so learns only how it differs.

    The `general` features of any page, but for its words, are weighed again: order means less here.
    """
    facts = [*own, *filter(str.isascii, general)]
    return [f"{PRINT}{tag} {fact}" for tag in ("all", form) for fact in facts]


def _type(line: Line, setting: Typesetting) -> list[str]:
    place = setting.place(line)
    headings = setting.headings[place.page]
    largest = setting.place(headings[0]).size if headings else place.size
    rank = headings.index(line) if line in headings[:3] else 3 if line.level else "text"
    return [
        f"size={step(place.size / setting.usual[place.page], _SIZES)}",
        f"share={step(place.size / largest, _SHARES)}",
        f"rank={rank}",
    ]


def _prominence(line: Line, setting: Typesetting) -> str:
    main = setting.main_date
    share = setting.prominence(line) / setting.prominence(main) if main else 1
    return "main" if line is main else str(step(share, _PROMINENCE))


def _order(days: frozenset[date], main: frozenset[date]) -> str:
    """Deadlines and practices come before a flyer's day, and its programme falls within it."""
    if not (days and main):
        return "unknown"
    if days & main:
        return "same" if days == main else "within" if days < main else "around"
    return "before" if max(days) < min(main) else "after"


def printed_date(
    span: DateSpan, main: frozenset[date], general: list[str], setting: Typesetting
) -> list[str]:
    """`main` holds the days of the most prominent date."""
    line, place = span.line, setting.place(span.line)
    prominence, order = _prominence(line, setting), _order(span.days, main)
    heading = setting.heading_over(line)
    is_beside_main = bool(setting.main_date) and heading is setting.heading_over(setting.main_date or line)
    is_past = setting.words.lexicons.derive(TenseWords).past.search
    facts = [
        *_type(line, setting)[:2],
        f"prominence={prominence}",
        *[f"prominence={prominence} {order}"] * 2,
        f"prominence={prominence} {is_beside_main} {line.is_sentence}",
        f"order={order} {is_beside_main}",
        f"height={step(place.box.top, (130, 850))}",
        *(f"told={at}" for at, each in enumerate((line, *line.ancestors[:1])) if is_past(each.text)),
    ]
    return _tagged(setting.form_at(line), facts, general)


def printed_link(date: Line, span: Span, general: list[str], setting: Typesetting) -> list[str]:
    """Of a name or a venue for a date."""
    line, facts = span.line, list[str]()
    if line:
        place, direction = setting.place(line), setting.direction(date, line)
        size, share, rank = _type(line, setting)
        role = role_of(line.value, setting.words) if line.level else "text"
        prominence = _prominence(date, setting)
        facts += [size, share, rank] * 2  # so that their weights are held back less
        facts += [f"{rank} {span.kind}", f"{rank} {span.source}", f"{size} {span.kind}"]
        facts += [f"role={role}", f"{rank} role={role}", f"{rank} venues={min(setting.venue_count(date), 3)}"]
        facts += [f"direction={direction}", f"direction={direction} {span.role}"]
        facts += [f"height={step(place.box.top, (350, 800))}"]
        if "page" not in direction:
            distance = step(setting.distance(date, line), _DISTANCES)
            facts += [f"distance={distance} {span.role}", f"distance={distance} {direction}"]
            facts += [f"near={distance < len(_DISTANCES) - 1} {direction} {size} {span.source}"] * 2
        # A flyer's large date goes with its large type, and a small one with what stands by it.
        heading = setting.heading_over(date)
        tie = "over" if line is heading else "with" if setting.heading_over(line) is heading else "apart"
        facts += [f"tie={tie}", f"tie={tie} {span.kind}", f"tie={tie} {prominence}", f"{rank} {prominence}"]
        facts += [f"beside-date={step(place.size / setting.place(date).size, _PROMINENCE)} {prominence}"]
        facts += ["only-venue", f"only-venue={bool(line.label)} {span.source}"] * setting.is_only_venue(line)
        facts += [f"whole-line={key_of(span.text) == key_of(line.value)} {bool(line.level)}"]
        facts += ["badge"] * bool(setting.words.badge.fullmatch(span.text))
        facts += ["rubric"] * setting.words.is_rubric(span.text)
        facts += ["masthead"] * bool(setting.words.masthead.match(span.text))
    return _tagged(setting.form_at(date), facts, [*span.features, *general])


def printed_cut(cut: Span, own: list[str], setting: Typesetting) -> list[str]:
    """`own` says which parts of a headline it takes and leaves."""
    facts = [
        "bias",
        f"source={cut.source}" if cut.source != "stack" else "source=line",
        f"repeated={setting.in_small_print(key_of(cut.text))} {cut.source == 'mention'}",
        f"size={step(len(cut.text), (3, 5, 30))}",
        f"role={role_of(cut.text, setting.words)}",
    ]
    # Over a flyer's title a noun is mostly a part of it, and over an article's the name of its section.
    is_display = cut.line and setting.form_at(cut.line) == "poster" and setting.is_display(cut.line)
    return _tagged("title" if is_display else "article", [*own, *facts])


def printed_record(
    date: Line, name: Span, venue: Span, general: list[str], setting: Typesetting
) -> list[str]:
    """Of a group of dates that may be an event, and of its record."""
    prominence = _prominence(date, setting)
    facts = [f"prominence={prominence}", f"venue={bool(venue.text)}"]
    facts += [f"{each} {prominence}" for each in general if each.startswith(("rival=", "best"))] * 2
    for field, line in (("name", name.line), ("date", date), ("venue", venue.line)):
        if line and (each := line.segment.print) and each.is_ocr:
            facts += [f"{field}.ocr<{bound}" for bound in (*_SCORES, 2) if each.score < bound]
    if line := name.line:
        _, share, rank = _type(line, setting)
        facts += [f"name.{share}", f"name.{rank}", f"name.{rank} {prominence == 'main'}"]
        facts += ["name.elsewhere"] * (setting.place(line).page != setting.place(date).page)
    if line and line.level:
        facts += [f"name.repeated={setting.in_small_print(key_of(name.text))}"]
        facts += [f"name.parts={min(len(setting.stacked_on(line)), 2)} {name.source}"]
    return _tagged(setting.form_at(date), facts, general)
