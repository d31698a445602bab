import path from "node:path";

/** An unmodified Debian app. `~/` in its command is the home, which has the files of `looks.ts`. */
export interface RealApp {
  name: string;
  command: string[];
  packages: string[];
  toolkit: "gtk3" | "gtk4" | "qt" | "swing" | "libreoffice" | "chromium";
}

function app(toolkit: RealApp["toolkit"], line: string, debianPackage?: string): RealApp {
  const command = line.split(" ");
  return { name: path.basename(command[0]!), command, packages: [debianPackage ?? command[0]!], toolkit };
}

function office(name: string): RealApp {
  const command = ["soffice", `--${name}`, "--norestore", "--nologo"];
  return { name, command, packages: [`libreoffice-${name}`, "libreoffice-gtk3"], toolkit: "libreoffice" };
}

function javaDemo(name: string): RealApp {
  const command = ["/usr/bin/java", "-jar", `/usr/share/doc/openjdk-17-jre-headless/demo/jfc/${name}/${name}.jar`];
  return { name: name.toLowerCase(), command, packages: ["openjdk-17-demo"], toolkit: "swing" };
}

function chromium(name: string, page: string, ...packages: string[]): RealApp {
  const flags = [
    // It opens only its own pages, and refuses to start as root with its sandbox.
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ...["--test-type", "--no-first-run", "--disable-gpu", "--password-store=basic", "--force-renderer-accessibility"],
    ...["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
    "--host-resolver-rules=MAP * ~NOTFOUND",
  ];
  return { name, command: ["chromium", ...flags, page], packages: ["chromium", ...packages], toolkit: "chromium" };
}

/** These train the line finder, and their mistakes may guide a change. */
export const TUNING_APPS: readonly RealApp[] = [
  app("gtk3", "mousepad ~/notes.txt"),
  app("gtk3", "geany ~/prices.py"),
  app("gtk3", "gedit ~/notes.txt"),
  app("gtk3", "gnumeric ~/stock.csv"),
  app("gtk3", "galculator"),
  app("gtk3", "thunar"),
  app("gtk3", "meld ~/notes.txt ~/prices.py"),
  app("gtk3", "gtk3-widget-factory", "gtk-3-examples"),
  app("gtk4", "gtk4-widget-factory", "gtk-4-examples"),
  app("gtk4", "gnome-calculator --mode=programming"),
  app("gtk4", "gnome-text-editor ~/notes.txt"),
  app("qt", "keepassxc"),
  app("qt", "sqlitebrowser"),
  app("qt", "featherpad ~/prices.py"),
  app("qt", "kate ~/prices.py"),
  app("qt", "kolourpaint"),
  app("qt", "speedcrunch"),
  app("qt", "/usr/lib/qt6/bin/designer", "designer-qt6"),
  app("swing", "jedit ~/prices.py"),
  javaDemo("Font2DTest"),
  javaDemo("FileChooserDemo"),
  office("calc"),
  office("draw"),
  chromium("chromium", "file:///usr/share/doc/base-passwd/users-and-groups.html"),
  app("qt", "qterminal -e cat"),
  office("impress"),
  app("gtk3", "pluma ~/notes.txt"),
  app("gtk3", "abiword"),
  app("gtk3", "homebank"),
  app("gtk3", "mate-calc"),
  app("gtk3", "xournalpp"),
  app("gtk3", "xfce4-terminal --disable-server -x cat"),
  app("gtk4", "gnome-clocks"),
  app("gtk4", "gtk4-demo", "gtk-4-examples"),
  app("qt", "kcalc"),
  app("qt", "okular"),
  app("qt", "pcmanfm-qt"),
  app("qt", "qpdfview"),
  app("qt", "texworks ~/notes.txt"),
  app("qt", "/usr/lib/qt6/bin/linguist", "linguist-qt6"),
  { name: "logisim", command: ["/usr/bin/java", "-jar", "/usr/bin/logisim"], packages: ["logisim"], toolkit: "swing" },
  javaDemo("Metalworks"),
  office("writer"),
  office("math"),
  chromium("chromium-files", "file:///usr/share/common-licenses/"),
  app("gtk3", "xarchiver"),
  app("gtk3", "atril"),
  app("qt", "lximage-qt"),
  app("gtk3", "caja --no-desktop"),
  app("gtk3", "engrampa"),
  app("gtk3", "eom"),
  app("gtk3", "bluefish ~/notes.txt"),
  app("gtk3", "qalculate-gtk"),
  app("gtk3", "easytag"),
  app("gtk3", "ristretto"),
  app("gtk3", "lxterminal -e cat"),
  app("gtk3", "grisbi"),
  app("gtk4", "/usr/games/gnome-chess", "gnome-chess"),
  app("gtk4", "gnome-calendar"),
  app("qt", "gwenview"),
  app("qt", "kid3-qt"),
  app("qt", "texmaker"),
  app("qt", "kdiff3 ~/notes.txt ~/prices.py"),
  app("qt", "okteta ~/notes.txt"),
  app("qt", "kfind"),
  app("qt", "librecad"),
  app("qt", "/usr/games/kmines", "kmines"),
  javaDemo("SwingSet2"),
  javaDemo("Stylepad"),
  office("base"),
  chromium("chromium-faq", "file:///usr/share/doc/debian/FAQ/index.en.html", "debian-faq"),
  app("gtk3", "gthumb"),
  app("gtk3", "mate-terminal --disable-factory -x cat"),
  app("qt", "ark"),
  app("qt", "juffed ~/prices.py"),
  app("gtk3", "nemo"),
  app("gtk3", "geeqie"),
  app("gtk3", "glabels-3", "glabels"),
  app("gtk3", "planner"),
  app("gtk3", "gnome-genius"),
  app("gtk3", "cherrytree"),
  app("gtk3", "gucharmap"),
  app("gtk3", "pdfarranger"),
  app("gtk3", "/usr/games/sol", "aisleriot"),
  app("gtk3", "osmo"),
  app("gtk4", "ghex ~/notes.txt"),
  app("gtk4", "nautilus"),
  app("qt", "deepin-calculator"),
  app("qt", "dolphin"),
  app("qt", "konsole -e cat"),
  app("qt", "kmplot"),
  app("qt", "kcachegrind"),
  app("qt", "lokalize"),
  app("qt", "xca"),
  app("qt", "lyx"),
  app("qt", "kompare ~/notes.txt ~/prices.py"),
  app("qt", "focuswriter"),
  app("qt", "kcharselect"),
  javaDemo("SampleTree"),
  javaDemo("Notepad"),
  javaDemo("TableExample"),
  { ...office("writer"), name: "writer-web", command: ["soffice", "--web", "--norestore", "--nologo"] },
  chromium("chromium-reference", "file:///usr/share/debian-reference/ch02.en.html", "debian-reference-en"),
  app("gtk3", "glade"),
  app("qt", "qelectrotech"),
  app("qt", "/usr/games/kpat", "kpat"),
];

/** The benchmark reports on these. Once an app's mistakes have guided a change, it moves to the list above. */
export const HELD_OUT_APPS: readonly RealApp[] = [
  app("gtk3", "gnote"),
  app("gtk3", "zim"),
  app("gtk3", "shotwell"),
  app("gtk3", "poedit"),
  app("gtk3", "scite ~/prices.py"),
  app("gtk3", "xfce4-dict"),
  app("gtk3", "drawing"),
  app("gtk3", "psppire", "pspp"),
  app("gtk3", "/usr/games/gnome-mahjongg", "gnome-mahjongg"),
  app("gtk3", "/usr/games/tali", "tali"),
  app("gtk3", "diffuse ~/notes.txt ~/prices.py"),
  app("gtk3", "mate-dictionary", "mate-utils"),
  app("gtk4", "gnome-logs"),
  app("gtk4", "baobab"),
  app("qt", "kalzium"),
  app("qt", "kig"),
  app("qt", "kbruch"),
  app("qt", "kturtle"),
  app("qt", "kwordquiz"),
  app("qt", "krename"),
  app("qt", "pencil2d"),
  app("qt", "kcolorchooser"),
  app("qt", "kbackup"),
  app("qt", "feathernotes"),
  app("qt", "tiled"),
  app("qt", "diffpdf"),
  app("qt", "/usr/games/kiriki", "kiriki"),
  app("qt", "photoflare"),
  javaDemo("J2Ddemo"),
  app("swing", "jaxe"),
  app("swing", "weka"),
  { ...office("writer"), name: "start-center", command: ["soffice", "--norestore", "--nologo"] },
  chromium("chromium-guide", "file:///usr/share/doc/maint-guide/html/index.en.html", "maint-guide"),
  app("gtk3", "gummi"),
  app("qt", "lxqt-archiver"),
];
