"""What the training lines say. Much of it is random, so that the model reads what is there, not what is likely."""
import gettext
import random
import re
import string

# Each character that Tesseract's English lacks, and the one that it is most like.
ADDED = dict(zip("àáâãäåçèêëìíîïñòóôõöøùúûüßæœÀÁÂÄÅÇÈÉÊÍÑÓÖØÚÜ^`×•¿¡±µ÷",
                 "aaaaaacéééiiiinoooooouuuuBeeAAAAACEEEINOOOUU~'x*?i+u+"))
KNOWN = set(string.ascii_letters + string.digits + string.punctuation + " é€£¥¢©®°§«»—™") | set(ADDED)
# A cue does not tell these apart, so the model need not.
PLAIN = str.maketrans({"‘": "'", "’": "'", "“": '"', "”": '"', "–": "-", "−": "-", "…": "...", "·": "•", "●": "•"})
ENDINGS = "txt pdf png jpg json csv md html js ts py c h cpp log xml yml zip tar.gz svg db conf sh odt xlsx mp3".split()
ENDINGS += "jpeg gif ogg ppm eps webp".split()
FOLDERS = "usr bin lib etc var tmp home opt srv mnt dev share local src docs lib64 run media Documents".split()
UNITS = "B kB KB MB GB KiB MiB GiB ms s min h px pt mm cm m km g kg ml L % °C Hz x items AM PM".split()
SHORT_CAPITALS = "OK OK OK OK Ok ON OFF On OS OR NO TO OF GO ID IO US".split()
NAMED_KEYS = "Del Ins Tab Up Left PgUp Home Return".split()
KEYS = """sin cos tan sinh asin ln log log10 exp abs mod x! n! |x| 1/x x= +/- ± 00 000 AC CE C MC MR MS M+ M- EE Ans
    Re Im Deg Rad Hex Bin Oct AND XOR << >> <= >= != 1:1 a(x) f(x) (x) x2 x3 e^x 10^x""".split()
ENCODINGS = "UTF-8 UTF-16 UTF-16LE ISO-8859-1 ISO-8859-15 KOI8-R ASCII CRLF LF INS OVR A4 RGB SHA-1 MD5 IPv6".split()
LONE = string.digits * 2 + string.ascii_letters + "/" * 9 + "00++==××÷\\*%#?!$€£~(())[]{}<>&@,,;^"
LOOKALIKES = "iljtf aceos bhk mnr uvwy dgpq".split()
pick, between, chance = random.choice, random.randint, lambda share: random.random() < share


def label_of(text):
    return " ".join(text.translate(PLAIN).split())


def is_known(text):
    return bool(text.strip()) and set(label_of(text)) <= KNOWN


def first_known(make):
    """A word of known letters may have an unknown one in capitals."""
    while not is_known(text := make()):
        pass
    return text


def messages(root, language):
    """Real programs' strings, as pairs of English and a translation."""
    for path in sorted((root / "usr/share/locale" / language).glob("*/*.mo")):
        with path.open("rb") as file:
            catalog = gettext.GNUTranslations(file)._catalog
        for pair in catalog.items():
            if isinstance(pair[0], str) and pair[0]:
                yield [re.sub(r"_|<.*?>|.*\x04", "", text) for text in pair]


def digits(least, most):
    # A doubled digit is easily read as one.
    return "".join(random.choices(pick([string.digits] * 5 + ["1117", "0689", "3568"]), k=between(least, most)))


def amount():
    whole = f"{int(digits(1, pick([2, 3, 4, 4, 7]))):,}"
    text = pick([whole, whole, whole.replace(",", "")]) + pick([f".{digits(2, 2)}"] * 4 + [f".{digits(1, 3)}", ""])
    if chance(0.12):
        return text.translate(str.maketrans(".,", ",.")) + pick(["", " €"])
    return pick(["", "", "", "", "", "$", "$", "€", "€", "£", "-", "-", "−", "+", "-$", "¥"]) + text


def figure():
    def two():
        return digits(2, 2)

    return pick([
        amount, amount, amount, amount,
        lambda: digits(1, 2), lambda: digits(1, 2), lambda: digits(1, 7),
        lambda: pick("--/.").join(pick([[f"20{two()}", two(), two()], [two(), two(), digits(4, 4)]])),
        lambda: ":".join([digits(1, 2)] + [two() for _ in range(pick([1, 1, 2]))]),
        lambda: f"{digits(1, 3)}{pick(['', '.' + digits(1, 2)])}{pick([' ', ' ', ''])}{pick(UNITS)}",
        lambda: f"{digits(1, 3)}%",
        lambda: pick(["", "v"]) + ".".join(digits(1, 3) for _ in range(between(2, 4))),
        lambda: pick(["#{}", "#{}", "({})", "[{}]", "{}.", "{},", "{}/" + two(), "{} × " + two()]).format(digits(1, 4)),
        lambda: pick(string.ascii_uppercase) + digits(1, 2),
        lambda: pick(["0x{:x}", "0x{:02X}", "#{:06x}"]).format(random.getrandbits(pick([8, 8, 16, 24]))),
        lambda: f"{digits(1, 2)}{pick('..,:')} {digits(1, 3)}{pick(['', '', 'x' + two()])}",
    ])()


def shortcut():
    modifiers = pick(["Ctrl+", "Ctrl+", "Alt+", "Shift+", "Ctrl+Shift+", "Shift+Ctrl+", "Ctrl+Alt+", "Ctrl-"])
    function_key = f"F{pick([1, 1, 11, between(1, 12), between(1, 12)])}"
    key = pick([*string.ascii_uppercase, *"IILOO0011+-=,./[]", *[function_key] * 8, *NAMED_KEYS])
    return pick([modifiers + key] * 5 + [function_key])


def scramble():
    alphabet = pick([
        string.ascii_lowercase, string.ascii_uppercase, string.ascii_letters + string.digits, "0123456789abcdef",
        string.ascii_uppercase + string.digits + "-", string.ascii_lowercase + string.punctuation, sorted(KNOWN),
        "iiljtfrnmhuvwyceoa",
    ])
    return "".join(random.choices(alphabet, k=between(1, 10)))


def at_times_misspelt(word):
    if not chance(0.12):
        return word
    at = random.randrange(len(word))
    alike = next((group for group in LOOKALIKES if word[at] in group), string.ascii_lowercase)
    return word[:at] + pick(pick([alike, string.ascii_lowercase])) + word[at + 1:]


class Texts:
    def __init__(self, root):
        def usable(texts):
            return sorted({" ".join(text.split()) for text in texts if is_known(text)})

        def dictionary(name):
            return [word for word in (root / "usr/share/dict" / name).read_text().split() if len(word) < 11]

        self.english = usable(english for english, _ in messages(root, "fr"))
        self.foreign = usable(text for code in "fr de es pt it sv da ca".split() for _, text in messages(root, code))
        self.usual = re.findall(r"\b[a-z]{3,9}\b", " ".join(self.english))
        self.usual += sorted(set(self.usual)) * 10
        self.rare = usable(word for word in dictionary("american-english") if "'" not in word)
        # Many fonts draw "I" and "l" alike, and an underline can hide the tail of a "g". Only spelling tells then.
        self.with_i = [word.capitalize() for word in self.rare if re.match("[iI][^aeiou]", word)]
        self.with_l = [word for word in self.rare + sorted(set(self.usual)) * 5 if re.match("l[aeiou]", word)]
        self.ending_in_l = [word for word in self.usual if word.endswith("l")]
        self.acronyms = sorted(set(re.findall(r"\b[A-Z]{2,5}\b", " ".join(self.english))))
        self.with_tails = [word for word in self.usual if re.search("[gpy].*[gjpqy]", word)]
        # With no tall letter, a word is scaled up until its small letters are as tall as capitals.
        self.low = [word for word in self.rare + sorted(set(self.usual)) if re.fullmatch("[^A-Zbdfhklt]{2,5}", word)]
        abroad = " ".join(self.foreign).split() + dictionary("french") + dictionary("spanish") + dictionary("ngerman")
        by_letter = {letter: [] for letter in [*ADDED, "é"] if letter.islower()}
        for word in usable(word for word in abroad if not word.isascii() and len(word) < 11):
            for letter in by_letter.keys() & word:
                by_letter[letter].append(word)
        self.accented = [words for words in by_letter.values() if len(words) > 20] + [by_letter["é"]] * 4
        self.capitals = [word.capitalize() for words in self.accented for word in words if not word[0].isascii()]

    def word(self):
        return at_times_misspelt(pick(self.usual if chance(0.55) else self.rare))

    def cased(self, word):
        return pick([word] * 9 + [word.capitalize()] * 9 + [word.upper()] * 2)

    def file(self):
        stems = [self.word().lower() for _ in range(between(1, 2))] + [digits(1, 3)] * chance(0.4)
        return "".join(stem + pick("__--.") for stem in stems)[:-1] + "." + pick(ENDINGS)

    def path(self):
        parts = [at_times_misspelt(pick(FOLDERS)) if chance(0.6) else self.word() for _ in range(between(1, 3))]
        path = pick(["/"] * 6 + ["", "~/", "./", "C:/"]) + "/".join(parts + [self.file()] * chance(0.4))
        return path.replace("/", "\\") if path.startswith("C:") else path

    def address(self):
        host = f"{self.word().lower()}.{pick(['com', 'org', 'net', 'io', 'de', 'co.uk'])}"
        return pick([f"{self.word().lower()}@{host}"] * 2 + [f"https://{host}/", f"{self.word()}@{self.word()}:~$"])

    def code(self):
        form = pick(["{}({})", "{} = {};", "{}[{}]", "--{}={}", '"{}": {},', "<{}>{}", "{} | {}", "{} * {}", "{} - {}",
                     "{} + {}", "{} / {}", "{} & {}", "Ctrl+{1}", "{}_{}", "{{{}, {}}}", "`{}` {}", "{} — {}",
                     "{} • {}", "$ {} -{}", "{} > {}", "'{}' {}", "{}; {}", "-rw-r--r-- {1}", "drwxr-xr-x {1}",
                     "_{{}} {}", "{}, , {}", "\\{}{{{}}}"])
        return form.format(self.word(), pick([self.word, figure, lambda: pick(string.ascii_letters)])())

    def message(self, source, most):
        words = re.sub(r"%[\d.$l]*[a-z]", lambda _: pick([figure, self.word])(), pick(source)).split()
        start = random.randrange(len(words)) if len(words) > most and chance(0.5) else 0
        return " ".join(words[start:start + most])

    def token(self):
        return pick([
            figure, figure, lambda: self.cased(self.word()), lambda: self.cased(self.word()),
            lambda: self.cased(self.word()) + pick(":::::,..?!;…"),
            lambda: self.cased(pick(pick(self.accented))),
            lambda: self.cased(self.word()) if chance(0.7) else pick(string.ascii_uppercase) + digits(1, 1),
        ])()

    def numbered(self):
        """Such as "Sheet1", "vda1" and "Layer 1", among words that end in an "l"."""
        stem = pick([self.word(), self.word(), "".join(random.choices(string.ascii_lowercase, k=between(2, 3)))])
        number = pick(["1"] * 5 + ["0", "10", "11", digits(1, 1), digits(1, 2)])
        return self.cased(pick([stem + number] * 3 + [f"{stem} {number}", pick(self.ending_in_l)]))

    def notice(self):
        """As in an About dialog."""
        years = pick(["-", "–", ", ", " - "]).join(str(between(1995, 2030)) for _ in range(between(1, 2)))
        name = " ".join(self.word().capitalize() for _ in range(between(1, 2)))
        return f"{pick(['Copyright ', ''])}{pick(['© '] * 4 + ['©', '(c) ', '(C) '])}{years} {name}"

    def bracketed(self):
        opening, closing = pick(["()"] * 6 + ["[]", "“”", "“”", "‘’", "‘’", '""', "''", "<>", "«»"])
        inner = pick([self.token, self.word, figure, self.status, lambda: pick(string.ascii_uppercase)])()
        return f"{pick(['', *[self.cased(self.word()) + ' '] * 3])}{opening}{inner}{closing}"

    def status(self):
        """As in a status bar, or a list of languages."""
        locale = "{}{}{}".format("".join(random.choices(string.ascii_lowercase, k=2)), pick("-_"),
                                 "".join(random.choices(string.ascii_uppercase, k=2)))
        value = pick([pick(ENCODINGS), locale, digits(1, 2), digits(1, 1) + pick(":,/") + digits(1, 2)])
        return pick(["", self.word().capitalize() + pick([": ", " ", ". "])]) + value

    def link(self):
        return " ".join([pick(self.usual).capitalize(), *random.sample(self.with_tails, between(1, 2))])

    def everyday(self):
        return first_known(pick([self.line, *[lambda: self.message(self.english, between(1, 4))] * 2,
                                 lambda: f"{self.cased(self.word())} {self.word()}"]))

    def line(self):
        kinds = [
            (22, figure),
            (22, lambda: " ".join(self.token() for _ in range(between(1, 3)))),
            (18, lambda: self.message(self.english, between(1, 4))),
            (2, lambda: self.message(self.english, 12)),
            (2, lambda: self.message(self.foreign, 3)),
            (6, lambda: self.cased(pick(pick(self.accented)))),
            (1, lambda: pick(self.capitals)),
            (5, lambda: self.cased(self.word()) + pick(["", ":"])),
            (1, lambda: pick(["O'", "D'", "Mc", "I ", "A ", "I'm "]) + self.word().capitalize()),
            (1, lambda: pick([*string.ascii_letters, *string.digits * 4, "OK", "No", "•" * between(3, 12)])),
            (5, lambda: pick(LONE)),
            (3, lambda: pick([str.capitalize, str.capitalize, str])(self.word()) + self.word().capitalize()),
            (2, lambda: pick(KEYS)), (1.5, self.notice), (3, self.bracketed), (3, self.status),
            (2, lambda: self.message(self.english, 2).rstrip(".…") + pick(["...", "…"]) + pick(["", " " + shortcut()])),
            (3, self.numbered), (2.5, shortcut),
            (2, lambda: pick(["{0}", "{0} {1}", "{1} {0}"]).format(pick(self.acronyms), self.cased(self.word()))),
            (1.5, lambda: self.message(self.english, 3).upper()),
            (2, lambda: pick(["{0}", "{0} {1}", "{0} {1}", "{1} {0}"]).format(pick(self.with_i), self.token())),
            (4, lambda: self.cased(self.word()) + pick("    ---/_") + pick(self.with_l)),
            (2, lambda: pick(SHORT_CAPITALS)),
            (1.5, lambda: pick(pick([ENDINGS, self.low]))),
            (1.5, lambda: f"{digits(1, 2)},{pick(['', ' '])}{digits(3, 3)}.{digits(2, 2)}"),
            (2, lambda: self.word().capitalize() + pick("trfk") + pick([":", ":", ""])),
            (7, self.file), (6, self.path), (2, self.address), (4, self.code),
            (7, lambda: " ".join(scramble() for _ in range(between(1, 2)))),
        ]
        shares, makers = zip(*kinds)
        return first_known(lambda: random.choices(makers, shares)[0]().strip())
