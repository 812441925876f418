import { CAPABILITIES, type CapabilityId } from '../dshapi/capabilities/index.ts'
import { string } from '../dshapi/schema.ts'
import * as activity from './actions/activity.ts'
import * as files from './actions/files.ts'
import { history } from './actions/history.ts'
import * as host from './actions/host.ts'
import { answer, questions } from './actions/questions.ts'
import { chat, say, sayStreamed } from './actions/say.ts'
import * as sessions from './actions/sessions.ts'
import { status } from './actions/status.ts'
import * as workspaces from './actions/workspaces.ts'
import { ARGUMENTS, type ArgumentName } from './arguments.ts'
import type { Step, ToolDefinition } from './definition.ts'
import type { AnyAction } from './talk.ts'

/** For each capability: its action, a phrase that calls for it, and the arguments that talking adds to its input. */
const SPOKEN: Record<CapabilityId, readonly [AnyAction, string, ...ArgumentName[]]> = {
  'system.status': [status, '有什么进展'],
  'workspaces.list': [workspaces.list, '有哪些项目'],
  'workspaces.get': [workspaces.get, '商城项目在哪个目录'],
  'workspaces.create': [workspaces.create, '把这个目录加成工作区', 'confirm'],
  'workspaces.update': [workspaces.rename, '把商城项目改名叫网店'],
  'workspaces.delete': [workspaces.remove, '移除商城这个工作区', 'confirm'],
  'workspaces.sessions': [workspaces.sessions, '商城项目里有哪些会话'],
  'sessions.list': [sessions.list, '有哪些会话'],
  'sessions.get': [sessions.get, '看看登录超时那个'],
  'sessions.create': [sessions.create, '建一个空会话'],
  'sessions.update': [sessions.update, '把它改名叫登录修复'],
  'sessions.delete': [sessions.remove, '删了那个会话', 'confirm'],
  'sessions.cancel': [sessions.cancel, '停'],
  'sessions.history': [history, '它怎么说”“继续念”“再说一遍', 'page'],
  'sessions.stats': [activity.stats, '用了多少 token'],
  'sessions.todos': [activity.todos, '做到哪一步了'],
  'sessions.skills': [activity.skills, '它有哪些技能'],
  'sessions.events': [activity.watch, '盯着它看十秒'],
  'sessions.questions': [questions, '它问我什么'],
  'sessions.answers': [answer, '选第二个”“批准”“拒绝', 'choice', 'custom', 'confirm'],
  'files.list': [files.list, '项目里有哪些文件'],
  'files.download': [files.read, '念一下 README'],
  'files.upload': [files.upload, '把这段话存成文件', 'content', 'encoding'],
  'conversation.prompt': [say, '跑一遍测试，失败的修掉”“在商城项目里开个新任务', 'new', 'workspaceId'],
  'conversation.promptStream': [sayStreamed, '让它补个测试', 'new', 'workspaceId'],
  'conversation.chat': [chat, '问问 DSH，什么是闭包'],
  'models.list': [host.models, '有哪些模型'],
  'models.default': [host.defaultModel, '默认用什么模型'],
  'models.setDefault': [host.setDefaultModel, '默认模型换成 pro'],
  'models.providers': [host.providers, '接了哪些模型服务'],
  'models.presets': [host.presets, '有哪些预设'],
  'settings.get': [host.settings, 'DSH 有哪些设置'],
  'settings.patch': [host.patchSettings, '换成深色主题', 'confirm'],
  'docs.info': [host.docs, '你能让 DSH 做什么'],
  'docs.openapi': [host.openApi, '接口文档在哪'],
}

/** What talking can work out, though the capability requires it. */
const INFERRED = ['id', 'provider']

export const WORKSPACE_ARGUMENTS = { id: ARGUMENTS.workspaceId, path: string('已有目录的完整路径') }

export function stepOf(id: CapabilityId, ...alsoCovers: CapabilityId[]): Step {
  return { capabilities: [id, ...alsoCovers], run: SPOKEN[id][0] }
}

const REQUIRED_EXTRAS: Partial<Record<CapabilityId, ArgumentName[]>> = {
  'files.download': ['path'],
  'files.upload': ['filename', 'content'],
}

export const FLAT: readonly ToolDefinition[] = CAPABILITIES.map(({ id, group, summary, input, restOnly = [] }) => {
  const [, phrase, ...extras] = SPOKEN[id]
  const fields = Object.keys(input.properties).filter(name => !restOnly.includes(name)) as ArgumentName[]
  const required = fields.filter(name => input.required?.includes(name) && !INFERRED.includes(name))
  return {
    name: `dsh_${id.toLowerCase().replace('.', '_')}`,
    description: `${summary.zh}。用户说“${phrase}”时用。`,
    steps: { '': stepOf(id) },
    args: [...fields, ...extras],
    required: [...required, ...(REQUIRED_EXTRAS[id] ?? [])],
    overrides: group === 'workspaces' ? WORKSPACE_ARGUMENTS : {},
  }
})
