"""The content security policies."""

from base64 import b64encode
from dataclasses import dataclass
from hashlib import sha256

_OWN = "'self'"
NARROWING_SCRIPT = (
    'document.head.append(Object.assign(document.createElement("meta"),{httpEquiv:"Content-Security-Policy",'
    'content:document.currentScript.dataset.policy.replaceAll("ORIGIN",location.origin)}))'
)
"""Adds a page's `narrow` policy. It is inline, so that it runs before the rest of the page is read."""


def policy(sources: str = _OWN, *, scripts: str = "", styles: str = "") -> str:
    return (
        f"default-src 'none'; script-src {sources}{scripts}; style-src {sources}{styles}; "
        f"img-src {sources} blob: data:; font-src {sources}; connect-src {sources}; frame-src {sources}; "
        f"base-uri 'none'; form-action {_OWN}"
    )


@dataclass(frozen=True)
class PagePolicy:
    """Two policies, of which a browser allows only what both do.

    In a sandboxed frame, WebKit matches nothing to 'self', so the origin must be named. Only the browser
    is sure to know it: a static site may be put anywhere, and a proxy may change the Host header.
    """

    wide: str
    """What the page arrives with: files from any origin, and no inline script but `NARROWING_SCRIPT`."""
    narrow: str
    """Files from the page's own origin only."""


def page_policy(*, is_static: bool) -> PagePolicy:
    def allowing(sources: str, inline: str = "") -> str:
        if not is_static:
            return policy(sources, scripts=inline)
        # A sandboxed iframe can start a worker only from a data: address. That worker has this policy,
        # and runs Pyodide's largest script from a blob: once it has unpacked it.
        return policy(sources, scripts=f"{inline} 'wasm-unsafe-eval' blob:") + f"; worker-src {sources} data:"

    digest = b64encode(sha256(NARROWING_SCRIPT.encode()).digest()).decode()
    return PagePolicy(wide=allowing("*", f" 'sha256-{digest}'"), narrow=allowing(f"{_OWN} ORIGIN"))
