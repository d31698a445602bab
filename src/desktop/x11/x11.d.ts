// The parts of the `x11` package that cuestep uses. It ships no types of its own.
declare module "x11" {
  import type { EventEmitter } from "node:events";
  import type { Duplex } from "node:stream";

  /** A callback returns true to say that it has handled an error. */
  export type Callback<T> = (error: XError | null | undefined, value: T) => boolean | void;
  export type XError = Error & { error?: number };

  export interface XEvent {
    name: string;
    wid?: number;
    time?: number;
    requestor?: number;
    selection?: number;
    target?: number;
    property?: number;
    message_type?: number;
    data?: number[];
    area?: { x: number; y: number; w: number; h: number };
  }

  export interface Attributes {
    klass: number;
    mapState: number;
    overrideRedirect: number;
  }

  export interface Geometry {
    xPos: number;
    yPos: number;
    width: number;
    height: number;
    borderWidth: number;
  }

  export interface Client extends EventEmitter {
    atoms: Record<string, number>;
    stream?: Duplex;
    AllocID(): number;
    require(name: "xtest", callback: Callback<XTest>): void;
    require(name: "damage", callback: Callback<Damage>): void;
    require(name: "xkb", callback: Callback<Xkb>): void;
    InternAtom(onlyIfExists: boolean, name: string, callback: Callback<number>): void;
    // prettier-ignore
    GetProperty(remove: 0, window: number, name: number, type: 0, offset: 0, longs: number, callback: Callback<{ type: number; data: Buffer }>): void;
    ChangeProperty(
      mode: 0 | 2,
      window: number,
      name: number,
      type: number,
      format: 8 | 32,
      data: Buffer | number[],
    ): void;
    SetSelectionOwner(owner: number, selection: number): void;
    // prettier-ignore
    GetImage(format: 2, window: number, x: number, y: number, width: number, height: number, planes: number, callback: Callback<{ data: Buffer }>): void;
    GetGeometry(window: number, callback: Callback<Geometry>): void;
    GetWindowAttributes(window: number, callback: Callback<Attributes>): void;
    TranslateCoordinates(
      from: number,
      to: number,
      x: 0,
      y: 0,
      callback: Callback<{ destX: number; destY: number }>,
    ): void;
    QueryTree(window: number, callback: Callback<{ parent: number; children: number[] }>): void;
    GetInputFocus(callback: Callback<{ focus: number }>): void;
    SetInputFocus(window: number, revertTo: number): void;
    RaiseWindow(window: number): void;
    CreateWindow(id: number, parent: number, x: number, y: number, width: number, height: number): void;
    // prettier-ignore
    CreateWindow(id: number, parent: number, x: number, y: number, width: number, height: number, border: 0, depth: 0, klass: 0, visual: 0, values: Record<string, number>): void;
    DeleteProperty(window: number, name: number): void;
    MapWindow(window: number): void;
    UnmapWindow(window: number): void;
    MoveResizeWindow(window: number, x: number, y: number, width: number, height: number): void;
    ReparentWindow(window: number, parent: number, x: number, y: number): void;
    ChangeSaveSet(isInsert: boolean, window: number): void;
    GetSelectionOwner(selection: number, callback: Callback<number>): void;
    ConvertSelection(requestor: number, selection: number, target: number, property: number): void;
    DestroyWindow(window: number): void;
    ChangeWindowAttributes(window: number, values: { eventMask: number }): void;
    SendClientMessage(to: number, about: number, type: number, format: 32, data: number[], eventMask?: number): void;
    SendEvent(to: number, propagate: 0, eventMask: 0, event: Record<string, string | number>): void;
    ChangeHosts(mode: 0, family: number, address: Buffer): void;
    GetKeyboardMapping(first: number, count: number, callback: Callback<number[][]>): void;
    ChangeKeyboardMapping(first: number, keysymsPerKeycode: number, keysyms: number[]): void;
  }

  export interface XTest {
    KeyPress: number;
    KeyRelease: number;
    ButtonPress: number;
    ButtonRelease: number;
    MotionNotify: number;
    FakeInput(type: number, detail: number, delay: 0, root: number, x: number, y: number): void;
  }

  export interface Damage {
    ReportLevel: { BoundingBox: number };
    Create(id: number, window: number, level: number): void;
    Subtract(id: number, repair: 0, parts: 0): void;
  }

  export interface Xkb {
    UseCoreKbd: number;
    GetState(device: number, callback: Callback<{ lockedMods: number; lockedGroup: number }>): void;
    // prettier-ignore
    LatchLockState(device: number, affect: number, locks: number, lockGroup: boolean, group: number, affectLatches: 0, latches: 0, latchGroup: false, groupLatch: 0): void;
  }

  export interface Display {
    client: Client;
    screen: { root: number; root_depth: number }[];
    min_keycode: number;
    max_keycode: number;
    resource_mask: number;
  }

  export interface ClientOptions {
    display: string;
    stream?: Duplex;
    auth?: { name: string; data: string };
    shm: false;
  }

  const x11: {
    createClient(options: ClientOptions, callback: Callback<Display>): Client;
    parseDisplay(display: string): { host: string; displayNum: string; screenNum: string | 0 };
    eventMask: { StructureNotify: number; SubstructureNotify: number };
  };
  export default x11;
}

// By itself it is a quarter of the package.
declare module "x11/lib/keysyms.js" {
  const keysyms: Record<string, { code: number; description?: string | null }>;
  export default keysyms;
}
