import { execaSync } from "execa";

/** Makes the workspace a git repository with all that is in it committed, and gives a function that runs git there. */
export function repository(ws, ignored = "") {
  const git = (...args) => execaSync("git", args, { cwd: ws.dir, env: ws.env, extendEnv: false }).stdout;
  ws.write(".gitignore", `/tmp\n/home\n${ignored}`);
  git("init", "--quiet");
  git("config", "user.name", "tester");
  git("config", "user.email", "tester@example.com");
  git("add", "--all");
  git("commit", "--quiet", "--message", "First");
  return git;
}
