"""The system's limit on open files, which on macOS starts too low for a class."""

import sys
from contextlib import suppress

# A kernel's sockets, and the six connections through which a browser loads the page.
_FOR_A_VISITOR = 24
_FOR_THE_SERVER = 40


def make_room_for(visitors: int) -> int:
    """Raise the limit as far as needed and allowed. Gives how many of the visitors then fit."""
    if sys.platform == "win32":
        return visitors
    import resource

    # Twice what they hold, since a page that reloads briefly has two kernels.
    wanted = _FOR_THE_SERVER + 2 * _FOR_A_VISITOR * visitors
    limit, ceiling = (
        wanted if each == resource.RLIM_INFINITY else min(each, wanted)
        for each in resource.getrlimit(resource.RLIMIT_NOFILE)
    )
    if limit < ceiling:
        # macOS has a ceiling of its own, which it does not report here.
        with suppress(ValueError, OSError):
            hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
            resource.setrlimit(resource.RLIMIT_NOFILE, (ceiling, hard))
            limit = ceiling
    return max(1, min(visitors, (limit - _FOR_THE_SERVER) // _FOR_A_VISITOR))
