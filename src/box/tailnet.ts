import * as z from "zod";
import { UsageError } from "../base/errors.js";
import { answerOf } from "./box.js";
import type { Host } from "./host.js";

const Machine = z.object({
  DNSName: z.string(),
  OS: z.string().nullish(),
  TailscaleIPs: z.array(z.string()).nullish(),
});
const Status = z.object({
  Version: z.string().nullish(),
  BackendState: z.string(),
  Self: Machine.nullish(),
  Peer: z.record(z.string(), Machine).nullish(),
});
const Served = z
  .object({
    Web: z.record(z.string(), z.object({ Handlers: z.record(z.string(), z.object({ Proxy: z.string().optional() })) })),
    AllowFunnel: z.record(z.string(), z.boolean()),
  })
  .partial()
  .nullable();

export interface Machine {
  /** In full, with no final dot. */
  name: string;
  address?: string;
  /** Only for the host itself: why it cannot serve a container's address, as a clause. */
  cannotServe?: string;
}

/** The host, then its peers. Nothing in a dry run. */
export async function machinesOf(host: Host): Promise<Machine[] | undefined> {
  const said = await host.ask(["tailscale", "status", "--json"]);
  if (said === undefined) return undefined;
  const { Version, BackendState, Self, Peer } = answerOf("tailscale", Status, said);
  if (BackendState !== "Running" || !Self) {
    throw new Error(`Tailscale on ${host.name} is not connected (${BackendState}). Run \`sudo tailscale up\` there.`);
  }
  return [Self, ...Object.values(Peer ?? {})].map(({ DNSName, TailscaleIPs, OS }, at) => ({
    name: DNSName.replace(/\.$/, ""),
    // Docker's networks carry no IPv6 unless they are told to.
    address: TailscaleIPs?.find((each) => !each.includes(":")),
    cannotServe: at === 0 ? whyCannotServe(Version ?? "", OS) : undefined,
  }));
}

function whyCannotServe(version: string, system?: string | null): string | undefined {
  if (system === "macOS" || system === "windows") return "on macOS and Windows it cannot reach a container's address";
  const [major, minor = 0] = version.split(".").map(Number);
  const isOld = major === 1 && minor < 92;
  return isOld ? `it is ${major}.${minor}, and serves a container's address only from 1.92 on` : undefined;
}

export function addressOf(wanted: string, machines: Machine[]): string {
  const name = wanted.toLowerCase().replace(/\.$/, "");
  const found = machines.filter((each) => each.name === name || each.name.split(".")[0] === name);
  if (found.length === 1 && found[0]!.address) return found[0]!.address;
  const problem = found.length > 1 ? "More than one machine" : "No machine with an IPv4 address";
  const known = (found.length > 1 ? found : machines).slice(0, 20).map((each) => each.name);
  throw new UsageError(`${problem} on the tailnet is named ${wanted}. There are: ${known.join(", ")}.`);
}

/** One HTTPS port of `tailscale serve`. */
export interface Site {
  name: string;
  port: number;
  /** What its root leads to. */
  target?: string;
  /** Funnel opens it to the internet. */
  isPublic: boolean;
}

export async function sitesOf(host: Host): Promise<Site[]> {
  const said = await host.ask(["tailscale", "serve", "status", "--json"]);
  const { Web = {}, AllowFunnel = {} } = answerOf("tailscale", Served, said?.trim() || "null") ?? {};
  return Object.entries(Web).map(([key, { Handlers }]) => {
    const [name = "", port] = key.split(":");
    const target = Handlers["/"] && (Handlers["/"].Proxy ?? "a file or a text");
    return { name, port: Number(port), target, isPublic: AllowFunnel[key] ?? false };
  });
}
