import { once } from "node:events";
import { existsSync, mkdirSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import path from "node:path";
import { execa } from "execa";
import { poll } from "../../src/base/clock.js";
import { packaged } from "../../src/base/paths.js";
import type { ExamResult, Mistake } from "../../src/doctor/exam.js";
import { requireProgram } from "../../src/process/programs.js";
import { measured, run } from "../cli.js";
import type { Row } from "../row.js";

/** `MODELS` may name others of the same family. */
const MODELS = process.env.MODELS?.split(",") ?? ["135M", "360M"].map((size) => `SmolLM2-${size}-Instruct`);
const BUGS = ["form-never-opens", "toast-covers-item", "save-stores-nothing"];
const START_MS = 120_000;

/** `doctor --judge` and the demo, with small open models on a real llama-server. */
export async function judgeRows(): Promise<Row[]> {
  requireProgram("llama-server", "to serve the model");
  const rows = [await examRow("The `cues` judge", ["--judge", "cues"], {})];
  for (const model of MODELS) {
    const flags = ["--judge", "openai", "--judge-model", model, "--judge-timeout", "5m"];
    await withServer(await fileOf(model), async (env) => {
      rows.push(await examRow(model, flags, env), await demoRow(model, flags, env));
    });
  }
  return rows;
}

async function examRow(name: string, flags: string[], env: Record<string, string>): Promise<Row> {
  const { stdout } = await measured(["doctor", "--json", ...flags], env);
  const { exam } = JSON.parse(stdout) as { exam?: ExamResult };
  if (!exam) throw new Error(stdout);
  const count = (kind: Mistake): number => exam.mistakes.filter(({ mistake }) => mistake === kind).length;
  const { untrueClaims, trueClaims, picks } = exam;
  return {
    measure: `${name}: false passes of ${untrueClaims}, false halts of ${trueClaims + picks}, wrong picks of ${picks}`,
    cuestep: [count("false-pass"), count("false-halt"), count("wrong-pick")].join(", "),
  };
}

async function demoRow(name: string, flags: string[], env: Record<string, string>): Promise<Row> {
  const outcomes: string[] = [];
  for (const DEMO_BUG of ["", ...BUGS]) {
    const { status, halt } = (await run([packaged("steps/demo_submit.ts"), ...flags], { ...env, DEMO_BUG })).runs[0]!;
    outcomes.push(halt ? `${halt.reason} at step ${halt.step}` : status);
  }
  return { measure: `${name}: the demo, and with each of ${BUGS.length} bugs`, cuestep: outcomes.join("; ") };
}

async function fileOf(model: string): Promise<string> {
  const file = packaged(`bench/out/models/${model}.gguf`);
  mkdirSync(path.dirname(file), { recursive: true });
  const script = path.join(import.meta.dirname, "to_gguf.py");
  if (!existsSync(file)) await execa(process.env.PYTHON ?? "python3", [script, `HuggingFaceTB/${model}`, file]);
  return file;
}

async function withServer(file: string, work: (env: Record<string, string>) => Promise<void>): Promise<void> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  const words = [
    "--model",
    file,
    "--host",
    "127.0.0.1",
    "--port",
    String(port),
    "--ctx-size",
    "4096",
    "--parallel",
    "1",
  ];
  const server = execa("llama-server", words, { stdio: "ignore", reject: false });
  try {
    const url = `http://127.0.0.1:${port}`;
    const isUp = async (): Promise<boolean> => (await fetch(`${url}/health`).catch(() => undefined))?.ok ?? false;
    if (!(await poll(START_MS, undefined, isUp))) throw new Error(`llama-server did not start with ${file}.`);
    await work({ OPENAI_BASE_URL: `${url}/v1`, OPENAI_API_KEY: "" });
  } finally {
    server.kill();
    await server;
  }
}
