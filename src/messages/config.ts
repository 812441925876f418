import { type Text, text } from '../core/text.ts'

/** Chinese text takes a space before a Latin word. */
const spaced = (zh: string) => (/^\w/.test(zh) ? ` ${zh}` : zh)

/** The names of places in the config, as the settings page shows them. */
export const places = {
  endpoints: (name: string) => text(`设备“${name}”`, `Device "${name}"`),
  mcpServers: (name: string) => text(`服务“${name}”`, `Server "${name}"`),
  notify: (name: string) => text(`通知渠道“${name}”`, `Notice channel "${name}"`),
  /** The key is there for someone who edits the file. */
  setting: (label: Text, key: string) => text(`${label.zh}（${key}）`, `${label.en} (${key})`),
  within: (outer: Text, inner: Text) => text(`${outer.zh} → ${inner.zh}`, `${outer.en} → ${inner.en}`),
}

/** What a key may hold, to follow "must be". */
export const allowed = {
  boolean: text('true 或 false', 'true or false'),
  string: text('带引号的文字', 'text in quotes'),
  object: text('写在 { } 里的对象', 'an object in { }'),
  oneOf: (values: readonly string[]) => text(`${values.join('、')} 之一`, `one of ${values.join(', ')}`),
  range: (min?: number, max?: number) => text(`${min} 到 ${max} 的数字`, `a number from ${min} to ${max}`),
  list: (item: Text) => text(`写在 [ ] 里的列表，每项是${spaced(item.zh)}`, `a list in [ ], each item ${item.en}`),
  route: (reserved: readonly string[]) =>
    text(
      `由字母、数字和 . _ ~ - 组成的路径，不能是 /，也不能占用 ${reserved.join('、')}`,
      `a path of letters, digits and . _ ~ -, other than / and clear of ${reserved.join(', ')}`,
    ),
  apartFromApi: text('不与 apiPathPrefix 重叠的路径', 'a path that does not overlap apiPathPrefix'),
  token: text('一行文字，不能是掩码', 'one line of text, and not a mask'),
  pin: text('4 到 8 位数字（在文件里以 0 开头时要加引号）', '4 to 8 digits (in a file, in quotes if the first is 0)'),
  template: text('一段文字或一个 JSON 对象', 'text or a JSON object'),
  headers: text(
    '“名称: 值”形式的请求头：名称不含空格和冒号，也不是 Upgrade 这类由连接自己设置的；值是一行 ASCII 文字',
    'headers as "name": "value", where a name has no space or colon and is not one that the connection sets, such as Upgrade, and a value is one line of ASCII',
  ),
  env: text('“名称: 值”形式的变量，名称不含 =', 'variables as "name": "value", with no = in a name'),
  command: text('不含 NUL 字符的命令', 'a command with no NUL character'),
  httpAddress: text('http:// 或 https:// 开头的地址', 'an http:// or https:// address'),
  namedServers: text('每个服务都有名字的对象', 'servers with names'),
  keysAndValues: text('一组“键: 值”', 'a map of keys and values'),
}

/** What is wrong with a value. None repeats the value, which may be a secret. */
export const mistakes = {
  mustBe: (place: Text, what: Text) =>
    text(`${place.zh}${/\w$/.test(place.zh) ? ' ' : ''}必须是${spaced(what.zh)}。`, `${place.en} must be ${what.en}.`),
  at: (place: Text, fault: Text) => text(`${place.zh}：${fault.zh}`, `${place.en}: ${fault.en}`),
  misspelt: (given: string, key: string) =>
    text(`没有 ${given} 这一项，应写作 ${key}。`, `There is no key ${given}; write ${key}.`),
  unknownKey: (key: string) => text(`没有 ${key} 这一项。`, `There is no key ${key}.`),
  tooMany: (place: Text, count: number, limit: number) =>
    text(
      `${place.zh}最多 ${limit} 项，现在有 ${count} 项。`,
      `${place.en} holds ${count} entries and the limit is ${limit}.`,
    ),
  noCommandOrUrl: (place: Text) =>
    text(`${place.zh}需要命令（command）或地址（url）。`, `${place.en} needs a command or a url.`),
  severalDevices: text('已经有多台设备，请修改 endpoints。', 'There are several devices, so change endpoints instead.'),
  notAnObject: text('要保存的内容必须是一个对象。', 'The changes must be an object.'),
  relativeFolder: text('请填完整的路径，例如 ~/projects。', 'Give the whole path, such as ~/projects.'),
  noSuchFolder: (folder: string) =>
    text(`运行 DSH 的电脑上没有 ${folder} 这个文件夹。`, `The computer that runs DSH has no folder ${folder}.`),
}

/** What applies until a mistake is mended. */
export const effects = {
  ignored: text('改正之前不使用这个值。', 'Until then this value is not used.'),
  countsAs: (value: string) => text(`改正之前按 ${value} 处理。`, `Until then it counts as ${value}.`),
  pluginOff: text('改正之前小智接入保持停用。', 'Until then the plugin stays disabled.'),
  defaultPaths: text('改正之前两者都用默认值。', 'Until then both have their defaults.'),
  pastLimit: text('超出的部分不会启用。', 'Those past the limit are not used.'),
  notDialled: text('改正之前不会连接这台设备。', 'Until then this device is not dialled.'),
  notStarted: text('改正之前不会启动这个服务。', 'Until then this server is not started.'),
  noNotices: text('改正之前不会向这个渠道发通知。', 'Until then this channel gets no notices.'),
}

/** The warnings of the status tab. */
export const problems = {
  inRow: (mistake: Text, effect: Text) =>
    text(
      `cordis.patch.yml 里的插件配置有误：${mistake.zh}${effect.zh}`,
      `In the plugin's entry in cordis.patch.yml: ${mistake.en} ${effect.en}`,
    ),
  inFile: (mistake: Text, effect: Text) =>
    text(`配置有误：${mistake.zh}${effect.zh}`, `In the settings: ${mistake.en} ${effect.en}`),
  lastGoodKept: (cause: Text) =>
    text(
      `${cause.zh}仍在使用上一次正确的配置。改正后会自动生效。`,
      `${cause.en} The last good config still applies. A fix takes effect by itself.`,
    ),
  staysOff: (cause: Text) =>
    text(
      `${cause.zh}改正之前小智接入保持停用。改正后会自动生效。`,
      `${cause.en} The plugin stays disabled. A fix takes effect by itself.`,
    ),
  secretsNotStored: (cause: Text) =>
    text(
      `${cause.zh}自动生成的 apiKey 和 serverToken 没能保存，重启后会变。`,
      `${cause.en} The generated apiKey and serverToken are not stored and will change at the next start.`,
    ),
  pathWithoutMcp: text(
    'MCP 路径（serverPath）里没有 /mcp/，自建的小智服务会拒绝这个地址。请改成 /mcp/xiaozhi 这样的路径。',
    'The MCP path (serverPath) has no /mcp/ in it, so a self-hosted Xiaozhi server will refuse the address. Use a path such as /mcp/xiaozhi.',
  ),
}

export const duplicateAddress = (device: string) =>
  text(
    `这个地址和设备“${device}”是同一个接入点，不用再添加。`,
    `This is the same access point as the device "${device}", so it need not be added again.`,
  )

export const addressFaults = {
  empty: {
    zh: '还没有填地址。请在小智控制台复制“MCP 接入点”的地址。',
    en: 'There is no address yet. Copy the MCP access point address from the Xiaozhi console.',
  },
  console: {
    zh: '这是网页链接，不是接入点地址。请在控制台里打开智能体的“MCP 接入点”，复制以 wss:// 或 ws:// 开头的地址。',
    en: "This is a web link, not an access point. Open the agent's MCP access point in the console and copy the address that starts with wss:// or ws://.",
  },
  health: {
    zh: '这是接入点服务给智控台用的健康检查地址。请改用以 ws:// 开头、带 /mcp/?token= 的那个地址。',
    en: "This is the broker's health URL, which is for the console. Use the ws:// address with /mcp/?token= in it.",
  },
  placeholder: {
    zh: '地址里的 token 是空的或只是示例。请从控制台复制完整的地址。',
    en: 'The token in this address is missing or only an example. Copy the whole address from the console.',
  },
  several: {
    zh: '这里有不止一个地址。每台设备只填一个。',
    en: 'There is more than one address here. Give each device one.',
  },
  malformed: {
    zh: '这不是有效的接入点地址。它应以 wss:// 或 ws:// 开头，中间没有空格。',
    en: 'This is not a valid address. It should start with wss:// or ws:// and hold no spaces.',
  },
} satisfies Record<string, Text>

const BACKSLASH = text('反斜杠要写两个（\\\\）', 'a backslash must be doubled (\\\\)')

/** By the parser's name for the error. */
export const syntaxFaults: Record<string, Text> = {
  InvalidSymbol: text(
    '有无法识别的内容；文字要用英文双引号，标点要用半角',
    'something here is not JSON; text needs straight double quotes, and punctuation must be ASCII',
  ),
  CommaExpected: text('这里或上一行末尾少了逗号', 'a comma is missing here or at the end of the line before'),
  ColonExpected: text('少了冒号', 'a colon is missing'),
  ValueExpected: text('少了值', 'a value is missing'),
  CloseBraceExpected: text('少了 }', 'a } is missing'),
  CloseBracketExpected: text('少了 ]', 'a ] is missing'),
  UnexpectedEndOfString: text('引号没有闭合', 'a quote is not closed'),
  UnexpectedEndOfComment: text('注释没有闭合', 'a comment is not closed'),
  EndOfFileExpected: text('对象结束后还有多余的内容', 'there is more text after the closing brace'),
  InvalidEscapeCharacter: BACKSLASH,
  InvalidUnicode: BACKSLASH,
}

export const jsonFaults = {
  other: text('不是有效的 JSON', 'this is not valid JSON'),
  notAnObject: text('内容必须是一个 { } 对象', 'the file must hold one object in { }'),
  keyTwice: (key: string) => text(`${key} 出现了两次，请只留一个`, `${key} is given twice; keep one`),
  notUtf8: text('文件不是 UTF-8 编码，请另存为 UTF-8', 'the file is not UTF-8; save it as UTF-8'),
}
