import { readdirSync, statSync } from "node:fs";
import path from "node:path";
import { execa } from "execa";
import { messageOf } from "../base/errors.js";
import { plural, shellLine } from "../base/text.js";
import { findBrowser } from "../desktop/registry.js";
import { findLanguages } from "../evidence/ocr/recognition/languages.js";
import { installCommand, whyNotRunnable } from "../process/programs.js";
import { loadSecret, type SecretSources } from "../secrets/load.js";

export interface Checked {
  name: string;
  /** `warn` is for what only some commands need. */
  status: "ok" | "warn" | "fail";
  detail: string;
  /** The command that mends it. */
  fix?: string;
}

const ASK = { reject: false, timeout: 10_000, stdin: "ignore" } as const;

type Needed = [program: string, purpose: string, fix: string, lacking: Checked["status"]];

const ON_LINUX: Needed[] = [
  ["Xvfb", "the private display", installCommand("xvfb"), "fail"],
  ["openbox", "its window manager", installCommand("openbox"), "fail"],
  ["dbus-daemon", "its session bus", installCommand("dbus"), "fail"],
  ["sway", "--wayland", installCommand("sway"), "warn"],
];

const PROGRAMS: Needed[] = [
  ...(process.platform === "linux" ? ON_LINUX : []),
  ["ffmpeg", "--record, video and share", installCommand("ffmpeg"), "warn"],
  ["espeak-ng", "--narrate without a key", installCommand("espeak-ng"), "warn"],
  ["git", "cycle", installCommand("git"), "warn"],
  ["claude", "cycle without --agent", "npm install -g @anthropic-ai/claude-code", "warn"],
  ["cap", "share", "xdg-open https://cap.so/download", "warn"],
  ["ssh", "box on another host", installCommand("openssh-client"), "warn"],
];

export function programs(): Checked[] {
  return PROGRAMS.map(([name, purpose, fix, status]) => {
    const why = whyNotRunnable(name, process.env.PATH);
    return why
      ? { name, status, detail: `${why}; needed for ${purpose}`, fix }
      : { name, status: "ok", detail: `for ${purpose}` };
  });
}

export function browser(): Checked {
  try {
    return { name: "browser", status: "ok", detail: `${findBrowser()}, for web journeys` };
  } catch (error) {
    const detail = `${messageOf(error).split(". ")[0]!.replace(/\.$/, "")}; needed for web journeys`;
    return { name: "browser", status: "warn", detail, fix: installCommand("chromium") };
  }
}

/** It agrees with `engines` in package.json. */
export function node(version = process.version): Checked {
  const [major = 0, minor = 0] = version.slice(1).split(".").map(Number);
  const leastMinor = { 20: 19, 22: 12, 23: 2 }[major] ?? (major >= 24 ? 0 : Infinity);
  if (minor >= leastMinor) return { name: "node", status: "ok", detail: version };
  const detail = `${version} is not supported: it takes 20.19, 22.12, 23.2, or a later one of each`;
  return { name: "node", status: "fail", detail, fix: "nvm install 24" };
}

export async function fonts(): Promise<Checked> {
  const { stdout } = await execa("fc-list", [":lang=en", "family"], ASK);
  if (stdout) return { name: "fonts", status: "ok", detail: "installed" };
  return {
    name: "fonts",
    status: "warn",
    detail: "none found, so an app may draw no text",
    fix: installCommand("fontconfig fonts-dejavu-core"),
  };
}

/** What this build of ffmpeg can do. */
export async function ffmpegParts(): Promise<Checked[]> {
  const parts = [
    ["x11grab", "-devices", "x11grab", "--record cannot work"],
    ["libx264", "-encoders", "libx264", "no MP4 can be made"],
    ["libass", "-filters", "subtitles", "cuestep draws its own captions, but this ffmpeg cannot burn in an .srt"],
  ] as const;
  const needed = parts.filter(([name]) => name !== "x11grab" || process.platform === "linux");
  return Promise.all(
    needed.map(async ([name, list, word, loss]): Promise<Checked> => {
      const { stdout = "", failed } = await execa("ffmpeg", ["-hide_banner", list], ASK);
      if (stdout.includes(` ${word} `)) return { name, status: "ok", detail: "in ffmpeg" };
      return {
        name,
        status: "warn",
        detail: failed ? "ffmpeg does not run" : `not in this ffmpeg: ${loss}`,
        fix: installCommand("ffmpeg"),
      };
    }),
  );
}

export function languages(lang: string): Checked[] {
  return lang.split("+").map((code) => {
    const name = `language ${code}`;
    try {
      findLanguages(code, ["steps"]);
      return { name, status: "ok", detail: "installed" };
    } catch (error) {
      const fix = shellLine(["npm", "install", `@tesseract.js-data/${code}`]);
      return { name, status: "fail", detail: messageOf(error).replace(/ Run: .*/, ""), fix };
    }
  });
}

/** The key is never printed, and never sent anywhere. */
export function key(): Checked {
  const name = "TYPESAFE_API_KEY";
  const value = process.env.TYPESAFE_API_KEY?.trim();
  const fix = `export ${name}=YOUR_KEY`;
  if (!value) return { name, status: "warn", detail: "not set, so the embedded judge is used", fix };
  if (/[^!-~]|["']/.test(value))
    return { name, status: "fail", detail: "holds a space, a quote or a character that no key has", fix };
  return { name, status: "ok", detail: "set, so Jev is the judge; not tried against the service" };
}

export function secrets(sources: SecretSources): Checked[] {
  const { dir } = sources;
  const stats = statSync(dir, { throwIfNoEntry: false });
  if (!stats) return [{ name: "secrets", status: "ok", detail: `none in ${dir}` }];
  if (!stats.isDirectory())
    return [
      { name: "secrets", status: "fail", detail: `${dir} is no folder`, fix: shellLine(["mv", dir, `${dir}.old`]) },
    ];
  const names = readdirSync(dir).filter((name) => /^[a-z][a-z\d_]*$/.test(name));
  const faults = names.flatMap((name): Checked[] => {
    const file = path.join(dir, name);
    try {
      loadSecret(name, sources);
      return [];
    } catch (error) {
      const isOpen = /open to other users/.test(messageOf(error));
      const fix = isOpen ? shellLine(["chmod", "600", file]) : `(umask 077 && cat > ${shellLine([file])})`;
      return [{ name: `secret ${name}`, status: "fail", detail: messageOf(error).replace(/ Run chmod.*/, ""), fix }];
    }
  });
  if (stats.mode & 0o022 && process.platform !== "win32")
    faults.push({
      name: "secrets",
      status: "warn",
      detail: `other users can write to ${dir}`,
      fix: shellLine(["chmod", "700", dir]),
    });
  return faults.length > 0
    ? faults
    : [{ name: "secrets", status: "ok", detail: `${plural(names.length, "file")} in ${dir}, for you alone` }];
}
