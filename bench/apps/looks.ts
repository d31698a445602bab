import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { RealApp } from "./list.js";

/** A theme, a font and a scale, as each toolkit is told of them. */
export interface Look {
  name: string;
  font: string;
  points: number;
  /** GTK and Swing round it down. */
  scale: number;
  gtk: string;
  qt: string;
  swing: "metal.Metal" | "nimbus.Nimbus";
  isDark?: boolean;
  isSubpixel?: boolean;
}

// prettier-ignore
export const LOOKS: readonly Look[] = [
  { name: "plain", font: "DejaVu Sans", points: 10, scale: 1, gtk: "Adwaita", qt: "fusion", swing: "metal.Metal" },
  { name: "breeze", font: "Noto Sans", points: 10, scale: 1, gtk: "Breeze", qt: "breeze", swing: "nimbus.Nimbus", isSubpixel: true },
  { name: "dark", font: "Cantarell", points: 11, scale: 1, gtk: "Adwaita:dark", qt: "adwaita", swing: "metal.Metal", isDark: true },
  { name: "small", font: "Liberation Sans", points: 9, scale: 1, gtk: "Greybird", qt: "windows", swing: "nimbus.Nimbus", isSubpixel: true },
  { name: "double", font: "Inter", points: 10, scale: 2, gtk: "Arc", qt: "fusion", swing: "metal.Metal" },
  { name: "material", font: "Roboto", points: 10, scale: 1.5, gtk: "Materia-dark", qt: "plastique", swing: "nimbus.Nimbus", isDark: true },
];

export const LOOK_PACKAGES = `fonts-dejavu-core fonts-noto-core fonts-cantarell fonts-liberation fonts-inter
  fonts-roboto-unhinted adwaita-icon-theme breeze-icon-theme breeze-gtk-theme greybird-gtk-theme arc-theme
  materia-gtk-theme kde-style-breeze adwaita-qt adwaita-qt6 qt5-style-plugins libqt5svg5 at-spi2-core
  libatk-wrapper-java-jni`.split(/\s+/);

export function scaleOf({ toolkit }: RealApp, { scale }: Look): number {
  return toolkit === "qt" || toolkit === "chromium" ? scale : Math.floor(scale);
}

export function variablesOf(app: RealApp, look: Look): Record<string, string> {
  const scale = String(scaleOf(app, look));
  const java = [`-Dsun.java2d.uiScale=${scale}`, `-Dswing.defaultlaf=javax.swing.plaf.${look.swing}LookAndFeel`];
  if (look.name !== "plain") java.push(`-Dawt.useSystemAAFontSettings=${look.isSubpixel ? "lcd" : "on"}`);
  return {
    GDK_SCALE: String(Math.floor(look.scale)),
    GSK_RENDERER: "cairo",
    ...(app.toolkit !== "gtk4" && { GTK_THEME: look.gtk }),
    ADW_DEBUG_COLOR_SCHEME: look.isDark ? "prefer-dark" : "prefer-light",
    QT_SCALE_FACTOR: scale,
    QT_STYLE_OVERRIDE: look.qt,
    QT_FONT_DPI: String(Math.round((96 * look.points) / 9)),
    SAL_USE_VCLPLUGIN: "gtk3",
    _JAVA_OPTIONS: java.join(" "),
  };
}

const DOCUMENTS = {
  "notes.txt": "Call the supplier on 4 March.\nOrder 110 blue mugs, and 7 teapots.\n",
  "prices.py":
    'RATE = 0.19\n\n\ndef total(net):\n    return round(net * (1 + RATE), 2)\n\n\nprint("Total", total(41))\n',
  "stock.csv": "Item,Count,Price\nTeapot,7,18.75\nBlue mug,110,8.50\nTray,0,4.10\n",
  "Invoices 2024/list-1.txt": "",
};

/** Writes a look's settings, and a few documents to open. */
export function furnish(home: string, { font, points, isSubpixel }: Look): void {
  const gtk = `[Settings]\ngtk-font-name=${font} ${points}\ngtk-enable-animations=0\ngtk-cursor-blink=0\n`;
  const files = {
    ...DOCUMENTS,
    ".config/gtk-3.0/settings.ini": gtk,
    ".config/gtk-4.0/settings.ini": gtk,
    ".config/fontconfig/fonts.conf": `<fontconfig>
      <alias binding="strong"><family>sans-serif</family><prefer><family>${font}</family></prefer></alias>
      <match target="font"><edit name="rgba"><const>${isSubpixel ? "rgb" : "none"}</const></edit></match></fontconfig>`,
    ".config/libreoffice/4/user/registrymodifications.xcu": `<oor:items xmlns:oor="http://openoffice.org/2001/registry">
      <item oor:path="/org.openoffice.Office.Common/Misc"><prop oor:name="ShowTipOfTheDay"><value>false</value></prop></item>
      </oor:items>`,
  };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(home, name)), { recursive: true });
    writeFileSync(path.join(home, name), text);
  }
}
