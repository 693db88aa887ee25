"""Teams, with their rosters, live taps and takedowns. A library becomes one team of everyone."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "teams",
        *_numbered("teams"),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("colour", sa.String()),
        sa.Column("sport", sa.String()),
        sqlite_autoincrement=True,
    )
    op.execute("INSERT INTO teams (name) VALUES ('')")
    op.create_table(
        "children",
        *_numbered("children"),
        *_reference("children", "team"),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("number", sa.Integer()),
        sa.Column("hidden", sa.Boolean(), nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "memberships",
        *_reference("memberships", "member"),
        *_reference("memberships", "team"),
        sa.Column("coach", sa.Boolean(), nullable=False),
        sa.Column("child_id", sa.Integer()),
        sa.Column("removed_at", sa.Double()),
        sa.PrimaryKeyConstraint("member_id", "team_id", name="pk_memberships"),
    )
    op.execute(
        "INSERT INTO memberships (member_id, team_id, coach) SELECT id, 1, false FROM members"
    )
    op.create_table(
        "taps",
        *_numbered("taps"),
        *_reference("taps", "team"),
        *_reference("taps", "member"),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("side", sa.String()),
        sa.Column("name", sa.String()),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "takedowns",
        *_numbered("takedowns"),
        *_reference("takedowns", "team"),
        *_reference("takedowns", "member"),
        sa.Column("what", sa.String(), nullable=False),
        sa.Column("spans", sa.JSON(), nullable=False),
        sa.Column("reel_ids", sa.JSON(), nullable=False),
        sa.Column("decided", sa.Boolean(), nullable=False),
        sa.Column("told", sa.Boolean(), nullable=False),
        sqlite_autoincrement=True,
    )
    for table in ("matches", "invitations"):
        op.add_column(table, sa.Column("team_id", sa.Integer(), nullable=False, server_default="1"))
    for table, column, kind in (
        ("members", "team_id", sa.Integer()),
        ("members", "joined_at", sa.Double()),
        ("members", "seen_at", sa.Double()),
        ("invitations", "member_id", sa.Integer()),
        ("marks", "team_id", sa.Integer()),
        ("marks", "name", sa.String()),
        ("reels", "approval", sa.String()),
    ):
        op.add_column(table, sa.Column(column, kind))


def _numbered(table: str) -> list[sa.schema.SchemaItem]:
    return [sa.Column("id", sa.Integer()), sa.PrimaryKeyConstraint("id", name=f"pk_{table}")]


def _reference(table: str, to: str) -> list[sa.schema.SchemaItem]:
    column, name = f"{to}_id", f"fk_{table}_{to}_id"
    key = sa.ForeignKeyConstraint([column], [f"{to}s.id"], name=name, ondelete="CASCADE")
    return [sa.Column(column, sa.Integer(), nullable=False), key]
