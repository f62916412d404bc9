"""The five things that may be claimed of a requirement."""

import re
from datetime import date

UNKNOWN = "Unknown"
PLANNED = "Planned"
SIMULATED = "Simulated"
PROBED = "Probed"
LIVE = "Live & Probed"
# From the weakest claim to the strongest.
STATUSES = (UNKNOWN, PLANNED, SIMULATED, PROBED, LIVE)
NEED_EVIDENCE = (SIMULATED, PROBED, LIVE)


def split_status(status: str) -> tuple[str, str | None]:
    """`Probed (2026-03-01)` as its word and its date."""
    if status.startswith(f"{PROBED} (") and status.endswith(")"):
        return PROBED, status.removeprefix(f"{PROBED} (")[:-1]
    return status, None


def day_of(text: str) -> date | None:
    """None unless it is YYYY-MM-DD, and a day of the calendar."""
    try:
        return date.fromisoformat(text) if re.fullmatch(r"\d{4}-\d\d-\d\d", text) else None
    except ValueError:
        return None
