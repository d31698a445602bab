import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Worker } from "node:worker_threads";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { UsageError } from "../../src/base/errors.js";
import { createReader, type ReaderOptions } from "../../src/evidence/ocr/reader.js";
import type { Reader } from "../../src/evidence/types.js";
import { drawn, text } from "../support/draw.js";

const frame = await drawn(text(20, 40, "Le garçon a reçu sa commande"));

function open(options?: ReaderOptions): Reader {
  const reader = createReader(options);
  onTestFinished(() => reader.close());
  return reader;
}

function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "cuestep-reader-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

test.each(["fra", "eng+fra"])("%s reads French", async (lang) => {
  expect((await open({ lang }).read(frame, [])).text).toBe("Le garçon a reçu sa commande");
});

test.each([
  ["eng+deu", "npm install @tesseract.js-data/deu"],
  ...["", "en", "eng+", "../eng", "eng fra"].map((lang) => [lang, "npm install @tesseract.js-data/<code>"]),
])("the language %j is refused at once", (lang, advice) => {
  expect(() => createReader({ lang })).toThrow(UsageError);
  expect(() => createReader({ lang })).toThrow(advice);
});

test.each(["zzz", "eng+zzz"])("%s, found beside the step file with damaged data, rejects a look", async (lang) => {
  const folder = scratchFolder();
  const home = join(folder, "node_modules/@tesseract.js-data/zzz");
  mkdirSync(join(home, "4.0.0"), { recursive: true });
  writeFileSync(join(home, "package.json"), "{}");
  writeFileSync(join(home, "4.0.0/zzz.traineddata.gz"), "not a model");
  await expect(open({ lang, from: [folder] }).read(frame, [])).rejects.toThrow("OCR worker failed");
});

test("a worker that dies rejects a look", async () => {
  process.once("worker", (worker: Worker) => void worker.terminate());
  await expect(open().read(frame, [])).rejects.toThrow("OCR worker stopped");
});

test("an abort rejects with its reason, and spoils no other look", async () => {
  const reader = open();
  const stop = new AbortController();
  const aborted = reader.read(frame, [], stop.signal);
  const other = reader.read(frame, []);
  setTimeout(() => stop.abort(new Error("enough")), 10);
  await expect(aborted).rejects.toThrow("enough");
  expect((await other).text).toContain("commande");
  await expect(reader.read(frame, [], stop.signal)).rejects.toThrow("enough");
});

test("closing during warm-up rejects looks, both waiting and later", async () => {
  const reader = open();
  const waiting = expect(reader.read(frame, [])).rejects.toThrow("closed");
  await reader.close();
  await waiting;
  await expect(reader.read(frame, [])).rejects.toThrow("closed");
});

test("a process that reads and closes ends by itself, having printed and written nothing", async () => {
  const cwd = scratchFolder();
  const source = (name: string): string => JSON.stringify(join(import.meta.dirname, name));
  const script = `const { createReader } = await import(${source("../../src/evidence/ocr/reader.ts")});
    const { loadFrame } = await import(${source("../../src/evidence/image.ts")});
    await createReader().close();
    const reader = createReader();
    await reader.read(await loadFrame(${source("fixtures/tk-1.png")}), []);
    await reader.close();`;
  const tsx = join(import.meta.dirname, "../../node_modules/tsx/dist/loader.mjs");
  const { all } = await execa("node", ["--import", tsx, "--input-type=module", "-e", script], { cwd, all: true });
  expect([all, readdirSync(cwd)]).toEqual(["", []]);
});
