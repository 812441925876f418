// src/search/words.ts
var GAP = "";
var BREAK = "";
var MATCH_MARK = "";
var UNSPACED = "[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}]";
var CHARACTER = new RegExp(UNSPACED, "u");
var RUN = new RegExp(`${UNSPACED}+`, "gu");
var PAUSE_BETWEEN = new RegExp(`(?<=${UNSPACED})(?=[，。！？；：、,.!?;:\\n][^\\p{L}\\p{N}]{0,8}${UNSPACED})`, "gu");
var TERM = new RegExp(`${UNSPACED}+|[[\\p{L}\\p{N}\\p{M}]--${UNSPACED}]+`, "gv");
var PASSAGE = /[\s\S]{1,2000}(?:[\s。，]|$)|[\s\S]{1,2000}/gu;
var LONGEST_QUERY = 200;
var SHORTEST_PREFIX = 4;
var AROUND = { chinese: [15, 35], latin: [40, 90] };
var spaced = (text) => text.replace(RUN, (run) => `${GAP}${[...run].join(GAP)}${GAP}`);
function* passagesOf(text) {
  for (const [passage] of text.matchAll(PASSAGE)) {
    yield spaced(passage.replace(/[^\P{Cc}\n]|\ue000/gu, " ").replace(PAUSE_BETWEEN, BREAK));
  }
}
function queriesOf(words) {
  const terms = words.slice(0, LONGEST_QUERY).normalize("NFKC").match(TERM) ?? [];
  const isLatin = (term = "") => /^[a-z]+$/i.test(term);
  const queries = terms.map((term, at) => {
    if (!isLatin(term)) return `"${spaced(term)}"`;
    const [before, after] = [terms[at - 1], terms[at + 1]];
    const spellings = [term, isLatin(before) && before + term, isLatin(after) && term + after];
    return spellings.flatMap((word) => word ? `"${word}"${word.length < SHORTEST_PREFIX ? "" : "*"}` : []).join(" OR ");
  });
  return [...new Set(queries)];
}
function restored(passage) {
  return passage.replaceAll(GAP, "").replaceAll(BREAK, "");
}
function excerptOf(marked) {
  const at = marked.indexOf(MATCH_MARK);
  const text = marked.replaceAll(MATCH_MARK, "");
  const [before, after] = AROUND[CHARACTER.test(text.slice(Math.max(0, at - 20), at + 20)) ? "chinese" : "latin"];
  const sentenceEnd = /[。！？\n]|[.!?]\s/;
  const lead = text.slice(0, at).split(sentenceEnd).at(-1) ?? "";
  const [tail = ""] = text.slice(at).split(sentenceEnd);
  const start = lead.length > before ? `…${lead.slice(-before).replace(/^[\w\udc00-\udfff]+/, "")}` : lead;
  const end = tail.length > after ? `${tail.slice(0, after).replace(/(?<=\W)\w+$|[\ud800-\udbff]$/, "")}…` : tail;
  return (start + end).replace(/`|\*\*|^\s*(?:[#>*-]+\s)+/g, "").replace(/\s+/g, " ").trim();
}

export {
  MATCH_MARK,
  passagesOf,
  queriesOf,
  restored,
  excerptOf
};
