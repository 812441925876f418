import assert from 'node:assert/strict'
import { test } from 'node:test'
import { isSecretPath } from '../../src/core/secrets/files.ts'
import { answerFor, grants } from '../../src/dshapi/capabilities/requests.ts'

test('secret files are known in any spelling, and ordinary ones are not mistaken for them', () => {
  const secret = [
    '.env',
    'a/.Env.Production',
    'prod.env',
    '.envrc',
    'C:\\p\\.env.',
    'C:\\p\\.env::$DATA',
    '.SSH/config',
    'tls/server.KEY',
  ]
  for (const path of [
    ...secret,
    'id_rsa',
    '.npmrc',
    '.git/config',
    '.aws/credentials',
    'secrets.yaml',
    '.zsh_history',
  ]) {
    assert.equal(isSecretPath(path), true, path)
  }
  for (const path of [
    '.env.example',
    'id_rsa.pub',
    'src/env.ts',
    'keyboard.ts',
    'src/secrets.ts',
    '.gitignore',
    '.github/ci.yml',
    'HISTORY.md',
  ]) {
    assert.equal(isSecretPath(path), false, path)
  }
})

test('a question that asks for permission is granted by its approving label or by free text', () => {
  const options = [{ label: 'Allow' }, { label: 'Deny' }]
  const question = { id: 'q', options, intent: { kind: 'approval', approve: 'Allow' } }
  assert.equal(grants(question, answerFor(question, 'allow')), true)
  assert.deepEqual(answerFor(question, 'reject').selected, ['Deny'])
  assert.equal(grants(question, answerFor(question, 'reject')), false)
  assert.equal(grants(question, { selected: [], custom: 'go ahead' }), true)
  assert.equal(grants({ ...question, intent: { kind: 'approval' } }, { selected: ['Deny'] }), true)
  assert.equal(
    grants({ ...question, intent: { kind: 'plan-review', approve: 'Allow' } }, { selected: ['Allow'] }),
    false,
  )
})
