import type { Size } from "../../base/boxes.js";
import type { Input } from "../desktop.js";
import { focusApp, focusTitled } from "../focus.js";
import { Pointer } from "../pointer.js";
import type { Clipboard } from "./clipboard.js";
import type { Connection } from "./connection.js";
import { Keyboard } from "./keyboard.js";
import { virtualMouse } from "./mouse.js";
import type { Windows } from "./windows.js";

export function virtualInput(
  wayland: Connection,
  seat: number,
  size: Size,
  windows: Windows,
  clipboard: Clipboard,
): Input {
  const keyboard = new Keyboard(wayland, seat, windows);
  const pointer = new Pointer(virtualMouse(wayland, seat, size, windows));
  const press = (chord: string, signal: AbortSignal): Promise<void> =>
    keyboard.hold(chord, () => Promise.resolve(), signal);
  return {
    async focusApp(signal) {
      await keyboard.catchUp(signal);
      await focusApp(windows, signal);
      await windows.ping(signal);
    },
    async focus(title, waitMs, signal) {
      await keyboard.catchUp(signal);
      await focusTitled(windows, title, waitMs, signal);
    },
    press,
    hold: (chord, work, signal) => keyboard.hold(chord, work, signal),
    type: (text, signal) => keyboard.type(text, signal),
    paste: (text, signal) => clipboard.offer(text, () => press("ctrl+v", signal), signal),
    catchUp: (signal) => keyboard.catchUp(signal),
    click: (point, how, signal) => pointer.click(point, how, signal),
    hover: (point, signal) => pointer.hover(point, signal),
    drag: (from, to, signal, holdMs) => pointer.drag(from, to, signal, holdMs),
    scroll: (point, direction, notches, signal) => pointer.scroll(point, direction, notches, signal),
    park: () => pointer.park(),
  };
}
