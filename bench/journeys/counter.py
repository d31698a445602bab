#!/usr/bin/python3
"""Shows a page of text that no earlier page had, each time Space is pressed."""

import tkinter as tk

root = tk.Tk()
root.title("Counter")
label = tk.Label(root, text="Page 0", font=("DejaVu Sans", 11), width=70, height=12)
label.pack()
page = 0


def turn(_):
    global page
    page += 1
    label.config(text="\n\n".join([f"Page {page}", *(f"Order {page * 7919 + row} has shipped" for row in range(4))]))


root.bind("<space>", turn)
root.mainloop()
