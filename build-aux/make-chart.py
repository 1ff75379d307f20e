"""Draws doc/images/cost.svg: sepglow bench --json | python3 make-chart.py > cost.svg"""

import json
import math
import sys

WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 640, 320, 56, 470, 24, 270
SERIES = [
    ("single-pass, grid", "#c2410c", {10: "single-pass", 32: "single-pass-32",
                                      128: "single-pass-128"}),
    ("two-pass, grid", "#6d28d9", {10: "grid-10", 32: "grid-32", 128: "grid-128"}),
    ("two-pass, Gaussian", "#0369a1", {r: f"gaussian-{r}" for r in (4, 10, 32, 64, 128)}),
]


def text(x: float, y: float, words: object, anchor: str = "middle", fill: str = "#333") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="{fill}">{words}</text>'


def chart(costs: dict[str, float]) -> str:
    most = 4 * math.ceil(max(costs[name] for *_, cases in SERIES for name in cases.values()) / 4)

    def x(radius: int) -> float:
        return LEFT + 16 + (RIGHT - LEFT - 16) * math.log(radius / 4, 32)

    def y(cost: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * cost / most

    parts = [f'<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>',
             text((LEFT + RIGHT) / 2, HEIGHT - 10, "radius"),
             text(LEFT - 40, TOP - 10, "plain draws", "start")]
    for cost in range(0, most + 1, 2):
        parts += [f'<path d="M{LEFT} {y(cost):.0f}H{RIGHT}" stroke="#ddd"/>',
                  text(LEFT - 8, y(cost) + 4, cost, "end")]
    parts += [text(x(radius), BOTTOM + 20, radius) for radius in (4, 10, 32, 64, 128)]
    for label, color, cases in SERIES:
        points = [(round(x(radius)), round(y(costs[name]))) for radius, name in cases.items()]
        line = " ".join(f"{px},{py}" for px, py in points)
        parts.append(f'<polyline points="{line}" fill="none" stroke="{color}" stroke-width="2"/>')
        parts += [f'<circle cx="{px}" cy="{py}" r="4" fill="{color}"/>' for px, py in points]
        parts.append(text(RIGHT + 12, points[-1][1] + 4, label, "start", color))
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" '
                      'font-family="sans-serif" font-size="13">', *parts, "</svg>"])


if __name__ == "__main__":
    print(chart({name: case["ms"] / case["plain_ms"]
                 for name, case in json.load(sys.stdin)["cases"].items()}))
