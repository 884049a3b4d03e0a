"""The pages, and the context of their templates."""

from typing import Any

from svm_playground.pages.formulas import typeset_formulas
from svm_playground.pages.js_modules import with_imports
from svm_playground.pages.security_policy import NARROWING_SCRIPT, page_policy
from svm_playground.pages.thumbnails import thumbnails
from svm_playground.schema.panels import PANELS

PAGES = {"index.html": "js/main.js", "embed.html": "js/embed.js", "homework.html": "js/homework.js"}
"""Each template, with the script that starts it."""
NOTEBOOK_SCRIPT = "js/notebook.js"


def page_context(config: dict[str, Any], static: str, script: str | None) -> dict[str, Any]:
    is_embedded = script in (PAGES["embed.html"], NOTEBOOK_SCRIPT)
    offered = {} if script == PAGES["homework.html"] else PANELS
    panels = {name: vars(panel) for name, panel in offered.items() if panel.is_docked or not is_embedded}
    transport = "notebook-transport" if script == NOTEBOOK_SCRIPT else "http"
    loaded_by_name = [f"js/hosts/{transport}.js", *(f"js/panels/{name}.js" for name in panels)]
    return {
        "formulas": typeset_formulas(),
        "policy": page_policy(is_static=bool(config["site"])),
        "narrowing_script": NARROWING_SCRIPT,
        "static": static,
        "joined": list,  # A static site makes one stylesheet of the list.
        "thumbnails": thumbnails(),
        "config": config | {"isEmbedded": is_embedded, "panels": panels},
        "modules": with_imports([script, *loaded_by_name]) if script else [],
    }
