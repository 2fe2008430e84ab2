"""What the bot reports to Prometheus.

Not translated: each description is part of what Prometheus scrapes.
"""

from functools import cache

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

REGISTRY = CollectorRegistry()
ProcessCollector(registry=REGISTRY)

_SECONDS = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3)

MOVES = Counter("recess_moves", "Moves stored, by game", ["game"], registry=REGISTRY)
ACKNOWLEDGE = Histogram(
    "recess_acknowledge_seconds",
    "Time to acknowledge a request",
    ["platform"],
    buckets=_SECONDS,
    registry=REGISTRY,
)
COMMIT = Histogram("recess_commit_seconds", "Time to commit a change", buckets=_SECONDS, registry=REGISTRY)
RATE_LIMITED = Counter("recess_rate_limited", "Calls answered with a 429", ["platform"], registry=REGISTRY)
FAILED_BOARDS = Counter("recess_failed_boards", "Tries at a board that a platform refused", registry=REGISTRY)
CONNECTION_UP = Gauge("recess_connection_up", "Whether a connection works", ["connection"], registry=REGISTRY)
DOWNTIME = Gauge(
    "recess_downtime_seconds", "Time given back to a connection's players", ["connection"], registry=REGISTRY
)
STALE_BOARDS = Gauge("recess_stale_boards", "Boards waiting to be redrawn", registry=REGISTRY)


@cache  # since `labels` is slow
def moves_of(game: str) -> Counter:
    return MOVES.labels(game)
