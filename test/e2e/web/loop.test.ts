import { expect, test } from "vitest";
import { connect } from "../../support/mcp.js";
import { repository } from "../../support/repository.js";
import { SMALL } from "../../support/web.js";
import { Workspace } from "../../support/workspace.js";

const PAGE = `<!doctype html><title>Jobs</title><body style="font: 18px sans-serif"><h1>Night jobs</h1>
<button style="font: inherit" onclick="this.after(' Job finished')">Start it</button>`;

test("an agent writes a web journey over MCP, and `cycle` mends the page from its halt", async () => {
  const ws = new Workspace();
  const page = ws.write("site/index.html", PAGE);
  const { client, call } = await connect(ws);
  expect(await call("start_app", { url: `file://${page}` })).toMatchObject({
    widgets: expect.arrayContaining([expect.stringContaining('button "Start it"')]),
  });
  const actions = [{ type: "click", target: "Start it" }];
  expect(await call("act", { goal: "Start.", actions, cues: ["Job finished"] })).toMatchObject({
    step: "Kept as step 1.",
  });
  await call("save_journey", { file: "job.ts" });
  await client.close();

  ws.write("site/index.html", PAGE.replace("this.after", "this.afte"));
  repository(ws);
  const agent = "grep -q 'this.afte is not a function' && sed -i s/afte/after/ site/index.html";
  const { stdout, stderr } = await ws.start(["cycle", "job.ts", "--agent", agent, ...SMALL, "--json"]);
  const { reason, runs, rounds } = JSON.parse(stdout);
  expect([reason, rounds[0].changed], stderr).toEqual(["fixed", ["site/index.html"]]);

  expect((await ws.start(["report", runs[0].log, "-o", "report.html"])).exitCode).toBe(0);
  expect(ws.read("report.html")).toContain("this.afte is not a function");
  expect(ws.leftovers()).toEqual([]);
});
