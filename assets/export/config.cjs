// How `cuestep export` runs a spec.
const Module = require("node:module");
const path = require("node:path");
const { pathToFileURL } = require("node:url");

const { spec, report, folder, browser, lends } = JSON.parse(process.env.CUESTEP_EXPORT);

// A project that has not installed @playwright/test yet is lent cuestep's.
if (lends) {
  const resolveFilename = Module._resolveFilename;
  const entry = path.join(path.dirname(lends), "index.js");
  Module._resolveFilename = (name, ...rest) => resolveFilename(name === "@playwright/test" ? entry : name, ...rest);
  Module.register("./lend.mjs", pathToFileURL(__filename), { data: pathToFileURL(lends).href });
}

module.exports = {
  testDir: path.dirname(spec),
  testMatch: new RegExp(`${path.basename(spec).replaceAll(/[^\w]/g, "\\$&")}$`),
  respectGitIgnore: false,
  outputDir: path.join(folder, "results"),
  reporter: [[path.join(__dirname, "reporter.cjs"), { report }]],
  captureGitInfo: { commit: false, diff: false },
  forbidOnly: true,
  workers: 1,
  use: { actionTimeout: 10_000, launchOptions: { executablePath: browser } },
};
