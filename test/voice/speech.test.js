import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { toSpeech } from '../../src/voice/speech.ts'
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
  '|a|b|\n|-|-|\n|1|2|3|': 'a：1，b：2，3',
  '- lint ✅\n- test ⏳': 'lint （打勾）。\ntest （进行中）',
  '\u001b[31m红\u001b[0m A**重点**B，结果[^1]': '红 A重点B，结果（注 1）',
  '`src/components/ui/Button.tsx:12-30` 在 ~/projects/shop/packages/web': 'Button.tsx 第 12-30 行 在 packages/web',
  '**注意：**这里有**“引号”**的': '注意：这里有“引号”的',
  '这是*很重要的*内容，***务必***看 _this_': '这是很重要的内容，务必看 this',
  '用 ~~MySQL~~ SQLite，<del>周一</del>周二': '用 （已划掉：MySQL） SQLite，（已划掉：周一）周二',
  '- [x] 测试\n\n- [ ] 发布': '已完成：测试。\n未完成：发布',
  '3. 甲\n4. 乙': '3、甲。\n4、乙',
  '|项|过|\n|-|-|\n|lint|✅|\n|`a|b`|❌|\n|x||': '项：lint，过：是。\n项：a|b，过：否。\n项：x',
  '测试：❌，构建：✅': '测试：否，构建：是',
  '好了👨‍👩‍👧🇨🇳👍🏽 1️⃣': '好了 1',
  'a &lt; b &amp;&amp; &#x4e2d;&#25991; &bogus; &#9999999; `&lt;`': 'a < b && 中文 &bogus; &#9999999; &lt;',
  '按 <kbd>Ctrl</kbd><br>10<sup>3</sup>': '按 Ctrl。\n10^3',
  '<script>alert(1)</script>\n<table><tr><td>甲</td><td>乙</td></tr></table>': '甲，乙，',
  '打开 http://localhost:3000/，或 https://me:secret@example.com/a?b=1。':
    '打开 localhost:3000，或 example.com 的链接。',
  '见 C:\\Users\\me\\project\\.env.local 和 `/home/我/文档/项目/年度报告.docx`': '见 .env.local 和 年度报告.docx',
  '把 src/client/views/index.ts 移到 src/server/routes/index.ts.': '把 index.ts 移到 routes/index.ts.',
  '任务 3f2b8c1d-1111-4222-8333-444455556666 完成': '任务 3f2b8c1d 完成',
  '````md\n```js\nx\n```\n````\n之后': '（这里有一段 md 代码，已略过）。\n之后',
  '> ```\n> x\n\n之后': '（这里有一段代码或输出，已略过）。\n之后',
  '> [!WARNING]\n> 会丢数据': '注意：\n会丢数据',
  '前言\n\n    indented()\n\n后记': '前言。\n（这里有一段代码或输出，已略过）。\n后记',
}

test('what only looks like Markdown is kept', async () => {
  for (const text of UNCHANGED) assert.equal(await toSpeech(text), text)
})

test('marks become words', async () => {
  const spoken = {}
  for (const markdown in SPOKEN) spoken[markdown] = await toSpeech(markdown)
  assert.deepEqual(spoken, SPOKEN)
})

test('long tables, lists and lines lose nothing', async () => {
  const numbers = Array.from({ length: 1500 }, (_, number) => number)
  const each = format => numbers.map(format).join('')
  assert.equal(await toSpeech(`|号|\n|-|\n${each(n => `|${n}|\n`)}`), each(n => `号：${n}。\n`).slice(0, -2))
  assert.equal(await toSpeech(`- 项。\n${each(n => `    - 项${n}。\n`)}`), `项。${each(n => `\n项${n}。`)}`)
  assert.equal(
    (await toSpeech(each(n => `第${n}句。`))).replaceAll('\n', ''),
    each(n => `第${n}句。`),
  )
})

test('pathological input is spoken in slices, to its end', async () => {
  let turns = 0
  const timer = setInterval(() => turns++, 1).unref()
  for (const unit of ['**a*', '[a](', '>', '- ', '<a ', '`a``', 'a|b\n-|-\n']) {
    assert.match(await toSpeech(`${unit.repeat(5000)}\n\n结尾`), /结尾$/, unit)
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
