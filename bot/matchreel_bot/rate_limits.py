"""Keeps every request within Telegram's rate limits."""

import asyncio
import time
from collections import defaultdict, deque
from collections.abc import Callable, Coroutine
from contextlib import suppress
from datetime import timedelta
from typing import Any

from telegram.error import RetryAfter
from telegram.ext import BaseRateLimiter

Limit = tuple[int, float]
"""So many messages in so many seconds, a little inside Telegram's own figures."""
OVERALL: Limit = (28, 1.05)
A_CHAT: Limit = (1, 1.05)
A_GROUP: Limit = (19, 61)
RETRIES = 8
FLIGHT_SECONDS = 4
"""How long a message waits for the one before it to arrive. A big video takes longer."""


class RateLimiter(BaseRateLimiter[None]):
    def __init__(self) -> None:
        self._turns: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._arrivals: dict[int, asyncio.Event] = {}
        self._times: defaultdict[int | None, deque[float]] = defaultdict(
            lambda: deque(maxlen=max(OVERALL[0], A_GROUP[0]))
        )

    async def initialize(self) -> None:
        """There is nothing to set up."""

    async def shutdown(self) -> None:
        """Nor to take down."""

    async def process_request(
        self,
        callback: Callable[..., Coroutine[Any, Any, Any]],
        args: Any,
        kwargs: dict[str, Any],
        endpoint: str,
        data: dict[str, Any],
        rate_limit_args: None,
    ) -> Any:
        for attempt in range(RETRIES + 1):
            chat = int(data["chat_id"]) if "chat_id" in data else None
            arrival = await self._take_turn(chat) if chat else None
            try:
                return await callback(*args, **kwargs)
            except RetryAfter as refusal:
                if attempt == RETRIES:
                    raise
                held_back = refusal
            finally:
                if arrival:
                    self._times[chat][-1] = time.monotonic()
                    arrival.set()
            await self._hold_back(chat, held_back)
        raise AssertionError("unreachable")

    async def _take_turn(self, chat: int) -> asyncio.Event:
        limits = [(None, OVERALL), (chat, A_CHAT), *([(chat, A_GROUP)] if chat < 0 else [])]
        async with self._turns[chat]:
            with suppress(KeyError, TimeoutError):
                await asyncio.wait_for(self._arrivals[chat].wait(), FLIGHT_SECONDS)
            while (wait := max(self._wait(key, limit) for key, limit in limits)) > 0:
                await asyncio.sleep(wait)
            for key in (None, chat):
                self._times[key].append(time.monotonic())
            self._arrivals[chat] = asyncio.Event()
            return self._arrivals[chat]

    def _wait(self, key: int | None, limit: Limit) -> float:
        (count, seconds), times = limit, self._times[key]
        return times[-count] + seconds - time.monotonic() if len(times) >= count else 0

    async def _hold_back(self, chat: int | None, refusal: RetryAfter) -> None:
        """Nothing else goes to the chat meanwhile."""
        delay = refusal.retry_after
        async with self._turns[chat or 0]:
            await asyncio.sleep(delay.total_seconds() if isinstance(delay, timedelta) else delay)
