// What each folder of src/ may import. docs/architecture.md has the map.
const BASE = ["base"];
const PLAIN_DATA = [...BASE, "dsl", "log", "process", "secrets"];
const SESSION = [...PLAIN_DATA, "evidence", "desktop", "session"];
const JOURNEYS = [...SESSION, "judge", "runner", "journeys"];
const SUITE = [...JOURNEYS, "outputs", "suite"];
const FEATURES = ["author", "box", "cycle", "doctor", "explore", "export", "lint", "mcp", "publish", "studio"];

const MAY_IMPORT = {
  base: [],
  log: BASE,
  process: BASE,
  secrets: BASE,
  judge: BASE,
  dsl: [...BASE, "process"],
  outputs: [...BASE, "log"],
  evidence: PLAIN_DATA,
  desktop: [...PLAIN_DATA, "evidence"],
  session: SESSION,
  runner: [...SESSION, "judge"],
  journeys: JOURNEYS,
  suite: SUITE,
  box: SUITE,
  cycle: SUITE,
  doctor: SUITE,
  lint: SUITE,
  publish: SUITE,
  author: [...SUITE, "lint"],
  explore: [...SUITE, "author", "cycle"],
  export: [...SUITE, "author", "cycle"],
  mcp: [...SUITE, "author", "cycle", "explore", "lint"],
  studio: [...SUITE, "author", "index"],
  api: SUITE,
  cli: [...SUITE, ...FEATURES, "api"],
};

const directions = Object.entries(MAY_IMPORT).map(([folder, allowed]) => ({
  name: `what-${folder}-may-import`,
  from: { path: `^src/${folder}/` },
  to: { path: "^src/", pathNot: `^src/(${[folder, ...allowed].join("|")})(/|\\.ts$)` },
}));

const rules = [
  ...directions,
  { name: "no-circle", from: {}, to: { circular: true } },
  {
    name: "every-folder-has-a-direction",
    from: { pathNot: `^src/(${Object.keys(MAY_IMPORT).join("|")})/|^src/(api|index)\\.ts$` },
    to: {},
  },
  {
    name: "desktops-only-through-the-registry",
    from: { pathNot: "^src/desktop/" },
    to: { path: "^src/desktop/[^/]+/" },
  },
  {
    name: "only-a-session-drives-an-app",
    from: { pathNot: "^src/session/" },
    to: {
      path: "^src/session/(stage|watch|moments|locate|lookout|filled|hang|stderr)\\.ts$",
      dependencyTypesNot: ["type-only"],
    },
  },
  { name: "commander-only-in-cli", from: { pathNot: "^src/cli/" }, to: { path: "node_modules/commander/" } },
  {
    // So that its rules are tested with no screen, on a simulated clock.
    name: "the-runner-does-no-io",
    from: { path: "^src/runner/" },
    to: { pathNot: "^src/" },
  },
];

export default {
  forbidden: rules.map((rule) => ({ severity: "error", ...rule })),
  options: {
    doNotFollow: { path: "node_modules" },
    // Imports of types count too.
    tsPreCompilationDeps: "specify",
  },
};
