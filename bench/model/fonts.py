"""The fonts that the model learns from.

The families of the held-out part (Clear Sans, PT, Oxygen, Manrope, Caladea and JetBrains Mono) and their other cuts
must stay out of these lists.
"""
import os
import re
import subprocess
from collections import defaultdict


def names(text):
    return [name.strip() for name in text.split(",")]


# What desktops and browsers use unless told otherwise.
COMMON = names("""DejaVu Sans, DejaVu Sans Mono, DejaVu Serif, Liberation Sans, Liberation Serif, Liberation Mono,
    Cantarell, Noto Sans, Open Sans, Roboto, Inter, Inter Display, Lato, Carlito, Nimbus Sans, Noto Serif, Noto Mono,
    Source Sans Pro, Fira Sans, IBM Plex Sans, Noto Sans Display, Tahoma""")
# What Debian's toolkits and browsers fall back on.
DEFAULTS = COMMON[:9]
OTHERS = names("""Andika, Anonymous Pro, Archiv0, Arvo, Atkinson Hyperlegible, B612, Bitter, C059,
    CMU Bright, CMU Sans Serif, Cabin Condensed, Cascadia Cod3, Chivo, Comic Neue, Cooper Hewitt, Crimson Pro,
    Cuprum, Dosis, Doulos SIL, Droid Sans, Droid Serif, Fantasque Sans Mono, Fira Code, Fira Mono, FreeMono,
    FreeSans, FreeSerif, Go, Go Mono, Hack, Heuristica, Hind Madurai, IBM Plex Mono, IBM Plex Sans Condensed,
    IBM Plex Serif, Inconsolata, Inconsolatazi4, Inria Sans, Inria Serif, Iwona, Karla, KpSans, Kurier,
    League Mono, League Spartan, Lexend Deca, Liberation Sans Narrow, Libertinus Sans, Libertinus Serif,
    Libre Baskerville, Libre Franklin, M PLUS 1, M PLUS 1 Code, M PLUS 2, Merriweather, Merriweather Sans,
    Mint Spirit, Monoid, Montserrat, Mukta, Nimbus Mono PS, Nimbus Roman, Noto Sans Mono, Nunito, Overlock, P052,
    Play, Quattrocento Sans, Quicksand, Raleway, Roboto Condensed, Roboto Mono, Roboto Serif, Rosario,
    STIX Two Text, Sora, Source Code Pro, Source Serif Pro, Spectral, TeX Gyre Heros, Tuffy, URW Bookman,
    URW Gothic, VL Gothic, VL PGothic, WenQuanYi Micro Hei, XCharter, erewhon, mononoki""")
# With their sizes in pixels. xterm's default is the first.
BITMAPS = [("Fixed", 13)] * 10 + [
    ("Fixed", 14), ("Fixed", 15), ("Fixed", 18), ("Fixed", 20), ("Terminus", 12), ("Terminus", 14), ("Terminus", 16),
    ("Helvetica", 12), ("Helvetica", 14), ("Lucida", 12), ("LucidaTypewriter", 12), ("Courier", 14), ("Times", 14),
]
# Only the line finder is shown these scripts. Their families have no Latin letters.
SCRIPTS = re.compile(r"/NotoSans(Arabic|Hebrew|Thai|Devanagari)-(Regular|Bold)\.ttf$")
# Old formats, small capitals, and the wider cuts of Fixed that would be chosen over xterm's.
UNWANTED = re.compile(r"\.(pfb|t1|fon)$|SC|/[78]x13")
FOLDERS = ["fonts", "wine/fonts", "texmf/fonts/opentype", "texlive/texmf-dist/fonts"]


def configure(path, folders):
    dirs = "".join(f"<dir>{folder}</dir>" for folder in folders)
    path.write_text(f"<fontconfig>{dirs}<cachedir>{path.parent}/font-cache</cachedir></fontconfig>")
    os.environ["FONTCONFIG_FILE"] = str(path)


def use_only_ours(work):
    """Makes them the only fonts that this process sees, since Pango ranks every font each time it loads one."""
    chosen = work / "fonts"
    if not chosen.exists():
        configure(work / "all-fonts.conf", [work / "root/usr/share" / folder for folder in FOLDERS])
        pattern = ["-f", "%{family[0]}|%{scalable}|%{weight}|%{file}\n", ":charset=21-7e e9"]
        files = defaultdict(set)
        for line in subprocess.check_output(["fc-list", *pattern], text=True).splitlines():
            family, scalable, weight, file = line.split("|")
            from_light_to_bold = not weight.isdigit() or 50 <= int(weight) <= 200
            if from_light_to_bold and not UNWANTED.search(file):
                files[family, scalable == "True"].add(file)
        wanted = [(family, True) for family in COMMON + OTHERS] + [(family, False) for family, _ in BITMAPS]
        chosen.mkdir()
        scripts = {str(file) for file in (work / "root/usr/share/fonts").rglob("*.ttf") if SCRIPTS.search(str(file))}
        for at, file in enumerate(sorted(scripts.union(*(files[key] for key in wanted)))):
            (chosen / f"{at}-{os.path.basename(file)}").symlink_to(file)
    configure(work / "chosen-fonts.conf", [chosen])
