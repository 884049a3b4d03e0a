"""Weka's ARFF, dense or sparse. The libraries for it do not tell which line a row came from."""

import re

from svm_playground.data.files.cells import tidy
from svm_playground.data.files.table import Row, Table, check_size, quoted, refusal

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\S.*)", re.IGNORECASE)
_VALUE = re.compile(rf"\s*+({_QUOTED}|[^,]*+)\s*+(?:,|$)")
_BEFORE_COMMENT = re.compile(r"""(?:[^%'"]|'(?:[^'\\]|\\.)*+'?|"(?:[^"\\]|\\.)*+"?)*+(?=%)""")
_BARE = re.compile(r"[-+.?\w,]*[^,\W]", re.ASCII)
_LONGEST_LINE = 500_000
_WEIGHT = re.compile(r"\{([^{}, ]*)\}")


def is_arff(text: str) -> bool:
    return bool(re.search(r"^[ \t]*@(relation|attribute)\s", text, re.MULTILINE | re.IGNORECASE))


def read_arff(text: str) -> Table:
    names: list[str] = []
    defaults: list[str] = []
    nominal: list[int] = []
    weights: dict[int, str] = {}
    rows: list[Row] | None = None
    for number, whole in enumerate(text.split("\n"), 1):
        if not (line := (found[0] if (found := _BEFORE_COMMENT.match(whole)) else whole).strip()):
            continue
        if rows is not None:
            check_size(len(rows), max(len(names), line.count(",")))
            values, _, last = line.rpartition(",")
            if weight := _WEIGHT.fullmatch(last.replace(" ", "") if values and "{" in last else ""):
                line, weights[number] = values.strip(), weight[1]
            is_sparse = line.startswith("{")
            rows.append(
                (number, _sparse(line, defaults, number) if is_sparse else _dense(line, len(names), number))
            )
        elif line.lower().startswith("@data"):
            rows = []
        elif match := _ATTRIBUTE.fullmatch(line[:10_000]):
            is_nominal = match[2].startswith("{")
            if is_nominal:
                nominal.append(len(names))
            check_size(1, len(names))
            names.append(_unquoted(match[1]))
            defaults.append(_values(match[2].strip("{} "))[0] if is_nominal else "0")
        elif line.lower().startswith("@attribute"):
            raise refusal(f"line {number} needs a name and a type after @attribute. Correct it.")
    if not rows or not names:
        raise refusal("is ARFF without attributes or without rows after @data. Add them.")
    label = nominal[0] if len(nominal) == 1 else None
    if not weights:
        return Table(names, rows, decimal=".", label=label)
    rows = [(number, [*cells, weights.get(number, "1")]) for number, cells in rows]
    return Table([*names, "sample_weight"], rows, decimal=".", label=label)


def _unquoted(value: str) -> str:
    value = value.strip()
    return tidy(
        re.sub(r"\\(.)", r"\1", value[1:-1]) if value[:1] in "'\"" and re.fullmatch(_QUOTED, value) else value
    )


def _values(line: str) -> list[str]:
    if _BARE.fullmatch(line):
        return line.split(",")
    return [_unquoted(match[1]) for match in _VALUE.finditer(line) if match[0]] or [""]


def _dense(line: str, count: int, number: int) -> list[str]:
    values = (
        _values(line)
        if "," in line
        else [_unquoted(word) for word in re.findall(rf"{_QUOTED}|\S+", line[:_LONGEST_LINE])]
    )
    if len(values) != count:
        raise refusal(f"line {number} has {len(values)} values for {count} attributes. Correct that line.")
    return values


def _sparse(line: str, defaults: list[str], number: int) -> list[str]:
    values = defaults.copy()
    for entry in filter(str.strip, line.strip("{}").split(",")):
        index, _, value = entry.strip().partition(" ")
        if not (index.isdecimal() and len(index) < 9 and int(index) < len(values)):
            raise refusal(
                f"line {number} has {quoted(entry)} where ARFF needs an index and a value. Correct it."
            )
        values[int(index)] = _unquoted(value)
    return values
