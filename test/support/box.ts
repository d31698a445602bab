import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { execa } from "execa";
import { CUESTEP, ROOT, Workspace } from "./workspace.js";

export const ADDRESS = "192.0.2.7";

/** Notes each call's arguments. A file in answers/ is what the command prints. */
const NOTED = `#!/bin/sh
here=$(dirname "$0")/..
{ printf '%s\\0' "$(basename "$0")" "$@"; printf '\\001'; } >>"$here/calls"
`;

/** Its `exec` runs the box's real scripts, with a folder in the place of the container. */
const DOCKER = `${NOTED}
[ ! -e "$here/no-container" ] || { echo "Error response from daemon: No such container: box" >&2; exit 1; }
case "$1 $2" in
  "exec --interactive")
    shift 5
    . "$here/container.env"
    exec "$@" ;;
  "container inspect") cat "$here/answers/inspect" ;;
  "compose version") ;;
  *) cat >"$here/$1.stdin" ;;
esac`;

const TAILSCALE = `${NOTED}
case "$1 $2" in
  "status --json") cat "$here/answers/status" ;;
  "serve status") cat "$here/answers/serve" ;;
esac`;

/** A host with scripted `docker`, `tailscale` and `apt-get`, and a project folder to use it from. */
export class FakeHost extends Workspace {
  constructor(apiPort = 0) {
    super();
    this.script("docker", DOCKER);
    this.script("tailscale", TAILSCALE);
    this.script("apt-get", `${NOTED}case "$*" in *no-such-package*) echo "E: Unable to locate" >&2; exit 100;; esac`);
    this.write("host/inside/cuestep", `#!/bin/sh\nexec '${CUESTEP.join("' '")}' "$@"`, 0o755);
    this.write("host/etc-hosts", "127.0.0.1 localhost\n");
    this.write("data/.keep", "");
    this.write("project/README", "");
    const folders = [this.path("host/inside"), path.join(ROOT, "box/bin")];
    this.write(
      "host/container.env",
      `export CUESTEP_BOX_DIR='${this.path("data")}' CUESTEP_BOX_HOSTS='${this.path("host/etc-hosts")}'
export API_PORT=${apiPort} PATH='${folders.join(":")}':$PATH`,
    );
    this.answer("inspect", [
      {
        State: { Status: "running", Health: { Status: "healthy" } },
        Config: { Env: ["NOVNC_PORT=6901", "VNC_RESOLUTION=1440x1080"] },
        NetworkSettings: { Networks: { default: { IPAddress: ADDRESS } } },
      },
    ]);
    this.answer("status", {
      BackendState: "Running",
      Self: { DNSName: "box.example.ts.net.", TailscaleIPs: ["192.0.2.1"] },
      Peer: { key: { DNSName: "api.example.ts.net.", TailscaleIPs: ["2001:db8::2", "192.0.2.2"] } },
    });
    this.answer("serve", {});
    Object.assign(this.env, { PATH: `${this.path("host/bin")}:${process.env.PATH}`, GH_TOKEN: "" });
  }

  script(name, source = NOTED) {
    this.write(`host/bin/${name}`, `${source}\n`, 0o755);
  }

  answer(name, value) {
    this.write(`host/answers/${name}`, JSON.stringify(value));
  }

  /** The argument lists that the scripted programs were given. */
  calls() {
    const all = existsSync(this.path("host/calls")) ? this.read("host/calls").split("\u0001").slice(0, -1) : [];
    return all.map((call) => call.split("\0").slice(0, -1));
  }

  box(args, { env = {}, input = "" } = {}) {
    const options = { cwd: this.path("project"), env: { ...this.env, ...env }, extendEnv: false, reject: false, input };
    return execa(CUESTEP[0], [CUESTEP[1], "box", ...args], options);
  }

  /** What an installed program prints. */
  async installed(name) {
    return (await execa(this.path("data/bin", name))).stdout;
  }

  jobs() {
    return readdirSync(this.path("data/jobs"));
  }
}
