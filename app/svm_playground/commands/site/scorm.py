"""A static site as a SCORM 1.2 package, in which each lesson and each assignment reports by itself."""

from svm_playground.commands.site.build import site_files
from svm_playground.commands.site.errors import BuildError
from svm_playground.course.lessons.library import Library
from svm_playground.data.export.report import printable
from svm_playground.pages.assets import templates

_LONGEST_TITLE = 200
_PRACTICE = "practice"


def scored_assignment(library: Library) -> str | None:
    """An LMS gives a package one grade, in Moodle that of its best item, so only one may have a score."""
    names = [name for name in library.assignments if name != _PRACTICE]
    if len(names) > 1:
        raise BuildError(
            f"A course site gives a SCORM package one grade, so the marks of {' and '.join(names)} would "
            f"hide each other. Build a package for each, as with --only {names[0]}."
        )
    return names[0] if names else None


def package_files(library: Library) -> dict[str, bytes]:
    launches = {
        f"lesson-{name}": (each.title, f"embed.html?lesson={name}") for name, each in library.lessons.items()
    }
    launches |= {
        f"assignment-{name}": (each.title, f"homework.html?assignment={name}")
        for name, each in library.assignments.items()
    }
    if not launches:
        raise BuildError("The package would be empty. Keep a lesson or an assignment.")
    items = [
        (name, printable(title)[:_LONGEST_TITLE], address) for name, (title, address) in launches.items()
    ]
    files = site_files(library, is_scorm=True, scored=scored_assignment(library))
    return files | {
        "imsmanifest.xml": templates.get_template("imsmanifest.xml").render(items=items, files=files).encode()
    }
