import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { execa } from "execa";
import { expect, test } from "vitest";
import { FakeHost } from "../support/box.js";
import { freePort, serve } from "../support/loopback.js";
import { behindSsh } from "../support/sshd.js";

const ODD = `a b;$(echo no) \`echo no\` 'q' "d" \\ * é`;

async function sshHost(apiPort) {
  const host = new FakeHost(apiPort);
  await behindSsh(host);
  return host;
}

/** Stands in for the runner, which test/e2e/cua.test.ts runs for real. */
function scriptRunner(host, body) {
  host.write("host/inside/cuestep", `#!/bin/bash\nruns=$3\nshift 3\n${body}\n`, 0o755);
}

test("names and paths stay text, and a secret is stored with mode 600 and is in no argument", async () => {
  const host = await sshHost();
  const value = `${ODD}\nsecond line\n`;
  const results = await Promise.all([
    host.box(["install", host.write(`project/${ODD}`, "#!/bin/sh\necho it runs\n")]),
    host.box(["secret", "word"], { input: value }),
    host.box(["secret", "none"], { input: "\n" }),
  ]);
  const file = "data/.config/cuestep/secrets/word";

  expect(await host.installed(ODD), results[0].stderr).toBe("it runs");
  expect([host.read(file), statSync(host.path(file)).mode & 0o777]).toEqual([value, 0o600]);
  expect(results[2]).toMatchObject({ exitCode: 2, stderr: "error: The value of $none, on stdin, is empty." });
  const status = await host.box(["status", "--json"]);
  expect(JSON.parse(status.stdout)).toMatchObject({ ready: true, apps: [{ name: ODD, from: ODD }], secrets: ["word"] });
  expect(host.calls().join() + results[1].stderr + status.stdout).not.toContain("second line");
});

test("`run` sends what git does not ignore, keys on stdin, and arguments as they are", async () => {
  const host = await sshHost();
  await execa("git", ["init", "-q"], { cwd: host.path("project") });
  for (const file of [".env", "build/app", "old runs/x", `-${ODD}.ts`]) host.write(`project/${file}`, "");
  host.write("project/.gitignore", ".env\nbuild\n");
  scriptRunner(
    host,
    `printf '%s\\0' "$@" "$TYPESAFE_API_KEY" "$CUESTEP_SECRET_WORD" "$MODE" "$OTHER" >"$runs/seen"
find . -type f -printf '%P\\0' >"$runs/files"
echo "Log $runs/seen" >&2
exit 1`,
  );
  const env = { TYPESAFE_API_KEY: "the-key", CUESTEP_SECRET_WORD: "the\nword", MODE: ODD, OTHER: "stays here" };
  const flags = ["--env", "MODE", "--runs-dir", "old runs", "--include", "build"];
  const result = await host.box(["run", `./-${ODD}.ts`, "--grep", ODD, "--strict", ...flags], { env });
  const list = (name) => host.read(`project/old runs/${name}`).split("\0").slice(0, -1);

  expect(result).toMatchObject({ exitCode: 1, stderr: "Log old runs/seen" });
  expect(list("seen")).toEqual([
    "--record",
    `./-${ODD}.ts`,
    "--grep",
    ODD,
    "--strict",
    "the-key",
    "the\nword",
    ODD,
    "",
  ]);
  expect(list("files").sort()).toEqual([`-${ODD}.ts`, ".gitignore", "README", "build/app"]);
  expect(host.calls().join()).not.toMatch(/the-key|the\nword/);
});

test("Ctrl-C interrupts the run on the box, and its log still comes back", async () => {
  const host = await sshHost();
  scriptRunner(
    host,
    `trap 'echo ended >"$runs/run.jsonl"; exit 143' TERM\ntouch '${host.path("started")}'\nwhile sleep 0.05; do :; done`,
  );
  const running = host.box(["run", "journey"]);
  await expect.poll(() => existsSync(host.path("started")), { timeout: 30_000, interval: 20 }).toBe(true);
  // A terminal sends it to ssh too.
  const ssh = host.processes().find(({ argv }) => argv.startsWith("ssh -T"));
  running.kill("SIGINT");
  process.kill(ssh.pid, "SIGINT");

  expect((await running).exitCode).toBe(130);
  expect(host.read("project/runs/run.jsonl")).toBe("ended\n");
});

test("runs that could not be brought back stay on the box, for `fetch`", async () => {
  const host = await sshHost();
  scriptRunner(host, `echo "$runs/video" >"$runs/run.jsonl"\ntouch '${host.path("host/no-container")}'`);
  const { exitCode, stderr } = await host.box(["run", "journey"]);
  const [id] = host.jobs();

  expect([exitCode, readdirSync(host.path("project/runs"))]).toEqual([3, []]);
  expect(stderr).toContain(`cuestep box fetch ${id}`);
  rmSync(host.path("host/no-container"));
  expect((await host.box(["fetch", id])).stdout).toBe("runs/run.jsonl");
  expect(host.read("project/runs/run.jsonl")).toBe(`${host.path("project/runs/video")}\n`);
  expect(host.jobs()).toEqual([]);
});

test("`tunnel` leads a command to the server, and gives its exit code", async () => {
  const url = await serve((request, response) => response.end(`asked ${request.url}`));
  const host = await sshHost(new URL(url).port);
  const result = await host.box(["tunnel", "--", "sh", "-c", 'curl -s --noproxy "*" "$CUESTEP_CUA/status"; exit 5']);

  expect(result).toMatchObject({ exitCode: 5, stdout: "asked /status" });
});

test("a host that cannot be reached is named", async () => {
  const host = new FakeHost();
  const destination = `ssh://127.0.0.1:${await freePort()}`;
  const { exitCode, stderr } = await host.box([
    "status",
    "--host",
    destination,
    "--ssh-config",
    host.write("none", ""),
  ]);

  expect(exitCode).toBe(3);
  expect(stderr).toMatch(/^error: ssh to \S+ failed: .*Connection refused/);
});
