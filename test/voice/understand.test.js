import assert from 'node:assert/strict'
import { test } from 'node:test'
import { isDeepStrictEqual } from 'node:util'
import * as understand from '../../src/voice/understand/index.ts'

const { agreement, chooseOptions, controlPhrase, earlierQuestion, effortOf, exactOption } = understand
const { isGoAhead, isRecommended, isRetry, labelOf, periodOf, pinIn, pointerOf, splitPointer } = understand

/** Each row is a meaning and the ways to say it, separated by bars or lines. All misses are reported together. */
async function check(read, rows) {
  const misses = []
  for (const [want, ways] of rows) {
    for (const said of ways.split(/\||\n\s*/)) {
      const got = await read(said)
      if (!isDeepStrictEqual(got, want)) misses.push(`${said} → ${JSON.stringify(got)}`)
    }
  }
  assert.deepEqual(misses, [])
}

test('a control phrase is the whole prompt', () =>
  check(controlPhrase, [
    [
      'stop',
      '停|停一下。|停停停！|赶紧停了吧|先停下来吧|请停止|把它停了|别做了|Stop.|please stop it|Stop, stop!|cancel the task',
    ],
    ['stop-all', '全都停下|全部停止|都停了吧|把所有任务都停掉|停止所有任务|Stop everything.|stop all tasks please'],
    ['status', "有什么进展？|现在怎么样了|进度如何|有消息吗|Any progress?|What's going on?|status"],
    ['read-on', '继续念|接着读吧|下一页|Read on.|keep reading please'],
    ['again', "再说一遍|麻烦你再念一次|没听清，再说一遍|Say that again?|I didn't catch that"],
    ['reject', "拒绝|我不批准|Reject it.|don't allow that"],
    ['allow', '批准|批准吧。|好的，批准|4821，批准|批准，口令是四八二一|Approve.|approve, PIN 4821'],
    ['dismiss', "别再提了|我知道了，别再提了|Don't mention it again"],
    ['call-me', "做完了叫我|跑完以后通知我一声|好了告诉我|Let me know when it's done"],
    ['withdraw', '刚才那句撤回|撤回上一句|把刚刚那句话收回|Take that back.'],
    [
      undefined,
      `|继续|停止服务之前先备份|停了吗|不要停|别停|停止服务|批准？|批准吗|你批准了|可以|同意|好|4821|可以 4821|撤销|再跑一遍|做完了告诉我哪些测试失败
      stop the server|don't stop|git status|status page|continue|yes|again|stopwatch|approve the PR|undo that`,
    ],
  ]))

test('a go-ahead tells the agent to go on or to retry', () =>
  check(
    said => [isGoAhead(said), isRetry(said)],
    [
      [[true, false], '继续|好的，继续吧。|接着做|Go on.|keep going please'],
      [[true, true], '重试|再试一次|再试一下吧|再试试|Try again.|retry'],
      [[false, false], '|继续念|继续写文档|加上重试|别继续|retry logic|go on to the tests'],
    ],
  ))

test('a yes is plain only when nothing is added to it', () =>
  check(agreement, [
    [
      'yes',
      `可以，开始吧|可以，就这么干|批准|好|好的好的|嗯，行|没问题，按这个方案做吧|我同意|OK，开始吧
      Yes, go ahead.|sounds good|Sure, do it|yes please|Okay, let's do it`,
    ],
    ['no', "不行|不|不要|先别|算了吧|不同意|不，不用了|No.|no thanks|not yet|don't do it"],
    [
      'unclear',
      `可以，但是先别动数据库|可以但是要加测试|好，顺便把文档改了|可以？|嗯|别动数据库，其他都可以
      yes but keep the old API|Go ahead, and add tests too|ok?`,
    ],
    [
      undefined,
      "|可以把数据库换成 MySQL|好像不太对|不行，写到项目目录里|第二步去掉|继续|对比一下两个方案|可以吗|你好|这样啊|先这样吧|不是不行|你确定|can you confirm|yesterday's was better|No, use Redis|start with the tests",
    ],
  ]))

test('a PIN is read as spoken or typed', () =>
  check(pinIn, [
    [
      '4821',
      `4821|４８２１|4 8 2 1|4-8-2-1|四八二一|四八二幺。|四，八，二，一|口令是4821|批准，口令四八二一|四千八百二十一|四十八，二十一|48二一
      批准一下，密码是四八二一吧|four eight two one|Forty-eight twenty-one|the PIN is 4821.|four thousand eight hundred and twenty one`,
    ],
    ['0071', '0071|零零七幺|zero zero seven one|oh oh seven one|double oh seven one'],
    ['12345678', '一二三四五六七八'],
    [undefined, '|482|123456789|把端口改成 8080|不是 4821|4821 还是 4822|口令|one two three'],
  ]))

test('words that point at a session', () =>
  check(
    said => pointerOf(said)?.kind,
    [
      ['current', '它|这个|那个|刚才那个|当前会话|现在这个任务|this one|It|the current session|current'],
      ['newest', '最近的|最新那个会话|最近的一个|the latest|most recent one|latest'],
      ['running', "正在跑的那个|还在运行的|那个在跑的任务|the running one|the one that's still running"],
      ['failed', '失败的那个|那个失败的|刚才报错的那个呢？|the failed one|the one that failed'],
      ['waiting', '在等我的那个|等我批准的|the one waiting for me'],
      ['previous', '上一个|切回上一个会话|the previous one|go back to the previous session'],
      ['other', '另一个|另外那个吧|the other one'],
      [undefined, '|商城那个|第一个|最后一个|登录失败|失败重试|the last one|running shoes|latest news'],
    ],
  ))

test('a name is parted from the words that point', () =>
  check(splitPointer, [
    [{ name: '数据管道', kind: 'newest' }, '数据管道项目最近的那个会话|数据管道最近的那个任务|数据管道里最新的'],
    [{ name: '商城' }, '商城那个|商城那个呢？|商城项目的那个会话|商城'],
    [
      { name: 'shop', kind: 'running' },
      'the running one in shop|shop 正在跑的那个|the running shop session|shop’s running task',
    ],
    [{ name: '去重', kind: 'failed' }, '失败的那个去重任务|去重那个失败的'],
    [{ name: 'login' }, 'the login one|就是 login 那个|the one in the login project'],
    [{ name: '', kind: 'previous' }, '上一个'],
    [{ name: '支付失败' }, '支付失败'],
    [{ name: 'running on empty' }, 'running on empty'],
  ]))

test('a period follows the calendar of the time zone, also when the clocks change', async () => {
  process.env.TZ = 'America/New_York'
  // A Tuesday. The clocks went forward on Sunday the 14th.
  const now = new Date('2027-03-16T10:00')
  const span = (from, to) => ({ from: +new Date(`2027-${from}:00`), to: +new Date(`2027-${to}:00`) })
  const days = (from, to) => span(`${from}T00`, `${to}T00`)
  await check(
    said => periodOf(said, now),
    [
      [days('03-16', '03-17'), "今天|今天的|周二|Today|today's|Tuesday"],
      [days('03-15', '03-16'), '昨天。|星期一|这周一|yesterday|on Monday|last Monday'],
      [days('03-14', '03-15'), '前天|两天前|周日|上周日|礼拜天|the day before yesterday|two days ago'],
      [days('03-15', '03-22'), '这周|本周|这个星期|this week'],
      [days('03-08', '03-15'), '上周|上个礼拜|last week'],
      [days('03-09', '03-10'), '上周二|last Tuesday'],
      [days('03-14', '03-17'), '最近三天|the last 3 days'],
      [days('02-01', '03-01'), '上个月|last month'],
      [
        days('01-02', '01-03'),
        '2027-01-02|2027/1/2|1月2号|一月二日|二零二七年一月二号|January 2|Jan 2nd, 2027|the second of January',
      ],
      [days('02-21', '02-22'), '二月二十一号|February twenty-first'],
      [span('03-15T18', '03-16T06'), '昨晚|昨天晚上|last night'],
      [span('03-14T12', '03-14T18'), '前天下午|Sunday afternoon'],
      [{ from: +new Date('2026-12-31T00:00'), to: +new Date('2027-01-01T00:00') }, '12月31日|December 31'],
      [undefined, '|明天|2月30号|2027-13-01|周报|今天天气|上周下午|最近零天|may|someday'],
    ],
  )
  const { from, to } = periodOf('前天', now)
  assert.equal(to - from, 23 * 3600_000)
})

const SYSTEMS = ['Linux (Recommended)', '`macOS`', 'Windows']
const [LINUX, MAC, WINDOWS] = SYSTEMS

test('a label is spoken without its marks', () => {
  assert.deepEqual(SYSTEMS.map(labelOf), ['Linux', 'macOS', 'Windows'])
  assert.deepEqual(SYSTEMS.map(isRecommended), [true, false, false])
})

test('one option is chosen by label, place or name, and never by its negation', () =>
  check(
    said => chooseOptions(said, SYSTEMS, { multiSelect: false }),
    [
      [[LINUX], 'linux|推荐的那个|按你推荐的来|the recommended one|第一个|the first one'],
      [[MAC], "Mac OS|就用 macOS 吧|二|I'll take the second one|second to last"],
      [[WINDOWS], 'the Windows one|the last one'],
      [[], '跳过|都不要|Skip.'],
      [
        undefined,
        '|不要 Windows|别用 Linux|not Windows|不要第一个|全都要|一和三|第五个|FreeBSD|Linux 呢？|Linux 怎么样|what about Linux',
      ],
    ],
  ))

test('several options are chosen by listing them, or what to leave out', () =>
  check(
    said => chooseOptions(said, SYSTEMS, { multiSelect: true }),
    [
      [SYSTEMS, '全都要|都要吧|all|All of them.|all three'],
      [
        [LINUX, MAC],
        `除了 Windows 都要|除了Windows以外，其他都要。|不要 Windows|Windows 不要|除 Windows 外都要|Windows 不要，别的都要|都要，除了第三个|Linux 和 macOS 都要|前两个
        all but Windows|Everything except the last one, please.|not Windows|both Linux and macOS`,
      ],
      [[LINUX, WINDOWS], 'one and three|Linux、第三个'],
      [[LINUX], '只要 Linux|不要 Windows 和 macOS|all but macOS and Windows'],
      [
        undefined,
        '除了 Windows 都不要|除了 Windows 还要 Linux|除了 FreeBSD 都要|要 Linux，不要 Windows|Linux 和 FreeBSD|Linux or Windows|nothing but Windows|no, Windows',
      ],
    ],
  ))

test('a number that is also in a label is not taken for a place', async () => {
  assert.deepEqual(await chooseOptions('二', ['2', '4', '8'], {}), ['2'])
  assert.deepEqual(await chooseOptions('第二个', ['2', '4', '8'], {}), ['4'])
  assert.deepEqual(await chooseOptions('twenty four', ['Node 22', 'Node 24'], {}), ['Node 24'])
  assert.deepEqual(await chooseOptions('不备份', ['备份', '不备份'], {}), ['不备份'])
  assert.deepEqual(await chooseOptions('选 C++', ['C', 'C++', 'C#'], {}), ['C++'])
})

test('a whole prompt is an option only when it says so exactly', () =>
  check(
    said => exactOption(said, SYSTEMS),
    [
      [MAC, 'macos|选 macOS 吧。|选第二个|the second one|option two'],
      [undefined, '|2|mac|第二个呢？|不要 macOS|第五个|在 macOS 上跑一下测试|第二个函数'],
    ],
  ))

test('going back to the question before keeps its new answer', () =>
  check(
    said => earlierQuestion(said)?.rest,
    [
      [
        '',
        '上一题改一下|上一题改一下吧。|回到上一题|等一下，上个问题选错了|go back|go back to the first question|回到第二题|Wait, go back to the previous question.',
      ],
      ['不要 Windows', '等等，上一题不要 Windows'],
      ['全都要', '上一题改成全都要|第一题改成全都要|等等，把上一题改成全都要。'],
      ['Linux', 'change my last answer to Linux|go back, Linux'],
      [undefined, '|上一个|下一题|第一个|第三题选 Linux|go back to using MySQL|和上一题一样|上一题不用改'],
    ],
  ))

test("an effort is one of the model's own", async () => {
  const efforts = ['off', 'low', 'high', 'max']
  await check(
    said => effortOf(said, efforts, 'low'),
    [
      ['max', '最高|推理强度最高|把推理强度调到最高|MAX|highest'],
      ['high', '深一点|调高|让它想得深一点|高|deeper|think harder|high'],
      ['off', '低一点|关掉|别想了|turn thinking off'],
      ['low', '最低|lowest'],
      [undefined, '|中等|不要太高|不要关掉|banana'],
    ],
  )
  assert.equal(effortOf('深一点', efforts, 'max'), 'max')
  assert.equal(effortOf('深一点', efforts), 'max')
  assert.equal(effortOf('关掉', ['low', 'high']), undefined)
})

test('long and repetitive input means nothing', async () => {
  for (const unit of ['好', '停', '一', '那个', 'ok ', '不']) {
    for (const said of [`${unit.repeat(38)}x`, unit.repeat(100_000)]) {
      for (const read of [controlPhrase, pinIn, pointerOf, periodOf]) assert.equal(read(said), undefined)
      assert.notEqual(agreement(said), 'yes')
      assert.equal(await chooseOptions(said, SYSTEMS, { multiSelect: true }), undefined)
    }
  }
})
