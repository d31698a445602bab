// Builds dist/: the code as a few bundles, and the types. Node takes a second to load the same code file by file.
import { readFileSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { build, type Metafile, type Plugin } from "esbuild";
import { execa } from "execa";
import { packaged } from "../src/base/paths.js";
import { STAMP, hashOfSources } from "./build-stamp.js";

/** It replaces dist/ only when it is whole, since a cuestep may be running from there. */
const DRAFT = packaged("dist.draft");

/**
 * What is imported from outside, or is started as a process or thread. The entries of a group share their code.
 * A step file's process has a group to itself, so that it loads a few files and none of the runner's.
 */
const GROUPS = [
  ["api", "log/index", "cli/main", "suite/worker"],
  ["index", "journeys/host/main", "journeys/host/resolve-hook"],
];

/** Every run loads these dependencies. A library among the devDependencies is bundled too, and so is not installed. */
const BUNDLED = ["commander", "execa", "zod"];

/** Some of those are CommonJS, and need this for Node's own modules. */
const DEFINE_REQUIRE =
  'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);';

/** An import of sharp has Node scan each of its CommonJS dependencies for their exports, which doubles its cost. */
const REQUIRE_SHARP: Plugin = {
  name: "require-sharp",
  setup(builder) {
    builder.onResolve({ filter: /^sharp$/, namespace: "file" }, () => ({ path: "sharp", namespace: "required" }));
    builder.onLoad({ filter: /^sharp$/, namespace: "required" }, () => ({
      contents: 'export default require("sharp");',
    }));
  },
};

async function bundle(entries: string[]): Promise<Metafile> {
  const { dependencies } = JSON.parse(readFileSync(packaged("package.json"), "utf8")) as { dependencies: object };
  const { metafile } = await build({
    absWorkingDir: packaged(""),
    entryPoints: entries.map((name) => `src/${name}.ts`),
    external: Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)),
    outbase: "src",
    outdir: DRAFT,
    // base/paths.ts finds the package from its own place, so it must stay one folder down.
    chunkNames: "chunks/[name]-[hash]",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20.19",
    plugins: [REQUIRE_SHARP],
    banner: { js: DEFINE_REQUIRE },
    metafile: true,
  });
  return metafile;
}

/** The studio's page: one script and one style sheet, with their libraries in them. */
async function bundlePage(): Promise<Metafile> {
  const { metafile } = await build({
    absWorkingDir: packaged(""),
    entryPoints: ["src/studio/page/main.tsx"],
    outfile: path.join(DRAFT, "studio/page.js"),
    bundle: true,
    minify: true,
    target: "es2022",
    metafile: true,
  });
  return metafile;
}

/** The licence of each package that has code in the bundles. */
function noticesOf(metafiles: Metafile[]): string {
  const folders = metafiles
    .flatMap(({ inputs }) => Object.keys(inputs))
    .flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
  const notices = [...new Set(folders)].sort().map((relative) => {
    const folder = packaged(relative);
    const read = (file: string): string => readFileSync(path.join(folder, file), "utf8");
    const { name, version, license } = JSON.parse(read("package.json")) as Record<string, string>;
    const texts = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
    return [`${name} ${version} (${license})`, ...texts.map(read)].join("\n\n");
  });
  return `The bundles in this folder hold code from these packages.\n\n${notices.join("\n\n----\n\n")}\n`;
}

rmSync(DRAFT, { recursive: true, force: true });
const hash = hashOfSources(packaged(""));
const [metafiles] = await Promise.all([
  Promise.all([...GROUPS.map(bundle), bundlePage()]),
  execa("tsc", ["-p", packaged("tsconfig.build.json"), "--outDir", DRAFT], { preferLocal: true, stdio: "inherit" }),
]);
writeFileSync(path.join(DRAFT, "THIRD-PARTY.txt"), noticesOf(metafiles));
writeFileSync(path.join(DRAFT, STAMP), hash);
rmSync(packaged("dist"), { recursive: true, force: true });
renameSync(DRAFT, packaged("dist"));
