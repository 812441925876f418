import assert from 'node:assert/strict'
import { after, before, it } from 'node:test'
import { until } from '../../support/wait.js'

export function pointingCases(world) {
  const projects = {}
  const ids = {}
  const get = (speaker, id, workspaceId) => speaker.say('dsh_sessions', { action: 'get', id, workspaceId })
  const run = (id, prompt) => world.rest('POST', `/sessions/${id}/prompt`, { prompt, wait: false })
  const logOf = async title => JSON.stringify(await world.dsh.api.history(ids[title]))
  const sessionsIn = async name => (await world.rest('GET', `/workspaces/${projects[name].id}`)).sessionIds.length

  before(async () => {
    const titles = {
      'shop-api': ['登录超时排查', '修登录'],
      'shop-web': [],
      博客: ['博客改版', '订阅源'],
      报表: ['报表导出', '对账重跑', '对账口径'],
    }
    for (const [name, inProject] of Object.entries(titles)) {
      projects[name] = await world.workspace(name)
      for (const title of inProject) ids[title] = await world.session(title, { workspaceId: projects[name].id })
    }
    await Promise.all([
      run(ids.修登录, '[[hold login]]'),
      run(ids.对账重跑, '[[http 402]]'),
      run(ids.订阅源, '[[ask]]'),
    ])
    await Promise.all([world.llm.held('login'), world.waiting(ids.订阅源)])
    await until(async () => (await logOf('对账重跑')).includes('turn/end'))
  })

  after(() => world.rest('POST', `/sessions/${ids.订阅源}/cancel`))

  it('finds a session by its state, its project, its day, its content or its place', async () => {
    const speaker = await world.speaker()
    const meanings = [
      ['失败的那个', '对账重跑'],
      ['在等我的那个', '订阅源'],
      ['上一个', '对账重跑'],
      ['shop api 那个', '修登录'],
      ['另一个', '订阅源'],
      ['the running one in shop-api', '修登录'],
      ['博客那个', '订阅源'],
      ['shop api 项目的任务', '修登录'],
      ['报表项目最近的那个', '对账重跑'],
      ['失败的那个对账', '对账重跑'],
      ['昨天那个', '缓存穿透'],
      ['昨天弄的那个', '缓存穿透'],
      ['the one I did yesterday', '缓存穿透'],
      ["yesterday's one", '缓存穿透'],
      ['博客改版', '博客改版'],
    ]
    for (const [said, title] of meanings)
      assert.match(await get(speaker, said), new RegExp(`^当前会话是「${title}」`), said)
    await until(async () => /^当前会话是「布隆调参」/.test(await get(speaker, '提到误判率的那个')))
    assert.match(await get(speaker, '关于过滤器的那个'), /^当前会话是「缓存穿透」/)
    assert.match(await speaker.say('dsh_sessions', { action: 'list', search: '失败的' }), /有 1 个会话。\n1\. 对账重跑/)
  })

  it('asks or refuses when the words fit several sessions or none, and stays where it was', async () => {
    const speaker = await world.speaker()
    await get(speaker, '博客改版')
    assert.match(await get(speaker, '正在跑的那个'), /^有 2 个，是哪一个/)
    assert.match(await get(speaker, '报表那个'), /^有 3 个，是哪一个？\n1\. 报表导出/)
    assert.match(await get(speaker, '登录那个'), /^有 2 个，是哪一个/)
    assert.match(await get(speaker, '博客项目失败的那个'), /没有.*这样的会话/)
    assert.match(await get(speaker, '大前天那个'), /没有.*这样的会话/)
    assert.match(await get(speaker, '游戏项目那个'), /没有执行。项目有：.*shop-web/)
    assert.match(await get(speaker, '订阅源', '报表'), /在博客，不在报表/)
    assert.match(await get(speaker), /^当前会话是「博客改版」/)
  })

  it('does not ask when the request fits only one candidate', async () => {
    const speaker = await world.speaker()
    assert.match(await speaker.say('dsh_session_progress', { id: '登录那个' }), /^「修登录」在思考/)
    await speaker.say('dsh_say', { id: '登录那个', prompt: '别动配置', mode: 'steer', wait: false })
    await speaker.say('dsh_say', { id: '对账那个', prompt: '充好了，再试一次', wait: false })
    await until(
      async () => (await logOf('修登录')).includes('别动配置') && (await logOf('对账重跑')).includes('充好了'),
    )
    await until(async () =>
      /^「对账重跑」做完了，回答还没听/.test(await speaker.say('dsh_session_progress', { id: '对账那个' })),
    )
    assert.match(await get(speaker, '刚做完的那个'), /^当前会话是「对账重跑」/)
    assert.match(await speaker.say('dsh_sessions', { action: 'cancel', id: '登录那个' }), /已停止「修登录」/)
    await world.idle(ids.修登录)
  })

  it("learns a device's own name for a project, lets it be corrected, and lets real titles win", async () => {
    const speaker = await world.speaker('device=namer')
    const start = (who, workspaceId, prompt) => who.say('dsh_say', { new: true, workspaceId, prompt, wait: false })
    const counts = async () => [await sessionsIn('shop-api'), await sessionsIn('shop-web')]
    const asked = await start(speaker, '商城项目', '把登录超时修了')
    assert.match(asked, /没有找到“商城项目”，是哪个项目/)
    assert.deepEqual(await counts(), [2, 0])
    assert.match(
      await start(speaker, `第${asked.match(/(\d)\. shop-api/)[1]}个`, '把登录超时修了'),
      /以后“商城”就指「shop-api」/,
    )
    assert.doesNotMatch(await start(speaker, '商城那边', '补个测试'), /以后|哪个/)
    assert.deepEqual(await counts(), [4, 0])
    assert.match(await start(await world.speaker(), '商城', '别的设备'), /没有找到“商城”/)

    const name = (id, alias) => speaker.say('dsh_workspaces', { action: 'get', id, alias })
    assert.match(await name('shop web', '商城'), /以后“商城”就指「shop-web」/)
    await start(speaker, '伤城项目', '改首页')
    assert.deepEqual(await counts(), [4, 1])
    assert.match(await name('shop web', '博客'), /已经是另一个项目的名字/)
    assert.match(await name('博客'), /^「博客」/)

    await world.workspace('商城后台')
    assert.match(await name('商城'), /^「shop-web」/)
    await world.workspace('商城')
    assert.match(await name('商城项目'), /^「商城」/)
  })
}
