"""The README's bar chart, as an SVG that reads on light and dark pages."""

from html import escape

from timing import Result

_ROW, _LEFT, _BAR, _WIDTH = 52, 250, 330, 820


def duration(seconds: float) -> str:
    scale, unit = (1e6, "µs") if seconds < 1e-3 else (1e3, "ms") if seconds < 1 else (1, "s")
    value = seconds * scale
    return f"{value:,.0f} {unit}" if value >= 100 else f"{value:.1f} {unit}"


def _short_name(peer: str) -> str:
    """Such as `RapidFuzz`, or `lower + werx` for a peer of two steps."""
    first, then = peer.split()[0].strip("`"), peer.partition(", then ")[2]
    return f"{first} + {then}" if then else first


def bar_chart(results: list[Result]) -> str:
    """Each pair of bars has its own scale, on which the peer's is full."""
    parts = []
    for number, result in enumerate(results):
        top = 14 + number * _ROW
        work = escape(result.case.work.replace("`", ""))
        parts.append(
            f'<text x="{_LEFT - 12}" y="{top + 22}" text-anchor="end" '
            f'font-weight="600">{work}</text>'
        )
        longest = max(result.seconds, result.peer_seconds)
        ratio = f"{result.ratio:.{int(result.ratio < 10)}f}"
        bars = (
            (
                result.seconds,
                "#0b6bcb",
                f"werdict {duration(result.seconds)}, {ratio}× as fast",
            ),
            (
                result.peer_seconds,
                "#a9b1ba",
                f"{_short_name(result.peer)} {duration(result.peer_seconds)}",
            ),
        )
        for y, (seconds, colour, label) in zip((top, top + 19), bars, strict=True):
            width = max(_BAR * seconds / longest, 2)
            parts.append(
                f'<rect x="{_LEFT}" y="{y}" width="{width:.1f}" height="16" fill="{colour}"/>'
            )
            parts.append(f'<text x="{_LEFT + width + 7:.1f}" y="{y + 13}">{escape(label)}</text>')
    height = len(results) * _ROW + 12
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" width="{_WIDTH}" '
        'font-family="system-ui, sans-serif" font-size="13" fill="#1f2328">\n'
        f'<rect width="{_WIDTH}" height="{height}" rx="6" fill="#fff"/>\n'
        + "\n".join(parts)
        + "\n</svg>\n"
    )
