#!/usr/bin/python3
"""Counts presses of Space in one line. The argument says what else shows: nothing, animation, terminal or scrolling."""

import colorsys
import random
import sys
import tkinter as tk

FONT = ("DejaVu Sans", 11)
FRAME_MS = 33
WORDS = "compiling linking warning unused module cache fetched resolved target release worker src lib main".split()

scene = sys.argv[1]
chance = random.Random(1)
root = tk.Tk()
root.title("Tally")
root.geometry("600x300" if scene == "nothing" else f"{root.winfo_screenwidth()}x{root.winfo_screenheight() - 30}+0+0")
label = tk.Label(root, text="Pressed 0 times", font=FONT, bg="white", padx=20, pady=8)
presses = 0


def press(_):
    global presses
    presses += 1
    label.config(text=f"Pressed {presses} times")
    if scene == "scrolling":
        print_line()


def colour(hue):
    return "#%02x%02x%02x" % tuple(round(255 * part) for part in colorsys.hsv_to_rgb(hue % 1, 0.6, 0.8))


def animate(frame=0):
    canvas.config(bg=colour(frame / 200))
    for ball, (x, y, speed) in balls.items():
        canvas.moveto(ball, (x + speed * frame) % canvas.winfo_width(), y)
    root.after(FRAME_MS, animate, frame + 1)


def print_line():
    words = (chance.choice([*WORDS, str(chance.randrange(10_000))]) for _ in range(16))
    terminal.insert("end", "\n" + " ".join(words))
    terminal.see("end")


if scene == "animation":
    canvas = tk.Canvas(root, highlightthickness=0)
    canvas.pack(fill="both", expand=True)
    balls = {}
    for _ in range(60):
        size = chance.randrange(20, 160)
        ball = canvas.create_oval(0, 0, size, size, fill=colour(chance.random()), width=0)
        balls[ball] = (chance.randrange(1400), chance.randrange(1000), chance.randrange(3, 20))
    label.place(relx=0.5, rely=0.5, anchor="center")
    label.lift()
    animate()
else:
    label.pack(fill="x")
if scene in ("terminal", "scrolling"):
    terminal = tk.Text(root, font=("DejaVu Sans Mono", 10), bg="black", fg="#d0d0d0", wrap="none", takefocus=0)
    terminal.pack(fill="both", expand=True)
    for _ in range(80):
        print_line()

root.bind("<space>", press)
root.mainloop()
