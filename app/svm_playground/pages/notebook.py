"""The widget's page as one document with its scripts, styles and fonts, since a kernel serves no files."""

import re
from base64 import b64encode
from functools import cache
from mimetypes import guess_type

from svm_playground.api.operation import Host
from svm_playground.pages.assets import STATIC, templates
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
    return templates.get_template("notebook.html").render(context, imports=imports, style=_style, fault=None)


def _style(name: str) -> str:
    def inside(found: re.Match[str]) -> str:
        kind = guess_type(found[1])[0] or "application/octet-stream"
        return f'url("{data_address(kind, (STATIC / found[1]).read_bytes())}")'

    return re.sub(r'url\("\.\./([^"]+)"\)', inside, (STATIC / f"css/{name}.css").read_text(encoding="utf-8"))


def data_address(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"
