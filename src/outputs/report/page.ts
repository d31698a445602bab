import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { packaged } from "../../base/paths.js";
import { plural } from "../../base/text.js";
import type { Format } from "../format.js";
import { isRed, statusOf, tallyOf, type Suite } from "../summary.js";
import { Html, h } from "./html.js";
import { Media } from "./media.js";
import { listed, type Listed } from "./order.js";
import { runView } from "./run-view.js";
import { badge } from "./step-view.js";

/** Each open run decodes its pictures as the page loads. */
const MOST_OPEN = 5;

export async function page(suite: Suite, runs: readonly Listed[]): Promise<string> {
  const media = new Media();
  const views: Html[] = [];
  for (const [at, run] of runs.entries()) {
    views.push(await runView(run, media, runs.length === 1 || (at < MOST_OPEN && isRed(run.story))));
  }
  const tally = `${plural(runs.length, "run")}: ${tallyOf(suite)}`;
  const body = h`<header>${badge(statusOf(suite))} <h1>${tally}</h1>
      ${runs.length > 1 && h`<input type="search" aria-label="Filter the journeys by name" placeholder="Filter by name">`}
    </header><main>
    ${suite.faults.map((fault) => h`<pre class="why">${fault}</pre>`)}
    <noscript><p class="warning">The screenshots need JavaScript.</p></noscript>
    ${views}</main>`;
  return documentOf(tally, body, media);
}

/** One HTML file that needs no other. Its policy lets it run its own script and no other, and fetch nothing. */
export function documentOf(title: string, body: Html, media: Media): string {
  const [style, script] = ["css", "js"].map((end) =>
    readFileSync(packaged(`assets/report.${end}`), "utf8").replaceAll("\r", ""),
  );
  const hash = (text = ""): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  const policy = `default-src 'none'; img-src data:; media-src blob:; style-src ${hash(style)}; script-src ${hash(script)}`;
  return h`<!doctype html><html lang="en"><head><meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <link rel="icon" href="data:,"><title>cuestep: ${title}</title><style>${new Html(style!)}</style></head>
    <body>${body}<script>${new Html(script!)}</script>${media.blocks}</body></html>`.markup;
}

export const format: Format = async (suite, { name, history }) => [
  [name, await page(suite, listed(suite.runs, history()))],
];
