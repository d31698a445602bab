import sharp from "sharp";
import { limited } from "../base/clock.js";
import { messageOf } from "../base/errors.js";
import { DEFAULT_SIZE } from "../desktop/desktop.js";
import { desktopFor } from "../desktop/registry.js";
import { loadFrame } from "../evidence/image.js";
import { createReader } from "../evidence/ocr/reader.js";
import { checkApp } from "../journeys/loose-parts.js";
import { Scope } from "../process/scope.js";
import type { Checked } from "./checks.js";

const LIMIT_MS = 30_000;

/** A program can be there and still not start. */
export async function desktopStarts(): Promise<Checked[]> {
  const desktop = await desktopFor({ size: { width: 320, height: 240 } }, {});
  try {
    const { tree } = await desktop.open(limited(desktop.signal, LIMIT_MS));
    return [{ name: "desktop", status: "ok", detail: "a private one starts" }, treeBus(tree?.fault)];
  } catch (error) {
    const fix = "sudo apt-get install --reinstall xvfb openbox dbus";
    return [{ name: "desktop", status: "fail", detail: messageOf(error), fix }];
  } finally {
    await desktop.close();
  }
}

/** On macOS, the fault names the permission that is missing, and where to give it. */
export async function nativeOpens(): Promise<Checked> {
  const name = "this machine's desktop";
  const desktop = await desktopFor({ size: DEFAULT_SIZE, native: true }, { app: checkApp({ window: name }) });
  try {
    await desktop.open(limited(desktop.signal, LIMIT_MS));
    return { name, status: "ok", detail: "can be seen, for --native" };
  } catch (error) {
    return { name, status: "warn", detail: messageOf(error) };
  } finally {
    await desktop.close();
  }
}

function treeBus(fault: string | undefined): Checked {
  const name = "accessibility bus";
  if (!fault) return { name, status: "ok", detail: "starts, for widget cues and targets" };
  const detail = `${fault.replace(/\. On Debian.*/, "")}; needed for widget cues and targets`;
  return { name, status: "warn", detail, fix: "sudo apt-get install --reinstall at-spi2-core" };
}

/** Language data can be there and still be damaged. */
export async function readerReads(): Promise<Checked> {
  const reader = createReader();
  const scope = Scope.create();
  try {
    const text = "Ready to read";
    const file = scope.path("sample.png");
    await sharp({ text: { text, font: "sans 20", dpi: 72 } })
      .extend(20)
      .toFile(file);
    const { answers } = await reader.read(await loadFrame(file), [{ text, want: true }], AbortSignal.timeout(LIMIT_MS));
    if (!answers[0]!.seen) throw new Error("a line of sample text was not read");
    return { name: "reader", status: "ok", detail: "reads a line of sample text" };
  } catch (error) {
    return {
      name: "reader",
      status: "fail",
      detail: messageOf(error),
      fix: "sudo apt-get install fonts-dejavu-core && npm ci",
    };
  } finally {
    await Promise.all([reader.close(), scope.close()]);
  }
}
