#!/usr/bin/python3
"""The app that the released commit made this folder's lockfile and log with."""
import tkinter as tk

root = tk.Tk()
root.title("Shelf")
root.geometry("500x300")
root.option_add("*Font", "{DejaVu Sans} 12")
status = tk.Label(root, text="Ready to go")
status.place(x=20, y=20)
tk.Label(root, text="Name").place(x=20, y=70)
name = tk.Entry(root)
name.place(x=100, y=70)
tk.Button(root, text="Store", command=lambda: status.config(text="Order 17 placed")).place(x=20, y=130)
tk.Button(root, text="Track", command=lambda: status.config(text="17 is on its way")).place(x=140, y=130)
root.mainloop()
