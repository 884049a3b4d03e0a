"""The widget's page as one document with its scripts, styles and fonts, since a kernel serves no files."""

from functools import cache

from svm_playground.api.operation import Host
from svm_playground.pages.assets import data_address, inlined_css, templates
from svm_playground.pages.config import page_config
from svm_playground.pages.js_modules import with_bare_imports
from svm_playground.pages.template_context import NOTEBOOK_SCRIPT, page_context
from svm_playground.settings import Settings


@cache
def widget_page() -> str:
    config = page_config(Settings(), Host().library) | {"isInNotebook": True}
    context = page_context(config, "", NOTEBOOK_SCRIPT)
    # A module at a data: address cannot import by a relative path.
    imports = {
        f"svm/{path}": data_address("text/javascript", with_bare_imports(path, "svm/").encode())
        for path in context["modules"]
    }
    return templates.get_template("notebook.html").render(
        context, imports=imports, style=inlined_css, fault=None
    )
