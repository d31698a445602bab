import { appEnvironment } from "../environment.js";
import type { RemoteDesktop } from "./relay.js";

/** These describe the runner's machine, shell or tools, and would mislead an app on another. */
const OF_THIS_MACHINE =
  /^(LC_|LD_|DYLD_|SSH_|TERM|NODE_|NPM_|PYTHON|CUA_|GTK_|GDK_|QT_|_)|(PATH|_PROXY)$|^(LANG|LANGUAGE|USER|LOGNAME|HOSTNAME|SHLVL|CONTAINER_NAME|CUESTEP_CUA)$|^CUESTEP_(SCOPE_|APP$)/i;
const PATH_OR_LOGIN = /^[/~]|^[A-Za-z]:\\|:\/\/[^/]*@/;

/** The server's environment, cleaned as for a local app, with those of the runner's variables that can travel. */
export function remoteEnvironment({ env, folder }: RemoteDesktop, own: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const travelling = Object.entries(own).filter(
    ([name, value = ""]) => !OF_THIS_MACHINE.test(name) && !PATH_OR_LOGIN.test(value),
  );
  return {
    ...appEnvironment({ ...env, ...Object.fromEntries(travelling) }, "linux"),
    DISPLAY: env.DISPLAY,
    XAUTHORITY: env.XAUTHORITY,
    HOME: `${folder}/home`,
    XDG_RUNTIME_DIR: `${folder}/run`,
    TMPDIR: `${folder}/tmp`,
  };
}
