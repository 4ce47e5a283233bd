"""The stages in order: tokens, phrases, years, roles, schedule."""

from datetime import date
from pathlib import Path

from municipal.folding import fold
from municipal.reading.dates.context import DateContext
from municipal.reading.dates.date_words import DateWords, Role
from municipal.reading.dates.expansion import names_a_day
from municipal.reading.dates.false_days import drop_false_days
from municipal.reading.dates.lexer import Token
from municipal.reading.dates.mentions import mentions_date, mentions_day
from municipal.reading.dates.parser import parse
from municipal.reading.dates.phrases import DatePoint, Days, Phrase, Piece, Rule, Stretch
from municipal.reading.dates.roles import assign_roles
from municipal.reading.dates.schedule import Schedule, Spans, assemble, spans_of
from municipal.reading.dates.years import settle
from municipal.reading.text.lexicons import Lexicons, resolve_lexicons
from municipal.records.occurrences import Occurrence

_NOTHING = Schedule()


def read_schedule(text: str, context: DateContext, lexicons: Lexicons | None = None) -> Schedule:
    """Read one or more lines that speak of one event."""
    vocabulary = resolve_lexicons(lexicons).derive(DateWords)
    pieces, text, places = _parsed(text, vocabulary)
    phrases = [piece for piece in pieces if isinstance(piece, Phrase)]
    if not (phrases or any(piece.kind == "vague" for piece in pieces if isinstance(piece, Token))):
        return _NOTHING
    assign_roles(pieces, text, vocabulary)
    if context.month and _bound_by_months(pieces, text, context.month, context.last_month):
        phrases = [piece for piece in pieces if isinstance(piece, Phrase)]
    dated = [phrase for phrase in phrases if isinstance(phrase, Days)]
    doubts = settle(dated, context)
    if len(dated) > 1:
        drop_false_days(phrases, dated, text)
    schedule = assemble(pieces, phrases, dated, text, doubts)
    return schedule._replace(spans=_as_written(schedule.spans, places)) if places else schedule


def _parsed(text: str, vocabulary: DateWords) -> tuple[list[Piece], str, list[int] | None]:
    """With the respelt text in which they stand, and the old place of each place in that."""
    text = fold(text)
    if not mentions_date(text):
        return [], text, None
    text, places = vocabulary.speller.respell(text)
    return parse(text, vocabulary), text, places


def _as_written(spans: Spans, places: list[int]) -> Spans:
    return tuple((places[start], places[end]) for start, end in spans)


def _bound_by_months(pieces: list[Piece], text: str, first: int, last: int | None) -> bool:
    """「毎週土曜日」 under 「1月のおはなし会」 is 「1月の毎週土曜日」. Whether it is such a text."""
    own = [each for each in pieces if isinstance(each, (Days, Rule)) and each.role is Role.EVENT]
    rule = own[0] if own else None
    if not (isinstance(rule, Rule) and rule.weekdays and (rule.nths or rule.every == "毎週")):
        return False
    if any(isinstance(each, Days) for each in own) or not mentions_day(text):
        return False
    months = Stretch(DatePoint(month=first), DatePoint(month=last) if last else None)
    pieces.insert(pieces.index(rule), Days(rule.start, rule.start, stretches=[months]))
    return True


def parse_dates(
    text: str,
    reference: date,
    *,
    page_date: date | None = None,
    heading: str = "",
    lexicons: Lexicons | str | Path | None = None,
) -> list[Occurrence]:
    """The days on which the text says that something takes place, as read on the day `reference`.

    Deadlines, rain dates and closing days are left out, and an event that was moved has its new days.
    """
    words = resolve_lexicons(lexicons)
    return read_schedule(text, DateContext(reference, page_date).under(heading, words), words).standing()


def find_spans(text: str, context: DateContext, lexicons: Lexicons | None = None) -> list[tuple[int, int]]:
    """Where the folded text names days or times, whatever they are of."""
    phrases, respelt, places = _settled_phrases(text, context, lexicons)
    spans = spans_of(phrases, respelt)
    return list(_as_written(spans, places) if places else spans)


def find_day(text: str, context: DateContext, lexicons: Lexicons | None = None) -> date | None:
    """The first day in the text, whatever it is the day of."""
    return next(iter(_every_day(text, context, lexicons)), None)


def last_day(text: str, context: DateContext, lexicons: Lexicons | None = None) -> date | None:
    """The last day in the text, whatever it is the day of."""
    return next(reversed(_every_day(text, context, lexicons)), None)


def _every_day(text: str, context: DateContext, lexicons: Lexicons | None) -> list[date]:
    dated = (each for each in _settled_phrases(text, context, lexicons)[0] if isinstance(each, Days))
    points = (point for days in dated for stretch in days.stretches for point in stretch.points)
    return [point.settled for point in points if point.settled and names_a_day(point)]


def _settled_phrases(
    text: str, context: DateContext, lexicons: Lexicons | None
) -> tuple[list[Phrase], str, list[int] | None]:
    """With no roles, and with the respelt text and its places."""
    pieces, text, places = _parsed(text, resolve_lexicons(lexicons).derive(DateWords))
    settle([piece for piece in pieces if isinstance(piece, Days)], context)
    return [piece for piece in pieces if isinstance(piece, Phrase)], text, places
