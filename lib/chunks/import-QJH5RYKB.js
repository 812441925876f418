import {
  readConfigFile
} from "./chunk-NYMPVV46.js";
import {
  withSettings
} from "./chunk-A3XN2II5.js";
import "./chunk-FQ4QP2SE.js";
import {
  endpointWords,
  importWords
} from "./chunk-PPGVCSQK.js";
import {
  local,
  print,
  printJson
} from "./chunk-YK3YYBKF.js";
import {
  planImport
} from "./chunk-AYR4LXM6.js";
import "./chunk-G4GK4JOV.js";
import {
  settle
} from "./chunk-F42VHOIU.js";
import "./chunk-3M2IRLHW.js";
import "./chunk-6OTCA6Q7.js";
import "./chunk-D2JJKB4D.js";
import "./chunk-2LKGFHOE.js";
import "./chunk-6BIL7IQJ.js";
import "./chunk-WSFCRVEQ.js";

// src/cli/import.ts
var importFile = ([path = ""], options) => {
  const file = readConfigFile(path);
  return withSettings(options, async (settings) => {
    const { patch, added, skipped, notes, missing } = planImport(file, settings.current, settings.masked());
    const devicesBefore = settings.current.endpoints.length;
    const saved = added.length > 0 && !options["dry-run"];
    if (saved) await settings.save(patch, { revision: settings.revision });
    const exitCode = added.length === 0 && planImport(file, settle({}).config).added.length === 0 ? 1 : 0;
    if (options.json) {
      printJson({ saved, added: added.map(local), skipped: skipped.map(local), notes: notes.map(local), missing });
      return exitCode;
    }
    for (const item of added) print(saved ? importWords.added(item) : importWords.toAdd(item));
    for (const item of skipped) print(importWords.skipped(item));
    for (const item of notes) print(importWords.note(item));
    print(saved ? endpointWords.saved(settings.file) : importWords.unchanged);
    if (saved && settings.current.endpoints.length > devicesBefore) print(importWords.stopOldBridge);
    return exitCode;
  });
};
export {
  importFile
};
