import type { Notification } from "../../evidence/observation.js";
import type { Bus } from "./bus.js";

const SERVICE = { owner: "org.freedesktop.Notifications", path: "/org/freedesktop/Notifications" };
/** An app that reports progress may send them without end. */
const MOST_KEPT = 200;

type NotifyArguments = [app: string, replaces: number, icon: string, summary: string, body: string];

/** Takes an app's desktop notifications, and draws none. */
export class Notifications {
  /** Oldest first. Nothing until they are served. */
  list?: readonly Notification[];
  #count = 0;

  /** A notification daemon that is installed draws them, which a journey may rely on. So it stays, unless `isNeeded`. */
  async serveOn(bus: Bus, isNeeded: boolean): Promise<void> {
    const [installed = []] = (await bus.askDaemon<[string[]]>("ListActivatableNames")) ?? [];
    if (!isNeeded && installed.includes(SERVICE.owner)) return;
    const isServed = await bus.serve(SERVICE, (member, args) => {
      if (member === "GetCapabilities") return ["as", ["body", "actions"]];
      if (member === "GetServerInformation") return ["ssss", "cuestep", "cuestep", "1", "1.2"];
      if (member === "CloseNotification") return [""];
      return member === "Notify" ? ["u", this.#take(args as NotifyArguments)] : undefined;
    });
    if (isServed) this.list ??= [];
  }

  #take([, replaces, , summary, body]: NotifyArguments): number {
    const number = ++this.#count;
    const text = [summary, body].filter((part) => typeof part === "string" && part !== "").join("\n");
    this.list = [...(this.list ?? []), { number, text }].slice(-MOST_KEPT);
    return replaces || number;
  }
}
