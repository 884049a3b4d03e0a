"""`svm-playground build`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from svm_playground.commands.site.build import site_files
from svm_playground.commands.site.destination import Archive, Folder
from svm_playground.commands.site.scorm import package_files
from svm_playground.course.lessons.library import Library
from svm_playground.course.lessons.notices import tell_lecturer


def build_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="a new one, or that of an earlier build")
    parser.add_argument("--lessons", default="", help="a folder of your own lessons and assignments")
    parser.add_argument("--only", help="the lessons and assignments to keep, with commas between their names")
    parser.add_argument("--zip", action="store_true", help="write one archive, FOLDER.zip, instead")
    parser.add_argument("--scorm", action="store_true", help="write FOLDER.zip as a SCORM 1.2 package")


def build(args: Namespace) -> str:
    destination = Archive(args.folder) if args.zip or args.scorm else Folder(args.folder)
    library = Library(args.lessons, tell_lecturer)
    if args.only:
        library.keep_only(args.only.replace(",", " ").split(), "--only")
    backup = destination.write(files := package_files(library) if args.scorm else site_files(library))
    wrote = f"Wrote {destination.path} ({sum(map(len, files.values())) / 1e6:.0f} MB)."
    if backup:
        wrote += (
            f"\nAn older release built the site that was there, so edits to it cannot be told. Its files are"
            f" kept in {backup}. Delete that if you edited none."
        )
    if args.scorm:
        return f"{wrote}\nUpload it to your course site as a SCORM package, without unpacking it."
    if args.zip:
        return f"{wrote}\nUnpack it on your web space, and link to its index.html."
    return (
        f"{wrote}\nUpload it to your web space, and link to its index.html. To try it here first:\n"
        f'  python -m http.server 8080 --bind 127.0.0.1 --directory "{destination.path}"'
    )
