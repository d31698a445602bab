import type { Size } from "../../base/boxes.js";
import { clock } from "../../base/clock.js";
import type { Mouse } from "../pointer.js";
import type { Connection } from "./connection.js";
import type { Windows } from "./windows.js";

/** The numbers of wlr-virtual-pointer-unstable-v1.xml, and Linux's for the buttons. */
const MANAGER = { create: 0 };
const POINTER = { motionAbsolute: 1, button: 2, frame: 4, axisDiscrete: 7 };
const BUTTONS = { left: 0x110, right: 0x111, middle: 0x112 };
const WHEEL = { up: [0, -1], down: [0, 1], left: [1, -1], right: [1, 1] } as const;
/** A notch is 15 degrees, which are sent in 256ths. */
const NOTCH = 15 * 256;

export function virtualMouse(wayland: Connection, seat: number, size: Size, windows: Windows): Mouse {
  const manager = wayland.bind("zwlr_virtual_pointer_manager_v1", 1);
  const id = wayland.newObject();
  wayland.send(manager, MANAGER.create, [seat, id]);
  const send = (request: number, args: number[]): void => {
    wayland.send(id, request, [clock.now(), ...args]);
    wayland.send(id, POINTER.frame);
  };
  // A place is a share of the screen. A little way into the pixel, no rounding can take it to the one before.
  const into = (pixel: number): number => 8 * Math.floor(pixel) + 1;
  return {
    screenSize: () => Promise.resolve(size),
    jump: ({ x, y }) => send(POINTER.motionAbsolute, [into(x), into(y), 8 * size.width, 8 * size.height]),
    button: (button, isDown) => send(POINTER.button, [BUTTONS[button], Number(isDown)]),
    wheel(direction) {
      const [axis, sign] = WHEEL[direction];
      send(POINTER.axisDiscrete, [axis, sign * NOTCH, sign]);
    },
    sync: () => wayland.sync(),
    catchUp: (signal) => windows.ping(signal),
  };
}
