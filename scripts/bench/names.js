import { NameIndex } from '../../src/voice/names/index.ts'
import { bounded } from './measure.js'

const list = text => text.trim().split(/\s+/)
/** Each word with a way that speech recognition mishears it. */
const pairs = text => list(text).map(pair => pair.split(':'))

const VERBS = pairs(
  '修复:休复 重构:虫构 排查:排茶 优化:悠化 实现:实线 测试:侧试 迁移:千移 清理:青理 梳理:书理 升级:生级',
)
const AREAS = pairs(`
  登录:登陆 订单:定单 支付:知付 库存:裤存 会员:汇员 物流:务流 发票:发漂 搜索:搜锁 评论:平论 直播:值播
  权限:全线 报表:抱表 消息:销息 商品:伤品 账单:帐单 客服:克服 审批:审披 地图:第图 相册:香册 课程:客程
  合同:和同 考勤:考琴 钱包:前包 签到:千到 退款:退宽 门店:门电 问卷:问倦 日历:日力 公告:工告 标签:标千
`)
const PARTS = pairs(`
  接口:街口 页面:夜面 缓存:缓村 队列:对列 脚本:角本 索引:锁引 日志:日制 配置:配制 回调:回掉 导出:倒出
  弹窗:谈窗 表单:表担 网关:网官 模板:模版 组件:组建 路由:路油 插件:插键 图标:图彪 文档:文荡 监控:坚控
`)
const FAULTS = pairs(`
  超时:抄时 泄漏:泄露 卡顿:卡盾 乱码:乱马 崩溃:崩愧 死锁:死所 重复:虫复 丢失:丢师 延迟:严迟 报错:抱错
  白屏:白瓶 越界:月界 冲突:充突 失效:失笑 抖动:斗动 积压:鸡压 溢出:义出 错位:错味 闪退:闪腿 阻塞:组塞
`)
const ENGLISH = [
  'Fix Add Remove Refactor Review Update Document Debug',
  'billing checkout upload search webhook session gateway invoice profile sidebar scheduler exporter',
  'cache retry logging tests schema metrics timeout layout parser config migration permissions',
].map(list)

function seededPicker(seed) {
  return items => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0
    return items[Math.floor((seed / 2 ** 32) * items.length)]
  }
}

/** A title, four in five of them Chinese, and a way to say it for each kind of query. */
function session(pick, number) {
  if (number % 5 === 0) {
    const title = `${ENGLISH.map(pick).join(' ')} #${number}`
    return { title, said: { english: title.split(' ').slice(1).join(' ') } }
  }
  const words = [VERBS, AREAS, PARTS, FAULTS].map(pick)
  const [verb, area, part, fault] = words.map(([written]) => written)
  const title = verb + area + part + fault
  const said = {
    exact: title,
    homophone: words.map(([, heard]) => heard).join(''),
    fragment: `那个${area}${part}${fault}的会话`,
    scattered: verb + area + fault,
    'common word': area,
    miss: `${verb + area}蓝牙${fault}`,
  }
  return { title, said }
}

/** The same sessions for the same count. */
export function sampleSessions(count) {
  const pick = seededPicker(count)
  return Array.from({ length: count }, (_, number) => session(pick, number))
}

/** Warm match times among 10,000 titles, by kind of query. */
export async function names() {
  const rounds = 2000
  const sessions = sampleSessions(10_000)
  const pick = seededPicker(1)
  const index = new NameIndex()
  for (const [number, { title }] of sessions.entries()) index.set(`id-${number}`, title)

  const rows = []
  for (const kind of new Set(sessions.flatMap(({ said }) => Object.keys(said)))) {
    const queries = sessions.flatMap(({ said }) => said[kind] ?? [])
    const times = []
    for (let round = -rounds; round < rounds; round++) {
      const said = pick(queries)
      const start = performance.now()
      const match = await index.match(said)
      if (round >= 0) times.push(performance.now() - start)
      if ((match.kind === 'none') !== (kind === 'miss')) throw new Error(`"${said}" (${kind}) gave ${match.kind}`)
    }
    rows.push(bounded(`Match, ${kind}, 99th percentile`, times.sort((a, b) => a - b)[rounds * 0.99], 'ms', 5))
  }
  return rows
}
