import { UsageError } from "../base/errors.js";
import type { Box, Container } from "./box.js";
import { machinesOf, sitesOf, type Site } from "./tailnet.js";
import { leadPort } from "./tunnel.js";

const PAGE = "vnc.html?autoconnect=1";

export async function watch(box: Box, port: number, off: boolean): Promise<void> {
  const container = await box.container();
  if (off) {
    const stopped = await stopServing(box, container);
    return box.say(`The screen of ${box.title} ${stopped ? "is no longer" : "was not being"} served.`);
  }
  const target = box.flags.dryRun ? "http://CONTAINER_ADDRESS:6901" : container?.noVnc;
  if (!target) throw box.notUp();
  const [self] = (await machinesOf(box.host)) ?? [];
  if (self?.cannotServe) {
    throw new UsageError(
      `Tailscale on ${box.host.name} cannot serve the screen: ${self.cannotServe}. \`cuestep box watch --local\` needs no Tailscale.`,
    );
  }
  const taken = (await sitesOf(box.host)).find((site) => site.port === port);
  if (taken?.isPublic) {
    throw new UsageError(`Funnel opens port ${port} of ${box.host.name} to the internet. Choose another with --port.`);
  }
  if (taken?.target && taken.target !== target) {
    throw new UsageError(
      `Port ${port} of ${box.host.name} already serves ${taken.target}. Choose another with --port, ` +
        `or run \`tailscale serve --https=${port} off\` there.`,
    );
  }
  // Shown as it comes: on a tailnet without HTTPS, it prints a link to turn that on, and waits.
  await box.host.show(["tailscale", "serve", "--bg", `--https=${port}`, target]);
  if (self) process.stdout.write(`${linkTo({ name: self.name, port })}\n`);
}

/** Leads a loopback port of this machine to the screen, until Ctrl-C. */
export async function watchLocally(box: Box, port = 0): Promise<void> {
  const led = await leadPort(box, "screen", port);
  if (!led) return;
  process.stdout.write(`${led.url}/${PAGE}\n`);
  box.say("The link works until Ctrl-C.");
  await led.closed;
}

export function linkTo({ name, port }: Pick<Site, "name" | "port">): string {
  return `https://${name}${port === 443 ? "" : `:${port}`}/${PAGE}`;
}

/** The sites that lead to this container, and no others. A host need not have Tailscale. */
export async function screensOf(box: Box, container: Container | undefined): Promise<Site[]> {
  if (!container?.noVnc) return [];
  const sites = await sitesOf(box.host).catch((error: Error) => {
    if (error.message.startsWith("tailscale is not installed")) return [];
    throw error;
  });
  return sites.filter(({ target }) => target === container.noVnc);
}

export async function stopServing(box: Box, container: Container | undefined): Promise<boolean> {
  const ports = box.flags.dryRun ? ["PORT"] : (await screensOf(box, container)).map(({ port }) => port);
  for (const port of ports) await box.host.ask(["tailscale", "serve", `--https=${port}`, "--set-path=/", "off"]);
  return ports.length > 0;
}
