"""Charts, in HTML that takes the page's width and colours. Every value is also written out."""

from collections.abc import Sequence
from typing import NamedTuple

from lorewright.playing import intervals
from lorewright_site.markup import Child, Html, tag


class Bar(NamedTuple):
    label: Child
    # Stacked in order. Each takes the colour of its place in the chart's legend.
    values: Sequence[float]
    text: str
    interval: tuple[float, float] | None = None


def share_bar(label: Child, count: int, games: int) -> Bar:
    low, high = interval = intervals.share(count, games)
    return Bar(label, [count / games], f"{count / games:.0%} ({low:.0%} to {high:.0%})", interval)


def bar_chart(
    title: str,
    bars: Sequence[Bar],
    most: float | None = None,
    legend: Sequence[str] = (),
    band: tuple[float, float] | None = None,
    caption: Child = None,
    tones: Sequence[str] = (),
) -> Html:
    scale = most or max((sum(bar.values) for bar in bars), default=0) or 1

    def span(style: str, low: float, high: float) -> Html:
        place = f"left:{100 * low / scale:.2f}%;width:{100 * (high - low) / scale:.2f}%"
        return tag(f"span.{style}", style=place)

    def row(bar: Bar) -> Html:
        marks = [span("lw-band", *band)] if band else []
        for index, value in enumerate(bar.values):
            start = sum(bar.values[:index])
            marks.append(span(f"lw-fill.{_series(index, tones)}", start, start + value))
        marks += [span("lw-whisker", *bar.interval)] if bar.interval else []
        track = tag("div.lw-track", marks, aria_hidden="true")
        return tag("div.lw-bar", tag("div", bar.label), track, tag("div.lw-value", bar.text))

    return figure(title, legend, tag("div.lw-bars", map(row, bars)), caption, tones)


def figure(
    title: str, legend: Sequence[str], body: Child, caption: Child = None, tones: Sequence[str] = ()
) -> Html:
    keys = [tag("span", tag(f"i.{_series(n, tones)}"), name) for n, name in enumerate(legend)]
    head = tag("figcaption", tag("strong", title), tag("span.lw-legend", keys) if keys else None)
    foot = tag("p.lw-note", caption) if caption else None
    return tag("figure.lw-chart", head, body, foot, data_search_exclude="1")


def _series(index: int, tones: Sequence[str]) -> str:
    return f"lw-toned.lw-{tones[index]}" if tones else f"lw-series-{index}"
