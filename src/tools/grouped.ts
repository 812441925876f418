import { string } from '../dshapi/schema.ts'
import { progress } from './actions/activity.ts'
import { allDocs } from './actions/host.ts'
import { ARGUMENTS } from './arguments.ts'
import type { ToolDefinition } from './definition.ts'
import { stepOf, WORKSPACE_ARGUMENTS } from './flat.ts'

const TWO_STEPS = '先回复确认码，要等用户同意再调用'

export const GROUPED: readonly ToolDefinition[] = [
  {
    name: 'dsh_status',
    description: '编程助手 DSH 的进展：等你回答的、失败的、做完没听的、在运行的。用户说“有什么进展”“做完了吗”时用。',
    steps: { '': stepOf('system.status') },
    args: [],
  },
  {
    name: 'dsh_workspaces',
    description: `DSH 的工作区（项目）。用户说“有哪些项目”“商城项目里有哪些会话”时用。create 和 delete ${TWO_STEPS}。`,
    steps: {
      list: stepOf('workspaces.list'),
      get: stepOf('workspaces.get'),
      sessions: stepOf('workspaces.sessions'),
      create: stepOf('workspaces.create'),
      rename: stepOf('workspaces.update'),
      delete: stepOf('workspaces.delete'),
    },
    args: ['id', 'path', 'title', 'confirm'],
    overrides: WORKSPACE_ARGUMENTS,
  },
  {
    name: 'dsh_sessions',
    description: `DSH 的会话（任务）。用户说“有哪些会话”用 list，“看看登录那个”用 get，“改名”“换模型”用 update，“停”用 cancel。delete ${TWO_STEPS}。要让它做事请用 dsh_say。`,
    steps: {
      list: stepOf('sessions.list'),
      get: stepOf('sessions.get'),
      create: stepOf('sessions.create'),
      update: stepOf('sessions.update'),
      delete: stepOf('sessions.delete'),
      cancel: stepOf('sessions.cancel'),
    },
    args: ['id', 'search', 'workspaceId', 'cwd', 'title', 'provider', 'model', 'confirm'],
  },
  {
    name: 'dsh_session_progress',
    description: '一个会话的待办清单、耗时和用量。用户说“做到哪一步了”时用。',
    steps: { '': { capabilities: ['sessions.todos', 'sessions.stats'], run: progress } },
    args: ['id'],
  },
  {
    name: 'dsh_session_history',
    description:
      '念会话最新的回答。用户说“它怎么说”时用。任何回复没念完，用户说“继续念”填 page=next，“再说一遍”填 page=again。',
    steps: { '': stepOf('sessions.history') },
    args: ['id', 'page', 'maxMessages', 'beforeSeq'],
  },
  {
    name: 'dsh_say',
    description:
      '让编程助手 DSH 做事：写代码、跑测试、查问题。用户说“跑一遍测试，失败的修掉”“让它补个测试”时用。“在商城项目里开个新任务”填 new 和 workspaceId。回复说还在运行就告诉用户，不要再调用。',
    steps: { '': stepOf('conversation.prompt', 'conversation.promptStream') },
    args: ['prompt', 'id', 'new', 'workspaceId', 'wait', 'mode', 'timeoutSeconds'],
    required: ['prompt'],
  },
  {
    name: 'dsh_questions',
    description: `DSH 在等的问题和审批。用户说“它问我什么”用 list；“选第二个”“一和三”“都不要，用 SQLite”“批准”“拒绝”用 answer。批准${TWO_STEPS}。`,
    steps: { list: stepOf('sessions.questions'), answer: stepOf('sessions.answers') },
    args: ['choice', 'custom', 'decision', 'confirm', 'id', 'batchId', 'answers'],
    overrides: { id: string('会话的名字，一般不填'), answers: string(ARGUMENTS.answers.description) },
  },
  {
    name: 'dsh_session_files',
    description: '会话目录里的文件。用户说“有哪些文件”用 list，“念一下 README”用 read，“把这段话存成文件”用 upload。',
    steps: { list: stepOf('files.list'), read: stepOf('files.download'), upload: stepOf('files.upload') },
    args: ['id', 'path', 'content', 'encoding', 'filename'],
  },
  {
    name: 'dsh_session_skills',
    description: '会话能用的技能。用户说“它有哪些技能”时用。',
    steps: { '': stepOf('sessions.skills') },
    args: ['id', 'search'],
  },
  {
    name: 'dsh_session_watch',
    description: '观察会话几秒，说它在干什么。用户说“盯着它看十秒”时用。',
    steps: { '': stepOf('sessions.events') },
    args: ['id', 'seconds'],
  },
  {
    name: 'dsh_chat',
    description: '问 DSH 一个和手头任务无关的问题，它记得上文。用户说“问问 DSH，什么是闭包”时用。',
    steps: { '': stepOf('conversation.chat') },
    args: ['prompt', 'sessionId', 'model'],
    required: ['prompt'],
  },
  {
    name: 'dsh_models',
    description:
      'DSH 的模型。用户说“有哪些模型”用 list，“默认用什么模型”用 default，“默认模型换成 pro”用 set_default。',
    steps: { list: stepOf('models.list'), default: stepOf('models.default'), set_default: stepOf('models.setDefault') },
    args: ['provider', 'model', 'reasoningEffort'],
  },
  {
    name: 'dsh_providers',
    description: 'DSH 的模型提供方。用户说“接了哪些模型服务”时用。',
    steps: { '': stepOf('models.providers') },
    args: [],
  },
  {
    name: 'dsh_presets',
    description: 'DSH 的 Agent 预设。用户说“有哪些预设”时用。',
    steps: { '': stepOf('models.presets') },
    args: [],
  },
  {
    name: 'dsh_settings',
    description: `DSH 的设置，只能改主题、语言这类。用户说“换成深色主题”时用 patch，它${TWO_STEPS}。`,
    steps: { get: stepOf('settings.get'), patch: stepOf('settings.patch') },
    args: ['namespace', 'patch', 'confirm'],
    overrides: { patch: string(ARGUMENTS.patch.description) },
  },
  {
    name: 'dsh_docs',
    description: '用法说明和接口文档的地址。用户说“你能让 DSH 做什么”时用。',
    steps: { '': { capabilities: ['docs.info', 'docs.openapi'], run: allDocs } },
    args: [],
  },
]
