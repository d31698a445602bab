"""The ways in which toolkits draw text. Import it after `fonts.use_only_ours`."""
import random
import re

import cairo
import gi

import fonts
from texts import chance, pick

gi.require_versions({"Pango": "1.0", "PangoCairo": "1.0"})
from gi.repository import Pango, PangoCairo  # noqa: E402

# Most mistakes are in small text.
SIZES = [10] + [11] * 6 + [12] * 5 + [13] * 4 + [14] * 3 + [13.33, 14.67, 15, 15, 16, 16, 17, 18, 20, 22, 24, 24, 28]
SMOOTHING = [cairo.ANTIALIAS_GRAY] * 36 + [cairo.ANTIALIAS_SUBPIXEL] * 23 + [cairo.ANTIALIAS_NONE] * 4


def colours():
    """A ground, and an ink that can be read on it."""
    while True:
        ground, ink = [[random.random() for _ in range(3)] if chance(0.2) else [random.random()] * 3 for _ in range(2)]
        if chance(0.6):
            ground = [pick([1, 0.96, 0.93, 0.2, 0.12])] * 3
        if abs(sum(weight * (a - b) for weight, a, b in zip([0.25, 0.5, 0.25], ground, ink))) > 0.25:
            return ground, ink


class Style:
    """One font at one size, with one toolkit's way of drawing it."""

    def __init__(self, font_map, size=None, families=None):
        self.bitmap = not size and chance(0.045)
        outline = pick(families or (fonts.COMMON if chance(0.4) else fonts.OTHERS)), size or pick(SIZES)
        self.family, self.size = pick(fonts.BITMAPS) if self.bitmap else outline
        self.weight = pick([400] * 15 + [700] * 3 + [500, 600, 300])
        # Filling the outlines puts glyphs between pixels, as Chromium and Qt can.
        self.filled = chance(0.25)
        options = cairo.FontOptions()
        options.set_antialias(pick(SMOOTHING))
        options.set_subpixel_order(cairo.SUBPIXEL_ORDER_RGB)
        options.set_hint_style(pick([cairo.HINT_STYLE_SLIGHT] * 4 + [cairo.HINT_STYLE_NONE, cairo.HINT_STYLE_FULL]))
        whole_pixels = chance(0.3 if self.filled else 0.7)
        options.set_hint_metrics(cairo.HINT_METRICS_ON if whole_pixels else cairo.HINT_METRICS_OFF)
        context = font_map.create_context()
        context.set_round_glyph_positions(whole_pixels)
        PangoCairo.context_set_font_options(context, options)
        font = Pango.FontDescription()
        font.set_family(self.family)
        font.set_weight(self.weight)
        font.set_style(Pango.Style.ITALIC if chance(0.04) else Pango.Style.NORMAL)
        font.set_absolute_size(self.size * Pango.SCALE)
        self.layout = Pango.Layout(context)
        self.layout.set_font_description(font)
        self.spacing = int(random.uniform(-0.05, 0.03) * self.size * Pango.SCALE) if chance(0.2) else 0
        # Rounding each glyph's width to whole pixels can leave a space hardly wider than the gaps in a word.
        self.narrowing = Pango.SCALE if self.size >= 12 and not self.spacing and chance(0.04) else 0
        self.features = pick(["", "", "", "kern 0,liga 0", "tnum", "zero"]) + ",calt 0,lnum"

    def lay_out(self, text, underlined, struck=False):
        """Returns the text's width."""
        attributes = Pango.AttrList()
        attributes.insert(Pango.attr_font_features_new(self.features.lstrip(",")))
        if self.spacing:
            attributes.insert(Pango.attr_letter_spacing_new(self.spacing))
        for space in re.finditer(rb"(?<=[a-z]) (?=[a-z])", text.encode()) if self.narrowing else []:
            narrow = Pango.attr_letter_spacing_new(-self.narrowing)
            narrow.start_index, narrow.end_index = space.span()
            attributes.insert(narrow)
        if underlined:
            line = Pango.attr_underline_new(pick([Pango.Underline.SINGLE] * 3 + [Pango.Underline.LOW]))
            if chance(0.5):
                line.start_index = pick([0, 0, text.rfind(" ") + 1, *random.choices(range(len(text)), k=2)])
                line.end_index = line.start_index + 1
            if text[line.start_index] != " ":
                attributes.insert(line)
        if struck:
            line = Pango.attr_strikethrough_new(True)
            if " " in text and chance(0.3):
                word = pick(list(re.finditer(rb"\S+", text.encode())))
                line.start_index, line.end_index = word.span()
            attributes.insert(line)
        self.layout.set_attributes(attributes)
        self.layout.set_text(text, -1)
        return len(text) * self.size if self.bitmap else self.layout.get_pixel_size()[0]

    def column_of(self, text, at):
        return self.layout.index_to_pos(len(text[:at].encode())).x // Pango.SCALE

    def show(self, pen, text, x, baseline):
        """Returns where the text ends."""
        if self.bitmap:
            pen.select_font_face(self.family, cairo.FONT_SLANT_NORMAL, cairo.FontWeight(self.weight == 700))
            pen.set_font_size(self.size)
            pen.move_to(x, baseline)
            pen.show_text(text)
            return round(pen.get_current_point()[0])
        pen.move_to(x + self.filled * random.random(), baseline)
        (PangoCairo.layout_line_path if self.filled else PangoCairo.show_layout_line)(pen, self.layout.get_line(0))
        pen.fill()
        return x + self.layout.get_pixel_size()[0]


def new_font_map():
    """A font map keeps every font that it has loaded, so a long run needs a new one at times."""
    return PangoCairo.FontMap.new()
