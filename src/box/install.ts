import path from "node:path";
import { UsageError } from "../base/errors.js";
import type { Box } from "./box.js";
import { fromGitHub, type ReleaseFlags } from "./github.js";
import { fromFile, fromUrl, type Source } from "./source.js";
import { addressOf, machinesOf } from "./tailnet.js";
import { programName, type Pin } from "./values.js";

export interface InstallFlags extends Partial<ReleaseFlags> {
  as?: string;
  bin?: string;
  apt?: string[];
  pin?: Pin[];
}

export async function install(box: Box, from: string | undefined, flags: InstallFlags): Promise<void> {
  const { apt = [], pin = [], bin } = flags;
  checkFlags(from, flags);
  // All that can be wrong with the flags is found before the box is changed.
  const source = from === undefined ? undefined : await sourceOf(from, flags);
  const name = source && nameOf(source, flags);
  const machines = pin.some(({ address }) => address === undefined) ? await machinesOf(box.host) : undefined;
  const pins = pin.map(
    ({ name, address }) => `${name}=${address ?? (machines ? addressOf(name, machines) : "ADDRESS")}`,
  );

  if (pins.length > 0) {
    await box.ask(["box-pin", ...pins], undefined, "root");
    for (const each of pins) box.say(each.endsWith("=") ? `Unpinned ${each.slice(0, -1)}.` : `Pinned ${each}.`);
  }
  if (apt.length > 0) {
    box.say(`Installing ${apt.join(", ")}.`);
    await box.ask(["box-apt", ...apt], undefined, "root");
  }
  if (!source) return;
  // GitHub's link lasts a few minutes, and so can installing libraries.
  const { sha256, label, kind, input } = flags.github && apt.length > 0 ? await sourceOf(from!, flags) : source;
  await box.ask(["box-install", name!, sha256, label, kind, ...(bin ? [bin] : [])], input);
  box.say(`Installed ${name} on ${box.title}, from ${label} (SHA-256 ${sha256}).`);
}

function checkFlags(from: string | undefined, flags: InstallFlags): void {
  const given = (...names: (keyof InstallFlags)[]): string | undefined => names.find((name) => flags[name]);
  if (from === undefined && (given("github", "sha256", "as", "bin") || !given("apt", "pin"))) {
    throw new UsageError("Name what to install: a file, a URL, or a tag with --github. Or give only --apt or --pin.");
  }
  const stray = flags.github ? undefined : given("asset", "wait");
  if (stray) throw new UsageError(`--${stray} needs --github.`);
}

function sourceOf(from: string, flags: InstallFlags): Promise<Source> {
  const { github, sha256, dryRun = false } = flags;
  if (github) return fromGitHub(from, { ...flags, github });
  return /^[a-z]+:\/\//i.test(from) ? fromUrl(from, sha256, dryRun) : fromFile(from, sha256);
}

function nameOf({ fileName }: Source, { as, bin }: InstallFlags): string {
  const name = as ?? (bin ? path.posix.basename(bin) : fileName);
  try {
    return programName(name);
  } catch {
    throw new UsageError(`${JSON.stringify(name)} cannot be a program's name. Give one with --as.`);
  }
}
