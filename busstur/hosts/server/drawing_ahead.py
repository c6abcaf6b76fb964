"""Gives Voilà's template its first frames. template/conf.json names it, so any Voilà runs it."""

from typing import Any

from nbconvert.preprocessors.base import Preprocessor


class DrawAhead(Preprocessor):
    def preprocess(self, nb: Any, resources: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
        resources["places"] = {}
        if nb.metadata.get("voila", {}).get("template") == "busstur":
            from busstur.hosts.ahead import places_in
            from busstur.ui.kit.assets import script, stylesheet

            resources |= {"places": places_in(nb), "script": script(), "styles": stylesheet()}
        return nb, resources
