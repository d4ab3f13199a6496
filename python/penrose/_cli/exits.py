"""Exit statuses, and the one way that errors are reported."""

import sys

FAILED = 1
NEEDS_GUESS = 1
BAD_INPUT = 2
TIMED_OUT = 3
INTERRUPTED = 130
PIPE_CLOSED = 141


def remark(message: object) -> None:
    print(f"penrose: {message}", file=sys.stderr)


def complain(error: Exception, status: int) -> int:
    if isinstance(error, OSError) and error.strerror:
        remark(f"{error.filename}: {error.strerror}" if error.filename else error.strerror)
    else:
        remark("out of memory" if isinstance(error, MemoryError) and not error.args else error)
    return status
