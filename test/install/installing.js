// Installing as a user does: with DSH's own command, a real pnpm and the developer's registry.
import fs from 'node:fs'
import path from 'node:path'
import { dshCommand } from '../../scripts/dsh/hosts.js'
import { profileFolder } from '../../scripts/dsh/profile.js'
import { capture, ROOT, WINDOWS, withPath } from '../../scripts/system.js'
import { NODE_COMPILE_CACHE, temporaryFolder } from '../support/dsh.js'

const PNPM = { 10: 'pnpm/bin/pnpm.cjs', 12: 'pnpm12/bin/pnpm.mjs' }

export const installedFolder = home => path.join(profileFolder(home), 'node_modules/dsh-xiaozhi')

/** A folder for PATH whose `pnpm` is that major version. It keeps the developer's home, which has the registry and the store. */
export function pnpmFolder(major) {
  const folder = temporaryFolder(`pnpm${major}`)
  const command = `"${process.execPath}" "${path.join(ROOT, 'node_modules', PNPM[major])}"`
  const { HOME, USERPROFILE } = process.env
  if (WINDOWS) fs.writeFileSync(path.join(folder, 'pnpm.cmd'), `@set "USERPROFILE=${USERPROFILE}"\r\n@${command} %*`)
  else fs.writeFileSync(path.join(folder, 'pnpm'), `#!/bin/sh\nHOME="${HOME}" exec ${command} "$@"`, { mode: 0o755 })
  return folder
}

/** `dsh plugin --profile web …`, typed in the folder `cwd`. */
export function pluginCommand({ host = 'current', home, pnpm }) {
  const env = {
    ...withPath(process.env, pnpmFolder(pnpm)),
    DSH_HOME: home,
    DSH_XIAOZHI_HOME: undefined,
    DSH_TELEMETRY_DISABLED: '1',
    NODE_COMPILE_CACHE,
    npm_config_prefer_offline: 'true',
    pnpm_config_prefer_offline: 'true',
  }
  return async (cwd, ...args) => {
    const [program, ...start] = await dshCommand(host)
    return capture(program, [...start, 'plugin', '--profile', 'web', ...args], { env, cwd })
  }
}

export async function adminStatus(dsh, language = 'en') {
  const headers = { 'x-dsh-xiaozhi-admin': '1', 'accept-language': language }
  return (await dsh.fetch('/dsh-xiaozhi/admin/status', { headers })).json()
}
