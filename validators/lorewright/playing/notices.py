"""Shows a notice, and waits until the player chooses to go on."""

import webbrowser

from lorewright.playing.console import Console
from lorewright.playing.table import Notice


def show_notice(console: Console, notice: Notice) -> bool:
    """Whether the player chose to continue. A link opens only when they ask for it."""
    console.say()
    console.say(notice.title, "strong")
    for paragraph in filter(str.strip, notice.body.split("\n\n")):
        console.say()
        console.say(" ".join(paragraph.split()))
    console.say()
    links = {str(number): url for number, (_, url) in enumerate(notice.links, 1)}
    for number, (label, url) in enumerate(notice.links, 1):
        console.say(f"  [{number}] {label}: {url}")
    for line in ["", " ".join(notice.footer.split()), ""] if notice.footer else [""]:
        console.say(line)
    how_to_open = ", a number to open that link in your browser," if links else ""
    while True:
        console.say(f'Type "continue" to go on{how_to_open} or "quit" to leave.')
        answer = console.read("> ").lower().removeprefix("open").strip()
        if answer in ("continue", "c", "quit", "q"):
            return answer.startswith("c")
        if answer in links:
            was_opened = _open(links[answer])
            console.say(f"{'Opened' if was_opened else 'No browser could open'} {links[answer]}")


def _open(url: str) -> bool:
    try:
        return url.startswith("https://") and webbrowser.open(url)
    except (webbrowser.Error, OSError):
        return False
