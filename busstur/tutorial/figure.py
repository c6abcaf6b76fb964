"""A plotly widget that outlives a reload."""

from typing import Any

import plotly.graph_objects as go
from plotly.serializers import custom_serializers


class LiveFigure(go.FigureWidget):  # type: ignore[misc]
    """plotly sends changes only to the pages that are open, and gives a new page the figure as it
    was made. This gives it the figure as it is.
    """

    def get_state(self, key: object = None, drop_defaults: bool = False) -> Any:
        state = super().get_state(key, drop_defaults)
        # The first state is asked for before the figure has any parts.
        if key is None and self.comm:
            for part, content in self.to_dict().items():
                state[f"_widget_{part}"] = custom_serializers["to_json"](content, self)
        return state
