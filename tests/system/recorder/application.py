"""Two small applications to record. Each reacts as a button goes down, the earliest that any can.

Each prints a line once it has drawn its answer to a click, so that a test need not guess when that is.
"""

import random
import sys
import tkinter as tk

COLOURS = ("#ff0000", "#00ff00", "#0000ff")


def pad(window):
    """Changes its colour at each click."""
    clicks = iter(range(1, 10**6))

    def press(_):
        window.configure(background=COLOURS[next(clicks) % len(COLOURS)])
        window.update_idletasks()
        # The server answers a question only after it has drawn.
        print(window.winfo_pointerx(), flush=True)

    window.configure(background=COLOURS[0])
    window.bind("<ButtonPress>", press)


def orders(window):
    """Shows one order after another, and prints whether the latest is urgent."""
    chance, urgent = random.Random(1), tk.BooleanVar()
    window.option_add("*font", ("DejaVu Sans", 11))

    def press(action):
        action()
        window.update()
        print(int(urgent.get()), flush=True)

    def screen(title, lines, buttons):
        for widget in window.winfo_children():
            widget.destroy()
        tk.Label(window, text=title, font=("DejaVu Sans", 16, "bold")).place(x=20, y=30)
        for number, line in enumerate(lines):
            tk.Label(window, text=line).place(x=20, y=80 + 30 * number)
        for number, (text, action) in enumerate(buttons.items()):
            button = tk.Button(window, text=text)
            button.bind("<ButtonPress>", lambda _, action=action: window.after_idle(press, action))
            button.place(x=20 + 160 * number, y=250, width=140, height=32)

    def order():
        urgent.set(chance.random() < 0.5)
        lines = ("Customer", "Delivery address", "Payment terms")
        screen("Order details", lines, {"Courier": courier, "Post": post})
        tk.Checkbutton(window, text="Urgent", variable=urgent).place(x=20, y=180)

    def inbox():
        screen("Inbox", ("Waiting orders", "Sorted by date", "Oldest first"), {"Open next": order})

    def courier():
        screen("Book a courier", ("Pickup time", "Driver notes", "Parcel weight"), {"Book": inbox})

    def post():
        screen("Print a stamp", ("Postage class", "Label printer", "Number of copies"), {"Print": inbox})

    inbox()


if __name__ == "__main__":
    kind, name, geometry = sys.argv[1:]
    root = tk.Tk(className=name)
    root.title(f"{name} window")
    root.geometry(geometry)
    {"pad": pad, "orders": orders}[kind](root)
    root.wait_visibility()
    root.focus_force()
    root.update()
    print("ready", flush=True)
    root.mainloop()
