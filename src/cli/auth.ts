import type { Command } from "commander";
import { interruptible } from "./interrupts.js";

export function addAuth(program: Command): void {
  program
    .command("auth")
    .description("open a browser to sign in by hand, and save its cookies and storage as a home for journeys")
    .argument("<url>", "the page to sign in on")
    .option("-o, --output <folder>", "the home to save (default: homes/ and the host's name)")
    .action((url: string, { output }: { output?: string }) =>
      interruptible(async ({ signal }) => (await import("../author/auth.js")).auth(url, output, signal)),
    );
}
