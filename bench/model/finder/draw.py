"""Draws sheets of widgets, each with a mask of its text: python3 -m finder.draw WORK SEED COUNT."""
import random
import sys
from pathlib import Path

import fonts
from texts import Texts, between, chance, messages, pick

WORK = Path(sys.argv[1]).resolve()
fonts.use_only_ours(WORK)
from finder.sheet import SIDE, Sheet, any_ground, apart  # noqa: E402
from finder.widgets import SIGNS, Widgets  # noqa: E402
from style import Style, new_font_map  # noqa: E402

SIZES = [10, 11, 12, 13, 13.33, 14, 14.67, 16] * 9 + [18, 20, 22, 24, 26.67, 29] * 4 + [34, 40, 48, 64, 90, 140]
LANGUAGES = "ja zh_CN ko ru el ar he th hi vi".split()


def draw_panel(sheet, box, font_map, any_text):
    x, y, width, height = box
    ground = any_ground()
    sheet.cover(box, ground)
    sheet.clip(box)
    if chance(0.08):
        sheet.photo(box, ground)
    elif chance(0.1):
        sheet.fill(box, ground, shade=random.uniform(0.05, 0.3))
    if chance(0.6):
        sheet.frame(box, apart(ground, random.uniform(0.1, 0.7)), pick([1, 1, 2, 4]))
    is_tight = chance(0.5)
    top = y + between(-4, 10)
    while top < y + height:
        widgets = Widgets(sheet, Style(font_map, None if chance(0.3) else pick(SIZES)), ground, any_text)
        for _ in range(between(1, 3)):
            left, tallest = x + between(-10, 20), 0
            while left < x + width and top < y + height:
                across, down = widgets.any(left, top)
                left += across + (between(0, 8) if is_tight else between(4, 60))
                tallest = max(tallest, down)
            top += tallest + (between(0, 4) if is_tight else between(2, 24))


def main():
    seed, count = int(sys.argv[2]), int(sys.argv[3])
    random.seed(seed)
    texts = Texts(WORK / "root")
    abroad = [sorted(text for _, text in messages(WORK / "root", code) if 1 < len(text.strip()) < 20 and
                     text.isprintable()) for code in LANGUAGES]

    def any_text():
        if chance(0.07):
            return pick(pick(abroad)).strip()
        if chance(0.08):
            return pick(SIGNS)
        if chance(0.08):
            # These are the most like a radio button or an icon.
            word = texts.word()
            return pick(["O" + word, "O" + word, "Q" + word, "OK", "0" + pick(SIGNS), pick("@©®&#%€$O0") + " " + word,
                         f"{word} {pick('@©®&0')} {texts.word()}", f"{word} {pick('@©®0O')}"])
        if chance(0.45):
            return texts.message(texts.english, between(1, 3))[:30] + pick(["", "", "", "...", "...", "…", ":", "."])
        return texts.line()[:40]

    (WORK / "sheets").mkdir(exist_ok=True)
    for number in range(count):
        if number % 40 == 0:
            font_map = new_font_map()
        sheet = Sheet(WORK / "root")
        draw_panel(sheet, (0, 0, SIDE, SIDE), font_map, any_text)
        if chance(0.6):
            # Another window, which cuts some text off.
            x, y = between(0, SIDE - 100), between(0, SIDE - 100)
            draw_panel(sheet, (x, y, SIDE - x + 4, SIDE - y + 4), font_map, any_text)
        pixels = bytes(sheet.picture.get_data()) + bytes(sheet.truth.get_data())
        (WORK / "sheets" / f"{seed}-{number}.bgrx").write_bytes(pixels)


main()
