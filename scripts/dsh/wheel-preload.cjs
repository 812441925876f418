// Preloaded into the 0.2.1rc2 wheel. Its workspace controller imports a package that the wheel holds only inside
// another package, so the controller fails to load and the browser gets no workspaces. This points it at that copy.
const { registerHooks } = require('node:module')

const MISPLACED = '@deepseek-ai/dsh-host-directory-picker'
const IMPORTER = /dsh-web-app\/node_modules\/@deepseek-ai\/dsh-api-workspace-controller\/.*$/

registerHooks({
  resolve(specifier, context, next) {
    if (specifier !== MISPLACED || !IMPORTER.test(context.parentURL)) return next(specifier, context)
    const copy = `dsh-host-directory-picker-browse/node_modules/${MISPLACED}/lib/index.js`
    return { url: context.parentURL.replace(IMPORTER, copy), format: 'module', shortCircuit: true }
  },
})

// The programs that DSH runs must not inherit this.
process.env.NODE_OPTIONS = process.env.NODE_OPTIONS?.replace(`--require ${JSON.stringify(__filename)}`, '').trim() ?? ''
