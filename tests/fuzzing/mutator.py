"""Seeded damage to a file: to its bytes, its lines, its tokens or its values."""

import json
import os
import re

from lorewright.reading import yaml_format
from lorewright.reading.problems import UnreadableError
from lorewright.values import value_at, walk

TOKEN = re.compile(r"\w+|[ \t]+|(.)\1?", re.DOTALL)
SCRAPS = [
    *"\t\n\r\0\x0b\x1b\x1c\x7f\x85\xa0\u2028\ufeff\uffff\u0301\u202e",
    *" :;-+=[]{}()<>#&*!|'\"`,.?%@$/\\_~^",
    # Digits that are no numbers, and letters that change their length with their case.
    *"é²٣½İßﬁ😀",
    *("", "\r\n", "---\n", "<<: ", "&a ", "*a", "!!set ", "..", "\\ud800", "\\u0000", "{}", "[]"),
    *("0", "-1", "1.5", "007", "1e999", "nan", "inf", "null", "true", "9" * 20, "9" * 5000),
    "x" * 300,
]
ODD_VALUES = [None, True, 0, -1, 2.0, 0.5, 10**30, 1e308, "", " ", "x", "$", "..", "*"]
ODD_VALUES += [[], {}, [None], [[]], [{}], {"a": 1}, {"": None}]
ENCODINGS = ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"]
# Past each limit on nesting, and past Python's own on recursion.
REPEATS = [2, 3, 30, 120, 1100]


def rounds(usual):
    """How many inputs to try. LOREWRIGHT_FUZZ_ROUNDS asks for a longer search."""
    return int(os.environ.get("LOREWRIGHT_FUZZ_ROUNDS") or usual)


def tokens(text):
    return [each[0] for each in TOKEN.finditer(text)]


def mutate(chance, data, is_data=False):
    """One fault or a few. With `is_data`, half of the results are still good YAML and JSON."""
    if is_data and chance.random() < 0.5:
        return _in_values(chance, data)
    if chance.random() < 0.1:
        return _in_bytes(chance, data)
    return mutate_text(chance, data.decode(errors="replace")).encode()


def mutate_text(chance, text):
    for _ in range(chance.choice([1, 1, 2, 4])):
        parts = tokens(text) if chance.random() < 0.75 else text.splitlines(keepends=True)
        text = "".join(_in_parts(chance, parts or [""]))
    return text


def _in_bytes(chance, data):
    if chance.random() < 0.3:
        data = data.decode(errors="replace").encode(chance.choice(ENCODINGS), "replace")
    start = chance.randint(0, len(data))
    end = start + chance.choice([0, 1, 5, 80, len(data)])
    return data[:start] + chance.randbytes(chance.randrange(3)) + data[end:]


def _in_parts(chance, parts):
    start, other = chance.randrange(len(parts)), chance.randrange(len(parts))
    end = start + chance.choice([1, 1, 1, 2, 3, 6])
    run, scrap = parts[start:end], chance.choice(SCRAPS)
    borrowed = parts[other : other + chance.choice([1, 1, 3, 8])]
    repeats = chance.choice(REPEATS) if sum(map(len, run)) < 20 else 2
    new = chance.choice([[], [scrap], [scrap, *run], borrowed, borrowed + run, run * repeats])
    return parts[:start] + new + parts[end:]


def _in_values(chance, data):
    try:
        (document,), _ = yaml_format.parse(re.sub(r"(?m)^ *//.*", "", data.decode()))
    except (UnreadableError, ValueError):
        return _in_bytes(chance, data)
    for _ in range(chance.choice([1, 1, 2])):
        if parts := list(walk(document))[1:]:
            _replace(chance, document, parts)
    return json.dumps(document, indent=1, ensure_ascii=False).encode()


def _replace(chance, document, parts):
    (*above, step), old = chance.choice(parts)
    holder, roll = value_at(document, above), chance.random()
    if roll < 0.15:
        del holder[step]
    elif roll < 0.3 and isinstance(step, str):
        other = str(chance.choice(parts)[0][-1])
        holder[chance.choice([other, mutate_text(chance, step)])] = holder.pop(step)
    elif roll < 0.7 and isinstance(old, str):
        # Notation, globs, selectors and patterns are all languages within a string.
        holder[step] = mutate_text(chance, old)
    else:
        new = chance.choice([chance.choice(ODD_VALUES), chance.choice(parts)[1], [old, old]])
        holder[step] = json.loads(json.dumps(new))
