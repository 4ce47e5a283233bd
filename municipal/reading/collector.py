"""Keeps Python's cycle collector from making the cost of a long page grow faster than its size."""

import gc
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


def collector_paused(stage: Callable[P, T]) -> Callable[P, T]:
    """Nearly all that a stage makes lives until it ends, so a collection meanwhile would free nothing."""

    # A context manager makes an object on its way out, which would start a collection of the whole page.
    @wraps(stage)
    def paused(*args: P.args, **kwargs: P.kwargs) -> T:
        was_enabled = gc.isenabled()
        gc.disable()
        try:
            return stage(*args, **kwargs)
        finally:
            if was_enabled:
                gc.enable()

    return paused
