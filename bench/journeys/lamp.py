#!/usr/bin/python3
"""A window whose background changes colour, and whose text counts, at each click."""
import tkinter as tk

root = tk.Tk()
root.title("Lamp")
root.geometry("700x360")
label = tk.Label(root, text="Clicked 0 times", bg="#ffffff", font=("DejaVu Sans", 12), anchor="n", pady=40)
label.pack(fill="both", expand=True)
clicks = 0


def click(_):
    global clicks
    clicks += 1
    label.config(text=f"Clicked {clicks} times", bg="#c0e0ff" if clicks % 2 else "#ffffff")


label.bind("<Button-1>", click)
root.mainloop()
