/** A file that a toolkit's process has mapped, and how to turn that toolkit's tree on. */
const ADVICE: [library: RegExp, advice: string][] = [
  [/libtk\d/, "Tk has none. Use text, `row`, `inOrder` or a snapshot"],
  [
    /libjvm\.so/,
    "For Java, install libatk-wrapper-java-jni, and leave JAVA_TOOL_OPTIONS out of the app's env. An app that is running already needs -Djavax.accessibility.assistive_technologies=org.GNOME.Accessibility.AtkWrapper",
  ],
  [/icudtl\.dat/, "For Chromium or Electron, start it with ACCESSIBILITY_ENABLED=1 and --force-renderer-accessibility"],
  [/libQt\dGui/, "For Qt, start it with QT_LINUX_ACCESSIBILITY_ALWAYS_ON=1"],
  [/libgtk-4/, "For GTK 4, start it with GTK_A11Y unset. If it never stops drawing, set GSK_RENDERER=cairo"],
  [/libgtk-3/, "For GTK 3, start it with NO_AT_BRIDGE unset"],
  [
    /libgtk-x11-2/,
    "For GTK 2, install libgail-common and libatk-adaptor, and start it with GTK_MODULES=gail:atk-bridge",
  ],
];

const IN_GENERAL =
  "GTK, Qt, Chromium, Swing and LibreOffice have one; Tk and apps that draw their own widgets have none";

/** Why an app has no tree, and what to do about it. `maps` lists the files that its processes have mapped. */
export function howToTurnOn(maps: string): string {
  const advice = ADVICE.find(([library]) => library.test(maps))?.[1] ?? IN_GENERAL;
  return `the app publishes no accessibility tree. ${advice}`;
}
