// Finding sessions, modes and plans, and work that outlives its turn. play.js says what a step is.
import assert from 'node:assert/strict'
import { until } from '../support/wait.js'
import { answer, confirm, history, progress, questions, readOn, say, sessions, start, status } from './calls.js'
import { DEDUPE, LOGIN, RSS } from './morning.js'

const REGRESSION = '完整回归'
const COVERAGE = '提高测试覆盖率'

const planMode = (title, isOn) => async day => assert.equal((await day.projections(title)).plan.active, isOn)
const permission = name => async day => assert.equal((await day.projections(LOGIN)).permissions.currentValue, name)
/** The release cannot turn plan mode on, so for it the person does that in the browser. */
const afterPlanInBrowser = (id, prompt) => async day => {
  await day.command(id, '/plan')
  return say(prompt, { id })
}
const planFirst = (prompt, fact) => ({
  says: `${prompt}，先出方案`,
  call: say(prompt, { id: RSS, plan: true }),
  release: [afterPlanInBrowser(RSS, prompt)],
  facts: [fact],
})

export const afternoon = {
  'finding sessions': [
    { meanwhile: day => day.isRelease || until(async () => (await day.rest('GET', '/search?words=去重')).complete) },
    {
      says: '找一下讲去重的会话',
      call: sessions('list', { search: '去重' }),
      facts: [DEDUPE, '用户表去重脚本'],
    },
    {
      says: '不是，是提到布隆过滤器的那个',
      call: sessions('list', { search: '布隆过滤器' }),
      facts: ['爬虫链接判重方案'],
    },
    {
      says: '它当时怎么说的？',
      call: history({ id: '第一个' }),
      release: [history({ id: '爬虫链接判重方案' })],
      facts: ['120 MB'],
    },
    { says: '切回上一个会话', call: sessions('get', { id: '上一个会话' }), facts: ['升级博客依赖'], holds: ['失败'] },
    {
      says: '数据管道项目最近的那个会话',
      call: sessions('get', { id: '最近的', workspaceId: '数据管道' }),
      facts: [DEDUPE],
    },
    {
      says: '让数据管道最近的那个任务把改动提交了',
      call: say('把改动提交了', { id: '数据管道最近的那个任务' }),
      effect: async day => assert.match(await day.log(DEDUPE), /把改动提交了/),
    },
    {
      says: '数据管道里那个 RSS（说错了项目）',
      call: sessions('get', { id: 'RSS 日期', workspaceId: '数据管道' }),
      facts: ['博客'],
      holds: ['不在数据管道'],
    },
    { says: '切到修登录超时那个', call: sessions('get', { id: '修复登录超时那个' }), facts: [LOGIN] },
    { says: '今天花了多少钱？', call: progress({ about: 'usage' }), release: [progress()], facts: ['token', '网站'] },
    { says: '上下文还剩多少？', call: progress({ about: 'usage' }), release: [progress()], facts: [/还剩 \d+%/] },
    {
      says: '压缩一下',
      call: sessions('compact'),
      release: [],
      effect: async day => assert.match(await day.log(LOGIN), /"compaction\/summary"/),
    },
  ],

  'modes, a skill and three plans': [
    {
      says: '切到只读，别让它改文件',
      call: sessions('update', { mode: 'read-only' }),
      release: [],
      effect: permission('read-only'),
    },
    { says: '有哪些预设？', call: ['dsh_presets'], facts: [/标准|standard/], lacks: ['standard'] },
    { says: '它有哪些技能？', call: ['dsh_session_skills'], facts: ['release-notes'] },
    {
      says: '用 release notes 技能写个发布说明',
      call: say('用 release notes 技能写个发布说明'),
      facts: ['发布说明写好了'],
      effect: async day => assert.match(await day.log(LOGIN), /List what users will notice/),
    },
    {
      says: '恢复正常',
      call: sessions('update', { mode: 'normal' }),
      release: [],
      facts: ['正常'],
      effect: permission('workspace-write'),
    },
    { says: '进入计划模式', call: sessions('update', { mode: 'plan' }), release: [], effect: planMode(LOGIN, true) },
    { meanwhile: day => day.isRelease && day.command(LOGIN, '/plan') },
    {
      says: '把订单模块拆一下，不用等',
      call: say('把订单模块拆一下', { wait: false }),
      effect: day => day.asks(LOGIN),
    },
    { says: '方案出来了吗？', call: status(), facts: [LOGIN], holds: ['方案'], lacks: ['计价', 'Approve'] },
    { says: '把方案念给我听', call: questions(), facts: ['拆成三个文件', '消息队列'], lacks: ['Approve'] },
    { says: '继续念', call: readOn, toTheEnd: true, facts: ['一天'], lacks: ['Approve', 'Keep planning'] },
    {
      says: '别用消息队列，用发件箱表',
      call: answer({ custom: '别用消息队列，用发件箱表' }),
      effect: day => day.reached(LOGIN, '先写进数据库'),
    },
    { meanwhile: day => day.asks(LOGIN) },
    { says: '改好了吗？', call: status(), facts: [LOGIN], holds: ['方案'], lacks: ['计价', 'Approve'] },
    { says: '念一下', call: questions(), toTheEnd: true, facts: ['发件箱表', '一天'] },
    { says: '批准', call: answer({ decision: 'allow' }), effect: planMode(LOGIN, false), lacks: ['Approve'] },
    { meanwhile: day => day.ended(LOGIN, '订单模块拆好了') },
    { says: '它怎么说？', call: history(), facts: ['订单模块拆好了'] },
    planFirst('给博客加个站内搜索', '生成索引'),
    { says: '它问我什么？', call: questions(), facts: ['生成索引'], lacks: ['Approve'] },
    {
      says: '可以，就这么干',
      call: answer({ choice: '可以，就这么干' }),
      release: [answer({ choice: '可以，就这么干' }), answer({ choice: '第一个' })],
      effect: planMode(RSS, false),
    },
    { meanwhile: day => day.ended(RSS, '站内搜索加好了') },
    planFirst('再加个阅读时长', '四百字'),
    { says: '可以，开始吧', call: answer({ custom: '可以，开始吧' }), effect: planMode(RSS, false) },
    { meanwhile: day => day.ended(RSS, '阅读时长加好了') },
    { says: '都做好了吗？', call: history(), facts: ['站内搜索加好了', '阅读时长加好了'] },
  ],

  'a job, a sub-agent, a goal and a reminder': [
    { meanwhile: day => day.keepBusy('regress') },
    {
      says: '在商城开个新任务，在后台跑一遍完整回归',
      call: start('商城', '在后台跑一遍完整回归'),
      facts: ['后台启动'],
    },
    { says: '回归跑完了吗？', call: status(), facts: ['完整回归测试'], lacks: ['做完了'] },
    { says: '有哪些后台任务？', call: progress(), facts: ['完整回归测试'] },
    {
      says: '把它停了',
      call: sessions('cancel'),
      facts: [/(已停止|停下).*完整回归测试/],
      async effect(day) {
        const { run } = await day.rest('GET', `/sessions/${await day.id(REGRESSION)}/output`)
        assert.equal(run.state, 'stopped')
      },
    },
    { says: '重新跑一遍回归', call: say('重新跑一遍回归'), facts: ['后台启动'] },
    {
      async meanwhile(day) {
        day.finish('regress')
        await day.ended(REGRESSION, '212 个通过')
      },
    },
    { says: '有什么进展？', call: status(), facts: [/完整回归.*回答还没听/] },
    { says: '它怎么说？', call: history(), facts: ['3 个失败'] },
    { says: '找个子任务审查一下退款的代码', call: say('找个子任务审查一下退款的代码'), facts: ['交给子任务'] },
    { says: '审查完了吗？', call: progress(), facts: ['审查退款流程'], lacks: ['做完了'] },
    {
      async meanwhile(day) {
        day.llm.release('review')
        await day.ended(REGRESSION, '这就是三个失败')
      },
    },
    {
      says: '现在呢？全都念给我听',
      call: history(),
      toTheEnd: true,
      facts: ['没有校验上限', '重复退款', '运营确认', '先修第一个吗'],
    },
    {
      says: '商城再开一个，把覆盖率提到九成，做到为止',
      call: start('商城', '把覆盖率提到九成，做到为止'),
      facts: ['64%'],
    },
    { meanwhile: day => day.llm.held('coverage') },
    { says: '目标做到第几轮了？', call: progress(), facts: ['第 2 轮'] },
    {
      async meanwhile(day) {
        day.llm.release('coverage')
        await day.ended(COVERAGE, '83%')
        await day.idle(await day.id(COVERAGE))
      },
    },
    {
      says: '覆盖率那个做完了吗？',
      call: progress({ id: '覆盖率那个' }),
      facts: ['卡住'],
      lacks: ['做完了', /[a-z]{4}/],
    },
    { says: '它做到多少了？', call: history(), facts: ['83%'], lacks: [/[a-z]{4}/] },
    {
      says: '商城开个新任务，过一会儿看一下 CI，以后每天也看一次',
      call: start('商城', '过一会儿看一下 CI，以后每天也看一次'),
      facts: ['每天看一次'],
    },
    {
      async meanwhile(day) {
        day.llm.release('ci')
        await day.ended('盯着 CI', 'CI 是红的')
      },
    },
    { says: 'CI 怎么样了？', call: status(), facts: [/盯着 CI.*回答还没听/] },
    { says: '念给我听', call: history(), facts: ['CI 是红的'], lacks: ['beforeSeq'] },
  ],

  'forking, deleting and restoring': [
    {
      says: '从登录那个会话分叉一个出来，试试 JWT 方案',
      call: sessions('fork', { id: LOGIN, title: 'JWT 方案' }),
      release: [],
      effect: async day => assert.ok(await day.row('JWT 方案')),
    },
    { says: '把旧版支付文档那个删了', call: sessions('delete', { id: '旧版支付文档那个' }), facts: ['旧版支付文档'] },
    {
      says: '确认',
      call: confirm,
      effect: async day => assert.deepEqual(await day.rest('GET', '/sessions?search=旧版支付文档'), []),
    },
    {
      says: '删错了，恢复一下',
      call: sessions('restore'),
      release: [],
      facts: ['旧版支付文档'],
      effect: async day => assert.equal((await day.rest('GET', '/sessions?search=旧版支付文档')).length, 1),
    },
    { meanwhile: async day => day.dsh.api.call('session', 'fork', { sessionId: await day.id('补优惠券单测') }) },
    {
      says: '看看优惠券那个（在浏览器里分叉之后）',
      call: sessions('get', { id: '优惠券那个' }),
      facts: [/1\. .*补优惠券单测.*2\. .*补优惠券单测/s],
      lacks: [/1\. (.*)\n2\. \1/],
    },
    { says: '第一个', call: sessions('get', { id: '第一个' }), facts: ['补优惠券单测'] },
    { says: '在电脑屏幕上打开这个会话', call: sessions('show'), release: [], facts: [/没有.*网页/] },
  ],
}
