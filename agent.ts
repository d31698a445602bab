import { isBuilt } from "./scripts/build-stamp.js";

// The build starts a second sooner than the sources.
const folder = isBuilt(import.meta.dirname) ? "dist" : "src";
const { main } = (await import(`./${folder}/cli/main.js`)) as typeof import("./src/cli/main.js");

await main(process.argv.slice(2));
