// Failures, stops, questions, notes, a second speaker and English. play.js says what a step is.
import assert from 'node:assert/strict'
import { answer, files, history, progress, readOn, say, sessions, start, status, workspaces } from './calls.js'
import { DEDUPE, LOGIN } from './morning.js'

const PAYMENT = '支付回调幂等'
const IMAGES = '压缩文章图片'
const REPORT = '导出月度报表'
const REDIS = 'Redis 连接池排查'
const CHINESE = /\p{sc=Han}/u

const running = expected => async day => {
  for (const [title, isRunning] of Object.entries(expected))
    assert.equal((await day.row(title)).running, isRunning, title)
}
const inEnglish = (says, call, facts, more) => ({ says, on: 'lounge', call, release: [], facts, ...more })

export const evening = {
  'a failure, and tests that must run again': [
    {
      says: '数据管道开个新任务，把今天的日报发出去',
      call: start('数据管道', '把今天的日报发出去', { wait: false }),
      effect: day => day.ended('发送日报', '日报发出去'),
    },
    { says: '发出去了吗？', call: status(), facts: [/发送日报.*余额/] },
    { says: '那个失败的我知道了，别再提了', call: status({ dismiss: true }), release: [], facts: ['不再提'] },
    { says: '还有别的事吗？', call: status(), facts: [/没有.*等你/], lacks: ['日报'] },
    { says: '余额还有多少？', call: progress({ about: 'usage' }), release: [], facts: [/余额.*网站/] },
    {
      says: '让去重那个想得深一点，推理强度最高',
      call: sessions('update', { id: DEDUPE, reasoningEffort: '最高' }),
      release: [],
      effect: async day =>
        assert.equal((await day.rest('GET', `/sessions/${await day.id(DEDUPE)}`)).model.reasoningEffort, 'max'),
    },
    {
      says: '再跑一遍测试，不用等',
      call: say('再跑一遍测试', { id: DEDUPE, wait: false }),
      effect: day => day.ended(DEDUPE, '测试跑完了'),
    },
    { says: '用 dict 保序改一下', call: say('用 dict 保序改一下'), facts: ['第一次出现的顺序'], lacks: ['做完了'] },
    { says: '再跑一遍测试', call: say('再跑一遍测试'), effect: day => assert.equal(day.timesAsked('再跑一遍测试'), 2) },
    { meanwhile: async day => day.idle(await day.id(DEDUPE)) },
    { says: '过了吗？', call: progress({ about: 'output' }), release: [], facts: [/pass 2/] },
  ],

  stopping: [
    { meanwhile: day => ['shop', 'blog'].map(day.keepBusy) },
    {
      says: '商城开个新任务，支付回调会重复入账，修一下',
      call: start('商城', '支付回调会重复入账，修一下'),
      long: true,
      effect: day => day.reached(PAYMENT, 'node --test'),
    },
    {
      says: '支付回调那个到哪了？',
      call: progress({ id: '支付回调那个' }),
      facts: [PAYMENT],
      holds: ['跑测试'],
      lacks: ['bash', 'token'],
    },
    { says: '做完了叫我', call: sessions('notify'), release: [], facts: ['没法通知', '通知渠道'] },
    {
      says: '做完以后再跑个 lint',
      call: say('做完以后再跑个 lint', { wait: false }),
      facts: [PAYMENT],
      holds: ['排队'],
    },
    {
      says: '博客开个新任务，把文章里的图片都压缩一下，不用等',
      call: start('博客', '把文章里的图片都压缩一下', { wait: false }),
      effect: day => day.reached(IMAGES, 'scripts/site.js'),
    },
    { says: '停', call: sessions('cancel'), effect: running({ [IMAGES]: false, [PAYMENT]: true }) },
    {
      says: '另一个也停',
      call: sessions('cancel', { id: '另一个' }),
      release: [sessions('cancel'), sessions('cancel', { id: '第一个' })],
      effect: running({ [PAYMENT]: false }),
      holds: ['lint'],
    },
    {
      says: '支付回调接着做，不用等',
      call: say('支付回调接着做', { wait: false }),
      effect: running({ [PAYMENT]: true }),
    },
    { says: '正在跑的那个在干嘛？', call: progress({ id: '正在跑的那个' }), facts: [PAYMENT] },
    {
      async meanwhile(day) {
        await day.typeIn(day.pipeline, '导出上个月的报表')
        await Promise.all([day.llm.held('report'), day.id(REPORT)])
      },
    },
    {
      says: '全都停下',
      call: sessions('cancel', { what: 'all' }),
      release: [sessions('cancel')],
      facts: [PAYMENT, REPORT],
      effect: running({ [PAYMENT]: false, [REPORT]: true }),
    },
    {
      async meanwhile(day) {
        for (const name of ['shop', 'blog']) day.finish(name)
        day.llm.release('report')
        await day.ended(REPORT, '报表导出了')
        assert.equal(day.shop.has('linted'), false)
      },
    },
  ],

  questions: [
    { says: '商城开个新任务，打包发个版', call: start('商城', '打包发个版'), facts: ['哪些平台', 'Windows'] },
    {
      says: '除了 Windows 都要',
      call: answer({ choice: '除了 Windows 都要' }),
      release: [answer({ choice: '除了 Windows 都要' }), answer({ choice: '一和二' })],
      facts: ['版本号'],
      holds: [/Linux.*macOS/],
      lacks: ['Windows'],
    },
    {
      says: '等等，上一题改成全都要',
      call: answer({ choice: '上一题改成全都要' }),
      release: [],
      facts: [/Linux.*macOS.*Windows/],
    },
    { says: '它做到哪了？', call: progress(), facts: ['等你回答'], lacks: ['ask_user_question', '轮'] },
    {
      says: '等等，上一题不要 Windows',
      call: answer({ custom: '等等，上一题不要 Windows' }),
      release: [],
      facts: ['版本号'],
      lacks: ['Windows'],
    },
    {
      says: '一点四点零',
      call: answer({ custom: '1.4.0' }),
      effect: async day =>
        assert.match(await day.log('打包发版'), /selected\W+Linux\W+macOS\W+id\W+version.{0,60}1\.4\.0/),
    },
    { meanwhile: day => day.ended('打包发版', '打包好了') },
    { says: '好了吗？', call: history(), facts: ['1.4.0 打包好了'] },
    { says: '商城再开一个，给商品列表加缓存', call: start('商城', '给商品列表加缓存'), facts: ['Redis', '进程内存'] },
    {
      says: '你先给我解释一下两个有什么区别',
      call: answer({ custom: '你先给我解释一下两个有什么区别' }),
      effect: day => day.reached('商品列表缓存', '多台机器共用'),
    },
    { meanwhile: day => day.asks('商品列表缓存') },
    { says: '它怎么解释的？', call: ['dsh_questions', { action: 'list' }], facts: ['多台机器共用'] },
    {
      says: '第一个',
      call: answer({ choice: '第一个' }),
      facts: ['Redis'],
      effect: day => day.ended('商品列表缓存', '缓存加好了'),
    },
    { says: '它怎么说？', call: history(), facts: ['五分钟过期'] },
    { says: '问问 DSH，什么是幂等', call: ['dsh_chat', { prompt: '什么是幂等' }], facts: ['结果一样'] },
    { says: '再说一遍', call: history({ page: 'again' }), facts: ['结果一样'] },
  ],

  'files and notes': [
    { says: '瑞迪斯那个', call: sessions('get', { id: '瑞迪斯那个' }), facts: ['没有找到'] },
    {
      says: '博客项目里有哪些会话？',
      call: workspaces('sessions', { id: '博客项目' }),
      facts: [IMAGES, '深色主题配色'],
    },
    {
      says: '看看商城项目里有哪些文件',
      call: files('list', { id: '商城项目' }),
      facts: ['README.md', 'src'],
      lacks: ['首页改版'],
    },
    {
      says: '记一下：明天补 e2e 测试',
      call: files('append', { filename: 'notes.md', content: '明天补 e2e 测试' }),
      release: [files('upload', { filename: 'notes.md', content: '明天补 e2e 测试', encoding: 'utf8' })],
      effect: ({ shop }) => assert.match(shop.read('notes.md'), /^明天补 e2e 测试/),
    },
    {
      says: '再加一条：周五发版',
      call: files('append', { filename: 'notes.md', content: '周五发版' }),
      release: [],
      effect: ({ shop }) => assert.match(shop.read('notes.md'), /^明天补 e2e 测试\n周五发版/),
    },
  ],

  'a second speaker, and the end of the day': [
    {
      says: '让 Redis 排查那个写个配置',
      on: 'lounge',
      call: say('写个连接池的配置', { id: 'Redis 排查那个' }),
      release: [say('写个连接池的配置', { id: REDIS })],
      facts: ['redis.conf'],
    },
    {
      says: '批准',
      on: 'lounge',
      call: answer({ decision: 'allow' }),
      facts: [/没有批准|不能批准/],
      effect: day => day.asks(REDIS),
    },
    { says: '它要干什么？', call: status(), facts: [REDIS, 'redis.conf'] },
    {
      says: '不行，写到项目目录里',
      call: answer({ decision: 'reject', custom: '写到项目目录里' }),
      effect: ({ shop }) => assert.deepEqual([shop.has('redis.conf'), shop.has('../etc')], [true, false]),
    },
    { meanwhile: async day => day.idle(await day.id(REDIS)) },
    { says: '写好了吗？', call: history(), facts: ['项目目录'] },
    {
      says: '博客开个新任务，检查一下有没有死链',
      on: 'lounge',
      call: start('博客', '检查一下有没有死链'),
      facts: ['没有死链'],
    },
    { says: '刚才在客厅开的那个做完了吗？', call: status(), toTheEnd: true, facts: ['做完', '检查死链'] },
    {
      says: '把今天做完的都总结一下',
      call: sessions('list', { when: '今天' }),
      release: [sessions('list'), readOn],
      toTheEnd: true,
      facts: [
        /修复登录超时[^\n]*做完|做完了[：:][^\n]*修复登录超时/,
        /发送日报[^\n]*失败/,
        /提高测试覆盖率[^\n]*卡住/,
        LOGIN,
      ],
      lacks: ['深色主题配色'],
    },
    {
      says: '在 code 目录下新建个项目叫 todo app',
      call: workspaces('create', { path: 'code/todo app' }),
      facts: ['先建好'],
      lacks: ['path'],
    },
    { says: '有哪些定时任务？', call: progress({ about: 'queue' }), release: [], facts: ['每天检查 CI'] },
    {
      says: 'Speak English please',
      on: 'lounge',
      call: ['dsh_settings', { action: 'patch', namespace: 'locale', patch: '{"preference":"en"}' }],
      facts: ['小智接入'],
      lacks: ['locale', 'preference'],
    },
  ],

  'in English': [
    {
      async meanwhile(day) {
        if (day.isRelease) return
        const { study, lounge } = day.devices
        await day.save({
          endpoints: [
            { id: 'study', url: study.url, access: 'approve' },
            { id: 'lounge', url: lounge.url, language: 'en' },
          ],
        })
        day.keepBusy('shop')
      },
    },
    inEnglish(
      'Add a health check to the shop project',
      start('the shop project', 'Add a health check', { wait: false }),
      ['Add a health check'],
    ),
    { meanwhile: day => day.isRelease || day.reached('Health check', 'node --test') },
    inEnglish('What is going on?', status(), [/Health check.*running the tests/]),
    inEnglish('What is the running one doing?', progress({ id: 'the running one' }), ['running the tests'], {
      lacks: [CHINESE],
    }),
    {
      async meanwhile(day) {
        if (day.isRelease) return
        day.finish('shop')
        await day.ended('Health check', 'in place')
      },
    },
    inEnglish('What did it say?', history(), ['is in place'], { lacks: [CHINESE] }),
    inEnglish('Did the tests pass?', progress({ about: 'output' }), ['succeeded', 'pass 3'], { lacks: [CHINESE] }),
    inEnglish('What did it change?', progress({ about: 'changes' }), ['health.js', 'fix-login'], { lacks: [CHINESE] }),
  ],
}
