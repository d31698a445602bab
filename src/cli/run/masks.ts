import { allSecrets } from "../../secrets/load.js";
import { Secrets } from "../../secrets/secrets.js";
import type { Settings } from "./job.js";

/** Masks every secret that there is. What a step file prints may come before it is known which ones it uses. */
export function maskOf({ flags, secretVariables }: Settings): (text: string) => string {
  return new Secrets(allSecrets({ dir: flags.secretsDir, variables: secretVariables })).maskOutput;
}
