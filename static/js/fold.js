// Finding a name by a few letters. tournaments/people/search.py does the same on the server.

const PLAIN = {
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  þ: "th",
  æ: "ae",
  œ: "oe",
  ı: "i",
  ß: "ss",
  ς: "σ",
};
const SPELT_OUT = { ä: "ae", ö: "oe", ü: "ue", ø: "oe", å: "aa", đ: "dj" };
// The accents of Latin, Greek and Cyrillic. The marks of other scripts are letters.
const ACCENTS = /[\u0300-\u036f]|[\u1ab0-\u1aff]|[\u1dc0-\u1dff]/g;
// The soft hyphen, Arabic's stretching stroke, joiners, direction marks and variation selectors.
const INVISIBLE = /[\u00ad\u0640\u200c-\u200f]|[\ufe00-\ufe0f]/g;
const OPTIONAL_VOWELS = /[\u0591-\u05c7\u064b-\u065f\u0670]/g;
const APOSTROPHES = /['’‘`´ʼʻ]/g;
const TITLES = new Set("dr ddr drs prof professor phd msc bsc mudr judr rndr phdr".split(" "));

// The text in lower case, without accents, and with one space between its words.
export function fold(text) {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(ACCENTS, "")
    .replace(INVISIBLE, "")
    .replace(/[øłđðþæœıßς]/g, (letter) => PLAIN[letter])
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, " ")
    .trim();
}

// Two spellings of each word: without accents, and with its umlauts spelt out. So ü is u or ue.
function spellings(text) {
  const bare = text.replace(APOSTROPHES, "").normalize("NFC").toLowerCase();
  const speltOut = bare.replace(/[äöüøåđ]/g, (letter) => SPELT_OUT[letter]);
  const plainWords = fold(bare).split(" ");
  const speltOutWords = fold(speltOut).split(" ");
  return plainWords.map((plain, index) => [plain, speltOutWords[index]]);
}

// Whether every word of the query is somewhere in the text, in any order.
export function matches(query, text) {
  const written = spellings(text).flat().join(" ");
  const searched = `${fold(text)} ${written} ${written.replace(OPTIONAL_VOWELS, "")}`;
  const isFound = (word) => word.some((spelling) => searched.includes(spelling));

  // An academic title counts only if nothing else was typed.
  const words = spellings(query);
  const untitled = words.filter(([plain]) => !TITLES.has(plain));
  const wanted = untitled.length ? untitled : words;
  return wanted.every(isFound);
}
