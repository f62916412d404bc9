"""Seeds one-character typos in the references of a folder of data."""

import random
import string

from lorewright.jsonpath import Selector
from lorewright.reading.options import ReadOptions
from lorewright.reading.source import known_format, read_source
from lorewright.values import as_id, children


def references(root, selectors):
    """The file, text and span of each value that the selectors of a glob match in a document."""
    for glob, paths in selectors.items():
        for path in sorted(root.glob(glob)):
            name = path.relative_to(root).as_posix()
            source = read_source(path, name, known_format(name) or "yaml", ReadOptions("_tag"))
            layout = source.layout()
            for selector in paths.split():
                on_key = selector.endswith("~")
                for at, value in Selector(selector.removesuffix("~")).find(source.documents[0]):
                    inner = [((*at, step), step if on_key else v) for step, v in children(value)]
                    for where, item in inner if on_key or type(value) is list else [(at, value)]:
                        if word := as_id(item):
                            found = layout.find(0, where)
                            start, end = (found.key if on_key else found.node).span
                            if (offset := source.text.find(word, start, end)) >= 0:
                                yield name, source.text, offset, word


def misspell(word, chance):
    """A letter is added, dropped, changed, or swapped with the next."""
    while True:
        at, letter = chance.randrange(len(word)), chance.choice(string.ascii_lowercase)
        before, after = word[:at], word[at + 1 :]
        slips = [letter + word[at] + after, after, letter + after, after[:1] + word[at] + after[1:]]
        typo = before + chance.choice(slips[2:3] if word.isdigit() else slips)
        if typo and typo != word and typo == typo.strip() and typo[0].isalnum():
            return typo


def seed(root, selectors, count, seed=1):
    """Returns the file and line of each typo. None of them spells another name that is in use."""
    chance = random.Random(seed)
    found = list(references(root, selectors))
    in_use = {word for _, _, _, word in found}
    by_line = {(each[0], each[1].count("\n", 0, each[2]) + 1): each for each in found}
    lines = chance.sample(sorted(by_line), count)
    texts = {}
    for name, text, offset, word in sorted((by_line[line] for line in lines), reverse=True):
        while (typo := misspell(word, chance)) in in_use:
            pass
        text = texts.get(name, text)
        texts[name] = text[:offset] + typo + text[offset + len(word) :]
    for name, text in texts.items():
        (root / name).unlink()
        (root / name).write_bytes(text.encode())
    return set(lines)
