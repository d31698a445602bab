import x11, { type XEvent } from "x11";
import type { Box } from "../../base/boxes.js";
import type { Connection } from "./connection.js";

const ICON_PIXELS = 24;
const GREY = 0xd0d0d0;
/** The numbers of the System Tray and XEmbed protocols. */
const REQUEST_DOCK = 0;
const EMBEDDED_NOTIFY = 0;

/** A system tray in the bottom left corner of a private display. It is not drawn until an app puts an icon in it. */
export class Tray {
  readonly #icons: number[] = [];

  private constructor(
    private readonly x: Connection,
    readonly window: number,
    private readonly top: number,
  ) {}

  static async open(x: Connection): Promise<Tray> {
    const { client, root } = x;
    const names = ["_NET_SYSTEM_TRAY_S0", "_NET_SYSTEM_TRAY_OPCODE", "_XEMBED", "MANAGER"];
    const [{ height }, [selection, opcode, xembed, manager]] = await Promise.all([
      x.size(root),
      Promise.all(names.map((name) => x.atom(name))),
    ]);
    const tray = new Tray(x, client.AllocID(), height - ICON_PIXELS);
    const values = { overrideRedirect: 1, backgroundPixel: GREY, eventMask: x11.eventMask.SubstructureNotify };
    client.CreateWindow(tray.window, root, 0, tray.top, ICON_PIXELS, ICON_PIXELS, 0, 0, 0, 0, values);
    client.on("event", (event: XEvent) => {
      const [, request, icon] = event.data ?? [];
      if (event.message_type === opcode && request === REQUEST_DOCK) tray.#dock(icon!, xembed!);
      else if (event.name === "DestroyNotify") tray.#remove(event.wid!);
    });
    client.SetSelectionOwner(tray.window, selection!);
    // An app that is running already, on a desktop that was kept, puts its icon back when it hears this.
    client.SendClientMessage(root, root, manager!, 32, [0, selection!, tray.window], x11.eventMask.StructureNotify);
    return tray;
  }

  get boxes(): Box[] {
    return this.#icons.map((_, at) => ({ x: at * ICON_PIXELS, y: this.top, width: ICON_PIXELS, height: ICON_PIXELS }));
  }

  #dock(icon: number, xembed: number): void {
    const { client } = this.x;
    if (this.#icons.includes(icon)) return;
    this.#icons.push(icon);
    // Or the icon's window would be destroyed with this connection, and its app would die of that on a kept desktop.
    client.ChangeSaveSet(true, icon);
    client.ReparentWindow(icon, this.window, 0, 0);
    client.SendClientMessage(icon, icon, xembed, 32, [0, EMBEDDED_NOTIFY, 0, this.window, 0], 0);
    client.MapWindow(icon);
    this.#arrange();
  }

  #remove(icon: number): void {
    if (!this.#icons.includes(icon)) return;
    this.#icons.splice(this.#icons.indexOf(icon), 1);
    this.#arrange();
  }

  #arrange(): void {
    const { client } = this.x;
    for (const [at, icon] of this.#icons.entries())
      client.MoveResizeWindow(icon, at * ICON_PIXELS, 0, ICON_PIXELS, ICON_PIXELS);
    if (this.#icons.length === 0) return client.UnmapWindow(this.window);
    client.MoveResizeWindow(this.window, 0, this.top, this.#icons.length * ICON_PIXELS, ICON_PIXELS);
    client.MapWindow(this.window);
  }
}
