"""The widgets of the lessons. Their text is in `notebooks/lessons/`.

A notebook reaches them as `lessons.trials` and so on, which a pupil's `trials = 1000` cannot hide.
"""

from pkgutil import iter_modules

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach(
    __name__, submodules=[module.name for module in iter_modules(__path__)]
)
