// What is there when the day begins: three Git projects, and the sessions of the weeks before.
import path from 'node:path'
import { seedSessions } from '../../scripts/dsh/seed-sessions.js'
import { folderAt } from '../git/project.js'

const HOUR = 3_600_000

const tests = (imports, cases) =>
  [
    "import assert from 'node:assert/strict'",
    "import { test } from 'node:test'",
    imports,
    ...Object.entries(cases).map(([name, claim]) => `test('${name}', () => assert.ok(${claim}))`),
    '',
  ].join('\n')

/** Stands for slow work: it lasts as long as the project has a file `.busy-NAME`, which Git ignores. */
const slow = name => `import { existsSync } from 'node:fs'
while (existsSync('.busy-${name}')) await new Promise(resolve => setTimeout(resolve, 50))
`

const FILES = {
  'shop-api': {
    'package.json': '{ "type": "module" }\n',
    'README.md': '# 商城接口\n\n登录、订单和支付的后端。\n',
    'src/auth/session.js': 'export const TIMEOUT_SECONDS = 30\nexport const isExpired = age => age > TIMEOUT_SECONDS\n',
    'src/auth/login.js': 'export const login = user => ({ user })\n',
    'src/orders.js': 'export const total = items => items.reduce((sum, item) => sum + item.price, 0)\n',
    'src/pay/callback.js': 'export const onPaid = order => ({ ...order, paid: true })\n',
    'test/session.test.js':
      slow('shop') +
      tests("import { isExpired } from '../src/auth/session.js'", {
        'a new session is valid': '!isExpired(1)',
        'a session outlasts ten minutes': '!isExpired(600)',
        'a session ends within a day': 'isExpired(86400)',
      }),
    'scripts/regress.js': `${slow('regress')}console.log('212 passed, 3 failed')\nprocess.exit(1)\n`,
    '.dsh/skills/release-notes/SKILL.md':
      '---\nname: release-notes\ndescription: Writes release notes from the Git log\ndisable-model-invocation: true\n---\nList what users will notice.\n',
  },
  'my-blog': {
    'package.json': '{ "type": "module" }\n',
    'README.md': '# 博客\n',
    'src/feed.js': 'export const pubDate = date => date.toISOString()\n',
    'scripts/site.js': `${slow('blog')}console.log('42 pages written')\n`,
  },
  'data-pipeline': {
    'package.json': '{ "type": "module" }\n',
    'README.md': '# 数据管道\n',
    'src/dedupe.js': 'export const dedupe = rows => [...new Set(rows)].sort()\n',
    'test/dedupe.test.js': tests("import { dedupe } from '../src/dedupe.js'", {
      'drops repeats': 'dedupe([1, 1]).length === 1',
      'keeps the order': 'dedupe([2, 1])[0] === 2',
    }),
  },
}

/** Days ago, title and answer, newest first within a project. */
const OLDER = {
  'shop-api': [
    [1, '订单导出加分页', '导出接口改成每页 500 条，十万单不再超时。'],
    [1, '购物车数量校验', '数量必须是 1 到 99 的整数，补了四个测试。'],
    [1, '库存扣减加锁', '改用行锁，压测 200 并发没有超卖。'],
    [1, '退款接口文档', '文档写好了，放在 docs 目录。'],
    [1, 'Redis 连接池排查', '连接没有归还，是异常分支漏了释放，已经修好。'],
    [3, '登录超时排查', '网关没有问题，怀疑是会话的有效期太短，还没有改。'],
    [4, '商城首页改版', '新的首页接口把三次请求合成了一次。'],
    [6, '短信验证码限流', '每个号码每分钟一条，每天最多十条。'],
    [8, '订单状态机', '状态流转集中到了一个文件里。'],
    [9, '旧版支付文档', '旧接口的说明整理完了。'],
    [12, '地址簿接口', '增删改查都有了。'],
    [15, '商品搜索排序', '默认按销量排，也可以按价格。'],
    [20, '接入请求追踪', '每个请求都带上了追踪编号。'],
    [26, '初始化项目', '项目骨架建好了。'],
  ],
  'my-blog': [
    [1, '深色主题配色', '代码块的对比度调高了。'],
    [1, '文章目录锚点', '中文标题的锚点可以跳转了。'],
    [1, '评论区防刷', '加了蜜罐字段和频率限制。'],
    [2, 'RSS 摘要截断', '摘要在句号处截断，最长两百字。'],
    [5, '站点地图', '构建时会生成站点地图。'],
    [7, '标签页分页', '每页二十篇。'],
    [11, '字体子集化', '字体从 4 MB 减到 300 KB。'],
    [14, '关于页面', '页面写好了。'],
    [19, '迁移旧文章', '八十六篇都迁过来了。'],
    [25, '部署脚本', '推送后会自动部署。'],
  ],
  'data-pipeline': [
    [1, '日报定时生成', '每天早上七点生成。'],
    [1, '清洗手机号字段', '统一成十一位数字，无效的单独存放。'],
    [1, '失败任务告警', '连续失败两次会发告警。'],
    [2, '用户表去重脚本', '按邮箱去重，保留最早的一条。'],
    [4, '爬虫链接判重方案', '建议用布隆过滤器，一亿条链接约占 120 MB，误判率百分之一。'],
    [6, '增量同步', '按更新时间增量拉取。'],
    [10, '时区统一', '入库一律用 UTC。'],
    [13, '分区表改造', '按月分区，查询快了六倍。'],
    [17, '导入历史订单', '三年的订单导完了。'],
    [22, '字段血缘图', '血缘图生成好了。'],
    [28, '搭建调度', '调度器跑起来了。'],
  ],
}

/** A time zone in which it is now about noon, so that the day never runs into midnight. */
export function noonZone() {
  const hoursBehind = new Date().getUTCHours() - 12
  return `Etc/GMT${hoursBehind < 0 ? '' : '+'}${hoursBehind}`
}

/** DSH makes a workspace of each folder that has sessions when it first starts. */
export function makeProjects({ host, home, scratch }) {
  const projects = {}
  for (const [place, [name, files]] of Object.entries(FILES).entries()) {
    const project = folderAt(path.join(scratch, name))
    project.commit({ ...files, '.gitignore': '.busy-*\n' })
    project.git('config', 'user.name', 'test')
    project.git('config', 'user.email', 'test@example.invalid')
    const older = OLDER[name]
    const details = at => {
      const [daysAgo, title, answer] = older[at]
      return { createdAt: Date.now() - (daysAgo * 24 + at / 2 + place / 10) * HOUR, prompt: `做一下${title}`, answer }
    }
    seedSessions({ host, home, cwd: project.root, count: older.length, turns: 1, title: at => older[at][1], details })
    projects[name] = project
  }
  const { 'shop-api': shop, 'my-blog': blog, 'data-pipeline': pipeline } = projects
  const origin = folderAt(path.join(scratch, 'origin.git'))
  origin.git('init', '-q', '--bare')
  shop.git('remote', 'add', 'origin', origin.root)
  shop.git('switch', '-q', '-c', 'fix-login')
  return { shop, blog, pipeline, origin }
}
