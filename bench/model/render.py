"""Draws lines of text as toolkits do, and writes them to stdout for prepare.ts: render.py WORK SEED COUNT [EVERYDAY].

EVERYDAY is the share of lines that are plain messages in a small default font, as most of a real screen's are.
"""
import random
import re
import signal
import struct
import sys
from pathlib import Path

import cairo

import clutter
import fonts
from texts import Texts, between, chance, label_of, pick

WORK = Path(sys.argv[1]).resolve()
fonts.use_only_ours(WORK)
from style import Style, colours, new_font_map  # noqa: E402

# Loading a font takes longer than drawing a line in it.
LINES_PER_STYLE = 10
MARGIN = 6
SMALL_SIZES = [10, 10.67, 11, 11, 12, 12, 13, 13.33]


def spread(text):
    """At times with wide gaps, as in a menu bar or between a label and its field."""
    return re.sub(" ", lambda _: " " * pick([1, 2, 3, 4, 5]), text) if chance(0.25) else text


def draw(style, text, underlined, shadowed):
    size = round(style.size)
    icon = pick([16, 16, 14, 22, 24]) if size < 20 else pick([16, 24, 32])
    leading, trailing = not text or chance(0.035), chance(0.01 if text else 0.3)
    inner = " " in text and not style.bitmap and chance(0.05)
    if inner:
        text = re.sub(" +", " " * between(7, 10), text, count=1)
    underlined = underlined and not inner and re.fullmatch("[A-Za-z][A-Za-z :/.]+", text)
    as_link = underlined and chance(0.4)
    # A line through a dash would hide it, and the model must not learn to guess one.
    struck = len(text) > 2 and not (underlined or inner or re.search("[-−–—=+~]", text)) and chance(0.05)
    width = style.lay_out(text, underlined and not as_link, struck) + 2 * MARGIN + (leading + trailing) * (icon + size)
    surface = cairo.ImageSurface(cairo.FORMAT_RGB24, width, 2 * max(size, 12) + 2 * MARGIN)
    pen, (ground, ink) = cairo.Context(surface), colours()
    pen.set_source_rgb(*ground)
    pen.paint()
    pen.set_source_rgb(*ink)
    baseline = surface.get_height() // 2 + round(0.35 * size)
    icon_top = (surface.get_height() - icon) // 2 + between(-1, 1)
    start = MARGIN + leading * (icon + between(2, size // 2 + 2))
    if shadowed:
        # As on a title bar, a GTK button, or a disabled label in Qt and Swing.
        pen.set_source_rgb(*[2 * under - over for under, over in zip(ground, ink)])
        style.show(pen, text, start + pick([0, 1, 1]), baseline + 1)
        pen.set_source_rgb(*ink)
    end = style.show(pen, text, start, baseline)
    # A widget that is too low cuts the tails of its letters short.
    if size >= 12 and not underlined and re.fullmatch("[A-Za-z ]{5,}", text) and chance(0.03):
        clutter.cover(pen, ground, 0, baseline + between(1, size // 7), width, size)
    if as_link:
        clutter.underline(pen, start, end, baseline, size)
    if inner:
        gap_start, gap_end = (start + style.column_of(text, at) for at in re.search(" +", text).span())
        if gap_end - gap_start >= icon + 7:
            clutter.icon(pen, WORK / "root", gap_end - icon - between(2, 4), icon_top, icon)
    if leading:
        clutter.icon(pen, WORK / "root", MARGIN, icon_top, icon)
        # The line finder may take in only the near side of an icon.
        if text and chance(0.25):
            clutter.cover(pen, ground, 0, 0, MARGIN + between(icon // 3, 2 * icon // 3), surface.get_height())
    elif len(text) > 2 and chance(0.02):
        clutter.field_side(pen, start - between(2, 5), baseline, size)
    if trailing:
        clutter.icon(pen, WORK / "root", end + between(3, size // 2 + 2), icon_top, icon)
    elif len(text) > 2 and chance(0.04):
        clutter.caret(pen, end + between(-1, 1), baseline, size)
    if len(text) > 12 and chance(0.04):
        clutter.scraps(pen, start, end, baseline, size)
    elif len(text) > 1 and not (leading or trailing) and chance(0.02):
        clutter.focus_ring(pen, start, end, baseline, size)
    surface.flush()
    return surface


def main():
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    random.seed(int(sys.argv[2]))
    texts = Texts(WORK / "root")
    everyday = float(next(iter(sys.argv[4:]), 0))
    # Under PYTHONUNBUFFERED, sys.stdout would write only part of a line if the run were paused.
    out = open(sys.stdout.fileno(), "wb")
    for count in range(int(sys.argv[3]) // LINES_PER_STYLE):
        if count % 200 == 0:
            font_map = new_font_map()
        is_everyday = chance(everyday)
        style = Style(font_map, pick(SMALL_SIZES), fonts.DEFAULTS) if is_everyday else Style(font_map)
        for _ in range(LINES_PER_STYLE):
            is_link = chance(0.03)
            if is_link:
                text = texts.link()
            elif is_everyday:
                text = texts.everyday()
            else:
                text = "" if chance(0.03) else spread(texts.line())
            if style.bitmap and max(text, default="") > "ÿ":
                continue
            surface = draw(style, text, is_link or chance(0.22), chance(0.25 if is_everyday else 0.02))
            label = label_of(text).encode()
            if style.bitmap or style.layout.get_unknown_glyphs_count() == 0:
                head = struct.pack("<3I", surface.get_width(), surface.get_height(), len(label))
                out.write(head + label + surface.get_data())


main()
