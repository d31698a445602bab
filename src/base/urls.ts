export function isWebUrl(text: string): boolean {
  return /^(https?|file):\/\//i.test(text) && URL.canParse(text);
}

/** A URL as a message or a log may have it: with no password, query or fragment, since those can hold a key. */
export function plainUrl(url: string): string {
  if (!URL.canParse(url)) return url;
  const { protocol, host, pathname } = new URL(url);
  return isWebUrl(url) ? `${protocol}//${host}${pathname}` : protocol;
}

export function portOf(url: string): number {
  const { port, protocol } = new URL(url);
  return Number(port || (protocol === "https:" ? 443 : 80));
}

/** Whether a URL has the origin of `first`. For a file, that is its folder. */
export function isSameSite(url: string, first: string): boolean {
  if (!URL.canParse(url)) return false;
  const { href, origin } = new URL(url);
  return first.startsWith("file:") ? href.startsWith(new URL(".", first).href) : origin === new URL(first).origin;
}
