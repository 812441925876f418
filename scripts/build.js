// `node scripts/build.js` writes lib/. With `--check` it only fails when lib/ is not what it would write.
import fs from 'node:fs'
import path from 'node:path'
import { build, transform } from 'esbuild'
import { ROOT, remove } from './system.js'

const MANIFEST = path.join(ROOT, 'package.json')
const manifest = JSON.parse(fs.readFileSync(MANIFEST, 'utf8'))
const SHEBANG = '#!/usr/bin/env node\n'

/** Keeps the rest of package.json out of the bundles, so that a new dependency does not make lib/ stale. */
const nameAndVersionOnly = {
  name: 'name-and-version-only',
  setup(bundler) {
    const contents = JSON.stringify({ name: manifest.name, version: manifest.version })
    bundler.onLoad({ filter: /package\.json$/ }, file => (file.path === MANIFEST ? { contents, loader: 'json' } : null))
  },
}

/** The page takes its styles as text, which esbuild would leave as it is. */
const minifiedCss = {
  name: 'minified-css',
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async file => {
      const { code } = await transform(fs.readFileSync(file.path, 'utf8'), { loader: 'css', minify: true })
      return { contents: code, loader: 'text' }
    })
  },
}

async function bundle(options) {
  const outdir = path.join(ROOT, 'lib')
  const { outputFiles } = await build({
    absWorkingDir: ROOT,
    bundle: true,
    write: false,
    outdir,
    charset: 'utf8',
    logLevel: 'silent',
    plugins: [nameAndVersionOnly],
    ...options,
  })
  return outputFiles.map(file => [path.relative(outdir, file.path), file.text])
}

const bundleForNode = entryPoints =>
  bundle({
    entryPoints,
    platform: 'node',
    target: 'node22.19',
    format: 'esm',
    splitting: true,
    chunkNames: 'chunks/[name]-[hash]',
    packages: 'external',
  })

const bundlePage = () =>
  bundle({
    entryPoints: { client: 'client/index.tsx' },
    target: 'es2022',
    format: 'cjs',
    minify: true,
    external: ['react', 'react/jsx-runtime'],
    plugins: [nameAndVersionOnly, minifiedCss],
    banner: { js: `window.__ModuleLoader__.load({id:"${manifest.name}",factory:require=>{var module={exports:{}};` },
    footer: { js: 'return module.exports}});' },
  })

/** The files of lib/, by relative path. */
async function compile() {
  const bundles = await Promise.all([bundleForNode({ index: 'src/index.ts', cli: 'src/cli/main.ts' }), bundlePage()])
  const files = new Map(bundles.flat())
  return files.set('cli.js', SHEBANG + files.get('cli.js').replace(SHEBANG, ''))
}

function writeLib(folder, files) {
  remove(path.join(folder, 'lib'))
  for (const [name, text] of files) {
    const file = path.join(folder, 'lib', name)
    fs.mkdirSync(path.dirname(file), { recursive: true })
    fs.writeFileSync(file, text, { mode: text.startsWith(SHEBANG) ? 0o755 : 0o644 })
  }
}

/**
 * Writes the package as it would be published into `folder`, freshly built, and leaves the checkout's lib/ alone.
 * With `entry` it is a test plugin instead: that file under the same package name, with no page and no command.
 */
export async function stagePackage(folder, { entry } = {}) {
  writeLib(folder, entry ? await bundleForNode({ index: entry }) : await compile())
  for (const name of [...manifest.files, 'LICENSE', 'README.md']) {
    const source = path.join(ROOT, name)
    if (name !== 'lib' && fs.existsSync(source)) fs.cpSync(source, path.join(folder, name), { recursive: true })
  }
  const staged = entry ? { ...manifest, bin: undefined, dsh: { bundle: manifest.dsh.bundle } } : manifest
  fs.writeFileSync(path.join(folder, 'package.json'), JSON.stringify(staged, null, 2))
  return folder
}

/** As `stagePackage`, with the checkout's libraries in reach, so that DSH can load the folder where it lies. */
export async function stageLinkable(folder, options) {
  remove(folder)
  await stagePackage(folder, options)
  fs.symlinkSync(path.join(ROOT, 'node_modules'), path.join(folder, 'node_modules'), 'junction')
  return folder
}

function staleFiles(files) {
  const lib = path.join(ROOT, 'lib')
  const found = fs.existsSync(lib) ? fs.readdirSync(lib, { recursive: true }) : []
  const present = new Map(
    found
      .filter(name => fs.statSync(path.join(lib, name)).isFile())
      .map(name => [name, fs.readFileSync(path.join(lib, name), 'utf8')]),
  )
  return [...new Set([...files.keys(), ...present.keys()])].filter(name => files.get(name) !== present.get(name))
}

if (process.argv[1] === import.meta.filename) {
  const files = await compile()
  if (process.argv.includes('--check')) {
    const stale = staleFiles(files)
    if (stale.length > 0) {
      console.error(`lib/ is stale (${stale.join(', ')}). Run \`npm run build\` and commit the result.`)
      process.exitCode = 1
    }
  } else {
    writeLib(ROOT, files)
    console.log(`Wrote ${files.size} files to lib/.`)
  }
}
