"""Jupyter widgets: the whole app, and its parts one by one."""

import lazy_loader

# The public names are listed in __init__.pyi. The first hand waits for none but its own.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
