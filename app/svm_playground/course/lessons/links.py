"""Links and images in a lesson's text."""

import re
from base64 import b64encode
from pathlib import Path
from urllib.parse import unquote

PICTURES = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".gif": "gif", ".webp": "webp", ".svg": "svg+xml"}
_MOST_BYTES = 2_000_000


def order_and_name(path: Path) -> tuple[int, str]:
    """A leading number orders the files, and is no part of a lesson's name."""
    number, name = re.findall(r"^(?:(\d+)[-_])?(.*)", path.stem.lower())[0]
    return int(number or 0), name


def link_attributes(address: str, folder: Path | None = None) -> dict[str, str]:
    """Another site opens in a new tab, since it may refuse to load in an LMS's iframe."""
    if file := re.fullmatch(r"((?:\./)?[\w-]+\.md)(#.*)?", address):
        address = file[1]
        target, name = (folder or Path()) / address, order_and_name(Path(address))[1]
        is_assignment = folder and target.is_file() and re.search(rb"(?m)^problems *=", target.read_bytes())
        return {"href": f"homework.html?assignment={name}" if is_assignment else f"?lesson={name}"}
    return {"href": address} | ({"target": "_blank", "rel": "noopener"} if "//" in address else {})


def from_homework_page(html: str) -> str:
    """There a bare query would lead to the exercises. A new tab leaves the student's work open."""
    return re.sub(
        r'<a href="(\?(?!(?:[^"]*;)?assignment=)[^"]*)"',
        r'<a href="index.html\1" target="_blank" rel="noopener"',
        html,
    )


def image_data_url(address: str, folder: Path | None) -> str:
    """Inlined, so that no host has to serve the lesson's images."""
    name = unquote(address)
    path = ((folder or Path()) / name).resolve()
    if not (folder and path.is_relative_to(folder.resolve()) and path.is_file()):
        raise ValueError(
            f"the picture {name} is not in the lessons' folder. Put it there, or correct its name"
        )
    if path.suffix.lower() not in PICTURES:
        raise ValueError(f"browsers cannot show the picture {name}. Save it as PNG, JPEG or SVG")
    if path.stat().st_size > _MOST_BYTES:
        raise ValueError(f"the picture {name} is over {_MOST_BYTES // 10**6} MB. Save it smaller")
    return f"data:image/{PICTURES[path.suffix.lower()]};base64,{b64encode(path.read_bytes()).decode()}"
