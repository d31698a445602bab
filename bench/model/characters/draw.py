"""Draws lone characters and icons in a grid, to stdout: python3 -m characters.draw WORK SEED SHEETS.

A sheet is its pixels, the length of its labels, and those with a tab between them. An icon's label is empty.
"""
import random
import string
import struct
import sys
from pathlib import Path

import fonts
from texts import between, chance, pick

WORK = Path(sys.argv[1]).resolve()
fonts.use_only_ours(WORK)
from finder.sheet import COLOURED, MONOCHROME, SIDE, Sheet, any_ground, apart, icon_files, icon_of  # noqa: E402
from finder.widgets import Widgets  # noqa: E402
from style import Style, new_font_map  # noqa: E402

CELL = 64
SIZES = [10, 11, 12, 12, 13, 13.33, 13.33, 14, 14.67, 16] * 3 + [17, 18, 20, 22, 24, 26.67, 29, 34, 40, 48] * 2
# Most lone characters on a screen are numbers, or a calculator's signs.
LONE = list(string.printable[:94] + "×÷±€£©" + string.digits * 3 + "+-−=.") + ["...", "…"]
UNLISTED = "áàâäçéèêëíîïñóôöúüÄÉÖÜßµπαβΣΩλδ√∞∑∫≤≥≠≈¥§¶¿¡«»½¼™®ДЖЗИЛЯбджфя日本中文大小人上下月年了の"
NARROW = "1111iIlljtfr.,:;'!()-"
PAIRS = ["()", "()", "()", "( )", "[]", "{}", "<<", ">>", "->", "**", "==", "--", "##", "+/-", "<>"]
# A cue does not tell these apart.
SAME_AS = {"−": "-", "…": "..."}


def any_text():
    if chance(0.84):
        return pick(LONE)
    if chance(0.25):
        return pick(UNLISTED)
    letters = pick([string.digits, string.ascii_letters, string.printable[:94]])
    text = "".join(pick(NARROW if chance(0.35) else letters) for _ in range(pick([2, 2, 2, 3])))
    return text if any(each.isalnum() for each in text) and chance(0.9) else pick(PAIRS)


def write(widgets, text, x, y):
    sheet, style = widgets.sheet, widgets.style
    width = style.lay_out(text, False)
    left, baseline = x - width // 2, y + round(0.36 * widgets.em)
    shadow = [pick([0, 1])] * 3 + [random.uniform(0.2, 0.7)] if chance(0.06) else None
    sheet.text(style, text, left, baseline, widgets.ink, shadow)
    if text.isalnum() and chance(0.04):
        sheet.fill((left, baseline + between(1, 2), width, widgets.hair), widgets.ink)


def draw_icon(widgets, x, y):
    sheet, size = widgets.sheet, pick([12, 14, 16, 16, 16, 16, 18, 22, 24, 24, 32, 32, 48])
    is_monochrome = chance(0.75)
    icon = icon_of(pick(icon_files(sheet.root, pick(MONOCHROME if is_monochrome else COLOURED))), size)
    if chance(0.15):
        # The reader may be given only the strongest part of an icon.
        sheet.clip((x - between(2, size), y - between(2, size), size, size))
    if is_monochrome:
        sheet.pen.set_source_rgb(*widgets.ink)
        sheet.pen.mask_surface(icon, x - size // 2, y - size // 2)
    else:
        sheet.pen.set_source_surface(icon, x - size // 2, y - size // 2)
        sheet.pen.paint_with_alpha(pick([1, 1, 1, 0.4]))


def draw_grip(widgets, x, y):
    """The dots or lines of a splitter, a toolbar's handle or a menu button."""
    dot = pick([1, 2, 2, 3, 4])
    step, (columns, rows) = dot + between(1, 4), pick([(1, 3), (1, 4), (1, 6), (2, 3), (2, 5), (3, 3), (4, 1), (6, 1)])
    width = between(8, 18) if columns == 1 and chance(0.4) else dot
    for column in range(columns):
        for row in range(rows):
            box = (x - 16 + column * step, y - 22 + row * step, width, dot)
            widgets.sheet.fill(box, widgets.ink, pick([0, dot]) if width == dot else 0)


def draw_cell(widgets, x, y):
    """Returns the label."""
    if chance(0.7):
        text = any_text()
        write(widgets, text, x, y)
        return SAME_AS.get(text, text)
    if chance(0.65):
        draw_icon(widgets, x, y)
    elif chance(0.9):
        widgets.symbol(x - 24, y, widgets.ground, widgets.ink)
    else:
        draw_grip(widgets, x, y)
    return ""


def main():
    random.seed(int(sys.argv[2]))
    for number in range(int(sys.argv[3])):
        if number % 100 == 0:
            font_map = new_font_map()
        sheet, labels = Sheet(WORK / "root"), []
        for at in range((SIDE // CELL) ** 2):
            if at % 16 == 0:
                style = Style(font_map, None if chance(0.2) else pick(SIZES))
            box = (at * CELL % SIDE, at * CELL // SIDE * CELL, CELL, CELL)
            ground = any_ground()
            sheet.clip(box)
            sheet.fill(box, ground, shade=pick([0, 0, 0, 0, 0.03, 0.1]))
            widgets = Widgets(sheet, style, ground, any_text)
            if chance(0.05):
                widgets.ink = apart(ground, random.uniform(0.15, 0.3))
            labels.append(draw_cell(widgets, box[0] + CELL // 2, box[1] + CELL // 2))
            for pen in [sheet.pen, sheet.marker]:
                pen.reset_clip()
        text = "\t".join(labels).encode()
        sys.stdout.buffer.write(bytes(sheet.picture.get_data()) + struct.pack("<I", len(text)) + text)


main()
