"""The `svm-playground` command."""

import argparse
import errno
import os
import sys
from collections.abc import Sequence
from dataclasses import fields
from importlib import import_module

from svm_playground.course.lessons.errors import LessonError
from svm_playground.course.lessons.notices import tell_lecturer
from svm_playground.settings import SettingError, Settings, flag_for, variable_for
from svm_playground.version import __version__

COMMANDS = {
    "build": (
        "svm_playground.commands.site.command",
        "write the playground as a static site, or as a SCORM package",
    ),
    "figure": ("svm_playground.commands.figure.command", "write a link's figure as SVG, PNG or TikZ"),
    "sheets": ("svm_playground.commands.homework", "write each student's homework to print, and the key"),
    "grade": ("svm_playground.commands.homework", "mark the answers that students handed in"),
}
"""Each one's module, which has `NAME_arguments(parser)` and `NAME(args)`, and what it does."""


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else list(arguments)
    if arguments and arguments[0] in COMMANDS:
        return _run(*arguments)
    # Not at the top, since each helper process imports this module again.
    from svm_playground.web.runtime import limit_threads
    from svm_playground.web.serving import free_port, serve

    limit_threads()
    parser = _parser()
    # Workers are separate processes, so flags reach them through the environment.
    for name, text in vars(parser.parse_args(arguments)).items():
        if text is not None:
            os.environ[variable_for(name)] = text
    try:
        settings = Settings.from_environment(os.environ)
    except SettingError as error:
        parser.error(str(error))
    if settings.lessons and (message := _lesson_error(settings.lessons)):
        print(message, file=sys.stderr)
        return 1
    try:
        port = free_port(settings.host, settings.port)
    except (OSError, UnicodeError) as error:
        print(_cannot_listen(settings, error), file=sys.stderr)
        return 1

    host = f"[{settings.host}]" if ":" in settings.host else settings.host
    print(f"SVM Playground: http://{host}:{port}{settings.root_path}/  (Ctrl+C stops it)", flush=True)
    serve(settings, port)
    return 0


def _run(name: str, *arguments: str) -> int:
    module_path, summary = COMMANDS[name]
    module = import_module(module_path)  # Lazily, since each takes a second to import.
    parser = argparse.ArgumentParser(
        f"svm-playground {name}", description=f"{summary[0].upper()}{summary[1:]}."
    )
    getattr(module, f"{name}_arguments")(parser)
    try:
        print(getattr(module, name)(parser.parse_args(arguments)))
    except OSError as error:
        print(f"{error.filename}: {error.strerror}." if error.filename else error, file=sys.stderr)
    except ValueError as error:  # Our messages name the cause and the remedy.
        print(error, file=sys.stderr)
    else:
        return 0
    return 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "svm-playground",
        description="Serve the SVM Playground and its API.",
        epilog="other commands, each with its own --help:\n"
        + "\n".join(f"  svm-playground {name:8}{summary}" for name, (_, summary) in COMMANDS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    for setting in fields(Settings):
        value = " ".join(setting.default) if isinstance(setting.default, tuple) else setting.default
        default = f" (default: {value})" if value else ""
        parser.add_argument(flag_for(setting.name), help=setting.metadata["meaning"] + default)
    return parser


def _lesson_error(folder: str) -> str | None:
    """Checked before serving: in a worker, a bad lesson would give a traceback and a restart loop."""
    from svm_playground.course.lessons.library import Library  # Slow, and --help does not need it.

    try:
        Library(folder, tell_lecturer)
    except LessonError as error:
        return str(error)
    return None


def _cannot_listen(settings: Settings, error: Exception) -> str:
    if getattr(error, "errno", None) == errno.EADDRINUSE:
        return f"Port {settings.port} is in use. Stop the program that has it, or choose another with --port."
    return f"Cannot listen on {settings.host}:{settings.port}: {error}. Check --host and --port."
