import { UsageError } from "../../base/errors.js";

/** The server's URL, with no final slash. It is printed and logged, so it may hold no key. */
export function cuaAddress(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !["http:", "https:"].includes(url.protocol)) {
    throw new UsageError("--cua takes the http or https URL of a Cua computer-server, such as http://127.0.0.1:8000.");
  }
  if (url.username || url.password || url.search || url.hash) {
    throw new UsageError(
      "The URL of --cua may hold no user, password or query. Set CUA_API_KEY and CUA_CONTAINER_NAME.",
    );
  }
  return url.origin + url.pathname.replace(/\/+$/, "");
}
