import type { InputSim } from "@crowecawcaw/xa11y";
import { contains } from "../../base/boxes.js";
import { Halt } from "../../base/halt.js";
import type { Point } from "../../dsl/targets.js";
import type { Input } from "../desktop.js";
import { focusApp, focusTitled } from "../focus.js";
import { Pointer, type Mouse } from "../pointer.js";
import type { Keyboard } from "./keyboard.js";
import { orHalt } from "./library.js";
import { inFront, type NativeScreen } from "./screen.js";
import type { Windows } from "./windows.js";

const WHEEL = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] } as const;

/** Sends input only while the app has the keyboard, and presses buttons only on its windows. */
export function nativeInput(device: InputSim, keyboard: Keyboard, windows: Windows, screen: NativeScreen): Input {
  const mouse = mouseOf(device, windows, screen);
  const pointer = new Pointer(mouse);
  const onApp = async (points: Point[], signal: AbortSignal, work: () => Promise<void>): Promise<void> => {
    await windows.requireFocus(signal);
    const boxes = inFront(await windows.surfaces()).map(({ box }) => screen.view.inFrame(box));
    const outside = points.find((point) => !boxes.some((box) => contains(box, point)));
    if (outside)
      throw new Halt("target-not-found", `The point (${outside.x}, ${outside.y}) is on no window of the app.`);
    // A button that was let go at a failure must be up before the run ends.
    await work().finally(() => mouse.sync());
  };
  return {
    focusApp: (signal) => focusApp(windows, signal),
    focus: (title, waitMs, signal) => focusTitled(windows, title, waitMs, signal),
    press: (chord, signal) => keyboard.press(chord, signal),
    hold: (chord, work, signal) => keyboard.hold(chord, work, signal),
    type: (text, signal) => keyboard.type(text, signal),
    paste: (text, signal) => keyboard.paste(text, signal),
    catchUp: async () => void (await windows.surfaces()),
    click: (point, how, signal) => onApp([point], signal, () => pointer.click(point, how, signal)),
    hover: (point, signal) => onApp([point], signal, () => pointer.hover(point, signal)),
    drag: (from, to, signal, holdMs) => onApp([from, to], signal, () => pointer.drag(from, to, signal, holdMs)),
    scroll: (point, direction, notches, signal) =>
      onApp([point], signal, () => pointer.scroll(point, direction, notches, signal)),
    // Not in a corner, where Windows and macOS each do something of their own.
    async park() {
      if (inFront(await windows.surfaces()).length === 0) return;
      const { width, height } = screen.view.size;
      mouse.jump({ x: width - 1, y: height / 2 });
      await mouse.sync();
    },
  };
}

function mouseOf(device: InputSim, windows: Windows, screen: NativeScreen): Mouse {
  let queue = Promise.resolve();
  let at = [0, 0];
  const send = (work: () => Promise<void>): void => {
    queue = queue.finally(work);
    queue.catch(() => undefined);
  };
  const sync = (): Promise<void> => orHalt("use the mouse", queue);
  return {
    screenSize: () => Promise.resolve(screen.view.size),
    jump: (point) => send(() => device.moveTo((at = screen.view.onDesktop(point)))),
    button: (button, isDown) => send(() => (isDown ? device.mouseDown(button) : device.mouseUp(button))),
    wheel: (direction) => send(() => device.scroll(at, WHEEL[direction][0], WHEEL[direction][1])),
    sync,
    catchUp: () => sync().then(() => windows.surfaces()),
  };
}
