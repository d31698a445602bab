import { execa } from "execa";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { clock } from "../../src/base/clock.js";
import { fromGitHub } from "../../src/box/github.js";
import { serve } from "../support/loopback.js";
import { shellLine } from "../../src/base/text.js";
import { checksumIn } from "../../src/box/checksums.js";
import { addressOf } from "../../src/box/tailnet.js";
import * as parse from "../../src/box/values.js";

const SUM = "ab".repeat(32);
const OTHER = "cd".repeat(32);

test.each(["sh", "bash"])("%s reads a quoted line back as the same words", async (shell) => {
  const word = fc.string({ unit: fc.constantFrom(..."a =~'\"\\$`!*?[]{}(),;&|<>#%-\n\té日") });
  const words = fc.sample(word, { seed: 7, numRuns: 1000 });
  const { stdout } = await execa(shell, ["-c", shellLine(["printf", "%s\\0", ...words])]);

  expect(stdout.split("\0").slice(0, -1)).toEqual(words);
});

test("a file's checksum is found in each form of list, and another file's never is", () => {
  const name = fc.stringMatching(/^[\w$()'][\w $()'.=-]{0,12}\w$/);
  const form = fc.constantFrom(
    (sum, file) => `${sum}  ${file}`,
    (sum, file) => `${sum.toUpperCase()} *dist/${file}`,
    (sum, file) => `SHA256 (${file}) = ${sum}`,
    (sum, file) => `SHA2-256(./${file})= ${sum}`,
  );
  const saved = fc.constantFrom(
    (text) => Buffer.from(text),
    (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`),
    (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  );
  const property = fc.property(name, form, saved, (file, line, save) => {
    const others = `${line(OTHER, `x${file}`)}\n${line(OTHER, `${file}.sig`)}\n`;
    expect(checksumIn(save(`${line(SUM, file)}\n${others}`), file)).toBe(SUM);
    expect(checksumIn(save(others), file)).toBeUndefined();
  });
  fc.assert(property, { seed: 7 });
});

test("a bare checksum counts, and two that disagree do not", () => {
  expect(checksumIn(Buffer.from(`${SUM}  -\n`), "app")).toBe(SUM);
  expect(checksumIn(Buffer.from(`${SUM}  arm/app\n${OTHER}  x64/app\n`), "app")).toBeUndefined();
});

test.each([
  ["destination", "-oProxyCommand=x"],
  ["destination", "a b"],
  ["boxName", "my box; true"],
  ["machineName", "a --cpu=64"],
  ["secretName", "../key"],
  ["programName", "../app"],
  ["pathInArchive", "a/../../app"],
  ["packages", "--allow-downgrades"],
  ["packages", "xfwm4-"],
  ["pins", "api=nowhere"],
  ["pins", "a\nb=192.0.2.1"],
  ["repository", "owner/.."],
  ["sha256", "abc"],
])("%s refuses %j", (parser, text) => {
  expect(() => parse[parser](text)).toThrow(/^Give|^Docker takes|is not an IP address/);
});

test("a tailnet name is found whole or by its first part, and is never guessed", () => {
  const machines = ["api.one.ts.net", "api.two.ts.net", "db.one.ts.net"].map((name, at) => ({
    name,
    address: `192.0.2.${at}`,
  }));

  expect([addressOf("DB", machines), addressOf("api.two.ts.net.", machines)]).toEqual(["192.0.2.2", "192.0.2.1"]);
  expect(() => addressOf("api", machines)).toThrow("More than one machine");
  expect(() => addressOf("d", machines)).toThrow("No machine");
});

test("with no token, an hour of --wait stays within GitHub's 60 requests, at two a round", async () => {
  let now = 0;
  let asked = 0;
  const api = await serve(({ url }, response) => {
    asked++;
    const assets = ["app", "SHA256SUMS"].map((name) => ({ name, state: "uploaded", url: `${api}/sums` }));
    response.end(url === "/sums" ? "" : JSON.stringify({ tag_name: "v1", assets }));
  });
  for (const [name, value] of Object.entries({ GITHUB_API_URL: api, GH_TOKEN: "", GITHUB_TOKEN: "" }))
    vi.stubEnv(name, value);
  vi.spyOn(clock, "now").mockImplementation(() => now);
  vi.spyOn(clock, "sleep").mockImplementation(async (ms) => void (now += ms));
  onTestFinished(() => vi.restoreAllMocks().unstubAllEnvs());

  await expect(fromGitHub("v1", { github: "o/r", wait: 3_600_000 })).rejects.toThrow("no SHA-256");
  expect(asked).toBe(50);
});
