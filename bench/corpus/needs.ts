import { execa } from "execa";

/** Throws unless the Debian packages are installed, naming those that are not. */
export async function requirePackages(packages: readonly string[]): Promise<void> {
  const { stdout = "" } = await execa("dpkg-query", ["-W", "-f=${db:Status-Status} ${Package}\n", ...packages], {
    reject: false,
  });
  const missing = packages.filter((name) => !stdout.split("\n").includes(`installed ${name}`));
  if (missing.length > 0) throw new Error(`The benchmark needs more packages: apt-get install ${missing.join(" ")}`);
}
