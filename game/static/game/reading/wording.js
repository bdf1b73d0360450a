// Turns what a part of the page shows into words that a voice can say. The page supplies the words for signs.
"use strict";

// Words in another language are put between these two signs, after that language's code and a colon.
const [FOREIGN, HOME] = ["\u0002", "\u0003"];

// Each piece of a wording, with its language unless that is the page's.
function byLanguage(wording) {
  return wording.split(new RegExp(`[${FOREIGN}${HOME}]`))
    .map((piece, at) => (at % 2 ? [piece.slice(piece.indexOf(":") + 1), piece.slice(0, piece.indexOf(":"))] : [piece, ""]))
    .map(([words, language]) => [words.replace(/^[\s,]+|\s+$/g, ""), language])
    .filter(([words]) => /[\p{L}\p{N}]/u.test(words));
}

const wordingOf = (() => {
  const WORDS = Object.fromEntries(
    [...document.getElementById("aloud-words").content.children].map((each) => [each.dataset.for, each.textContent.trim()]));
  const SIGNS = new RegExp(`[${Object.keys(WORDS).filter((key) => key.length === 1).join("")}]`, "g");
  const UNSAID = '[aria-hidden="true"], .unseen, .working, kbd, input:not([data-part]), mphantom, #aloud, .enlarge';
  const PAUSE = "\n";

  const phrase = (name, parts) => ` ${WORDS[name].replace(/\{(\w+)\}/g, (_, part) => parts[part].trim())} `;
  const isSimple = (words) => /^[−\s]*[\p{L}\d.,□]+\s*$/u.test(words);
  const grouped = (words) => (isSimple(words) ? words : `(${words})`);

  function raised(base, power) {
    const sign = { 2: "²", 3: "³", "∘": "°", "°": "°", "′": "′" }[power.trim()];
    return sign ? base + sign : phrase("power", { base, power: grouped(power) });
  }

  function fraction(element, top, bottom) {
    if (element.getAttribute("linethickness") === "0") return `${top}, ${bottom}`; // a column, as in n choose k
    return phrase(isSimple(top) && isSimple(bottom) ? "fraction" : "long-fraction", { top, bottom });
  }

  // A whole number beside a fraction of whole numbers, as in 1½.
  function row(element, parts) {
    const children = [...element.children];
    const isPart = (each) => each?.localName === "mfrac" && /^\d+$/.test(each.textContent);
    return parts.reduce((said, words, at) => {
      const isMixed = isPart(children[at]) && children[at - 1]?.localName === "mn";
      return isMixed ? phrase("mixed", { whole: said, fraction: words }) : `${said} ${words}`;
    }, "").replace(/(\d) +([.,]) +(?=\d)/g, "$1$2");
  }

  function maths(element) {
    if (element.matches(UNSAID)) return "";
    if (!element.children.length) return element.textContent.replace(/^[·⋅∗]$/, "×").replace(/^\/$/, "÷");
    const parts = [...element.children].map(maths);
    const [first = "", second = "", third = ""] = parts;
    switch (element.localName) {
      case "mfrac": return fraction(element, first, second);
      case "msup": return raised(first, second);
      case "msub": return phrase("index", { base: first, index: second });
      case "msubsup": return raised(phrase("index", { base: first, index: second }), third);
      case "msqrt": return `√${grouped(row(element, parts))}`;
      case "mroot": return phrase("root", { inside: grouped(first), index: second });
      case "mtable": case "mtr": return parts.join(", ");
      default: return row(element, parts);
    }
  }

  // Brackets around a sum change its meaning, and a voice passes over them. Those around a remark do not matter.
  function withBrackets(words) {
    const innermost = /\(([^()]*[+−×÷][^()]*)\)/;
    const said = words.replace(innermost, (_, inside) => phrase("brackets", { inside }));
    return said === words ? said : withBrackets(said);
  }

  // German sums are written 6 · 7 and 42 : 6, which a voice takes for punctuation.
  function withUsualSigns(words) {
    const division = WORDS["written-division"].replace(/\{\w+\}|\s/g, "");
    const usual = { "·": "×", [division]: "÷" };
    return words.replace(/([\dx)]) (\S)(?= [\d(−])/g, (_, before, sign) => `${before} ${usual[sign] ?? sign}`);
  }

  // Blanks and sums are still said in the page's own words.
  function inItsLanguage(words, element) {
    const language = element.closest("[lang]").lang;
    const isOwn = language.split("-")[0] === document.documentElement.lang.split("-")[0];
    if (isOwn || !/[\p{L}\p{N}]/u.test(words)) return words;
    return words.split(/(_{2,})/).map((piece, at) => (at % 2 ? piece : `${FOREIGN}${language}:${piece}${HOME}`)).join("");
  }

  const optionsOf = (list) => [...list.options].map((each) => inItsLanguage(each.text, list)).join(PAUSE);

  function shown(node) {
    if (node.nodeType === Node.TEXT_NODE) return inItsLanguage(node.data.replace(/\s+/g, " "), node.parentElement);
    if (node.nodeType !== Node.ELEMENT_NODE || node.matches(UNSAID)) return "";
    if (!node.getClientRects().length && !node.closest(".heard")) return "";
    if (node.matches("[data-part]")) return " □ ";
    if (node.matches("img, [role=img]")) return PAUSE + (node.getAttribute("alt") ?? node.getAttribute("aria-label") ?? "") + PAUSE;
    if (node.localName === "math") return ` ${maths(node)} `;
    let words = [...node.childNodes].map(shown).join("");
    if (node.matches(".bar")) words = words.replace(/(\d+)\s*\/\s*(\d+)/, (_, value, most) => phrase("bar", { value, most }));
    if (node.matches(".hint, .sign")) words = words.replace(/(\d+)–(\d+)/g, (_, least, most) => phrase("range", { least, most }));
    if (node.matches(".as-typed")) words = withBrackets(withUsualSigns(words));
    // A long turn's sentences run together on the page, but not in speech.
    return node.matches("p") || getComputedStyle(node).display !== "inline" ? PAUSE + words + PAUSE : words;
  }

  // A voice would take 3/4 for a date. 2023/24 is a school year.
  function typedFraction(typed) {
    const [top, bottom, year] = typed.split("/");
    const isTwoYears = /^(1[0-9]|20)\d\d$/.test(top) && bottom.length > 1 && String(Number(top) + 1).endsWith(bottom);
    if (isTwoYears && !year) return phrase("range", { least: top, most: String(Number(top) + 1) });
    return year ? typed : phrase("fraction", { top, bottom });
  }

  const inOwnWords = (words) => words
    .replace(/_{2,}/g, "□")
    .replace(/[\d□]+(\/[\d□]+)+/g, typedFraction)
    .replace(SIGNS, (sign) => ` ${WORDS[sign]} `);

  // A gap's own list is read after the text, unless the page shows the same words in a bank.
  function listed(list) {
    const banked = [...list.form.querySelectorAll("[data-option]")].map((each) => each.dataset.option);
    const isBanked = [...list.options].every((each) => !each.value || banked.includes(each.value));
    return isBanked ? "" : list.getAttribute("aria-label") + PAUSE + optionsOf(list);
  }

  return (element) => (element.matches("select") ? listed(element) : shown(element))
    .replace(new RegExp(`${HOME}${FOREIGN}[\\w-]+:`, "g"), (joint, at, words) => (words.lastIndexOf(joint.slice(1), at) === words.lastIndexOf(FOREIGN, at) ? "" : joint))
    .replace(new RegExp(`(^|${HOME})[^${FOREIGN}]*`, "g"), inOwnWords)
    .split(PAUSE)
    .map((piece) => piece.replace(/\s+/g, " ").replace(/ ([,.?])/g, "$1").trim())
    .filter(Boolean)
    .reduce((said, piece) => (said ? `${said}${/[.,:;!?…]\u0003?$/.test(said) ? "" : ","} ${piece}` : piece), "");
})();
