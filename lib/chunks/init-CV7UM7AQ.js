import {
  demandAddress
} from "./chunk-BCP3U7AC.js";
import {
  exampleWords,
  initWords
} from "./chunk-PPGVCSQK.js";
import {
  local,
  print
} from "./chunk-YK3YYBKF.js";
import "./chunk-F42VHOIU.js";
import "./chunk-3M2IRLHW.js";
import "./chunk-6OTCA6Q7.js";
import "./chunk-D2JJKB4D.js";
import "./chunk-2LKGFHOE.js";
import {
  Failure
} from "./chunk-6BIL7IQJ.js";
import "./chunk-WSFCRVEQ.js";

// src/cli/init.ts
import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
var SERVER_FILE = "example-server.mjs";
var SERVER = `// ${local(exampleWords.addTools)}
// ${local(exampleWords.printToStderr)}
import { createInterface } from 'node:readline'

const TOOLS = {
  now: {
    description: '${local(exampleWords.now)}',
    inputSchema: { type: 'object', properties: {} },
    annotations: { readOnlyHint: true },
    run: () => new Date().toLocaleString(),
  },
  add: {
    description: '${local(exampleWords.add)}',
    inputSchema: { type: 'object', properties: { a: { type: 'number' }, b: { type: 'number' } }, required: ['a', 'b'] },
    annotations: { readOnlyHint: true },
    run({ a, b }) {
      if (typeof a !== 'number' || typeof b !== 'number') throw new Error('${local(exampleWords.notNumbers)}')
      return a + b
    },
  },
}

const METHODS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'example', version: '1.0.0' },
  }),
  ping: () => ({}),
  'tools/list': () => ({ tools: Object.entries(TOOLS).map(([name, { run, ...tool }]) => ({ name, ...tool })) }),
  async 'tools/call'({ name, arguments: args = {} }) {
    try {
      return { content: [{ type: 'text', text: String(await TOOLS[name].run(args)) }] }
    } catch (error) {
      return { content: [{ type: 'text', text: error.message }], isError: true }
    }
  },
}

createInterface({ input: process.stdin }).on('line', async line => {
  const { id, method, params = {} } = JSON.parse(line)
  if (id === undefined) return
  const answer = METHODS[method]
    ? { result: await METHODS[method](params) }
    : { error: { code: -32601, message: 'Method not found' } }
  console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }))
})
`;
var init = async ([folder = "."], { endpoint }) => {
  const mcpEndpoint = endpoint === void 0 ? "" : demandAddress(endpoint);
  const [config, server] = [resolve(folder, "xiaozhi.config.json"), resolve(folder, SERVER_FILE)];
  const taken = [config, server, resolve(folder, "mcp_config.json")].find((file) => existsSync(file));
  if (taken) throw new Failure("initWouldOverwrite", { file: taken });
  const starter = { mcpEndpoint, mcpServers: { example: { command: "node", args: [`./${SERVER_FILE}`] } } };
  await mkdir(folder, { recursive: true });
  await writeFile(server, SERVER, { flag: "wx" });
  await writeFile(config, `${JSON.stringify(starter, null, 2)}
`, { flag: "wx", mode: 384 });
  print(initWords.wrote(config, SERVER_FILE));
  if (!mcpEndpoint) print(initWords.fillAddress);
  print(initWords.howToRun(config));
  print(initWords.howToImport(config));
  return 0;
};
export {
  init
};
