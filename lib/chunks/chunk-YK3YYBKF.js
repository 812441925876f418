// src/cli/terminal.ts
var { LC_ALL, LC_MESSAGES, LANG } = process.env;
var systemLocale = () => process.platform === "win32" ? Intl.DateTimeFormat().resolvedOptions().locale : "";
var locale = LC_ALL || LC_MESSAGES || LANG || systemLocale();
var LANGUAGE = /^zh/i.test(locale) ? "zh" : "en";
var local = (words) => typeof words === "string" ? words : words[LANGUAGE];
var harmless = (text) => text.replace(/[^\P{Cc}\n\t]/gu, "");
function print(words) {
  process.stdout.write(`${harmless(local(words))}
`);
}
function warn(words) {
  process.stderr.write(`${harmless(local(words))}
`);
}
function printJson(value) {
  process.stdout.write(`${JSON.stringify(value, null, 2)}
`);
}
var WIDE = /[\p{Script=Han}\u3000-\u30ff\uff00-\uff60]/gu;
var widthOf = (text) => text.length + (text.match(WIDE)?.length ?? 0);
function printTable(rows) {
  const cells = rows.map((row) => row.map((cell) => local(cell).replace(/\s+/g, " ")));
  const width = (column) => Math.max(...cells.map((row) => widthOf(row[column] ?? "")));
  const widths = cells[0]?.map((_, column) => width(column)) ?? [];
  for (const row of cells) {
    const padded = row.map((cell, column) => cell + " ".repeat((widths[column] ?? 0) - widthOf(cell)));
    print(padded.join("  ").trimEnd());
  }
}
function printLogEntry({ time, level, text, device, server, outcome, durationMs }, show = warn) {
  const about = [device, server].filter((name) => name && !text.en.includes(` ${name}:`)).map((name) => `[${name}] `);
  const call = outcome ? ` (${outcome}, ${durationMs} ms)` : "";
  show(`${new Date(time).toISOString()} ${level.padEnd(5)} ${about.join("")}${local(text)}${call}`);
}

export {
  local,
  print,
  warn,
  printJson,
  printTable,
  printLogEntry
};
