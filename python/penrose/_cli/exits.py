"""Exit statuses, and the one way that errors are reported."""

import sys

FAILED = 1
BAD_INPUT = 2
TIMED_OUT = 3
INTERRUPTED = 130


def complain(error: Exception, status: int) -> int:
    print(f"penrose: {error}", file=sys.stderr)
    return status
