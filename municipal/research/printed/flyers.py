"""Sheets that announce one thing, whose titles, dates and venues are set in many ways."""

from datetime import date, timedelta
from functools import partial

from municipal.research.printed.paper import MARGIN, WIDTH, Paper, length
from municipal.research.printed.publisher import Publisher

_RIGHT = WIDTH - MARGIN
_FORMS = ("{m}月{d}日（{w}）", "令和{r}年{m}月{d}日（{w}）", "{m}/{d}({w})", "{m}月{d}日", "{y}.{m}.{d} {e}")


def poster(who: Publisher) -> list[Paper]:
    paper, first, venues = Paper(), who.day(), who.venue() if who.chance(0.95) else []
    days = [first + timedelta(at) for at in range(who.one_of(1, 1, 1, 1, 1, 2, 2, 3, 30))]
    right = _RIGHT - 190 * (is_vertical := who.chance(0.15))
    is_signed = bool(venues) and who.chance(0.12)  # as by a museum, whose name at the foot is the venue
    facts = partial(
        who.one_of(_labelled_facts, _display_facts, _display_facts), days, [] if is_signed else venues
    )
    blocks = [
        block for block in (_programme, _speaker, _prose, _badges, _deadline, _side_date) if who.chance(0.5)
    ]
    who.random.shuffle(blocks)
    blocks.insert(who.one_of(0, 0, 1, len(blocks)), facts)
    y = 25.0
    if who.chance(0.1):
        blocks.remove(facts)
        y = facts(paper, who, y, right) + 15
    names, y = _title(paper, who, y, right, is_vertical=is_vertical)
    if who.chance(0.3):
        blocks.insert(who.one_of(0, len(blocks)), partial(_mention, _recalled(who, names)))
    for at, block in enumerate(blocks):
        if y < (540 if facts in blocks[at:] else 760) or block is facts:
            y = block(paper, who, y + who.between(8, 35), right)
    y = min(max(y + 15, 880), 935)
    if is_signed:
        y = paper.centre(venues[-1], y, who.between(20, 34))
        paper.centre(who.fill("$town$area1-2-3 TEL 0123-45-6789"), y, 12)
    else:
        _imprint(paper, who, y, _recalled(who, names))
    who.label(names, days, venues)
    return [paper]


def _recalled(who: Publisher, names: list[str]) -> str:
    """As the small print gives a name, which is not always in full."""
    return who.one_of(*names) if who.chance(0.8) else "".join(who.broken(names[0], 2)[-2:])


def _headline(who: Publisher) -> tuple[list[str], list[tuple[str, float]]]:
    """The accepted names, and lines with their sizes: the name in parts, among calls as large."""
    is_lecture = who.chance(0.15)
    names = [who.fresh("themes")] if is_lecture else sorted(who.names(), key=len, reverse=True)
    lines = who.broken(names[0], 2)
    main = max(lines, key=lambda line: (line in names) + (line == lines[-1]) / 3 + who.random.random())
    parts = [(line, 1 if line == main or who.chance(0.3) else who.between(0.3, 0.85)) for line in lines]
    if not is_lecture and len(names[0]) < 14 and who.chance(0.5):
        parts.insert(0, (lead := who.phrase("leads"), who.between(0.25, 0.9)))
        names = [lead + names[0]]
    elif not is_lecture and len(names[0]) < 10 and who.chance(0.2):
        parts.append((pet_name := who.phrase("pet_names"), who.between(0.55, 1.6)))
        names = [f"{names[0]} {pet_name}"]
    if is_lecture or (who.chance(0.3) and not any(map(str.isdigit, names[0]))):
        above = who.fresh("series") if is_lecture else who.written(who.today, who.phrase("editions"))
        if not is_lecture and who.chance(0.4):
            parts[0] = f"{above} {parts[0][0]}", parts[0][1]
        else:
            parts.insert(0, (above, who.between(0.25, 0.6)))
        names += [f"{above} {names[0]}", *[above] * (is_lecture and len(above) > 5 and who.chance(0.6))]
    if not is_lecture and who.chance(0.25):
        ending = who.phrase("endings")
        parts[-1:] = (
            [(parts[-1][0] + ending, parts[-1][1])] if who.chance(0.5) else [parts[-1], (ending, 0.45)]
        )
    if who.chance(0.45):
        subtitle = who.fresh(who.one_of("subtitles", "subtitles", "calls", "calls", "calls", "items"))
        parts.append((subtitle, who.between(0.2, 0.55)))
        names += [f"{each} {subtitle}" for each in names[:2]] * (subtitle[0] in "～－―" and who.chance(0.7))
    if who.chance(0.55):
        share = who.between(0.2, 1.2 if who.chance(0.25) else 0.5)
        parts[:0] = [(line, share) for line in who.broken(who.fresh("calls"), who.chance(0.4))]
    return names, [(text.strip(), share) for text, share in parts if text]


def _title(
    paper: Paper, who: Publisher, y: float, right: float, *, is_vertical: bool
) -> tuple[list[str], float]:
    names, parts = _headline(who)
    if who.chance(0.35):
        y = paper.centre(who.phrase("sponsors"), y, who.between(13, 24), right=right)
    size = min(who.between(45, 130), (170 if is_vertical else 330) / sum(share for _, share in parts))
    x, indent = WIDTH - 15.0, who.one_of(None, None, 0, 1)
    for text, share in parts:
        own = max(min(size * share, (820 if is_vertical else right - MARGIN) / length(text, 1)), 13)
        if is_vertical:
            x -= 1.15 * own
            paper.down(text, x, 30 + who.between(0, min(120, 870 - length(text, own))), own)
            continue
        room = max(right - MARGIN - length(text, own), 0)
        left = MARGIN + room * (0.5 if indent is None else indent * who.random.random())
        paper.put(text, left, y, own, colour=who.one_of("", "", "red", "blue", "light"))
        y += own + size * who.between(0.05, 0.35)
    return names, y


def _labelled_facts(
    days: list[date], venues: list[str], paper: Paper, who: Publisher, y: float, right: float
) -> float:
    """Each label is beside its value or over it."""
    form = who.one_of("{}", "{}", "{}：", "【{}】", "●{}", "{n} {}", "{n}．{}", "〈{}〉")
    rows = [[who.phrase("when"), _days(who, days, who.one_of(*_FORMS[:4])), who.hours()]]
    rows += [[who.phrase("where"), venues[0], *_address(who)]] if venues else []
    for detail in dict(who.fresh("details") for _ in range(who.random.randint(0, 3))).items():
        rows.insert(len(rows) * who.chance(0.85), list(detail))
    size = who.between(14, 24)
    colour, is_centred, is_over = who.one_of("", "light"), who.chance(0.4), who.chance(0.15)
    for number, (label, value, *more) in enumerate(rows, 1):
        own = min(
            size * (who.between(1, 1.7) if more or value in venues else 1), (right - 190) / length(value, 1)
        )
        height = own + 0.95 * size * len(more)
        top = y + ((height if is_centred and not is_over else own) - size) / 2
        paper.put(form.format(label, n=number), MARGIN, top, size * 0.9, colour=colour)
        left, y = (MARGIN + 10, top + 1.4 * size) if is_over else (185, y)
        paper.put(value, left, y, own)
        for line in more:
            paper.put(line, left, y + own + 0.2 * size, 0.75 * size)
        y += height + 0.9 * size
    return y


def _display_facts(
    days: list[date], venues: list[str], paper: Paper, who: Publisher, y: float, right: float
) -> float:
    """No labels: the date is a picture, and the venue stands near it."""
    size, is_beside = who.between(36, 70), who.chance(0.4) and right == _RIGHT and len(days) == 1
    if len(days) == 1 and (is_beside or who.chance(0.5)):
        day = days[0]
        paper.put(who.written(day, who.one_of("{y}", "{y}年", "令和{r}年")), MARGIN + 5, y, size / 3.2)
        y += size / 2.6
        x = paper.put(
            who.written(day, who.one_of("{m}.{d}", "{m}/{d}", "{m}月{d}日")), MARGIN, y, size * 0.85
        )
        paper.put(who.written(day, who.one_of("{w}", "({w})", "{e}")), x + 6, y + size * 0.4, size * 0.42)
        paper.put(who.hours(), MARGIN, y + size, size / 3)
        below = y + 1.55 * size
    else:
        below = paper.centre(_days(who, days, who.random.choice(_FORMS)), y, size * 0.7, right=right)
        below = paper.centre(who.hours(), below, size * 0.4, right=right)
    if not venues:
        return below
    left, y = (390, y) if is_beside else (MARGIN, below + 8)
    if who.chance(0.2):  # a performer, or a film
        below = paper.centre(who.fresh(who.one_of("people", "items")), below + 75, 22, right=right)
    y = paper.centre(
        who.one_of("", "", "", "", "in ", "＠", "於 ")
        + venues[0]
        + who.fill("（$area公園内）") * who.chance(0.12),
        y,
        who.between(18, 34),
        left,
        right,
    )
    for line in _address(who):
        y = paper.centre(line, y, 13, left, right)
    return max(y, below)


def _days(who: Publisher, days: list[date], form: str) -> str:
    first, last = who.written(days[0], form), who.written(days[-1], form[form.index("{m}") :])
    return first if len(days) == 1 else f"{first}{'・' if len(days) == 2 else '～'}{last}"


def _address(who: Publisher) -> list[str]:
    street = who.fill(f"$town$area{who.random.randint(1, 5)}-{who.random.randint(1, 30)}")
    return [who.one_of(f"（{street}）", street, who.fill("$area駅から徒歩5分"))] * who.chance(0.5)


def _programme(paper: Paper, who: Publisher, y: float, right: float) -> float:
    size, count = who.between(17, 38), who.random.randint(2, 3)
    width = (right - MARGIN) / count
    for left in (MARGIN + at * width for at in range(count)):
        below = paper.centre(
            who.fresh(who.one_of("items", "items", "short_names", "names")),
            y,
            size,
            left + 12,
            left + width - 12,
        )
        if who.chance(0.5):
            paper.centre(who.one_of(who.hours(), who.phrase("rooms")), below, 13, left, left + width)
    return y + 1.4 * size + 20


def _speaker(paper: Paper, who: Publisher, y: float, right: float) -> float:
    if who.chance(0.5):
        talk = who.one_of("", "講演1 ", "第1部 ", "記念講演 ") + who.one_of("{}", "「{}」").format(
            who.fresh("themes")
        )
        y = paper.centre(talk, y, who.between(20, 32), right=right) + 8
    if who.chance(0.7):
        paper.put(who.one_of("講師", "出演", "ゲスト"), MARGIN, y + who.one_of(6, 6, 62), 15, colour="light")
    paper.put(who.phrase("people") + who.one_of(" 氏", " さん", ""), 110, y, size := who.between(18, 38))
    paper.put(who.phrase("posts"), 110, y + size + 8, 14)
    return y + 80


def _prose(paper: Paper, who: Publisher, y: float, right: float) -> float:
    return paper.prose(
        who.fresh("sentences") + who.fresh("sentences"), MARGIN, y, who.between(12, 16), right - MARGIN
    )


def _mention(name: str, paper: Paper, who: Publisher, y: float, right: float) -> float:
    return paper.prose(who.phrase("mentions", name=name), MARGIN, y, who.between(12, 16), right - MARGIN)


def _badges(paper: Paper, who: Publisher, y: float, right: float) -> float:
    size = who.between(20, 42)
    for x in (MARGIN, 360)[: who.random.randint(1, 2)]:
        text = who.fresh(who.one_of("badges", "badges", "asks"))
        paper.put(text, x, y, min(size, 300 / length(text, 1)), colour="light")
    return y + size


def _deadline(paper: Paper, who: Publisher, y: float, right: float) -> float:
    kind = who.one_of("deadlines", "deadlines", "deadlines", "rain", "asides", "asides")
    day = who.written(who.day(61, 68) if kind == "rain" else who.day(1, 7))
    return paper.centre(who.phrase(kind, day=day), y, who.between(13, 30), right=right)


def _side_date(paper: Paper, who: Publisher, y: float, right: float) -> float:
    """A day of something that goes with the event, set like an event's own."""
    size, is_later = who.between(14, 24), who.chance(0.4)
    first = who.day(61, 68) if is_later else who.day(1, 7)
    days = [first, first + timedelta(1), first + timedelta(20)][: who.one_of(1, 1, 2, 3) if is_later else 1]
    end = paper.put(who.phrase("afterwards" if is_later else "beforehand"), MARGIN, y, size, colour="light")
    left, y = (end + 25, y) if who.chance(0.4) else (MARGIN, y + 1.6 * size)
    text = _days(who, days, who.one_of(*_FORMS[::2][:2])) + f" {who.hours()}" * who.chance(0.5)
    paper.put(text, left, y, size * who.between(0.65, 1.2))
    return y + 1.4 * size


def _imprint(paper: Paper, who: Publisher, y: float, name: str = "") -> None:
    size = who.between(11, 17)
    body = f"{name}実行委員会" if name and who.chance(0.25) else who.phrase("bodies")
    paper.put(f"主催{who.random.choice('： ／')}{body}", MARGIN, y, size)
    office = who.hall if who.chance(0.5) else who.phrase("bodies")
    paper.put(f"{who.one_of('お問い合わせ ', '問合せ先：', '')}{office}", MARGIN, y + 1.5 * size, size)
    paper.put("TEL 0123-45-6789", MARGIN, y + 3 * size, 11)
    for at in range(who.one_of(0, 0, 3, 4)):  # a map
        paper.put(who.fresh("landmarks"), 520 + who.between(0, 80), y + 15 * at, who.between(7, 10))


def bundle(who: Publisher) -> list[Paper]:
    """Several flyers in one file, often for one day."""
    papers, day, size = [Paper() for _ in range(who.random.randint(2, 4))], who.day(), who.between(40, 60)
    name = who.fresh("names") if who.chance(0.4) else None
    for paper in papers:
        own, venues = name or who.fresh("names"), who.venue()
        y = paper.centre(own, paper.centre(who.fresh("calls"), 50, 20) + 10, size)
        _prose(paper, who, _labelled_facts([day], venues, paper, who, y + 40, _RIGHT) + 20, _RIGHT)
        _imprint(paper, who, 890)
        who.label([own], [day], venues)
    return papers
