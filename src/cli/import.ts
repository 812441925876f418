import { planImport } from '../bridge/import.ts'
import { settle } from '../config/index.ts'
import { endpointWords, importWords } from '../messages/cli.ts'
import { readConfigFile } from './config-file.ts'
import type { Action } from './options.ts'
import { withSettings } from './plugin.ts'
import { local, print, printJson } from './terminal.ts'

export const importFile: Action = ([path = ''], options) => {
  const file = readConfigFile(path)
  return withSettings(options, async settings => {
    const { patch, added, skipped, notes, missing } = planImport(file, settings.current, settings.masked())
    const devicesBefore = settings.current.endpoints.length
    const saved = added.length > 0 && !options['dry-run']
    if (saved) await settings.save(patch, { revision: settings.revision })
    // A template's placeholder beside good servers is normal. A file with nothing usable in it is not.
    const exitCode = added.length === 0 && planImport(file, settle({}).config).added.length === 0 ? 1 : 0
    if (options.json) {
      printJson({ saved, added: added.map(local), skipped: skipped.map(local), notes: notes.map(local), missing })
      return exitCode
    }
    for (const item of added) print(saved ? importWords.added(item) : importWords.toAdd(item))
    for (const item of skipped) print(importWords.skipped(item))
    for (const item of notes) print(importWords.note(item))
    print(saved ? endpointWords.saved(settings.file) : importWords.unchanged)
    if (saved && settings.current.endpoints.length > devicesBefore) print(importWords.stopOldBridge)
    return exitCode
  })
}
