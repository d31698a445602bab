/** The options that `run` and `launch` share. */
export interface CommonOptions {
  /** Attach to this X display, such as ":99". Default: `CUESTEP_DISPLAY`, or else a private one. */
  display?: string;
  /** Drive the desktop of the Cua computer-server at this URL. Default: `CUESTEP_CUA`. */
  cua?: string;
  /** Drive the VNC server at this HOST:PORT, with the app running there. Default: `CUESTEP_VNC`. */
  vnc?: string;
  /** Use this machine's own desktop, keyboard and mouse. */
  native?: boolean;
  /** The private screen's size. Default: "1440x1080". */
  size?: string | { width: number; height: number };
  /** The private screen has this many pixels, each way, for one that `size` counts. Default: 1. */
  scale?: number;
  /** Run the app on a private Wayland compositor, with no X server. */
  wayland?: boolean;
  /** Fail what is flaky, and an action that has no effect on its cues. */
  strict?: boolean;
  /** Default: ~/.config/cuestep/secrets. */
  secretsDir?: string;
  /** Values for secrets, by name. They count as `CUESTEP_SECRET_*` variables do, so a secret's file comes first. */
  secrets?: Record<string, string>;
  /** Ends whatever is under way, as Ctrl-C does. */
  signal?: AbortSignal;
}
