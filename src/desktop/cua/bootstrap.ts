import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { packaged } from "../../base/paths.js";

const UNPACK = `
import json, os, pathlib, sys, tempfile
folder = tempfile.mkdtemp(prefix="cuestep-")
for name, source in json.loads(os.environ.pop("CUESTEP_RELAY")).items():
    pathlib.Path(folder, name).write_text(source)
sys.path.insert(0, folder)
import relay
relay.main(folder)`;

/**
 * The body of the `POST /pty` that starts the relay. The shell first waits for a line, because the server drops
 * what a terminal prints before it is followed. Where there is no python3, the server's own interpreter serves.
 */
export function relayTerminal(): Record<string, unknown> {
  const folder = packaged("libexec/relay");
  const modules = readdirSync(folder).flatMap((name) => (name.endsWith(".py") ? path.join(folder, name) : []));
  const files = [...modules, packaged("libexec/janitor.sh")];
  const sources = Object.fromEntries(files.map((file) => [path.basename(file), readFileSync(file, "utf8")]));
  const python = `"$(command -v python3 || echo "/proc/$PPID/exe")"`;
  return {
    command: `timeout 30 sh -c 'read -r _' && exec ${python} -IBS -c '${UNPACK}'`,
    envs: { CUESTEP_RELAY: JSON.stringify(sources) },
  };
}
