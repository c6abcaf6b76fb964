import pytest

from tests.driver import Driver


class _View:
    """Stands where an `App` does for a driver, and goes through the widget as a browser would."""

    def __init__(self, widget):
        self.widget = widget

    def receive(self, message, buffers):
        if message["event"] not in ("hello", "look"):
            self.widget._handle_custom_msg(message, buffers)
        return self.widget.get_state()["_frame"]


@pytest.fixture
def view():
    """A view of a small widget. `send(event="look")` shows what has changed behind its back."""
    return lambda widget: Driver(app=_View(widget))
