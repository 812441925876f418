// src/cli/terminal.ts
var { LC_ALL, LC_MESSAGES, LANG } = process.env;
var systemLocale = () => process.platform === "win32" ? Intl.DateTimeFormat().resolvedOptions().locale : "";
var locale = LC_ALL || LC_MESSAGES || LANG || systemLocale();
var LANGUAGE = /^zh/i.test(locale) ? "zh" : "en";
var pick = (zh, en) => ({ zh, en })[LANGUAGE];
var local = (text) => text[LANGUAGE];
var Stop = class extends Error {
  exitCode = 1;
  constructor(zh, en) {
    super(pick(zh, en));
  }
};
var UsageError = class extends Stop {
  exitCode = 2;
};
var harmless = (text) => text.replace(/[^\P{Cc}\n\t]/gu, "");
function print(text) {
  process.stdout.write(`${harmless(text)}
`);
}
function warn(text) {
  process.stderr.write(`${harmless(text)}
`);
}
function printJson(value) {
  process.stdout.write(`${JSON.stringify(value, null, 2)}
`);
}
var WIDE = /[\p{Script=Han}\u3000-\u30ff\uff00-\uff60]/gu;
var widthOf = (text) => text.length + (text.match(WIDE)?.length ?? 0);
function printTable(rows) {
  const cells = rows.map((row) => row.map((cell) => cell.replace(/\s+/g, " ")));
  const width = (column) => Math.max(...cells.map((row) => widthOf(row[column] ?? "")));
  const widths = cells[0]?.map((_, column) => width(column)) ?? [];
  for (const row of cells) {
    const padded = row.map((cell, column) => cell + " ".repeat((widths[column] ?? 0) - widthOf(cell)));
    print(padded.join("  ").trimEnd());
  }
}

export {
  pick,
  local,
  Stop,
  UsageError,
  print,
  warn,
  printJson,
  printTable
};
