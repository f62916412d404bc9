"""Folder names for ids: safe in any URL and on any file system, and never the same for two."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable

from lorewright.system import is_device_name

_LONGEST = 60
# These would be taken for a folder's own page.
_NEVER = ("", "index", "readme")


def digest(data: str | bytes) -> str:
    raw = data.encode(errors="surrogatepass") if isinstance(data, str) else data
    return hashlib.sha256(raw).hexdigest()[:12]


def slug(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", plain.lower().replace("'", "")))[:_LONGEST].strip("-")


def slugs(names: Iterable[str], reserved: Collection[str] = ()) -> dict[str, str]:
    """Names that would share a slug get a hash too, which does not depend on their order."""
    plain = {name: slug(name) for name in names}
    uses = Counter(plain.values())

    def is_free(name: str, text: str) -> bool:
        return (uses[text] == 1 or name == text) and not (
            text in _NEVER or text in reserved or is_device_name(text)
        )

    # No slug has two hyphens in a row, so no plain one can equal a hashed one.
    return {
        name: text if is_free(name, text) else f"{text or 'id'}--{digest(name)}"
        for name, text in plain.items()
    }
