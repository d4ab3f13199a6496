"""Arrays that callers cannot change."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

_Scalar = TypeVar("_Scalar", bound=np.generic)
_Arrays = TypeVar("_Arrays", bound=NDArray[Any] | tuple[NDArray[Any], NDArray[Any]])


def read_only(array: NDArray[_Scalar]) -> NDArray[_Scalar]:
    """A read-only view whose flag cannot be set back, since its base is read-only too."""
    for owner in (array.base, array):
        if isinstance(owner, np.ndarray):
            owner.flags.writeable = False
    return array.view()


def cached_arrays(make: Callable[[Any], _Arrays]) -> Callable[[Any], _Arrays]:
    """Makes a property's arrays once, and hands out views, whose shapes callers may set."""
    key = f"_cached_{make.__name__}"

    @wraps(make)
    def views(self: object) -> Any:
        if (cached := vars(self).get(key)) is None:
            cached = vars(self)[key] = make(self)
        return (cached[0].view(), cached[1].view()) if isinstance(cached, tuple) else cached.view()

    return views
