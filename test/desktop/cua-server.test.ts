import { expect, onTestFinished, test, vi } from "vitest";
import { cuaAddress } from "../../src/desktop/cua/address.js";
import { CuaDesktop } from "../../src/desktop/cua/cua-desktop.js";
import { remoteEnvironment } from "../../src/desktop/cua/environment.js";
import { CuaServer } from "../../src/desktop/cua/server.js";
import { APP, pressF5 } from "../support/apps.js";
import { freePort, serve } from "../support/loopback.js";
import { Workspace, expectStatus } from "../support/workspace.js";

const signal = new AbortController().signal;
const LINUX = [200, '{"os_type":"linux"}'];

test("a URL where nothing listens gives a broken run", async () => {
  const ws = new Workspace();
  const url = `http://127.0.0.1:${await freePort()}`;
  const result = await ws.run([ws.journey(APP + pressF5()), "--cua", url]);

  expectStatus(result, "broken", 3);
  expect(result.halt.detail).toBe(`The Cua server at ${url} cannot be reached: nothing listens there.`);
});

test.each([
  [
    "a web page",
    { "/status": [200, "<html>"] },
    "is not a Cua computer-server: GET /status was not answered with JSON",
  ],
  ["another service", {}, "is not a Cua computer-server: it has no /status"],
  ["a Mac", { "/status": [200, '{"os_type":"macos"}'] }, "is on macos"],
  ["an old server", { "/status": LINUX }, "is too old: it has no /pty"],
  ["one that wants a key", { "/status": LINUX, "/pty": [401, '{"detail":"API key required"}'] }, "wants a key"],
  ["a redirect, which could take the key", { "/status": [302, ""] }, "answered /status with HTTP 302"],
])("%s is named for what it is", async (_, routes, detail) => {
  const url = await serve((request, response) => {
    const [status, body] = routes[request.url] ?? [404, ""];
    response.writeHead(status, { Location: "/elsewhere" }).end(body);
  });
  const desktop = new CuaDesktop(url, {});
  onTestFinished(() => desktop.close());

  await expect(desktop.open(signal)).rejects.toMatchObject({
    reason: "desktop-error",
    message: expect.stringContaining(detail),
  });
});

test("a server that never answers is given up on", async () => {
  const limit = new AbortController();
  const timeout = vi.spyOn(AbortSignal, "timeout").mockReturnValue(limit.signal);
  onTestFinished(() => timeout.mockRestore());
  const url = await serve(() => limit.abort());

  await expect(new CuaServer(url, {}).checkIsLinux(signal)).rejects.toThrow("did not answer in 10 s");
});

test("a URL is refused if it is not one, or could put a key in the log", () => {
  expect(cuaAddress("https://box.example/cua/")).toBe("https://box.example/cua");
  expect(() => cuaAddress("localhost:8000")).toThrow("http or https URL");
  for (const url of ["http://me:key@box.example", "http://box.example/?api_key=key"]) {
    expect(() => cuaAddress(url)).toThrow("Set CUA_API_KEY");
  }
});

test("the app gets the runner's settings, but not its keys, paths or logins", () => {
  const place = { folder: "/there", env: { PATH: "/bin", DISPLAY: ":1", LANG: "C.UTF-8" } };
  const own = { MODE: "test", PATH: "/mine", DATA: "/mine", CUA_API_KEY: "k", DB: "pg://me:pw@db", DISPLAY: ":0" };
  const env = remoteEnvironment(place, own);

  expect(env).toMatchObject({ MODE: "test", PATH: "/bin", DISPLAY: ":1", HOME: "/there/home" });
  expect(Object.keys(env).filter((name) => ["DATA", "CUA_API_KEY", "DB"].includes(name))).toEqual([]);
});
