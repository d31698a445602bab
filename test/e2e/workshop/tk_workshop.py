import tkinter as tk

import model


def build(window, title):
    window.title(title)
    for child in window.winfo_children():
        child.destroy()
    screen, fields, buttons = model.SCREENS[title], [], {}
    status = tk.Label(window)

    def command_for(part):
        def command():
            said = model.press(part, [field.get() for field in fields])
            if said:
                status.config(text=said)
            elif "turns" in part:
                build(window, part["turns"])
            elif "opens" in part:
                dialog = tk.Toplevel(window)
                dialog.transient(window)
                build(dialog, part["opens"])
                dialog.wait_visibility()
                dialog.grab_set()
            else:
                window.destroy()
        return command

    if "menus" in screen:
        bar = tk.Menu(window)
        for name, items in screen["menus"].items():
            menu = tk.Menu(bar, tearoff=False)
            for part in items:
                menu.add_command(label=part["button"], command=command_for(part))
            bar.add_cascade(label=name, menu=menu)
        window.config(menu=bar)
    for part in screen["parts"]:
        row = tk.Frame(window)
        row.pack(fill="x", padx=24, pady=6)
        if "button" in part:
            state = "disabled" if "needs" in part else "normal"
            button = tk.Button(row, text=part["button"], command=command_for(part), state=state)
            buttons[part.get("needs")] = button
            button.pack(side="left")
        elif "check" in part:
            def tick(name=part["check"]):
                if name in buttons:
                    buttons[name].config(state="normal" if buttons[name]["state"] == "disabled" else "disabled")
            tk.Checkbutton(row, text=part["check"], command=tick, variable=tk.BooleanVar(row)).pack(side="left")
        else:
            tk.Label(row, text=part.get("label") or part["field"]).pack(side="left")
        if "field" in part:
            fields.append(tk.Entry(row))
            fields[-1].pack(side="right")
    status.pack(pady=10)
    window.minsize(520 if "menus" in screen else 400, 0)


root = tk.Tk()
root.option_add("*Font", "{DejaVu Sans} 11")
build(root, model.FIRST)
root.mainloop()
