"""When a match was played, the order of its videos, and who made a mark."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("matches", sa.Column("played_on", sa.Date()))
    op.add_column("videos", sa.Column("filmed_on", sa.Date()))
    op.add_column("videos", sa.Column("place", sa.Integer()))
    op.add_column("marks", sa.Column("person", sa.String(), nullable=False, server_default=""))
