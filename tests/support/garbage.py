import gc

from municipal.reading.collector import collector_paused


@collector_paused
def garbage_of(work):
    """How many objects in reference cycles it leaves behind."""
    gc.collect()
    work()
    return gc.collect()
