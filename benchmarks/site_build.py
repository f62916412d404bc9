"""Times whole `lorewright site build` processes at two sizes, and prints the ratio."""

import argparse
import re
import tempfile
from pathlib import Path

from generated_project import RECORDS_PER_FILE, write_project
from timing import LOREWRIGHT, measure

TARGET = 12


def build_seconds(scratch: Path, records: int) -> float:
    root = scratch / str(records)
    write_project(root, records // RECORDS_PER_FILE)
    seconds = measure([LOREWRIGHT, "site", "build", str(root)]).cpu
    pages = [page.read_text(encoding="utf-8") for page in root.glob("build/site/**/*.html")]
    in_a_menu = max(page.count('class="md-nav__link') for page in pages)
    linked = max(len(set(re.findall(r'href="[^"]*/(spell-\d+)/', page))) for page in pages)
    print(
        f"{records:,} records: {seconds:.1f} s of CPU for {len(pages):,} pages;"
        f" the longest menu has {in_a_menu} entries, and no page links to over {linked} records"
    )
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=int, default=500, help="of the smaller project")
    records = parser.parse_args().records
    with tempfile.TemporaryDirectory() as scratch:
        small, large = (build_seconds(Path(scratch), count) for count in (records, 10 * records))
    ratio = large / small
    print(f"{ratio:.1f} times; target {TARGET}, {'met' if ratio <= TARGET else 'MISSED'}")


if __name__ == "__main__":
    main()
