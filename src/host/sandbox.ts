import { Failure } from '../core/failure.ts'
import { isRecord } from '../core/values.ts'
import { hostLog } from '../messages/host.ts'
import { reasonOf } from './errors.ts'
import type { Link } from './link.ts'

const CONFINED_MODES: readonly unknown[] = ['read-only', 'workspace-write']

/** DSH's packages that a preset may mount without giving the agent a way round the sandbox. Any other might. */
const CONFINED_ROWS = new Set(
  `agent-instructions agent-tool-presentation bash-sandbox command-compact command-goal compaction-basic
  compaction-image-offload compaction-tool-result-pruner fs-observation-policy fs-sandbox persona plan-mode
  pwsh-sandbox repeat-tool-reminder skill-filesystem terminal terminal-bash time-context tool-ask-user tool-bash
  tool-bash-persistent tool-fs tool-fs-search tool-goal tool-jobs tool-present tool-pwsh tool-pwsh-persistent
  tool-ralph tool-schedule tool-session-query tool-skill tool-str-replace-editor tool-subagent tool-subagent-control
  tool-subagent-control/list-agents tool-terminal tool-todo tool-web tool-workflow tool-working-directory
  workflow-ptc workflow-worker-thread`
    .split(/\s+/)
    .map(name => `@deepseek-ai/dsh-${name}`),
)

/** A row that is disabled by an expression counts, since the expression may be false. */
function areConfined(rows: unknown): boolean {
  const isConfined = (row: unknown) =>
    isRecord(row) &&
    (row.disabled === true ||
      (row.name === 'cordis:group' ? areConfined(row.config) : CONFINED_ROWS.has(String(row.name))))
  return Array.isArray(rows) && rows.every(isConfined)
}

/** The last verdict, because nearly every session has the same preset. */
let last = { source: '', isConfined: false }

/** Whether a preset's list of plugins, as YAML, holds only those that are known to keep to the sandbox. */
export async function isConfinedPreset(source: string): Promise<boolean> {
  if (source === last.source) return last.isConfined
  const { parse } = await import('yaml')
  // DSH's `!!js` tag is unknown here, which leaves its expression as text.
  last = { source, isConfined: areConfined(parse(source, { logLevel: 'error' })) }
  return last.isConfined
}

async function checkPreset(link: Link, preset: string): Promise<boolean> {
  const presets = link.get('agentPresets')
  // Only the listing tells a preset that does not exist from a fault in the same way on both generations.
  const source = await ('read' in presets ? presets.read(preset) : presets.readDocument(preset)).catch(async error => {
    if ((await presets.list()).some(({ id }) => id === preset)) throw error
    throw new Failure('dshHasNoPreset', { reason: reasonOf(error) })
  })
  return isConfinedPreset(typeof source === 'string' ? source : source.content)
}

/**
 * True unless DSH shows that the mode and the preset both confine. With no `mode`, any default DSH may apply counts.
 * Throws if DSH cannot show it, since more rights for the caller would not mend that.
 */
export async function isUnsandboxed(
  link: Link,
  mode: string | undefined,
  preset: string | undefined,
): Promise<boolean> {
  try {
    const shellMode = link.get('shell').sandboxMode
    if (shellMode === undefined) return true
    const permissions = link.find('permissionPresets')
    const modes = mode ? [mode] : [shellMode, permissions?.resolve(permissions.defaultPreset).sandbox ?? shellMode]
    const isConfined =
      modes.every(each => CONFINED_MODES.includes(each)) && (preset === undefined || (await checkPreset(link, preset)))
    link.solved('sandbox')
    return !isConfined
  } catch (error) {
    if (error instanceof Failure) throw error
    link.problem('sandbox', hostLog.sandboxUnknown(reasonOf(error)))
    throw new Failure('sandboxUnknown', { reason: reasonOf(error) })
  }
}
