import {
  CHANNEL
} from "./chunk-F42VHOIU.js";
import {
  own
} from "./chunk-6OTCA6Q7.js";
import {
  startOf,
  text
} from "./chunk-D2JJKB4D.js";

// src/messages/notify.ts
var UNTITLED = text("未命名会话", "Untitled session");
var HEADLINES = {
  completed: ({ zh, en }) => text(`${zh}有结果了`, `${en} has a result`),
  jobRuns: ({ zh, en }) => text(`${zh}有回答了，后台命令还在运行`, `${en} has answered, and its job is still running`),
  error: ({ zh, en }) => text(`${zh}失败了`, `${en} failed`),
  "max-tokens": ({ zh, en }) => text(`${zh}的回答太长，被截断了`, `${en} was cut off at the output limit`),
  blocked: ({ zh, en }) => text(`${zh}被拦下了，没有做完`, `${en} was blocked before it finished`),
  cancelled: ({ zh, en }) => text(`${zh}被停止了`, `${en} was stopped`),
  dropped: ({ zh, en }) => text(`${zh}里排队的指令没有执行`, `${en} had a queued prompt that never ran`),
  interrupted: ({ zh, en }) => text(`${zh}因为 DSH 退出而中断了`, `${en} was interrupted when DSH stopped`),
  goalBlocked: ({ zh, en }) => text(`${zh}的目标卡住了`, `${en} is stuck on its goal`),
  goalPaused: ({ zh, en }) => text(`${zh}的目标没有完成就暂停了`, `${en} paused before it reached its goal`),
  question: ({ zh, en }) => text(`${zh}有问题要问你`, `${en} has a question for you`),
  plan: ({ zh, en }) => text(`${zh}有个计划等你确认`, `${en} has a plan for you to review`),
  approval: ({ zh, en }) => text(`${zh}在等你批准`, `${en} is waiting for your approval`)
};
function headline(kind, title, project = "") {
  const name = project ? text(`${project} 的「${title}」`, `“${title}” in ${project}`) : text(`「${title}」`, `“${title}”`);
  return HEADLINES[kind](name);
}
var several = (count) => text(`有 ${count} 条通知`, `${count} notices`);
function spoken(notices, more) {
  const lines = notices.map((notice) => headline(notice.headline, notice.title));
  if (more > 0) lines.push(text(`另外还有 ${more} 条通知`, `And ${more} more`));
  return text(lines.map(({ zh }) => `${zh}。`).join(""), lines.map(({ en }) => `${en}.`).join(" "));
}
var gists = {
  approval: (command, reason) => reason ? text(`要执行：${command}（理由：${reason}）`, `It wants to run: ${command} (its reason: ${reason})`) : text(`要执行：${command}`, `It wants to run: ${command}`),
  question: (first, count) => count > 1 ? text(`共 ${count} 个问题，第一个是：${first}`, `The first of ${count}: ${first}`) : text(first, first),
  error: (code, cause) => text(`原因（${code}）：${cause.zh}`, `The cause (${code}): ${cause.en}`)
};
var TEST_MESSAGE = {
  heading: text("这是一条测试通知", "This is a test notice"),
  detail: text("任务有结果或需要你时，DSH 会在这里告诉你。", "DSH will tell you here when a task ends or needs you.")
};
var channelName = (service, host) => text(`${service.zh}（${host}）`, `${service.en} (${host})`);
var mistakes = {
  notHttp: text("地址要以 http:// 或 https:// 开头。", "The address must start with http:// or https://."),
  noTopic: text(
    "地址末尾要有主题名，例如 https://ntfy.sh/my-topic。",
    "The address must end in a topic, as in https://ntfy.sh/my-topic."
  ),
  noDeviceKey: text(
    "地址里要有设备的 key。请从 Bark 应用里复制完整的地址。",
    "The address must hold the device's key. Copy the whole address from the Bark app."
  ),
  noSendKey: text(
    "地址要以 SendKey 和 .send 结尾，例如 https://sctapi.ftqq.com/SendKey.send。",
    "The address must end in the SendKey and .send, as in https://sctapi.ftqq.com/SendKey.send."
  ),
  noQuery: (name) => text(
    `地址里少了 ${name}。请从机器人的设置里复制完整的地址。`,
    `The address lacks ${name}. Copy the whole address from the robot's settings.`
  ),
  secretNotAscii: text(
    "密钥里只能有英文字母、数字和符号。",
    "The secret may hold only ASCII letters, digits and marks."
  ),
  bodyUnused: text("只有 webhook 能用 body 模板。", "Only a webhook can have a body template."),
  unknownPlaceholder: (found, names) => text(
    `body 模板里的 ${found} 不存在。可以用：${names.join("、")}。`,
    `The body template has no value for ${found}. It can use: ${names.join(", ")}.`
  ),
  unknownMediaType: (types) => text(
    `使用 body 模板时，Content-Type 只能是：${types.join("、")}。`,
    `With a body template, Content-Type must be one of: ${types.join(", ")}.`
  ),
  notJson: text(
    'body 模板不是有效的 JSON。占位符要写在引号里，例如 {"message": "{{text}}"}。',
    'The body template is not valid JSON. Put each placeholder inside quotes, as in {"message": "{{text}}"}.'
  )
};
var failures = {
  noAnswer: (seconds) => text(`服务 ${seconds} 秒内没有回应。`, `The service did not answer within ${seconds} s.`),
  unreachable: (code) => text(
    `连不上服务（${code}）。请检查地址、网络和代理。`,
    `The service could not be reached (${code}). Check the address, the network and the proxy.`
  ),
  redirected: (status) => text(
    `服务要求跳转（HTTP ${status}），通知不会跟随跳转。请填写最终的地址。`,
    `The service redirected the request (HTTP ${status}), which is never followed. Use the final address.`
  ),
  refused: (answer) => text(`服务没有接受：${answer}`, `The service did not accept it: ${answer}`),
  tooFast: (seconds) => text(
    `再发就会超过服务的频率限制。请 ${seconds} 秒后再试。`,
    `Another message now would pass the service's rate limit. Try again in ${seconds} s.`
  ),
  noTab: text("网页没能发出通知。", "The tab could not give the notice.")
};
var problems = {
  mistake: (index, name, mistake) => text(
    `通知渠道 notify[${index}] ${name.zh}收不到通知。${mistake.zh}`,
    `The channel notify[${index}], ${name.en}, gets no notices. ${mistake.en}`
  ),
  failing: (name, error) => text(
    `发往${name.zh}的通知没有送达，会重试一小时。${error.zh}`,
    `A notice to ${name.en} was not delivered and is retried for an hour. ${error.en}`
  ),
  gaveUp: (name, count) => text(
    `发往${name.zh}的 ${count} 条通知一小时内都没有送达，不再重试。回答仍在 DSH 里，可以问音箱有什么进展。`,
    `Gave up after an hour on notices to ${name.en}: ${count} in all. The answers are still in DSH, and a speaker can tell them.`
  ),
  noGist: (cause) => text(
    `读不到回答（${cause.zh}），这条通知只有标题。`,
    `An answer could not be read (${cause.en}), so its notice has only the title.`
  ),
  unreadable: (cause, aside) => text(
    `读不了待发的通知（${cause}），最近一小时的通知可能会再发一次。原文件在 ${aside}。`,
    `The waiting notices are unreadable (${cause}), so those of the last hour may come again. The file is now ${aside}.`
  ),
  notSaved: (cause, file) => text(
    `没能保存待发的通知（${cause}），重启后通知可能丢失或重复。请检查磁盘空间和 ${file} 的权限。`,
    `The waiting notices could not be saved (${cause}), so a restart may lose or repeat one. Check the disk space and the rights on ${file}.`
  ),
  unexpected: (cause) => text(`处理通知时出错了：${cause.zh}`, `Handling a notice failed: ${cause.en}`)
};

// src/notify/services.ts
import { createHmac } from "node:crypto";

// src/notify/markup.ts
var MARKUP = /[<@`]|\](?=\()|\*{2,}/g;
var TO_FULL_WIDTH = 65248;
function escapeChat(text2) {
  return text2.replace(MARKUP, (signs) => String.fromCharCode(signs.charCodeAt(0) + TO_FULL_WIDTH).repeat(signs.length));
}
function escapeMarkdown(text2) {
  return escapeChat(text2).replace(/[\\*_[\]~|&>#$]|^[-+=]|(?<=^\d+)[.)]/gm, "\\$&").replaceAll("\n", "\n\n");
}

// src/notify/template.ts
var PLACEHOLDER = /\{\{\s*(\w+)\s*\}\}/g;
var NAMES = ["event", "title", "workspace", "text", "sessionId"];
var ESCAPES = {
  "application/json": (value) => JSON.stringify(value).slice(1, -1),
  "application/x-www-form-urlencoded": encodeURIComponent,
  "text/plain": (value) => value
};
function mediaType({ headers }) {
  const named = Object.entries(headers).find(([name]) => name.toLowerCase() === "content-type")?.[1];
  return named?.replace(/;.*/, "").trim().toLowerCase() ?? "application/json";
}
function fillTemplate(channel, values) {
  const encode = ESCAPES[mediaType(channel)];
  return (channel.body ?? "").replace(PLACEHOLDER, (_, name) => encode(escapeChat(values[name])));
}
function checkTemplate(channel) {
  const { body } = channel;
  if (!body) return void 0;
  const unknown = [...body.matchAll(PLACEHOLDER)].find(([, name]) => !NAMES.some((known) => known === name));
  if (unknown) return mistakes.unknownPlaceholder(unknown[0], NAMES);
  const type = mediaType(channel);
  if (!own(ESCAPES, type)) return mistakes.unknownMediaType(Object.keys(ESCAPES));
  if (type !== "application/json") return void 0;
  try {
    JSON.parse(body.replace(PLACEHOLDER, "word"));
    return void 0;
  } catch {
    return mistakes.notJson;
  }
}

// src/notify/services.ts
var sign = (key, data) => createHmac("sha256", key).update(data).digest("base64");
var isUrgent = ({ event }) => event === "question" || event === "approval";
var wholeText = ({ heading, detail }) => detail ? `${heading}
${detail}` : heading;
var robotText = (message) => `[DSH] ${escapeChat(wholeText(message))}`;
var phoneText = ({ heading, detail }) => detail ? [heading, detail] : ["DSH", heading];
var needsQuery = (name) => (url) => url.searchParams.get(name) ? void 0 : mistakes.noQuery(name);
function splitTopic(url) {
  const [, root = "/", topic] = url.pathname.match(/^(.*\/)([\w-]{1,64})\/?$/) ?? [];
  return { root, topic };
}
function splitDeviceKey({ pathname }) {
  const [, root = "/", key] = pathname.match(/^(.*?\/)([a-z\d]{20,})(\/|$)/i) ?? pathname.match(/^(\/)([^/]+)/) ?? [];
  return { root, key };
}
var SERVICES = {
  ntfy: {
    address: /^ntfy\./,
    maxBytes: 4096,
    // By default a server allows a burst, and then one request every five seconds.
    perMinute: 12,
    post(message, url, { secret }) {
      const { root, topic } = splitTopic(url);
      const [title, body] = phoneText(message);
      url.pathname = root;
      const login = secret.includes(":") ? `Basic ${Buffer.from(secret).toString("base64")}` : `Bearer ${secret}`;
      const headers = secret ? { authorization: login } : void 0;
      return { url, headers, body: { topic, title, message: body, priority: isUrgent(message) ? 4 : 3 } };
    },
    accepted: (answer) => answer.event === "message",
    check: (url) => splitTopic(url).topic ? void 0 : mistakes.noTopic
  },
  bark: {
    address: /^(api\.day\.app\/|bark\.)/,
    // Apple allows 4,096 bytes, and Bark's server adds fields of its own.
    maxBytes: 3e3,
    perMinute: 20,
    post(message, url) {
      const { root, key } = splitDeviceKey(url);
      const [title, body] = phoneText(message);
      url.pathname = `${root}push`;
      return { url, body: { device_key: key, title, body, level: isUrgent(message) ? "timeSensitive" : "active" } };
    },
    accepted: (answer) => answer.code === 200,
    check: (url) => (splitDeviceKey(url).key ?? "push") === "push" ? mistakes.noDeviceKey : void 0
  },
  feishu: {
    address: /\/open-apis\/bot\/v2\/hook\//,
    maxBytes: 2e4,
    perMinute: 90,
    post(message, url, { secret }) {
      const timestamp = String(Math.floor(Date.now() / 1e3));
      const signature = secret ? { timestamp, sign: sign(`${timestamp}
${secret}`, "") } : {};
      return { url, body: { ...signature, msg_type: "text", content: { text: robotText(message) } } };
    },
    accepted: (answer) => answer.code === 0
  },
  dingtalk: {
    address: /^oapi\.dingtalk\.com\/|\/robot\/send$/,
    maxBytes: 4e3,
    perMinute: 18,
    post(message, url, { secret }) {
      if (secret) {
        const timestamp = String(Date.now());
        url.searchParams.set("timestamp", timestamp);
        url.searchParams.set("sign", sign(secret, `${timestamp}
${secret}`));
      }
      return { url, body: { msgtype: "text", text: { content: robotText(message) } } };
    },
    accepted: (answer) => answer.errcode === 0,
    pauseMs: ({ errcode }) => errcode === 410100 || errcode === 130101 ? 6e5 : 0,
    check: needsQuery("access_token")
  },
  wecom: {
    address: /\/cgi-bin\/webhook\/send$/,
    maxBytes: 2048,
    perMinute: 18,
    post: (message, url) => ({ url, body: { msgtype: "text", text: { content: robotText(message) } } }),
    accepted: (answer) => answer.errcode === 0,
    pauseMs: ({ errcode }) => errcode === 45009 ? 6e4 : 0,
    check: needsQuery("key")
  },
  serverchan: {
    address: /^(sctapi\.ftqq\.com|\w+\.push\.ft07\.com)\/|\/sct\w+\.send$/i,
    maxBytes: 3e4,
    perMinute: 5,
    post: (message, url) => ({
      url,
      body: { title: startOf(escapeChat(message.heading), 31), desp: escapeMarkdown(wholeText(message)) }
    }),
    accepted: (answer) => answer.code === 0,
    check: (url) => /\w\.send$/.test(url.pathname) ? void 0 : mistakes.noSendKey
  },
  webhook: {
    // Both limits are Telegram's, the tightest of the usual receivers.
    maxBytes: 4096,
    perMinute: 20,
    post(message, url, channel) {
      const { event, title, workspace, sessionId } = message;
      const values = { event, title, workspace, text: wholeText(message), sessionId };
      const headers = channel.secret ? { authorization: `Bearer ${channel.secret}` } : void 0;
      const plain = { ...values, text: escapeChat(values.text) };
      return { url, headers, body: channel.body ? fillTemplate(channel, values) : plain };
    },
    accepted({ ok, success = ok, error, errcode, code }) {
      const isBadCode = success !== true && (Number(code) < 0 || Number(code) >= 300);
      return ok !== false && success !== false && !error && !Number(errcode) && !isBadCode;
    },
    check: (_url, channel) => checkTemplate(channel)
  }
};
function serviceType({ type, url }) {
  if (type) return type;
  const parsed = URL.parse(url);
  if (!parsed) return "webhook";
  const types = Object.keys(SERVICES);
  return types.find((name) => SERVICES[name].address?.test(parsed.hostname + parsed.pathname)) ?? "webhook";
}

// src/notify/check.ts
function nameOf(channel) {
  return channelName(CHANNEL.properties.type.labels[serviceType(channel)], URL.parse(channel.url)?.host ?? "");
}
function findMistake(channel) {
  const type = serviceType(channel);
  const url = URL.parse(channel.url);
  if (!url || !/^https?:$/.test(url.protocol)) return mistakes.notHttp;
  const isHeader = type === "webhook" || type === "ntfy" && !channel.secret.includes(":");
  if (isHeader && /[^ -~]/.test(channel.secret)) return mistakes.secretNotAscii;
  return channel.body && type !== "webhook" ? mistakes.bodyUnused : SERVICES[type].check?.(url, channel);
}
function channelProblems({ notify }) {
  return notify.flatMap((channel, index) => {
    const mistake = findMistake(channel);
    return mistake && channel.on.length > 0 ? [problems.mistake(index, nameOf(channel), mistake)] : [];
  });
}

export {
  UNTITLED,
  headline,
  several,
  spoken,
  gists,
  TEST_MESSAGE,
  failures,
  problems,
  SERVICES,
  serviceType,
  nameOf,
  findMistake,
  channelProblems
};
