import * as z from "zod";
import { clock, seconds } from "../base/clock.js";
import { UsageError } from "../base/errors.js";
import { answerOf } from "./box.js";
import { checksumIn } from "./checksums.js";
import { inputOf } from "./host.js";
import { UNKNOWN_SUM, type Source } from "./source.js";
import { bytesOf, get } from "./web.js";

/** Without a token, GitHub answers 60 requests an hour. A round can take two, and the download takes two more. */
const ASK_AGAIN_MS = { withToken: 30_000, without: 150_000 };
const LIST_OF_SUMS = /(sha256sums?|checksums?)(\.txt)?$/i;
const NOT_A_PROGRAM = /\.(sha256|sha512|sig|asc|pem|txt|json|md)$/i;

const Asset = z.object({ name: z.string(), url: z.url(), state: z.string(), digest: z.string().nullish() });
const Release = z.object({ tag_name: z.string(), assets: z.array(Asset) });
type Asset = z.infer<typeof Asset>;

export interface ReleaseFlags {
  github: string;
  asset?: string;
  wait?: number;
  sha256?: string;
  dryRun?: boolean;
}

/** What a build that is still running may yet mend. */
class NotYet extends UsageError {}

export async function fromGitHub(tag: string, flags: ReleaseFlags): Promise<Source> {
  const { github, asset = "ASSET", sha256 = UNKNOWN_SUM, wait = 0 } = flags;
  if (flags.dryRun) {
    return { fileName: asset, label: `${github} ${tag}`, sha256, kind: "url", input: inputOf("its URL", "") };
  }
  const deadline = clock.now() + wait;
  for (let round = 0; ; round++) {
    try {
      return await look(tag, flags);
    } catch (error) {
      const left = deadline - clock.now();
      if (!(error instanceof NotYet) || left <= 0) throw error;
      if (round === 0) process.stderr.write(`${error.message}\nWaiting for up to ${seconds(wait)}.\n`);
      await clock.sleep(Math.min(left, token() ? ASK_AGAIN_MS.withToken : ASK_AGAIN_MS.without));
    }
  }
}

async function look(tag: string, { github, asset: pattern, sha256: given }: ReleaseFlags): Promise<Source> {
  const api = (process.env.GITHUB_API_URL || "https://api.github.com").replace(/\/$/, "");
  const which = tag === "latest" ? tag : `tags/${encodeURIComponent(tag)}`;
  const response = await ask(`${api}/repos/${github}/releases/${which}`, "application/vnd.github+json");
  if (response.status === 404) {
    throw new NotYet(`${github} has no release ${tag}.${token() ? "" : " If it is private, set GH_TOKEN."}`);
  }
  const release = answerOf("GitHub", Release, await (await checked(response)).text());
  const title = `${github} ${release.tag_name}`;
  const assets = release.assets.filter(({ state }) => state === "uploaded");
  const { name, url, digest } = choose(title, assets, pattern);
  const sha256 = given ?? (await publishedSum(name, assets)) ?? /^sha256:([0-9a-f]{64})$/.exec(digest ?? "")?.[1];
  if (!sha256) throw new NotYet(`${title} has no SHA-256 for ${name}. Give one with --sha256.`);

  // The box is given the short-lived link that GitHub redirects to, and never the token.
  const download = await ask(url, "application/octet-stream", "manual");
  const link = download.headers.get("location");
  const input = link
    ? inputOf("its URL", new URL(link, url).href)
    : inputOf(name, Buffer.from(await bytesOf(await checked(download))));
  return { fileName: name, label: `${title} ${name}`, sha256, kind: link ? "url" : "file", input };
}

function choose(title: string, assets: Asset[], pattern?: string): Asset {
  const programs = assets.filter(({ name }) => !NOT_A_PROGRAM.test(name) && !LIST_OF_SUMS.test(name));
  const parts = (pattern ?? "*").split("*").map((part) => part.replace(/[^\w]/g, "\\$&"));
  const found = programs.filter(({ name }) => new RegExp(`^${parts.join(".*")}$`).test(name));
  if (found.length === 1) return found[0]!;
  const names = (list: Asset[]): string => list.map(({ name }) => name).join(", ") || "none";
  if (found.length > 1) throw new UsageError(`Choose one file of ${title} with --asset: ${names(found)}.`);
  throw new NotYet(`${title} has no ${pattern ?? "program"}. Its files: ${names(assets)}.`);
}

/** The build's own checksum comes before GitHub's, which is only of what was uploaded. */
async function publishedSum(file: string, assets: Asset[]): Promise<string | undefined> {
  const list =
    assets.find(({ name }) => name === `${file}.sha256`) ?? assets.find(({ name }) => LIST_OF_SUMS.test(name));
  return list && checksumIn(await bytesOf(await checked(await ask(list.url, "application/octet-stream"))), file);
}

function token(): string | undefined {
  return (process.env.GH_TOKEN || process.env.GITHUB_TOKEN)?.trim();
}

function ask(url: string, Accept: string, redirect: "follow" | "manual" = "follow"): Promise<Response> {
  return get(url, { redirect, headers: { Accept, ...(token() && { Authorization: `Bearer ${token()}` }) } });
}

async function checked(response: Response): Promise<Response> {
  if (response.ok) return response;
  const said = /"message": *"([^"]*)"/.exec(await response.text())?.[1] ?? response.statusText;
  const advice = [401, 403, 429].includes(response.status) ? ` ${token() ? "Check" : "Set"} GH_TOKEN.` : "";
  throw new Error(`GitHub answered HTTP ${response.status} (${said}).${advice}`);
}
