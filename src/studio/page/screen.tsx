import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Box } from "../../base/boxes.js";
import type { AppInput, Pointed } from "../protocol.js";
import type { Connection } from "./connection.js";
import { chordOf, modifiersOf } from "./keys.js";

/** A pointer that has gone further than this with its button down is dragging. */
const DRAG_PIXELS = 8;
/** About one notch of a wheel. A touchpad sends less at a time. */
const NOTCH_PIXELS = 50;
const BUTTONS = ["left", "middle", "right"] as const;

type Point = { x: number; y: number };

/** The live app. While `isPicking`, a click adds a cue and does not reach the app. */
export function Screen({ connection, isPicking }: { connection: Connection; isPicking: boolean }): JSX.Element {
  const { canvas, send, state, pointed, probed } = connection;
  const holder = useRef<HTMLDivElement>(null);
  const keyboard = useRef<HTMLTextAreaElement>(null);
  const pointer = useRef<{ down?: Point; wheel: number }>({ wheel: 0 }).current;
  const [isHovered, setHovered] = useState(false);
  useEffect(() => holder.current!.prepend(canvas), [canvas]);

  const give = (input: AppInput): void => send({ type: "input", input });
  const pointOf = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const scaled = (share: number, size: number): number => Math.max(0, Math.min(size - 1, Math.floor(share * size)));
    return { x: scaled((clientX - left) / width, canvas.width), y: scaled((clientY - top) / height, canvas.height) };
  };
  const onMouseDown = (event: MouseEvent): void => {
    event.preventDefault();
    if (!isPicking) keyboard.current!.focus({ preventScroll: true });
    pointer.down = pointOf(event);
  };
  const onMouseUp = (event: MouseEvent): void => {
    const { down: point } = pointer;
    const to = pointOf(event);
    const button = BUTTONS[event.button];
    pointer.down = undefined;
    if (!point || !button) return;
    if (isPicking) return send({ type: "pick", point });
    if (Math.hypot(to.x - point.x, to.y - point.y) > DRAG_PIXELS) return give({ type: "drag", point, to });
    give({
      type: "click",
      point,
      how: button === "left" && event.detail === 2 ? "second" : button,
      modifiers: modifiersOf(event),
    });
  };
  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    const isAcross = Math.abs(event.deltaX) > Math.abs(event.deltaY);
    pointer.wheel += isAcross ? event.deltaX : event.deltaY;
    if (Math.abs(pointer.wheel) < NOTCH_PIXELS) return;
    const ways = isAcross ? (["left", "right"] as const) : (["up", "down"] as const);
    give({ type: "scroll", point: pointOf(event), direction: ways[pointer.wheel > 0 ? 1 : 0] });
    pointer.wheel = 0;
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const chord = chordOf(event);
    if (!chord) return;
    event.preventDefault();
    event.stopPropagation();
    if (chord === "shift+Escape") document.querySelector<HTMLElement>("#probe")!.focus();
    else give({ type: "press", chord });
  };
  const onTyped = (event: Event): void => {
    const field = keyboard.current!;
    if ((event as InputEvent).isComposing || field.value === "") return;
    give({ type: "type", text: field.value });
    field.value = "";
  };

  const shown = isHovered && state!.app === "ready" ? pointed : undefined;
  return (
    <>
      <div class="stage">
        <div
          ref={holder}
          class={`screen ${isPicking ? "picking" : ""}`}
          style={{ "--shape": canvas.width / canvas.height, "--width": `${canvas.width}px` }}
          onMouseDown={onMouseDown}
          onMouseUp={onMouseUp}
          onWheel={onWheel}
          onContextMenu={(event) => event.preventDefault()}
          onMouseLeave={() => setHovered(false)}
          onMouseMove={(event) => {
            setHovered(true);
            send({ type: "hover", point: pointOf(event) });
          }}
        >
          <svg viewBox={`0 0 ${canvas.width} ${canvas.height}`} aria-hidden="true">
            {probed?.boxes.map((box) => (
              <Mark box={box} kind="match" />
            ))}
            {shown?.box && <Mark box={shown.box} kind="pointed" />}
          </svg>
          <textarea
            ref={keyboard}
            aria-label="The app. Your keys go to it, until Shift+Escape."
            autocapitalize="off"
            spellcheck={false}
            onKeyDown={onKeyDown}
            onInput={onTyped}
            onCompositionEnd={onTyped}
          />
        </div>
      </div>
      <Facts pointed={shown} isPicking={isPicking} />
    </>
  );
}

function Mark({ box: { x, y, width, height }, kind }: { box: Box; kind: string }): JSX.Element {
  return <rect class={kind} x={x - 3} y={y - 3} width={width + 6} height={height + 6} rx={3} />;
}

function Facts({ pointed, isPicking }: { pointed?: Pointed; isPicking: boolean }): JSX.Element {
  if (!pointed) {
    const hint = isPicking
      ? "Click a text or a widget to add it as a cue."
      : "Point at the app to see what cuestep sees.";
    return (
      <p class="facts hint">
        {hint} While it has the keyboard, <kbd>Shift</kbd>+<kbd>Esc</kbd> gives that back.
      </p>
    );
  }
  const facts = { Text: pointed.text, Widget: pointed.widget, Target: pointed.target, Cue: pointed.cue };
  return (
    <dl class="facts" aria-label="Under the pointer">
      {Object.entries(facts).map(([name, value]) => (
        <div>
          <dt>{name}</dt>
          <dd title={value}>{value ?? "none"}</dd>
        </div>
      ))}
    </dl>
  );
}
