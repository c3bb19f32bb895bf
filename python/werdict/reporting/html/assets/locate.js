// Finds normalized tokens in the text they came from, for a normalizer that reports no positions.
//
// Both are read in step, ignoring case, accents and punctuation. Where the normalizer rewrote
// something ("twenty five" to "25"), reading resumes at the nearest place where they agree again,
// and the words passed over go to the tokens passed over. Only the display depends on this.

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}ー、。，！？]/u;
const WORD_CHARACTER = /[\p{L}\p{N}\p{M}]/u;
const FARTHEST_SKIP = 48;
// The farther away an agreement is, the more characters it takes to rule out chance.
const convincingLength = (skipped) => Math.min(1 + skipped / 2, 12);

const SAME_LETTERS = { "’": "'", ς: "σ", ß: "ss", ı: "i" };

function remembering(compute) {
  const known = new Map();
  return (key) => known.get(key) ?? known.set(key, compute(key)).get(key);
}

const foldCharacter = remembering((character) => {
  const plain = character.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f]/g, "");
  return {
    plain: SAME_LETTERS[plain] ?? plain.replace(/\s/g, " "),
    inWord: WORD_CHARACTER.test(character),
    alone: UNSPACED.test(character),
  };
});

const foldToken = remembering((word) => Array.from(word, (each) => foldCharacter(each).plain).join(""));

/** The folded text and, for each of its units, where it came from and its part in a word. */
function foldText(text) {
  const folded = { text: "", origins: [], inWord: [], startsWord: [] };
  let origin = 0;
  let continues = false;
  for (const character of text) {
    const { plain, inWord, alone } = foldCharacter(character);
    for (let unit = 0; unit < plain.length; unit++) {
      folded.origins.push(origin);
      folded.inWord.push(inWord);
      folded.startsWord.push(inWord && unit === 0 && (alone || !continues));
    }
    folded.text += plain;
    origin += character.length;
    continues = inWord && !alone;
  }
  folded.origins.push(origin);
  return folded;
}

function locate(words, original) {
  const tokens = words.map(foldToken);
  const { text, origins, inWord, startsWord } = foldText(original);

  /** The span of a token that comes next after `from`, with only punctuation passed over. */
  function read(token, from) {
    let start = from;
    let at = from;
    for (let unit = 0; unit < token.length; unit++, at++) {
      for (; text[at] !== token[unit]; at++) {
        if (at >= text.length || inWord[at]) return null;
      }
      if (unit === 0) start = at;
    }
    return [start, at];
  }

  /** As `read`, unless that would leave the rest of a word to no token: "a" is not in "ah". */
  function readWhole(index, from) {
    const found = read(tokens[index], from);
    if (!found || !inWord[found[1]] || startsWord[found[1]]) return found;
    return index + 1 < tokens.length && read(tokens[index + 1], found[1]) ? found : null;
  }

  function agree(index, from, enough) {
    for (let length = 0; index < tokens.length; length += tokens[index++].length) {
      if (length >= enough) return true;
      const found = readWhole(index, from);
      if (!found) return false;
      from = found[1];
    }
    return true;
  }

  /** `from`, then where the words after it start. */
  function stops(from) {
    const found = [from];
    for (let at = from + 1; at <= text.length && found.length <= FARTHEST_SKIP; at++) {
      if (startsWord[at] || at === text.length) found.push(at);
    }
    return found;
  }

  /** How many tokens and words to pass over before the two agree again. */
  function skipsToAgreement(index, ahead) {
    for (let total = 1; total <= FARTHEST_SKIP; total++) {
      for (let wordSkip = Math.min(total, ahead.length - 1); wordSkip >= 0; wordSkip--) {
        const resume = index + total - wordSkip;
        if (resume > tokens.length) break;
        const ended = ahead[wordSkip] === text.length;
        const enough = convincingLength(total);
        if (resume === tokens.length ? ended : agree(resume, ahead[wordSkip], enough)) {
          return [resume - index, wordSkip];
        }
      }
    }
    return [1, Math.min(1, ahead.length - 1)];
  }

  const spans = [];
  let position = 0;
  while (spans.length < tokens.length) {
    const found = readWhole(spans.length, position);
    if (found) {
      spans.push(found);
      position = found[1];
      continue;
    }
    while (position < text.length && !inWord[position]) position++;
    const ahead = stops(position);
    const [tokenSkip, wordSkip] = skipsToAgreement(spans.length, ahead);
    for (let passed = 1; passed <= tokenSkip; passed++) {
      const start = ahead[Math.min(passed - 1, wordSkip)];
      let end = ahead[passed === tokenSkip ? wordSkip : Math.min(passed, wordSkip)];
      while (end > start && !inWord[end - 1]) end--;
      spans.push([start, end]);
    }
    position = ahead[wordSkip];
  }
  return spans.map(([start, end]) => [origins[start], origins[end]]);
}
