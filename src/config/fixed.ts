import { createRedactor, type Env, secretsInEnv } from '../core/secrets/index.ts'
import type { Text } from '../core/text.ts'
import type { Fields } from '../core/values.ts'
import { CONFIG, findSecrets } from './mask.ts'
import { settle } from './settle.ts'
import type { LiveConfig } from './types.ts'

/** A config that never changes and touches no file, from keys as settings.json holds them. */
export function fixedConfig(keys: Fields, env: Env = {}): LiveConfig & { problems(): Text[] } {
  const { config, problems } = settle({ row: { homeDir: keys.homeDir }, file: keys, env })
  return {
    current: config,
    onChange: () => () => {},
    ...createRedactor([...findSecrets(CONFIG, config), ...secretsInEnv(env)]),
    problems: () => problems,
  }
}
