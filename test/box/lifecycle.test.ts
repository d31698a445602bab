import { once } from "node:events";
import { readFileSync } from "node:fs";
import path from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { ADDRESS, FakeHost } from "../support/box.js";
import { serve } from "../support/loopback.js";
import { ROOT } from "../support/workspace.js";

const NO_VNC = `http://${ADDRESS}:6901`;
const siteOf = (Proxy) => ({ Handlers: { "/": { Proxy } } });

test("`up` builds from this cuestep, and starts a desktop with no published port", async () => {
  const host = new FakeHost();
  const { exitCode, stderr } = await host.box(["up", "--name", "my-app", "--image", "my image;"]);
  const { stdout: sent } = await execa("tar", ["-tzf", host.path("host/build.stdin")], { lines: true });
  const { desktop } = parse(host.read("host/compose.stdin")).services;

  expect(exitCode, stderr).toBe(0);
  expect(host.calls()[1]).toEqual(expect.arrayContaining(["build", "my-app:local", "CUA_IMAGE=my image;"]));
  const needed = ["box/Dockerfile", "box/bin/box-job", "dist/index.js", "libexec/relay/relay.py", "package.json"];
  expect(sent).toEqual(expect.arrayContaining(needed.map((file) => `./${file}`)));
  expect(sent.filter((file) => /^\.\/(node_modules|src|runs|\.git)\//.test(file))).toEqual([]);
  expect(desktop).toMatchObject({ shm_size: "1gb", restart: "unless-stopped" });
  expect(Object.keys(desktop).filter((key) => ["ports", "network_mode"].includes(key))).toEqual([]);
});

test("`watch` prints the link, but takes no port that is in use or public, and `down` frees only its own", async () => {
  const host = new FakeHost();
  host.answer("serve", {
    Web: {
      "box.example.ts.net:443": siteOf(NO_VNC),
      "box.example.ts.net:8443": siteOf("http://127.0.0.1:3000"),
      "box.example.ts.net:10000": { Handlers: {} },
    },
    AllowFunnel: { "box.example.ts.net:10000": true },
  });
  const [again, taken, open] = await Promise.all(
    ["443", "8443", "10000"].map((port) => host.box(["watch", "--port", port])),
  );
  await host.box(["down"]);

  expect(again.stdout).toBe("https://box.example.ts.net/vnc.html?autoconnect=1");
  expect(taken.stderr).toContain("already serves http://127.0.0.1:3000");
  expect(open.stderr).toContain("to the internet");
  expect(host.calls().filter(([, verb, what]) => verb === "serve" && what !== "status")).toEqual([
    ["tailscale", "serve", "--bg", "--https=443", NO_VNC],
    ["tailscale", "serve", "--https=443", "--set-path=/", "off"],
  ]);
  expect(host.calls().at(-1).at(-1)).toBe("down");
});

test("Cua's image is built and run for x86-64 on any host, and another base for the host's own processor", async () => {
  const commands = async (...flags) => (await new FakeHost().box(["up", "--dry-run", ...flags])).stdout;
  const [usual, other] = await Promise.all([commands(), commands("--image", "mine")]);

  expect(usual).toContain("--platform linux/amd64");
  expect(readFileSync(path.join(ROOT, "box/compose.yaml"), "utf8")).toContain("${CUESTEP_BOX_PLATFORM-linux/amd64}");
  expect([other.includes("--platform"), other.includes("CUESTEP_BOX_PLATFORM=")]).toEqual([false, true]);
});

test("`create` passes on the destination that exe.dev gives", async () => {
  const host = new FakeHost();
  host.script("ssh", `#!/bin/sh\necho '{ "vm_name": "my-app", "ssh_dest": "vm+my-app@vm.exe.xyz" }'`);
  const { stderr } = await host.box(["create", "my-app"]);
  const destination = /CUESTEP_BOX_HOST='?([^'\n]*)/.exec(stderr)[1];

  expect(destination).toBe("vm+my-app@vm.exe.xyz");
  expect((await host.box(["setup", "--dry-run", "--host", destination])).stdout).toContain(destination);
});

test.each([
  ["1.90.9-t1234", "linux", "it is 1.90"],
  ["1.94.2", "macOS", "on macOS"],
])("Tailscale %s on %s is not asked to serve the container", async (Version, OS, why) => {
  const host = new FakeHost();
  host.answer("status", { Version, BackendState: "Running", Self: { DNSName: "box.example.ts.net.", OS } });
  const { exitCode, stderr } = await host.box(["watch"]);

  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(new RegExp(`${why}.*watch --local`))]);
  expect(host.calls().flat()).not.toContain("--bg");
});

test("`watch --local` leads a port to the screen, with no Tailscale", async () => {
  const host = new FakeHost();
  const screen = await serve((request, response) => response.end(`noVNC ${request.url}`));
  host.script("curl");
  const watching = host.box(["watch", "--local"], { env: { NOVNC_PORT: new URL(screen).port } });
  const [link] = await once(watching.stdout, "data");

  expect(await (await fetch(String(link))).text()).toBe("noVNC /vnc.html?autoconnect=1");
  expect(host.calls().flat()).not.toContain("tailscale");
  watching.kill();
  await watching;
});

test("a box that is down says so", async () => {
  const host = new FakeHost();
  host.write("host/no-container", "");
  const [status, run] = await Promise.all([host.box(["status"]), host.box(["run", "journey"])]);

  expect(status).toMatchObject({ exitCode: 3, stdout: "Box      cuestep-box on this machine: down" });
  expect(run).toMatchObject({ exitCode: 3, stderr: expect.stringContaining("is not up. Run `cuestep box up`.") });
});

test("each dry run prints its commands, and runs none", async () => {
  const host = new FakeHost();
  host.script("ssh");
  const printed = {
    "create my-app-cua": "exe.dev 'new --name=my-app-cua --cpu=2 --memory=4GB --disk=25GB --json'",
    up: "docker build",
    "install v1 --github o/r --pin api": "box-install",
    "secret word": "box-secret word store'  # < the value",
    "run journey": "--record journey",
    watch: "tailscale serve --bg",
    status: "box-status",
    "down --purge": "down --volumes",
  };
  const env = { CUESTEP_BOX_HOST: "my-box", GITHUB_API_URL: "http://127.0.0.1:1" };
  const dry = (line) => host.box([...line.split(" "), "--dry-run"], { env });

  expect(await Promise.all(Object.keys(printed).map(dry))).toMatchObject(
    Object.values(printed).map((part) => ({ exitCode: 0, stderr: "", stdout: expect.stringContaining(part) })),
  );
  expect(host.calls()).toEqual([]);
});

test("the host's set-up installs what is missing, and a second run changes nothing", async () => {
  const host = new FakeHost();
  const bin = host.path("bare");
  for (const program of ["sh", "grep", "cat", "cp"])
    host.write(`bare/${program}`, `#!/bin/sh\nexec /bin/${program} "$@"`, 0o755);
  const script = (name, body) => host.write(name, `#!/bin/sh\n${body}\n`, 0o755);
  script("bare/id", "[ $1 = -u ] && echo 1000 || echo someone");
  script("bare/uname", "echo Linux x86_64");
  script("ready", "exit 0");
  // It carries nothing out, but a package that it is asked for appears.
  script(
    "bare/sudo",
    `echo "$*" >>"$WORKSPACE/as-root"
case "$*" in
  *tee*) cat >/dev/null ;;
  *docker-ce*) cp "$WORKSPACE/ready" "${bin}/docker" ;;
  *install*tailscale) cp "$WORKSPACE/ready" "${bin}/tailscale" ;;
esac`,
  );
  const input = readFileSync(path.join(ROOT, "box/setup-host"));
  const setUp = () => execa("/bin/sh", ["-s"], { input, env: { PATH: bin, WORKSPACE: host.dir }, extendEnv: false });

  expect((await setUp()).stdout).toBe("The host is set up.");
  const first = host.read("as-root");
  expect(first).toMatch(/install .*docker-ce.*install .*docker-compose-plugin.*install .*tailscale/s);
  expect((await setUp()).stdout).toBe("The host is set up.");
  expect(host.read("as-root")).toBe(first);
});

test.each(["Dockerfile", "ci.Dockerfile"])("%s is given every file that the package ships", (name) => {
  const read = (file) => readFileSync(path.join(ROOT, file), "utf8");
  const shipped = JSON.parse(read("package.json")).files.map((each) => `!${each}`);

  expect(read(`box/${name}.dockerignore`).split("\n")).toEqual(expect.arrayContaining(shipped));
});
