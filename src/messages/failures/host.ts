import { type Text, text } from '../../core/text.ts'
import { hostLog } from '../host.ts'
import { failure, type Kind } from './kinds.ts'

/** A sentence that ends in DSH's own words for the cause. */
const because = (kind: Kind, zh: string, en: string) =>
  failure(kind, ({ reason }: { reason: Text }) => text(`${zh}：${reason.zh}`, `${en}: ${reason.en}`))
const plain = (kind: Kind, zh: string, en: string) => failure(kind, () => text(zh, en))

export const host = {
  dshStarting: plain(
    'SERVICE_UNAVAILABLE',
    'DSH 正在启动或重新加载，请稍后再试。',
    'DSH is starting or reloading. Try again in a moment.',
  ),
  dshServiceMissing: failure('INTERNAL_ERROR', ({ names }: { names: string }) => hostLog.servicesMissing(names)),
  needsNewerDsh: plain('BAD_REQUEST', '这个功能需要 DSH 0.2 或更新的版本。', 'That needs DSH 0.2 or later.'),
  dshFeatureOff: failure('BAD_REQUEST', ({ name }: { name: string }) =>
    text(`这个功能需要 DSH 的 ${name} 服务，它没有启用。`, `That needs DSH's ${name} service, which is switched off.`),
  ),
  dshFault: because('INTERNAL_ERROR', 'DSH 出错了', 'DSH failed'),
  sandboxUnknown: because(
    'INTERNAL_ERROR',
    'DSH 没能读出预设，无法确认沙箱是否生效，没有执行',
    'DSH could not read the preset to confirm the sandbox, so nothing was done',
  ),
  sessionLogUnreadable: because('INTERNAL_ERROR', '读不了这个会话的记录', "The session's log cannot be read"),

  dshHasNoPreset: because('BAD_REQUEST', '这个预设不存在或不能用', 'That preset does not exist or cannot be used'),
  dshHasNoPermission: because('BAD_REQUEST', 'DSH 没有配置这种权限', 'DSH has no permission of that name'),
  dshHasNoWorkspace: because('NOT_FOUND', '没有这个工作区', 'There is no such workspace'),
  dshHasNoSession: because('NOT_FOUND', '没有这个会话', 'There is no such session'),
  dshHasNoSettings: because('NOT_FOUND', 'DSH 没有这组设置', 'DSH has no such settings'),
  sessionHeldElsewhere: because(
    'CONFLICT',
    '这个会话正被另一个 DSH 进程使用',
    'Another DSH process is using this session',
  ),
  dshRefusedNow: because('CONFLICT', 'DSH 现在不能对这个会话这样做', 'DSH cannot do that to this session now'),
  dshRefusedImage: because('BAD_REQUEST', 'DSH 没有接受图片', 'DSH did not accept the image'),
  dshRefusedModel: because('BAD_REQUEST', '这个模型不能用', 'That model cannot be used'),
  dshRefusedTitle: because('BAD_REQUEST', 'DSH 没有接受这个标题', 'DSH did not accept that title'),
  dshRefusedSetting: because('BAD_REQUEST', 'DSH 没有接受这项设置', 'DSH did not accept that setting'),
  dshRefusedRequest: because('BAD_REQUEST', 'DSH 没有接受这个请求', 'DSH did not accept the request'),
  dshRefusedFolder: because(
    'BAD_REQUEST',
    '这个路径不能作为工作区，它必须是一个已有的目录',
    'A workspace must be a folder that exists',
  ),
  dshRefusedAnswer: plain(
    'BAD_REQUEST',
    'DSH 没有接受这个回答：选项要和原文一致，单选题只能选一项或只写自己的答案。',
    'DSH did not accept that answer. Options must match word for word, and a single choice takes one option or your own words.',
  ),

  sessionIdTaken: failure('CONFLICT', ({ id }: { id: string }) =>
    text(`会话 ID ${id} 已被占用。`, `The session id ${id} is taken.`),
  ),
  sessionGoneAtOnce: plain('NOT_FOUND', '会话刚建好就被删除了。', 'The session was deleted as soon as it was made.'),
  workspaceTitleTaken: failure('CONFLICT', ({ title }: { title: string }) =>
    text(
      `已经有一个叫“${title}”的工作区，请换个名字。`,
      `A workspace is already called "${title}". Choose another name.`,
    ),
  ),
  nothingToFork: plain(
    'CONFLICT',
    '这个会话还没有完成过一轮对话，不能分叉。',
    'This session has no finished turn to fork from yet.',
  ),
  presetHasNoPlanMode: plain('BAD_REQUEST', '这个会话的预设没有方案模式。', "This session's preset has no plan mode."),
  presetCannotCompact: plain('BAD_REQUEST', '这个会话的预设不支持压缩。', "This session's preset cannot compact."),
  busyCannotCompact: plain(
    'CONFLICT',
    '这个会话正在运行或压缩，等它停下再压缩。',
    'This session is running or compacting. Compact it once it has stopped.',
  ),
  compactionFailed: because('TURN_FAILED', '压缩没有完成', 'Compacting did not finish'),
  balanceUnavailable: plain(
    'TURN_FAILED',
    'DeepSeek 没有返回余额，请稍后再试。',
    'DeepSeek did not give the balance. Try again later.',
  ),
}
