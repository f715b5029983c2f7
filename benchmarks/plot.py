"""Draws the benchmarks' figures as SVG."""

from collections.abc import Mapping
from math import log

WIDTH, LEFT, RIGHT, TOP, ROW = 760, 215, 50, 62, 30
TICKS = (1, 2, 5, 10, 20, 50, 100)
COLOURS = {"pyopt": "#1565c0", "xdsl-opt": "#b45309"}


def text(x: float, y: float, words: str, anchor: str = "start", colour: str = "#222") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{colour}">{words}</text>'


def picture(parts: list[str], height: int) -> str:
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
            'font-family="sans-serif" font-size="13">',
            '<rect width="100%" height="100%" fill="white"/>',
            *parts,
            "</svg>\n",
        ]
    )


def bar_plot(title: str, rates: Mapping[str, float], baseline: str) -> str:
    """A bar for each rate, labelled with its share of the baseline's."""
    left, row = 140, 24
    scale = (WIDTH - left - 2 * RIGHT) / max(rates.values())
    parts = [text(left, 20, title)]
    for position, (name, rate) in enumerate(rates.items()):
        y, width = 32 + row * position, round(rate * scale, 1)
        colour = "#777" if name == baseline else COLOURS["pyopt"]
        share = "" if name == baseline else f" ({rate / rates[baseline]:.0%})"
        parts.append(text(left - 10, y + 14, name, "end"))
        parts.append(f'<rect x="{left}" y="{y}" width="{width}" height="18" fill="{colour}"/>')
        parts.append(text(round(left + width + 6, 1), y + 14, f"{rate:.1f}{share}"))
    return picture(parts, 38 + row * len(rates))


def dot_plot(ratios: Mapping[str, Mapping[str, float]]) -> str:
    """Multiples of mlir-opt's time, by workload and then by tool, on a logarithmic axis."""
    every = [ratio for tools in ratios.values() for ratio in tools.values()]
    low, high = min(0.8, *every), max(TICKS[-1], *every)
    bottom = TOP + ROW * len(ratios)

    def x(ratio: float) -> float:
        return round(LEFT + (WIDTH - LEFT - RIGHT) * log(ratio / low) / log(high / low), 1)

    parts = [text(LEFT, 22, "Time as a multiple of mlir-opt's (lower is better)")]
    for tick in TICKS:
        shade = "#555" if tick == 1 else "#ddd"
        parts.append(f'<path d="M{x(tick)} {TOP - 6}V{bottom}" stroke="{shade}"/>')
        parts.append(text(x(tick), bottom + 18, f"{tick}x", "middle", "#555"))
    parts.append(text(x(1), TOP - 14, "mlir-opt", "middle", "#555"))
    for position, (workload, tools) in enumerate(ratios.items()):
        y = TOP + ROW * position + ROW // 2
        parts.append(text(LEFT - 10, y + 4, workload, "end"))
        for tool, ratio in tools.items():
            colour = COLOURS[tool]
            parts.append(f'<circle cx="{x(ratio)}" cy="{y}" r="5" fill="{colour}"/>')
            parts.append(text(x(ratio) + 9, y + 4, f"{ratio:.{int(ratio < 10)}f}x", colour=colour))
            if position == 0:
                parts.append(text(x(ratio), TOP - 14, tool, "middle", colour))
    return picture(parts, bottom + 32)
