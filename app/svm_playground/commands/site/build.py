"""All the files of a static site."""

import hashlib
from collections.abc import Callable, Mapping
from typing import Any

from svm_playground.api.operation import Host
from svm_playground.backends import json
from svm_playground.commands.site import runtime
from svm_playground.commands.site.bundle import Bundle, bundle
from svm_playground.commands.site.bytecode import files_in
from svm_playground.commands.site.precomputed import files_with_real_sets, pointer_routes, precomputed_files
from svm_playground.course.lessons.library import Library
from svm_playground.data.real_sets import LAZY_FILES
from svm_playground.pages.assets import STATIC, templates
from svm_playground.pages.config import page_config
from svm_playground.pages.template_context import PAGES, page_context
from svm_playground.settings import Settings

_SECONDS = 15
"""For one computation. A phone needs longer than a server, and holds up nobody else."""
_UNBUNDLED = ("element.js", "favicon.svg", "fonts/", "icons/", "still.js")


def site_files(library: Library, *, is_scorm: bool = False, scored: str | None = None) -> dict[str, bytes]:
    """All but the top-level files have a content hash in their path, so no cache can mix two builds."""
    scenes = {name: lesson.scene.document() for name, lesson in library.lessons.items()}
    parts = runtime.parts(json.dumps({"scenes": scenes, "withheld": sorted(library.withheld)}))
    precomputed = precomputed_files(Host(seconds=_SECONDS, own_library=library))
    sources, scripts = files_in(STATIC), bundle()
    # The hash takes in every source, since the pages join their stylesheets only once they know its folder.
    static = f"assets/{_digest(sources | scripts.files | precomputed)}"
    assets = {name: content for name, content in sources.items() if name.startswith(_UNBUNDLED)}
    files = {f"{static}/{name}": content for name, content in (assets | scripts.files | precomputed).items()}
    files |= {part.path: part.content for part in parts.values()}

    def joined(sheets: list[str]) -> list[str]:
        content = b"".join(sources[f"css/{sheet}.css"] for sheet in sheets)
        name = _digest({"": content})
        files[f"{static}/css/{name}.css"] = content
        return [name]

    site = {
        "assets": static,
        "parts": {
            name: {"path": part.path, "bytes": len(part.content), "stage": part.stage}
            for name, part in parts.items()
        },
        "prepared": sorted(precomputed),
        "pointerRoutes": pointer_routes(),
        "isScorm": is_scorm,
        "scored": scored,
    }
    drafts = _pages(site, library, scripts, joined)
    build = _digest(files | drafts)
    on_demand = {parts[name].path for name in (*LAZY_FILES, "plain_bindings")}
    on_demand |= {f"{static}/{name}" for name in files_with_real_sets(library)}
    offline = {
        "build": build,
        "pages": list(PAGES),
        "files": sorted({*files, "static/element.js"} - on_demand),
    }
    return files | {
        "static/element.js": assets["element.js"],
        "licences.txt": runtime.licences().encode(),
        **_pages(site | {"build": build}, library, scripts, joined),
        "offline.js": b"const SITE = %s;\n\n%s" % (json.dumps(offline), sources["offline.js"]),
    }


def _pages(
    site: dict[str, Any], library: Library, scripts: Bundle, joined: Callable[[list[str]], list[str]]
) -> dict[str, bytes]:
    config = page_config(Settings(deadline=_SECONDS), library)
    config |= {"pages": dict(zip(config["pages"], PAGES, strict=True)), "site": site}
    return {
        name: templates.get_template(name)
        .render(
            page_context(config, site["assets"], script),
            modules=[script, *scripts.imports[script]],
            joined=joined,
        )
        .encode()
        for name, script in PAGES.items()
    }


def _digest(files: Mapping[str, bytes]) -> str:
    digest = hashlib.sha256()
    for name, content in sorted(files.items()):
        digest.update(name.encode() + b"\0" + content)
    return digest.hexdigest()[:12]
