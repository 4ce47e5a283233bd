"""What a link is worth, given the page that it stands on and today's date."""

from datetime import date

from municipal.discovery.frontier.queue import Lead
from municipal.discovery.links.notes import CERTAIN, LABEL, POOR, PROMISING, LinkRole, Notes, ScoredLink
from municipal.discovery.plan import CrawlPlan
from municipal.month_arithmetic import add_months, month_end

SEEDS = frozenset({LinkRole.START, LinkRole.ENTRY_POINT})
PAGING = frozenset(
    {LinkRole.NEXT_MONTH, LinkRole.NEXT_PAGE, LinkRole.DAY_PAGE, LinkRole.DATA_FILE, LinkRole.MONTH}
)
_SAME_PAGE = frozenset({LinkRole.FRAME, LinkRole.REFRESH})
_WAYS_IN = frozenset({LinkRole.LINK, LinkRole.ENTRY_POINT, *_SAME_PAGE})
_DETAILS = frozenset({LinkRole.ENTRY, LinkRole.SOURCE, LinkRole.PDF, LinkRole.FLYER})

_MOST_EMPTY_STEPS = 6
_INHERITED = 0.5  # of how far a page's merit is from that of a menu's label
_HOME_MERIT = 3.5  # the main sections are worth a look, whatever they are called
_PER_CLICK, _MOST_CLICKS = 0.1, 10  # a chain without end sinks, but the last page of a long list still counts
_BEST_GUESS = 6.0
_LIKELY_EVENT = 3.5  # a page reached by so good a link may leave all to its flyer


def lead_for(link: ScoredLink, parent: Lead, notes: Notes, plan: CrawlPlan, *, fruitful: bool) -> Lead | None:
    """None for a link that is never followed. A `fruitful` page held new events within the horizon."""
    if link.role is LinkRole.ENTRY:
        return _entry(link, parent, plan)
    if link.role in PAGING:
        return _paging(_dated(link, parent, notes, plan.today), parent, notes, plan, fruitful)
    if link.role in _SAME_PAGE:
        return _same_page(link, parent, fruitful)
    if link.role is LinkRole.FLYER:
        return _entry(link, parent, plan) if link.first or parent.due else _guess(link, parent, plan)
    if link.role is LinkRole.PDF and link.score < PROMISING and parent.link.score < _LIKELY_EVENT:
        return None
    return _guess(link, parent, plan)


def way_to(lead: Lead, notes: Notes) -> Lead | None:
    """The page to start from next time, as `lead` has held events: its calendar's first, or its list."""
    way = lead if notes.is_calendar else lead.parent
    while way and way.link.role in PAGING:
        way = way.parent
    return way if way and way.link.role in _WAYS_IN and not way.is_event_page else None


def _entry(link: ScoredLink, parent: Lead, plan: CrawlPlan) -> Lead:
    lead = Lead(link, parent, depth=parent.depth + 1)
    if link.last and link.last < plan.today:
        lead.merit = POOR
    elif link.first and link.first > plan.horizon:
        lead.merit = PROMISING
    else:
        lead.due = max(link.first or plan.today, plan.today)
    return lead


def _dated(link: ScoredLink, parent: Lead, notes: Notes, today: date) -> ScoredLink:
    """A 翌月 link counts as a month on, even where neither it nor its page names one."""
    if link.role is not LinkRole.NEXT_MONTH or link.first:
        return link
    first = add_months(max(notes.month or today, parent.link.first or today), 1)
    return link._replace(first=first, last=month_end(first))


def _paging(link: ScoredLink, parent: Lead, notes: Notes, plan: CrawlPlan, fruitful: bool) -> Lead | None:
    is_month_step = link.role is LinkRole.NEXT_MONTH and link.first is not None and link.first >= plan.today
    has_paid = parent.parent is not None and parent.parent.has_led  # the list's page before
    empty_steps = 0 if fruitful else (0 if has_paid else parent.empty_steps) + (not is_month_step)
    if empty_steps > _MOST_EMPTY_STEPS or (link.first and link.first > plan.horizon):
        return None
    lead = _guess(link, parent, plan)
    lead.empty_steps = empty_steps
    if link.last and link.last < plan.today and link.role is not LinkRole.NEXT_MONTH:
        return None if notes.is_calendar else lead  # a newsletter's last issue may still announce events
    if _goes_on(link, parent, fruitful):
        lead.due = max(link.first or parent.due or plan.today, plan.today)
    elif link.first and not parent.is_event_page:
        lead.merit += PROMISING if fruitful or notes.is_calendar else PROMISING / 2
    return lead


def _goes_on(link: ScoredLink, parent: Lead, fruitful: bool) -> bool:
    """Whether the link is sure to continue a calendar or list that matters."""
    if parent.is_event_page or link.role is LinkRole.MONTH:
        return False
    return fruitful or bool(parent.due and (link.score >= CERTAIN or link.role is LinkRole.NEXT_MONTH))


def _same_page(link: ScoredLink, parent: Lead, fruitful: bool) -> Lead | None:
    empty_steps = 0 if fruitful else parent.empty_steps + 1
    if empty_steps > _MOST_EMPTY_STEPS:
        return None
    due, merit = parent.due if parent.link.role not in _DETAILS else None, max(link.score, parent.merit)
    return Lead(link, parent, due=due, merit=merit, depth=parent.depth, empty_steps=empty_steps)


def _guess(link: ScoredLink, parent: Lead, plan: CrawlPlan) -> Lead:
    is_guessed = not (parent.due or parent.is_event_page or parent.link.role is LinkRole.SITEMAP)
    above = _HOME_MERIT if parent.is_home_page else parent.merit if is_guessed else LABEL
    merit = link.score + _INHERITED * (above - LABEL) - _PER_CLICK * min(parent.depth, _MOST_CLICKS)
    if link.url.startswith(plan.chosen_folders):
        merit += PROMISING
    return Lead(link, parent, merit=min(merit, _BEST_GUESS), depth=parent.depth + 1)
