import { Option, type Command } from "commander";
import type { Box, BoxFlags } from "../box/box.js";
import type { InstallFlags } from "../box/install.js";
import type { CreateFlags, UpFlags } from "../box/lifecycle.js";
import type { JobFlags } from "../box/run.js";
import * as values from "../box/values.js";
import { parsing, positiveInteger, repeated, runsDirOption, sizeOption, timeLimit } from "./flags.js";

const DEFAULT_NAME = "cuestep-box";

export function addBox(program: Command, secretVariables: ReadonlyMap<string, string>): void {
  const group = program.command("box").description("manage the box: a Cua desktop in Docker, here or over ssh");
  const withSsh = (name: string, about: string): Command =>
    group
      .command(name)
      .description(about)
      .option("--dry-run", "print the commands, and run none")
      .addOption(new Option("--ssh-config <file>", "in the place of ~/.ssh/config").env("CUESTEP_BOX_SSH_CONFIG"));
  const onBox = (name: string, about: string): Command =>
    withSsh(name, about)
      .addOption(
        new Option("--host <destination>", "the box's host, for ssh (default: this machine)")
          .env("CUESTEP_BOX_HOST")
          .argParser(parsing(values.destination)),
      )
      .addOption(
        new Option("--name <name>", "the box's name on its host")
          .env("CUESTEP_BOX")
          .argParser(parsing((text) => values.boxName(text || DEFAULT_NAME)))
          .default(DEFAULT_NAME),
      );
  const boxOf = async (flags: BoxFlags): Promise<Box> => new (await import("../box/box.js")).Box(flags);

  withSsh("create", "make a host on exe.dev")
    .argument("<machine>", "its name", parsing(values.machineName))
    .option("--cpu <n>", "cores", positiveInteger, 2)
    .option("--memory <size>", "memory", parsing(values.gigabytes), "4GB")
    .option("--disk <size>", "disk", parsing(values.gigabytes), "25GB")
    .action(async (machine: string, flags: CreateFlags) =>
      (await import("../box/lifecycle.js")).create(machine, flags),
    );

  onBox("setup", "install Docker and Tailscale on the host, where they are missing").action(async (flags: BoxFlags) =>
    (await import("../box/lifecycle.js")).setup(await boxOf(flags)),
  );

  onBox("up", "build the desktop's image with this cuestep in it, and start it")
    .addOption(sizeOption("the screen's size"))
    .option("--image <image>", "the Cua image to build on (default: trycua/cua-xfce:latest)")
    .action(async (flags: BoxFlags & UpFlags) => (await import("../box/lifecycle.js")).up(await boxOf(flags), flags));

  onBox("install", "put a release binary, its libraries and its tailnet names on the box")
    .argument("[source]", "a file, a URL, or with --github a tag or `latest`")
    .option("--github <owner/name>", "take it from this repository's releases", parsing(values.repository))
    .option("--asset <name>", "which of the release's files; * stands for any text")
    .option("--wait <time>", "wait this long for the release to have the file", timeLimit)
    .option("--sha256 <digits>", "its checksum (default: the one published beside it)", parsing(values.sha256))
    .option("--as <name>", "its name on the box's PATH (default: its own)", parsing(values.programName))
    .option("--bin <path>", "it is a tar or zip archive, and this is the program in it", parsing(values.pathInArchive))
    .option("--apt <packages>", "Debian packages that it needs; may be repeated", parsing(values.packages))
    .option("--pin <name[=address]>", "a tailnet name that it dials; may be repeated", parsing(values.pins))
    .action(async (source: string | undefined, flags: BoxFlags & InstallFlags) =>
      (await import("../box/install.js")).install(await boxOf(flags), source, flags),
    );

  onBox("secret", "store a secret on the box, from stdin")
    .argument("<secret>", "its name", parsing(values.secretName))
    .option("--remove", "remove it instead")
    .action(async (name: string, flags: BoxFlags & { remove?: boolean }) =>
      (await import("../box/secret.js")).secret(await boxOf(flags), name, flags.remove ?? false),
    );

  onBox("run", "run this folder's journeys on the box, and bring the logs and videos back")
    .argument("<journey...>", "as for `cuestep run`, with its flags")
    .allowUnknownOption()
    .addOption(runsDirOption())
    .option("--no-record", "make no video")
    .option("--env <name[=value]>", "a variable for the run and the app; may be repeated", parsing(values.variables))
    .addOption(
      new Option("--include <path>", "also send this, though git ignores it; may be repeated")
        .argParser(repeated)
        .default([], "none"),
    )
    .action(async (args: string[], flags: BoxFlags & JobFlags) => {
      process.exitCode = await (await import("../box/run.js")).run(await boxOf(flags), args, flags, secretVariables);
    });

  onBox("fetch", "bring back the runs of a `box run` that lost its connection")
    .argument("<job>", "its id", parsing(values.jobId))
    .addOption(runsDirOption())
    .action(async (id: string, flags: BoxFlags & { runsDir: string }) =>
      (await import("../box/job.js")).fetchJob(await boxOf(flags), id, flags.runsDir),
    );

  onBox("tunnel", "lead a port of this machine to the box's Cua server, for --cua")
    .argument("[command...]", "after --: run this with CUESTEP_CUA set, then close the tunnel")
    .option("--port <port>", "the port (default: 8000, or any free one for a command)", parsing(values.port))
    .action(async (words: string[], flags: BoxFlags & { port?: number }) => {
      const { tunnel } = await import("../box/tunnel.js");
      process.exitCode = await tunnel(await boxOf(flags), words, flags.port, secretVariables);
    });

  onBox("watch", "serve the box's screen on your tailnet, and print the link")
    .option("--port <port>", "the link's port (default: 443, or any free one with --local)", parsing(values.port))
    .option("--off", "stop serving it")
    .addOption(new Option("--local", "serve it on this machine until Ctrl-C, with no Tailscale").conflicts("off"))
    .action(async (flags: BoxFlags & { port?: number; off?: boolean; local?: boolean }) => {
      const { watch, watchLocally } = await import("../box/watch.js");
      const box = await boxOf(flags);
      await (flags.local ? watchLocally(box, flags.port) : watch(box, flags.port ?? 443, flags.off ?? false));
    });

  onBox("status", "say whether the box is ready, and what it holds")
    .option("--json", "print it as one JSON value")
    .action(async (flags: BoxFlags & { json?: boolean }) => {
      process.exitCode = await (await import("../box/status.js")).status(await boxOf(flags), flags.json ?? false);
    });

  onBox("down", "stop the box, and stop serving its screen")
    .option("--purge", "also delete its apps, secrets and unfetched runs")
    .action(async (flags: BoxFlags & { purge?: boolean }) =>
      (await import("../box/lifecycle.js")).down(await boxOf(flags), flags.purge ?? false),
    );
}
