"""Draws one window of the corpus with Tk, and prints the texts that its widgets show."""
import json
import sys
import tkinter as tk
from tkinter import ttk

SPEC = json.loads(sys.argv[1])
PX = SPEC["px"] * SPEC["scale"]
FONT = (SPEC["font"], -PX)
PAPER, FIELD, INK, LINK = ("#2b2b2b", "#1e1e1e", "#e6e6e6", "#6cb6ff") if SPEC["dark"] else (
    "#d9d9d9", "white", "black", "#0645ad")


def row(parent):
    made = tk.Frame(parent)
    made.pack(anchor="w", pady=2)
    return made


def put(widget, gap=3):
    widget.pack(side="left", padx=gap)
    return widget


def menus(parent, names):
    bar = row(parent)
    for name in names:
        put(tk.Menubutton(bar, text=name, underline=0))


def form(parent, spec):
    for label, text, colour in zip(spec["labels"], (spec["value"], spec["hint"]), (INK, "#858585")):
        line = row(parent)
        put(tk.Label(line, text=label))
        field = put(tk.Entry(line, width=28, bg=FIELD, fg=colour, insertofftime=0, insertbackground=INK))
        field.insert(0, text)
        if colour == INK:
            field.focus_set()


def table(parent, spec):
    style = ttk.Style()
    style.configure("Treeview", font=FONT, rowheight=int(PX * 1.5), background=FIELD, foreground=INK)
    style.configure("Heading", font=FONT)
    view = put(ttk.Treeview(row(parent), columns=(0, 1, 2), show="headings", height=len(spec["rows"])))
    for at, (title, ems) in enumerate(zip(spec["head"], (17, 8, 8))):
        view.heading(at, text=title)
        view.column(at, width=PX * ems)
    view.selection_set([view.insert("", "end", values=cells) for cells in spec["rows"]][spec["selected"]])


def notes(parent, spec):
    line = row(parent)
    put(tk.Label(line, bitmap="questhead"), gap=0)
    put(tk.Label(line, text=spec["icon"]))
    put(tk.Label(line, text=spec["link"], fg=LINK, font=(*FONT, "underline")), gap=PX)
    put(tk.Checkbutton(row(parent), text=spec["check"], selectcolor=FIELD)).select()
    put(tk.Label(row(parent), text=spec["path"], fg="#808080"))
    put(tk.Label(row(parent), text=spec["prose"], wraplength=PX * 24, justify="left"))


def buttons(parent, names):
    line = row(parent)
    put(tk.Button(line, text=names[0], bg=SPEC["accent"], fg="white"))
    put(tk.Button(line, text=names[1], underline=0))
    put(tk.Button(line, text=names[2], padx=1, pady=0, relief="solid"))


BLOCKS = {
    "menus": menus, "form": form, "table": table, "notes": notes, "buttons": buttons,
    "heading": lambda parent, text: put(tk.Label(row(parent), text=text, font=(*FONT, "bold"))),
    "toast": lambda parent, text: put(tk.Label(row(parent), text=text, bg=SPEC["accent"], fg="white", padx=10)),
}


def texts(widget):
    if isinstance(widget, ttk.Treeview):
        cells = [widget.set(item, column) for item in widget.get_children() for column in range(3)]
        return [widget.heading(column, "text") for column in range(3)] + [str(cell) for cell in cells]
    if isinstance(widget, tk.Entry):
        return [widget.get()]
    if "text" in widget.keys():
        return [widget["text"]] if widget["text"] else []
    return [text for child in widget.winfo_children() if child.winfo_viewable() for text in texts(child)]


def main():
    window = tk.Tk()
    window.title(SPEC["title"])
    window.tk_setPalette(background=PAPER, foreground=INK)
    window.option_add("*Font", FONT)
    for name in SPEC["order"]:
        BLOCKS[name](window, SPEC[name])
    window.after(400, lambda: print("TRUTH", json.dumps([window.title(), *texts(window)]), flush=True))
    window.mainloop()


main()
