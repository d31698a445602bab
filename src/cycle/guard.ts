import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { build } from "esbuild";

/** Notices when one of the files that decide a verdict is changed, added or removed. */
export class Guard {
  #hashes = new Map<string, string | undefined>();

  private constructor(private readonly list: () => Promise<string[]>) {}

  /** `list` is asked at each check, since a new file can come to decide a verdict. */
  static async over(list: () => Promise<string[]>): Promise<Guard> {
    const guard = new Guard(list);
    guard.#hashes = new Map((await list()).map((file) => [file, hashOf(file)]));
    return guard;
  }

  async changed(): Promise<string[]> {
    const files = new Set([...this.#hashes.keys(), ...(await this.list())]);
    return [...files].filter((file) => hashOf(file) !== this.#hashes.get(file));
  }

  /** Takes a file as it now is, after cuestep itself has written it. */
  accept(file: string): void {
    this.#hashes.set(file, hashOf(file));
  }
}

function hashOf(file: string): string | undefined {
  try {
    return createHash("sha256").update(readFileSync(file)).digest("hex");
  } catch {
    return undefined;
  }
}

/** These scripts, and the files that they import, however indirectly. Of a package, only its entry. Nothing is run. */
export async function withImports(scripts: readonly string[]): Promise<string[]> {
  const files = new Set(scripts);
  // The build may fail, as on an import that only a branch which never runs makes. It has loaded all it can by then.
  await build({
    entryPoints: [...scripts].map((file, at) => ({ in: file, out: String(at) })),
    ...{ bundle: true, write: false, outdir: "unused", logLevel: "silent" },
    ...{ platform: "node", format: "esm", external: ["cuestep"] },
    plugins: [
      {
        name: "list",
        setup(steps) {
          steps.onLoad({ filter: /./, namespace: "file" }, ({ path: file }) => {
            files.add(file);
            return file.includes("/node_modules/") ? { contents: "", loader: "js" } : undefined;
          });
        },
      },
    ],
  }).catch(() => undefined);
  return [...files];
}
