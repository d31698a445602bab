import { readFileSync } from "node:fs";
import { glob } from "tinyglobby";
import * as z from "zod";
import type { Size } from "../base/boxes.js";
import { UsageError } from "../base/errors.js";
import { packaged } from "../base/paths.js";
import { shellLine } from "../base/text.js";
import { archiveOf } from "./archive.js";
import { answerOf, type Box } from "./box.js";
import { Host, inputOf, type HostFlags, type Input } from "./host.js";
import { stopServing } from "./watch.js";

/** A new container first installs the app's libraries again. */
const READY_LIMIT_SECONDS = 360;

/** Cua's image is built for no other. Node, which is copied into it, must be for the same one. */
const CUA_PLATFORM = "linux/amd64";

export interface CreateFlags extends HostFlags {
  cpu: number;
  memory: string;
  disk: string;
}

export interface UpFlags {
  size: Size;
  image?: string;
}

export async function create(machine: string, { cpu, memory, disk, ...flags }: CreateFlags): Promise<void> {
  const lobby = new Host({ ...flags, host: "exe.dev" });
  const sizes = [`--cpu=${cpu}`, `--memory=${memory}`, `--disk=${disk}`];
  const said = await lobby.ask(["new", `--name=${machine}`, ...sizes, "--json"]);
  if (said === undefined) return;
  // It need not be NAME.exe.xyz, and may have a user's name in it.
  const { ssh_dest } = answerOf("exe.dev", z.object({ ssh_dest: z.string() }), said);
  process.stderr.write(`Next:\n  export CUESTEP_BOX_HOST=${shellLine([ssh_dest])}\n  cuestep box setup\n`);
}

export function setup(box: Box): Promise<void> {
  return box.host.show(["sh", "-s"], shipped("box/setup-host"));
}

/** Everything goes over stdin, so the host holds no file of ours that could be out of date. */
export async function up(box: Box, { size, image }: UpFlags): Promise<void> {
  const { name } = box.flags;
  const base = image ? ["--build-arg", `CUA_IMAGE=${image}`] : ["--platform", CUA_PLATFORM];
  const build = ["docker", "build", "--tag", `${name}:local`, "--file", "box/Dockerfile", ...base, "-"];
  const context = archiveOf("this cuestep", packaged("."), await imageFiles());
  // First, so that a host with no Docker is told so before anything is sent.
  await box.host.ask(["docker", "compose", "version"]);
  await box.host.show(build, context);

  const variables = [`CUESTEP_BOX=${name}`, `CUESTEP_BOX_SIZE=${size.width}x${size.height}`];
  if (image) variables.push("CUESTEP_BOX_PLATFORM=");
  const start = ["up", "--detach", "--no-build", "--wait", "--wait-timeout", String(READY_LIMIT_SECONDS)];
  await box.host.show(["env", ...variables, ...compose(box), "--file", "-", ...start], shipped("box/compose.yaml"));
  box.say(`The box ${box.title} is up.`);
}

export async function down(box: Box, purge: boolean): Promise<void> {
  // Docker may give the container's address to another.
  await stopServing(box, await box.container()).catch((error: Error) => {
    box.say(`warning: Its screen may still be served: ${error.message}`);
  });
  const words = ["env", `CUESTEP_BOX=${box.flags.name}`, ...compose(box), "--file", "-", "down"];
  await box.host.show([...words, ...(purge ? ["--volumes"] : [])], shipped("box/compose.yaml"));
  box.say(`The box ${box.title} is down. Its apps and secrets are ${purge ? "deleted" : "kept"}.`);
}

function compose({ flags }: Box): string[] {
  return ["docker", "compose", "--project-name", flags.name];
}

function shipped(file: string): Input {
  return inputOf(file, readFileSync(packaged(file)));
}

async function imageFiles(): Promise<string[]> {
  const wanted = readFileSync(packaged("box/Dockerfile.dockerignore"), "utf8").match(/(?<=^!).+/gm)!;
  const files = await glob(wanted, { cwd: packaged("."), ignore: ["**/__pycache__"] });
  if (files.some((file) => file.startsWith("dist/"))) return files;
  throw new UsageError("This checkout is not built, and the box compiles nothing. Run `npm run build`.");
}
