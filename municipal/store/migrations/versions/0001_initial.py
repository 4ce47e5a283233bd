"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
MOMENT = sa.DateTime(timezone=True)

_INDEX_NEW = "INSERT INTO event_grams (rowid, grams) VALUES (new.id, new.grams);"
_FORGET_OLD = "INSERT INTO event_grams (event_grams, rowid, grams) VALUES ('delete', old.id, old.grams);"

SEARCH_INDEX = {
    "sqlite": [
        "CREATE VIRTUAL TABLE event_grams USING fts5(grams, content='event_search', content_rowid='id',"
        " tokenize='ascii', detail='none', columnsize=0)",
        f"CREATE TRIGGER event_search_insert AFTER INSERT ON event_search BEGIN {_INDEX_NEW} END",
        f"CREATE TRIGGER event_search_delete AFTER DELETE ON event_search BEGIN {_FORGET_OLD} END",
        f"CREATE TRIGGER event_search_edit AFTER UPDATE ON event_search BEGIN {_FORGET_OLD} {_INDEX_NEW} END",
    ],
    "postgresql": ["CREATE INDEX event_grams ON event_search USING gin (string_to_array(grams, ' '))"],
}

VIEWS = [
    """CREATE VIEW event_days AS
    SELECT e.id AS event_id, o.id AS occurrence_id, e.city, e.name, e.venue,
        o.start_date, o.end_date, coalesce(o.end_date, o.start_date) AS last_date,
        o.start_time, o.end_time, o.kind, o.status,
        e.category, e.audience, e.fee, e.url, e.confidence, e.doubtful
    FROM occurrences o JOIN events e ON e.id = o.event_id
    WHERE NOT e.rejected""",
    """CREATE VIEW public_days AS
    SELECT * FROM event_days WHERE NOT doubtful AND status <> 'unlisted' AND kind <> 'listed'""",
]


def upgrade() -> None:
    _create_crawl_tables()
    _create_event_tables()
    for statement in (*SEARCH_INDEX[op.get_bind().dialect.name], *VIEWS):
        op.execute(statement)


def _create_crawl_tables() -> None:
    op.create_table(
        "cities",
        sa.Column("city", sa.Text, primary_key=True),
        sa.Column("followed", sa.Boolean, nullable=False),
        sa.Column("due_at", MOMENT),
        sa.Column("options", sa.JSON),
        sa.Column("trail", sa.JSON),
    )
    op.create_table(
        "runs",
        sa.Column("id", SERIAL, primary_key=True),
        sa.Column("city", sa.Text, nullable=False),
        sa.Column("started_at", MOMENT, nullable=False),
        sa.Column("finished_at", MOMENT),
        sa.Column("outcome", sa.Text, nullable=False),
        sa.Column("reason", sa.Text),
        sa.Column("coming_events", sa.Integer, nullable=False),
        sa.Column("added", sa.Integer, nullable=False),
        sa.Column("changed", sa.Integer, nullable=False),
        sa.Column("unlisted", sa.Integer, nullable=False),
        sa.Column("counts", sa.JSON, nullable=False),
        sa.Column("unread", sa.JSON, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("runs_by_city", "runs", ["city", "id"])
    op.create_table(
        "leases",
        sa.Column("city", sa.Text, primary_key=True),
        sa.Column("run_id", SERIAL, nullable=False),
        sa.Column("host", sa.Text, nullable=False),
        sa.Column("holder", sa.Text, nullable=False),
        sa.Column("expires_at", MOMENT, nullable=False),
    )
    op.create_table(
        "pages",
        sa.Column("id", SERIAL, primary_key=True),
        sa.Column("city", sa.Text, nullable=False),
        sa.Column("url", sa.Text, nullable=False),
        sa.Column("address", sa.Text, nullable=False),
        sa.Column("run_id", SERIAL, nullable=False),
        sa.Column("answer", sa.Text, nullable=False),
        sa.Column("fetched_at", MOMENT, nullable=False),
        sa.Column("downloaded_at", MOMENT),
        sa.Column("times_gone", sa.Integer, nullable=False),
        sa.Column("failure", sa.Text),
        sa.Column("moved_to", sa.Text),
    )
    op.create_index("pages_by_address", "pages", ["city", "address"])
    op.create_index("pages_by_run", "pages", ["run_id"])
    op.create_index("pages_by_url", "pages", ["url", "city"], unique=True)
    op.create_index(
        "pages_moved",
        "pages",
        ["city", "moved_to"],
        sqlite_where=sa.text("moved_to IS NOT NULL"),
        postgresql_where=sa.text("moved_to IS NOT NULL"),
    )
    op.create_table(
        "snapshots",
        sa.Column("id", SERIAL, primary_key=True),
        sa.Column("page_id", SERIAL, sa.ForeignKey("pages.id", ondelete="CASCADE"), nullable=False),
        sa.Column("city", sa.Text, nullable=False),
        sa.Column("fetched_at", MOMENT, nullable=False),
        sa.Column("settled", sa.Boolean, nullable=False),
        sa.Column("month", sa.Date),
        sa.Column("content_hash", sa.Text, nullable=False),
        sa.Column("content_type", sa.Text),
        sa.Column("encoding", sa.Text),
        sa.Column("etag", sa.Text),
        sa.Column("last_modified", sa.Text),
        sa.Column("modified", sa.Date),
        sa.Column("links", sa.LargeBinary, nullable=False),
        sa.Column("body", sa.LargeBinary),
        sqlite_autoincrement=True,
    )
    op.create_index("snapshots_by_city", "snapshots", ["city", "settled", "month"])
    op.create_index("snapshots_by_page", "snapshots", ["page_id", "id"])
    op.create_table(
        "observations",
        sa.Column("id", SERIAL, primary_key=True),
        sa.Column("snapshot_id", SERIAL, sa.ForeignKey("snapshots.id", ondelete="CASCADE"), nullable=False),
        sa.Column("city", sa.Text, nullable=False),
        sa.Column("settled", sa.Boolean, nullable=False),
        sa.Column("origin", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("name_key", sa.Text, nullable=False),
        sa.Column("home", sa.Text, nullable=False),
        sa.Column("last_day", sa.Date),
        sa.Column("is_separate_notice", sa.Boolean, nullable=False),
        sa.Column("statement", sa.JSON, nullable=False),
    )
    op.create_index("observations_by_home", "observations", ["city", "home"])
    op.create_index("observations_by_name", "observations", ["city", "name_key", "last_day"])
    op.create_index("observations_by_snapshot", "observations", ["snapshot_id"])
    op.create_index(
        "observations_notices",
        "observations",
        ["city", "last_day", "name_key"],
        sqlite_where=sa.text("is_separate_notice"),
        postgresql_where=sa.text("is_separate_notice"),
    )


def _create_event_tables() -> None:
    op.create_table(
        "events",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("city", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("venue", sa.Text),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("first_day", sa.Date),
        sa.Column("last_day", sa.Date),
        sa.Column("doubtful", sa.Boolean, nullable=False),
        sa.Column("rejected", sa.Boolean, nullable=False),
        sa.Column("confidence", sa.Double, nullable=False),
        sa.Column("category", sa.Text),
        sa.Column("url", sa.Text, nullable=False),
        sa.Column("date_text", sa.Text),
        sa.Column("address", sa.Text),
        sa.Column("audience", sa.Text),
        sa.Column("fee", sa.Text),
        sa.Column("capacity", sa.Text),
        sa.Column("deadline", sa.Date),
        sa.Column("is_full", sa.Boolean),
        sa.Column("organiser", sa.Text),
        sa.Column("sequence", sa.Integer, nullable=False),
        sa.Column("first_seen", MOMENT, nullable=False),
        sa.Column("updated_at", MOMENT, nullable=False),
        sa.Column("reasons", sa.JSON, nullable=False),
        sa.Column("evidence", sa.JSON, nullable=False),
        sa.Column("uncorrected", sa.JSON),
    )
    op.create_index("events_by_category", "events", ["category", "last_day", "id"])
    op.create_index("events_by_city", "events", ["city", "last_day", "id"])
    op.create_index("events_by_doubt", "events", ["doubtful", "last_day", "id"])
    op.create_table(
        "occurrences",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("event_id", sa.Text, sa.ForeignKey("events.id", ondelete="CASCADE"), nullable=False),
        sa.Column("start_date", sa.Date, nullable=False),
        sa.Column("end_date", sa.Date),
        sa.Column("start_time", sa.Time),
        sa.Column("end_time", sa.Time),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("year_source", sa.Text, nullable=False),
    )
    op.create_index("occurrences_by_event", "occurrences", ["event_id", "start_date"])
    op.create_index("occurrences_by_start", "occurrences", ["start_date", "start_time", "event_id"])
    op.create_index(
        "occurrences_called_off",
        "occurrences",
        ["status", "start_date", "event_id"],
        sqlite_where=sa.text("status <> 'scheduled'"),
        postgresql_where=sa.text("status <> 'scheduled'"),
    )
    op.create_index(
        "occurrences_periods",
        "occurrences",
        ["start_date", "start_time", "event_id", "end_date"],
        sqlite_where=sa.text("end_date IS NOT NULL"),
        postgresql_where=sa.text("end_date IS NOT NULL"),
    )
    op.create_table(
        "sources",
        sa.Column("event_id", sa.Text, sa.ForeignKey("events.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("url", sa.Text, nullable=False),
    )
    op.create_table(
        "clues",
        sa.Column("event_id", sa.Text, sa.ForeignKey("events.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("clue", sa.Text, primary_key=True),
        sa.Column("city", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index("clues_by_value", "clues", ["city", "kind", "clue"])
    op.create_table(
        "event_search",
        sa.Column("id", SERIAL, primary_key=True),
        sa.Column("event_id", sa.Text, sa.ForeignKey("events.id", ondelete="CASCADE"), nullable=False),
        sa.Column("last_day", sa.Date),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("venue", sa.Text, nullable=False),
        sa.Column("grams", sa.Text, nullable=False),
    )
    op.create_index("event_search_by_event", "event_search", ["event_id"], unique=True)
    op.create_table(
        "changes",
        sa.Column("id", SERIAL, primary_key=True),
        sa.Column("event_id", sa.Text, nullable=False),
        sa.Column("city", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("changed_at", MOMENT, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("cause", sa.Text, nullable=False),
        sa.Column("run_id", SERIAL),
        sa.Column("fields", sa.JSON, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("changes_by_event", "changes", ["event_id"])
    op.create_index("changes_by_time", "changes", ["changed_at"])
    op.create_table(
        "corrections",
        sa.Column("event_id", sa.Text, sa.ForeignKey("events.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("field", sa.Text, primary_key=True),
        sa.Column("value", sa.JSON, nullable=False),
        sa.Column("made_at", MOMENT, nullable=False),
        sa.Column("note", sa.Text),
    )
