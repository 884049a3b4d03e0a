"""All the files of a static site."""

import hashlib
from collections.abc import Mapping
from typing import Any

from svm_playground.api.operation import Host
from svm_playground.backends import json
from svm_playground.commands.site import runtime
from svm_playground.commands.site.precomputed import files_with_real_sets, pointer_routes, precomputed_files
from svm_playground.course.lessons.library import Library
from svm_playground.data.real_sets import LAZY_FILES
from svm_playground.pages.assets import STATIC, templates
from svm_playground.pages.config import page_config
from svm_playground.pages.template_context import PAGES, page_context
from svm_playground.settings import Settings

_SECONDS = 15
"""For one computation. A phone needs longer than a server, and holds up nobody else."""
_OTHER_HOSTS_SCRIPTS = (
    "docs.js",
    "figure.js",
    "http.js",
    "notebook.js",
    "notebook-transport.js",
    "widget.js",
)


def site_files(library: Library, *, is_scorm: bool = False, scored: str | None = None) -> dict[str, bytes]:
    """All but the top-level files have a content hash in their path, so no cache can mix two builds."""
    scenes = {name: lesson.scene.document() for name, lesson in library.lessons.items()}
    parts = runtime.parts(json.dumps({"scenes": scenes, "withheld": sorted(library.withheld)}))
    precomputed = precomputed_files(Host(seconds=_SECONDS, own_library=library))
    assets = {
        path.relative_to(STATIC).as_posix(): path.read_bytes()
        for path in STATIC.rglob("*")
        if path.is_file() and path.name not in _OTHER_HOSTS_SCRIPTS
    }
    static = f"assets/{_digest(assets | precomputed)}"
    files = {f"{static}/{name}": content for name, content in (assets | precomputed).items()}
    files |= {f"runtime/{name}": content for name, content in parts.values()}

    lazy_parts = {*runtime.LAZY_PACKAGES, *LAZY_FILES}
    site = {
        "assets": static,
        "parts": {
            part: {"path": f"runtime/{name}", "bytes": len(content), "isRare": part in lazy_parts}
            for part, (name, content) in parts.items()
        },
        "prepared": sorted(precomputed),
        "pointerRoutes": pointer_routes(),
        "isScorm": is_scorm,
        "scored": scored,
    }
    build = _digest(files | _pages(site, library))
    on_demand = {f"runtime/{parts[name][0]}" for name in LAZY_FILES}
    on_demand |= {f"{static}/{name}" for name in files_with_real_sets(library)}
    offline = {
        "build": build,
        "pages": list(PAGES),
        "files": sorted({*files, "static/element.js"} - on_demand),
    }
    return files | {
        "static/element.js": assets["element.js"],
        "licences.txt": runtime.licences().encode(),
        **_pages(site | {"build": build}, library),
        "offline.js": b"const SITE = %s;\n\n%s" % (json.dumps(offline), assets["offline.js"]),
    }


def _pages(site: dict[str, Any], library: Library) -> dict[str, bytes]:
    config = page_config(Settings(deadline=_SECONDS), library)
    config |= {"pages": dict(zip(config["pages"], PAGES, strict=True)), "site": site}
    return {
        name: templates.get_template(name).render(page_context(config, site["assets"], script)).encode()
        for name, script in PAGES.items()
    }


def _digest(files: Mapping[str, bytes]) -> str:
    digest = hashlib.sha256()
    for name, content in sorted(files.items()):
        digest.update(name.encode() + b"\0" + content)
    return digest.hexdigest()[:12]
