import assert from 'node:assert/strict'
import { test } from 'node:test'
import { gistOf } from '../../src/voice/output.ts'

const NOISE = 'compiling one more module of the project\n'.repeat(20)

test("a test run's gist is its counts and what failed", () => {
  const runs = [
    [
      'ℹ tests 3\nℹ pass 2\nℹ fail 1\nℹ todo 0\nℹ duration_ms 40.8\n\n✖ failing tests:\n\ntest at a.js:3:1\n✖ logs in (2.8ms)\n  Error: no\n      at f (a.js:3:1) {\n    diff: 1\n  }',
      ['pass 2', 'fail 1'],
      ['logs in'],
    ],
    ['not ok 2 - logs in\n# pass 2\n# fail 1\n# skipped 0\n# duration_ms 3', ['pass 2', 'fail 1'], ['logs in']],
    [
      'FAILED tests/a.py::test_x - assert 1\n\x1b[31m===== 1 failed, 11 passed in 0.2s =====\x1b[0m',
      ['1 failed, 11 passed in 0.2s'],
      ['tests/a.py::test_x - assert 1'],
    ],
    [
      'Tests:       12 passed, 12 total\nTime:        1 s\nRan all test suites.',
      ['Tests:       12 passed, 12 total'],
      [],
    ],
    ['Ran 4 tests in 0.1s\n\nFAILED (failures=1)', ['Ran 4 tests in 0.1s', 'FAILED (failures=1)'], []],
    ['12 passed\n> build\nerror: cannot find main.ts', ['12 passed', 'error: cannot find main.ts'], []],
  ]
  for (const [output, lines, failing] of runs)
    assert.deepEqual(gistOf(NOISE + output), { lines, failing, part: 'verdict' })
})

test('other output is read whole if it is short, and else from near its end', () => {
  assert.deepEqual(gistOf('a\nb\n'), { failing: [], lines: ['a', 'b'], part: 'whole' })
  const { lines, part } = gistOf(`${NOISE}Error: no disk\n    at write (fs.js:1:1)\n`)
  assert.deepEqual([part, lines.length, lines.at(-1)], ['end', 4, 'Error: no disk'])
  assert.deepEqual(gistOf(`${'x'.repeat(1e6)}y`).lines, [`${'x'.repeat(159)}y`])
})
