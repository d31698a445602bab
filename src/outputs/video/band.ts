import sharp from "sharp";

export interface Caption {
  /** The first is set in bold. */
  lines: string[];
  tone: keyof typeof GROUNDS;
}

const GROUNDS = { step: "#1c2128", halt: "#8e1519" };
/** About 80 characters go on a line, as in print, whatever the screen's size. */
const WIDTHS_IN_A_LINE = 45;
const SMALLEST_PX = 16;

/**
 * Draws captions in a band that goes under the screen, so that they cover none of it. sharp sets the text, so no
 * ffmpeg needs libass, and no caption passes through a filter's or a subtitle's syntax.
 */
export class Bands {
  private constructor(
    private readonly width: number,
    /** The same for each caption. */
    readonly height: number,
    private readonly texts: ReadonlyMap<Caption, Buffer>,
  ) {}

  static async of(captions: readonly Caption[], width: number): Promise<Bands> {
    const px = pxFor(width);
    const texts = new Map<Caption, Buffer>();
    let tallest = px;
    for (const caption of captions) {
      const [first, ...rest] = caption.lines.map(escapeMarkup);
      const text = `<span foreground="white">${[`<b>${first}</b>`, ...rest].join("\n")}</span>`;
      const { data, info } = await sharp({
        text: { text, font: `sans ${px}`, dpi: 72, width: width - 2 * px, wrap: "word-char", rgba: true, spacing: 2 },
      })
        .png({ compressionLevel: 1 })
        .toBuffer({ resolveWithObject: true });
      texts.set(caption, data);
      tallest = Math.max(tallest, info.height);
    }
    return new Bands(width, 2 * Math.ceil((tallest + 1.2 * px) / 2), texts);
  }

  /** RGB rows. */
  draw(caption?: Caption): Promise<Buffer> {
    const { width, height } = this;
    const px = pxFor(width);
    const input = caption && this.texts.get(caption);
    return sharp({ create: { width, height, channels: 3, background: GROUNDS[caption?.tone ?? "step"] } })
      .composite(input ? [{ input, left: px, top: Math.floor(0.6 * px) }] : [])
      .removeAlpha()
      .raw()
      .toBuffer();
  }
}

function pxFor(width: number): number {
  return Math.max(SMALLEST_PX, Math.round(width / WIDTHS_IN_A_LINE));
}

function escapeMarkup(text: string): string {
  return text.replaceAll(/[\p{Cs}\uFFFE\uFFFF]/gu, "\uFFFD").replaceAll(/[&<>]/g, (char) => `&#${char.charCodeAt(0)};`);
}
