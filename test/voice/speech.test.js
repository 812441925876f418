import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { leadOf, skipsCode, toSpeech } from '../../src/voice/speech.ts'
import { pagesOf } from './pages.js'

const { cases } = JSON.parse(readFileSync(new URL('../fixtures/spoken-answers.json', import.meta.url), 'utf8'))

test('every spoken answer holds across its pages', async () => {
  for (const { markdown, mustSay, mustNotSay } of cases) {
    const speech = await toSpeech(markdown)
    assert.equal(await toSpeech(`\ufeff${markdown.replaceAll('\n', '\r\n')}`), speech)
    for (const maxChars of [150, 300, 700]) {
      const pages = pagesOf(speech, { maxChars, maxBytes: 7000 })
      for (const words of mustSay)
        assert.ok(
          pages.some(page => page.includes(words)),
          words,
        )
    }
    for (const words of mustNotSay) assert.ok(!speech.includes(words), words)
  }
})

const UNCHANGED = [
  '',
  '2*3*4 和 a**b**c，以及长*宽*高',
  '缺少 __init__.py 和 _private，传 *args 和 **kwargs',
  '匹配 src/**/*.ts 和 *.js',
  '需要 3~5 天，最多 7~9 天',
  '把 <div> 换成 <span>，返回 Map<string, number>',
  '调用 handlers[name](event) 和 rows[0][1]',
  '2024/01/02 调用 /api/v1/users/profile 做 read/write/delete',
  '比较 package.json/tsconfig.json/biome.json',
  '订单号 12345678901234567890，AT&T，© 2024',
  '[注意]: 不要删除',
]
const SPOKEN = {
  '|a|b|\n|-|-|\n|1|2|3|': 'a：1，b：2，3。',
  '- lint ✅\n- test ⏳': 'lint （打勾）。\ntest （进行中）。',
  '\u001b[31m红\u001b[0m A**重点**B，结果[^1]': '红 A重点B，结果。',
  '`src/components/ui/Button.tsx:12-30` 在 ~/projects/shop/packages/web': 'Button.tsx 第 12-30 行 在 packages/web。',
  '**注意：**这里有**“引号”**的': '注意：这里有“引号”的。',
  '这是*很重要的*内容，***务必***看 _this_': '这是很重要的内容，务必看 this。',
  '用 ~~MySQL~~ SQLite，<del>周一</del>周二': '用 （已划掉：MySQL） SQLite，（已划掉：周一）周二。',
  '- [x] 测试\n\n- [ ] 发布': '已完成：测试。\n未完成：发布。',
  '3. 甲\n4. 乙': '3、甲。\n4、乙。',
  '|项|过|\n|-|-|\n|lint|✅|\n|`a|b`|❌|\n|x||': '项：lint，过：是。\n项：a|b，过：否。\n项：x。',
  '✅ 构建 ❌ 测试': '（打勾） 构建 （打叉） 测试。',
  '部署 ⚠️': '部署 （注意）。',
  '请运行 `rm -rf /tmp/build/cache`': '请运行 rm -rf /tmp/build/cache。',
  '测试：❌，构建：✅': '测试：否，构建：是。',
  '好了👨‍👩‍👧🇨🇳👍🏽 1️⃣': '好了 1。',
  'a &lt; b &amp;&amp; &#x4e2d;&#25991; &bogus; &#9999999; `&lt;`': 'a < b && 中文 &bogus; &#9999999; &lt;',
  '按 <kbd>Ctrl</kbd><br>10<sup>3</sup>': '按 Ctrl。\n10^3。',
  '<script>alert(1)</script>\n<table><tr><td>甲</td><td>乙</td></tr></table>': '甲，乙。',
  '打开 http://localhost:3000/，或 https://me:secret@example.com/a?b=1。':
    '打开 localhost:3000，或 example.com 的链接。',
  '见 C:\\Users\\me\\project\\.env.local 和 `/home/我/文档/项目/年度报告.docx`': '见 .env.local 和 年度报告.docx。',
  '把 src/client/views/index.ts 移到 src/server/routes/index.ts.': '把 index.ts 移到 routes/index.ts.',
  '任务 3f2b8c1d-1111-4222-8333-444455556666 完成': '任务 3f2b8c1d 完成。',
  '````md\n```js\nx\n```\n````\n之后': '```js。\nx。\n```。\n之后。',
  '> ```\n> x\n\n之后': 'x。\n之后。',
  '> [!WARNING]\n> 会丢数据': '注意：\n会丢数据。',
  '前言\n\n    indented()\n\n后记': '前言。\nindented()。\n后记。',
}

test('what only looks like Markdown is kept', async () => {
  for (const text of UNCHANGED) assert.equal(await toSpeech(text), text && `${text}。`)
})

test('marks become words', async () => {
  const spoken = {}
  for (const markdown in SPOKEN) spoken[markdown] = await toSpeech(markdown)
  assert.deepEqual(spoken, SPOKEN)
})

test('long tables, lists and lines lose nothing', async () => {
  const numbers = Array.from({ length: 1500 }, (_, number) => number)
  const each = format => numbers.map(format).join('')
  assert.equal(await toSpeech(`|号|\n|-|\n${each(n => `|${n}|\n`)}`), each(n => `号：${n}。\n`).slice(0, -1))
  assert.equal(await toSpeech(`- 项。\n${each(n => `    - 项${n}。\n`)}`), `项。${each(n => `\n项${n}。`)}`)
  assert.equal(
    (await toSpeech(each(n => `第${n}句。`))).replaceAll('\n', ''),
    each(n => `第${n}句。`),
  )
})

test('pathological input is spoken in slices, to its end', async () => {
  let turns = 0
  const timer = setInterval(() => turns++, 1).unref()
  for (const unit of ['**a*', '[a](', '>', '- ', '<a ', '`a``', 'a|b\n-|-\n', '/a', '/文', '/A B', 'a.']) {
    assert.match(await toSpeech(`${unit.repeat(5000)}\n\n结尾`), /结尾。$/, unit)
  }
  clearInterval(timer)
  assert.ok(turns > 0)
})

test('no mix of marks loses a word outside code', async () => {
  const mark = fc.constantFrom('*', '**', '_', '~~', '`x`', '# ', '> ', '- ', '1. ', '[', ']', '\n', '\n\n', '<b>', '&')
  const property = fc.asyncProperty(fc.array(mark, { maxLength: 30, size: 'max' }), async marks => {
    const speech = await toSpeech(marks.map(mark => `${mark}词`).join(''))
    assert.equal(speech.split('词').length - 1, marks.length)
  })
  await fc.assert(property, { seed: 5, numRuns: 300 })
})

test('paths become file names, and the words between two paths stay', async () => {
  const want = {
    '改了 /home/我/文档/年度报告.docx 和 docs/设计/登录方案.md。': '改了 年度报告.docx 和 登录方案.md。',
    '写到D:\\工作\\我的 项目\\说明.txt里': '写到说明.txt里。',
    '见 C:\\Program Files (x86)\\My App\\config.json:3': '见 config.json 第 3 行。',
    '见 `/Users/me/my notes/to do.md`、`文档/a.md` 和 `C:\\a.txt`': '见 to do.md、a.md 和 a.txt。',
    '在 ~/Library/Application Support/Code/settings.json 里': '在 settings.json 里。',
    '项目在 /home/me/shop，日志在 /tmp/a.log': '项目在 shop，日志在 a.log。',
    '把/tmp/a.txt复制到/srv/b.txt': '把a.txt复制到b.txt。',
    '从/srv/www/文档移到/opt/b.txt': '从www/文档移到b.txt。',
    '/api/v1 和 src/a.ts': '/api/v1 和 src/a.ts。',
    '运行 `./run.sh test/a.js`': '运行 ./run.sh test/a.js。',
    '增/删/改都写在api.ts': '增/删/改都写在api.ts。',
    '做 a/b Test.js 和 D:\\docs\\Annual Report.pdf': '做 a/b Test.js 和 Annual Report.pdf。',
    'CI/CD流程写在README.md': 'CI/CD流程写在README.md。',
  }
  const spoken = {}
  for (const markdown in want) spoken[markdown] = await toSpeech(markdown)
  assert.deepEqual(spoken, want)
})

test('footnote marks are not read, and their notes are', async () => {
  const markdown = 'It is fast[^1] and safe[^why]<sup>[3]</sup>, unlike [^abc].\n\n[^1]: Measured\n[^why]: No locks'
  assert.equal(
    await toSpeech(markdown, { language: 'en' }),
    'It is fast and safe, unlike [^abc].\n Measured.\n No locks.',
  )
})

test('a short block is read, and a long one is announced until it is asked for', async () => {
  const verdict = '结果：\n```\n12 passed, 1 failed\n```'
  assert.equal(await toSpeech(verdict), '结果：\n12 passed, 1 failed。')
  assert.equal(await skipsCode(verdict), false)

  const lines = Array.from({ length: 30 }, (_, at) => `> rm **/srv/app/cache/${at}.tmp**`)
  const whole = `${lines.join('。\n')}。`
  const blocks = [`\`\`\`\n${lines.join('\n')}\n\`\`\``, `~~~\n${lines.join('\n')}`, `    ${lines.join('\n    ')}`]
  for (const block of [...blocks, `<pre>${lines.join('\n').replaceAll('>', '&gt;')}</pre>`]) {
    assert.equal(await toSpeech(`步骤：\n\n${block}`), '步骤：\n（略过 30 行代码或输出）。')
    assert.equal(await skipsCode(`步骤：\n\n${block}`), true)
    assert.equal(await toSpeech(`步骤：\n\n${block}`, { fullCode: true }), `步骤：\n${whole}`)
    assert.equal(await toSpeech(block), whole)
    assert.equal(await skipsCode(block), false)
  }
})

test('an English listener hears no Chinese of ours, and no two lines run together', async () => {
  const markdown = `# Result
1. See https://example.com/a and \`src/components/ui/Button.tsx:12\`
2. ~~Old~~ new ![](a.png)

- [x] lint ✅
- [ ] tests ❌

|job|ok|rating|
|-|-|-|
|build|✅|⭐⭐|

> [!NOTE]
> ${'a1'.repeat(50)}x

\`\`\`js
${'callSomething()\n'.repeat(9)}\`\`\``
  assert.equal(
    (await toSpeech(markdown, { language: 'en' })).replaceAll('\n', ''),
    'Result. 1: See a link to example.com and Button.tsx line 12. 2: (crossed out: Old) new (an image). ' +
      'Done: lint (check mark). Not done: tests (cross mark). job: build, ok: yes, rating: 2 stars. ' +
      'Note: (a long string). (9 lines of js code skipped).',
  )
})

test('the lead is the opening and the closing question, and the rest follows the opening', () => {
  const details = '细节很多，这里一条一条说。'.repeat(20)
  const cases = [
    ['登录超时修好了。测试都过了。\n', `改动。\n${details}\n`, '要我提交吗？'],
    ['总结。\n登录超时已经修好了。\n', details, '先发哪个？还是都发？\n1、网页。\n2、接口。'],
    ['一句。两句。三句。', `四句。为什么？${details}`, ''],
    ['构建没有通过。', `原因有三个：\n${details}`, ''],
    ['Fixed it in v1.2.0, e.g. for login. All 42 tests pass.\n ', 'More words here. '.repeat(40), 'Shall I commit?'],
  ]
  for (const [opening, middle, question] of cases) {
    assert.deepEqual(leadOf(opening + middle + question), {
      opening: opening.trim(),
      ...(question && { closingQuestion: question }),
      restFrom: opening.length,
    })
  }
  assert.deepEqual(leadOf('修好了。要提交吗？'), { opening: '修好了。要提交吗？', restFrom: 9 })
  assert.deepEqual(leadOf('一。二。三。好吗？'), { opening: '一。二。三。', closingQuestion: '好吗？', restFrom: 9 })
  assert.deepEqual(leadOf(''), { opening: '', restFrom: 0 })
})

test('an opening with no stop is cut at a pause, after the same time in either language', () => {
  assert.equal(leadOf('九个字的一个分句啊，'.repeat(999)).opening, '九个字的一个分句啊，'.repeat(16))
  assert.equal(leadOf('one more, '.repeat(999)).opening, 'one more, '.repeat(45).trim())
})
