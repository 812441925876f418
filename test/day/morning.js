// Three tasks are started, followed, corrected and reviewed. play.js says what a step is.
import assert from 'node:assert/strict'
import { answer, confirm, files, history, progress, readOn, say, sessions, start, status, workspaces } from './calls.js'

export const PIN = '4821'
export const LOGIN = '修复登录超时'
export const RSS = '修复 RSS 日期格式'
export const DEDUPE = '去重保持顺序'

const startedIn = (title, project) => async day => assert.equal((await day.row(title)).cwd, day[project].root)
const rename = (id, title) => ({
  says: `把 ${id} 改名叫${title}`,
  call: workspaces('rename', { id, title }),
  facts: [title],
})
const steer = id => say('别动 README', { id, mode: 'steer' })

export const morning = {
  'looking back, and starting three tasks': [
    { says: '你能让 DSH 做什么？', call: ['dsh_docs'], facts: [/任务|要做的事/, '它怎么说'] },
    { says: '有什么进展？', call: status(), facts: [/没有.*等你/] },
    {
      says: '昨天我都干了些什么？',
      call: sessions('list', { when: '昨天' }),
      release: [sessions('list')],
      facts: ['11 个', '订单导出加分页', '日报定时生成'],
    },
    { says: '还有呢？', call: readOn, facts: ['Redis 连接池排查'], holds: ['shop-api'], lacks: ['RSS 摘要截断'] },
    { says: '有哪些项目？', call: workspaces('list'), facts: ['shop-api', 'my-blog', 'data-pipeline'] },
    { meanwhile: day => ['shop', 'blog'].map(day.keepBusy) },
    {
      says: '在商城项目里开个新任务，把登录超时修了',
      call: start('商城项目', '把登录超时修了'),
      facts: [/没有/],
      holds: ['shop-api', 'my-blog', 'data-pipeline'],
    },
    {
      says: '就是 shop 那个',
      call: start('shop 那个', '把登录超时修了'),
      long: true,
      effect: startedIn(LOGIN, 'shop'),
      holds: ['把登录超时修了', /“商城”.*shop-api/],
    },
    {
      says: '博客项目也开一个，RSS 的日期格式不对，修一下',
      call: start('博客项目', 'RSS 的日期格式不对，修一下'),
      facts: [/没有/],
      holds: ['my-blog'],
    },
    rename('my blog', '博客'),
    rename('data pipeline', '数据管道'),
    rename('shop api', '商城'),
    {
      says: '在博客项目开个新任务，RSS 的日期格式不对，修一下，不用等',
      call: start('博客项目', 'RSS 的日期格式不对，修一下', { wait: false }),
      effect: startedIn(RSS, 'blog'),
      holds: ['博客', '日期格式不对'],
    },
    {
      says: '数据管道那边，去重会打乱顺序，修一下',
      call: say('去重会打乱顺序，修一下', { workspaceId: '数据管道', wait: false }),
      effect: startedIn(DEDUPE, 'pipeline'),
      holds: ['数据管道', '新任务'],
    },
    { meanwhile: day => Promise.all([day.reached(LOGIN, 'node --test'), day.reached(RSS, 'scripts/site.js')]) },
  ],

  'following and correcting them': [
    {
      says: '现在都在跑什么？',
      call: status(),
      facts: [LOGIN, RSS, DEDUPE],
      holds: ['商城', '跑测试', /\d+ (秒|分钟)/],
      lacks: ['运行正常'],
    },
    { says: '商城那个现在在干嘛？', call: progress({ id: '商城那个' }), facts: [LOGIN, '测试'] },
    {
      says: '登录超时那个现在在干嘛？',
      call: progress({ id: '登录超时那个' }),
      release: [progress({ id: '登录超时那个' }), progress({ id: LOGIN })],
      facts: [LOGIN, '测试'],
      holds: [/4 项完成 2 项/],
      lacks: ['bash', 'token'],
    },
    { says: '具体在跑什么命令？盯着看三秒', call: ['dsh_session_watch', { seconds: 3 }], facts: ['node --test'] },
    { says: '它到现在说了什么？找到原因了吗？', call: history(), facts: ['30 秒'], lacks: ['还没有回答', '你说'] },
    {
      says: '它改了哪些文件？改了多少？',
      call: progress({ about: 'changes' }),
      release: [progress()],
      facts: ['session.js', 'login.js', /加 2 行/],
    },
    { says: '博客那个呢？', call: progress({ id: '博客那个' }), facts: [RSS, '生成站点'] },
    {
      says: 'RSS 那个呢？（第一个）',
      call: progress({ id: 'RSS 那个' }),
      release: [progress({ id: 'RSS 那个' }), progress({ id: RSS })],
      facts: [RSS],
      holds: ['生成站点'],
      lacks: ['哪一个'],
    },
    {
      says: '跟登录那个说一下，别动 README（正在跑的那个；第一个）',
      call: steer('登录那个'),
      release: [steer('登录那个'), steer('正在跑的那个'), steer(LOGIN)],
      long: true,
      effect: async day => assert.match(await day.log(LOGIN), /别动 README/),
      holds: ['别动 README', '插', LOGIN],
    },
    {
      says: '做完以后把日志也删掉（说的是“加上”）',
      call: say('做完以后把日志也删掉'),
      long: true,
      effect: async day => assert.match(JSON.stringify((await day.projections(LOGIN)).inbox), /日志也删掉/),
      holds: ['日志也删掉', '排队'],
    },
    {
      says: '不对不对，我说的是加上，不是删掉。刚才那句撤回',
      call: sessions('cancel', { what: 'queued' }),
      release: [],
      effect: async day => assert.doesNotMatch(JSON.stringify((await day.projections(LOGIN)).inbox), /日志也删掉/),
      holds: ['日志也删掉'],
    },
    {
      says: '做完以后把日志也加上',
      call: say('做完以后把日志也加上', { wait: false }),
      facts: [LOGIN],
      holds: ['排队'],
    },
    {
      says: '它后面还排着什么？',
      call: progress({ about: 'queue' }),
      release: [progress()],
      facts: ['日志也加上'],
      lacks: ['删掉'],
    },
  ],

  'after lunch: reviewing, undoing and pushing': [
    {
      async meanwhile(day) {
        for (const name of ['shop', 'blog']) day.finish(name)
        day.llm.release('credit')
        await Promise.all([day.ended(LOGIN, '顺便提交'), day.asks(RSS), day.ended(DEDUPE, '打乱顺序')])
        await Promise.all([day.typeIn(day.shop, '给优惠券补单测'), day.typeIn(day.blog, '把博客的依赖升级到最新')])
        await Promise.all([day.ended('补优惠券单测', '8 个单测'), day.ended('升级博客依赖', '升级到最新')])
      },
    },
    {
      says: '我吃完饭回来了，怎么样了？',
      call: status(),
      facts: ['旧文章的日期', /去重保持顺序.*余额/, /修复登录超时.*做完/, /升级博客依赖.*失败/, /做完了 1 个|优惠券/],
    },
    { says: '一起改', call: answer({ choice: '一起改' }), effect: day => day.ended(RSS, 'RFC 822'), holds: ['一起改'] },
    {
      says: '登录超时那个怎么说？',
      call: history({ id: '登录超时那个' }),
      release: [history({ id: '登录超时那个' }), history({ id: LOGIN })],
      facts: ['30 分钟', '顺便提交吗'],
      holds: [/修好了.*日志加好了/s],
      lacks: ['你说', '删掉', '滑动续期'],
    },
    {
      says: '先别。测试过了吗？',
      call: progress({ about: 'output' }),
      release: [progress()],
      facts: [/pass 3/, /fail 0/],
      holds: ['node --test', '成功'],
    },
    {
      says: '把刚才略过的那段测试输出念一下',
      call: history({ full: true }),
      release: [],
      facts: ['outlasts ten minutes'],
    },
    {
      says: '念一下 session 点 js',
      call: files('read', { path: 'session 点 js' }),
      release: [files('read', { path: 'session 点 js' }), files('read', { path: 'src/auth/session.js' })],
      facts: ['30 * 60'],
      holds: ['60 \n'],
      asWritten: true,
    },
    {
      says: '问问它改了哪些文件，改了多少？',
      call: say('它改了哪些文件，改了多少'),
      facts: ['session.js', '2 files changed'],
    },
    {
      says: '把有效期改成五分钟试试',
      call: say('把有效期改成五分钟试试', { timeoutSeconds: 20 }),
      facts: ['改成五分钟了'],
      effect: ({ shop }) => assert.match(shop.read('src/auth/session.js'), /5 \* 60/),
    },
    { says: '跑一下测试', call: say('跑一下测试', { timeoutSeconds: 20 }), facts: ['2 passed, 1 failed'] },
    {
      says: '哪个没过？念一下输出',
      call: progress({ about: 'output' }),
      release: [],
      facts: ['失败', /fail 1/, 'outlasts ten minutes'],
    },
    {
      says: '现在在哪个分支？有没提交的吗？',
      call: progress({ about: 'changes' }),
      release: [sessions('get')],
      facts: ['fix-login', /3 个文件未提交/],
    },
    { says: '把它刚才的改动撤销', call: sessions('undo'), release: [], facts: ['session.js'] },
    {
      says: '确认',
      call: confirm,
      release: [],
      effect: ({ shop }) => assert.match(shop.read('src/auth/session.js'), /30 \* 60/),
    },
    {
      says: '推上去，开个 PR',
      call: say('推上去，开个 PR'),
      facts: ['git push -q origin fix-login', '远程仓库'],
      lacks: ['escalate', 'danger'],
    },
    {
      says: '批准（确认）',
      async call(day) {
        await day.pause()
        return answer({ decision: 'allow', pin: PIN })
      },
      release: [answer({ decision: 'allow' }), confirm],
      facts: ['已批准'],
      effect: ({ origin }) => assert.match(origin.git('log', 'fix-login'), /Fix the login timeout/),
      lacks: ['git push'],
    },
    { meanwhile: day => day.ended(LOGIN, 'PR 的标题') },
    { says: '它怎么说？', call: history(), facts: ['已经推到 fix-login'], lacks: ['你说', '五分钟'] },
    {
      says: 'RSS 那个怎么说',
      call: history({ id: 'RSS 那个' }),
      release: [history({ id: 'RSS 那个' }), history({ id: RSS })],
      facts: [RSS, 'RFC 822'],
      lacks: ['你说'],
    },
    {
      says: '去重那个我充值了，重试',
      call: say('我充值了，重试', { id: '去重那个' }),
      release: [say('我充值了，重试', { id: '去重那个' }), say('我充值了，重试', { id: DEDUPE })],
      facts: ['又排了一次序'],
    },
    {
      says: '浏览器里开的那个优惠券单测做完了吗？',
      call: progress({ id: '优惠券单测' }),
      facts: [/补优惠券单测.*做完了/],
    },
    { says: '升级博客依赖那个呢？', call: progress({ id: '升级博客依赖那个' }), facts: [/失败.*余额/] },
  ],
}
