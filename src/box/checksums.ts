/** The SHA-256 that a checksum file gives for `name`. It reads the GNU and BSD forms, and a bare checksum. */
export function checksumIn(bytes: Uint8Array, name: string): string | undefined {
  // Windows PowerShell's `>` writes UTF-16.
  const text = new TextDecoder(bytes[0] === 0xff ? "utf-16le" : "utf-8").decode(bytes);
  if (/^[0-9a-f]{64}( +\*?-)?$/i.test(text.trim())) return text.trim().slice(0, 64).toLowerCase();
  const sums = text.split(/\r\n|\n|\r/).flatMap((line) => {
    const gnu = /^\s*\\?(?<sum>[0-9a-f]{64})(?: [ *]?|\t)(?<file>.+)$/i.exec(line);
    const { sum, file } =
      (gnu ?? /^\\?SHA2?-?256 ?\((?<file>.+)\) ?= (?<sum>[0-9a-f]{64})\s*$/i.exec(line))?.groups ?? {};
    const listed = line.startsWith("\\") ? file?.replaceAll("\\\\", "\\") : file;
    const isIt = [listed, listed?.trim()].some((each) => each === name || each?.endsWith(`/${name}`));
    return sum && isIt ? [sum.toLowerCase()] : [];
  });
  // Two folders may each hold a file of that name.
  return new Set(sums).size === 1 ? sums[0] : undefined;
}
