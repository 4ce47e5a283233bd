"""The candidates of a PDF or a picture: those of any page and more, with features of type and place."""

import datetime
from functools import cached_property

from municipal.reading.events import reach
from municipal.reading.events.features.links import describe_name
from municipal.reading.events.features.paths import NOWHERE, path_between
from municipal.reading.events.features.print import printed_cut, printed_date, printed_link
from municipal.reading.events.headlines import Headlines
from municipal.reading.events.lines import Line
from municipal.reading.events.proposals import Option, Proposals
from municipal.reading.events.sheet import Sheet
from municipal.reading.events.spans.date_span import DateSpan
from municipal.reading.events.spans.phrases import Span
from municipal.reading.events.typesetting import Typesetting
from municipal.reading.events.words.kinds import PhraseKind
from municipal.reading.events.words.vocabulary import key_of


def propose(sheet: Sheet, skip: frozenset[int] = frozenset()) -> Proposals:
    return PrintedProposals(sheet, sheet.setting) if sheet.setting else Proposals(sheet, skip)


class PrintedProposals(Proposals):
    def __init__(self, sheet: Sheet, setting: Typesetting) -> None:
        super().__init__(sheet)
        self._setting, self._headlines = setting, Headlines(setting)

    def date_features(self, at: int) -> list[str]:
        general = super().date_features(at)
        return general + printed_date(self.dates[at], self._main_days, general, self._setting)

    @cached_property
    def _main_days(self) -> frozenset[datetime.date]:
        main = self._setting.main_date
        return frozenset(day for each in self.dates if main in (each.line, *each.more) for day in each.days)

    def options(self, date: DateSpan) -> tuple[list[Option], list[Option]]:
        names, venues = super().options(date)
        for span, _, features in (*names, *venues):
            features += printed_link(date.line, span, features, self._setting)
        return names, venues

    def cuts(self, name: Span) -> list[Option]:
        """A heading may also be a mere part of the name, or a misreading of it."""
        alone, others = self._headlines.wordings(name)
        cuts = [(cut, alone) for cut in super().cuts(name)]
        known, whole = {key_of(cut.span.text) for cut, _ in cuts}, cuts[0][0]
        for span, facts in others:
            if len(key := key_of(span.text)) > 1 and key not in known:
                known.add(key)
                # Web pages teach nothing about these, so each starts level with the heading.
                cuts.append((Option(span, NOWHERE, [*whole.features]), facts))
        for (span, _, features), facts in cuts:
            features += printed_cut(span, facts, self._setting)
        return [cut for cut, _ in cuts]

    def _reached(self, date: DateSpan) -> reach.Reached:
        """On a flyer the tree means too little to rule out its large type or its venues."""
        line = date.line
        reached = reach.lines_in_reach(date, self.sheet, self._setting.around(line))
        known = {each for each, _ in reached}
        more = (each for each in self._setting.for_all_days(line) if each not in known)
        return [*reached, *((each, path_between(date, each, self.sheet)) for each in more)]

    def _may_place(self, reached: reach.Reached, date: DateSpan) -> reach.Reached:
        return reached

    def _names_in(self, line: Line | None) -> list[Span]:
        return super()._names_in(line) if line else self._mentions

    @cached_property
    def _mentions(self) -> list[Span]:
        """For a title that OCR could not read at all."""
        for span in self._headlines.mentions:
            span.features = describe_name(span, self.sheet)
        return self._headlines.mentions

    def _is_under_named_headline(self, line: Line) -> bool:
        headings = self._setting.headings[self._setting.place(line).page]
        return self._setting.form_at(line) == "poster" and self.sheet.kind(headings[0]) is PhraseKind.EVENT

    def _proposed_names(self, line: Line) -> list[Span]:
        if line.is_sentence and not line.level and self._is_under_named_headline(line):
            return []  # what its prose quotes is something else, or serves the cut
        own = (span for span in super()._proposed_names(line) if any(map(str.isalpha, span.text)))
        return [span for span in own if not (line.level and span.source == "two-lines")]
