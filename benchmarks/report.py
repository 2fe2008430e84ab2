"""Printing figures as Markdown tables."""

from math import ceil


def head(*names):
    print()
    row(*names)
    print("|---" * len(names) + "|")


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def verdict(holds):
    return "holds" if holds else "MISSED"


def percentile(figures, share):
    ordered = sorted(figures)
    return ordered[ceil(share * len(ordered)) - 1]


def spread(seconds):
    """Give the median, the 99th percentile and the longest, in milliseconds."""
    seconds = list(seconds)
    return [round(1000 * percentile(seconds, share)) for share in (0.5, 0.99, 1)]
