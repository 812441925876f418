const MARKS = /[点點杠](?= ?[a-z\d])|[横橫斜]杠|下[划劃][线線]|\b(?:dot|dash|underscore|slash)\b(?= [a-z\d])/gi
const FILLER = /^(?:[这那]个|the )|(?:[这那]个)?文件$| file$/gi

/** A file's name as it was spoken, without the words for its punctuation: "session 点 js" gives "session js". */
export function writtenFileName(said: string): string {
  return said.trim().replace(FILLER, '').replace(MARKS, ' ').replace(/\s+/g, ' ').trim()
}
