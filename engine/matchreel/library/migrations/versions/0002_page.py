"""Sign-ins, uploads, titles, unrendered changes and share links."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for name in ("home_team", "away_team", "score"):
        op.add_column("matches", sa.Column(name, sa.String(), nullable=False, server_default=""))
    op.add_column("videos", sa.Column("upload_bytes", sa.BigInteger()))
    op.create_table(
        "passes",
        sa.Column("digest", sa.String()),
        sa.Column("member_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("expires_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name="pk_passes"),
        _of_a_member("passes"),
    )
    op.create_index("ix_passes_member_id", "passes", ["member_id"])
    op.create_table(
        "worksheets",
        sa.Column("reel_id", sa.String()),
        sa.Column("member_id", sa.Integer()),
        sa.Column("steps", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("reel_id", "member_id", name="pk_worksheets"),
        _of_a_reel("worksheets"),
        _of_a_member("worksheets"),
    )
    op.create_table(
        "shares",
        sa.Column("token", sa.String()),
        sa.Column("reel_id", sa.String(), nullable=False),
        sa.Column("member_id", sa.Integer(), nullable=False),
        sa.Column("expires_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("token", name="pk_shares"),
        _of_a_reel("shares"),
        _of_a_member("shares"),
    )
    op.create_index("ix_shares_reel_id", "shares", ["reel_id"])


def _of_a_member(table: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(["member_id"], ["members.id"], f"fk_{table}_member_id")


def _of_a_reel(table: str) -> sa.ForeignKeyConstraint:
    name = f"fk_{table}_reel_id"
    return sa.ForeignKeyConstraint(["reel_id"], ["reels.id"], name, ondelete="CASCADE")
