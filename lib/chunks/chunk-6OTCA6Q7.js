import {
  __export
} from "./chunk-WSFCRVEQ.js";

// src/core/values.ts
function isRecord(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
function own(record, name) {
  return record && Object.hasOwn(record, name) ? record[name] : void 0;
}
function mapValues(record, map) {
  return Object.fromEntries(
    Object.entries(record).flatMap(([name, value]) => {
      const mapped = map(value, name);
      return mapped === void 0 ? [] : [[name, mapped]];
    })
  );
}
function freeze(value) {
  if (typeof value !== "object" || value === null || Object.isFrozen(value)) return value;
  for (const inner of Object.values(value)) freeze(inner);
  return Object.freeze(value);
}
function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return void 0;
  }
}

// src/core/secrets/find-in-url.ts
import { unescape as decode } from "node:querystring";

// src/core/secrets/names.ts
var CREDENTIAL = /(token|secret|password|passwd|passphrase|authorization|cookie|signature|(api|access|secret|private|app|auth|license|send)_?keys?|auth_code)(_|\d|$)/;
var CREDENTIAL_AT_END = /((?<!by|com)pass|(^|_)(keys?|pwd?|pat|sig|jwt|sk|ak|bearer))(_?\d+)?$/;
var MAYBE_CREDENTIAL = /(^|_)((sort|cache|config|primary|partition|public|project)_keys?|o?auth|credentials?|sid)(_?\d+)?$/;
var ABOUT_CREDENTIAL = /_(file|path|dir|url|uri|endpoint|host|name|type|kind|mode|method|header|prefix|env|var|ref|id|length|size|limit|count|budget|ttl|expiry|timeout|policy|store|scopes?)$/;
function snakeCase(name) {
  return name.replace(/([a-z])([A-Z])/g, "$1_$2").toLowerCase().replace(/[^a-z\d]+/g, "_");
}
function isCredentialName(name) {
  const snake = snakeCase(name);
  if (MAYBE_CREDENTIAL.test(snake)) return false;
  return CREDENTIAL_AT_END.test(snake) || CREDENTIAL.test(snake) && !ABOUT_CREDENTIAL.test(snake);
}
function isSecretName(name) {
  return isCredentialName(name) || MAYBE_CREDENTIAL.test(snakeCase(name));
}

// src/core/secrets/shapes.ts
var UUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/i;
var VENDOR_KEY = /^((sk|pk|rk|gh[opsu]|github_pat|glpat|xox[a-z]|hf|tvly|gsk|xai|pplx)[-_].{10}|(AKIA|ASIA|AKID|LTAI|AIza|eyJ)[\w-]{12})/;
var STRONG_PASSWORD = /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)(?=.*[!#$%&*?@^])[\w!#$%&*?@^+~.-]{8,64}$/;
var WORDS_OR_NUMBER = /^([\p{L}\s_.:/'-]{0,15}|[\d.]{0,11})$/u;
var FILE_NAME = /^[\w./\\-]+\.(json|ya?ml|toml|txt|md|pem|key|[jt]sx?|py)$/;
var IP_ADDRESS_OR_DATE = /^(\d{1,3}(\.\d{1,3}){3}|\d{4}-\d\d-\d\d)$/;
function isVendorKey(value) {
  return VENDOR_KEY.test(value);
}
function isPlainName(value) {
  const parts = value.split(/[-_.,:/=]/);
  const plain = parts.length > 1 ? /^[a-z]*\d{0,2}$/i : /^[a-z]+$/i;
  return parts.every((part) => plain.test(part)) && !isRandom(value);
}
function isRandom(value) {
  if (UUID.test(value) || VENDOR_KEY.test(value)) return true;
  return value.split(/[^a-z\d]+/i).some((piece) => {
    const runs = piece.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? [];
    if (runs.some((run) => run.length >= 28 || run.length >= 16 && /\d|[^aeiouy]{6}/i.test(run)) || /^[\da-f]{12,}$/i.test(piece) && runs.length > 1)
      return true;
    return piece.length >= 10 && runs.length >= 4 && piece.length / runs.length < 3.5;
  });
}
function looksSecret(word) {
  return STRONG_PASSWORD.test(word) || isRandom(word);
}
function isOpaque(value) {
  if (!/^[\w.~+/=:%-]{8,}$/.test(value)) return false;
  if (isRandom(value) || /^([\da-f]+|\d+)$/i.test(value)) return true;
  return value.length >= 24 || value.length >= 12 && /[\dA-Z]/.test(value) && /[a-z]/i.test(value);
}
function couldBeOrdinary(value) {
  if (value.length < 8) return true;
  return [WORDS_OR_NUMBER, FILE_NAME, IP_ADDRESS_OR_DATE].some((shape) => shape.test(value)) && !isRandom(value);
}
var LETTER_OR_DIGIT = /[a-z\d]/i;
function standsAt(text, at, secret) {
  if (secret.length >= 8) return true;
  const startsWord = !LETTER_OR_DIGIT.test(text.charAt(at - 1)) || text.endsWith("-p", at);
  return startsWord && !LETTER_OR_DIGIT.test(text.charAt(at + secret.length));
}

// src/core/secrets/secret.ts
var SWITCH = /^(true|false|none|null|yes|no|on|off)$/i;
var VARIABLE = /^(\$[A-Z_][A-Z_\d]*|\$\{\w+\}|\{\{?\s*\w+\s*\}\}?)$/;
var PATH = /^(~|\.{1,2}|[a-z]:)?[/\\][^+=]*$/i;
var certain = (value) => ({ value, certain: true });
var doubtful = (value) => ({ value, certain: false });
var unlessPlainName = (value) => ({ value, certain: !isPlainName(value) });
function couldBeSecret(value) {
  if (value === "" || SWITCH.test(value) || VARIABLE.test(value)) return false;
  return !PATH.test(value) || value.split(/[/\\]/).some(looksSecret);
}
function secretsInLogin(user, password) {
  return password ? [certain(password), doubtful(`${user}:${password}`)] : [];
}

// src/core/secrets/url.ts
var URL_IN_TEXT = /\b[a-z][a-z\d+.-]{0,30}:\/\/(?:[\w.-]*:(?!\d+\b)[^\s/]*@)?[^\s"'<>]+/gi;
var USER = /^([^/?#]*|[^/?#:@[]*:(?!\d+[/?#]|\/\/)[^@]*)@/;
var DATABASE_USER = /^[^/?#:@[]*:(?!\d+[/?;,])(?:(?![?;]\w+=).)*@/s;
var WEB_SCHEME = /^(|.*(http|ws)s?:\/\/)$/i;
function splitUrl(url) {
  const [scheme = ""] = url.match(/^[^/?#]*\/\//) ?? [];
  const rest = url.slice(scheme.length);
  const [user = ""] = !WEB_SCHEME.test(scheme) && rest.match(DATABASE_USER) || rest.match(USER) || [];
  const [, host = "", path = "", query = "", fragment = ""] = rest.slice(user.length).match(/^([^/?#]*)([^?#]*)(\?[^#]*)?(.*)$/s) ?? [];
  return { scheme, user, host, segments: path.split("/"), pairs: query ? query.slice(1).split("&") : [], fragment };
}
function joinUrl({ scheme, user, host, segments, pairs, fragment }) {
  return `${scheme}${user}${host}${segments.join("/")}${pairs.length > 0 ? "?" : ""}${pairs.join("&")}${fragment}`;
}
function splitPair(pair) {
  const at = pair.search(/=[^=]|(?<=^[\w.-]{1,15})=$/) + 1;
  return [pair.slice(0, at), pair.slice(at)];
}

// src/core/secrets/find-in-url.ts
function secretInParameter(parameter) {
  const [label, value] = splitPair(parameter);
  const name = label.slice(0, -1);
  if (isCredentialName(name)) return certain(value);
  return isSecretName(name) || isOpaque(value) ? unlessPlainName(value) : doubtful(value);
}
function secretsInUrl(url) {
  const { user, segments, pairs, fragment } = splitUrl(url);
  const [name = "", ...password] = user.slice(0, -1).split(":");
  const parameters = [...pairs, ...fragment.slice(1).split("&"), ...segments.filter((part) => /[=;]/.test(part))];
  return [
    ...secretsInLogin(name, password.join(":")),
    ...password.length === 0 ? [doubtful(name)] : [],
    ...[name, ...segments].filter(isOpaque).map(unlessPlainName),
    ...parameters.map(secretInParameter)
  ].filter((secret) => secret.value && (secret.certain || couldBeSecret(secret.value))).flatMap((secret) => [secret, { ...secret, value: decode(secret.value) }]);
}
function secretsInWebhook(url) {
  const { scheme, user, host, segments, pairs } = splitUrl(url);
  const topic = pairs.length === 0 ? segments.findLast(Boolean) : void 0;
  return [
    ...secretsInUrl(url),
    doubtful(url.slice((scheme + user + host).length)),
    ...topic ? [certain(topic), certain(decode(topic))] : []
  ];
}

// src/core/secrets/find.ts
var SCHEME_WORD = /^(Bearer|Basic|Token|ApiKey)\s+/i;
var STANDARD_HEADER = /^(accept.*|content-type|user-agent|origin|referer|host|.*-version)$/i;
var KEY_LINE = /^[\w+/=]{32,}$/gm;
var ASSIGNMENT = /(?<![\w-])(?:([\w-]+)["']?\s*[=:]\s*|(--[\w-]+)\s+)(?=((?:Bearer|Basic|Token|ApiKey)\s+)?(?:"((?:\\.|[^"])*)"|'([^']*)'|((?:(?![&,][\w-]+=|,(?:[\s"]|$))[^\s"';])+)))/gi;
var WHOLE_ASSIGNMENT = /^(--[\w.-]+(?==)|[\w-]+(?=: ))(?:=|: +)(.+)$/s;
var CONNECTION_SETTING = /(?<=^|;) *([\w ]+)=([^;"']+)(?=;|$)/g;
var SHORT_FLAG = /(?<!\S)(?:(-[a-zA-Z])[\s=]+|-p(?!(?:ort|ath|rofile|roject|roxy|retty|refix|rotocol|ass(?:word)?)(?:[=\s]|$)))(?=(?:"([^"]+)"|'([^']+)'|(\S+)))/g;
var OFTEN_SECRET_FLAG = /^-[pkt]$/;
var SELDOM_SECRET_FLAG = /^-[Paws]$/;
var SHORT_FLAG_OTHER = /^(\d{1,5}([.:x]\d+)*|[-@].*|stdio|sse|(streamable-)?http)$/;
var LOGINS = [
  // `user:password@host` with no scheme, as Go's database drivers take it. `npm:name@1` and `image:tag@sha256:` are none.
  /(?<![^\s="'])(?!npm:|jsr:|mailto:|jdbc:)([\w.@-]*):(\S{1,200})@(?!sha256:)[\w[(]/g,
  // Oracle's `user/password@host:port`.
  /(?<![^\s=:"'])(\w+)\/([^\s/]+)@(?!sha256:)[\w./-]+:\d/g,
  // curl's `-u user:password`. Docker's `-u 1000:1000` is none.
  /(?<!\S)(?:-u|--user)[\s=]+([\w.@-]+):(?!\d+(?:\s|$))(\S+)/g
];
function secretsByName(name, given) {
  const value = given.replace(SCHEME_WORD, "");
  if (!couldBeSecret(value)) return [];
  if (value !== given || isCredentialName(name)) return [value, ...value.match(KEY_LINE) ?? []].map(certain);
  return isSecretName(name) ? [unlessPlainName(value)] : [];
}
function secretsAfterShortFlag(flag, value) {
  if (!couldBeSecret(value) || SHORT_FLAG_OTHER.test(value)) return [];
  if (OFTEN_SECRET_FLAG.test(flag)) return [value.includes("/") ? doubtful(value) : unlessPlainName(value)];
  return SELDOM_SECRET_FLAG.test(flag) && !/[/\s]/.test(value) && !isPlainName(value) ? [certain(value)] : [];
}
var withoutUrls = (text) => text.replace(URL_IN_TEXT, " ").trim();
function labelledSecrets(text) {
  const rest = withoutUrls(text);
  const [, wholeName = "", wholeValue = ""] = rest.match(WHOLE_ASSIGNMENT) ?? [];
  const settings = text.includes(";") ? [...text.matchAll(CONNECTION_SETTING)] : [];
  return [
    ...secretsByName(wholeName, wholeValue),
    ...settings.flatMap(([, name = "", value = ""]) => secretsByName(name.trim(), value.trim())),
    ...[...rest.matchAll(ASSIGNMENT)].flatMap(
      ([, key, flag = "", scheme = "", double, single, bare]) => secretsByName(key ?? flag, scheme + (double ?? single ?? bare))
    ),
    ...LOGINS.flatMap(
      (login) => [...rest.matchAll(login)].flatMap(([, user = "", password = ""]) => secretsInLogin(user, password))
    )
  ];
}
function secretsInText(text, name = "") {
  const rest = withoutUrls(text);
  const words = rest.split(/[\s"',;{}[\]]+|=(?=[^=])/).filter((word) => !PATH.test(word) && !/^-p[^-]/.test(word));
  return [
    ...rest ? secretsByName(name, text.trim()) : [],
    ...labelledSecrets(/^(-u|--user)$/.test(name) ? `${name} ${text}` : text),
    ...secretsAfterShortFlag(name, rest),
    ...[...rest.matchAll(SHORT_FLAG)].flatMap(
      ([, flag = "-p", double, single, bare = ""]) => secretsAfterShortFlag(flag, double ?? single ?? bare)
    ),
    ...words.flatMap((word) => word.split(":").filter(looksSecret).map(certain))
  ];
}
var secretsInUrlsOf = (text) => (text.match(URL_IN_TEXT) ?? []).flatMap(secretsInUrl);
function secretsInTextAndUrls(text, name = "") {
  return [...secretsInText(text, name), ...secretsInUrlsOf(text)];
}
function flagBefore(args, index) {
  const flag = args[index - 1] ?? "";
  return /^-[\w-]+$/.test(flag) && !args[index]?.startsWith("--") ? flag : "";
}
function secretsInArgs(args) {
  return args.flatMap((arg, index) => secretsInTextAndUrls(arg, flagBefore(args, index)));
}
function secretsInPair(name, value) {
  const isSetting = STANDARD_HEADER.test(name) || /^\d{1,5}$/.test(value) || !couldBeSecret(value);
  return [...secretsInTextAndUrls(value, name), ...isSetting ? [] : [doubtful(value)]];
}
function secretsInEnv(env) {
  return Object.entries(env).flatMap(([name, value = ""]) => {
    if (name === "PWD") return [];
    if (isSecretName(name) || /KEY|TOKEN|SECRET|PASSWORD/i.test(name)) return secretsInTextAndUrls(value, name);
    const inUrls = /^(https?|all)_proxy$/i.test(name) ? secretsInUrl(value) : secretsInUrlsOf(value);
    const labelled = labelledSecrets(value).filter((secret) => !couldBeOrdinary(secret.value));
    return [...inUrls, ...labelled, { value, certain: isVendorKey(value) }].filter((secret) => secret.certain);
  });
}

// src/core/secrets/mask.ts
var MASK = "••••••";
var URL_MASK = "***";
var SECRET_CONTAINER = /headers?$|^env$|^args$|secret|password/i;
function hasMask(text) {
  return text.includes(MASK) || /\*\*\*|(%2A){3}/i.test(text);
}
function maskUrl(url) {
  const parts = splitUrl(url);
  const bare = !parts.scheme && parts.host.length >= 16 && !/^[a-z\d.-]+\.[a-z]+(:\d+)?$/.test(parts.host);
  return joinUrl({
    scheme: parts.scheme,
    user: parts.user && `${URL_MASK}@`,
    host: bare ? URL_MASK : parts.host,
    segments: parts.segments.map((segment) => isOpaque(segment) || /[=;]/.test(segment) ? URL_MASK : segment),
    pairs: parts.pairs.map(splitPair).map(([label, value]) => label + (value && URL_MASK)),
    fragment: parts.fragment && `#${URL_MASK}`
  });
}
function maskWebhook(url) {
  const { scheme, user, host } = splitUrl(maskUrl(url));
  if (!scheme) return url && URL_MASK;
  return `${scheme}${user}${host}${/^[^/]*\/\/[^/?#]*\/?$/.test(url) ? "" : `/${URL_MASK}`}`;
}
function maskText(text, name = "") {
  return secretsInText(text, name).map(({ value }) => value).sort((a, b) => b.length - a.length).reduce(
    (masked, secret) => masked.replaceAll(secret, (_, at) => standsAt(masked, at, secret) ? MASK : secret),
    text
  ).replace(URL_IN_TEXT, maskUrl);
}
function maskArgs(args) {
  return args.map((arg, index) => maskText(arg, flagBefore(args, index)));
}
function maskByName(value, isSecret = false) {
  if (typeof value === "string") return isSecret && value ? MASK : value.replace(URL_IN_TEXT, maskUrl);
  if (Array.isArray(value)) return value.map((item) => maskByName(item, isSecret));
  if (!isRecord(value)) return value;
  return mapValues(
    value,
    (item, name) => maskByName(item, isSecret || isSecretName(name) || SECRET_CONTAINER.test(name))
  );
}

// src/core/secrets/index.ts
var secrets_exports = {};
__export(secrets_exports, {
  MASK: () => MASK,
  URL_IN_TEXT: () => URL_IN_TEXT,
  URL_MASK: () => URL_MASK,
  certain: () => certain,
  createRedactor: () => createRedactor,
  flagBefore: () => flagBefore,
  hasMask: () => hasMask,
  isOpaque: () => isOpaque,
  joinUrl: () => joinUrl,
  maskArgs: () => maskArgs,
  maskByName: () => maskByName,
  maskText: () => maskText,
  maskUrl: () => maskUrl,
  maskWebhook: () => maskWebhook,
  redactForeignError: () => redactForeignError,
  secretsInArgs: () => secretsInArgs,
  secretsInEnv: () => secretsInEnv,
  secretsInPair: () => secretsInPair,
  secretsInText: () => secretsInText,
  secretsInTextAndUrls: () => secretsInTextAndUrls,
  secretsInUrl: () => secretsInUrl,
  secretsInWebhook: () => secretsInWebhook,
  splitPair: () => splitPair,
  splitUrl: () => splitUrl
});

// src/core/secrets/redact.ts
var MIN_CHARS = 4;
var MIN_CUT_CHARS = 12;
var UNSAVED_TOKEN = /(wss?:\/\/[^\s?"']{1,200}\?(?:[^\s&"']{1,200}&){0,8}token=)[\w%.+/=~-]+/gi;
var MAX_FOREIGN_CHARS = 2e3;
var URL_AFTER_HOST = /\b([a-z][a-z\d+.-]{1,15}:\/\/)(?:[^\s/"']*@)?([^\s/?#"']*)[^\s"']*/gi;
var LABELLED = /((?:key|token|secret|password|authorization)(?: provided)?["']?\s*[:=]\s*["']?)(?:bearer\s+|basic\s+)?[^\s"',;]+/gi;
var KEY_SHAPED = /(?<=")bearer [^"]+|\bbearer\s+[^\s"',;]+|\b(?:sk|pk|ak)-[\w*.-]{4,}|\b(?=[a-z]*\d)[a-z\d]{24,}\b/gi;
function formsOf(secret) {
  if (/^[\w.-]+$/.test(secret)) return [secret];
  const whole = secret.toWellFormed();
  const json = JSON.stringify(secret).slice(1, -1);
  const encoded = [encodeURIComponent(whole), encodeURI(whole), new URLSearchParams({ "": whole }).toString().slice(1)];
  return [
    secret,
    json,
    json.replaceAll("/", "\\/"),
    json.replace(/[\u0080-\uffff]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`),
    ...encoded,
    ...encoded.map((form) => form.replace(/%[\dA-F]{2}/g, (byte) => byte.toLowerCase()))
  ];
}
function cutShortAt(text, at, forms) {
  const start = text.slice(at, at + MIN_CUT_CHARS);
  if (start.length < MIN_CUT_CHARS || !forms.some((form) => form.startsWith(start))) return void 0;
  const [word = ""] = /^[\w.-]*[\w-]/.exec(text.slice(at)) ?? [];
  return word.length >= MIN_CUT_CHARS && isRandom(word) ? word : void 0;
}
function createSearch(secrets) {
  const forms = new Set(secrets.flatMap(({ value }) => value.length >= MIN_CHARS ? formsOf(value) : []));
  const longestFirst = [...forms].sort((a, b) => b.length - a.length);
  const byStart = Map.groupBy(longestFirst, (form) => form.slice(0, MIN_CHARS));
  const starts = new RegExp([...byStart.keys()].map((start) => start.replace(/\W/g, "\\$&")).join("|") || "(?!)", "g");
  function safeEnd(text) {
    for (let at = Math.max(0, text.length - (longestFirst[0]?.length ?? 0)); at < text.length; at++) {
      const tail = text.slice(at);
      const alike = tail.length < MIN_CHARS ? byStart.keys() : byStart.get(tail.slice(0, MIN_CHARS)) ?? [];
      for (const form of alike) if (form.startsWith(tail)) return at;
    }
    return text.length;
  }
  function remove(text, isPiece = false) {
    let safe = "";
    let done = 0;
    starts.lastIndex = 0;
    for (let match = starts.exec(text); match; match = starts.exec(text)) {
      const at = match.index;
      const alike = byStart.get(match[0]) ?? [];
      const found = alike.find((form) => text.startsWith(form, at) && standsAt(text, at, form)) ?? (!isPiece && cutShortAt(text, at, alike));
      starts.lastIndex = at + 1;
      if (!found) continue;
      if (at >= done) safe += text.slice(done, at) + URL_MASK;
      done = Math.max(done, at + found.length);
    }
    return safe + text.slice(done);
  }
  return { remove, safeEnd };
}
function createRedactor(secrets) {
  const wide = createSearch(secrets);
  const narrow = createSearch(secrets.filter(({ value, certain: certain2 }) => certain2 && !couldBeOrdinary(value)));
  return {
    redact: (text) => wide.remove(text).replace(UNSAVED_TOKEN, `$1${URL_MASK}`),
    redactContent: (text) => narrow.remove(text),
    redactPiece: (text) => narrow.remove(text, true),
    safeEnd: narrow.safeEnd
  };
}
function redactForeignError(text) {
  return createSearch(secretsInEnv(process.env)).remove(text).slice(0, MAX_FOREIGN_CHARS).replace(URL_AFTER_HOST, "$1$2").replace(LABELLED, `$1${URL_MASK}`).replace(KEY_SHAPED, URL_MASK);
}

export {
  isSecretName,
  looksSecret,
  isOpaque,
  certain,
  URL_IN_TEXT,
  splitUrl,
  joinUrl,
  splitPair,
  secretsInUrl,
  secretsInWebhook,
  secretsInText,
  secretsInTextAndUrls,
  flagBefore,
  secretsInArgs,
  secretsInPair,
  secretsInEnv,
  isRecord,
  own,
  mapValues,
  freeze,
  parseJson,
  MASK,
  hasMask,
  maskUrl,
  maskWebhook,
  maskText,
  maskArgs,
  maskByName,
  createRedactor,
  redactForeignError,
  secrets_exports
};
