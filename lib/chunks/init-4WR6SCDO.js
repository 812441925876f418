import {
  Stop,
  pick,
  print
} from "./chunk-CUPJBVW2.js";
import {
  parseAddress
} from "./chunk-INF4H6BO.js";
import {
  PRODUCT
} from "./chunk-YMOXWNC5.js";
import "./chunk-NSOJVHJ6.js";
import "./chunk-WSFCRVEQ.js";

// src/cli/init.ts
import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
var SERVER_FILE = "example-server.mjs";
var SERVER = `// A small MCP server that needs no packages. Add your own tools to TOOLS.
// Standard output carries the protocol, so print with console.error.
import { createInterface } from 'node:readline'

const TOOLS = {
  now: {
    description: '查询这台电脑现在的日期和时间。',
    inputSchema: { type: 'object', properties: {} },
    annotations: { readOnlyHint: true },
    run: () => new Date().toLocaleString('zh-CN'),
  },
  add: {
    description: '计算两个数的和。',
    inputSchema: { type: 'object', properties: { a: { type: 'number' }, b: { type: 'number' } }, required: ['a', 'b'] },
    annotations: { readOnlyHint: true },
    run({ a, b }) {
      if (typeof a !== 'number' || typeof b !== 'number') throw new Error('a 和 b 都必须是数字。')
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
  const address = endpoint === void 0 ? void 0 : parseAddress(endpoint);
  if (address && !address.ok) throw new Stop(address.text.zh, address.text.en);
  const [config, server] = [resolve(folder, "xiaozhi.config.json"), resolve(folder, SERVER_FILE)];
  const taken = [config, server, resolve(folder, "mcp_config.json")].find((file) => existsSync(file));
  if (taken) {
    throw new Stop(
      `${taken} 已经存在，没有写入。请换一个目录。`,
      `${taken} exists, so nothing was written. Name another folder.`
    );
  }
  const starter = {
    mcpEndpoint: address?.url ?? "",
    mcpServers: { example: { command: "node", args: [`./${SERVER_FILE}`] } }
  };
  await mkdir(folder, { recursive: true });
  await writeFile(server, SERVER, { flag: "wx" });
  await writeFile(config, `${JSON.stringify(starter, null, 2)}
`, { flag: "wx", mode: 384 });
  print(pick(`已写入 ${config} 和 ${SERVER_FILE}。`, `Wrote ${config} and ${SERVER_FILE}.`));
  if (!address)
    print(pick("请把小智的 MCP 接入点地址填到 mcpEndpoint。", "Put your Xiaozhi access point address in mcpEndpoint."));
  print(`${pick("不用 DSH 运行：", "To run it without DSH: ")}${PRODUCT.name} run --config "${config}"`);
  print(`${pick("加到 DSH 插件里：", "To add it to the plugin: ")}${PRODUCT.name} import "${config}"`);
  return 0;
};
export {
  init
};
