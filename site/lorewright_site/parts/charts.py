"""Charts, in HTML that takes the page's width and colours. Every value is also written out."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from lorewright.playing import intervals
from lorewright_site.markup import Child, Html, tag

_TICKS = 4


class Bar(NamedTuple):
    label: Child
    # Stacked in order. Each takes the colour of its place in the chart's legend.
    values: Sequence[float]
    text: str
    interval: tuple[float, float] | None = None


class Point(NamedTuple):
    # From 0 to 1.
    x: float
    y: float
    label: str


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
    reaches = (bar.interval[1] if bar.interval else sum(bar.values) for bar in bars)
    scale = most or max(reaches, default=0) or 1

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


def curve_chart(
    title: str, curves: Sequence[tuple[str, Sequence[Point]]], across: str, up: str, caption: Child
) -> Html:
    """Only the lines are SVG, which is stretched. The text is HTML, and so keeps its size."""
    step = _round_step(max(point.y for _, points in curves for point in points) / _TICKS)
    top = step * _TICKS

    def place(x: float, y: float) -> str:
        return f"left:{100 * x:.1f}%;bottom:{100 * y / top:.1f}%"

    marks = [
        tag("span.lw-level", f"{n * step:,g}", style=place(0, n * step)) for n in range(_TICKS + 1)
    ]
    marks += [tag("span.lw-tick", f"{n / 4:.0%}", style=place(n / 4, 0)) for n in range(5)]
    lines = []
    for index, (name, points) in enumerate(curves):
        corners = " ".join(f"{100 * p.x:.1f},{100 - 100 * p.y / top:.1f}" for p in points)
        lines.append(tag(f"polyline.lw-series-{index}", points=corners))
        for x, y, label in points:
            tip = f"{name}, {label}: {x:.0%} and {y:,.0f}"
            marks.append(
                tag(f"span.lw-point.lw-series-{index}", label, style=place(x, y), title=tip)
            )
    drawing = tag("svg", lines, viewBox="0 0 100 100", preserveAspectRatio="none")
    plot = tag("div.lw-plot", drawing, marks, role="img", aria_label=f"{up}, against {across}")
    body = tag("div.lw-note", up), plot, tag("div.lw-note.lw-across", across)
    return figure(title, [name for name, _ in curves], body, caption)


def _round_step(least: float) -> float:
    power = 10.0 ** math.floor(math.log10(max(least, 1)))
    return next(each * power for each in (1, 1.5, 2, 2.5, 4, 5, 8, 10) if each * power >= least)


def figure(
    title: str, legend: Sequence[str], body: Child, caption: Child = None, tones: Sequence[str] = ()
) -> Html:
    keys = [tag("span", tag(f"i.{_series(n, tones)}"), name) for n, name in enumerate(legend)]
    head = tag("figcaption", tag("strong", title), tag("span.lw-legend", keys) if keys else None)
    foot = tag("p.lw-note", caption) if caption else None
    return tag("figure.lw-chart", head, body, foot, data_search_exclude="1")


def _series(index: int, tones: Sequence[str]) -> str:
    return f"lw-toned.lw-{tones[index]}" if tones else f"lw-series-{index}"
