import { text } from '../core/text.ts'

/** Why something needs `approve`. */
export const risks = {
  overlapsHome: text(
    '这个目录和 DSH 自己的目录重叠，在里面能改动 DSH。',
    "That folder overlaps DSH's own, so work in it can change DSH.",
  ),
  cordisPreset: text(
    '这个会话用的是 cordis 预设，能改动 DSH。',
    'That session uses the cordis preset, which can change DSH.',
  ),
  unsandboxed: text(
    '这个会话的权限或预设没有沙箱，能改动 DSH。',
    "That session's mode or preset has no sandbox, so it can change DSH.",
  ),
  granting: text('这里不能批准，网页上可以。', 'That cannot be granted from here, though it can in the browser.'),
  leavingSandbox: text('这会让会话回到没有沙箱的状态。', 'That would take the session out of its sandbox again.'),
}
