"""What a toolkit draws beside or through text, and the model must read past. The pen holds the text's colour."""
import math
import random
import re
from functools import cache

import cairo
import gi

from texts import between, chance, pick

gi.require_versions({"Gdk": "3.0"})
from gi.repository import Gdk, GdkPixbuf  # noqa: E402

# These show a character, so calling them nothing would teach the model to drop it.
LETTER_LIKE = re.compile("format|text|font|math|number|letter|char|spell|help|question|info|warning|calendar|sort|list"
                         "|add|plus|minus|equal")
THEMES = ["Adwaita/scalable/*/*.svg", "Adwaita/scalable/ui/*.svg", "Adwaita/24x24/legacy/*.png", "Tango/16x16/*/*.png",
          "breeze/actions/16/*.svg"]


@cache
def icons_of(root, theme):
    paths = (root / "usr/share/icons").glob(theme)
    return sorted(path for path in paths if not path.is_symlink() and not LETTER_LIKE.search(path.name))


def faintly(pen, paint, strength):
    pen.push_group()
    paint()
    group = pen.pop_group()
    pen.save()
    pen.set_source(group)
    pen.paint_with_alpha(strength)
    pen.restore()


def icon(pen, root, x, y, size):
    if chance(0.25):
        return check_box(pen, x, y + 1, size - 2)
    path = pick(icons_of(root, pick(THEMES)))
    pen.push_group()
    Gdk.cairo_set_source_pixbuf(pen, GdkPixbuf.Pixbuf.new_from_file_at_size(str(path), size, size), x, y)
    pen.paint()
    picture = pen.pop_group()
    pen.save()
    if path.suffix == ".png":
        pen.set_source(picture)
        pen.paint()
    else:
        pen.mask(picture)
    pen.restore()


def check_box(pen, x, y, size):
    def frame():
        pen.set_line_width(1)
        pen.rectangle(x + 0.5, y + 0.5, size - 1, size - 1)
        pen.stroke()

    faintly(pen, frame, random.uniform(0.15, 1))
    if chance(0.7):
        pen.set_line_width(random.uniform(1.2, 2.4))
        pen.set_line_join(cairo.LINE_JOIN_ROUND)
        for across, down in [(0.22, random.uniform(0.4, 0.55)), (0.42, 0.76), (random.uniform(0.7, 0.85), 0.22)]:
            pen.line_to(x + across * size, y + down * size)
        pen.stroke()


def caret(pen, x, baseline, size):
    top = baseline - round(random.uniform(0.9, 1.1) * size)
    pen.rectangle(x, top, 1 + (size > 20), baseline - top + round(0.25 * size))
    pen.fill()


def field_side(pen, x, baseline, size):
    """What is left of a field's border once the reader has taken its background away."""
    faintly(pen, lambda: caret(pen, x, baseline, size), random.uniform(0.15, 0.6))


def underline(pen, start, end, baseline, size):
    """As a browser draws it: close under the letters, and mostly broken around their descenders."""
    surface, thickness = pen.get_target(), max(1, size // 14)
    top = baseline + between(1, math.ceil(size / 10))
    surface.flush()
    pixels, stride = surface.get_data(), surface.get_stride()
    inked = {x for x in range(start, end) if abs(pixels[top * stride + 4 * x + 1] - pixels[1]) > 20}
    breaks = {x + by for x in inked for by in (-1, 0, 1)} if chance(0.6) else set()
    for x in set(range(start, end)) - breaks:
        pen.rectangle(x, top, 1, thickness)
    pen.fill()


def scraps(pen, start, end, baseline, size):
    """The tips of the letters in the line over or under this one."""
    y = pick([baseline - round(0.85 * size) - 1, baseline + round(0.25 * size)])
    for _ in range(between(1, 4)):
        pen.rectangle(random.uniform(start, end - 3), y, random.uniform(1, 0.35 * size), random.uniform(0.4, 1))
    pen.fill()


def focus_ring(pen, start, end, baseline, size):
    """Dotted or solid, and whole or only the sides that touch the text."""
    left, right = start - between(1, 3), end + between(0, 2)
    top, bottom = baseline - round(0.8 * size) - between(1, 2), baseline + between(1, math.ceil(0.3 * size))
    pitch = pick([1, 2, 2])
    sides = [[(x, y) for x in range(left, right, pitch)] for y in (top, bottom)]
    sides += [[(x, y) for y in range(top, bottom, pitch)] for x in (left, right)]
    for side in random.sample(sides, between(1, 4)):
        for x, y in side:
            pen.rectangle(x, y, 1, 1)
    faintly(pen, pen.fill, random.uniform(0.2, 0.5) * pitch)


def cover(pen, ground, x, y, width, height):
    pen.save()
    pen.set_source_rgb(*ground)
    pen.rectangle(x, y, width, height)
    pen.fill()
    pen.restore()
