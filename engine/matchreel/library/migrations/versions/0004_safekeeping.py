"""Hashes of whole files, attempts at jobs and removals. Clears what deleted matches left behind."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

LEFTOVERS = (
    "DELETE FROM reels WHERE outcome IS NULL"
    " AND id IN (SELECT id FROM jobs WHERE state IN ('cancelled', 'failed'))",
    "DELETE FROM jobs WHERE video_id IS NULL AND id NOT IN (SELECT id FROM reels)",
    "UPDATE jobs SET state = 'failed', message = 'This was stopped.' WHERE state = 'cancelled'",
    # Telegram sends every anonymous admin's messages as this one user.
    "UPDATE members SET removed_at = 0 WHERE telegram_id = 1087968824 AND NOT owner",
)
TYPED_WORDS = ("last_request", "heading", "shown")
"""The bot's memos kept these copies of a request, which may name a child."""


def upgrade() -> None:
    op.add_column("videos", sa.Column("sha256", sa.String()))
    op.add_column("jobs", sa.Column("attempt", sa.Integer(), nullable=False, server_default="0"))
    op.add_column(
        "drafts", sa.Column("fingerprints", sa.String(), nullable=False, server_default="")
    )
    op.create_table(
        "contents",
        sa.Column("sha256", sa.String()),
        sa.Column("fingerprint", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("sha256", name="pk_contents"),
        sa.UniqueConstraint("fingerprint", name="uq_contents_fingerprint"),
    )
    op.create_table(
        "removals",
        sa.Column("name", sa.String()),
        sa.Column("made_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_removals"),
    )
    for statement in LEFTOVERS:
        op.execute(statement)

    connection, tables = op.get_bind(), sa.MetaData()
    drafts, memos = (
        sa.Table(name, tables, autoload_with=connection) for name in ("drafts", "memos")
    )
    stored = set(connection.scalars(sa.text("SELECT fingerprint FROM videos")))
    for row in connection.execute(drafts.select()).all():
        this = (drafts.c.person == row.person) & (drafts.c.videos_key == row.videos_key)
        shown = {spot["fingerprint"] for spot in row.draft.get("clips", ())}
        if row.person.startswith("member ") and not shown <= stored:
            op.execute(drafts.delete().where(this))
        else:
            op.execute(drafts.update().where(this).values(fingerprints=" ".join(shown)))
    for row in connection.execute(memos.select().where(memos.c.topic.like("telegram %"))).all():
        this = (memos.c.topic == row.topic) & (memos.c.key == row.key)
        content = {key: value for key, value in row.content.items() if key not in TYPED_WORDS}
        op.execute(memos.update().where(this).values(content=content))
