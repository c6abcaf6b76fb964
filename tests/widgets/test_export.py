"""What `embed_minimal_html` writes must be enough to draw a widget with no kernel."""

import pytest
from ipywidgets.embed import dependency_state

from busstur.ui.kit.assets import script
from busstur.widgets import HandView, Quiz


@pytest.mark.parametrize("drop_defaults", [True, False])
def test_any_widget_takes_its_script_along(drop_defaults):
    for widget in Quiz(), HandView("6h"):
        models = dependency_state(widget, drop_defaults)
        state = models[widget.model_id]["state"]
        assets = models[state["_assets"].removeprefix("IPY_MODEL_")]["state"]
        assert assets["content"]["script"] == script()
        assert state["_view_name"] == "AnyView"
        assert "export default" in state["_esm"]
        assert "card" in state["_frame"]["html"]


def test_widgets_share_one_copy_of_the_script():
    models = dependency_state([Quiz(), Quiz(), HandView()])
    assert sum("content" in model["state"] for model in models.values()) == 1
