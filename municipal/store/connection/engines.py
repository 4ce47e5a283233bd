"""Connections to SQLite and PostgreSQL, set up so that many processes can share one database."""

import json
import os
import sqlite3
import time
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Engine, QueuePool, create_engine
from sqlalchemy.exc import NoSuchModuleError

from municipal.records.codec import shallow
from municipal.store.columns import storable
from municipal.store.connection.diagnosis import StoreError, sqlite_code
from municipal.store.connection.location import DatabaseLocation

PATIENCE = 120  # seconds that a writer waits for another
_OLDEST_SQLITE = (3, 35)  # the first with RETURNING
_WRITERS_LOCK = 0x6D756E69  # any number that other users of a PostgreSQL database are unlikely to take

# A JSON column takes our records as they are.
_to_json = json.JSONEncoder(
    ensure_ascii=False, check_circular=False, separators=(",", ":"), default=shallow
).encode
_OPTIONS: dict[str, Any] = {"json_serializer": lambda value: storable(_to_json(value)), "max_overflow": -1}


def make_engine(location: DatabaseLocation, *, read_only: bool) -> Engine:
    if location.path:
        if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            found = ".".join(map(str, sqlite3.sqlite_version_info))
            raise StoreError(
                f"this Python has SQLite {found}, and municipal needs 3.35 or later; "
                "use a newer Python, such as one from uv or conda, or a PostgreSQL database"
            )
        connect = partial(_connect_sqlite, location.path, read_only=read_only)
        return create_engine(location.url, creator=connect, poolclass=QueuePool, **_OPTIONS)
    # A reader's statements share one view of the data, as they do in SQLite.
    reading = {"postgresql_readonly": True, "isolation_level": "REPEATABLE READ"}
    try:
        return create_engine(
            location.url,
            connect_args={"connect_timeout": 20, "client_encoding": "utf8"},
            execution_options=reading if read_only else {},
            pool_pre_ping=True,
            **_OPTIONS,
        )
    except (ImportError, NoSuchModuleError):
        raise StoreError(
            f"{location.name} needs a driver that is not installed; "
            "`pip install 'psycopg[binary]'` gives the one for postgresql:// URLs"
        ) from None


def begin(connection: Connection, *, write: bool, alone: bool = False) -> None:
    """Start a transaction. `alone` keeps out others that ask for it; SQLite's writers are always alone."""
    if connection.dialect.name == "sqlite":
        # A writer that took the lock only at its first write could fail at once instead of waiting.
        connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")
    elif alone:
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_WRITERS_LOCK})")


def use_write_ahead_log(path: Path) -> None:
    """Let readers and a writer work side by side. The file remembers the choice."""
    deadline = time.monotonic() + PATIENCE
    connection = sqlite3.connect(path, timeout=PATIENCE)
    try:
        while True:
            try:
                connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                # SQLite does not wait for this lock by itself. Any other trouble shows at the first write.
                if sqlite_code(error) != "SQLITE_BUSY" or time.monotonic() > deadline:
                    return
                time.sleep(0.05)
    finally:
        connection.close()


def _connect_sqlite(path: Path, *, read_only: bool) -> sqlite3.Connection:
    # With mode=ro a reader would leave the log's two files behind; mode=rw creates no database either.
    query = "mode=rw" if read_only else "mode=rwc"
    if read_only and not os.access(path.parent, os.W_OK) and not Path(f"{path}-wal").exists():
        query = "immutable=1"  # the log's files cannot be made here, and no writer has made them
    connection = sqlite3.connect(
        f"{path.as_uri()}?{query}", uri=True, timeout=PATIENCE, isolation_level=None, check_same_thread=False
    )
    try:
        for pragma in ("foreign_keys = ON", "synchronous = NORMAL", f"query_only = {read_only}"):
            connection.execute(f"PRAGMA {pragma}")
    except sqlite3.Error:
        connection.close()
        raise
    return connection
