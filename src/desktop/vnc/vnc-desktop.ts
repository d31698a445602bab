import { mkdirSync } from "node:fs";
import { clock } from "../../base/clock.js";
import { Halt } from "../../base/halt.js";
import type { Observation } from "../../evidence/observation.js";
import { noTree } from "../../evidence/tree/tree.js";
import { Scope } from "../../process/scope.js";
import type { AppHost, Desktop, DesktopOptions, OpenDesktop, Screen } from "../desktop.js";
import { recordFrames } from "../record-frames.js";
import { VncClient } from "./client.js";
import { VncInput } from "./input.js";

const NO_TREE = "a VNC desktop gives only pixels";

/** The app was there before the run, and nothing is known of it but the screen. */
const RUNNING_APP: AppHost = {
  exitExpected: false,
  hasExited: false,
  launch: () => Promise.resolve(),
  restart: () => Promise.reject(new Halt("setup", "An app on a VNC desktop cannot be restarted.")),
  stop: () => Promise.resolve(),
  isHung: () => Promise.resolve(false),
  newStderr: () => Promise.resolve(""),
};

export class VncDesktop implements Desktop {
  readonly attached = true;
  readonly signal: AbortSignal;
  readonly #failed = new AbortController();
  #client?: VncClient;
  #scope?: Scope;

  constructor(
    private readonly address: string,
    private readonly options: DesktopOptions,
  ) {
    this.signal = this.#failed.signal;
  }

  async open(signal: AbortSignal): Promise<OpenDesktop> {
    const { app, secrets, onWarning } = this.options;
    if (app?.command)
      onWarning?.("Over VNC, the APP's command is not started, and any text on the screen counts as the app's.");
    const client = (this.#client = new VncClient(this.address));
    client.signal.addEventListener("abort", () => this.#client && this.#failed.abort(client.signal.reason));
    await client.open(secrets?.get("vnc_password"), signal);
    const own = (this.#scope = Scope.create()).path("home");
    mkdirSync(own);
    const screen = screenOf(client);
    return {
      screen,
      input: new VncInput(client),
      app: { ...RUNNING_APP },
      homes: { own, app: "" },
      tree: { fault: NO_TREE, read: () => Promise.resolve(noTree(NO_TREE)) },
      record: (file) => recordFrames(screen, file),
    };
  }

  async close(): Promise<void> {
    const client = this.#client;
    this.#client = undefined;
    // A key that is still on its way up would otherwise stay down there.
    if (this.#scope) await client?.sync().catch(() => undefined);
    client?.close();
    await this.#scope?.close();
  }
}

/** The whole screen is the one window. */
function screenOf(client: VncClient): Screen {
  const latest = (): Observation => {
    const { frame } = client;
    const main = { x: 0, y: 0, width: frame.width, height: frame.height };
    return { frame, main, windows: [main] };
  };
  const observe = (): Promise<Observation> => client.sync().then(latest);
  return {
    observe,
    async next(last, ms, signal) {
      signal?.throwIfAborted();
      const deadline = clock.now() + ms;
      // A server that has died shows a still screen, so it is asked at least once a second.
      while (client.frame === last.frame) {
        const left = deadline - clock.now();
        await client.changed(Math.max(0, Math.min(left, 1000)), signal);
        if (client.frame === last.frame) await client.sync(signal);
        if (left <= 1000) break;
      }
      return latest();
    },
  };
}
