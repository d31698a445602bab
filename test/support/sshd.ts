import { existsSync, mkdirSync } from "node:fs";
import { userInfo } from "node:os";
import { execa } from "execa";
import { expect } from "vitest";
import { packaged } from "../../src/base/paths.js";
import { freePort } from "./loopback.js";

/** The machine's own, or the one that scripts/unpack-sshd left. */
const ROOT = existsSync("/usr/sbin/sshd") ? "" : packaged("node_modules/.cache/sshd");
/** From OpenSSH 9.8 on, parts of the server are programs of their own. */
const PARTS = Object.entries({ SshdSessionPath: "sshd-session", SshdAuthPath: "sshd-auth" })
  .map(([key, name]) => [key, `${ROOT}/usr/lib/openssh/${name}`])
  .flatMap(([key, file]) => (existsSync(file) ? [`${key} "${file}"`] : []));

/** Starts a real sshd on loopback, whose sessions find the host's scripted programs, and points `box` at it. */
export async function behindSsh(host) {
  const port = await freePort();
  const key = host.path("host/key");
  await execa("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", key]);
  // Run by root, sshd wants a folder that its service would make, and PAM to let in an account with no password.
  const isRoot = userInfo().uid === 0;
  if (isRoot) mkdirSync("/run/sshd", { recursive: true });
  const settings = `ListenAddress 127.0.0.1:${port}
HostKey ${key}
AuthorizedKeysFile ${key}.pub
PasswordAuthentication no
KbdInteractiveAuthentication no
PidFile none
${PARTS.join("\n")}
StrictModes no
UsePAM ${isRoot ? "yes" : "no"}
SetEnv "PATH=${host.env.PATH}" HOME=${host.env.HOME} TMPDIR=${host.env.TMPDIR}`;
  // The workspace ends it, as it does every process that names its folder.
  const sshd = execa(`${ROOT}/usr/sbin/sshd`, ["-D", "-e", "-f", host.write("host/sshd_config", settings)], {
    reject: false,
  });
  let said = "";
  sshd.stderr.on("data", (chunk) => (said += chunk));
  await expect.poll(() => said, { timeout: 20_000, interval: 10 }).toContain("Server listening");

  host.write("host/known_hosts", `[127.0.0.1]:${port} ${host.read("host/key.pub")}`);
  const client = `HostName 127.0.0.1
Port ${port}
IdentityFile ${key}
IdentitiesOnly yes
UserKnownHostsFile ${host.path("host/known_hosts")}
KexAlgorithms curve25519-sha256
BatchMode yes`;
  Object.assign(host.env, { CUESTEP_BOX_HOST: "my-box", CUESTEP_BOX_SSH_CONFIG: host.write("ssh config", client) });
}
