"""The pages for people."""

from collections import Counter
from dataclasses import replace
from datetime import date
from itertools import groupby
from typing import Annotated, Any
from urllib.parse import parse_qsl

from fastapi import APIRouter, Query, Request, Response

from municipal.health import State
from municipal.month_arithmetic import add_months
from municipal.records.crawls import RunRecord
from municipal.records.stored import StoredEvent
from municipal.store.queries.agenda import is_brief
from municipal.store.queries.catalog import Agenda, Catalog, Results
from municipal.store.queries.filters import Filter
from municipal.web.evidence_pictures import cropped_quotes, file_url
from municipal.web.form import form_values, lenient, without_days
from municipal.web.json_api import public_event
from municipal.web.month import in_month, weeks
from municipal.web.outline import read_outlines
from municipal.web.parameters import OpenCatalog, PageFilters, position_text
from municipal.web.rendering import address, render

_EVENTS_ON_A_PAGE = 50
_EVENTS_ON_A_MAP = 500
_ONGOING_SHOWN = 5
_CITIES_ON_A_PAGE = 60
_RUNS_CHARTED = 30

WITH_FILTERS = ("/", "/calendar", "/review")

router = APIRouter()


Asked = Annotated[PageFilters, Query()]


@router.get("/")
def event_list(request: Request, catalog: OpenCatalog, filters: Asked) -> Response:
    """Long periods that are already running stand aside, or they would fill every day for months."""
    wanted = filters.as_filter()
    running, aside = replace(wanted, ongoing=True), Results([], None)
    if wanted.nearest_first or wanted.ongoing:
        listing = _by_event(catalog, wanted, filters)
    else:
        listing = catalog.agenda(wanted, _EVENTS_ON_A_PAGE, filters.position)
        if not (filters.after or is_brief(wanted)):
            aside = catalog.page(running, _ONGOING_SHOWN)
    mapped = catalog.page(wanted, _EVENTS_ON_A_MAP)
    return render(
        request,
        "list.html",
        ongoing=list(map(running.narrow, aside.events)),
        more_ongoing=bool(aside.next),
        mapped=list(map(wanted.narrow, mapped.events)),
        is_map_cut=bool(mapped.next),
        near=wanted.near,
        within=wanted.within,
        nearest_first=wanted.nearest_first,
        **_listing(listing),
        **_form(catalog, filters, wanted),
    )


@router.get("/review")
def review_list(request: Request, catalog: OpenCatalog, filters: Asked) -> Response:
    wanted = replace(filters.as_filter(), doubtful=True, nearest_first=False)
    listing = _listing(_by_event(catalog, wanted, filters))
    return render(request, "review.html", **listing, **_form(catalog, filters, wanted))


@router.get("/calendar")
def month_calendar(request: Request, catalog: OpenCatalog, filters: Asked) -> Response:
    wanted = replace(filters.as_filter(), nearest_first=False)
    month = date.fromisoformat(f"{filters.month}-01") if filters.month else wanted.start.replace(day=1)
    if not (filters.start or filters.when):
        wanted = replace(wanted, start=date.min)
    month = min(max(month, date(1900, 1, 1)), date(2999, 12, 1))
    return render(
        request,
        "calendar.html",
        month=month,
        earlier=f"{add_months(month, -1):%Y-%m}",
        later=f"{add_months(month, 1):%Y-%m}",
        weeks=weeks(catalog, wanted, month),
        **_form(catalog, filters, in_month(wanted, month)),
    )


@router.get("/events/{event_id}")
def event_page(request: Request, catalog: OpenCatalog, event_id: str, back: str = "") -> Response:
    event = public_event(catalog, event_id)
    return render(
        request,
        "event.html",
        event=event,
        **_way_back(back),
        **({"mapped": [event]} if event.place else {}),
        history=catalog.history(event.id)[::-1],
        crops=cropped_quotes(event),
        file_url=file_url(catalog, event),
        outlines=read_outlines(catalog.copies(event), event),
    )


@router.get("/health")
def health_page(request: Request, catalog: OpenCatalog, page: Annotated[int, Query(ge=1)] = 1) -> Response:
    cities = sorted(catalog.health(), key=lambda each: list(State).index(each.state))
    shown = cities[(page - 1) * _CITIES_ON_A_PAGE : page * _CITIES_ON_A_PAGE]
    return render(
        request,
        "health.html",
        totals=Counter(each.state for each in cities),
        cities=[(each, _charted_runs(catalog, each.city)) for each in shown],
        slots=_RUNS_CHARTED,
        next_page=page + 1 if page * _CITIES_ON_A_PAGE < len(cities) else None,
    )


def _charted_runs(catalog: Catalog, city: str) -> list[RunRecord]:
    """The latest few, oldest first. One that is running or was killed has counted no events."""
    return [run for run in reversed(catalog.runs(city, _RUNS_CHARTED)) if run.finished_at]


def _by_event(catalog: Catalog, wanted: Filter, filters: PageFilters) -> Agenda:
    """Each event once: under its first day or, nearest first, under none."""
    found = catalog.page(wanted, _EVENTS_ON_A_PAGE, filters.position)
    events = map(wanted.narrow, found.events)
    days = groupby(events, key=lambda event: None if wanted.nearest_first else _first_day(event))
    return Agenda([(day, list(alike)) for day, alike in days], found.next)


def _listing(agenda: Agenda) -> dict[str, Any]:
    return {"days": agenda.days, "after": agenda.next and position_text(agenda.next)}


def _first_day(event: StoredEvent) -> date | None:
    return event.occurrences[0].start_date if event.occurrences else None


def _form(catalog: Catalog, filters: PageFilters, shown: Filter) -> dict[str, Any]:
    """With the queries of the calendar's tab, and of a download of the days that are `shown`."""
    values = form_values(catalog, filters)
    month = filters.month or (f"{shown.start:%Y-%m}" if filters.start or filters.when else None)
    days = {"from": shown.start, "to": shown.end if shown.end < date.max else None}
    return values | {
        "month_query": values["any_day"] | {"month": month},
        "shown_query": values["query"] | days | {"when": None},
    }


def _way_back(back: str) -> dict[str, Any]:
    """To the results from which an event was reached. Any other address is ignored."""
    path, _, query = back.partition("?")
    if path not in WITH_FILTERS:
        return {"back": None}
    filters = lenient(parse_qsl(query))
    kept = filters.as_query()
    return {
        "back": address(path, kept | {"month": filters.month, "after": filters.after}),
        "query": kept,
        "month_query": without_days(kept) | {"month": filters.month},
    }
