"""Widgets in all the ways that themes draw them. Each is given a corner, and returns its width and height."""
import random
import string

from finder.sheet import any_ground, apart, ink_on, lightness
from texts import between, chance, pick

SIGNS = list(string.digits * 2 + string.ascii_uppercase + "+++++---−−−=====...×××÷÷÷/*%(())[]<>?!#$~,:iIl1xye")
SIGNS += ["...", "...", "…", "±"]


class Widgets:
    """One theme's widgets, on one ground."""

    def __init__(self, sheet, style, ground, any_text):
        self.sheet, self.style, self.ground, self.any_text = sheet, style, ground, any_text
        self.em = round(style.size)
        self.hair = 2 if self.em >= 20 and chance(0.8) else 1
        self.icon_size = pick([16, 16, 16, 22, 24] if self.em < 20 else [24, 32, 32, 48])
        self.ink = ink_on(ground)
        self.has_shadow = chance(0.12)

    def any(self, x, y):
        kinds = [self.label, self.button, self.keys, self.table, self.paragraph, self.icons, self.track, self.group]
        return random.choices(kinds, [27, 28, 13, 9, 6, 11, 3, 3])[0](x, y)

    def gap(self):
        return pick([0, 1, 1, 2, 2, 3, 4, 6, 8, 12]) * self.hair

    def line_colour(self, ground):
        return self.ink if chance(0.3) else apart(ground, random.uniform(0.08, 0.6))

    def write(self, text, x, middle, ground, ink):
        """With any underline, strike, selection or caret."""
        sheet, em, hair = self.sheet, self.em, self.hair
        width, baseline = self.style.lay_out(text, False), middle + round(0.36 * em)
        start = between(0, len(text) - 1)
        left, right = [x + self.style.column_of(text, at) for at in (start, start + 1)]
        top, height = baseline - round(0.95 * em), round(1.2 * em)
        if chance(0.04):
            sheet.fill((x, top, pick([width, right - x]), height), apart(ground, random.uniform(0.1, 0.35)))
        shadow = [float(lightness(ink) < 0.5)] * 3 + [random.uniform(0.3, 0.9)] if self.has_shadow else None
        sheet.text(self.style, text, x, baseline, ink, shadow)
        under = baseline + between(1, max(2, em // 6)) - chance(0.3)
        if chance(0.22) and text[start].isalnum():
            sheet.fill((left, under, right - left, hair), ink)
        elif chance(0.06) and "_" not in text and len(text) > 2:
            sheet.fill((x, under, width, hair), ink)
        elif chance(0.03) and len(text) > 2:
            sheet.fill((x, baseline - round(random.uniform(0.25, 0.36) * em), width, hair), ink)
        elif chance(0.05):
            sheet.fill((pick([x - 1, x + width, x + width]), top, pick([1, hair]), height), ink)
        return width

    def symbol(self, x, middle, ground, ink):
        """An icon, a check box, a radio button or an arrow. Returns its width."""
        sheet, kind = self.sheet, random.random()
        if kind < 0.55:
            sheet.icon(x, middle - self.icon_size // 2 + between(-1, 1), self.icon_size, ink)
            return self.icon_size
        if kind < 0.75:
            size, is_sideways, way = between(3, 5) * self.hair, chance(0.5), pick([1, 1, 1, -1])
            steps = [(-size, -way * size / 2), (0, way * size / 2), (size, -way * size / 2)]
            points = [(x + size + (b if is_sideways else a), middle + (a if is_sideways else b)) for a, b in steps]
            sheet.shape(points, ink, None if is_sideways or chance(0.6) else random.uniform(1, 2) * self.hair)
            return 2 * size
        size, is_round = between(11, 17) * self.hair, chance(0.4)
        top = middle - size // 2
        inside = any_ground() if chance(0.5) else ground
        if is_round or chance(0.85):
            radius = size if is_round else pick([0, 0, 2, 3])
            sheet.fill((x, top, size, size), inside, radius, pick([0, 0, 0.1]))
            sheet.frame((x, top, size, size), self.line_colour(ground), pick([1, 1, 2]) * self.hair, radius)
        if is_round and chance(0.5):
            dot = round(size * random.uniform(0.3, 0.6))
            sheet.fill((x + (size - dot) / 2, top + (size - dot) / 2, dot, dot), ink_on(inside), size)
        elif not is_round and chance(0.6):
            tick = [(0.2, random.uniform(0.4, 0.55)), (0.42, 0.76), (random.uniform(0.7, 0.9), 0.22)]
            sheet.shape([(x + a * size, top + b * size) for a, b in tick], ink_on(inside),
                        random.uniform(1.2, 2.6) * self.hair)
        return size

    def label(self, x, y):
        height = max(self.icon_size, round(1.3 * self.em))
        middle, left = y + height // 2, x
        ink = self.ink if chance(0.7) else ink_on(self.ground)
        for _ in range(pick([1, 1, 1, 2, 3])):
            if chance(0.5):
                x += self.symbol(x, middle, self.ground, ink) + self.gap() + 2 * self.hair
            start = x
            x += self.write(self.any_text(), x, middle, self.ground, ink)
            if chance(0.2):
                self.ring(start, middle, x - start, self.ground)
            x += 3 + self.gap()
            if chance(0.1):
                self.sheet.fill((x, y - between(0, 3), pick([1, 2]), height + between(3, 6)), ink_on(self.ground))
                x += 4 + self.gap()
        return x - left, height

    def ring(self, x, middle, width, ground):
        """A focus ring, close around a text."""
        across, half = between(1, 4) * self.hair, round(self.em * random.uniform(0.55, 0.85))
        dashes = [step * self.hair for step in pick([[1, 1], [1, 1], [2, 1], [1, 2], [1, 2], [1, 3], [3, 3], [], []])]
        # Qt can draw it between two pixels.
        shift = pick([0, 0, 0.5])
        box = (x - across + shift, middle - half + shift, width + 2 * across, 2 * half + 1)
        self.sheet.frame(box, self.line_colour(ground), pick([1, self.hair]), pick([0, 0, 2, 3, 4]), dashes)

    def face(self, box):
        """A button's, a tab's or a field's. Returns its colour."""
        sheet, hair = self.sheet, self.hair
        ground = pick([self.ground, any_ground(), apart(self.ground, random.uniform(0.02, 0.2))])
        radius = pick([0, 0, 0, 2, 3, 5, 8, 99]) * hair
        sheet.fill(box, ground, radius, pick([0, 0, 0, 0.03, 0.08, 0.15]))
        if chance(0.8):
            sheet.frame(box, self.line_colour(self.ground), pick([1, 1, 1, 2]) * hair, radius)
        if chance(0.25):
            x, y, width, height = box
            sheet.frame((x + hair, y + hair, width - pick([1, 2]) * hair, height - pick([1, 2]) * hair),
                        self.line_colour(ground), hair, radius)
        return ground

    def button(self, x, y):
        text = self.any_text()
        before, after = chance(0.25) * (self.icon_size + 2 * self.hair + 3), chance(0.25) * (self.icon_size + 8)
        inner, padding = self.style.lay_out(text, False), self.gap() + 2 * self.hair + chance(0.3) * between(0, 30)
        width = before + inner + after + 2 * padding
        height = round(self.em * random.uniform(1.2, 2.6)) + 2 * self.hair
        ground, middle = self.face((x, y, width, height)), y + height // 2
        ink = ink_on(ground)
        if before:
            self.symbol(x + padding, middle, ground, ink)
        self.write(text, x + padding + before, middle, ground, ink)
        if after:
            self.sheet.fill((x + width - after - 2, y, self.hair * chance(0.5), height), self.line_colour(ground))
            self.symbol(x + width - after + 2, middle, ground, ink)
        if chance(0.15):
            self.ring(x + padding + before, middle, inner, ground)
        return width, height

    def keys(self, x, y):
        """As on a calculator, or in a calendar."""
        most = pick([3, 3, 6])
        width, height = [round(self.em * random.uniform(1.3, most)) for _ in range(2)]
        step, count, has_faces = width + self.gap(), between(1, 5), chance(0.75)
        for at in range(count):
            ground = self.face((x + at * step, y, width, height)) if has_faces else self.ground
            text = pick(SIGNS) if chance(0.85) else pick(string.digits) + pick(string.digits)
            left = x + at * step + (width - self.style.lay_out(text, False)) // 2
            self.sheet.text(self.style, text, left, y + height // 2 + round(0.36 * self.em), ink_on(ground))
        return count * step, height

    def table(self, x, y):
        pitch, padding = round(self.em * random.uniform(1.15, 2)) + 1, self.gap() + self.hair
        rows, line, left = between(2, 4), self.line_colour(self.ground), x
        grounds = [any_ground() if chance(0.2) else self.ground for _ in range(rows)]
        is_ruled, has_posts = chance(0.7), chance(0.7)
        for _ in range(between(1, 3)):
            texts = [self.any_text() for _ in range(rows)]
            width = max(self.style.lay_out(text, False) for text in texts) + 2 * padding
            for row, (text, ground) in enumerate(zip(texts, grounds)):
                top = y + row * pitch
                self.sheet.fill((x, top, width, pitch), ground)
                self.sheet.fill((x, top, width, self.hair * is_ruled), line)
                self.sheet.fill((x, top, self.hair * has_posts, pitch), line)
                start = x + pick([padding, width - padding - self.style.lay_out(text, False)])
                self.write(text, start, top + pitch // 2, ground, self.ink if ground is self.ground else ink_on(ground))
            x += width
        return x - left, rows * pitch

    def paragraph(self, x, y):
        pitch, rows, width = round(self.em * random.uniform(1, 1.4)), between(2, 4), 0
        for row in range(rows):
            text = " ".join(self.any_text() for _ in range(between(1, 3)))
            width = max(width, self.style.lay_out(text, False))
            self.sheet.text(self.style, text, x, y + row * pitch + self.em, self.ink)
        return width, rows * pitch + self.em // 3

    def icons(self, x, y):
        size = self.icon_size if chance(0.9) else pick([32, 32, 48, 64])
        padding, count, has_faces = self.gap(), between(1, 5), chance(0.3)
        side = size + 2 * padding
        for at in range(count):
            ground = self.face((x + at * side, y, side, side)) if has_faces else self.ground
            if size == self.icon_size:
                self.symbol(x + at * side + padding, y + side // 2, ground, ink_on(ground))
            else:
                self.sheet.icon(x + at * side + padding, y + padding, size, ink_on(ground))
        return count * side, side

    def track(self, x, y):
        """A slider, a scroll bar, a ruler or a grip."""
        width, height, colour = between(20, 160), between(8, 24) * self.hair, self.line_colour(self.ground)
        if chance(0.5):
            self.face((x, y + height // 3, width, height // 3 + 1))
            self.face((x + between(0, width), y, between(8, 24), height))
            return width + 24, height
        step, dot = between(2, 7) * self.hair, pick([1, 1, 2]) * self.hair
        length = pick([dot, dot, height // 2])
        width = pick([width, step, 2 * step])
        for across in range(0, width, step):
            for down in range(0, height, step if length == dot else height):
                self.sheet.fill((x + across, y + down, dot, length), colour)
        return width, height

    def group(self, x, y):
        """A frame with its title in its top line."""
        text = self.any_text()
        inner, gap, height = self.style.lay_out(text, False), self.gap(), between(2, 4) * self.em
        self.sheet.frame((x, y + self.em // 2, inner + 60, height), self.line_colour(self.ground), self.hair)
        self.sheet.fill((x + 14 - gap, y, inner + 2 * gap, self.em), self.ground)
        self.write(text, x + 14, y + self.em // 2, self.ground, self.ink)
        return inner + 60, height + self.em // 2
