"""What an operator should put right, and how."""

from collections.abc import Iterator
from typing import NamedTuple

from services.monitoring.figures import Figures, RedisFigures
from services.settings import Settings

# The alert rules in deploy/ have the same thresholds.
_LATE_SECONDS = 2
_CLOCK_OFFSET_SECONDS = 0.5
_MEMORY_PERCENT = 70
_GAMES_NAMED = 5


class Concern(NamedTuple):
    code: str
    detail: str


def warnings_about(figures: Figures, settings: Settings) -> list[Concern]:
    return [
        *_about_work(figures),
        *_about_keeping(figures.redis),
        *_about_memory(figures.redis, settings.store_full_percent),
        *_about_clocks(figures),
    ]


def _about_work(figures: Figures) -> Iterator[Concern]:
    for name, queue in figures.queues.items():
        if not queue.workers:
            yield Concern("no_worker", f"No worker serves the {name} queue. Start `tablee worker`.")
        elif queue.late_seconds > _LATE_SECONDS:
            yield Concern("late_work", f"The {name} queue is {queue.late_seconds:.1f} s late. Add workers.")
    if failing := figures.failing_games:
        more = f" and {len(failing) - _GAMES_NAMED} more" if len(failing) > _GAMES_NAMED else ""
        yield Concern(
            "failing_games",
            f"Workers keep failing on {', '.join(failing[:_GAMES_NAMED])}{more}. Their logs say why.",
        )


def _about_keeping(redis: RedisFigures) -> Iterator[Concern]:
    if redis.evicts:
        yield Concern(
            "eviction",
            f"Redis's eviction policy is {redis.eviction_policy}, which deletes games when it is full. "
            "Set maxmemory-policy to noeviction.",
        )
    if redis.append_only is False:
        yield Concern(
            "persistence_off",
            "Redis's append-only persistence is off: a restart loses every move since the last snapshot, "
            "if there is one. Set appendonly to yes.",
        )
    elif redis.append_only and redis.append_fsync not in (None, "always"):
        yield Concern(
            "persistence_lax",
            f"Redis's persistence has appendfsync {redis.append_fsync}: a power cut loses the last moves. "
            "Set it to always.",
        )


def _about_memory(redis: RedisFigures, full_percent: int) -> Iterator[Concern]:
    memory = redis.memory
    if memory is None or memory.limit is None:
        return
    if memory.has_reached(100):
        effect = "every move is refused"
    elif memory.has_reached(full_percent):
        effect = "new tables are refused"
    elif memory.has_reached(_MEMORY_PERCENT):
        effect = f"new tables are refused from {full_percent}%" if full_percent else "moves stop at 100%"
    else:
        return
    yield Concern(
        "memory_low",
        f"Redis has used {memory.used / memory.limit:.0%} of its memory, and {effect}. "
        "Raise maxmemory, delete games, or set TABLEE_RETENTION_DAYS.",
    )


def _about_clocks(figures: Figures) -> Iterator[Concern]:
    offsets = {f"The clock of worker host {each.host}": each.clock_offset_seconds for each in figures.workers}
    for clock, offset in {"This computer's clock": figures.redis.clock_offset_seconds, **offsets}.items():
        if abs(offset) > _CLOCK_OFFSET_SECONDS:
            yield Concern(
                "clock_offset",
                f"{clock} is {abs(offset):.1f} s {'ahead of' if offset > 0 else 'behind'} Redis's, "
                "so deadlines may fall early or late. Run NTP on both.",
            )
