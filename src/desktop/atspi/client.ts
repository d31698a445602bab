import type { Box } from "../../base/boxes.js";
import { clock, seconds } from "../../base/clock.js";
import type { Bus, Method, Ref } from "../dbus/bus.js";
import { statesIn, type State } from "./roles.js";

/** The app's answers come no faster for more calls at once, and a hung app is left with no more than these. */
const MOST_IN_FLIGHT = 32;
const WALK_LIMIT_MS = 5000;
const SILENCE_LIMIT_MS = 1500;
const WATCH_MS = 100;
const LONGEST_TEXT = 10_000;
const NULL_PATH = "/org/a11y/atspi/null";
/** Stands in a text for a child, such as a link or a picture. */
const EMBEDDED = /\uFFFC/g;

const [ACCESSIBLE, COMPONENT, SELECTION, TABLE, TEXT, VALUE] = [
  ...["Accessible", "Component", "Selection", "Table", "Text", "Value"].map((name) => `org.a11y.atspi.${name}`),
] as [string, string, string, string, string, string];
const LABELLED_BY = 2;

/** What a coordinate is measured from. */
export const ORIGINS = { screen: 0, window: 1 };
export type Origin = keyof typeof ORIGINS;

type Address = [owner: string, path: string];

/** The AT-SPI calls of one walk. Once its time is up, each rejects with the reason, which is a clause. */
export class Client {
  readonly #stopped = new AbortController();
  readonly #waiting: (() => void)[] = [];
  /** What rejects each call that is under way. A listener on the signal for each would slow the walk. */
  readonly #unanswered = new Set<(reason: unknown) => void>();
  readonly #timer: NodeJS.Timeout;
  readonly signal: AbortSignal = this.#stopped.signal;
  #inFlight = 0;
  #heardAt = clock.now();

  constructor(readonly bus: Bus) {
    const deadline = clock.now() + WALK_LIMIT_MS;
    this.#timer = setInterval(() => {
      if (clock.now() - this.#heardAt > SILENCE_LIMIT_MS) this.stop("the app does not answer for its tree");
      else if (clock.now() > deadline) this.stop(`the app's tree could not all be read in ${seconds(WALK_LIMIT_MS)}`);
    }, WATCH_MS);
  }

  stop(reason: string): void {
    clearInterval(this.#timer);
    this.#stopped.abort(new Error(reason));
    for (const reject of this.#unanswered) reject(this.signal.reason);
    for (const start of this.#waiting.splice(0)) start();
  }

  /** Nothing for a node that has gone. */
  async states(ref: Ref): Promise<Set<State> | undefined> {
    const words = await this.#first<number[]>(ref, [ACCESSIBLE, "GetState"]);
    return words && statesIn(words);
  }

  async role(ref: Ref): Promise<number> {
    return (await this.#first<number>(ref, [ACCESSIBLE, "GetRole"])) ?? 0;
  }

  async name(ref: Ref, which: "Name" | "Description" = "Name"): Promise<string> {
    return String((await this.#property<string>(ref, ACCESSIBLE, which)) ?? "");
  }

  async toolkit(app: Ref): Promise<string> {
    const about = ["ToolkitName", "Version"].map((name) => this.#property(app, "org.a11y.atspi.Application", name));
    return (await Promise.all(about)).join(" ");
  }

  async childCount(ref: Ref): Promise<number> {
    return (await this.#property<number>(ref, ACCESSIBLE, "ChildCount")) ?? 0;
  }

  async children(ref: Ref): Promise<Ref[]> {
    return ((await this.#first<Address[]>(ref, [ACCESSIBLE, "GetChildren"])) ?? []).flatMap(
      (each) => refOf(each) ?? [],
    );
  }

  async child(ref: Ref, index: number): Promise<Ref | undefined> {
    return refOf(await this.#first(ref, [ACCESSIBLE, "GetChildAtIndex", "i"], index));
  }

  async parent(ref: Ref): Promise<Ref | undefined> {
    return refOf(await this.#property(ref, ACCESSIBLE, "Parent"));
  }

  async childAt(ref: Ref, { x, y }: { x: number; y: number }, origin: Origin): Promise<Ref | undefined> {
    return refOf(await this.#first(ref, [COMPONENT, "GetAccessibleAtPoint", "iiu"], x, y, ORIGINS[origin]));
  }

  async contains(ref: Ref, { x, y }: { x: number; y: number }, origin: Origin): Promise<boolean> {
    return (await this.#first<boolean>(ref, [COMPONENT, "Contains", "iiu"], x, y, ORIGINS[origin])) ?? true;
  }

  async cell(table: Ref, row: number, column: number): Promise<Ref | undefined> {
    return refOf(await this.#first(table, [TABLE, "GetAccessibleAt", "ii"], row, column));
  }

  async extents(ref: Ref, origin: Origin): Promise<Box> {
    const sides = await this.#first<number[]>(ref, [COMPONENT, "GetExtents", "u"], ORIGINS[origin]);
    const [x = 0, y = 0, width = 0, height = 0] = sides ?? [];
    return { x, y, width, height };
  }

  async attributes(ref: Ref): Promise<Record<string, string>> {
    return (await this.#first<Record<string, string>>(ref, [ACCESSIBLE, "GetAttributes"])) ?? {};
  }

  async labels(ref: Ref): Promise<Ref[]> {
    const relations = (await this.#first<[number, Address[]][]>(ref, [ACCESSIBLE, "GetRelationSet"])) ?? [];
    return relations.flatMap(([kind, targets]) =>
      kind === LABELLED_BY ? targets.flatMap((each) => refOf(each) ?? []) : [],
    );
  }

  /** A toolkit writes to the app's stderr when it is asked for what a node does not have. */
  async has(ref: Ref): Promise<Record<"text" | "number" | "choice", boolean>> {
    const names = (await this.#first<string[]>(ref, [ACCESSIBLE, "GetInterfaces"])) ?? [];
    return { text: names.includes(TEXT), number: names.includes(VALUE), choice: names.includes(SELECTION) };
  }

  async text(ref: Ref): Promise<string | undefined> {
    // GTK 4 takes no -1 for the end.
    const length = await this.#property<number>(ref, TEXT, "CharacterCount");
    if (!length) return length === 0 ? "" : undefined;
    const text = await this.#first<string>(ref, [TEXT, "GetText", "ii"], 0, Math.min(length, LONGEST_TEXT));
    return text?.replaceAll(EMBEDDED, "");
  }

  number(ref: Ref): Promise<number | undefined> {
    return this.#property(ref, VALUE, "CurrentValue");
  }

  async chosen(ref: Ref): Promise<Ref | undefined> {
    if (!(await this.#property<number>(ref, SELECTION, "NSelectedChildren"))) return undefined;
    return refOf(await this.#first(ref, [SELECTION, "GetSelectedChild", "i"], 0));
  }

  async #property<Value>(ref: Ref, iface: string, name: string): Promise<Value | undefined> {
    return (await this.#first<{ value: Value }>(ref, ["org.freedesktop.DBus.Properties", "Get", "ss"], iface, name))
      ?.value;
  }

  async #first<Value>(ref: Ref, method: Method, ...args: unknown[]): Promise<Value | undefined> {
    this.signal.throwIfAborted();
    if (this.#inFlight >= MOST_IN_FLIGHT) await new Promise<void>((start) => this.#waiting.push(start));
    else this.#inFlight++;
    try {
      this.signal.throwIfAborted();
      const values = await new Promise<[Value] | undefined>((resolve, reject) => {
        this.#unanswered.add(reject);
        void this.bus
          .call<[Value]>(ref, method, ...args)
          .then(resolve, reject)
          .finally(() => this.#unanswered.delete(reject));
      });
      this.#heardAt = clock.now();
      return values?.[0];
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#inFlight--;
    }
  }
}

function refOf(address: Address | undefined): Ref | undefined {
  return address?.[0] && address[1] !== NULL_PATH ? { owner: address[0], path: address[1] } : undefined;
}

export function keyOf({ owner, path }: Ref): string {
  return owner + path;
}
