import { createHash } from "node:crypto";
import { readFileSync, readdirSync } from "node:fs";
import { execa } from "execa";
import { expect, test } from "vitest";
import { FakeHost } from "../support/box.js";
import { serve } from "../support/loopback.js";
import { behindSsh } from "../support/sshd.js";

const program = (words) => `#!/bin/sh\necho ${words}\n`;
const sumOf = (text) => createHash("sha256").update(text).digest("hex");

test("whatever is wrong with a new program, the old one is kept", async () => {
  const host = new FakeHost();
  const install = (...args) => host.box(["install", "--as", "app", ...args]);
  await install(host.write("one", program("one")));
  const elf = readFileSync("/bin/ls", "latin1");
  const variant = (name, text) => host.write(name, Buffer.from(text, "latin1"));
  host.write("stale.sha256", `${sumOf("other")}  stale\n`);
  const url = await serve((_, response) => response.writeHead(404).end());

  const faults = [
    [[host.write("stale", program("two"))], `The SHA-256 of stale is ${sumOf(program("two"))}, not`],
    [[`${url}/app`, "--sha256", sumOf("")], "could not be downloaded"],
    [[host.write("page", "<html>")], "is not a Linux program"],
    [[variant("foreign", `${elf.slice(0, 18)}\x16${elf.slice(19)}`)], "is not built for"],
    [[variant("needy", elf.replace("libselinux.so", "libmissing.so"))], "libmissing.so.1 => not found"],
  ];
  const results = await Promise.all(faults.map(([args]) => install(...args)));
  for (const [at, { exitCode, stderr }] of results.entries()) {
    expect(stderr).toContain(faults[at][1]);
    expect(stderr).toContain("The app that was installed before is kept.");
    expect(exitCode).toBe(3);
  }
  expect(await host.installed("app")).toBe("one");
  expect(readdirSync(host.path("data/apps/app")).filter((name) => name !== ".current")).toHaveLength(1);
});

test("an archive at a URL needs a checksum, its program finds its own files, and the URL's key stays unseen", async () => {
  const host = new FakeHost();
  host.write("pack/my app/words", "from beside it");
  host.write("pack/my app/app", '#!/bin/sh\ncat "$(dirname "$0")/words"');
  const { stdout: archive } = await execa("tar", ["-czf", "-", "-C", host.path("pack"), "."], {
    encoding: "buffer",
    stripFinalNewline: false,
  });
  const files = { "/app.tgz?key=hush[1]": archive, "/app.tgz.sha256?key=hush[1]": `${sumOf(archive)}  app.tgz` };
  const url = await serve((request, response) => response.end(files[request.url]));
  const [unsummed, summed] = await Promise.all(
    ["other", "app"].map((name) => host.box(["install", `${url}/${name}.tgz?key=hush[1]`, "--bin", "my app/app"])),
  );

  expect(unsummed).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("Give one with --sha256") });
  expect(await host.installed("app"), summed.stderr).toBe("from beside it");
  expect(summed.stderr + unsummed.stderr + host.calls()).not.toContain("hush");
});

test("a GitHub tag is waited for, and the token reaches only GitHub", async () => {
  const host = new FakeHost();
  await behindSsh(host);
  const tag = "v1/$(id)#'x'";
  const name = "app-linux x64";
  const seen = [];
  const storage = await serve((request, response) => {
    seen.push(request.headers.authorization);
    response.end(request.url === "/0" ? program("released") : `${sumOf(program("released"))}  ${name}\n`);
  });
  let asked = 0;
  const api = await serve(({ url, headers }, response) => {
    if (headers.authorization !== "Bearer the-token")
      return response.writeHead(401).end('{"message":"Bad credentials"}');
    if (url.startsWith("/assets/")) return response.writeHead(302, { Location: storage + url.slice(7) }).end();
    if (url !== `/repos/o/r/releases/tags/${encodeURIComponent(tag)}` || ++asked === 1)
      return response.writeHead(404).end();
    const assets = [name, "SHA256SUMS", "app-macos"].map((name, at) => ({
      name,
      state: "uploaded",
      url: `${api}/assets/${at}`,
    }));
    response.end(JSON.stringify({ tag_name: tag, assets }));
  });
  const install = (GH_TOKEN, ...args) =>
    host.box(["install", tag, "--github", "o/r", "--as", "app", ...args], { env: { GITHUB_API_URL: api, GH_TOKEN } });

  // The wait must outlast the first answer, which is slow on a busy machine.
  const { stderr } = await install("the-token", "--asset", "*linux*", "--wait", "5s");
  expect(stderr).toContain(`o/r has no release ${tag}.\nWaiting`);
  expect(await host.installed("app")).toBe("released");
  expect(host.calls().at(-1)).toContain(`o/r ${tag} ${name}`);
  expect(seen).toEqual([undefined, undefined]);
  expect(host.calls().join()).not.toContain("the-token");

  const [refused, unsure] = await Promise.all([install("another"), install("the-token")]);
  expect(refused.stderr).toBe("error: GitHub answered HTTP 401 (Bad credentials). Check GH_TOKEN.");
  expect(unsure.stderr).toContain(`with --asset: ${name}, app-macos.`);
});

test("libraries and pinned names are put back when the container starts again", async () => {
  const host = new FakeHost();
  await host.box(["install", "--apt", "libone,libtwo", "--pin", "api", "--pin", "db=192.0.2.8"]);
  const failed = await host.box(["install", "--apt", "no-such-package", "--pin", "db=192.0.2.9"]);
  const hosts = "127.0.0.1 localhost\n192.0.2.2 api # cuestep\n192.0.2.9 db # cuestep\n";

  expect(failed).toMatchObject({ exitCode: 3, stderr: expect.stringContaining("Unable to locate") });
  expect(host.read("host/etc-hosts")).toBe(hosts);

  host.write("host/etc-hosts", "127.0.0.1 localhost\n");
  host.write("host/calls", "");
  const start = ["exec", "--interactive", "--user", "root", "box", "box-start", "echo", "started"];
  expect((await execa(host.path("host/bin/docker"), start, { env: host.env })).stdout).toBe("started");
  expect(host.read("host/etc-hosts")).toBe(hosts);
  expect(host.calls().at(-1).slice(-3)).toEqual(["--no-remove", "libone", "libtwo"]);
});
