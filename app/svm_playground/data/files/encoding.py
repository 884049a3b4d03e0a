"""From bytes to lines."""

import re

from svm_playground.data.files.table import check_size, refusal


def decode(content: bytes) -> tuple[str, list[str]]:
    """The text with \\n for every line end, and a note if its encoding was a guess."""
    import chardet  # A browser loads it only when it is needed.

    encoding = chardet.detect(
        content, max_bytes=len(content) + 1, encoding_era=chardet.EncodingEra.MODERN_WEB
    )["encoding"]
    if not encoding:
        raise refusal(
            "is not in a format that can be read. "
            "Use CSV or other delimited text, a spreadsheet, ARFF, LIBSVM, MATLAB, NumPy or JSON."
        )
    text = content.decode(encoding, "replace").lstrip("\ufeff")
    # Spreadsheets can leave thousands of rows that hold only separators.
    text = re.sub(r"\r{1,2}\n|\r", "\n", text)
    filled = text.rstrip(",;\t \n\x00\x1a")
    text = filled + text[len(filled) :].partition("\n")[0].rstrip(" \x00\x1a")
    check_size(text.count("\n") + 1)
    is_certain = encoding.lower().startswith(("utf", "ascii"))
    note = f"The text was read as {encoding}. If names look wrong, save the file as UTF-8."
    return text, [] if is_certain else [note]
