"""`svm-playground figure`."""

import asyncio
import json
import re
import secrets
import socket
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import Any

import uvicorn
from fastapi import Request, Response
from fastapi.responses import HTMLResponse

from svm_playground.commands.figure.browser import browser_at, find_browser
from svm_playground.commands.outputs import write_outputs
from svm_playground.course.lessons.library import Library
from svm_playground.pages.assets import templates
from svm_playground.pages.figure_options import ANSWER_LAYERS, LAYERS, LENGTHS, USUAL_SIZE
from svm_playground.schema.sharing.links import query_in, read_link
from svm_playground.settings import Settings
from svm_playground.web.application import create_app

_EXTENSIONS = {".svg": "svg", ".png": "png", ".tex": "tex", ".tikz": "tex"}
_SECONDS = 180


def figure_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "link", metavar="LINK", help="from Share, or words such as 'dataset=moons&kernel=rbf'"
    )
    parser.add_argument("out", type=Path, metavar="OUT", help="its ending chooses SVG, PNG, or TikZ for .tex")
    views = "the points, the view beside them, or both (the default)"
    parser.add_argument("--views", choices=("both", "plot", "companion"), default="both", help=views)
    parser.add_argument("--size", type=_size, default=USUAL_SIZE, help="in centimetres (default: 16x9)")
    parser.add_argument("--grey", action="store_true", help="for print")
    parser.add_argument(
        "--hide", type=_layers, default=[], help=f"layers to leave out, of {','.join(LAYERS)}"
    )
    parser.add_argument("--points-alone", action="store_true", help="leave out all that tells the answer")
    parser.add_argument(
        "--lessons", default="", help="your course's folder, if the link names a lesson in it"
    )


def figure(args: Namespace) -> str:
    if not (ending := _EXTENSIONS.get(args.out.suffix.lower())):
        raise ValueError(f"{args.out}: must end in .svg, .png or .tex.")
    read_link(query := query_in(args.link), Library(args.lessons).scenes)
    options = {"views": args.views, "width": args.size[0], "height": args.size[1], "grey": args.grey}
    options["hide"] = args.hide + ANSWER_LAYERS * args.points_alone
    page = templates.get_template("figure.html").render(
        query=query, job=json.dumps({"options": options, "ending": ending})
    )
    content, message = asyncio.run(_render(page, Settings(lessons=args.lessons, deadline=60), find_browser()))
    if not content:
        raise ValueError(message)
    write_outputs({args.out: content})
    return f"Wrote {args.out}. {message}".strip()


async def _render(page: str, settings: Settings, program: str) -> tuple[bytes, str]:
    """Serves the playground on loopback until the browser has sent the file, or what went wrong."""
    app, path = create_app(settings), f"/{secrets.token_hex(8)}"
    outcome: asyncio.Future[tuple[bytes, str]] = asyncio.Future()

    @app.api_route(path, methods=["GET", "POST"])
    async def job(request: Request, message: str = "") -> Response:
        if request.method == "POST":
            outcome.set_result((await request.body(), message))
        return HTMLResponse(page)

    server = uvicorn.Server(uvicorn.Config(app, log_level="critical", timeout_graceful_shutdown=1))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address, end = f"http://127.0.0.1:{listener.getsockname()[1]}{path}", monotonic() + _SECONDS
        serving: Any = asyncio.create_task(server.serve([listener]))
        with browser_at(program, address) as browser:
            while not (outcome.done() or serving.done()) and browser.poll() is None and monotonic() < end:
                await asyncio.sleep(0.05)
        server.should_exit = True
        await serving
    return (
        outcome.result() if outcome.done() else (b"", f"{program} drew no figure. Check that it can start.")
    )


def _size(text: str) -> tuple[float, float]:
    with suppress(ValueError):
        width, height = map(float, re.split("[x×]", text.lower().removesuffix("cm")))
        if all(LENGTHS[0] <= length <= LENGTHS[1] for length in (width, height)):
            return width, height
    raise ArgumentTypeError(f"must be such as 12x8, with each length from {LENGTHS[0]} to {LENGTHS[1]}")


def _layers(text: str) -> list[str]:
    names = text.replace(",", " ").split()
    if unknown := [name for name in names if name not in LAYERS]:
        raise ArgumentTypeError(f"{unknown[0]} is no layer. They are {', '.join(LAYERS)}")
    return names
