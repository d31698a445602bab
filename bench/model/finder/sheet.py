"""A picture to draw widgets on, which knows where its text is."""
import math
import random
from functools import cache

import cairo
import gi

from clutter import LETTER_LIKE
from texts import between, chance, pick

gi.require_versions({"Gdk": "3.0"})
from gi.repository import Gdk, GdkPixbuf  # noqa: E402

SIDE = 512
MONOCHROME = ["Adwaita/scalable/*/*.svg", "Adwaita/scalable/ui/*.svg", "breeze/actions/16/*.svg",
              "breeze/actions/22/*.svg"]
COLOURED = ["Adwaita/24x24/legacy/*.png", "Tango/16x16/*/*.png", "Tango/22x22/*/*.png", "breeze/places/32/*.svg",
            "breeze/mimetypes/22/*.svg", "breeze/apps/48/*.svg"]


def lightness(colour):
    return 0.25 * colour[0] + 0.5 * colour[1] + 0.25 * colour[2]


def any_ground():
    if chance(0.2):
        return [random.random() for _ in range(3)]
    return [pick([1, 1, 0.98, 0.96, 0.93, 0.85, 0.75, 0.25, 0.2, 0.12, 0])] * 3


def apart(colour, by):
    """A colour that is so much lighter or darker."""
    room = lightness(colour)
    darker = room > 0.5 if by > min(room, 1 - room) else chance(0.5)
    return [min(1, max(0, part - by if darker else part + by)) for part in colour]


def ink_on(ground):
    """Mostly strong, and at times coloured, or as faint as disabled text."""
    if chance(0.18):
        return apart(ground, random.uniform(0.11, 0.4))
    while chance(0.2):
        ink = [random.random() for _ in range(3)]
        if abs(lightness(ink) - lightness(ground)) > 0.25:
            return ink
    return [random.uniform(0, 0.25) if lightness(ground) > 0.5 else random.uniform(0.8, 1)] * 3


@cache
def icon_files(root, theme):
    paths = (root / "usr/share/icons").glob(theme)
    return sorted(path for path in paths if not path.is_symlink() and not LETTER_LIKE.search(path.name))


@cache
def icon_of(path, size):
    icon = cairo.ImageSurface(cairo.FORMAT_ARGB32, size, size)
    pen = cairo.Context(icon)
    Gdk.cairo_set_source_pixbuf(pen, GdkPixbuf.Pixbuf.new_from_file_at_size(str(path), size, size), 0, 0)
    pen.paint()
    return icon


class Sheet:
    def __init__(self, root):
        self.root = root
        self.picture = cairo.ImageSurface(cairo.FORMAT_RGB24, SIDE, SIDE)
        # White where there is text. It has colours too, so that glyphs are smoothed alike on both.
        self.truth = cairo.ImageSurface(cairo.FORMAT_RGB24, SIDE, SIDE)
        self.pen, self.marker = cairo.Context(self.picture), cairo.Context(self.truth)

    def text(self, style, text, x, baseline, ink, shadow=None):
        if shadow:
            self.pen.set_source_rgba(*shadow)
            style.show(self.pen, text, x + between(0, 1), baseline + 1)
        state = random.getstate()
        for pen, colour in [(self.pen, ink), (self.marker, [1, 1, 1])]:
            random.setstate(state)
            pen.set_source_rgb(*colour)
            style.show(pen, text, x, baseline)

    def outline(self, x, y, width, height, radius):
        radius = max(0, min(radius, width / 2, height / 2))
        right, bottom = x + width - radius, y + height - radius
        self.pen.new_path()
        for turn, corner in enumerate([(right, bottom), (x + radius, bottom), (x + radius, y + radius),
                                       (right, y + radius)]):
            self.pen.arc(*corner, radius, turn * math.pi / 2, (turn + 1) * math.pi / 2)
        self.pen.close_path()

    def fill(self, box, colour, radius=0, shade=0):
        """`shade` makes it a gradient."""
        self.outline(*box, radius)
        source = cairo.LinearGradient(0, box[1], 0, box[1] + box[3])
        source.add_color_stop_rgb(0, *[part + shade for part in colour])
        if shade and chance(0.3):
            source.add_color_stop_rgb(0.5, *[part + shade / 2 for part in colour])
            source.add_color_stop_rgb(0.5, *[part - shade / 2 for part in colour])
        source.add_color_stop_rgb(1, *[part - shade for part in colour])
        self.pen.set_source(source)
        self.pen.fill()

    def cover(self, box, colour):
        self.fill(box, colour)
        self.marker.set_source_rgb(0, 0, 0)
        self.marker.rectangle(*box)
        self.marker.fill()

    def clip(self, box):
        for pen in [self.pen, self.marker]:
            pen.rectangle(*box)
            pen.clip()

    def frame(self, box, colour, thickness=1, radius=0, dashes=()):
        x, y, width, height = box
        self.outline(x + thickness / 2, y + thickness / 2, width - thickness, height - thickness, radius)
        self.pen.set_source_rgb(*colour)
        self.pen.set_line_width(thickness)
        self.pen.set_line_join(cairo.LINE_JOIN_MITER)
        self.pen.set_dash(dashes, pick([0.5, 0.5, 0]))
        self.pen.stroke()
        self.pen.set_dash([])

    def shape(self, points, colour, thickness=None):
        """Filled, or with a thickness a line."""
        self.pen.new_path()
        for point in points:
            self.pen.line_to(*point)
        self.pen.set_source_rgb(*colour)
        self.pen.set_line_width(thickness or 1)
        (self.pen.stroke if thickness else self.pen.fill)()

    def icon(self, x, y, size, ink):
        monochrome = chance(0.55)
        # A few hundred of each theme are enough, and loading one takes longer than drawing a widget.
        files = icon_files(self.root, pick(MONOCHROME if monochrome else COLOURED))
        icon = icon_of(pick(files[::1 + len(files) // 400]), size)
        if monochrome:
            self.pen.set_source_rgb(*ink)
            self.pen.mask_surface(icon, x, y)
        else:
            self.pen.set_source_surface(icon, x, y)
            self.pen.paint_with_alpha(pick([1, 1, 1, 0.4]))

    def photo(self, box, ground):
        """Blots of every size, which stray from the ground's colour by little enough for text to show."""
        self.pen.save()
        self.pen.rectangle(*box)
        self.pen.clip()
        for cells in random.sample([4, 9, 20, 50, 128, 256, 512], between(1, 4)):
            noise = cairo.ImageSurface.create_for_data(bytearray(random.randbytes(4 * cells * cells)),
                                                       cairo.FORMAT_RGB24, cells, cells)
            source = cairo.SurfacePattern(noise)
            source.set_matrix(cairo.Matrix(xx=cells / SIDE, yy=cells / SIDE))
            self.pen.set_source(source)
            self.pen.paint_with_alpha(random.uniform(0.05, 0.3))
        for _ in range(between(0, 12)):
            corners = [(between(0, SIDE), between(0, SIDE)) for _ in range(between(3, 5))]
            self.shape(corners, apart(ground, random.uniform(0.03, 0.2)), pick([None, 1, 2]))
        self.pen.restore()
