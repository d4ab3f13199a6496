"""Makes calls under caps on memory, each in a forked child, and prints how they ended as JSON.

Usage: capped.py MODE SETUP CALL...
"""

import ctypes
import json
import os
import pickle
import resource
import sys
from contextlib import suppress
from pathlib import Path

import numpy as np
import penrose

ENDINGS = ["works", "MemoryError", "another error", "another result"]
MIB = 1 << 20
NO_CAP = (resource.RLIM_INFINITY,) * 2
SIZES = [MIB, 1 << 14, *range(1024, 0, -16)]

malloc = ctypes.CDLL(None).malloc
malloc.restype = ctypes.c_void_p


def cap(spare):
    used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (used + spare, resource.RLIM_INFINITY))


def lift_cap():
    resource.setrlimit(resource.RLIMIT_AS, NO_CAP)


def ending_of(job, *arguments):
    if child := os.fork():
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        return ENDINGS[code] if code in range(len(ENDINGS)) else f"exit {code}"
    code = 2
    try:
        code = 0 if job(*arguments) else 3
    except MemoryError:
        code = 1
    except BaseException:
        lift_cap()
        sys.excepthook(*sys.exc_info())
    finally:
        os._exit(code)


def once(call, spare):
    """A call that checks its own result gives False for a wrong one."""
    cap(spare)
    result = call()
    lift_cap()
    return result is not False


def ladder(call):
    """From nothing to spare, by ever larger steps, until the call works."""
    endings, spare = {}, 0
    while "works" not in endings.values() and spare < 8000:
        endings[spare] = ending_of(once, call, spare * MIB)
        spare += max(12, spare // 3)
    return endings


def hoard(call, spare):
    """Keeps results until memory runs out, several times over. With the cap lifted, all is well."""
    first, kept, refusals = pickle.dumps(call()), [None] * 10**5, 0
    cap(spare)
    for place in range(len(kept)):
        try:
            kept[place] = call()
        except MemoryError:
            if (refusals := refusals + 1) == 5:
                break
    lift_cap()
    return refusals == 5 and pickle.dumps(call()) == first


def fill_heap(sizes):
    for size in sizes:
        while malloc(size):
            pass


def starve(call):
    """Takes every byte that is left before each of many calls."""
    cap(0)
    for _ in range(20):
        with suppress(MemoryError):
            fill_heap(SIZES)
        with suppress(MemoryError):
            call()
    return True


def hoards(call):
    endings = {spare: ending_of(hoard, call, spare << 10) for spare in (0, 1500)}
    return endings | {"starved": ending_of(starve, call)}


if __name__ == "__main__":
    mode, setup, *calls = sys.argv[1:]
    names = {"np": np, "pickle": pickle, **vars(penrose)}
    exec(setup, names)
    # Without what the setup has freed, the cap is all that there is to spare.
    cap(0)
    fill_heap([MIB, 1 << 14])
    lift_cap()
    run = {"ladder": ladder, "hoards": hoards}[mode]
    for call in calls:
        print(json.dumps([call, run(eval(f"lambda: {call}", names))]), flush=True)
