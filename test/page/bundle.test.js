import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { test } from 'node:test'
import { en } from '../../client/locales/en.ts'
import { zh } from '../../client/locales/zh.ts'
import { stagePackage } from '../../scripts/build.js'
import { temporaryFolder } from '../support/dsh.js'

test('the bundle is under 100 kB and needs only React from the host', async () => {
  const bundle = fs.readFileSync(path.join(await stagePackage(temporaryFolder('page')), 'lib', 'client.js'))
  assert.ok(bundle.length < 100_000, `${bundle.length} bytes`)
  const required = new Set(String(bundle).match(/(?<=require\(")[^"]+/g))
  assert.deepEqual(required, new Set(['react', 'react/jsx-runtime']))
})

test('both languages fill in the same values', () => {
  const valuesOf = text => new Set(text.match(/\{\w+\}/g))
  for (const word of Object.keys(zh)) assert.deepEqual(valuesOf(en[word]), valuesOf(zh[word]), word)
})
