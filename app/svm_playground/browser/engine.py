"""Answers the worker's requests."""

import gc
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from svm_playground.browser.absent import AbsentFiles, PartNeeded

(_absent := AbsentFiles()).watch_imports()

from svm_playground.backends import use_portable  # noqa: E402

use_portable()

from svm_playground.api import perform  # noqa: E402
from svm_playground.api.operation import File, Host  # noqa: E402
from svm_playground.backends import json  # noqa: E402
from svm_playground.errors import InputError  # noqa: E402

if TYPE_CHECKING:
    from svm_playground.course.lessons.library import Library


class _SiteHost(Host):
    @cached_property
    def library(self) -> "Library":
        """Read when a link or a problem first needs it. A drag does not."""
        from svm_playground.course.lessons.library import SceneLibrary
        from svm_playground.schema.sharing.scene import read_scene

        course = json.loads(Path(__file__).with_name("course.json").read_bytes())
        scenes = {name: read_scene(document) for name, document in course["scenes"].items()}
        return SceneLibrary(scenes, course["withheld"])


class Engine:
    def __init__(self, base: str, seconds: float) -> None:
        self._host = _SiteHost(base, seconds, is_static=True)
        gc.freeze()  # Or each collection would also scan every imported module.
        gc.enable()

    def answer(self, route: str, body: Any) -> str:
        """`reply TEXT`, `refusal JSON`, or `needs PART` if the worker must load that and ask again."""
        try:
            reply = perform(route, body.to_bytes() if hasattr(body, "to_bytes") else body, self._host)
        except InputError as error:
            return f"refusal {json.dumps(error.as_reply()).decode()}"
        except PartNeeded as part:
            return f"needs {part}"
        except FileNotFoundError as error:
            if holder := _absent.part_with(error.filename):
                return f"needs {holder}"
            raise
        return f"reply {reply.text if isinstance(reply, File) else json.dumps(reply).decode()}"
