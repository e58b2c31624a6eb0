"""Draws docs/codecs.svg from the first table of docs/performance.md."""

import re

from ..support import ROOT

LEFT, LONGEST_BAR, ROW = 270, 320, 28


def chart():
    page = (ROOT / "docs/performance.md").read_text("utf-8")
    page = page.partition("### Without the native core")[0]
    rows = re.findall(
        r"^\| (.+?) \| (decode|encode) \| .+? \| ([\d.]+) \|", page, re.MULTILINE
    )
    unit = round(LONGEST_BAR / max(1, *(float(ratio) for *_, ratio in rows)))
    height = ROW * len(rows) + 50
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="640" height="{height}" font-family="sans-serif" font-size="13">',
        '<rect width="100%" height="100%" fill="#fff"/>',
        '<text x="8" y="22">serdewire\'s time; shorter is quicker</text>',
        f'<text x="{LEFT + unit}" y="22" text-anchor="middle">pydantic = 1</text>',
        f'<path d="M{LEFT + unit} 30V{height - 10}" stroke="#555" stroke-dasharray="4"/>',
    ]
    for index, (message, step, ratio) in enumerate(rows):
        top, width = 38 + index * ROW, round(float(ratio) * unit)
        colour = "#0b5cc4" if step == "decode" else "#7db4ff"
        parts += [
            f'<text x="{LEFT - 8}" y="{top + 15}" text-anchor="end">{message}, {step}</text>',
            f'<rect x="{LEFT}" y="{top}" width="{width}" height="20" fill="{colour}"/>',
            f'<text x="{LEFT + width + 6}" y="{top + 15}">{ratio}</text>',
        ]
    return "\n".join([*parts, "</svg>\n"])


if __name__ == "__main__":
    (ROOT / "docs/codecs.svg").write_text(chart(), "utf-8")
