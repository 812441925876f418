import fs from 'node:fs'
import path from 'node:path'
import { remove } from '../system.js'

const BASE_BUNDLES = ['@deepseek-ai/dsh-base', '@deepseek-ai/dsh-web-app']

export const profileFolder = home => path.join(home, 'profiles/web')

const readJson = file => JSON.parse(fs.readFileSync(file, 'utf8'))

/**
 * Links package folders into the `web` profile, with the result of `dsh plugin --profile web add FOLDER` but without
 * the seconds that pnpm takes. Whatever else the profile holds is kept.
 */
export function linkPlugins(home, folders) {
  const profile = profileFolder(home)
  const file = path.join(profile, 'package.json')
  fs.mkdirSync(path.join(profile, 'node_modules'), { recursive: true })
  const manifest = fs.existsSync(file)
    ? readJson(file)
    : { name: 'dsh-profile-web', private: true, dsh: { profile: { bundles: BASE_BUNDLES } } }
  for (const folder of folders) {
    const { name } = readJson(path.join(folder, 'package.json'))
    const link = path.join(profile, 'node_modules', name)
    remove(link)
    fs.symlinkSync(folder, link, 'junction')
    manifest.dependencies = { ...manifest.dependencies, [name]: `link:${folder}` }
    manifest.dsh.profile.bundles = [...new Set([...manifest.dsh.profile.bundles, name])]
  }
  fs.writeFileSync(file, `${JSON.stringify(manifest, null, 2)}\n`)
}
