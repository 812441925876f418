import { text } from '../../core/text.ts'
import { failure } from './kinds.ts'

interface Choice {
  readonly field: string
  readonly options: readonly string[]
}

interface Setting {
  readonly namespace: string
  readonly key: string
}

function offer(options: readonly string[]) {
  return options[0]
    ? text(`可选：${options.join('、')}。`, `Choose from: ${options.join(', ')}.`)
    : text('它没有可选的值。', 'It has no values to choose from.')
}

const requests = {
  apiKeyWrong: failure('UNAUTHORIZED', () =>
    text(
      '缺少 apiKey 或不正确。它在 DSH 的 设置 → 小智接入 里。',
      "The apiKey is missing or wrong. It is in DSH's Settings → Xiaozhi.",
    ),
  ),
  routeNotFound: failure('NOT_FOUND', ({ method, path }: { method: string; path: string }) =>
    text(`没有 ${method} ${path} 这个接口。`, `There is no route ${method} ${path}.`),
  ),
  restBodyTooLarge: failure('PAYLOAD_TOO_LARGE', ({ maxMib }: { maxMib: number }) =>
    text(`JSON 请求体超过了 ${maxMib} MiB 的上限。`, `The JSON body is over the limit of ${maxMib} MiB.`),
  ),
  restBodyNotJson: failure('BAD_REQUEST', () =>
    text('请求的 body 不是有效的 JSON。', "The request's body is not valid JSON."),
  ),
  restBodyNotObject: failure('BAD_REQUEST', () =>
    text('请求的 body 应该是 JSON 对象。', "The request's body must be a JSON object."),
  ),
}

const places = {
  folderNotAbsolute: failure('BAD_REQUEST', ({ field }: { field: string }) =>
    text(`${field} 要是完整的绝对路径，没有执行。`, `${field} must be a whole absolute path, so nothing was done.`),
  ),
  folderMissing: failure('BAD_REQUEST', ({ field, path }: { field: string; path: string }) =>
    text(
      `${field} 指的目录不存在：${path}，没有执行。`,
      `${field} names a folder that does not exist, so nothing was done: ${path}`,
    ),
  ),
  workspaceFolderMissing: failure('BAD_REQUEST', ({ title }: { title: string }) =>
    text(
      `工作区「${title}」的目录不存在，可能被移走或删掉了，没有执行。请把它放回原处，或者在 DSH 里重新添加。`,
      `The folder of the workspace "${title}" has been moved or deleted, so nothing was done. Put it back, or add it again in DSH.`,
    ),
  ),
  grantedWorkspacesGone: failure('FORBIDDEN', () =>
    text(
      '这台设备只能使用指定的工作区，而它们都不存在了，没有执行。',
      'This device is limited to certain workspaces and none of them exists any more, so nothing was done.',
    ),
  ),
  cwdAgainstWorkspace: failure('BAD_REQUEST', ({ title }: { title: string }) =>
    text(
      `cwd 和 workspaceId 不一致，没有执行：工作区「${title}」的会话都在它的根目录。请只给其中一个。`,
      `cwd and workspaceId disagree, so nothing was done: the sessions of "${title}" work in its root. Give only one of the two.`,
    ),
  ),
  cwdNotGranted: failure('FORBIDDEN', () =>
    text(
      'cwd 不在可用的工作区或 defaultCwd 里，没有执行。请说一个工作区的名字。',
      'That cwd is in no available workspace and not in defaultCwd, so nothing was done. Name a workspace.',
    ),
  ),
}

const models = {
  modelFieldNeeded: failure('BAD_REQUEST', ({ field, options }: Choice) => {
    const { zh, en } = offer(options)
    return text(`缺少参数 ${field}，没有执行。${zh}`, `${field} is missing, so nothing was done. ${en}`)
  }),
  modelFieldUnknown: failure('BAD_REQUEST', ({ field, options, given }: Choice & { given: string }) => {
    const { zh, en } = offer(options)
    return text(
      `${field} 里没有 ${given}，没有执行。${zh}`,
      `There is no ${field} ${given}, so nothing was done. ${en}`,
    )
  }),
}

const chat = {
  chatPartUnsupported: failure('BAD_REQUEST', () =>
    text(
      'messages 里只支持文字，和写成 base64 data URL 的图片，没有执行。',
      'messages takes only text, and pictures as base64 data URLs, so nothing was done.',
    ),
  ),
  chatNoPrompt: failure('BAD_REQUEST', () =>
    text(
      'messages 里没有带文字的 user 消息，没有执行。',
      'messages has no user message with text, so nothing was done.',
    ),
  ),
}

const settings = {
  namespaceNotFound: failure('NOT_FOUND', ({ namespace }: { namespace: string }) =>
    text(`没有 namespace ${namespace}，没有修改。`, `There is no namespace ${namespace}, so nothing was changed.`),
  ),
  dshPatchEmpty: failure('BAD_REQUEST', () =>
    text('patch 是空的，没有修改。', 'The patch is empty, so nothing was changed.'),
  ),
  dshSettingGuarded: failure('FORBIDDEN', ({ namespace, key }: Setting) =>
    text(
      `${namespace} 的 ${key} 不在允许修改的名单里。没有修改，请在 DSH 的网页上改。`,
      `${key} of ${namespace} is not among the settings that may be changed from here. Change it on DSH's page.`,
    ),
  ),
  dshPatchMasked: failure('BAD_REQUEST', () =>
    text(
      'patch 里有被遮住的值，写回去会毁掉原来的密钥，没有修改。',
      'The patch holds a masked value, which would destroy the stored secret, so nothing was changed.',
    ),
  ),
}

export const rest = { ...requests, ...places, ...models, ...chat, ...settings }
