"""What the desk's pages share: the city and month being worked on, and how a page is sent."""

from datetime import date
from typing import Annotated, Any

from fastapi import Depends, Query, Request, Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import FormData

from municipal import registry
from municipal.clock import Clock
from municipal.month_arithmetic import month_end
from municipal.store.edits.correcting import edits_with
from municipal.store.edits.reviewing import QueueFilter, Tray
from municipal.web.desk.access import Desk
from municipal.web.parameters import MONTH
from municipal.web.rendering import address, render


class Work:
    """Carried from page to page in the address."""

    def __init__(
        self,
        city: str = "",
        month: Annotated[str, Query(pattern=f"^({MONTH})?$")] = "",
        tray: Tray = Tray.WAITING,
    ) -> None:
        self.city, self.month, self.tray = city and registry.find(city).code, month, tray
        self.query = {
            "city": self.city or None,
            "month": month or None,
            "tray": None if tray is Tray.WAITING else tray,
        }

    @property
    def scope(self) -> QueueFilter:
        cities = [self.city] if self.city else []
        if not self.month:
            return QueueFilter(cities, Clock().today())
        first = date.fromisoformat(f"{self.month}-01")
        return QueueFilter(cities, first, month_end(first))

    def go(self, path: str, **more: Any) -> Response:
        return RedirectResponse(address(path, self.query | more), 303)


AtWork = Annotated[Work, Depends()]


def show(request: Request, work: Work, template: str, status: int = 200, **values: Any) -> Response:
    """`done` in the address is the step that was just made, which the page offers to undo."""
    desk: Desk = request.app.state.desk
    step = request.query_params.get("done", "")
    with desk.catalog.read() as connection:
        done = (
            edits_with(connection, step=int(step), undone_at=None)
            if step.isdecimal() and len(step) < 10
            else []
        )
    latest = desk.catalog.event(done[0].event_id) if done else None
    values |= {"work": work, "token": desk.token, "done": done, "done_to": latest, "mapped": []}
    response = render(request, f"desk/{template}", **values)
    response.status_code = status
    response.headers["Content-Security-Policy"] += "; connect-src 'self'; frame-src 'self'"
    # With no referrer at all, a browser would not name the origin of a form.
    response.headers.update({"Referrer-Policy": "same-origin", "Cache-Control": "no-store"})
    return response


def text_of(form: FormData, name: str) -> str:
    value = form.get(name)
    return value.strip() if isinstance(value, str) else ""
