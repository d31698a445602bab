#!/usr/bin/python3
"""A text area, and a line that counts its characters."""

import tkinter as tk

root = tk.Tk()
root.title("Notepad")
label = tk.Label(root, text="Empty", font=("DejaVu Sans", 11))
label.pack()
area = tk.Text(root, font=("DejaVu Sans", 11), width=70, height=12, wrap="word")
area.pack()
area.bind("<KeyRelease>", lambda _: label.config(text=f"{len(area.get('1.0', 'end')) - 1} characters"))
area.focus_set()
root.mainloop()
