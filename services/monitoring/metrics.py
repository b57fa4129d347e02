"""Prometheus's text, all worked out at the scrape so that requests pay next to nothing for it."""

from collections.abc import Iterator, Mapping
from itertools import accumulate

from prometheus_client import PROCESS_COLLECTOR, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector

from services.monitoring.figures import Figures, RedisFigures, read_figures
from services.monitoring.traffic import BOUNDS, Traffic
from services.store.link import StoreUnavailable
from services.wiring import Service


async def metrics_text(service: Service) -> bytes:
    try:
        figures = await read_figures(service.games.store.link)
    except StoreUnavailable:
        figures = None
    return generate_latest(_Scrape(service, figures))


class _Scrape(Collector):
    def __init__(self, service: Service, figures: Figures | None) -> None:
        self._service = service
        self._figures = figures

    def collect(self) -> Iterator[Metric]:
        yield from PROCESS_COLLECTOR.collect()
        yield from _of_requests(self._service.traffic)
        yield from _of_process(self._service)
        yield _gauge("store_up", "1 if Redis answered this scrape.", self._figures is not None)
        if self._figures is not None:
            yield from _of_games(self._figures)
            yield from _of_redis(self._figures.redis)


def _of_requests(traffic: Traffic) -> Iterator[Metric]:
    labels = ("route", "status")
    requests = CounterMetricFamily("tablee_requests", "Requests answered.", labels=labels)
    seconds = HistogramMetricFamily("tablee_request_seconds", "Time until the answer began.", labels=labels)
    for (route, status), timings in sorted(traffic.timings.items()):
        requests.add_metric((route, str(status)), sum(timings.buckets))
        buckets = list(zip((*map(str, BOUNDS), "+Inf"), accumulate(timings.buckets), strict=True))
        seconds.add_metric((route, str(status)), buckets, timings.seconds)
    yield from (requests, seconds)


def _of_process(service: Service) -> Iterator[Metric]:
    games, watchers = service.games, service.watchers.open
    yield CounterMetricFamily("tablee_appends", "Steps that this process stored.", games.appends)
    yield CounterMetricFamily("tablee_conflicts", "Steps decided again after a lost race.", games.conflicts)
    yield _gauge("open_streams", "Streams open in this process.", watchers["stream"])
    yield _gauge("open_long_polls", "Long polls waiting in this process.", watchers["long_poll"])


def _of_games(figures: Figures) -> Iterator[Metric]:
    yield _gauges("games", "Games in the store.", "status", figures.games)
    for field, about in (
        ("backlog", "Due games that no worker has taken."),
        ("late_seconds", "How long the oldest of them has been due. Scale workers on this."),
        ("workers", "Live workers that serve the queue."),
    ):
        by_queue = {str(name): getattr(queue, field) for name, queue in figures.queues.items()}
        yield _gauges(f"queue_{field}", about, "queue", by_queue)
    yield _gauge("workers", "Live workers.", len(figures.workers))
    yield _gauge("failing_games", "Games that workers keep failing on.", len(figures.failing_games))
    offsets = [figures.redis.clock_offset_seconds, *(each.clock_offset_seconds for each in figures.workers)]
    yield _gauge(
        "clock_offset_seconds",
        "The furthest from Redis's clock that this process or a worker is.",
        max(map(abs, offsets)),
    )


def _of_redis(redis: RedisFigures) -> Iterator[Metric]:
    if redis.memory is not None:
        yield _gauge("redis_memory_bytes", "Memory that counts against maxmemory.", redis.memory.used)
        yield _gauge("redis_memory_limit_bytes", "maxmemory, or 0 for no limit.", redis.memory.limit or 0)
    if redis.eviction_policy is not None:
        yield _gauge("redis_evicts", "1 if a full Redis would delete games.", redis.evicts)
    if redis.append_only is not None:
        is_durable = redis.append_only and redis.append_fsync in (None, "always")
        yield _gauge("redis_durable", "1 if Redis syncs each write to its append-only file.", is_durable)


def _gauge(name: str, about: str, value: float) -> Metric:
    return GaugeMetricFamily(f"tablee_{name}", about, value)


def _gauges(name: str, about: str, label: str, values: Mapping[str, float]) -> Metric:
    family = GaugeMetricFamily(f"tablee_{name}", about, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)
    return family
