"""The stopwatches that Descent Lab and its peers share."""

import re
import resource
import statistics
import subprocess
import time
from functools import partial
from pathlib import Path

now = time.perf_counter


def median_ms(once, most=60, seconds=3):
    """`once` gives the seconds that one try took. Only slow work has under three tries."""
    times, began = [], now()
    while len(times) < most and now() - began < (8 if len(times) < 3 else seconds):
        times.append(once())
    return 1000 * statistics.median(times)


def timed(work):
    began = now()
    work()
    return now() - began


def peak_mb():
    """Of this process. `getrusage` would count the size of its parent too."""
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1e3


def whole_process(*command):
    """Its milliseconds and peak megabytes. A child begins as large as its parent, so be small."""
    once = partial(subprocess.run, command, check=True, stdout=subprocess.DEVNULL)
    ms = median_ms(lambda: timed(once), most=3)
    return ms, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1e3
