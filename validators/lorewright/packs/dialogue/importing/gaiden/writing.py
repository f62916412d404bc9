"""Spreads a whole game's dialogues over files that are not too large to read."""

from lorewright.api import Value, to_long_yaml

# Well under the size of file that lorewright reads.
_LARGEST_FILE = 4 * 2**20


def in_order(stem: str, records: list[Value]) -> dict[str, str]:
    """One file of records or, if it would be large, several whose names sort in order."""
    files: list[list[str]] = [[]]
    size = 0
    for record in records:
        entry = to_long_yaml([record])
        length = len(entry.encode())
        if size and size + length > _LARGEST_FILE:
            files.append([])
            size = 0
        files[-1].append(entry)
        size += length
    if len(files) == 1:
        return {f"{stem}.yaml": "\n".join(files[0]) or "[]\n"}
    return {f"{stem}-{n:03}.yaml": "\n".join(entries) for n, entries in enumerate(files, 1)}
