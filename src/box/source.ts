import { createHash } from "node:crypto";
import { createReadStream, existsSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { unescape } from "node:querystring";
import { pipeline } from "node:stream/promises";
import { UsageError } from "../base/errors.js";
import { checksumIn } from "./checksums.js";
import { inputOf, type Input } from "./host.js";
import { bytesOf, get } from "./web.js";

/** A release binary, ready to be handed to box-install. */
export interface Source {
  fileName: string;
  /** Says where it is from. It is printed and stored, so it holds no key. */
  label: string;
  sha256: string;
  kind: "file" | "url";
  input: Input;
}

/** Stands for a checksum that a dry run does not look up. */
export const UNKNOWN_SUM = "SHA256";

/** With no checksum given or beside it, the file's own still shows that it arrived whole. */
export async function fromFile(file: string, given?: string): Promise<Source> {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) throw new UsageError(`There is no file ${file}. For a release's tag, add --github owner/name.`);
  if (!stats.isFile()) throw new UsageError(`${file} is not a file. Pack a folder with tar, and add --bin.`);
  const fileName = path.basename(file);
  const beside = `${file}.sha256`;
  let sha256 = given;
  if (!sha256 && existsSync(beside)) {
    sha256 = checksumIn(readFileSync(beside), fileName);
    if (!sha256) throw new UsageError(`${beside} has no SHA-256 for ${fileName}.`);
  }
  if (!sha256) {
    const hash = createHash("sha256");
    await pipeline(createReadStream(file), hash);
    sha256 = hash.digest("hex");
  }
  const input = { about: JSON.stringify(file), open: () => createReadStream(file) };
  return { fileName, label: fileName, sha256, kind: "file", input };
}

export async function fromUrl(text: string, given: string | undefined, dryRun: boolean): Promise<Source> {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !["http:", "https:"].includes(url.protocol)) throw new UsageError("Give an http or https URL.");
  const fileName = unescape(path.posix.basename(url.pathname));
  const label = url.origin + url.pathname;
  const sha256 = given ?? (dryRun ? UNKNOWN_SUM : await publishedSum(url, fileName));
  if (!sha256) throw new UsageError(`${label}.sha256 gives no SHA-256 for ${fileName}. Give one with --sha256.`);
  return { fileName, label, sha256, kind: "url", input: inputOf("the URL", url.href) };
}

async function publishedSum(
  { origin, pathname, search, username, password }: URL,
  name: string,
): Promise<string | undefined> {
  const login = Buffer.from(unescape(`${username}:${password}`)).toString("base64");
  const headers: Record<string, string> = username ? { Authorization: `Basic ${login}` } : {};
  const response = await get(`${origin}${pathname}.sha256${search}`, { headers });
  return response.ok ? checksumIn(await bytesOf(response), name) : undefined;
}
