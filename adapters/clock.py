"""The machine's clocks, as defaults for whatever takes a clock.

Each looks its clock up when it is called. So it always agrees with the event loop and the client libraries, even
where all of them are put on a simulated clock.
"""

import time


def monotonic() -> float:
    return time.monotonic()


def time_of_day() -> float:
    return time.time()
