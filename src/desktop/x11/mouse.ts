import type { XTest } from "x11";
import type { Mouse } from "../pointer.js";
import type { Connection } from "./connection.js";
import { CATCH_UP, type Pinger } from "./pinger.js";

const BUTTONS = { left: 1, middle: 2, right: 3 };
const WHEEL = { up: 4, down: 5, left: 6, right: 7 };

export function xtestMouse(x: Connection, xtest: XTest, pinger: Pinger): Mouse {
  const send = (button: number, isDown: boolean): void =>
    xtest.FakeInput(isDown ? xtest.ButtonPress : xtest.ButtonRelease, button, 0, x.root, 0, 0);
  return {
    screenSize: () => x.size(x.root),
    jump: (point) => xtest.FakeInput(xtest.MotionNotify, 0, 0, x.root, Math.floor(point.x), Math.floor(point.y)),
    button: (button, isDown) => send(BUTTONS[button], isDown),
    wheel(direction) {
      send(WHEEL[direction], true);
      send(WHEEL[direction], false);
    },
    sync: () => x.sync(),
    catchUp: (signal, blindMs = CATCH_UP.blindMs) => pinger.ping({ ...CATCH_UP, blindMs }, signal),
  };
}
