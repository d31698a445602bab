import { isIP } from "node:net";
import { BadValue } from "../base/errors.js";

function matching(pattern: RegExp, advice: string): (text: string) => string {
  return (text) => {
    if (!pattern.test(text)) throw new BadValue(advice);
    return text;
  };
}

export const boxName = matching(
  /^[a-z0-9]+([_-][a-z0-9]+)*$/,
  "Docker takes small letters and digits, joined by - or _, such as my-app.",
);
/** ssh puts it in a user's ProxyCommand unquoted. It may be empty, as CI systems write a variable that is not set. */
export const destination = matching(/^(\w[\w.@:/%[\]+-]*)?$/, "Give an ssh destination, such as me@my-box.");
export const machineName = matching(/^[a-z][a-z0-9-]*$/, "Give small letters, digits and -, such as my-app-cua.");
export const gigabytes = matching(/^[1-9]\d*GB$/, "Give whole gigabytes, such as 4GB.");
export const secretName = matching(/^[a-z][a-z0-9_]*$/, "Give it as a step file does, without the $: user_password.");
export const programName = matching(/^[^./\p{Cc}][^/\p{Cc}]*$/u, "Give a file name with no / and no leading dot.");
export const repository = matching(/^\w[\w-]*\/(?!\.+$)[\w.-]+$/, "Give owner/name.");
export const jobId = matching(/^[0-9a-f]+$/, "Give the id that `box run` or `box status` printed.");
const packageName = matching(
  /^[a-z0-9][a-z0-9+.-]*[a-z0-9+](:\w+)?$/,
  "Give Debian package names, such as libgtk-3-0.",
);
const hostName = matching(/^[a-z0-9][a-z0-9.-]*$/i, "Give NAME or NAME=ADDRESS, such as api.my-tailnet.ts.net.");

export function sha256(text: string): string {
  const parse = matching(/^[0-9a-f]{64}$/, "Give 64 hexadecimal digits.");
  return parse(text.toLowerCase().replace(/^sha256:/, ""));
}

export function port(text: string): number {
  if (!/^[1-9]\d*$/.test(text) || Number(text) > 65_535) throw new BadValue("Give a port, up to 65535.");
  return Number(text);
}

export function pathInArchive(text: string): string {
  if (text && !text.startsWith("/") && !text.split("/").includes("..")) return text;
  throw new BadValue("Give a path inside the archive, such as my-app/bin/my-app.");
}

export function packages(text: string, earlier: string[] = []): string[] {
  return [
    ...earlier,
    ...text
      .trim()
      .split(/[\s,]+/)
      .map(packageName),
  ];
}

export interface Pin {
  name: string;
  /** Without one, the tailnet is asked. An empty one unpins the name. */
  address?: string;
}

export function pins(text: string, earlier: Pin[] = []): Pin[] {
  const [name = "", address] = text.split(/=(.*)/s);
  if (address && !isIP(address)) throw new BadValue(`${address} is not an IP address.`);
  return [...earlier, { name: hostName(name), address }];
}

export function variables(text: string, earlier: string[] = []): string[] {
  return [...earlier, matching(/^[a-z_]\w*(=|$)/i, "Give NAME or NAME=VALUE.")(text)];
}
