import { abortable, within } from "../../base/clock.js";
import type { Copied } from "../../evidence/observation.js";
import { GIVE_LIMIT_MS, NOT_GIVEN, SECRET_TYPE, TAKE_LIMIT_MS, TEXT_TYPES, TOO_LONG } from "../copying.js";
import { textIn, type Connection } from "./connection.js";

/** The numbers of wlr-data-control-unstable-v1.xml. */
const MANAGER = { createSource: 0, getDevice: 1 };
const DEVICE = { setSelection: 0, dataOffer: 0, selection: 1 };
const SOURCE = { offer: 0, destroy: 1, send: 0 };
const OFFER = { receive: 0, destroy: 1 };
/** Marks what `paste` has put there, which is no evidence of the app. */
const OWN_TYPE = "application/x-cuestep";

interface Offer {
  id: number;
  types: string[];
}

/** Reads the clipboard, or owns it and serves its text to the app. The text is in no file and no process's arguments. */
export class Clipboard {
  readonly #manager: number;
  readonly #device: number;
  #announced?: Offer;
  #current?: Offer;

  constructor(
    private readonly wayland: Connection,
    seat: number,
  ) {
    this.#manager = wayland.bind("zwlr_data_control_manager_v1", 1);
    this.#device = wayland.newObject((event, body) => {
      if (event === DEVICE.dataOffer) {
        const offer: Offer = { id: body.readUInt32LE(), types: [] };
        wayland.follow(offer.id, (_, type) => offer.types.push(textIn(type)));
        this.#announced = offer;
      } else if (event === DEVICE.selection) {
        if (this.#current) wayland.send(this.#current.id, OFFER.destroy);
        this.#current = body.readUInt32LE() === 0 ? undefined : this.#announced;
      }
    });
    wayland.send(this.#manager, MANAGER.getDevice, [this.#device, seat]);
  }

  async read(): Promise<Copied> {
    await this.wayland.sync();
    const { id, types } = this.#current ?? { id: 0, types: [] };
    const type = TEXT_TYPES.find((each) => types.includes(each));
    if (!type || types.includes(OWN_TYPE)) return { text: "" };
    const copied = this.wayland
      .receive(id, OFFER.receive, [type])
      .then((data) => (data ? { text: data.toString(), isSecret: types.includes(SECRET_TYPE) } : TOO_LONG));
    return within(GIVE_LIMIT_MS, copied, () => NOT_GIVEN);
  }

  /** Puts text on the clipboard, calls `paste`, and waits for the app to take the text. */
  async offer(text: string, paste: () => Promise<void>, signal: AbortSignal): Promise<void> {
    const { wayland } = this;
    const taken = new Promise<void>((resolve) => {
      const source: number = wayland.newObject((event) =>
        event === SOURCE.send ? resolve() : wayland.send(source, SOURCE.destroy),
      );
      wayland.send(this.#manager, MANAGER.createSource, [source]);
      for (const type of [...TEXT_TYPES, OWN_TYPE]) wayland.send(source, SOURCE.offer, [type]);
      wayland.send(this.#device, DEVICE.setSelection, [source], { copied: text });
    });
    await paste();
    await within(TAKE_LIMIT_MS, abortable(taken, signal), () => undefined);
  }
}
