"""Sheets that announce many things: a city's columns, lists and month grids."""

import calendar
from collections import defaultdict
from datetime import date
from itertools import accumulate

from municipal.month_arithmetic import add_months
from municipal.reading.dates.patterns import WEEKDAYS
from municipal.reading.printed.pieces import Rect
from municipal.research.printed.paper import MARGIN, WIDTH, Paper, length, wrapped
from municipal.research.printed.publisher import Publisher

_RIGHT = WIDTH - MARGIN
Line = tuple[str, str]  # "section", "heading" or "text", and its words


def _masthead(paper: Paper, who: Publisher) -> float:
    paper.centre(title := who.phrase("mastheads"), 45, who.between(32, 46), right=530)
    paper.put(who.written(who.today, who.one_of("令和{r}年{m}月{d}日発行", "{y}年{m}月号")), 545, 45, 11)
    paper.put(f"第{who.random.randint(10, 400)}号", 545, 62, 11)
    if who.hall not in title or who.chance(0.5):
        paper.put(f"{who.one_of('発行 ', '', '編集・発行：')}{who.hall}", 420, 104, 12)
    paper.put("TEL 0123-45-6789", 420, 121, 11)
    return 160


def _article(who: Publisher, form: str) -> list[Line]:
    """An announcement, a report or a notice. `form` sets a label before its value."""
    if who.chance(0.25):
        heading, *lines = who.fresh("notices")
        return [("heading", heading), *(("text", line) for line in lines)]
    name = (names := who.names())[0]
    if who.chance(0.15):
        report = who.phrase("reports", name=name, day=who.written(who.day(-30, -3)))
        return [("heading", who.phrase("report_headings", name=name)), ("text", report)]
    day, venues = who.day(), who.venue()
    facts = [(who.phrase("when"), f"{who.written(day)}{who.hours()}"), (who.phrase("where"), venues[0])]
    facts += dict(who.fresh("details") for _ in range(who.random.randint(0, 2))).items()
    facts += [("申込", f"{who.written(who.day(1, 7))}までに{who.hall}へ")] * who.chance(0.5)
    who.label(names, [day], venues)
    lines = [who.fresh("sentences")] * who.chance(0.7) + [form.format(*fact) for fact in facts]
    lines += [who.fresh("asks")] * who.chance(0.25)
    lines += [who.phrase("asides", day=who.written(who.day(1, 7)))] * who.chance(0.15)
    return [("heading", name + who.phrase("endings")), *(("text", line) for line in lines)]


def city_columns(who: Publisher) -> list[Paper]:
    """Articles that flow through columns, or through tiers of vertical writing."""
    paper, size, is_vertical, count = Paper(), who.between(11, 13), who.chance(0.35), who.random.randint(3, 4)
    form = who.one_of("{}　{}", "▼{}＝{}", "●{}　{}", "{}／{}", "【{}】{}")
    pitch, depth = (880 / (count + 1), 620) if is_vertical else ((_RIGHT - MARGIN + 20) / count, 860)
    paper.put(who.phrase("rubrics"), MARGIN, 25, who.between(16, 30), colour="light")
    paper.put(who.written(who.today, who.fill("広報$area {y}.{m}.{d}")), 520, 975, 8)
    is_signed_above = who.chance(0.4)
    column, offset, larger = 0, 0.0, who.between(1, 1.3)
    while column < count - 1 + is_vertical:
        offset += size
        article = _article(who, form)
        office = f"{who.phrase('bodies')} 345-6789"
        article.insert(
            1 if is_signed_above else len(article),
            ("text", office if is_signed_above else form.format("問合せ", office)),
        )
        for kind, text in [("section", who.phrase("sections"))] * who.chance(0.2) + article:
            own, weight = (
                (size, 400) if kind == "text" else (size * larger * (1 + 0.3 * (kind == "section")), 700)
            )
            for line in wrapped(text, own, pitch - 22):
                if offset > depth - 60 * (kind != "text"):
                    column, offset = column + 1, 0
                if is_vertical:
                    paper.down(line, _RIGHT - offset - own, 75 + column * pitch, own, weight=weight)
                else:
                    paper.put(line, MARGIN + column * pitch, 75 + offset, own, weight=weight)
                offset += 1.5 * own
    if not is_vertical and who.chance(0.5):
        paper.rules += [Rect(x, 75, x, 950) for x in (MARGIN + at * pitch - 8 for at in range(1, count))]
    return [paper]


def programme(who: Publisher) -> list[Paper]:
    """A table of events, ruled or not."""
    paper, has_venues = Paper(), who.chance(0.7)
    y = (
        paper.centre(who.phrase(who.one_of("lists", "umbrellas")), 50, who.between(30, 65)) + 20
        if has_venues
        else _masthead(paper, who)
    )
    columns = {
        "day": (who.one_of("日にち", "開催日", "月日"), 135),
        "name": (who.one_of("行事名", "内容", "イベント", "催し名", "講座名"), 190),
        "hours": ("時間", 130),
    }
    order = ["day", "name", "hours"] if who.chance(0.6) else ["name", "day", "hours"]
    if has_venues:
        columns["venue"], order = (who.phrase("where"), 175), [*order, "venue"]
    rows, has_header = [], who.chance(0.8)
    for day in sorted(who.day() for _ in range(who.random.randint(4, 12))):
        if who.chance(0.12):
            closed = who.one_of("休館日", f"休館日（{who.phrase('holidays')}）", "臨時休館")
            rows.append({"day": who.written(day), "name": closed, "hours": "", "venue": ""})
            continue
        name, venues = who.fresh("names"), who.venue() if has_venues else [who.hall, ""]
        who.label([name], [day], venues)
        rows.append({"day": who.written(day), "name": name, "hours": who.hours(), "venue": venues[0]})
    rows = [{key: title for key, (title, _) in columns.items()}] * has_header + rows
    xs = list(accumulate((columns[key][1] for key in order), initial=float(MARGIN)))
    ys, is_centred = [y + 44 * at for at in range(len(rows) + 1)], who.chance(0.5)
    for top, row in zip(ys, rows, strict=False):
        for left, key in zip(xs, order, strict=False):
            lines = wrapped(
                row[key], 12.5, (columns[key][1] - 14) / (1 + (key == "name" and who.chance(0.3)))
            )
            if key == "day" and row[key][0].isdigit() and who.chance(0.1):
                lines.append(who.written(who.day(61, 68), "雨天時は{d}日({w})"))
            for at, line in enumerate(filter(None, lines)):
                x = left + ((columns[key][1] - length(line, 12.5)) / 2 if is_centred else 6)
                paper.put(line, x, top + 22 - 8 * len(lines) + 16 * at, 12.5)
    if who.chance(0.6):
        paper.grid(xs, ys)
    paper.put("※" + who.fresh("sentences"), MARGIN, ys[-1] + 15, 12)
    return [paper]


def month_grid(who: Publisher) -> list[Paper]:
    """A children's hall's month."""
    paper, first = Paper(), add_months(who.today, 1)
    venues, is_timed = [who.hall] * who.chance(0.6), who.chance(0.6)
    y = _masthead(paper, who) if venues else 60
    y = paper.centre(who.written(first, who.one_of("{m}月の予定", "{m}月", "{m}月のカレンダー")), y, 26) + 5
    weeks = calendar.Calendar(start := who.one_of(0, 6)).monthdayscalendar(first.year, first.month)
    xs, ys = [MARGIN + 89.5 * at for at in range(8)], [y, *(y + 26 + 85 * at for at in range(len(weeks) + 1))]
    names, days = [who.fresh("short_names") for _ in range(6)], defaultdict[str, list[date]](list)
    for at, left in enumerate(xs[:7]):
        paper.put(WEEKDAYS[(start + at) % 7], left + 38, y + 6, 14)
        for top, number in ((top, week[at]) for top, week in zip(ys[1:], weeks, strict=False) if week[at]):
            paper.put(str(number), left + 5, top + 5, 14)
            if (start + at) % 7 == 6:
                paper.put("休館日", left + 25, top + 35, 12)
            elif who.chance(0.05):
                paper.centre(who.phrase("holidays"), top + 28, 12, left + 4, left + 86)
            elif who.chance(0.3):
                days[name := who.random.choice(names)].append(first.replace(day=number))
                paper.centre(name, top + 28, 12, left + 4, left + 86)
                if is_timed:
                    paper.centre("10:30～", top + 46, 11, left, left + 89)
    if who.chance(0.8):
        paper.grid(xs, ys)
    paper.prose(who.fresh("sentences"), MARGIN, ys[-1] + 25, 13, _RIGHT - MARGIN)
    for name, own in days.items():
        who.label([name], sorted(own), venues)
    return [paper]
