"""The venue that a sentence names."""

import re

from municipal.reading.events.words.status import StatusWords
from municipal.reading.events.words.venues import MAX_VENUE_LENGTH, Venue, VenueWords, is_place, read_venue
from municipal.reading.events.words.vocabulary import BRACKETED, blank, without_start
from municipal.reading.text.lexicons import Lexicons

_HOST = re.compile("([^、。「 ]{3,20}[^当本同]館)では")
_HINT = re.compile("で|にて|にお|会場|場所|集合|発着|出発")
_AT = re.compile(r"(?:にて|において|におきまして|を会場に|で(?![はもすきし])|に?、?集合|発着|を出発)")
# 会場は文化会館です, 会場を(公民館から)文化会館に移して
_VENUE_IS = re.compile(
    r"(?:会場|場所)[はを]、?(?:[^、。]{2,40}から、?)?([^、。]{2,40}?)(?:です|に移|に変更|とし|となり)"
)
# Straight after a date, whatever stands before で is a place: 10時から、若葉トンネルで「…」を
_NAMED_PLACE = re.compile(
    r"、[。、にから]*([^、。「をがはにも\d]{3,25}?)(?:で|にて)(?=[「。]|$|開催|実施)|([^、。:「をがはにも\d]{3,25})に、?集合"
)
# A clause starts after punctuation, or after a particle that follows a noun.
_CLAUSE_START = re.compile(
    r"[、。=:]|(?<=[^ぁ-ん])(?:では|には|から|まで|より|[はをがにも])(?![ぁ-ん]{2})|^(?:から|まで|より|に)|(?<=、)は|(?:もの|場合)は|(?:ある|いる|する|した|なる|れる|残る)(?=[^ぁ-ん])"
)
# 会場を中央公民館から北図書館に変更しました
_VENUE_CHANGED = re.compile(
    r"(?<![合付込])(?:会場|場所)[をがは]、?(?:[^、]{2,40}から、?)?「?([^、」]{2,40})」?[にへ]変更(?:いた)?(?:しま|[とに]なりま)"
)
_QUOTATION = re.compile("「[^」]*」")
_LEFT_BY_A_DATE = re.compile("(?:から|まで|より|に)(?![ぁ-ん])")
_SOMEWHERE_IN_TOWN = re.compile("[市区町村県]内の")


def host_of_sentence(sentence: str, segment: int | None) -> Venue | None:
    """郷土資料館では、…を開催します: a museum or library holds its events at home."""
    host = _HOST.match(sentence)
    return Venue(host[1], segment=segment, stated=False) if host else None


def new_venue(sentence: str, segment: int | None, lexicons: Lexicons) -> Venue | None:
    """The place that a sentence moves an event to, unless it does so only if it rains."""
    changed = _VENUE_CHANGED.search(sentence)
    if not changed or lexicons.derive(StatusWords).heads_a_rule.search(sentence):
        return None
    return read_venue(changed[1], segment, lexicons) if is_place(changed[1], lexicons) else None


def venue_in_sentence(sentence: str, segment: int | None, lexicons: Lexicons) -> Venue | None:
    """The place before で or にて, in a sentence whose dates have been blanked with 、."""
    if not _HINT.search(sentence):
        return None
    for found in _AT.finditer(sentence):
        before = sentence[max(0, found.start() - MAX_VENUE_LENGTH) : found.start()]
        masked = BRACKETED.sub(blank, before)
        masked = _QUOTATION.sub(blank, masked)
        start = max((clause.end() for clause in _CLAUSE_START.finditer(masked)), default=0)
        phrase = without_start(before[start:].strip(), _LEFT_BY_A_DATE)
        if is_place(phrase, lexicons) and not _is_vague(phrase, lexicons):
            return read_venue(phrase.removesuffix("の会場"), segment, lexicons)
    words = lexicons.derive(VenueWords)
    if (
        (found_place := _NAMED_PLACE.search(sentence))
        and not (named := found_place[1] or found_place[2]).endswith(words.manner)
        and not _is_vague(named, lexicons)
    ):
        return read_venue(named, segment, lexicons)
    moved = _VENUE_IS.search(sentence)
    return read_venue(moved[1], segment, lexicons) if moved and is_place(moved[1], lexicons) else None


def _is_vague(place: str, lexicons: Lexicons) -> bool:
    """会場, センター or 同館: a place mentioned elsewhere."""
    words = lexicons.derive(VenueWords)
    return (
        place in words.common_nouns
        or (len(place) < 7 and place[0] in "同各本当")
        or bool(_SOMEWHERE_IN_TOWN.match(place))
    )
