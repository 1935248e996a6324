"""Render a page on which a commentary wraps around the text that it explains: python glossed_page.py page.png"""

import sys

from PIL import Image, ImageDraw, ImageFont

TEXT = (
    "The keeper of the ferry shall carry over every traveller who comes to the river before the evening bell, "
    "and he shall take no more than one penny for a man and two for a horse."
)
COMMENTARY = (
    "This rule was made in the year of the great flood, when the old bridge had fallen and there was no other way "
    "to reach the market. Some say that the bell in question is the bell of the abbey, but most of the older "
    "writers agree that it must be the bell of the town, because the abbey stands too far from the water to be "
    "heard there when the wind is in the west. As for the price, it was raised twice in later times, and the "
    "people of the valley complained so bitterly to the king that he ordered a new bridge to be built of stone. "
    "After that the ferry was used only in the summer, and the last keeper sold his boat to a miller."
)


def render(path):
    image = Image.new("L", (1700, 1000), "white")
    draw = ImageDraw.Draw(image)
    beside = range(3, 11)
    _fill(draw, TEXT, 48, [(100, 800, 325 + 76 * row) for row in range(6)])
    _fill(draw, COMMENTARY, 36, [(1100 if row in beside else 100, 1600, 120 + 60 * row) for row in range(14)])
    image.save(path)


def _fill(draw, text, size, rows):
    """Set as many words on each (left, right, baseline) as fit."""
    font = ImageFont.load_default(size)
    words = text.split()
    for left, right, baseline in rows:
        line = []
        while words and draw.textlength(" ".join([*line, words[0]]), font) <= right - left:
            line.append(words.pop(0))
        draw.text((left, baseline), " ".join(line), "black", font, anchor="ls")
    if words:
        raise ValueError(f"no room for {words}")


if __name__ == "__main__":
    render(sys.argv[1])
