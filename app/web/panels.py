"""Which panels a page shows."""

from app.api.panels import PANELS, Panel


def panels_on(*, is_embedded: bool) -> dict[str, Panel]:
    return {name: panel for name, panel in PANELS.items() if panel.is_docked or not is_embedded}
