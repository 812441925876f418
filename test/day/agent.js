// What the agent does with each prompt of the day. The markers are those of scripts/dsh/model-script.js.

const tool = (name, input) => `[[tool ${name} ${JSON.stringify(input)} ]]`
// DSH turns a command into a job after 60 s, which a slow listener would otherwise reach.
const bash = (command, description, more) => tool('bash', { command, description, timeoutMs: 600_000, ...more })
const edit = (file_path, old_string, new_string) =>
  tool('read', { file_path }) + tool('edit', { file_path, old_string, new_string })
const write = (file_path, content, more) => tool('write', { file_path, content, ...more })
const ask = (...questions) => tool('ask_user_question', { questions })
const plan = text => tool('exit_plan_mode', { plan: text })
const answer = text => `[[say ${text}]]`
const outside = justification => ({ sandbox_permissions: 'danger-full-access', justification })
const options = (...labels) => labels.map(label => ({ label }))
const runTests = bash('node --test', 'Run the test suite')
const fenced = (text, language = '') => `\`\`\`${language}\n${text}\n\`\`\``

const LOGIN_FIXED = `登录超时修好了，README 没有动。会话有效期被写成了 30 秒，现在是 30 分钟。

## 原因

\`src/auth/session.js\` 里的 \`TIMEOUT_SECONDS\` 本意是 30 分钟，但比较时用的单位是秒。用户登录后只要半分钟没有请求，就会被判定为过期并跳回登录页。网关和 Redis 的过期时间我也看过，都没有问题。

## 改动

| 文件 | 改动 |
| --- | --- |
| \`src/auth/session.js\` | 有效期改为 \`30 * 60\` |
| \`src/auth/login.js\` | 登录时记下时间，方便以后续期 |

${fenced('export const TIMEOUT_SECONDS = 30 * 60\nexport const isExpired = age => age > TIMEOUT_SECONDS', 'js')}

## 验证

先写了一个能复现问题的用例：登录十分钟后再请求，改之前失败，改之后通过。另外两个用例确认新会话有效、一天后的会话过期。

## 注意

- 已经登录的用户不受影响，下次请求就会用新的有效期。
- 目前没有滑动续期，连续使用 30 分钟后仍然要重新登录。`

const LOGS_ADDED = `日志加好了，登录时会记一条，三个测试都通过。

${fenced('✔ a new session is valid (0.8ms)\n✔ a session outlasts ten minutes (0.1ms)\n✔ a session ends within a day (0.1ms)\nℹ tests 3\nℹ pass 3\nℹ fail 0')}

需要我顺便提交吗？`

const orderPlan = storage => `# 拆分订单模块

## 目标

现在 \`src/orders.js\` 同时负责计价、库存和通知，改一处就要回归全部。计划把它拆成三个文件，对外的接口保持不变。

## 步骤

1. 先给现有的计价逻辑补上测试，覆盖满减、优惠券叠加和退款三种情况，保证拆分前后结果一致。
2. 把计价抽到 \`src/orders/pricing.js\`，只做纯计算，不再访问数据库，这样测试不需要任何替身。
3. 把库存扣减抽到 \`src/orders/stock.js\`，沿用昨天加的行锁，并且在下单失败时把库存还回去。
4. 把短信和站内信抽到 \`src/orders/notify.js\`，${storage}，发送失败不再让下单失败。
5. 保留 \`src/orders.js\` 作为入口，只做转发，调用方不需要修改。
6. 每一步单独提交，每次提交前都跑一遍完整的测试，出了问题可以单独回退。

## 风险

- 通知改成异步以后，用户可能晚几秒收到短信，客服那边的话术需要同步。
- 库存回滚依赖事务，现有的两个批量脚本绕过了事务，需要一起修改，否则会出现库存对不上的情况。
- 计价里有一段兼容旧优惠券的逻辑，没有文档，我会原样保留，并且加上注释说明它的来历。

## 验证

拆分前先用昨天的一千笔真实订单跑一遍计价，把结果存下来。每拆完一步都重新跑一遍并且逐笔比对，金额有一分钱的差别就停下来查。库存用两百个并发下单来验证，确认没有超卖。

## 不做的事

这次不改数据库的表结构，不改对外的接口，也不调整支付回调。订单导出用到的查询保持原样，等拆分稳定一周以后再考虑迁移。

## 工作量

| 部分 | 文件数 | 预计 |
| --- | --- | --- |
| 计价 | 2 | 半天 |
| 库存 | 3 | 一天 |
| 通知 | 2 | 半天 |`

const REVIEW = `审查完了：退款金额没有校验上限，这就是三个失败的原因。

## 问题

1. **金额没有上限**。\`refund()\` 直接使用请求里的金额，没有和订单的实付金额比较，所以可以退得比付的多。
2. **重复退款**。同一个退款单号提交两次会退两次，数据库里缺少唯一索引。
3. **优惠券没有退回**。整单退款以后，用掉的优惠券仍然是已使用的状态。

## 建议

- 第一个问题最急，改动也最小，加一个比较就可以，今天就能上线。
- 第二个要加唯一索引，需要先清理线上已有的重复数据，大约有十几条。
- 第三个涉及产品规则，部分退款时退不退优惠券，需要先和运营确认。

子任务没有改任何文件，三个失败的用例都在退款的测试里，修好第一个问题以后应该都能通过。

要我先修第一个吗？`

const REGRESSION = `[[job node scripts/regress.js # 完整回归测试]]
  [[woken ${answer('回归跑完了，212 个通过，3 个失败，都在退款流程里。')} ]] ${answer('回归测试已经在后台启动，跑完我再汇报。')}`

const CACHE_QUESTION = { id: 'cache', question: '商品缓存放在哪里？', options: options('Redis', '进程内存') }

/** Prompt, script, and the title of a session that the prompt opens. */
export const AGENT = [
  [
    '把登录超时修了',
    tool('todo_write', {
      todos: [
        { content: '找到超时的原因', status: 'completed' },
        { content: '修改有效期', status: 'completed' },
        { content: '运行测试', status: 'in_progress' },
        { content: '总结改动', status: 'pending' },
      ],
    }) +
      edit('src/auth/session.js', '= 30', '= 30 * 60') +
      edit('src/auth/login.js', '({ user })', '({ user, at: Date.now() })') +
      `[[remark 找到原因了：有效期被写成了 30 秒。已经改好，现在跑测试。]] ${runTests} ${answer(LOGIN_FIXED)}`,
    '修复登录超时',
  ],
  ['别动 README', answer(LOGIN_FIXED)],
  ['做完以后把日志也删掉', write('logs-deleted', '') + answer('日志已经删掉了。')],
  [
    '做完以后把日志也加上',
    write('src/auth/log.js', "export const logLogin = user => console.log('login', user)\n") +
      runTests +
      answer(LOGS_ADDED),
  ],
  [
    '它改了哪些文件，改了多少',
    answer(fenced('session.js | 2 +-\nlogin.js   | 2 +-\n2 files changed, 2 insertions(+), 2 deletions(-)')),
  ],
  ['把有效期改成五分钟试试', edit('src/auth/session.js', '30 * 60', '5 * 60') + answer('有效期改成五分钟了。')],
  ['跑一下测试', runTests + answer(fenced('2 passed, 1 failed'))],
  [
    '推上去，开个 PR',
    bash('git add -A && git commit -qm "Fix the login timeout" && git push -q origin fix-login', 'Commit and push', {
      ...outside('推送要访问工作区以外的远程仓库。'),
    }) + answer('已经推到 fix-login 分支，PR 的标题是“修复登录超时”。'),
  ],
  [
    'RSS 的日期格式不对，修一下',
    edit('src/feed.js', 'toISOString', 'toUTCString') +
      bash('node scripts/site.js', '生成站点并校验订阅源') +
      ask({
        id: 'old',
        question: '旧文章的日期要不要一起改？',
        options: [
          { label: '一起改 (Recommended)', description: '重新生成 `feed.xml`' },
          { label: '只改新文章', description: '订阅者不会收到重复推送' },
        ],
      }) +
      answer('RSS 的日期改成了 RFC 822 格式，42 篇文章都重新生成了，校验通过。'),
    '修复 RSS 日期格式',
  ],
  ['去重会打乱顺序，修一下', '[[hold credit]] [[http 402]]', '去重保持顺序'],
  ['我充值了，重试', answer('原因找到了：去重以后又排了一次序。可以去掉排序，也可以用字典保序。')],
  ['给优惠券补单测', answer('优惠券补了 8 个单测，全部通过。'), '补优惠券单测'],
  ['把博客的依赖升级到最新', '[[http 402]]', '升级博客依赖'],
  [
    '用 release notes 技能写个发布说明',
    answer('发布说明写好了：这一版修复了登录半分钟就掉线的问题，并且增加了登录日志。'),
  ],
  [
    '把订单模块拆一下',
    plan(orderPlan('通过消息队列异步发送')) +
      plan(orderPlan('先写进数据库的发件箱表再发送')) +
      answer('订单模块拆好了，测试全部通过。'),
  ],
  [
    '给博客加个站内搜索',
    plan('# 站内搜索\n\n构建时生成索引，在浏览器里搜索，不需要服务器。') + answer('站内搜索加好了。'),
  ],
  ['再加个阅读时长', plan('# 阅读时长\n\n按每分钟四百字估算，显示在标题下面。') + answer('阅读时长加好了。')],
  ['把改动提交了', answer('现在还没有改动，没有可以提交的内容。')],
  ['在后台跑一遍完整回归', REGRESSION, '完整回归'],
  ['重新跑一遍回归', REGRESSION],
  [
    '找个子任务审查一下退款的代码',
    `[[subagent 审查退款流程]] [[woken ${answer(REVIEW)} ]]
     ${answer('已经交给子任务去审查了。')}`,
  ],
  ['审查退款流程', `[[hold review]] ${answer('退款金额没有校验上限。')}`],
  [
    '把覆盖率提到九成，做到为止',
    `[[goal 覆盖率达到 90% [[limit 3]] [[round ${answer('覆盖率到了 71%。')} ]]
       [[round [[hold coverage]] ${answer('覆盖率到了 78%。')} ]] [[round ${answer('覆盖率到了 83%，支付模块还缺测试。')} ]]
       [[round ${answer('覆盖率到了 90%。')} ]] ]] ${answer('目标定好了，现在的覆盖率是 64%。')}`,
    '提高测试覆盖率',
  ],
  [
    '过一会儿看一下 CI，以后每天也看一次',
    tool('schedule_create', { title: '每天检查 CI', prompt: '检查 CI 的结果', every_seconds: 86_400 }) +
      `[[remind 1 检查 CI 的结果]] ${answer('好的，过一会儿看一次，以后每天看一次。')}`,
    '盯着 CI',
  ],
  ['检查 CI 的结果', `[[hold ci]] ${answer('CI 是红的：lint 没有通过，login.js 里有一个没用到的变量。')}`],
  ['把今天的日报发出去', '[[http 402]]', '发送日报'],
  ['再跑一遍测试', runTests + answer('测试跑完了。')],
  ['用 dict 保序改一下', edit('src/dedupe.js', '.sort()', '') + answer('改好了，现在按第一次出现的顺序保留。')],
  [
    '支付回调会重复入账，修一下',
    edit('src/pay/callback.js', 'order => (', 'order => order.paid ? order : (') + runTests + answer('修好了。'),
    '支付回调幂等',
  ],
  ['做完以后再跑个 lint', write('linted', '') + answer('lint 通过了。')],
  ['支付回调接着做', runTests + answer('修好了。')],
  ['把文章里的图片都压缩一下', bash('node scripts/site.js', '压缩图片') + answer('压缩好了。'), '压缩文章图片'],
  ['导出上个月的报表', `[[hold report]] ${answer('报表导出了。')}`, '导出月度报表'],
  [
    '打包发个版',
    ask(
      { id: 'os', question: '要构建哪些平台？', multi_select: true, options: options('Linux', 'macOS', 'Windows') },
      { id: 'version', question: '版本号是多少？' },
    ) + answer('1.4.0 打包好了。'),
    '打包发版',
  ],
  [
    '给商品列表加缓存',
    `${ask(CACHE_QUESTION)} ${ask({ ...CACHE_QUESTION, question: 'Redis 可以多台机器共用，进程内存更快但重启就没了。选哪个？' })}
     ${answer('缓存加好了，放在 Redis 里，五分钟过期。')}`,
    '商品列表缓存',
  ],
  [
    '写个连接池的配置',
    write('../etc/redis.conf', 'maxclients 200\ntimeout 300\n', outside('配置目录在工作区以外。')) +
      answer('没有得到批准，配置没有写。'),
  ],
  [
    '写到项目目录里',
    write('redis.conf', 'maxclients 200\ntimeout 300\n') + answer('配置写在项目目录的 redis.conf 里了。'),
  ],
  ['检查一下有没有死链', answer('检查了 42 个页面，没有死链。'), '检查死链'],
  ['什么是幂等', answer('幂等是说同一个操作做一次和做多次，结果一样。'), '什么是幂等'],
  [
    'Add a health check',
    write('src/health.js', "export const health = () => 'ok'\n") + runTests + answer('The health check is in place.'),
    'Health check',
  ],
]
