// Turns what a part of the page shows into words that a voice can say. The page supplies the words for signs.
"use strict";

const wordingOf = (() => {
  const WORDS = Object.fromEntries(
    [...document.getElementById("aloud-words").content.children].map((each) => [each.dataset.for, each.textContent.trim()]));
  const SIGNS = new RegExp(`[${Object.keys(WORDS).filter((key) => key.length === 1).join("")}]`, "g");
  const UNSAID = '[aria-hidden="true"], .unseen, .working, kbd, input, mphantom, #aloud';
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
    return words.replace(/(?<=[\dx)]) (\S) (?=[\d(−])/g, (_, sign) => ` ${usual[sign] ?? sign} `);
  }

  function shown(node) {
    if (node.nodeType === Node.TEXT_NODE) return node.data.replace(/\s+/g, " ");
    if (node.nodeType !== Node.ELEMENT_NODE || node.matches(UNSAID) || !node.getClientRects().length) return "";
    if (node.localName === "math") return ` ${maths(node)} `;
    let words = [...node.childNodes].map(shown).join("");
    if (node.matches(".bar")) words = words.replace(/(\d+)\s*\/\s*(\d+)/, (_, value, most) => phrase("bar", { value, most }));
    if (node.matches(".hint, .sign")) words = words.replace(/(\d+)–(\d+)/g, (_, least, most) => phrase("range", { least, most }));
    if (node.matches(".as-typed")) words = withBrackets(withUsualSigns(words));
    // A long turn's sentences run together on the page, but not in speech.
    return node.matches("p") || getComputedStyle(node).display !== "inline" ? PAUSE + words + PAUSE : words;
  }

  // A voice would take 3/4 for a date.
  function typedFraction(typed) {
    const [top, bottom, year] = typed.split("/");
    return year ? typed : phrase("fraction", { top, bottom });
  }

  return (element) => shown(element)
    .replace(/_{2,}/g, "□")
    .replace(/[\d□]+(\/[\d□]+)+/g, typedFraction)
    .replace(SIGNS, (sign) => ` ${WORDS[sign]} `)
    .split(PAUSE)
    .map((piece) => piece.replace(/\s+/g, " ").replace(/ ([,.?])/g, "$1").trim())
    .filter(Boolean)
    .reduce((said, piece) => (said ? `${said}${/[.,:;!?…]$/.test(said) ? "" : ","} ${piece}` : piece), "");
})();
