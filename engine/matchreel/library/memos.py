"""Small typed values that are kept in the library, such as the state of a chat."""

from typing import Generic, TypeVar

from pydantic import TypeAdapter
from sqlalchemy import delete, select

from matchreel.library.database import Library
from matchreel.library.tables import MemoRow

T = TypeVar("T")


class Memos(Generic[T]):
    """A lasting dictionary of dataclasses."""

    def __init__(self, library: Library, topic: str, kind: type[T]) -> None:
        self._library, self._topic, self._adapter = library, topic, TypeAdapter(kind)

    def get(self, key: str) -> T | None:
        with self._library.session() as session:
            memo = session.get(MemoRow, (self._topic, key))
            return self._adapter.validate_python(memo.content) if memo else None

    def put(self, key: str, value: T) -> None:
        content = self._adapter.dump_python(value, mode="json")
        with self._library.session() as session:
            session.merge(MemoRow(topic=self._topic, key=key, content=content))

    def drop(self, key: str) -> None:
        with self._library.session() as session:
            session.execute(delete(MemoRow).filter_by(topic=self._topic, key=key))

    def all(self) -> dict[str, T]:
        with self._library.session() as session:
            memos = session.scalars(
                select(MemoRow).filter_by(topic=self._topic).order_by(MemoRow.key)
            )
            return {memo.key: self._adapter.validate_python(memo.content) for memo in memos}

    def erase_dropped(self) -> None:
        """Leaves no trace on the disk of the values that were dropped or replaced."""
        self._library.flush()
