// The tools for files, models, settings and docs, as a speaker and as a program call them.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { it } from 'node:test'
import { confirmed, readOn } from '../../support/world.js'

/** 你好 in GBK. */
const GBK = Buffer.from('c4e3bac3', 'hex')
const PNG = Buffer.from('89504e470d0a1a0a00', 'hex')
/** A reply without the line that is meant for the model. */
const heard = reply => reply.replace(/\s*[（(](不要念出|Do not read aloud).*$/s, '')

export function toolCases(world) {
  const files = speaker => (action, args) => speaker.say('dsh_session_files', { action, ...args })
  async function inFolder(contents, title = '文件夹') {
    const cwd = world.folder(undefined, contents)
    const { speaker, id } = await world.inSession(title, { cwd })
    return { speaker, id, cwd, ask: files(speaker), read: name => fs.readFileSync(path.join(cwd, name), 'utf8') }
  }

  it('reads a file by its bare or spoken name, the latest changed of several', async () => {
    const { ask, cwd } = await inFolder({
      'old/session.js': 'older',
      'src/auth/session.js': 'newer',
      'src/user_store.py': 'store',
      'src/cart.ts': '',
      'src/cart.css': '',
      'docs/会议纪要.md': '# 周一',
    })
    fs.utimesSync(path.join(cwd, 'old/session.js'), 1000, 1000)
    for (const name of ['session 点 js', 'session dot js', 'session.js', 'Session 那个文件']) {
      assert.equal(
        await ask('read', { path: name }),
        '同名的有 2 个，念最近改过的。文件 auth 里的 session.js 的内容：\nnewer',
      )
    }
    assert.match(await ask('read', { path: 'old 斜杠 session 点 js' }), /^文件 old 里的 session.js.*\nolder$/)
    assert.match(await ask('read', { path: 'user 下划线 store' }), /\nstore$/)
    assert.match(await ask('read', { path: '会议记要' }), /周一/)
    assert.match(await ask('read', { path: 'cart' }), /有 2 个，是哪一个/)
    assert.match(await ask('read', { path: '第二个' }), /cart\.\w+ 是空的/)
    assert.match(await ask('read', { path: 'src' }), /的 src 里有 4 项/)
    for (const name of ['nothing 点 js', '???']) assert.match(await ask('read', { path: name }), /没有找到叫/)
  })

  it('says what a file is when it cannot be read out, and reads a long one to its last character', async () => {
    const long = '汉'.repeat(50_000)
    const { ask, id } = await inFolder({
      'gbk.txt': GBK,
      'notepad.txt': Buffer.from('\ufeff你好', 'utf16le'),
      'late.txt': Buffer.concat([Buffer.alloc(20_000, 'a'), GBK]),
      'bom.txt': '\ufeff你好',
      'logo.png': PNG,
      'long.txt': long,
    })
    for (const name of ['gbk.txt', 'notepad.txt', 'late.txt'])
      assert.match(await ask('read', { path: name }), /是别的编码/)
    assert.match(await ask('read', { path: 'bom.txt' }), /：\n你好$/)
    assert.equal(await ask('read', { path: 'logo.png' }), '文件 logo.png（PNG 图片，9 字节）不是文字，念不了。')
    const program = await world.speaker('device=editor&voice=0')
    assert.match(await files(program)('read', { id, path: 'logo.png' }), /image\/png/)
    const pages = await readOn(program, await files(program)('read', { id, path: 'long.txt' }))
    assert.deepEqual([pages.length, pages.join('').match(/汉/g).join('')], [2, long])
  })

  it("takes a speaker's content as text, a program's as base64, and adds to the last note", async () => {
    const { ask, read, id, cwd } = await inFolder({ 'docs/todo.md': '- one\n', 'todo-old.md': 'kept' }, '记事')
    assert.match(await ask('append', { content: '周五发版' }), /哪个文件/)
    assert.equal(await ask('upload', { filename: 'notes.md', content: 'test' }), '已在「记事」里存成新文件 notes.md。')
    assert.equal(await ask('append', { content: '周五发版' }), '已加到「记事」的 notes.md 末尾。')
    assert.equal(read('notes.md'), 'test\n周五发版\n')
    await ask('append', { path: 'todo', content: '- two' })
    assert.match(await ask('append', { path: 'old', content: 'x' }), /没有找到这个文件/)
    assert.match(await ask('append', { filename: 'ideas.md', content: 'first' }), /新文件 ideas.md/)
    assert.deepEqual(
      [read('docs/todo.md'), read('todo-old.md'), read('ideas.md')],
      ['- one\n- two\n', 'kept', 'first\n'],
    )

    const program = files(await world.speaker('device=uploader&voice=0'))
    await program('upload', { id, filename: 'a.txt', content: 'dGVzdA==' })
    assert.match(await program('upload', { id, filename: 'b.txt', content: '你好' }), /base64.*utf8/)
    assert.deepEqual([read('a.txt'), fs.existsSync(path.join(cwd, 'b.txt'))], ['test', false])
  })

  it("lists and reads a project's files without leaving the current session", async () => {
    await world.workspace('商城', { 'README.md': '商城的说明', 'src/a.js': '', '.github/ci.yml': '' })
    await world.session('商城首页改版')
    const { ask, speaker } = await inFolder({ 'README.md': '手头的说明' }, '手头的')
    for (const naming of [{ workspaceId: '商城' }, { id: '商城项目' }, { id: '商城' }]) {
      assert.equal(await ask('list', naming), '「商城」里有 3 项。\n1. src，目录。\n2. .github，目录。\n3. README.md。')
    }
    assert.match(await ask('read', { path: '第三个' }), /商城的说明/)
    assert.match(await speaker.say('dsh_sessions', { action: 'get' }), /手头的/)
    assert.match(await ask('read', { path: 'readme' }), /手头的说明/)
  })

  it('shows a limited device nothing beyond its workspace, wherever the agent goes', async () => {
    const own = await world.workspace('外层', { 'own.txt': 'own', 'inner/hidden.txt': 'theirs' })
    await world.rest('POST', '/workspaces', { path: path.join(own.path, 'inner'), title: '内层' })
    const other = await world.workspace('别人的', { 'own.txt': 'theirs' })
    const { config } = await world.admin('GET', '/status')
    const endpoints = config.endpoints.map(one => (one.id === 'limited' ? { ...one, workspaces: [own.id] } : one))
    await world.save({ endpoints })
    const id = await world.session('会乱跑', { workspaceId: own.id })
    const move = cd =>
      world.rest('POST', `/sessions/${id}/prompt`, { prompt: `[[tool working_directory ${JSON.stringify({ cd })}]]` })
    const [limited, anyone] = [files(world.devices.limited), files(await world.speaker())]
    assert.match(await limited('read', { id, path: 'inner/hidden.txt' }), /之外/)
    assert.match(await limited('read', { id, path: 'hidden' }), /没有找到/)
    assert.match(await anyone('read', { id, path: 'hidden' }), /theirs/)

    await move(other.path)
    assert.match(await anyone('read', { id, path: 'own.txt' }), /theirs/)
    assert.match(await limited('read', { id, path: 'own.txt' }), /换到了可用的工作区之外/)
    assert.match(await limited('read', { workspaceId: '外层', path: 'own.txt' }), /\nown/)
    const nowhere = world.folder()
    await move(nowhere)
    assert.match(await anyone('upload', { id, filename: '.profile', content: 'x' }), /换到了可用的工作区之外/)
    assert.deepEqual(fs.readdirSync(nowhere), [])
  })

  it('speaks of presets, models, settings and its use in plain words, in either language', async () => {
    const { id } = await world.workspace('shop', { 'logo.png': PNG, 'gbk.txt': GBK, 'src/a.js': 'x' })
    const calls = [
      ['dsh_presets'],
      ['dsh_providers'],
      ['dsh_models', { action: 'list' }],
      ['dsh_models', { action: 'default' }],
      ['dsh_settings', { action: 'get' }],
      ['dsh_docs'],
      ['dsh_session_files', { action: 'list', workspaceId: id }],
      ...['logo', 'gbk', 'a dot js', 'absent', '../x'].map(path => ['dsh_session_files', { action: 'read', path }]),
      ['dsh_session_files', { action: 'upload', filename: 'n.md', content: 'x' }],
      ['dsh_session_files', { action: 'append', content: 'y' }],
    ]
    const said = []
    for (const speaker of [await world.speaker(), world.devices.english]) {
      const pages = []
      for (const call of calls) pages.push(...(await readOn(speaker, await speaker.say(...call))))
      said.push(pages.map(heard).join('\n'))
      assert.doesNotMatch(said.at(-1), /http|[{}/]|ui-theme|preference|standard|cordis|deepseek-official/)
    }
    const [chinese, english] = said
    assert.doesNotMatch(english, /\p{Script=Han}/u)
    assert.match(english, /Standard mode, the default.*"undo those changes"/s)
    assert.match(chinese, /标准模式，默认.*它在干嘛.*撤销刚才的改动.*再加一条/s)
  })

  it('says that a new file is not in the folder that was named, and tells a program the type of any binary', async () => {
    const cwd = world.folder(undefined, { 'docs/plan.docx': 'PK\0' })
    const { speaker, id } = await world.inSession('放错', { cwd })
    const reply = await speaker.say('dsh_session_files', { action: 'upload', path: 'docs/note.md', content: 'x' })
    assert.match(reply, /note\.md。.*没有放进/)
    assert.deepEqual(fs.readdirSync(cwd).sort(), ['docs', 'note.md'])
    const program = await world.speaker('device=typed&voice=0')
    const summary = await program.say('dsh_session_files', { action: 'read', id, path: 'docs/plan.docx' })
    assert.match(summary, /DOCX 文件.*application\/octet-stream/)
  })

  it('keeps base64 in flat mode, appends there too, and sums up the OpenAPI document', async t => {
    const { id, read } = await inFolder()
    await world.save({ toolMode: 'flat' })
    t.after(() => world.save({ toolMode: 'grouped' }))
    const speaker = await world.speaker()
    await speaker.say('dsh_files_upload', { id, filename: 'a.txt', content: 'dGVzdA==' })
    await speaker.say('dsh_files_upload', { action: 'append', content: 'more' })
    assert.equal(read('a.txt'), 'test\nmore\n')
    const summary = await (await world.speaker('device=reader&voice=0')).say('dsh_docs_openapi')
    const { info, paths } = await (await world.http('GET', '/openapi.json')).json()
    assert.ok(summary.startsWith(info.title))
    assert.deepEqual(summary.split('\n').at(-1).split(', '), Object.keys(paths).slice(0, 100))
  })
}

/** It waits seconds for its confirmation, so it runs beside other tests. */
export function confirmedCases(world) {
  it("says that DSH's language is not the speaker's", async () => {
    const speaker = await world.speaker()
    const patch = { action: 'patch', namespace: 'locale', patch: '{"preference":"en"}' }
    assert.match(await speaker.say('dsh_settings', patch), /只改 DSH 的网页.*小智接入.*把网页的语言改成英文吗/)
    assert.match(await confirmed(speaker, 'dsh_settings', patch), /^已把网页的语言改成英文。这只改/)
    assert.match(await speaker.say('dsh_settings', { action: 'get' }), /网页的语言（现在是英文）/)
  })
}
