import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'

const IDENTITY = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', '-c', 'protocol.file.allow=always']

/** A folder to build a project in, with the person's own Git. */
export function folderAt(root) {
  fs.mkdirSync(root, { recursive: true })
  const at = path => join(root, path)
  const git = (...args) =>
    execFileSync('git', [...IDENTITY, ...args], {
      cwd: root,
      encoding: 'utf8',
      stdio: 'pipe',
      env: { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' },
    })
  function write(files) {
    for (const [path, content] of Object.entries(files)) {
      fs.mkdirSync(dirname(at(path)), { recursive: true })
      fs.writeFileSync(at(path), content)
    }
  }
  return {
    root,
    at,
    git,
    write,
    read: path => fs.readFileSync(at(path), 'utf8'),
    has: path => fs.lstatSync(at(path), { throwIfNoEntry: false }) !== undefined,
    remove: path => fs.rmSync(at(path), { recursive: true, force: true }),
    /** Writes the files and commits everything, making the repository if there is none. */
    commit(files = {}) {
      if (!fs.existsSync(at('.git'))) git('init', '-q', '--template=', '-b', 'main')
      write(files)
      git('add', '-A')
      git('commit', '-q', '--allow-empty', '-m', 'work')
    },
  }
}

/** A project's folder and a home for the plugin, side by side, removed after the test. */
export function scratch(t) {
  const base = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'xz-git-')))
  t.after(() => fs.rmSync(base, { recursive: true, force: true }))
  return { base, homeDir: join(base, 'home'), project: folderAt(join(base, 'project')) }
}

/** Everything under a folder, `.git` included, by raw name: bytes and modes of files, targets of links, and folders. */
export function readTree(root, tree = {}, prefix = '') {
  for (const name of fs.readdirSync(Buffer.from(root), 'latin1').sort()) {
    const path = Buffer.concat([Buffer.from(root), Buffer.from(`/${name}`, 'latin1')])
    const stats = fs.lstatSync(path)
    if (stats.isSymbolicLink()) tree[prefix + name] = `link ${fs.readlinkSync(path, 'latin1')}`
    else if (stats.isFile()) tree[prefix + name] = `${stats.mode.toString(8)} ${fs.readFileSync(path, 'base64')}`
    else {
      tree[prefix + name] = 'folder'
      readTree(path, tree, `${prefix}${name}/`)
    }
  }
  return tree
}
