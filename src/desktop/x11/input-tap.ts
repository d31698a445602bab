import type { Callback } from "x11";
import { abortable } from "../../base/clock.js";
import { Halt } from "../../base/halt.js";
import type { Hear, Listener, UserInput } from "../user-input.js";
import { AppFocus } from "./app-focus.js";
import { Connection } from "./connection.js";

const KEY_PRESS = 2;
const BUTTON_PRESS = 4;
const BUTTON_RELEASE = 5;
const MOTION = 6;
const CHANGE_KEYBOARD_MAPPING = 100;
const EVENT_BYTES = 32;
const HELD = { shift: 1, ctrl: 4, alt: 8, super: 64 };
const CAPS_LOCK = 2;
const NUM_LOCK = 16;
const LEVEL_3 = 128;
const SECOND_GROUP = 0x6000;
const KEYPAD = { first: 0xff80, last: 0xffbd };

/** The parts of the RECORD extension that are used here. */
interface Recorder {
  CS: { AllClients: number };
  Category: { FromServer: number; FromClient: number; StartOfData: number };
  CreateContext(id: number, header: 0, clients: number[], ranges: object[]): void;
  EnableContext(
    id: number,
    onData: (reply: { category: number; data: Buffer }) => void,
    ended: Callback<unknown>,
  ): void;
}

/** Listens to the keyboard and pointer of a display. What is meant for any window but the app's is dropped unread. */
export class InputTap implements Listener {
  #told: Promise<void> = Promise.resolve();
  #isDragging = false;

  private constructor(
    private readonly x: Connection,
    private readonly focus: AppFocus,
    /** The keysyms of each keycode. */
    private readonly keys: Map<number, number[]>,
    private readonly onInput: Hear,
  ) {}

  static async open(display: string, title: string | RegExp, onInput: Hear): Promise<InputTap> {
    const x = await Connection.open(display);
    try {
      const { min_keycode: first, max_keycode: last } = x.display;
      const rows = await x.ask<number[][]>((client, reply) =>
        client.GetKeyboardMapping(first, last - first + 1, reply),
      );
      const tap = new InputTap(x, new AppFocus(x, title), new Map(rows.map((row, at) => [first + at, row])), onInput);
      await tap.sample(true);
      await tap.#listen(await x.another());
      return tap;
    } catch (error) {
      x.close();
      throw error;
    }
  }

  sample(hasChanged: boolean): Promise<void> {
    return this.focus.sample(hasChanged);
  }

  async close(): Promise<void> {
    await this.x.sync().catch(() => undefined);
    await this.#told;
    this.x.close();
  }

  async #listen(x: Connection): Promise<void> {
    const record = await x
      .ask<Recorder>((client, reply) => client.require("record" as never, reply as never))
      .catch(() => {
        throw new Halt(
          "desktop-error",
          `Display ${x.name} lacks the RECORD extension, so its input cannot be recorded.`,
        );
      });
    const id = x.client.AllocID();
    // A tool that types a character the keyboard lacks first lends it a key, and that comes in order with the presses.
    const mapping = { first: CHANGE_KEYBOARD_MAPPING, last: CHANGE_KEYBOARD_MAPPING };
    record.CreateContext(
      id,
      0,
      [record.CS.AllClients],
      [{ deviceEvents: { first: KEY_PRESS, last: MOTION }, coreRequests: mapping }],
    );
    const { FromServer, FromClient, StartOfData } = record.Category;
    const started = new Promise<void>((resolve, reject) => {
      const onData = ({ category, data }: { category: number; data: Buffer }): void => {
        if (category === StartOfData) resolve();
        if (category === FromClient) this.#remap(data);
        for (let at = 0; category === FromServer && at < data.length; at += EVENT_BYTES) this.#take(data.subarray(at));
      };
      record.EnableContext(id, onData, (error) => {
        reject(new Halt("desktop-error", `The X server would not record: ${error?.message}`));
        return true;
      });
    });
    await abortable(started, x.lost);
  }

  #remap(requests: Buffer): void {
    for (let at = 0; at + 8 <= requests.length; at += Math.max(8, 4 * requests.readUInt16LE(at + 2))) {
      const count = requests[at + 1]!;
      const first = requests[at + 4]!;
      const width = requests[at + 5]!;
      for (let key = 0; key < count; key++) {
        const row = Array.from({ length: width }, (_, level) =>
          requests.readUInt32LE(at + 8 + 4 * (key * width + level)),
        );
        this.keys.set(first + key, row);
      }
    }
  }

  #take(event: Buffer): void {
    const type = event[0]! & 0x7f;
    const detail = event[1]!;
    const state = event.readUInt16LE(28);
    const common = {
      time: event.readUInt32LE(4),
      held: Object.keys(HELD).filter((name) => state & HELD[name as keyof typeof HELD]),
    };
    const point = { x: event.readInt16LE(20), y: event.readInt16LE(22) };
    if (type === KEY_PRESS) {
      const row = this.keys.get(detail) ?? [];
      this.#tell(
        {
          ...common,
          type: "key",
          keysym: keysymOf(row, state),
          unshifted: row[0] ?? 0,
          isCapsLocked: Boolean(state & CAPS_LOCK),
        },
        this.focus.hasKeyboard(),
      );
    } else if (type === BUTTON_PRESS) {
      this.#isDragging = this.focus.takesClick(point);
      if (this.#isDragging) this.#tell({ ...common, type: "down", button: detail, point });
      else this.#tell({ ...common, type: this.focus.hasMenu ? "dismiss" : "elsewhere" });
    } else if (type === BUTTON_RELEASE && this.#isDragging) {
      this.#tell({ ...common, type: "up", button: detail, point });
    }
  }

  #tell(input: UserInput, isOwn: Promise<boolean> | true = true): void {
    const tell = this.onInput();
    this.#told = this.#told.then(async () => void ((await isOwn) && tell(input)));
  }
}

/** A row holds two levels of the first group, two of the second, and then the first group's AltGr levels. */
function keysymOf(row: readonly number[], state: number): number {
  const column = state & LEVEL_3 && row[4] ? 4 : state & SECOND_GROUP && row[2] ? 2 : 0;
  const [plain = 0, shifted = 0] = row.slice(column);
  const isLocked = Boolean(state & NUM_LOCK) && shifted >= KEYPAD.first && shifted <= KEYPAD.last;
  return (Boolean(state & HELD.shift) !== isLocked && shifted) || plain;
}
