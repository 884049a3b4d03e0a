/** Escapes text for TeX, without needing a package or a particular font encoding. */

/** @type {(pairs: string, spell: (name: string) => string) => [string, string][]} */
const table = (pairs, spell) =>
  pairs.split(" ").map((pair) => [[...pair][0], spell([...pair].slice(1).join(""))]);

const SPELLINGS = new Map([
  ...[..."#$%&_{}"].map((each) => /** @type {[string, string]} */ ([each, `\\${each}`])),
  ...table(
    "\\textbackslash ^textasciicircum ~textasciitilde <textless >textgreater |textbar",
    (name) => `\\${name}{}`,
  ),
  ...table("ßss øo ØO æae ÆAE œoe ŒOE łl ŁL ıi …dots £pounds €texteuro", (name) => `\\${name}{}`),
  ...table("-- `` ''", (same) => `{${same}}`),
  ...table("–-- —--- ‘` ’' “`` ”'' \u00a0~ \u2009\\, \u202f\\,", (spelt) => `{${spelt}}`),
  ['"', "\\texttt{\\char34}"],
  ...table(
    "αalpha βbeta γgamma δdelta εvarepsilon ζzeta ηeta θtheta ιiota κkappa λlambda μmu µmu νnu ξxi πpi ρrho σsigma " +
      "ςvarsigma τtau υupsilon φvarphi ϕphi χchi ψpsi ωomega ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΦPhi ΨPsi " +
      "ΩOmega ‖| ·cdot ⋅cdot ×times ±pm ≤le ≥ge ≠ne ≈approx ∞infty √surd ℓell ←leftarrow →rightarrow ↑uparrow " +
      "↓downarrow ∑sum ●bullet ▲triangle ▼bigtriangledown ◆diamond ▶triangleright ◀triangleleft ✦star ⧓bowtie",
    (name) => `$\\${name}$`,
  ),
  ...table("−- ✚+ °^\\circ ½\\frac12 ■\\vcenter{\\hbox{\\rule{1ex}{1ex}}}", (maths) => `$${maths}$`),
]);
const ACCENTS = new Map(
  table(
    "\u0300` \u0301' \u0302^ \u0303~ \u0304= \u0306u \u0307. \u0308\" \u030ar \u030bH \u030cv \u0327c",
    String,
  ),
);
const PIECE = /(?=[₀-₉ᵢⱼ⁰¹²³⁴-⁹⁺⁻ⁿᵈ])([₀-₉ᵢⱼ]*)([⁰¹²³⁴-⁹⁺⁻ⁿᵈ]*)|([\u{1d434}-\u{1d467}]+)|./gsu;

/** @param {string} text */
const plain = (text) => text.normalize("NFKC").replace("−", "-");

/** @type {(character: string) => string | undefined} */
function spelling(character) {
  if (SPELLINGS.has(character)) return SPELLINGS.get(character);
  if (/[ -~]/.test(character)) return character;
  const [letter, mark, more] = character.normalize("NFD");
  return /[A-Za-z]/.test(letter) && ACCENTS.has(mark) && !more
    ? `\\${ACCENTS.get(mark)}{${letter}}`
    : undefined;
}

/** @type {(text: string, onUnknown: (character: string) => void) => string} */
export const asTex = (text, onUnknown) =>
  text.normalize("NFC").replace(PIECE, (piece, lowered, raised, italic) => {
    if (italic) return `$${plain(italic)}$`;
    if (raised || lowered) return `$${lowered && `_{${plain(lowered)}}`}${raised && `^{${plain(raised)}}`}$`;
    const spelt = spelling(piece);
    if (!spelt) onUnknown(piece);
    // XeTeX and LuaTeX take any character that their font has.
    return (
      spelt ??
      `\\ifdefined\\Umathchar\\char"${piece.codePointAt(0)?.toString(16).toUpperCase()}\\relax\\else?\\fi{}`
    );
  });
