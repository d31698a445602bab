"""What one app has said to the compositor of its windows. The numbers are those of wayland.xml and xdg-shell.xml."""
import contextlib
import struct
import threading
from dataclasses import dataclass, field

LOCK = threading.Condition()
DISPLAY = 1
# Far from the compositor's own serials, which count up from 1.
FIRST_SERIAL = 0x7F000000

# By an object's interface and a request's number: the interface of the object that it makes.
MAKES = {
    ("wl_display", 1): "wl_registry",
    ("wl_seat", 0): "wl_pointer",
    ("wl_seat", 1): "wl_keyboard",
    ("xdg_wm_base", 2): "xdg_surface",
    ("xdg_surface", 1): "xdg_toplevel",
    ("xdg_surface", 2): "xdg_popup",
}


@dataclass(eq=False)
class Thing:
    interface: str
    maker: "Thing" = None
    # A dialog's owner, or the xdg_surface that a menu is placed from.
    parent: "Thing" = None
    title: str = ""
    box: dict = field(default_factory=dict)


def box_in(body):
    return dict(zip(("x", "y", "width", "height"), struct.unpack_from("4i", body)))


def text_in(body):
    return body[4:3 + struct.unpack_from("I", body)[0]].decode(errors="replace")


class Client:
    def __init__(self, send):
        self.send = send
        self.things = {DISPLAY: Thing("wl_display")}
        self.has_keyboard = False
        self.asked = self.answered = FIRST_SERIAL

    def follow_request(self, message):
        """Gives the message that the compositor is to get."""
        number, thing, opcode, body, words = self.parse(message)
        request = thing.interface, opcode
        if request in MAKES:
            parent = self.things.get(words[1]) if MAKES[request] == "xdg_popup" else None
            self.things[words[0]] = Thing(MAKES[request], thing, parent)
        elif request == ("wl_registry", 0):
            self.things[words[-1]] = Thing(text_in(body[4:]))
        elif request == ("xdg_surface", 3):
            thing.box = box_in(body)
        elif request == ("xdg_toplevel", 1):
            thing.parent = self.things.get(words[0])
        elif request == ("xdg_toplevel", 2):
            thing.title = text_in(body)
        elif request in (("xdg_toplevel", 0), ("xdg_popup", 0), ("xdg_wm_base", 0)):
            del self.things[number]
        elif request == ("xdg_wm_base", 3) and words[0] > FIRST_SERIAL:
            self.answered = max(self.answered, words[0])
            LOCK.notify_all()
            return b""
        elif request == ("wl_pointer", 0):
            # With no surface. A headless compositor would draw the cursor into each frame, over the text.
            return message[:12] + bytes(4) + message[16:]
        return message

    def follow_event(self, message):
        _, thing, opcode, body, words = self.parse(message)
        event = thing.interface, opcode
        if event == ("wl_display", 1):
            self.things.pop(words[0], None)
        elif event in (("wl_keyboard", 1), ("wl_keyboard", 2)):
            self.has_keyboard = opcode == 1
        elif event == ("xdg_popup", 0):
            thing.box = box_in(body)
        elif event == ("xdg_popup", 1):
            thing.box = {}
        return message

    def parse(self, message):
        number, opcode = struct.unpack_from("IH", message)
        body = message[8:]
        return number, self.things.get(number, Thing("")), opcode, body, struct.unpack_from(f"{len(body) // 4}I", body)

    def ping(self):
        with LOCK:
            shells = [number for number, thing in self.things.items() if thing.interface == "xdg_wm_base"]
            self.asked += 1
            serial = self.asked
        if not shells:
            return False
        with contextlib.suppress(OSError):
            self.send(struct.pack("IHHI", shells[-1], 0, 12, serial))
            with LOCK:
                LOCK.wait_for(lambda: self.answered >= serial)
        return True

    def end(self):
        with LOCK:
            self.answered = float("inf")
            LOCK.notify_all()

    def windows(self):
        return [
            {"title": each.title, "box": each.maker.box, "isDialog": bool(each.parent), "menus": self.menus(each, 0, 0)}
            for each in self.things.values() if each.interface == "xdg_toplevel"
        ]

    def menus(self, owner, x, y):
        """Each comes before those that it has opened."""
        boxes = []
        for menu in self.things.values():
            if menu.interface == "xdg_popup" and menu.parent is owner.maker and menu.box:
                box = {**menu.box, "x": x + menu.box["x"], "y": y + menu.box["y"]}
                boxes += [box, *self.menus(menu, box["x"], box["y"])]
        return boxes
