"""Match notes, and the corrections that a sport learns from."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "notes",
        sa.Column("id", sa.Integer()),
        sa.Column("match_id", sa.Integer(), nullable=False),
        sa.Column("sport", sa.String(), nullable=False),
        sa.Column("note", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_notes"),
        sa.ForeignKeyConstraint(
            ["match_id"], ["matches.id"], "fk_notes_match_id", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_notes_match_id", "notes", ["match_id"])
    op.create_table(
        "lessons",
        sa.Column("id", sa.Integer()),
        sa.Column("sport", sa.String(), nullable=False),
        sa.Column("traits", sa.JSON(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_lessons"),
    )
