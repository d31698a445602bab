import { execa } from "execa";

/** The end-to-end tests run the compiled command, as users do. */
export default async function build() {
  if (!process.env.CUESTEP_IS_BUILT) await execa("npm", ["run", "--silent", "build"], { stdio: "inherit" });
}
