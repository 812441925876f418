import {
  Toolbox,
  openTransport
} from "./chunk-RYWLKKSB.js";
import {
  Log,
  MAX_RESULT_BYTES,
  errorResult,
  openBridge,
  textResult
} from "./chunk-SZZSSYHS.js";
import "./chunk-FNEMIE4Y.js";
import "./chunk-PUF2LWCF.js";
import {
  keepAnnounced
} from "./chunk-FQ4QP2SE.js";
import {
  failureOf,
  openWeb,
  publicEvent,
  reasonOf,
  refuseAs,
  rethrow
} from "./chunk-G5N2GOR2.js";
import {
  listProject
} from "./chunk-KTFM3YJF.js";
import {
  SEARCH
} from "./chunk-A6RONBKX.js";
import {
  SERVICES,
  TEST_MESSAGE,
  UNTITLED,
  channelProblems,
  failures,
  findMistake,
  gists,
  headline,
  nameOf,
  problems,
  serviceType,
  several,
  spoken
} from "./chunk-PE6TKNK5.js";
import {
  CAPABILITIES,
  CHANGE_FORMAT,
  HARMLESS,
  ROUTES,
  answerFor,
  apiBaseOf,
  array,
  boolean,
  capabilityOf,
  chatMessages,
  containsInAnyCase,
  filled,
  grants,
  hasChoice,
  holdsPrivateKey,
  imagesField,
  isNamed,
  lettersOf,
  limiter,
  localize,
  notACommand,
  notMounted,
  number,
  object,
  oneOf,
  onlyThePage,
  parse,
  parseChanges,
  readChat,
  readTextPart,
  record,
  risks,
  settingChanges,
  settingName,
  settingValue,
  slashCommandIn,
  string
} from "./chunk-3VY6DNG6.js";
import {
  identityOf,
  isSpeaker
} from "./chunk-63HQ3APN.js";
import {
  demand,
  grantOf,
  languageOf,
  refusalOf
} from "./chunk-HAYFNFVY.js";
import {
  coerce
} from "./chunk-G4GK4JOV.js";
import {
  Listeners,
  openSettings,
  withLock,
  writeWhole
} from "./chunk-F42VHOIU.js";
import {
  unquoted
} from "./chunk-3M2IRLHW.js";
import {
  lazyHandler,
  matchesSecret
} from "./chunk-EKZYH7LC.js";
import {
  certain,
  createRedactor,
  isRecord,
  isSecretName,
  looksSecret,
  mapValues,
  own,
  parseJson,
  redactForeignError,
  secretsInPair,
  secretsInText,
  secretsInWebhook
} from "./chunk-6OTCA6Q7.js";
import {
  contains,
  decode,
  encode,
  fields,
  findRepository,
  hasRealParents,
  ifPresent,
  isUnder,
  onDisk,
  parentOf,
  privateGit,
  rawPathIn,
  readFolder,
  resolved,
  scratchFolder,
  terminated,
  writeGitDir
} from "./chunk-XFUHQHHS.js";
import {
  LATE,
  within
} from "./chunk-E4NMC7H5.js";
import {
  PRODUCT,
  argumentHelp,
  brief,
  causeOf,
  causeOfTurn,
  confirming,
  counted,
  explain,
  fileCount,
  flatDescription,
  hostLog,
  measures,
  paging,
  rows,
  shortNames,
  taskFailed,
  text,
  troubleSentence,
  verbatim,
  waiting
} from "./chunk-D2JJKB4D.js";
import {
  Serial
} from "./chunk-2LKGFHOE.js";
import {
  Failure,
  isFailure,
  messageOf,
  systemCode
} from "./chunk-6BIL7IQJ.js";
import {
  inSlices
} from "./chunk-5BKEC765.js";
import {
  __export
} from "./chunk-WSFCRVEQ.js";

// src/core/home-lock.ts
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
var RETRY_MS = 1e3;
var SQLITE_BUSY = 5;
async function claimHome(homeDir) {
  const { promise: acquired, resolve: resolve2 } = Promise.withResolvers();
  let database;
  let retry;
  const claim = {
    held: false,
    acquired,
    fault: void 0,
    close() {
      clearTimeout(retry);
      database?.close();
      database = void 0;
    }
  };
  function lock() {
    try {
      database?.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
    } catch (error) {
      if (error.errcode === SQLITE_BUSY) {
        retry = setTimeout(lock, RETRY_MS).unref();
        return;
      }
      claim.fault = error;
    }
    claim.held = true;
    resolve2();
  }
  try {
    await mkdir(homeDir, { recursive: true, mode: 448 });
    const sqlite = await import("node:sqlite");
    database = new sqlite.DatabaseSync(join(homeDir, "home.lock"));
  } catch (error) {
    claim.fault = error;
  }
  lock();
  return claim;
}

// src/core/secrets/stored.ts
function secretsInRecord(value, name) {
  if (typeof value === "string") return isSecretName(name) || looksSecret(value) ? [value] : [];
  return value && typeof value === "object" ? Object.entries(value).flatMap(([key, part]) => secretsInRecord(part, key)) : [];
}
function secretsInCredentials(stored) {
  return Object.values(stored).flatMap((value) => typeof value === "string" ? value : secretsInRecord(value, ""));
}

// src/dshapi/scope.ts
var NO_ACTIVITY = { turn: false, subagents: [], jobs: [], olderJobs: [] };
var confinedRows = /* @__PURE__ */ new WeakMap();
var Scope = class {
  config;
  caller;
  #host;
  #allowed;
  constructor(host, config, caller) {
    this.#host = host;
    this.config = config;
    this.caller = caller;
    const grant = grantOf(config, caller);
    this.#allowed = grant ? grant.workspaces : [];
  }
  /** Whether the caller is limited to some workspaces. */
  get confined() {
    return this.#allowed !== void 0;
  }
  /** REST is for programs that hold the key. Every other caller may be anyone in the room. */
  get isRest() {
    return this.caller.kind === "rest";
  }
  get language() {
    return languageOf(this.config, this.caller);
  }
  may(need) {
    return !refusalOf(this.config, this.caller, need);
  }
  demand(need) {
    demand(this.config, this.caller, need);
  }
  /** `because` is a whole sentence that says why plain write access is not enough. */
  demandApprove(because) {
    const refusal = refusalOf(this.config, this.caller, { access: "approve" });
    if (isFailure(refusal, "accessTooLow")) throw new Failure("needsApprove", { because, ...refusal.values });
    if (refusal) throw refusal;
  }
  /** `what` completes "this device may not …". */
  demandUnconfined(what) {
    if (this.confined) throw new Failure("confinedDevice", { what });
  }
  workspaces() {
    const all = this.#host.workspaces.list();
    return this.#allowed ? all.filter(({ id: id2 }) => this.#allowed?.includes(id2)) : all;
  }
  workspace(id2, field = "id") {
    const workspace = this.workspaces().find((other) => other.id === id2);
    if (!workspace) throw new Failure("unknownWorkspaceId", { field, id: id2 });
    return workspace;
  }
  /** The innermost workspace around a folder, whether or not the caller may use it. */
  ownerOf(folder) {
    const around = this.#host.workspaces.list().filter(({ path: path2 }) => contains(path2, folder));
    return around.sort((a, b) => b.path.length - a.path.length)[0];
  }
  reaches({ workspaceId, cwd }) {
    if (!this.#allowed) return true;
    const owner = workspaceId ?? (cwd && this.ownerOf(cwd)?.id);
    return owner !== void 0 && this.#allowed.includes(owner);
  }
  sessions() {
    const all = this.#host.sessions.list();
    if (!this.#allowed) return all;
    let cached = confinedRows.get(this.#allowed);
    if (cached?.all !== all) {
      cached = { all, own: all.filter((row) => this.reaches(row)) };
      confinedRows.set(this.#allowed, cached);
    }
    return cached.own;
  }
  sessionsIn(workspaceId) {
    return this.sessions().filter((row) => row.workspaceId === workspaceId);
  }
  running() {
    return this.#host.sessions.running().filter((row) => this.reaches(row));
  }
  /** From memory. */
  peek(id2) {
    const row = this.#host.sessions.get(id2);
    return row && this.reaches(row) ? row : void 0;
  }
  async session(id2, field = "id") {
    if (!this.#host.sessions.get(id2)) await this.#host.sessions.refresh();
    const row = this.peek(id2);
    if (!row) throw new Failure("unknownSessionId", { field, id: id2 });
    return row;
  }
  pending(sessionId) {
    const all = this.#host.pending.list();
    return all.filter((request) => (sessionId ?? request.sessionId) === request.sessionId && this.peek(request.sessionId));
  }
  /** How a recent question or approval closed. */
  closedBy(requestId) {
    return this.#host.pending.closedBy(requestId);
  }
  /** Whether some older sessions are still in the lists without their titles. */
  get titlesPending() {
    return this.#host.sessions.titlesPending() > 0;
  }
  /** Looks for sessions that another process has added. */
  refresh() {
    return this.#host.sessions.refresh();
  }
  activity(sessionId) {
    return this.peek(sessionId) ? this.#host.tasks.activity(sessionId) : NO_ACTIVITY;
  }
  task(id2) {
    return this.#visible(this.#host.tasks.get(id2));
  }
  latestTask(sessionId) {
    return this.#visible(this.#host.tasks.latest(sessionId));
  }
  taskOfPrompt(requestId) {
    return this.#visible(this.#host.tasks.ofPrompt(requestId));
  }
  owns(task) {
    return task?.owners.includes(identityOf(this.caller)) ?? false;
  }
  /** Whether a task of the caller's is running in a session. */
  worksIn(sessionId) {
    return this.openTasks(sessionId).some((task) => task.state === "running" && this.owns(task));
  }
  /** The tasks that run or are about to, in one session or in all. Oldest first. */
  openTasks(sessionId) {
    return this.#host.tasks.open().filter((task) => (sessionId ?? task.sessionId) === task.sessionId && this.#visible(task));
  }
  result(number2) {
    return this.#visible(this.#host.tasks.result(number2));
  }
  /** A result that this scope gave, with its words. */
  outcome(result) {
    return this.#host.tasks.outcome(result);
  }
  onTaskEvent(listener) {
    return this.#host.tasks.onEvent((event) => this.#visible(event.task) && listener(event));
  }
  #visible(item) {
    return item && this.peek(item.sessionId) ? item : void 0;
  }
  /** DSH's home and the plugin's, where credentials and the settings that guard them are kept. */
  homes() {
    return Promise.all([resolved(this.#host.home), resolved(this.config.homeDir)]);
  }
  /** Whoever writes in a folder that overlaps those homes can rewrite their own rights. */
  async demandForFolder(folder) {
    const [path2, homes] = await Promise.all([resolved(folder), this.homes()]);
    if (homes.some((home) => containsInAnyCase(path2, home) || containsInAnyCase(home, path2))) {
      this.demandApprove(risks.overlapsHome);
    }
  }
  /** Only `approve` may drive an agent that can change DSH itself. */
  async demandForAgent(cwd, setup) {
    if (setup.preset === "cordis") this.demandApprove(risks.cordisPreset);
    if (setup.unsandboxed) this.demandApprove(risks.unsandboxed);
    await this.demandForFolder(cwd ?? this.#host.cwd);
  }
  async demandForSession({ id: id2, cwd }) {
    if (!this.may({ access: "approve" })) await this.demandForAgent(cwd, await this.#host.sessions.setup(id2));
  }
};

// src/dshapi/invoker.ts
var STARTUP_WAIT_MS = 3e4;
function needOf(id2) {
  const { write, group } = capabilityOf(id2);
  return { access: write ? "write" : "read", group };
}
function unconfirmed() {
  throw new Failure("unconfirmed");
}
var LocalInvoker = class {
  #host;
  #config;
  #plugin;
  #starting;
  constructor(host, config, plugin) {
    this.#host = host;
    this.#config = config;
    this.#plugin = plugin;
    this.#starting = host.ready.then(() => {
      this.#starting = void 0;
    });
  }
  /** The caller's view of DSH, once DSH has listed its sessions. */
  async scope(caller) {
    if (this.#starting && await within(this.#starting, STARTUP_WAIT_MS) === LATE) {
      throw new Failure("dshStarting");
    }
    return this.#scopeNow(caller);
  }
  #scopeNow(caller) {
    this.#host.check();
    return new Scope(this.#host, this.#config.current, caller);
  }
  /** The input is checked even when its type is known, since its values come from outside. */
  async invoke(id2, input, caller, channel) {
    const scope = this.#starting ? await this.scope(caller) : this.#scopeNow(caller);
    scope.demand(needOf(id2));
    const capability = capabilityOf(id2);
    const confirm = scope.isRest ? () => {
    } : channel?.confirm ?? unconfirmed;
    const context = {
      ...channel,
      scope,
      host: this.#host,
      confirm,
      plugin: this.#plugin,
      redactor: this.#config,
      capabilities: ROUTES
    };
    return capability.handler(await parse(capability.input, input), context);
  }
};

// src/dshapi/rest/mount.ts
function signatureOf({ exposeDshApi, apiPathPrefix, cors, apiKey, enabled, disabledGroups }) {
  return JSON.stringify([exposeDshApi, apiPathPrefix, cors, apiKey, enabled, disabledGroups]);
}
function mountRest(web, options) {
  const { config } = options;
  let signature;
  let lifetime = new AbortController();
  let problems2 = [];
  function sync() {
    if (signature === signatureOf(config.current)) return;
    signature = signatureOf(config.current);
    lifetime.abort();
    lifetime = new AbortController();
    problems2 = [];
    if (!config.current.exposeDshApi) return;
    const { signal } = lifetime;
    const base = apiBaseOf(config.current);
    const handler = lazyHandler(async () => (await import("./rest-TPNDJ3S3.js")).restHandler({ ...options, signal }));
    try {
      signal.addEventListener("abort", web.route(base, handler));
    } catch (error) {
      problems2 = [notMounted(base, messageOf(error))];
    }
  }
  sync();
  const unfollow = config.onChange(sync);
  return {
    problems: () => problems2,
    close() {
      unfollow();
      lifetime.abort();
    }
  };
}

// src/messages/snapshots.ts
var SNAPSHOT_LOG = {
  notTaken: (cause) => text(
    `没能保存快照，任务照常进行，但不能撤销。原因：${cause.zh}`,
    `A snapshot was not taken. The task goes on, but cannot be undone. Cause: ${cause.en}`
  ),
  notPruned: (cause) => text(
    `没能整理快照库，它可能超出大小上限，一小时后再试。原因：${cause.zh}`,
    `The snapshots were not pruned and may outgrow their limit. The next try is in an hour. Cause: ${cause.en}`
  ),
  notChecked: (cause) => text(
    `读不了快照库，上次中断的撤销或重做（如果有）不会自动做完。原因：${cause.zh}`,
    `The snapshots cannot be read, so an undo or redo that was cut off, if any, is not finished. Cause: ${cause.en}`
  ),
  agentNotTold: (cause) => text(
    `文件已经改好，但没能告诉智能体。请在下一句话里提醒它。原因：${cause.zh}`,
    `The files are restored, but the agent was not told. Mention it in your next prompt. Cause: ${cause.en}`
  ),
  finished: (folder) => text(
    `${folder} 里上次中断的撤销或重做已经做完。`,
    `The undo or redo that was cut off in ${folder} is now finished.`
  ),
  notFinished: (folder, cause) => text(
    `${folder} 里上次中断的撤销或重做只做了一半，两个版本都还在快照库里。请再说一次撤销或重做。原因：${cause.zh}`,
    `An undo or redo in ${folder} is half done. The store still has both versions. Ask for undo or redo again. Cause: ${cause.en}`
  )
};
var NOTED_FILES = 50;
function noteToAgent(direction, files2) {
  const paths = files2.flatMap(({ from, path: path2 }) => from ? [from, path2] : [path2]);
  const more = paths.length > NOTED_FILES ? ` and ${paths.length - NOTED_FILES} more` : "";
  const list6 = `${JSON.stringify(paths.slice(0, NOTED_FILES))}${more}`;
  return direction === "undo" ? `The user undid the file changes of an earlier task. These paths are as they were before it: ${list6}. Read them again before you rely on them, and do not make the changes again unless asked.` : `The user brought back the file changes that they had undone. These paths are again as that task left them: ${list6}. Read them again before you rely on them.`;
}

// src/git/store.ts
import { createHash } from "node:crypto";
import { readdir, readFile, stat, writeFile } from "node:fs/promises";
import { join as join2 } from "node:path";
var MAX_ENTRIES = 200;
var CONFIG = `[core]
autocrlf=false
filemode=${process.platform !== "win32"}
longpaths=true
compression=1
`;
var ATTRIBUTES = "* -text -ident !eol !filter !working-tree-encoding !diff\n";
var isHalfway = ({ state }) => state === "undoing" || state === "redoing";
async function readJson(file) {
  const json = await ifPresent(readFile(file, "utf8"));
  try {
    return json === void 0 ? void 0 : JSON.parse(json);
  } catch {
    return void 0;
  }
}
var Store = class {
  site;
  gitDir;
  /** Its work tree is the project. */
  git;
  /** The size of the files that were added since the last pruning. */
  addedBytes = 0;
  #serial = new Serial();
  constructor(site, gitDir) {
    this.site = site;
    this.gitDir = gitDir;
    this.git = privateGit(site, gitDir);
  }
  /** Runs `work` after all that was asked before it, and while no other DSH uses this store. */
  exclusive(work) {
    return this.#serial.run(() => withLock(this.gitDir, work));
  }
  /** Oldest first. */
  async entries() {
    return (await readJson(join2(this.gitDir, "entries.json")))?.entries ?? [];
  }
  saveEntries(entries) {
    return writeWhole(join2(this.gitDir, "entries.json"), JSON.stringify({ project: this.site.project, entries }));
  }
  /** Adds the entry, or replaces the one with its id. */
  async saveEntry(entry) {
    const byId = new Map([...await this.entries(), entry].map((each) => [each.id, each]));
    await this.saveEntries([...byId.values()].slice(-MAX_ENTRIES));
  }
  /** Makes the repository if it is new. Resolves to the permissions that a new file gets, as the umask has it. */
  async initialize() {
    const attributes = join2(this.gitDir, "info", "attributes");
    if (!(await ifPresent(stat(attributes)))?.size) {
      await writeGitDir(this.gitDir, CONFIG);
      await writeFile(attributes, ATTRIBUTES);
    }
    return (await stat(attributes)).mode & 438;
  }
  async writeDetails(details) {
    return (await this.git(["hash-object", "-w", "--stdin"], { input: encode(JSON.stringify(details)) })).trim();
  }
  async readDetails({ details }) {
    return JSON.parse(decode(await this.git(["cat-file", "blob", details])));
  }
};
var Stores = class {
  homeDir;
  #root;
  #signal;
  #byGitDir = /* @__PURE__ */ new Map();
  constructor(homeDir, signal) {
    this.homeDir = homeDir;
    this.#root = join2(homeDir, "snapshots");
    this.#signal = signal;
  }
  /** `project` has its links resolved. Nothing is written until the store is used. */
  of(project) {
    const gitDir = join2(this.#root, createHash("sha256").update(project).digest("hex").slice(0, 20));
    const store = this.#byGitDir.get(gitDir) ?? new Store({ project, homeDir: this.homeDir, signal: this.#signal }, gitDir);
    this.#byGitDir.set(gitDir, store);
    return store;
  }
  async onDisk() {
    const stores = [];
    for (const name of await ifPresent(readdir(this.#root)) ?? []) {
      const gitDir = join2(this.#root, name);
      const project = (await readJson(join2(gitDir, "entries.json")))?.project;
      const nameless = () => this.#byGitDir.get(gitDir) ?? new Store({ project: gitDir, homeDir: this.homeDir }, gitDir);
      stores.push(project ? this.of(project) : nameless());
    }
    return stores;
  }
};
function usualMode(plain2, executable) {
  return executable && process.platform !== "win32" ? plain2 | (plain2 & 292) >> 2 : plain2;
}

// src/git/compare.ts
var [ABSENT, FOLDER, EXECUTABLE] = ["000000", "040000", "100755"];
var LINK = "120000";
var opposite = (side) => side === "before" ? "after" : "before";
function differing(...lists) {
  const [one, other] = lists.map((list6) => new Map(list6));
  return new Set(lists.flat().flatMap(([path2]) => one?.get(path2) === other?.get(path2) ? [] : [path2]));
}
function findNotKept(before, after2) {
  const [was, is] = [new Map(before.skipped), new Map(after2.skipped)];
  const kindOf3 = (path2) => !was.has(path2) ? "added" : is.has(path2) ? "modified" : "deleted";
  return [
    ...[...differing(before.skipped, after2.skipped)].map(
      (path2) => ({ path: decode(path2), kind: kindOf3(path2) })
    ),
    ...after2.vanished.map(
      ({ path: path2, movedTo }) => movedTo ? { path: decode(movedTo), kind: "renamed", from: decode(path2) } : { path: decode(path2), kind: "deleted" }
    )
  ];
}
async function compare(store, before, after2) {
  const [plainMode, old, now3, raw] = await Promise.all([
    store.initialize(),
    store.readDetails(before),
    store.readDetails(after2),
    store.git(["diff-tree", "-r", "-t", "-z", "--no-renames", before.tree, after2.tree])
  ]);
  const modes2 = { before: new Map(old.modes), after: new Map(now3.modes) };
  const folders = { before: new Set(old.folders), after: new Set(now3.folders) };
  const changes4 = /* @__PURE__ */ new Map();
  function note(side, path2, gitMode = ABSENT, id2 = "") {
    if (gitMode === FOLDER) folders[side].add(path2);
    if (gitMode === FOLDER || gitMode === ABSENT) return;
    const permissions = modes2[side].get(path2) ?? usualMode(plainMode, gitMode === EXECUTABLE);
    changes4.set(path2, { ...changes4.get(path2), path: path2, [side]: { id: id2, gitMode, permissions } });
  }
  await inSlices(
    raw.matchAll(/:(\d+) (\d+) (\w+) (\w+) \w\0([^\0]+)\0/g),
    ([, oldMode, newMode, oldId, newId, path2 = ""]) => {
      note("before", path2, oldMode, oldId);
      note("after", path2, newMode, newId);
    }
  );
  const chmodded = new Set([...differing(old.modes, now3.modes)].filter((path2) => !changes4.has(path2)));
  if (chmodded.size > 0) {
    await inSlices(fields(await store.git(["ls-tree", "-r", "-z", after2.tree])), (line) => {
      const [, gitMode, id2, path2 = ""] = line.match(/^(\d+) blob (\w+)\t(.*)$/s) ?? [];
      if (chmodded.has(path2)) for (const side of ["before", "after"]) note(side, path2, gitMode, id2);
    });
  }
  const only2 = (side) => [...folders[side]].filter((path2) => !folders[opposite(side)].has(path2));
  return {
    snapshots: { before, after: after2 },
    details: { before: old, after: now3 },
    changes: [...changes4.values()],
    folders: { before: only2("before"), after: only2("after") },
    notKept: findNotKept(old, now3)
  };
}
async function summarize(store, { snapshots, changes: changes4 }) {
  const files2 = parseChanges(
    await store.git(["diff-tree", "-r", ...CHANGE_FORMAT, snapshots.before.tree, snapshots.after.tree])
  );
  for (const { path: path2, before, after: after2 } of changes4) {
    const chmodded = before?.id === after2?.id && before?.gitMode === after2?.gitMode;
    if (chmodded) files2.push({ path: decode(path2), kind: "modified", added: 0, removed: 0 });
  }
  return files2;
}

// src/git/history.ts
async function findChanges(store, entry) {
  const { before, after: after2, missing: missing2 } = entry;
  if (!before || !after2 || missing2) return void 0;
  if (before.tree === after2.tree && before.details === after2.details) return void 0;
  return { entry, difference: await compare(store, before, after2) };
}
async function findLastChange({ store, entries, latest, excluded }, purpose) {
  const walk = {};
  const recorded = latest ? entries.some(({ taskIds }) => taskIds.includes(latest.id)) : entries.length > 0;
  if (!recorded) walk.gap = excluded ?? (latest?.spoken === false ? "notSpoken" : "notKept");
  for (const entry of entries.toReversed()) {
    if (entry.missing || !entry.after) {
      walk.gap ??= entry.missing ?? "interrupted";
      continue;
    }
    const skipped = purpose === "undo" && entry.state === "undone";
    const found = skipped ? void 0 : await findChanges(store, entry);
    if (found?.difference.changes[0] || purpose === "tell" && found?.difference.notKept[0]) return { ...walk, found };
    if (!walk.gap) walk[skipped ? "passedUndone" : "passedUnchanged"] = true;
  }
  return walk;
}

// src/git/changes.ts
async function readChanges(recorder, sessionId) {
  await recorder.whenStored(sessionId);
  const history3 = await recorder.history(sessionId);
  const { store } = history3;
  const list6 = async (difference) => ({
    files: [...await summarize(store, difference), ...difference.notKept],
    notKept: difference.notKept.length
  });
  const running = recorder.runningEntry(sessionId);
  if (running) {
    const { before, missing: missing2, rival: rival2 } = running;
    if (!before || missing2) return missing2 ?? "failed";
    const soFar2 = await store.exclusive(
      async () => list6(await compare(store, before, await recorder.capture(store, before)))
    );
    return { ...soFar2, state: "running", earlier: false, shared: rival2 !== void 0 };
  }
  const { found, gap, passedUnchanged = false } = await findLastChange(history3, "tell");
  if (gap && !passedUnchanged) return gap;
  if (gap || !found) return { files: [], notKept: 0, state: "done", earlier: false, shared: false };
  const { state, rival } = found.entry;
  const changed = await list6(found.difference);
  return {
    ...changed,
    state: state === "undone" ? state : "done",
    earlier: passedUnchanged,
    shared: rival !== void 0
  };
}

// src/git/prune.ts
import { readdir as readdir2, rm, stat as stat2 } from "node:fs/promises";
import { join as join3 } from "node:path";
var HOUR_MS = 36e5;
var LIMITS = { ageMs: 7 * 24 * HOUR_MS, bytes: 2 * 2 ** 30 };
function pruneStore(store, oldest) {
  return store.exclusive(async () => {
    const all = await store.entries();
    const entries = all.filter((entry) => entry.usedAt > oldest || isHalfway(entry));
    store.addedBytes = 0;
    if (entries.length === 0) {
      await rm(store.gitDir, { recursive: true, force: true });
      return 0;
    }
    if (entries.length < all.length) await store.saveEntries(entries);
    await store.initialize();
    const snapshots = entries.flatMap(({ before, after: after2 }) => [before ?? [], after2 ?? []].flat());
    const git = privateGit({ ...store.site, at: store.gitDir }, store.gitDir);
    await git(["prune", "--expire=now", ...snapshots.flatMap(({ tree, details }) => [tree, details])]);
    return Number((await git(["count-objects"])).match(/(\d+) kilobytes/)?.[1]) * 1024;
  });
}
async function clearScratch(homeDir) {
  for (const name of await ifPresent(readdir2(scratchFolder(homeDir))) ?? []) {
    const view = join3(scratchFolder(homeDir), name);
    const stats = await ifPresent(stat2(view));
    if (stats && stats.mtimeMs < Date.now() - HOUR_MS) await rm(view, { recursive: true, force: true });
  }
}
async function prune(stores, onFault, limits = LIMITS) {
  await clearScratch(stores.homeDir);
  for (let ageMs = limits.ageMs; ageMs >= 1; ageMs /= 2) {
    let bytes = 0;
    for (const store of await stores.onDisk()) {
      try {
        bytes += await pruneStore(store, Date.now() - ageMs);
      } catch (error) {
        if (!isFailure(error, "gitMissing")) onFault(error);
      }
    }
    if (bytes <= limits.bytes) return;
  }
}

// src/git/recorder.ts
import { randomUUID } from "node:crypto";
import { homedir } from "node:os";

// src/git/capture.ts
import { constants } from "node:fs";
import { access, lstat as lstat2, rm as rm2, writeFile as writeFile2 } from "node:fs/promises";
import { join as join4 } from "node:path";

// src/git/ignored.ts
import { lstat } from "node:fs/promises";
var MAX_WATCHED = 1e3;
async function identityOf2(project, path2) {
  const stats = await ifPresent(lstat(onDisk(project, path2), { bigint: true }));
  return stats && `${stats.ino} ${stats.birthtimeNs}`;
}
async function identifyIgnored(project, ignored) {
  const byDepth = Map.groupBy(ignored, (path2) => path2.split("/").length);
  const sorted = [...byDepth].sort(([one], [other]) => one - other).flatMap(([, paths]) => paths);
  const identities = [];
  for (const path2 of sorted.slice(0, MAX_WATCHED)) {
    const identity = await identityOf2(project, path2);
    if (identity) identities.push([path2, identity]);
  }
  return identities;
}
async function findVanished(project, identities, { files: files2, isNew, ignored }) {
  const gone = [];
  const stillIgnored = new Map(ignored);
  for (const [path2, identity] of identities) {
    const now3 = stillIgnored.get(path2) ?? await identityOf2(project, path2);
    if (now3 !== identity) gone.push({ path: path2, identity, isReplaced: now3 !== void 0 });
  }
  if (gone.length === 0) return [];
  const candidates2 = /* @__PURE__ */ new Set();
  await inSlices(files2, (file) => {
    if (isNew(file)) for (let path2 = file; path2; path2 = parentOf(path2)) candidates2.add(path2);
  });
  const places = new Map(ignored.map(([path2, identity]) => [identity, path2]));
  for (const path2 of candidates2) places.set(await identityOf2(project, path2), path2);
  return gone.flatMap(({ path: path2, identity, isReplaced }) => {
    const movedTo = identity.endsWith(" 0") ? void 0 : places.get(identity);
    return isReplaced && !movedTo ? [] : { path: path2, movedTo };
  });
}

// src/git/moved-in.ts
var inodeOf = ({ ino }) => ino % 2 ** 32;
async function findMovedIn({ git }, files2, taskBeganAt, mayBeRenamed) {
  const older = [...files2].filter(([, { birthtimeMs }]) => birthtimeMs > 0 && birthtimeMs < taskBeganAt);
  if (older.length === 0) return [];
  const index = await git(["ls-files", "--debug"]);
  const known = new Set(Array.from(index.matchAll(/\tino: ([1-9]\d*)$/gm), ([, ino]) => Number(ino)));
  return older.flatMap(
    ([path2, stats]) => (known.size > 0 ? known.has(inodeOf(stats)) : mayBeRenamed(path2)) ? [] : path2
  );
}

// src/git/capture.ts
var MAX_FILE_BYTES = 32 << 20;
var MAX_NEW_BYTES = 512 << 20;
var CLOCK_STEP_MS = 2e3;
var STATS_AT_ONCE = 64;
async function readEarlier(store, snapshot, listing2, ignoredNow) {
  const files2 = /* @__PURE__ */ new Set();
  if (!snapshot) return { files: files2, ignored: /* @__PURE__ */ new Set(), skipped: /* @__PURE__ */ new Set(), vanished: [] };
  const [{ ignored, skipped, identities }, names] = await Promise.all([
    store.readDetails(snapshot),
    store.git(["ls-tree", "-r", "-z", "--name-only", snapshot.tree])
  ]);
  await inSlices(fields(names), (path2) => files2.add(path2));
  const added = { files: listing2.files, isNew: (path2) => !files2.has(path2), ignored: ignoredNow };
  const vanished = await findVanished(store.site.project, identities, added);
  const moved = vanished.flatMap(({ movedTo }) => movedTo ?? []);
  return { files: files2, ignored: /* @__PURE__ */ new Set([...ignored, ...moved]), skipped: new Set(skipped.map(([path2]) => path2)), vanished };
}
async function choose(listing2, earlier, homes) {
  const chosen = /* @__PURE__ */ new Map();
  const excluded = /* @__PURE__ */ new Set([...earlier.ignored, ...homes]);
  const consider = (seen) => (path2) => {
    if (earlier.files.has(path2) || excluded.size === 0 || !isUnder(excluded, path2)) chosen.set(path2, seen);
  };
  const ignored = new Set(listing2.ignored);
  await inSlices(listing2.files, consider(true));
  await inSlices(listing2.forced, consider(false));
  await inSlices(earlier.files, (path2) => {
    if (!chosen.has(path2) && isUnder(ignored, path2)) chosen.set(path2, false);
  });
  return chosen;
}
async function isReadable(file, stats) {
  if (stats.mode & constants.S_IROTH) return true;
  return access(file, constants.R_OK).then(
    () => true,
    () => false
  );
}
var stampOf = ({ size: size2, mtimeMs }) => `${size2} ${mtimeMs}`;
async function examine(store, paths, earlier) {
  const { project } = store.site;
  const kept = /* @__PURE__ */ new Map();
  const skipped = [];
  let bytes = 0;
  async function examineOne([path2, seen]) {
    if (!seen && !await hasRealParents(project, path2)) return;
    const file = onDisk(project, path2);
    const stats = await ifPresent(lstat2(file));
    if (!stats?.isFile() && !stats?.isSymbolicLink()) return;
    const fits2 = stats.size <= MAX_FILE_BYTES && (stats.isSymbolicLink() || await isReadable(file, stats));
    if (earlier.files.has(path2) || fits2 && !earlier.skipped.has(path2)) {
      kept.set(path2, stats);
      bytes += stats.size;
    } else skipped.push([path2, stampOf(stats)]);
  }
  for (let start2 = 0; start2 < paths.length; start2 += STATS_AT_ONCE) {
    await Promise.all(paths.slice(start2, start2 + STATS_AT_ONCE).map(examineOne));
    if (bytes > MAX_NEW_BYTES) throw new Failure("projectTooLarge");
  }
  store.addedBytes += bytes;
  return { kept, skipped };
}
async function skipMovedIn(store, { kept, skipped }, { since, earlier, listing: listing2 }) {
  let anyGone;
  function mayBeRenamed(path2) {
    anyGone ??= listing2.files.filter((file) => earlier.files.has(file)).length < earlier.files.size;
    return anyGone || earlier.files.has(path2);
  }
  const movedIn = new Set(await findMovedIn(store, kept, since.takenAt, mayBeRenamed));
  for (const [path2, stats] of kept) {
    if (!movedIn.has(path2) || earlier.files.has(path2)) continue;
    kept.delete(path2);
    skipped.push([path2, stampOf(stats)]);
  }
  return [...movedIn].filter((path2) => earlier.files.has(path2));
}
async function findBareFolders({ git, site }, excluded) {
  const others = fields(await git(["ls-files", "-z", "--others", "--directory"]));
  const waiting2 = others.filter((path2) => path2.endsWith("/")).map((path2) => path2.slice(0, -1));
  const folders = [];
  for (const folder of waiting2) {
    if (isUnder(excluded, folder)) continue;
    folders.push(folder);
    for (const entry of await readFolder(site.project, folder)) {
      if (entry.isDirectory() && entry.name !== ".git") waiting2.push(`${folder}/${entry.name}`);
    }
  }
  return folders;
}
async function capture(store, homes, since, endedAt = Infinity) {
  const { git, gitDir, site } = store;
  const startedAt = Date.now();
  const plainMode = await store.initialize();
  const cacheFile = join4(gitDir, "cache.json");
  const cache = await readJson(cacheFile);
  if (!cache) await Promise.all(["index", "index.lock"].map((name) => rm2(join4(gitDir, name), { force: true })));
  const [listing2, indexed, touched] = await Promise.all([
    listProject(site),
    git(["ls-files", "-z"]),
    git(["diff-files", "-z", "--name-only"])
  ]);
  const identities = await identifyIgnored(site.project, listing2.ignored);
  const earlier = await readEarlier(store, since, listing2, identities);
  const ownHomes = new Set(
    homes.filter((home) => contains(site.project, home)).map((home) => rawPathIn(site.project, home))
  );
  const unread = await choose(listing2, earlier, ownHomes);
  const doubtful = /* @__PURE__ */ new Set([...fields(touched), ...cache?.recent ?? [], ...earlier.skipped]);
  const dropped = [];
  await inSlices(fields(indexed), (path2) => {
    if (doubtful.has(path2) || !unread.delete(path2)) dropped.push(path2);
  });
  const examined = await examine(store, [...unread], earlier);
  const { kept, skipped } = examined;
  const movedOnto = [
    ...cache?.movedOnto?.since === since?.takenAt ? cache?.movedOnto?.paths ?? [] : [],
    ...since ? await skipMovedIn(store, examined, { since, earlier, listing: listing2 }) : []
  ];
  const modes2 = new Map(cache?.modes);
  const recent = [];
  const late = [];
  for (const path2 of dropped) modes2.delete(path2);
  await inSlices(kept, ([path2, stats]) => {
    const mode = stats.mode & 4095;
    if (stats.isFile() && mode !== usualMode(plainMode, (mode & 64) !== 0)) modes2.set(path2, mode);
    if (Math.max(stats.ctimeMs, stats.mtimeMs) > startedAt - CLOCK_STEP_MS) recent.push(path2);
    if (Math.floor(stats.ctimeMs) > endedAt && stats.ctimeMs < Date.now() + 1) late.push(path2);
  });
  const update2 = async (paths, ...flags) => {
    if (paths.length > 0) await git(["update-index", ...flags, "-z", "--stdin"], { input: terminated(paths) });
  };
  await rm2(cacheFile, { force: true });
  await update2(dropped, "--force-remove");
  await update2([...kept.keys()], "--add", "--remove");
  const ignored = [.../* @__PURE__ */ new Set([...listing2.ignored, ...earlier.ignored])];
  const [tree, folders] = await Promise.all([
    git(["write-tree"]),
    findBareFolders(store, /* @__PURE__ */ new Set([...ignored, ...ownHomes]))
  ]);
  const { vanished } = earlier;
  const heads = [...listing2.heads];
  const details = await store.writeDetails({
    modes: [...modes2],
    folders,
    ignored,
    identities,
    vanished,
    late,
    movedOnto,
    skipped,
    heads
  });
  const next = { modes: [...modes2], recent, movedOnto: { since: since?.takenAt, paths: movedOnto } };
  await writeFile2(cacheFile, JSON.stringify(next));
  return { tree: tree.trim(), details, takenAt: (await lstat2(cacheFile)).mtimeMs };
}

// src/git/recorder.ts
var PROMPT_WAIT_MS = 200;
var TOOL_WAIT_MS = 1e4;
var TOO_LARGE_FOR_MS = 10 * 6e4;
var Recorder = class {
  #parts;
  /** By session. */
  #open = /* @__PURE__ */ new Map();
  #holds = /* @__PURE__ */ new Set();
  #tooLargeAt = /* @__PURE__ */ new Map();
  constructor(parts) {
    this.#parts = parts;
  }
  /** Resolves when the work under way has ended. */
  get idle() {
    return Promise.allSettled([...this.#holds].map(({ done }) => done));
  }
  #folderOf(sessionId) {
    const { host } = this.#parts;
    return host.sessions.get(sessionId)?.cwd ?? host.cwd;
  }
  async storeOf(sessionId) {
    return this.#parts.stores.of(await resolved(this.#folderOf(sessionId)));
  }
  /** Resolves when no snapshot of the session's folder is under way. */
  async whenStored(sessionId) {
    await Promise.allSettled((await this.#holdsOn(sessionId)).map(({ done }) => done));
  }
  /** Another session whose task runs in this one's folder, or in one around or inside it. */
  async findRival(sessionId) {
    const folder = this.#folderOf(sessionId);
    for (const task of this.#running().filter((task2) => task2.sessionId !== sessionId)) {
      if (await shareFiles(folder, this.#folderOf(task.sessionId))) return task.sessionId;
    }
  }
  runningEntry(sessionId) {
    const entry = this.#open.get(sessionId)?.entry;
    return entry?.taskIds.length ? entry : void 0;
  }
  async history(sessionId) {
    const store = await this.storeOf(sessionId);
    const openId = this.#open.get(sessionId)?.entry.id;
    const entries = (await store.entries()).filter((entry) => entry.sessionId === sessionId && entry.id !== openId);
    return {
      store,
      entries,
      latest: this.#parts.host.tasks.latest(sessionId),
      excluded: await this.#exclusionOf(store)
    };
  }
  isRunning(sessionId) {
    return this.#running().some((task) => task.sessionId === sessionId);
  }
  async capture(store, since, endedAt) {
    return capture(store, await this.#dataFolders(), since, endedAt);
  }
  /** Keeps tools in the folder waiting while `done` is pending. `onLate` is called if one had to be let through. */
  hold(folder, done, onLate = () => {
  }) {
    const hold = { folder, done, onLate };
    this.#holds.add(hold);
    return done.finally(() => this.#holds.delete(hold));
  }
  async beforePrompt(sessionId, requestId) {
    if (!this.#parts.isOn() || this.#parts.host.tasks.open().some((task) => task.sessionId === sessionId)) return;
    await within(this.#begin(sessionId, true, requestId).store, PROMPT_WAIT_MS);
  }
  /** A session that only talks changes no file, so it becomes another's rival with its first tool call. */
  async beforeTool(sessionId) {
    const others = [...this.#open.values()].filter(({ entry }) => entry.sessionId !== sessionId && !entry.rival);
    const marks = others.map((other) => this.#markRival(other, sessionId));
    await Promise.all([...marks, this.#waitForHolds(sessionId)]).catch(this.#parts.onFault);
  }
  started(task) {
    const { sessionId } = task;
    let open = this.#open.get(sessionId);
    const prompted = open?.requestId && this.#parts.host.tasks.ofPrompt(open.requestId)?.id === task.id;
    const joins = this.runningEntry(sessionId);
    if (!open || !(prompted || joins)) open = this.#begin(sessionId, task.spoken);
    if (!open.entry.taskIds.includes(task.id)) open.entry.taskIds.push(task.id);
  }
  settled({ sessionId }) {
    const open = this.#open.get(sessionId);
    if (!open?.entry.taskIds.length || this.isRunning(sessionId)) return;
    this.#open.delete(sessionId);
    const endedAt = Date.now();
    const finish = async () => {
      const store = await open.store;
      if (store) await this.#record(store, open.entry, "after", endedAt);
    };
    void this.hold(open.folder, finish(), () => giveUp(open.entry, "slow")).catch(this.#parts.onFault);
  }
  #dataFolders() {
    return Promise.all([this.#parts.host.home, this.#parts.stores.homeDir].map(resolved));
  }
  /** A home folder holds keys and private files. In DSH's own folder, an undo would also cut back the sessions' logs. */
  async #exclusionOf({ site }) {
    if (contains(site.project, await resolved(homedir()))) return "homeFolder";
    return (await this.#dataFolders()).includes(site.project) ? "dshFolder" : void 0;
  }
  #running() {
    return this.#parts.host.tasks.open().filter(({ state }) => state === "running");
  }
  async #markRival({ entry, folder }, rival) {
    if (await shareFiles(folder, this.#folderOf(rival))) entry.rival ??= rival;
  }
  #begin(sessionId, spoken3, requestId) {
    const id2 = this.#open.get(sessionId)?.entry.id ?? randomUUID();
    const entry = { id: id2, sessionId, taskIds: [], usedAt: Date.now() };
    if (!spoken3) giveUp(entry, "notSpoken");
    if (!this.#parts.isOn()) giveUp(entry, "off");
    const folder = this.#folderOf(sessionId);
    const start2 = async () => {
      const [store, rival] = await Promise.all([this.storeOf(sessionId), this.findRival(sessionId)]);
      entry.rival ??= rival;
      const excluded = await this.#exclusionOf(store);
      if (excluded) giveUp(entry, excluded);
      if (entry.missing && !(await store.entries()).some((other) => other.sessionId === sessionId)) return void 0;
      await this.#record(store, entry, "before");
      return store;
    };
    const done = start2().catch((error) => void this.#parts.onFault(error));
    const open = { entry, folder, requestId, store: this.hold(folder, done, () => giveUp(entry, "slow")) };
    this.#open.set(sessionId, open);
    return open;
  }
  /** Takes one of an entry's snapshots, and saves the entry with it or with the reason why there is none. */
  async #record(store, entry, side, endedAt) {
    await store.exclusive(async () => {
      if (!this.#parts.isOn()) giveUp(entry, "off");
      if (Date.now() - (this.#tooLargeAt.get(store) ?? 0) < TOO_LARGE_FOR_MS) giveUp(entry, "tooLarge");
      try {
        if (!entry.missing) entry[side] = await this.capture(store, entry.before, endedAt);
      } catch (error) {
        giveUp(entry, reasonFor(error));
        if (isFailure(error, "projectTooLarge")) this.#tooLargeAt.set(store, Date.now());
        this.#parts.onFault(error);
      }
      if (entry.missing) entry.before = entry.after = void 0;
      entry.usedAt = Date.now();
      await store.saveEntry(entry);
    });
    this.#parts.onStored(store);
  }
  async #holdsOn(sessionId) {
    const holds2 = [...this.#holds];
    const shared = await Promise.all(holds2.map(({ folder }) => shareFiles(folder, this.#folderOf(sessionId))));
    return holds2.filter((_hold, index) => shared[index]);
  }
  async #waitForHolds(sessionId) {
    const wait = async (hold) => {
      if (hold.late || await within(Promise.allSettled([hold.done]), TOOL_WAIT_MS) !== LATE) return;
      hold.late = true;
      hold.onLate();
    };
    await Promise.all((await this.#holdsOn(sessionId)).map(wait));
  }
};
function giveUp(entry, reason) {
  entry.missing ??= reason;
}
function reasonFor(error) {
  if (isFailure(error, "gitMissing")) return "noGit";
  if (systemCode(error) === "ABORT_ERR") return "interrupted";
  return isFailure(error, "projectTooLarge") ? "tooLarge" : "failed";
}
async function shareFiles(...folders) {
  const [one, other] = await Promise.all([resolved(folders[0]), resolved(folders[1])]);
  return contains(one, other) || contains(other, one);
}

// src/git/plan.ts
import { lstat as lstat4 } from "node:fs/promises";
import { join as join5 } from "node:path";

// src/git/verify.ts
import { createHash as createHash2 } from "node:crypto";
import { createReadStream } from "node:fs";
import { lstat as lstat3, readlink } from "node:fs/promises";
var Folders = class {
  #project;
  #read = /* @__PURE__ */ new Map();
  constructor(project) {
    this.#project = project;
  }
  /** By raw path. Empty if `folder` is no real folder. */
  async children(folder) {
    const known = this.#read.get(folder);
    if (known) return known;
    const isReal = !folder || (await this.find(folder))?.isDirectory();
    const entries = isReal ? await readFolder(this.#project, folder) : [];
    const children = new Map(entries.map((entry) => [folder ? `${folder}/${entry.name}` : entry.name, entry]));
    this.#read.set(folder, children);
    return children;
  }
  async find(path2) {
    return (await this.children(parentOf(path2))).get(path2);
  }
};
async function blobId(size2, content) {
  const hash4 = createHash2("sha1").update(`blob ${size2}\0`);
  for await (const chunk of content) hash4.update(chunk);
  return hash4.digest("hex");
}
async function holds(file, found, version) {
  if (!found || found.isDirectory()) return !version;
  if (version?.gitMode === LINK) {
    const target = found.isSymbolicLink() && await readlink(file, "buffer");
    return target && await blobId(target.length, [target]) === version.id;
  }
  if (!version || !found.isFile()) return false;
  const { mode, size: size2 } = await lstat3(file);
  return (mode & 4095) === version.permissions && await blobId(size2, createReadStream(file)) === version.id;
}
async function verify(project, difference, to, resuming) {
  const folders = new Folders(project);
  const leaving = new Set(difference.changes.filter((change) => !change[to]).map(({ path: path2 }) => path2));
  const leavingFolders = new Set(difference.folders[opposite(to)]);
  const conflicts = /* @__PURE__ */ new Set();
  async function checkEmptied(folder) {
    if (!leavingFolders.has(folder)) return void conflicts.add(folder);
    for (const [path2, entry] of await folders.children(folder)) {
      if (entry.isDirectory()) await checkEmptied(path2);
      else if (!leaving.has(path2)) conflicts.add(path2);
    }
  }
  async function checkFolder(folder) {
    for (let path2 = folder; path2; path2 = parentOf(path2)) {
      if ((await folders.find(path2))?.isDirectory() === false && !leaving.has(path2)) conflicts.add(path2);
    }
  }
  const remaining = [];
  for (const change of difference.changes) {
    const { path: path2 } = change;
    const found = await folders.find(path2);
    const isAt = (side) => holds(onDisk(project, path2), found, change[side]);
    if (await isAt(opposite(to))) remaining.push(change);
    else if (!resuming || !await isAt(to)) conflicts.add(path2);
    if (!change[to]) continue;
    await checkFolder(parentOf(path2));
    if (found?.isDirectory()) await checkEmptied(path2);
  }
  for (const folder of difference.folders[to]) await checkFolder(folder);
  if (conflicts.size > 0) throw new Failure("undoFilesChanged", { paths: [...conflicts].map(decode) });
  return remaining;
}

// src/git/plan.ts
async function checkHeads({ site }, { details, changes: changes4 }) {
  const [before, after2] = [new Map(details.before.heads), new Map(details.after.heads)];
  for (const folder of /* @__PURE__ */ new Set(["", ...before.keys(), ...after2.keys()])) {
    const at = join5(site.project, decode(folder));
    if (folder && !changes4.some(({ path: path2 }) => path2.startsWith(`${folder}/`))) continue;
    if (folder && !await ifPresent(lstat4(join5(at, ".git")))) continue;
    const now3 = (await findRepository({ ...site, at }))?.head;
    if (!now3 || !(before.has(folder) || after2.has(folder) || await ifPresent(lstat4(join5(at, ".git"))))) continue;
    const { commit } = before.get(folder) ?? after2.get(folder) ?? {};
    const { branch } = after2.get(folder) ?? now3;
    if (now3.commit !== commit || now3.branch !== branch) throw new Failure("undoHeadMoved");
  }
}
function checkLateEdits({ details, changes: changes4 }) {
  const late = new Set(details.after.late);
  const paths = changes4.filter(({ path: path2 }) => late.has(path2)).map(({ path: path2 }) => decode(path2));
  if (paths.length > 0) throw new Failure("undoFilesChanged", { paths });
}
async function plan(store, difference, to, resuming) {
  await checkHeads(store, difference);
  checkLateEdits(difference);
  const onlyCopies = difference.details.after.movedOnto.map(decode);
  if (to === "before" && onlyCopies[0]) throw new Failure("undoOnlyCopy", { paths: onlyCopies });
  await verify(store.site.project, difference, to, resuming);
  const existing = (side) => difference.details[side].heads.map(([folder]) => [folder, true]);
  return {
    files: await summarize(store, difference),
    notKept: difference.notKept.map(({ path: path2, from }) => from ?? path2),
    repositories: [...differing(existing("before"), existing("after"))].map((folder) => decode(folder) || ".")
  };
}

// src/git/restore.ts
import { chmod, lstat as lstat5, mkdir as mkdir2, rename, rm as rm3, rmdir, unlink, writeFile as writeFile3 } from "node:fs/promises";
import { join as join6 } from "node:path";
var STAGE = ".dsh-xiaozhi-undo";
var SIDES = ["before", "after"];
async function stage(store, folder, changes4) {
  await mkdir2(folder, { mode: 448 });
  await writeFile3(join6(folder, ".gitignore"), "*\n", { flag: "wx" });
  const numbers = new Map(changes4.map((change, number2) => [change, number2]));
  const nameOf3 = (change, side) => `${side}-${numbers.get(change)}`;
  const versions = changes4.flatMap(
    (change) => SIDES.flatMap((side) => change[side] ? [{ ...change[side], name: nameOf3(change, side) }] : [])
  );
  const index = join6(store.gitDir, "stage-index");
  await Promise.all([index, `${index}.lock`].map((file) => rm3(file, { force: true })));
  const env = { GIT_INDEX_FILE: index };
  const input = terminated(versions.map(({ gitMode, id: id2, name }) => `${gitMode} ${id2}	${STAGE}/${name}`));
  await store.git(["update-index", "-z", "--index-info"], { env, input });
  await store.git(["checkout-index", "--all"], { env });
  for (const { gitMode, name, permissions } of versions) {
    if (gitMode !== LINK) await chmod(join6(folder, name), permissions);
  }
  return (change, side) => join6(folder, nameOf3(change, side));
}
var changedMeanwhile = (path2) => new Failure("undoFilesChanged", { paths: [decode(path2)] });
async function makeFolder(project, folder) {
  if (!folder) return;
  await makeFolder(project, parentOf(folder));
  const stats = await ifPresent(lstat5(onDisk(project, folder)));
  if (!stats) await mkdir2(onDisk(project, folder));
  else if (!stats.isDirectory()) throw changedMeanwhile(folder);
}
async function removeIfEmpty(project, folder) {
  if (!await hasRealParents(project, folder)) return;
  await ifPresent(rmdir(onDisk(project, folder))).catch((error) => {
    if (systemCode(error) !== "ENOTEMPTY") throw error;
  });
}
async function apply({ project, folders, staged }, changes4, to, done = []) {
  for (const change of changes4.filter((change2) => !change2[to])) {
    if (!await hasRealParents(project, change.path)) throw changedMeanwhile(change.path);
    await unlink(onDisk(project, change.path));
    done.push(change);
  }
  for (const folder of folders[opposite(to)].toSorted().reverse()) await removeIfEmpty(project, folder);
  for (const change of changes4.filter((change2) => change2[to])) {
    const file = onDisk(project, change.path);
    await makeFolder(project, parentOf(change.path));
    if (!change[opposite(to)] && await ifPresent(lstat5(file))) throw changedMeanwhile(change.path);
    await rename(staged(change, to), file);
    done.push(change);
  }
  for (const folder of folders[to]) await makeFolder(project, folder);
}
function removeStage(project) {
  return rm3(join6(project, STAGE), { recursive: true, force: true });
}
async function restore(store, difference, to, resuming) {
  const { project } = store.site;
  try {
    await removeStage(project);
    const staged = await stage(store, join6(project, STAGE), difference.changes);
    const move = { project, folders: difference.folders, staged };
    const remaining = await verify(project, difference, to, resuming);
    const done = [];
    await apply(move, remaining, to, done).catch(async (error) => {
      await apply(move, done, opposite(to)).catch(() => {
        throw new Failure("undoHalfway", { code: systemCode(error) });
      });
      throw error;
    });
  } finally {
    await removeStage(project);
  }
}

// src/git/reverse.ts
var WAYS = {
  undo: { to: "before", during: "undoing", finished: "undone" },
  redo: { to: "after", during: "redoing", finished: void 0 }
};
async function demandQuiet(recorder, sessionId) {
  if (recorder.isRunning(sessionId)) throw new Failure("undoStillRunning");
  if (await recorder.findRival(sessionId)) throw new Failure("undoRivalRunning");
}
async function isUntouchedSince(recorder, store, { difference }) {
  const { after: after2 } = difference.snapshots;
  try {
    return (await compare(store, after2, await recorder.capture(store, after2))).changes.length === 0;
  } catch (error) {
    if (isFailure(error, "projectTooLarge")) return false;
    throw error;
  }
}
async function chooseUndo(recorder, history3) {
  const { found, gap, passedUndone, passedUnchanged } = await findLastChange(history3, "undo");
  if (found && (!gap || await isUntouchedSince(recorder, history3.store, found))) {
    if (found.entry.rival) throw new Failure("undoRivalWorked");
    if (passedUndone) return { ...found, earlier: "laterUndone" };
    return { ...found, earlier: passedUnchanged || gap ? "laterUnchanged" : void 0 };
  }
  if (passedUndone) throw new Failure("undoneAlready");
  throw gap ? new Failure("undoNoSnapshot", { reason: gap }) : new Failure("nothingToUndo");
}
async function chooseRedo({ store, entries }) {
  const [last3] = entries.filter(({ state }) => state).sort((one, other) => other.usedAt - one.usedAt);
  const found = last3 && await findChanges(store, last3);
  if (!found) throw new Failure("nothingToRedo");
  return found;
}
async function carryOut(store, choice, direction, confirm) {
  const { entry, difference, earlier } = choice;
  const { to, during, finished } = WAYS[direction];
  const resuming = isHalfway(entry);
  const reversal = {
    ...await plan(store, difference, to, resuming),
    id: entry.id,
    tasks: entry.taskIds.length,
    earlier
  };
  confirm(reversal);
  await store.saveEntry({ ...entry, state: during, usedAt: Date.now() });
  try {
    await restore(store, difference, to, resuming);
  } catch (error) {
    if (!isFailure(error, "undoHalfway")) await store.saveEntry(entry);
    throw error;
  }
  await store.saveEntry({ ...entry, state: finished, usedAt: Date.now() });
  return reversal;
}
async function reverse(recorder, sessionId, direction, confirm) {
  await demandQuiet(recorder, sessionId);
  await recorder.whenStored(sessionId);
  const store = await recorder.storeOf(sessionId);
  const work = store.exclusive(async () => {
    await demandQuiet(recorder, sessionId);
    const history3 = await recorder.history(sessionId);
    const choice = await (direction === "undo" ? chooseUndo(recorder, history3) : chooseRedo(history3));
    return carryOut(store, choice, direction, confirm);
  });
  return recorder.hold(store.site.project, work);
}
async function finishHalfway(store, entry) {
  const direction = entry.state === "undoing" ? "undo" : "redo";
  const found = await findChanges(store, entry);
  if (!found) throw new Failure("undoNoSnapshot", { reason: "notKept" });
  return { ...await carryOut(store, found, direction, () => {
  }), direction };
}

// src/git/index.ts
var CLOSE_WAIT_MS = 1e3;
var PRUNE_EVERY_MS = 36e5;
var PRUNE_AFTER_BYTES = 128 << 20;
function openSnapshots({ config, host, log }) {
  const closing = new AbortController();
  const stores = new Stores(config.current.homeDir, closing.signal);
  const upkeep = new Serial();
  const isOn = () => config.current.snapshots;
  const warn = (sentence) => (error) => {
    if (!closing.signal.aborted) log.add("warn", sentence(causeOf(error)));
  };
  const pruneSoon = () => {
    const onFault = warn(SNAPSHOT_LOG.notPruned);
    upkeep.run(() => prune(stores, onFault)).catch(onFault);
  };
  const recorder = new Recorder({
    host,
    stores,
    isOn,
    onFault: warn(SNAPSHOT_LOG.notTaken),
    onStored: ({ addedBytes }) => addedBytes > PRUNE_AFTER_BYTES && pruneSoon()
  });
  async function tellAgent(sessionId, direction, { files: files2 }) {
    try {
      await host.controls.note(sessionId, noteToAgent(direction, files2));
      return true;
    } catch (error) {
      warn(SNAPSHOT_LOG.agentNotTold)(error);
      return false;
    }
  }
  async function recover() {
    for (const store of await stores.onDisk()) {
      const { project } = store.site;
      const work = store.exclusive(async () => {
        for (const entry of (await store.entries()).filter(isHalfway)) {
          const { direction, ...reversal } = await finishHalfway(store, entry);
          log.add("info", SNAPSHOT_LOG.finished(project));
          void host.ready.then(() => tellAgent(entry.sessionId, direction, reversal));
        }
      });
      await recorder.hold(project, work).catch(warn((cause) => SNAPSHOT_LOG.notFinished(project, cause)));
    }
  }
  upkeep.run(recover).catch(warn(SNAPSHOT_LOG.notChecked));
  pruneSoon();
  const timer = setInterval(pruneSoon, PRUNE_EVERY_MS).unref();
  const detach = [
    host.tasks.beforeTool((sessionId) => recorder.beforeTool(sessionId)),
    host.tasks.onEvent(({ type, task }) => {
      if (type === "started" || type === "settled") recorder[type](task);
    })
  ];
  return {
    beforePrompt: (sessionId, requestId) => recorder.beforePrompt(sessionId, requestId),
    changes: async (sessionId) => isOn() ? readChanges(recorder, sessionId) : "off",
    async reverse(sessionId, direction, confirm) {
      if (!isOn()) throw new Failure("undoNoSnapshot", { reason: "off" });
      const reversal = await reverse(recorder, sessionId, direction, confirm);
      return { ...reversal, agentTold: await tellAgent(sessionId, direction, reversal) };
    },
    async close() {
      clearInterval(timer);
      for (const undo2 of detach) undo2();
      await within(recorder.idle, CLOSE_WAIT_MS);
      closing.abort();
      await Promise.all([recorder.idle, upkeep.idle]);
    }
  };
}

// src/host/controller.ts
function controllerAdapter(controller, signal) {
  return { call: async (name, payload) => controller[name](payload, signal) };
}

// src/host/content.ts
import { randomUUID as randomUUID2 } from "node:crypto";
var OWN_MARK = "xiaozhi-";
var PLAN_MARK = `${OWN_MARK}plan-`;
function markOwn(requestId, plan2 = false) {
  return (plan2 ? PLAN_MARK : OWN_MARK) + requestId;
}
function asksForPlan({ source }) {
  return source.kind === "user" && source.rpcId?.startsWith(PLAN_MARK) === true;
}
function requestIdOf(message) {
  const { kind, rpcId } = message.source;
  if (kind !== "user" || !rpcId?.startsWith(OWN_MARK)) return void 0;
  return rpcId.slice((asksForPlan(message) ? PLAN_MARK : OWN_MARK).length);
}
var NOTE_SOURCE = "xiaozhi-note";
var LISTENING_SOURCE = "xiaozhi-listening";
function noteOf(words2, source = { kind: NOTE_SOURCE }) {
  const { kind } = source;
  const content = [{ type: "text", text: `<${kind}>
${words2}
</${kind}>` }];
  return { id: randomUUID2(), role: "user", content, source };
}
var REMINDER_ID = /schedule-[\da-f-]{36}/;
function inputOf(message) {
  const { source, content } = message;
  switch (source.kind) {
    case "user":
      return { kind: "prompt", id: requestIdOf(message) };
    case "subagent-settled":
    case "agent-message":
      return { kind: "subagent", id: source.senderSessionId };
    case "tool-jobs":
      return { kind: "job", id: textOf(content).match(/^background job (\S+)/)?.[1] };
    case "goal":
      return { kind: "goal", id: source.goalId };
    case "schedule":
      return { kind: "reminder", id: textOf(content).match(REMINDER_ID)?.[0] };
    default:
      return { kind: "other" };
  }
}
function resultOf(message) {
  const { content = [], isError = false } = message.content.find(({ type }) => type === "tool-result") ?? message;
  return { text: textOf(content), isError };
}
function textOf(content, type = "text") {
  let text2 = "";
  for (const block of content) if (block.type === type) text2 += block.text ?? "";
  return text2;
}
var NO_USAGE = { inputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0, outputTokens: 0 };
function addUsage(total2, more) {
  const sum = (key) => (total2?.[key] ?? 0) + (more[key] ?? 0);
  return {
    inputTokens: sum("inputTokens"),
    cacheReadTokens: sum("cacheReadTokens"),
    cacheWriteTokens: sum("cacheWriteTokens"),
    outputTokens: sum("outputTokens")
  };
}

// src/host/plan-mode.ts
function presetService(link, agent, name) {
  return link.find("agentPresets")?.serviceFor(agent, name) ?? link.find(name);
}
function planWhenAsked({ link, folds }) {
  folds.changed.add((fold, event) => {
    if (event?.type !== "agent/inbox/spliced" || !fold.modes.isPlanDue) return;
    const agent = link.get("agents").get(fold.header.id);
    if (agent) presetService(link, agent, "planMode")?.set(agent, true);
  });
}

// src/host/controls.ts
var USUAL_COMMANDS = ["compact", "goal", "permission", "plan"];
function openControls(parts, workspaces2) {
  const { link, folds, records, file, tracker } = parts;
  async function load(sessionId) {
    const agent = link.get("agents").get(sessionId);
    if (agent) return agent;
    const found = await link.need("sessionController").resolveAgent(sessionId);
    return "error" in found ? rethrow(found.error) : found.agent;
  }
  function permissionOf({ name, sandbox }) {
    const mode = sandbox ?? link.get("shell").sandboxMode ?? "danger-full-access";
    return { name: name ?? mode, sandbox: mode };
  }
  return {
    async commands(sessionId) {
      if (!link.find("sessionController") && !link.get("agents").get(sessionId)) return USUAL_COMMANDS;
      const agent = await load(sessionId);
      return (link.find("commands")?.list(agent) ?? []).map(({ name }) => name);
    },
    async modes(sessionId) {
      const { modes: modes2 } = await folds.get(sessionId);
      const agent = link.get("agents").get(sessionId);
      const plan2 = (agent && presetService(link, agent, "planMode")?.get(agent).pending) ?? modes2.plan;
      const permissionBefore = modes2.permissionBefore && permissionOf(modes2.permissionBefore);
      return {
        plan: plan2,
        permission: permissionOf(modes2.permission),
        startedWith: permissionOf(modes2.firstPermission ?? {}),
        setByPlugin: { plan: plan2 && modes2.isPlanOurs, permissionBefore }
      };
    },
    async checkCanPlan(sessionId) {
      if (!presetService(link, await load(sessionId), "planMode")) throw new Failure("presetHasNoPlanMode");
    },
    async setPlan(sessionId, plan2) {
      const agent = await load(sessionId);
      const planMode = presetService(link, agent, "planMode");
      if (!planMode && plan2) throw new Failure("presetHasNoPlanMode");
      const { active = false, pending = active } = planMode?.get(agent) ?? {};
      if (pending === plan2) return;
      agent.inject(noteOf(`The user turned plan mode ${plan2 ? "on" : "off"}.`, { kind: NOTE_SOURCE, sets: { plan: plan2 } }));
      planMode?.set(agent, plan2);
    },
    async setPermission(sessionId, name) {
      link.need("sessionController");
      if (!link.need("permissionPresets").names.includes(name))
        throw new Failure("dshHasNoPermission", { reason: verbatim(name) });
      const agent = await load(sessionId);
      if ((await folds.get(sessionId)).modes.permission.name === name) return;
      agent.inject(noteOf(`The user set the permission to ${name}.`, { kind: NOTE_SOURCE, sets: { permission: name } }));
      const done = await link.need("commands").execute(agent, `/permission ${name}`, [], link.signal).catch(rethrow);
      if (done?.result.kind === "success") return;
      throw new Failure("dshRefusedRequest", { reason: verbatim(done?.result.text ?? "/permission") });
    },
    async compact(sessionId) {
      const agent = await load(sessionId);
      const compaction = presetService(link, agent, "compaction");
      if (!compaction) throw new Failure("presetCannotCompact");
      try {
        return (await compaction.compactNow(agent, link.signal))?.shadowedTokenCount ?? 0;
      } catch (error) {
        const { code, cause = error } = error;
        if (code === "busy") throw new Failure("busyCannotCompact");
        if (String(cause).includes("summary is not smaller")) return 0;
        throw new Failure("compactionFailed", { reason: reasonOf(cause) });
      }
    },
    async fork(sessionId) {
      const fork2 = await link.call("fork", { sessionId });
      await folds.get(fork2.sessionId);
      await workspaces2.sync();
      return fork2.sessionId;
    },
    async resumeGoal(sessionId, { caller, spoken: spoken3 }) {
      const logged = (await folds.get(sessionId)).work.goal;
      if (!logged || logged.phase === "complete") return false;
      const agent = await load(sessionId);
      const goals = link.need("goals");
      const goal = goals.get(agent);
      if (!goal || goal.activation === "armed") return false;
      try {
        goals.resume(agent, { id: goal.id, revision: goal.revision });
      } catch (error) {
        throw new Failure("dshRefusedRequest", { reason: reasonOf(error) });
      }
      const task = records.create(sessionId, Date.now(), {
        requestId: crypto.randomUUID(),
        caller,
        spoken: spoken3,
        waiting: false
      });
      tracker.give(task, goal.id);
      tracker.update(sessionId);
      await file.flush();
      return true;
    },
    async note(sessionId, words2) {
      const agent = await load(sessionId);
      agent.inject(noteOf(words2));
    }
  };
}

// src/host/credentials.ts
var Credentials = class {
  #link;
  #changed = new Listeners();
  #reads = new Serial();
  #stored;
  constructor(link) {
    this.#link = link;
    for (const name of [
      "credentials/updated",
      "credentials/reference-updated",
      "credentials/record-updated"
    ]) {
      link.on(name, () => this.read());
    }
  }
  onChange(listener) {
    const guarded = this.#link.guard(listener);
    if (this.#stored) guarded(this.#stored);
    return this.#changed.add(guarded);
  }
  /** Never rejects. */
  read() {
    return this.#reads.run(async () => {
      const service = this.#link.find("credentials");
      if (!service) return;
      const stored = Object.fromEntries(service.values ?? []);
      for (const { key } of await service.listRecords?.() ?? []) stored[key] = await service.readRecord(key);
      this.#stored = stored;
      this.#changed.emit(stored);
      if (!service.values) throw new TypeError("the credentials service does not list its values");
      this.#link.solved("credentials");
    }).catch((error) => this.#link.problem("credentials", hostLog.credentialsUnread(reasonOf(error))));
  }
};

// src/host/details.ts
import { resolve } from "node:path";

// src/host/fold-calls.ts
var SHELLS = /* @__PURE__ */ new Set(["bash", "pwsh"]);
function argumentOf(call, name) {
  try {
    const parsed = JSON.parse(call?.arguments ?? "{}");
    return isRecord(parsed) && typeof parsed[name] === "string" ? parsed[name] : void 0;
  } catch {
    return void 0;
  }
}
var CallLog = class {
  /** Of the open turn, until each has its result. By call id. */
  open = /* @__PURE__ */ new Map();
  lastCommand;
  /** Returns the call that the event ended, if it did. */
  apply(event) {
    switch (event.type) {
      case "tool/call":
        this.#start(event.data.callId, event.data.name, event.data.arguments, event.time);
        break;
      case "tool/code-dispatch-start":
      case "tool/ptc-dispatch-start":
        this.#start(event.data.subCallId, event.data.name, JSON.stringify(event.data.arguments), event.time);
        break;
      case "tool/result":
        return this.#end(event.data.message.source.callId, resultOf(event.data.message));
      case "tool/code-dispatch":
      case "tool/ptc-dispatch":
        return this.#end(event.data.subCallId, { text: textOf(event.data.content ?? []), isError: event.data.isError });
      case "job/registered": {
        const call = this.open.get(event.data.toolCall?.callId ?? "");
        if (call) call.job = { id: event.data.jobId };
        break;
      }
      case "job/settled": {
        const job = this.lastCommand?.job;
        if (job?.id === event.data.jobId) job.end = { status: event.data.status, detail: event.data.detail };
      }
    }
    return void 0;
  }
  #start(id2, name, args, startedAt) {
    const call = { id: id2, name, arguments: args, startedAt };
    this.open.set(id2, call);
    if (SHELLS.has(name)) this.lastCommand = call;
  }
  #end(id2, result) {
    const call = this.open.get(id2);
    this.open.delete(id2);
    if (call) call.result = result;
    return call;
  }
};

// src/host/last-command.ts
var STATUS_MARKS = /(?:(?:^|\n)\[(?:exit code|Command finished with exit code|killed by signal|timed out|stopped|sandbox)\b[^\n]*\])+$/;
var EXIT_CODE = /exit code:? (-?\d+)/;
var CUT_SHORT = /\[(?:killed by signal|timed out|stopped)\b/;
var TRUNCATED = /\n\[output truncated; full output: [^\n]*\]/g;
var CALL_ABORTED = /^Error: .*\b(?:aborted|cancell?ed)\b.*$/i;
var IN_BACKGROUND = /^started background job |\[still running after \d+ms; moved to background job /;
var byExitCode = (exitCode) => ({ state: exitCode === 0 ? "succeeded" : "failed", exitCode });
function ofResult({ text: text2, isError }, job) {
  const marks = text2.match(STATUS_MARKS)?.[0] ?? "";
  const body = text2.slice(0, text2.length - marks.length);
  const whole = body.replace(TRUNCATED, "");
  const output3 = {
    output: whole === "(no output)" ? "" : whole.replace(/^\[stderr\]\n/m, ""),
    truncated: whole !== body
  };
  if (isError && (job?.end?.status === "killed" || CALL_ABORTED.test(text2)))
    return { state: "stopped", truncated: false };
  if (CUT_SHORT.test(marks)) return { ...output3, state: "stopped" };
  if (isError) return { ...output3, state: "failed" };
  return { ...output3, ...byExitCode(Number((job?.end?.detail ?? marks).match(EXIT_CODE)?.[1] ?? 0)) };
}
function verdictOfJob({ status: status2, detail = "" }) {
  const exitCode = detail.match(EXIT_CODE)?.[1];
  if (status2 === "killed") return { state: "stopped" };
  return exitCode === void 0 ? { state: "failed" } : byExitCode(Number(exitCode));
}
function lastCommandOf(link, fold) {
  const { id: sessionId, origin } = fold.header;
  const call = fold.calls.lastCommand;
  if (!call) return void 0;
  const { job, result, startedAt } = call;
  const background2 = job !== void 0 && IN_BACKGROUND.test(result?.text ?? "");
  const command = argumentOf(call, "command") ?? call.arguments;
  const bySubagent = origin === "subagent";
  const about = { command, description: argumentOf(call, "description"), startedAt, background: background2, bySubagent };
  if (result && !background2) return { ...about, ...ofResult(result, job) };
  const jobs = link.find("jobs");
  const isHeld = job !== void 0 && jobs?.list(sessionId).some(({ id: id2 }) => id2 === job.id);
  const read3 = isHeld ? jobs?.readAt(job.id, 0, sessionId) : void 0;
  const output3 = { output: read3?.chunks.map(({ text: text2 }) => text2).join(""), truncated: read3?.lossy ?? false };
  if (job?.end) return { ...about, ...output3, ...verdictOfJob(job.end) };
  const isInTurn = fold.calls.open.has(call.id) && link.find("agents")?.get(sessionId)?.status === "running";
  return { ...about, ...output3, state: isHeld || isInTurn ? "running" : "stopped" };
}

// src/host/details.ts
var CHILDREN_READ = 8;
var ONE_OFF_REMINDERS = /* @__PURE__ */ new Set(["at", "after"]);
function describe(call) {
  const first = (...names) => names.map((name) => argumentOf(call, name)).find(Boolean);
  return {
    tool: call.name,
    startedAt: call.startedAt,
    description: first("description"),
    command: first("command"),
    path: first("file_path", "path"),
    query: first("query", "pattern", "url")
  };
}
function openDetails({ link, folds, records }) {
  async function lastToRun(fold) {
    const startedAt = (each) => each.calls.lastCommand?.startedAt ?? 0;
    let last3 = fold;
    for (const id2 of fold.work.childSessions.slice(-CHILDREN_READ)) {
      const child = await folds.get(id2).then(lastToRun, (error) => link.warn(hostLog.childUnread, error));
      if (child && startedAt(child) > startedAt(last3)) last3 = child;
    }
    return last3;
  }
  return {
    async doing(sessionId) {
      const fold = await folds.get(sessionId);
      const turn = folds.live(sessionId)?.openTurn;
      const calls = turn ? Array.from(fold.calls.open.values(), describe) : [];
      const todos = fold.todosSeq > fold.promptedSeq ? fold.todos : [];
      const phase = fold.work.goal?.phase;
      return { turnStartedAt: turn?.startedAt, calls, todos, hasOpenGoal: phase === "active" || phase === "paused" };
    },
    lastCommand: async (sessionId) => lastCommandOf(link, await lastToRun(await folds.get(sessionId))),
    async queue(sessionId) {
      const prompts = (await folds.get(sessionId)).queue.filter(({ source }) => source.kind === "user");
      const willRun = prompts.filter((message) => folds.live(sessionId) || !requestIdOf(message));
      return willRun.map((message) => ({
        text: textOf(message.content),
        caller: records.prompt(requestIdOf(message) ?? "")?.caller
      }));
    },
    async reminders() {
      const active = (await link.need("schedule").catalog().catch(rethrow)).filter(({ status: status2 }) => status2 === "active");
      return active.map(({ id: id2, sessionId, title: title2, kind, scheduledAt }) => ({
        id: id2,
        sessionId,
        title: title2,
        dueAt: Date.parse(scheduledAt),
        repeats: !ONE_OFF_REMINDERS.has(kind)
      }));
    },
    async context(sessionId) {
      const projections = await link.need("sessionController").projections({ sessionId }, link.signal).catch(rethrow);
      const { contextWindow: windowTokens, projectedTokens: usedTokens } = projections?.values.contextPressure ?? {};
      return windowTokens && usedTokens !== void 0 ? { usedTokens, windowTokens } : void 0;
    },
    async balance() {
      const timezoneOffsetSeconds = -60 * (/* @__PURE__ */ new Date()).getTimezoneOffset();
      const client = { version: PRODUCT.version, locale: "en", timezoneOffsetSeconds };
      const balance = await link.find("deepseekAccount")?.getBalance(client).catch(rethrow);
      if (!balance) return void 0;
      if (balance.status !== "ready") throw new Failure("balanceUnavailable");
      const byCurrency = Map.groupBy([...balance.value, ...balance.bonusWallets], (wallet) => wallet.currency);
      return Array.from(byCurrency, ([currency, wallets]) => ({
        currency,
        amount: wallets.reduce((sum, wallet) => sum + Number(wallet.balance), 0)
      }));
    },
    changes(taskId) {
      const task = records.get(taskId);
      const service = link.find("workspaceChanges");
      const fold = task && folds.live(task.sessionId);
      if (!task || !service || !fold) return void 0;
      const files2 = /* @__PURE__ */ new Map();
      let truncated = false;
      for (const { key, changesSeq } of fold.turns) {
        if (changesSeq === void 0 || !task.turns.includes(key)) continue;
        const summary = service.summary(task.sessionId, changesSeq);
        if (!summary) return void 0;
        truncated ||= summary.total > summary.files.length;
        for (const file of summary.files) {
          const path2 = resolve(summary.cwd, file.path);
          const { added = 0, deleted = 0 } = files2.get(path2) ?? {};
          files2.set(path2, {
            path: path2,
            added: added + file.added,
            deleted: deleted + file.deleted,
            binary: file.binary === true
          });
        }
      }
      return { files: [...files2.values()], truncated };
    }
  };
}

// src/host/fold-modes.ts
var ModeLog = class {
  plan = false;
  permission = {};
  firstPermission;
  /** What our changes replaced, until someone else makes one or we put it back. */
  permissionBefore;
  /** The last event was a turn taking a prompt that asks for plan mode. */
  isPlanDue = false;
  #planIsOurs = false;
  /** The changes that we have announced and DSH has yet to log. */
  #announced = {};
  get isPlanOurs() {
    return this.#planIsOurs || this.#announced.plan === true;
  }
  askForPlan() {
    this.isPlanDue = true;
    if (!this.plan) this.#announced = { ...this.#announced, plan: true };
  }
  apply(event) {
    this.isPlanDue = false;
    switch (event.type) {
      case "agent/inbox/spliced":
        for (const { source } of event.data.inserted) this.#announced = { ...this.#announced, ...source.sets };
        break;
      case "plan/mode":
        this.plan = event.data.active;
        this.#planIsOurs = this.plan && this.#announced.plan === true;
        this.#announced = { permission: this.#announced.permission };
        break;
      case "permission/preset": {
        const { preset: name } = event.data;
        const before = this.permissionBefore ?? this.permission;
        this.permissionBefore = this.#announced.permission === name && before.name !== name ? before : void 0;
        this.permission = { ...this.permission, name };
        this.#announced = { plan: this.#announced.plan };
        break;
      }
      case "sandbox/mode":
        this.permission = { ...this.permission, sandbox: event.data.mode };
        this.firstPermission ??= this.permission;
    }
  }
};

// src/host/fold-work.ts
var WorkLog = class {
  /** By id. */
  unfinished = /* @__PURE__ */ new Map();
  /** The last that each of its children had, because a finished child can be given more work. */
  childLabels = /* @__PURE__ */ new Map();
  /** The children that have a session in this DSH, oldest first. */
  childSessions = [];
  goal;
  apply(event, calls) {
    const { time: startedAt, seq } = event;
    switch (event.type) {
      case "subagent/catalog": {
        const { childId: id2, label = "", mode } = event.data;
        if (mode !== "external" && !this.childLabels.has(id2)) this.childSessions.push(id2);
        this.childLabels.set(id2, label);
        this.unfinished.set(id2, { kind: "subagent", id: id2, label, startedAt, external: mode === "external" });
        break;
      }
      case "agent/inbox/spliced":
        for (const { source } of event.data.inserted) {
          if (source.kind === "subagent-settled") this.unfinished.delete(source.senderSessionId ?? "");
        }
        break;
      case "job/registered": {
        const { jobId: id2, toolCall: { callId } = {} } = event.data;
        const label = argumentOf(calls.open.get(callId ?? ""), "description") ?? event.data.label;
        this.unfinished.set(id2, { kind: "job", id: id2, label, startedAt, seq, callId });
        break;
      }
      case "job/settled":
        this.unfinished.delete(event.data.jobId);
        break;
      case "goal/change": {
        const { goal, roundsStarted: round = 0 } = event.data;
        if (this.goal) this.unfinished.delete(this.goal.id);
        this.goal = goal;
        if (goal?.phase !== "active") break;
        const { id: id2, objective, maxGoalRounds: maxRounds } = goal;
        this.unfinished.set(id2, { kind: "goal", id: id2, startedAt, objective, round, maxRounds });
      }
    }
  }
};

// src/host/stats.ts
function isToken({ text: text2, argumentsDelta, name, type }) {
  return type.endsWith("-delta") && Boolean(text2 || argumentsDelta || name);
}
function firstTokenTime(stream = []) {
  const first = stream.find((record2) => !record2.chunk || isToken(record2.chunk));
  return first?.time0 ?? first?.time;
}
var Stats = class {
  totals = { turns: 0, steps: 0, llmMs: 0, toolMs: 0, ttftMs: 0, ttftSteps: 0, decodeMs: 0, decodeTokens: 0 };
  #calls = /* @__PURE__ */ new Map();
  #step;
  #countedTurn;
  get activeTool() {
    return this.#calls.values().next().value?.name;
  }
  apply(event) {
    const { totals } = this;
    const step = this.#step;
    switch (event.type) {
      case "assistant/chunk":
        if (step && step.firstToken === void 0 && isToken(event.data.chunk)) step.firstToken = event.time;
        break;
      case "step/start":
        this.#step = { start: event.time };
        break;
      case "assistant/attempt":
        if (step) step.firstToken ??= firstTokenTime(event.data.stream);
        break;
      case "assistant/message": {
        if (!step) break;
        this.#step = void 0;
        totals.llmMs += Math.max(0, event.time - step.start);
        const firstToken = step.firstToken ?? firstTokenTime(event.data.stream);
        if (firstToken === void 0) break;
        totals.ttftMs += Math.max(0, firstToken - step.start);
        totals.ttftSteps++;
        const tokens = event.data.usage?.outputTokens;
        if (tokens === void 0) break;
        totals.decodeMs += Math.max(0, event.time - firstToken);
        totals.decodeTokens += tokens;
        break;
      }
      case "tool/call":
        this.#calls.set(event.data.callId, { name: event.data.name, time: event.time });
        break;
      case "tool/result": {
        const { callId } = event.data.message.source;
        totals.toolMs += Math.max(0, event.time - (this.#calls.get(callId)?.time ?? event.time));
        this.#calls.delete(callId);
        break;
      }
      case "step/end":
        this.#step = void 0;
        totals.steps++;
        if (this.#countedTurn !== event.data.turn) totals.turns++;
        this.#countedTurn = event.data.turn;
        this.#calls.clear();
    }
  }
};

// src/host/fold.ts
var FOLDER_MISSING = /^working-directory: directory does not exist/;
var sentAt = /* @__PURE__ */ new WeakMap();
function kindOf({ kind, reason }) {
  if (kind === "completed" || kind === "max-tokens" || kind === "blocked" || kind === "error") return kind;
  return kind === "aborted" && reason?.kind !== "disposed" && reason?.kind !== "parent" ? "cancelled" : "interrupted";
}
function outcomeOf({ said, end, briefed }) {
  const error = end?.reason.error;
  const code = FOLDER_MISSING.test(error?.message ?? "") ? "WORKSPACE_MISSING" : error?.code;
  return {
    ...said,
    kind: end ? kindOf(end.reason) : "interrupted",
    seq: end?.seq ?? -1,
    ...briefed && { briefed },
    ...error && code && { error: { code, message: redactForeignError(error.message) } }
  };
}
function lastOutcomeOf(fold, isLive) {
  const turn = fold.turns.findLast(
    ({ end, stepped, cause }) => (end || !isLive) && (stepped || cause?.kind === "prompt")
  );
  if (!turn) return void 0;
  return turn.end ? { kind: kindOf(turn.end.reason), at: turn.end.time } : { kind: "interrupted", at: fold.lastEventAt ?? 0 };
}
function sameSelection(a, b) {
  return a.provider === b.provider && a.model === b.model && a.reasoningEffort === b.reasoningEffort;
}
var Fold = class {
  header;
  stats = new Stats();
  messages = [];
  turns = [];
  calls = new CallLog();
  work = new WorkLog();
  modes = new ModeLog();
  /** Ours, by request id. */
  prompts = /* @__PURE__ */ new Map();
  eventCount = 0;
  /** Roughly the characters that this fold keeps alive. */
  weight = 0;
  title;
  preset;
  /** A sub-agent's own. */
  label;
  /** Of the last turn that a prompt opened, not counting a steer. */
  promptedSeq = -1;
  /** Where the agent works now. */
  directory;
  updatedAt;
  usage = NO_USAGE;
  todos = [];
  todosSeq = -1;
  todosUpdatedAt = null;
  turnStartedAt = null;
  turnEndedAt = null;
  lastEventAt = null;
  openTurn;
  #usedModel;
  #chosenModel;
  #inbox = { "next-turn": [], "next-step": [] };
  constructor(header) {
    this.header = header;
    this.preset = header.agentPreset;
    this.directory = header.cwd;
    this.updatedAt = header.createdAt;
  }
  get model() {
    return this.#chosenModel ?? this.#usedModel;
  }
  /** In the order in which they will be taken. */
  get queue() {
    return [...this.#inbox["next-step"], ...this.#inbox["next-turn"]];
  }
  /** Ends a turn that is over but has no `turn/end`: the proxy generation often fails to log that after a cancel. */
  abortTurn(cause) {
    this.#endTurn({ kind: "aborted", reason: cause }, this.eventCount - 1, this.lastEventAt ?? 0);
  }
  apply(event) {
    if (event.type === "turn/start") this.abortTurn();
    this.eventCount = event.seq + 1;
    this.lastEventAt = event.time;
    if (event.seq === this.header.seedLength) this.#inbox = { "next-turn": [], "next-step": [] };
    if (typeof event.surfaceOp === "object") return;
    this.stats.apply(event);
    if (event.type === "assistant/chunk") return;
    this.modes.apply(event);
    this.work.apply(event, this.calls);
    const ended = this.calls.apply(event);
    const reminder = ended?.name === "schedule_create" && ended.result?.text.match(REMINDER_ID)?.[0];
    if (reminder) this.openTurn?.reminders.push(reminder);
    switch (event.type) {
      case "agent/inbox/spliced":
        this.#splice(event.data, event.time);
        break;
      case "turn/start":
        this.#startTurn(event.data.turn, event.seq, event.time);
        break;
      case "step/start":
        if (this.openTurn) this.openTurn.stepped = true;
        break;
      case "workspace/changes": {
        const turn = this.turns.findLast(({ number: number2 }) => number2 === event.data.turn);
        if (turn) turn.changesSeq = event.seq;
        break;
      }
      case "user/message":
        if (event.data.source.kind === LISTENING_SOURCE && this.openTurn) this.openTurn.briefed = true;
        if (event.data.source.kind !== "user") break;
        this.updatedAt = Math.max(this.updatedAt, event.time);
        this.#place(event.data, this.openTurn);
        this.#say({ seq: event.seq, role: "user", content: textOf(event.data.content), time: event.time });
        break;
      case "assistant/message": {
        const { message, usage: usage3 } = event.data;
        const content = textOf(message.content);
        const reasoning = textOf(message.content, "reasoning") || void 0;
        this.#say({ seq: event.seq, role: "assistant", content, reasoning, time: event.time });
        if (usage3) this.usage = addUsage(this.usage, usage3);
        const said = this.openTurn?.said;
        if (said) Object.assign(said, { text: content, reasoning }, usage3 && { usage: addUsage(said.usage, usage3) });
        break;
      }
      case "tool/call":
        this.openTurn?.said.toolCalls.push(event.data);
        this.weight += event.data.arguments.length;
        break;
      case "turn/end":
        this.#endTurn(event.data.reason, event.seq, event.time);
        break;
      case "todo/write":
        this.todos = event.data.todos;
        this.todosSeq = event.seq;
        this.todosUpdatedAt = event.time;
        break;
      case "session/title":
        this.title = event.data.title;
        break;
      case "agent-preset/selected":
        this.preset = event.data.agentPreset;
        break;
      case "working-directory/change":
        this.directory = event.data.cwd;
        break;
      case "subagent/descriptor":
        this.label = event.data.label;
        break;
      case "model/selection":
        this.#chosenModel = event.data;
        break;
      case "request/header": {
        const { provider, model, reasoningEffort } = event.data.header.config;
        this.#usedModel = { provider, model, ...reasoningEffort && { reasoningEffort } };
        if (this.#chosenModel && sameSelection(this.#chosenModel, this.#usedModel)) this.#chosenModel = void 0;
      }
    }
  }
  #startTurn(number2, seq, startedAt) {
    const said = { text: "", toolCalls: [] };
    const key = `${seq}@${startedAt}`;
    this.openTurn = { number: number2, seq, startedAt, key, said, inputs: [], reminders: [], stepped: false, briefed: false };
    this.turns.push(this.openTurn);
    this.turnStartedAt = startedAt;
    this.turnEndedAt = null;
  }
  #endTurn(reason, seq, time) {
    if (!this.openTurn) return;
    this.openTurn.end = { reason, seq, time, unfinished: [...this.work.unfinished.values()], goal: this.work.goal };
    this.openTurn = void 0;
    this.turnEndedAt = time;
    this.calls.open.clear();
  }
  /** A turn owns a prompt from the moment it takes it, because it may end before it logs the `user/message`. */
  #splice({ target, start: start2, removedCount = 0, inserted, outcome }, time) {
    const turn = outcome ? void 0 : this.openTurn;
    for (const message of this.#inbox[target].splice(start2, removedCount, ...inserted)) {
      this.#place(message, turn);
      if (!turn) continue;
      this.#take(turn, { ...inputOf(message), sentAt: sentAt.get(message) }, target === "next-step");
      if (asksForPlan(message)) this.modes.askForPlan();
    }
    for (const message of inserted) {
      this.#place(message, "queued");
      sentAt.set(message, time);
    }
  }
  /** A turn opens by taking all that waits for a step, and then one message that waits for a turn. A prompt outranks both. */
  #take(turn, input, steers) {
    turn.inputs.push(input);
    if (turn.stepped || input.kind === "other" || turn.cause?.kind === "prompt" && input.kind !== "prompt") return;
    turn.cause = { ...input, steers };
    if (input.kind === "prompt" && !steers) this.promptedSeq = turn.seq;
  }
  #place(message, place = "dropped") {
    const requestId = requestIdOf(message);
    if (requestId) this.prompts.set(requestId, place);
  }
  #say(message) {
    if (!message.content.trim()) return;
    this.messages.push(message);
    this.weight += message.content.length + (message.reasoning?.length ?? 0);
  }
};

// src/host/folds.ts
var MAX_COLD_FOLDS = 200;
var MAX_COLD_WEIGHT = 4e6;
var COLD_TRUST_MS = 6e4;
function eventsOf(session) {
  return "snapshotEvents" in session ? session.snapshotEvents() : session.events;
}
async function readLog(persistence, id2) {
  if ("inspect" in persistence) return persistence.inspect(id2);
  const handle = await persistence.open(id2, "read");
  try {
    return { meta: handle.header, events: (await handle.read()).events };
  } finally {
    await handle.close();
  }
}
var Folds = class {
  /** A loaded session's fold took a new event, or (with none) caught up with its log or its agent. */
  changed = new Listeners();
  /** With its last fold. */
  unloaded = new Listeners();
  /** An agent's turn was told to end, and may take a while to. */
  cancelled = new Listeners();
  #link;
  #live = /* @__PURE__ */ new Map();
  /** Least recently used first. */
  #cold = /* @__PURE__ */ new Map();
  #reading = /* @__PURE__ */ new Map();
  #apply;
  constructor(link) {
    this.#link = link;
    this.#apply = link.guard((fold, event, isNew) => {
      fold.apply(event);
      if (isNew) this.changed.emit(fold, event);
    });
    link.on("session/created", (session) => this.#follow(session));
    link.on("session/event", (session, event) => {
      const live = this.#live.get(session.id);
      if (live && !live.behind) this.#apply(live.fold, event, true);
    });
    link.intercept("agent/pre-step", ({ agent, signal }, next) => {
      const live = this.#live.get(agent.id);
      if (live && live.signal !== signal) {
        live.signal = signal;
        signal.addEventListener(
          "abort",
          link.guard(() => link.closed || this.cancelled.emit(agent))
        );
      }
      return next();
    });
    link.on("agent/status", ({ agent, status: status2 }) => {
      const live = this.#live.get(agent.id);
      if (status2 === "idle" && live?.fold.openTurn && !live.behind) this.#settle(live);
    });
    link.on("session/disposed", ({ id: id2 }) => {
      const live = this.#live.get(id2);
      this.#live.delete(id2);
      if (live) this.unloaded.emit(live.fold);
    });
  }
  /** Takes up the sessions that DSH loaded before the plugin. */
  followLoaded() {
    return inSlices(this.#link.get("sessions").list(), (session) => {
      if (!this.#live.has(session.id) && this.#link.find("sessions")?.get(session.id)) this.#follow(session);
    });
  }
  /** A loaded session's fold. */
  live(id2) {
    return this.#live.get(id2)?.fold;
  }
  /** The same, once it has caught up with the session's log. */
  current(id2) {
    const live = this.#live.get(id2);
    return live?.behind ? void 0 : live?.fold;
  }
  async get(id2) {
    const live = this.#live.get(id2);
    if (live) {
      await live.behind;
      return live.fold;
    }
    const cold = this.#cold.get(id2);
    this.#cold.delete(id2);
    if (cold && Date.now() - cold.readAt < COLD_TRUST_MS) {
      this.#cold.set(id2, cold);
      return cold.fold;
    }
    const reading = this.#reading.get(id2) ?? this.read(id2).finally(() => this.#reading.delete(id2));
    this.#reading.set(id2, reading);
    const fold = await reading;
    if (this.#live.has(id2)) return this.get(id2);
    this.#remember(id2, fold);
    return fold;
  }
  /** From disk, past the cache. */
  async read(id2) {
    const { meta, events } = await readLog(this.#link.get("sessionPersistence"), id2).catch((error) => {
      throw new Failure("sessionLogUnreadable", { reason: reasonOf(error) });
    });
    const fold = new Fold(meta);
    await inSlices(events, (event) => this.#apply(fold, event, false));
    return fold;
  }
  #follow(session) {
    const { id: id2, seq: loadedWith } = session;
    const fold = new Fold(session.header);
    const { promise, resolve: resolve2 } = Promise.withResolvers();
    const live = { fold, behind: promise };
    this.#cold.delete(id2);
    this.#live.set(id2, live);
    const caughtUp = () => {
      live.behind = void 0;
      if (this.#live.get(id2) === live) this.#settle(live);
    };
    function* backlog() {
      while (fold.eventCount < session.seq) yield* eventsOf(session).slice(fold.eventCount);
      caughtUp();
    }
    inSlices(backlog(), (event) => this.#apply(fold, event, event.seq >= loadedWith)).catch((error) => this.#link.warn(hostLog.lostEvent, error)).finally(resolve2);
  }
  #settle({ fold, signal }) {
    if (this.#link.find("agents")?.get(fold.header.id)?.status !== "running") fold.abortTurn(signal?.reason);
    this.changed.emit(fold);
  }
  #remember(id2, fold) {
    this.#cold.set(id2, { fold, readAt: Date.now() });
    let weight = 0;
    for (const cold of this.#cold.values()) weight += cold.fold.weight;
    for (const [oldest, cold] of this.#cold) {
      if (oldest === id2 || this.#cold.size <= MAX_COLD_FOLDS && weight <= MAX_COLD_WEIGHT) break;
      this.#cold.delete(oldest);
      weight -= cold.fold.weight;
    }
  }
};

// src/host/log-folders.ts
import { readdirSync, statSync } from "node:fs";
import { readdir as readdir3 } from "node:fs/promises";
import { join as join7 } from "node:path";
var LOG_FILE = /\.jsonl(\.zstd)?$/;
var idOf = (name) => name.includes("~") ? name.replace(/~([\dA-F]{4})/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16))) : name;
var isGone = (error) => ["ENOENT", "ENOTDIR"].includes(systemCode(error));
var asEmpty = (error) => isGone(error) ? [] : Promise.reject(error);
async function scanLogFolders(link) {
  const { root } = link.get("sessionPersistence");
  if (typeof root !== "string") return void 0;
  const folders = /* @__PURE__ */ new Map();
  const scan = async (project) => {
    for (const name of await readdir3(project).catch(asEmpty)) folders.set(idOf(name), `${project}/${name}`);
  };
  await Promise.all((await readdir3(root).catch(asEmpty)).map((name) => scan(join7(root, name))));
  return folders;
}
function logWrittenAt(folder) {
  try {
    const logs2 = readdirSync(folder).filter((name) => LOG_FILE.test(name));
    return logs2.length > 0 ? Math.max(...logs2.map((name) => statSync(`${folder}/${name}`).mtimeMs)) : void 0;
  } catch (error) {
    if (isGone(error)) return void 0;
    throw error;
  }
}

// src/host/titles.ts
var READERS = 4;
function summaryOf(fold) {
  const { title: title2, updatedAt, turnStartedAt, header } = fold;
  return { title: title2, updatedAt, blank: turnStartedAt === null, createdAt: header.createdAt };
}
var Titles = class {
  #link;
  #folds;
  #rows;
  #wanted = /* @__PURE__ */ new Set();
  #unreadable = /* @__PURE__ */ new Set();
  #work;
  constructor(link, folds, rows2) {
    this.#link = link;
    this.#folds = folds;
    this.#rows = rows2;
  }
  get pending() {
    return this.#wanted.size;
  }
  /** Whether a row with no title may yet turn out to have one. */
  isUnknown(id2) {
    return this.#wanted.has(id2) || this.#unreadable.has(id2);
  }
  want(id2) {
    this.#wanted.add(id2);
  }
  /** Resolves when no title is wanted any more, or the link has closed. Never rejects. */
  fill() {
    if (this.#wanted.size === 0 || this.#link.closed) return this.#work ?? Promise.resolve();
    const queue3 = this.#wanted.values();
    const reader = async () => {
      for (const id2 of queue3) if (!this.#link.closed) await this.#read(id2);
    };
    this.#work ??= Promise.all(Array.from({ length: READERS }, reader)).then(() => {
      this.#work = void 0;
      return this.fill();
    });
    return this.#work;
  }
  async #read(id2) {
    try {
      const summary = summaryOf(await this.#folds.read(id2));
      if (!this.#folds.live(id2)) this.#rows.patch(id2, summary);
      this.#unreadable.delete(id2);
    } catch (error) {
      this.#unreadable.add(id2);
      this.#link.warn((reason) => hostLog.titleUnread(id2, reason), error);
    }
    this.#wanted.delete(id2);
  }
};

// src/host/indexer.ts
var TITLE_WAIT_MS = 5e3;
var SAVE_AFTER_MS = 1e4;
var MAX_CHANGED_LOGS = 50;
var CHANGED_LOGS_WAIT_MS = 1e3;
var RELIST_AFTER_MS = 6e5;
var ROW_EVENTS = /* @__PURE__ */ new Set(["session/title", "turn/start", "user/message"]);
var Indexer = class {
  #parts;
  #cache;
  /** Folders that DSH's last listing left out, such as a damaged session's, with their logs' times then. */
  #unlisted = /* @__PURE__ */ new Map();
  #listing;
  #listedAt;
  #saveDue;
  constructor(parts, cache) {
    this.#parts = parts;
    this.#cache = cache;
    const { folds, rows: rows2 } = parts;
    folds.changed.add((fold, event) => {
      if (!event) this.#takeFold(fold);
      else if (ROW_EVENTS.has(event.type)) rows2.patch(fold.header.id, summaryOf(fold));
    });
    rows2.changed.add(() => this.#saveSoon());
  }
  /** Resolves when the index can be used. If the cache was enough for that, DSH's listing follows. Never rejects. */
  async start() {
    const restoring = this.#restore().catch((error) => this.#parts.link.warn(hostLog.notListed, error));
    const isComplete = await restoring;
    const listed2 = this.#listWithTitles().catch(() => {
    });
    if (!isComplete) await listed2;
  }
  /** Catches up with other processes. It has DSH list its sessions only if the folders on disk differ from the index. */
  async refresh() {
    if (this.#listedAt === void 0 || !await this.#matchesDisk()) return this.#listWithTitles();
    if (Date.now() - this.#listedAt > RELIST_AFTER_MS) this.#listWithTitles().catch(() => {
    });
  }
  /** Takes these rows from their logs. One that cannot be read is left to DSH's listing, which reports it or leaves it out. */
  readLogs(ids) {
    return Promise.allSettled(ids.map(async (id2) => this.#takeFold(await this.#parts.folds.get(id2))));
  }
  async close() {
    clearTimeout(this.#saveDue);
    await this.#save();
  }
  async #listWithTitles() {
    const { link, titles } = this.#parts;
    this.#listing ??= this.#list().catch((error) => {
      link.problem("list", hostLog.notListed(reasonOf(error)));
      throw error;
    }).finally(() => {
      this.#listing = void 0;
    });
    await this.#listing;
    await within(titles.fill(), TITLE_WAIT_MS);
  }
  async #list() {
    const { link, folds, rows: rows2, workspaces: workspaces2 } = this.#parts;
    const unseen = new Set(rows2.ids());
    const startedAt = Date.now();
    const [folders] = await Promise.all([scanLogFolders(link), workspaces2.sync()]);
    const { items } = await link.call("list", {});
    await inSlices(items, (item) => {
      unseen.delete(item.sessionId);
      this.#takeListed(item);
    });
    await inSlices(unseen, (id2) => {
      if (!folds.live(id2)) rows2.delete(id2);
    });
    this.#unlisted = /* @__PURE__ */ new Map();
    await inSlices(folders ?? [], ([id2, folder]) => {
      const writtenAt = rows2.facts(id2) ? Infinity : logWrittenAt(folder);
      if ((writtenAt ?? 0) < startedAt) this.#unlisted.set(id2, writtenAt);
    });
    this.#listedAt = Date.now();
    link.solved("list");
    this.#saveSoon();
  }
  async #matchesDisk() {
    const { link, folds, rows: rows2 } = this.#parts;
    const folders = await scanLogFolders(link);
    if (!folders) return false;
    let known = 0;
    for (const [id2, folder] of folders) {
      if (rows2.facts(id2)) known++;
      else if (!this.#unlisted.has(id2) || this.#unlisted.get(id2) !== logWrittenAt(folder)) return false;
    }
    return known === rows2.size || rows2.ids().every((id2) => folders.has(id2) || folds.live(id2));
  }
  /** Takes the cached rows whose logs are still there and unchanged, and reads the rest. True if none is missing. */
  async #restore() {
    const { link, folds, rows: rows2, workspaces: workspaces2 } = this.#parts;
    if (this.#listedAt !== void 0) return true;
    const [cached, folders] = await Promise.all([this.#cache.load(), scanLogFolders(link)]);
    if (!cached || !folders) return false;
    await inSlices(cached.rows, (row) => {
      const folder = folders.get(row.id);
      const writtenAt = folder === void 0 ? void 0 : logWrittenAt(folder);
      if (writtenAt !== void 0 && writtenAt >= cached.savedAt) return;
      folders.delete(row.id);
      if (writtenAt !== void 0 && !rows2.facts(row.id)) rows2.put({ ...row, ...workspaces2.placeOf(row.id) });
    });
    const changed = [...folders.keys()].filter((id2) => !folds.live(id2));
    if (changed.length > MAX_CHANGED_LOGS) return false;
    return Array.isArray(await within(this.readLogs(changed), CHANGED_LOGS_WAIT_MS));
  }
  #takeFold(fold) {
    const { rows: rows2, workspaces: workspaces2 } = this.#parts;
    const { id: id2, cwd, origin } = fold.header;
    rows2.put({ id: id2, cwd, subagent: origin === "subagent", ...summaryOf(fold), ...workspaces2.placeOf(id2) });
  }
  #takeListed({ sessionId: id2, cwd, origin, blank, updatedAt, projections }) {
    const { folds, rows: rows2, titles, workspaces: workspaces2 } = this.#parts;
    const known = rows2.facts(id2);
    if (known && (known.updatedAt >= updatedAt || folds.live(id2))) return;
    const title2 = projections?.values.title;
    const subagent = origin === "subagent";
    rows2.put({ id: id2, cwd, title: title2 ?? known?.title, updatedAt, blank, subagent, ...workspaces2.placeOf(id2) });
    if (!subagent && !title2) titles.want(id2);
  }
  #saveSoon() {
    if (!this.#parts.link.closed) this.#saveDue ??= setTimeout(() => this.#save(), SAVE_AFTER_MS).unref();
  }
  async #save() {
    const { rows: rows2, titles } = this.#parts;
    this.#saveDue = void 0;
    if (this.#listedAt === void 0) return;
    await this.#cache.save(rows2.ids().flatMap((id2) => titles.isUnknown(id2) ? [] : rows2.facts(id2) ?? []));
  }
};

// src/host/link.ts
var REQUIRED = [
  "agentDefaultModel",
  "agents",
  "llm",
  "sessionPersistence",
  "sessions",
  "shell",
  "workspaceRegistry"
];
var RELOAD_MS = 3e4;
var Link = class {
  #ctx;
  #log;
  #undos = /* @__PURE__ */ new Set();
  #closing = new AbortController();
  /** By subject. */
  #problems = /* @__PURE__ */ new Map();
  /** Asking Cordis for a service takes a tenth of a spoken read. It says when one comes, goes or is replaced. */
  #found = /* @__PURE__ */ new Map();
  #adapter;
  /** Until then, a missing service is expected to appear. */
  #startingUntil = Infinity;
  constructor(ctx, log) {
    this.#ctx = ctx;
    this.#log = log;
    this.on("internal/service", (name) => this.#found.delete(name));
  }
  get adapter() {
    return this.#adapter;
  }
  get closed() {
    return this.#closing.signal.aborted;
  }
  /** Aborts when the plugin closes. */
  get signal() {
    return this.#closing.signal;
  }
  attach(adapter) {
    this.#adapter = adapter;
    return () => {
      if (this.#adapter !== adapter) return;
      this.#adapter = void 0;
      this.#startingUntil = Date.now() + RELOAD_MS;
    };
  }
  /** DSH has started all that it is going to. */
  markStarted() {
    if (this.#startingUntil === Infinity) this.#startingUntil = 0;
    const names = this.#missing();
    if (names) this.#log.add("error", hostLog.servicesMissing(names));
  }
  /** Call it on each use, because DSH can replace a service at any time. */
  find(name) {
    if (this.closed) return void 0;
    const service = this.#found.get(name) ?? this.#ctx.get(name);
    this.#found.set(name, service);
    return service;
  }
  /** For a service that every DSH has. */
  get(name) {
    const service = this.find(name);
    if (service) return service;
    throw this.#isStarting ? new Failure("dshStarting") : new Failure("dshServiceMissing", { names: name });
  }
  /** For a service that only some have. */
  need(name) {
    const service = this.find(name);
    if (service) return service;
    this.check();
    throw this.find("sessionController") ? new Failure("dshFeatureOff", { name }) : new Failure("needsNewerDsh");
  }
  /** Throws unless sessions can be used. */
  check() {
    const names = this.#missing();
    if (names) throw new Failure("dshServiceMissing", { names });
    if (!this.#adapter) throw new Failure("dshStarting");
    return this.#adapter;
  }
  async call(name, payload) {
    return (this.#adapter ?? this.check()).call(name, payload).catch(rethrow);
  }
  on(name, listener) {
    return this.#listen(name, this.guard(listener), { global: true });
  }
  /** Goes first, because a listener that holds a request, as the browser's does, hides it from later ones. */
  intercept(name, listener) {
    this.#listen(name, listener, { global: true, prepend: true });
  }
  /** The callback, made safe to hand to DSH or to a timer. */
  guard(callback) {
    return (...args) => {
      try {
        callback(...args);
      } catch (error) {
        this.warn(hostLog.lostEvent, error);
      }
    };
  }
  warn(sentence, error) {
    if (!this.closed) this.#log.add("warn", sentence(reasonOf(error)));
  }
  /** Shown until it is `solved`, and logged once. */
  problem(subject, sentence) {
    if (this.closed) return;
    if (!this.#problems.has(subject)) this.#log.add("error", sentence);
    this.#problems.set(subject, sentence);
  }
  solved(subject) {
    this.#problems.delete(subject);
  }
  problems() {
    const names = this.#missing();
    return [...names ? [hostLog.servicesMissing(names)] : [], ...this.#problems.values()];
  }
  close() {
    this.#closing.abort();
    this.#adapter = void 0;
    for (const undo2 of this.#undos) undo2();
  }
  get #isStarting() {
    return this.closed || Date.now() < this.#startingUntil;
  }
  /** The session service waits for the others, so it is named only when it is the cause. */
  #missing() {
    if (this.#isStarting) return void 0;
    return REQUIRED.filter((name) => !this.find(name)).join(", ") || (this.#adapter ? void 0 : "sessionController");
  }
  #listen(...args) {
    const remove3 = this.#ctx.on(...args);
    const undo2 = () => this.#undos.delete(undo2) && remove3();
    this.#undos.add(undo2);
    return undo2;
  }
};

// src/host/listening.ts
var LISTENING_NOTE = [
  "For this turn only: the user is listening through a voice speaker and has no screen.",
  "Their words came through speech recognition, so ask before a destructive step that may have been misheard.",
  "Open your final answer with one to three plain sentences, in the user's language, that hold the outcome and any question. Detail may follow.",
  "When the user must choose, ask a question with options, using your question tool if you have one."
].join("\n");
function briefSpokenTurns({ link, folds, records, tracker }, isEnabled) {
  function isSpoken(sessionId, turn) {
    const prompts = turn.inputs.filter(({ kind }) => kind === "prompt");
    if (prompts.length === 0) return tracker.inTurn(sessionId)?.spoken === true;
    return prompts.some(({ id: id2 = "" }) => records.prompt(id2)?.spoken);
  }
  link.intercept("agent/pre-step", async ({ agent }, next) => {
    const decision = await next();
    const turn = folds.live(agent.id)?.openTurn;
    if (!turn || turn.briefed || !decision.messages?.length || !isEnabled() || !isSpoken(agent.id, turn))
      return decision;
    return { ...decision, messages: [...decision.messages, noteOf(LISTENING_NOTE, { kind: LISTENING_SOURCE })] };
  });
}

// src/host/models.ts
function skipSaveOf({ provider, model }, defaults) {
  const own2 = Object.getOwnPropertyDescriptor(defaults, "saveSelection");
  const save = defaults.saveSelection.bind(defaults);
  const skipping = {
    skipped: false,
    undo: () => own2 ? Reflect.defineProperty(defaults, "saveSelection", own2) : Reflect.deleteProperty(defaults, "saveSelection")
  };
  async function value(selection) {
    if (skipping.skipped || selection.provider !== provider || selection.model !== model) return save(selection);
    skipping.skipped = true;
  }
  Reflect.defineProperty(defaults, "saveSelection", { value, configurable: true, writable: true });
  return skipping;
}
var ModelService = class {
  #link;
  #changes = new Serial();
  constructor(link) {
    this.#link = link;
  }
  /** Resolves when the changes of model that were asked for have been made, so that a prompt after one gets it. */
  get settled() {
    return this.#changes.idle;
  }
  providerIds() {
    return (this.#link.find("llm")?.listProviders() ?? []).map(({ id: id2 }) => id2);
  }
  async catalogue() {
    const llm = this.#link.get("llm");
    const modelsOf = async (provider) => Promise.all(
      (await llm.listModels(provider)).map(async ({ id: id2, name, description }) => {
        const { reasoning } = await llm.resolveModelInfo(provider, id2);
        return { id: id2, provider, name, description, reasoning };
      })
    );
    return Promise.all(
      llm.listProviders().map(async ({ id: id2, name }) => {
        const models2 = await modelsOf(id2).catch((error) => {
          this.#link.warn((reason) => hostLog.modelsNotListed(id2, reason), error);
          return [];
        });
        return { id: id2, displayName: name, models: models2 };
      })
    );
  }
  default() {
    return this.#link.get("agentDefaultModel").currentSelection();
  }
  setDefault(selection) {
    return this.#changes.run(() => this.#save(this.#link.get("agentDefaultModel"), selection));
  }
  async presets() {
    const presets2 = this.#link.find("agentPresets");
    if (!presets2) return [];
    return (await presets2.list()).filter(({ broken }) => broken === void 0).map(({ id: id2, name = id2, description = "" }) => ({ id: id2, name, description, isDefault: id2 === presets2.defaultId }));
  }
  /** The model that the session's next turn gets. */
  async of(fold) {
    const { id: id2 } = fold.header;
    const adapter = this.#link.adapter;
    if (!adapter?.unloggedModel || !this.#link.get("agents").get(id2)) return fold.model ?? this.default();
    await this.settled;
    return adapter.unloggedModel(id2).catch(rethrow);
  }
  /**
   * DSH also saves a session's choice as the default, and has no way to ask it not to. Putting the default back would
   * leave a moment in which another session starts on the wrong model and keeps it, so that one save is skipped.
   */
  select(sessionId, selection) {
    return this.#changes.run(async () => {
      const defaults = this.#link.get("agentDefaultModel");
      const before = defaults.currentSelection();
      const skipping = skipSaveOf(selection, defaults);
      try {
        const { selected } = await this.#link.call("selectModel", { sessionId, ...selection });
        if (!skipping.skipped && !sameSelection(selected, before)) await this.#save(defaults, before);
        return selected;
      } finally {
        skipping.undo();
      }
    });
  }
  #save(defaults, selection) {
    return defaults.saveSelection(selection).catch(rethrow);
  }
};

// src/host/work.ts
var DSH_STARTED_AT = performance.timeOrigin;
function jobsAmong(pieces) {
  return pieces.flatMap(
    (piece) => piece.kind === "job" ? { id: piece.id, label: piece.label, startedAt: piece.startedAt } : []
  );
}
function asBackground(pieces) {
  const goal = pieces.find((piece) => piece.kind === "goal");
  return {
    subagents: pieces.flatMap((piece) => piece.kind === "subagent" ? { id: piece.id, label: piece.label } : []),
    jobs: jobsAmong(pieces),
    ...goal && { goal: { objective: goal.objective, round: goal.round, maxRounds: goal.maxRounds } }
  };
}
function isOlderJob(piece, fold) {
  return piece.kind === "job" && piece.seq < fold.promptedSeq;
}
function isBusy(agent) {
  return agent?.status === "running" || agent?.phase?.wakeRequested === true;
}
var Work = class {
  /** Something changed that a session's own log does not show. */
  changed = new Listeners();
  #link;
  #folds;
  /**
   * By id. DSH announces a child's end only after it has woken the parent. Its agent goes idle well before that, so
   * the agent's status alone would leave a gap in which nothing seems to run.
   */
  #children = /* @__PURE__ */ new Map();
  constructor(link, folds) {
    this.#link = link;
    this.#folds = folds;
    link.on("subagent/start", ({ id: id2 }) => this.#follow(link.find("agents")?.get(id2)));
    link.on("subagent/end", ({ id: id2 }) => {
      const root = this.rootOf(id2);
      this.#children.delete(id2);
      this.changed.emit(root);
    });
    link.on("agent/status", ({ agent }) => this.changed.emit(this.rootOf(agent.id)));
    link.on("goal/activation-changed", ({ sessionId }) => this.changed.emit(sessionId));
  }
  /** Takes up the children that DSH started before the plugin. It lists a parent before its children. */
  followLoaded() {
    for (const agent of this.#link.get("agents").list()) this.#follow(agent);
  }
  /** The listed session that a sub-agent works for. Any other session is its own root. */
  rootOf(sessionId) {
    return this.#children.get(sessionId)?.root ?? sessionId;
  }
  /** Older jobs included. */
  in(fold) {
    const agent = this.#link.find("agents")?.get(fold.header.id);
    if (!agent) return [];
    const logged = [...fold.work.unfinished.values()].flatMap((piece) => this.#confirm(piece, fold, agent) ?? []);
    return [...this.#childrenOf(agent.id), ...logged];
  }
  #follow(agent) {
    const { origin, parentSession: parent } = agent?.session.header ?? {};
    if (!agent || origin !== "subagent" || !parent) return;
    const root = this.rootOf(parent);
    this.#children.set(agent.id, { parent, root, startedAt: Date.now() });
    this.changed.emit(root);
  }
  #childrenOf(sessionId) {
    return [...this.#children].flatMap(([id2, { parent, root, startedAt }]) => {
      if (root !== sessionId) return [];
      const agent = this.#link.find("agents")?.get(id2);
      if (agent?.status === "idle" && agent.inbox.nextTurn.length + agent.inbox.nextStep.length > 0) return [];
      const label = this.#folds.live(parent)?.work.childLabels.get(id2) ?? this.#folds.live(id2)?.label ?? "";
      return { kind: "subagent", id: id2, label, startedAt, nested: parent !== root };
    });
  }
  #confirm(piece, fold, agent) {
    if (piece.kind === "subagent") return piece.external && piece.startedAt >= DSH_STARTED_AT ? piece : void 0;
    if (piece.kind === "goal") {
      const goal = this.#link.find("goals")?.get(agent);
      return goal?.activation === "armed" ? { ...piece, round: goal.roundsStarted } : void 0;
    }
    if (fold.calls.open.has(piece.callId ?? "")) return void 0;
    const jobs = this.#link.find("jobs")?.list(agent.id);
    const status2 = jobs?.find((job) => job.id === piece.id)?.status;
    return status2 === "running" || status2 === "stopping" ? { ...piece, stopping: status2 === "stopping" } : void 0;
  }
};

// src/host/mute.ts
var Mute = class {
  /** Of prompts, children and jobs. */
  #ids = /* @__PURE__ */ new Set();
  /** Those that got no message worth a turn since they were stopped. */
  #asleep = /* @__PURE__ */ new WeakSet();
  constructor(link) {
    link.on("agent/inbox/inserted", ({ agent, message }) => {
      const { kind, id: id2 = "" } = inputOf(message);
      const isStaleRound = kind === "goal" && this.#asleep.has(agent) && link.find("goals")?.get(agent)?.activation !== "armed";
      if (!this.#ids.has(id2) && !isStaleRound) {
        if (message.source.kind !== NOTE_SOURCE) this.#asleep.delete(agent);
        return;
      }
      if (kind !== "subagent") this.#ids.delete(id2);
      if (!isBusy(agent)) this.#asleep.add(agent);
      agent.inbox.remove(message.id);
    });
    link.on("agent/status", ({ agent, status: status2 }) => {
      if (status2 === "running" && this.#asleep.has(agent)) agent.cancel({ kind: "user" }, { keepInbox: true });
    });
    link.on("subagent/end", ({ id: id2 }) => this.#ids.delete(id2));
  }
  add(id2) {
    this.#ids.add(id2);
  }
  /** The agent begins no turn until it gets a new message. */
  keepAsleep(agent) {
    this.#asleep.add(agent);
  }
};

// src/host/pending.ts
import { randomUUID as randomUUID3 } from "node:crypto";
var REMEMBERED = 100;
function isUnanswerable(asked) {
  return asked.then(
    (outcome) => outcome === "unavailable",
    (error) => error?.code === "NO_PROVIDER"
  );
}
var OpenRequests = class {
  #folds;
  #link;
  #work;
  #tracker;
  #open = /* @__PURE__ */ new Map();
  #closed = /* @__PURE__ */ new Map();
  #opened = new Listeners();
  constructor(link, folds, work, tracker) {
    this.#work = work;
    this.#tracker = tracker;
    this.#link = link;
    this.#folds = folds;
    link.intercept("approval/request", (request, next) => this.#share(request, next, (id2) => this.#approval(id2, request)));
    link.intercept(
      "user-questions/request",
      (request, next) => this.#share(request, next, (id2) => this.batch(id2, request.questions))
    );
  }
  list() {
    return [...this.#open.values()].map(({ pending }) => pending);
  }
  answer(id2, answers2) {
    const plain2 = answers2.map(({ id: id3, selected, custom }) => ({ id: id3, selected, ...custom?.trim() && { custom } }));
    return this.#reply(id2, "question", { answers: plain2 });
  }
  decide(id2, allow) {
    return this.#reply(id2, "approval", allow ? "allowed-once" : "rejected");
  }
  closedBy(id2) {
    return this.#closed.get(id2);
  }
  onOpened(listener) {
    return this.#opened.add(this.#link.guard(listener));
  }
  batch(sessionId, asked, uuid = randomUUID3()) {
    const questions = asked.map((question) => ({ ...question, multiSelect: question.multiSelect === true }));
    return { kind: "question", id: `batch-${uuid}`, sessionId: this.#work.rootOf(sessionId), at: Date.now(), questions };
  }
  open(pending, reply) {
    this.#open.set(pending.id, { pending, reply });
    this.#opened.emit(pending);
  }
  /** The first to close a request is the one remembered. */
  close(id2, by) {
    if (!this.#open.delete(id2)) return;
    this.#closed.set(id2, by);
    const [oldest = id2] = this.#closed.keys();
    if (this.#closed.size > REMEMBERED) this.#closed.delete(oldest);
  }
  async #reply(id2, kind, value) {
    const open = this.#open.get(id2);
    return open?.pending.kind === kind && open.reply(value);
  }
  /** Races the browser for a request. When we win, the signal that the browser got aborts and its card closes. */
  async #share(request, next, describe5) {
    const { agent, signal } = request;
    if (!agent || signal?.aborted) return next();
    const pending = describe5(agent.id);
    const ours = Promise.withResolvers();
    const withdraw2 = new AbortController();
    const stopped = Promise.withResolvers();
    const cancelled = () => {
      this.close(pending.id, "cancelled");
      stopped.resolve();
    };
    signal?.addEventListener("abort", cancelled);
    this.#link.signal.addEventListener("abort", () => stopped.resolve(), { signal: withdraw2.signal });
    request.signal = signal ? AbortSignal.any([signal, withdraw2.signal]) : withdraw2.signal;
    try {
      const asked = Promise.resolve(next());
      const theirs = isUnanswerable(asked).then(async (unanswerable) => {
        const task = this.#tracker.running(pending.sessionId);
        if (unanswerable && task && task.prompts.length + task.owners.length > 0) await stopped.promise;
        return asked;
      });
      this.open(pending, async (value) => {
        this.close(pending.id, "plugin");
        ours.resolve(value);
        return true;
      });
      return await Promise.race([ours.promise, theirs]);
    } finally {
      this.close(pending.id, "browser");
      signal?.removeEventListener("abort", cancelled);
      request.signal = signal;
      withdraw2.abort();
    }
  }
  #approval(sessionId, { toolName, callId = "", reason }) {
    const call = this.#folds.live(sessionId)?.calls.open.get(callId);
    const command = (SHELLS.has(toolName) ? argumentOf(call, "command") : void 0) ?? call?.arguments;
    const base = { id: `approval-${randomUUID3()}`, sessionId: this.#work.rootOf(sessionId), at: Date.now() };
    return { kind: "approval", ...base, toolName, command, reason, description: argumentOf(call, "description") };
  }
};

// src/host/proxy.ts
import { randomUUID as randomUUID4 } from "node:crypto";
function unwrap({ result }) {
  if (result.ok) return result.value;
  throw Object.assign(new Error(result.error.message), { code: result.error.code });
}
function followQuestions(api, detached, { link, folds, pending }) {
  const waiting2 = /* @__PURE__ */ new Map();
  const inTool = /* @__PURE__ */ new Map();
  let stream;
  function asked(rpcId, sessionId, questions) {
    const batch = pending.batch(sessionId, questions, rpcId);
    const state = { id: batch.id, answering: false };
    waiting2.set(rpcId, state);
    pending.open(batch, async (answer3) => {
      state.answering = true;
      const result = { ok: true, value: { sessionId, answer: answer3 } };
      const { accepted, reason } = await api.respond({ type: "client-response", rpcId, result });
      if (accepted) pending.close(batch.id, "plugin");
      state.answering = false;
      if (reason !== "bad-response") return accepted;
      throw new Failure("dshRefusedAnswer");
    });
  }
  async function read3(signal) {
    for await (const { rpcId, payload: frame } of api.events.mux({ rpcId: randomUUID4(), payload: {} }, signal)) {
      if (frame.type === "question/requested" && !waiting2.has(rpcId) && !signal.aborted) {
        asked(rpcId, frame.sessionId, frame.questions);
      } else if (frame.type === "question/resolved") {
        const state = waiting2.get(frame.questionRpcId);
        waiting2.delete(frame.questionRpcId);
        const answerer = state?.answering ? "plugin" : "browser";
        if (state) pending.close(state.id, frame.outcome === "answered" ? answerer : "cancelled");
      }
    }
  }
  function adjust() {
    const onlyTalk = waiting2.size === 0 && inTool.size > 0 && ![...inTool.values()].includes(true);
    if (onlyTalk || detached.aborted) {
      stream?.abort();
      stream = void 0;
    } else if (!stream) {
      stream = new AbortController();
      read3(stream.signal).catch((error) => link.warn(hostLog.noQuestions, error));
    }
  }
  const unfollow = folds.changed.add(({ header, openTurn, stats }, event) => {
    if (event?.type === "assistant/chunk") return;
    if (openTurn) inTool.set(header.id, stats.activeTool !== void 0);
    else inTool.delete(header.id);
    adjust();
  });
  detached.addEventListener("abort", () => {
    unfollow();
    adjust();
    for (const { id: id2 } of waiting2.values()) pending.close(id2, "cancelled");
  });
  adjust();
}
function proxyAdapter(api, detached, parts) {
  followQuestions(api, detached, parts);
  const methods = api.sessions;
  return {
    async call(name, payload) {
      const rpcId = "requestId" in payload ? payload.requestId : randomUUID4();
      return unwrap(await methods[name]({ rpcId, payload }));
    },
    async unloggedModel(sessionId) {
      return unwrap(await api.sessions.models({ rpcId: randomUUID4(), payload: { sessionId } })).current;
    }
  };
}

// src/host/row-cache.ts
import { mkdir as mkdir3, readFile as readFile2 } from "node:fs/promises";
import { dirname, join as join8 } from "node:path";
var VERSION = 2;
function isRow(row) {
  return typeof row?.id === "string" && typeof row.updatedAt === "number" && typeof (row.title ?? "") === "string" && typeof (row.cwd ?? "") === "string";
}
var RowCache = class {
  #link;
  #file;
  #mayWrite;
  #writes = new Serial();
  constructor(link, homeDir, mayWrite) {
    this.#link = link;
    this.#file = join8(homeDir, "titles.json");
    this.#mayWrite = mayWrite;
  }
  /** A row holds for as long as its log has not been written since `savedAt`. */
  async load() {
    try {
      const { version, savedAt, rows: rows2 } = JSON.parse(await readFile2(this.#file, "utf8"));
      return version === VERSION && typeof savedAt === "number" ? { savedAt, rows: rows2.filter(isRow) } : void 0;
    } catch {
      return void 0;
    }
  }
  /** Never rejects. */
  save(rows2) {
    if (!this.#mayWrite()) return Promise.resolve();
    const savedAt = Date.now();
    return this.#writes.run(async () => {
      const lines3 = [];
      await inSlices(rows2, ({ workspaceId, archived, ...row }) => lines3.push(JSON.stringify(row)));
      await mkdir3(dirname(this.#file), { recursive: true, mode: 448 });
      await writeWhole(this.#file, `{"version":${VERSION},"savedAt":${savedAt},"rows":[${lines3.join(",\n")}]}`);
    }).catch((error) => this.#link.warn(hostLog.indexNotSaved, error));
  }
};

// src/host/rows.ts
var Rows = class {
  listed = new Listeners();
  /** Some session's facts did. */
  changed = new Listeners();
  /** These two come from tasks, and may be known before the facts are. */
  #atWork = /* @__PURE__ */ new Set();
  #endings = /* @__PURE__ */ new Map();
  #entries = /* @__PURE__ */ new Map();
  /** Newest first, then by id. */
  #order = [];
  #running = /* @__PURE__ */ new Map();
  #snapshot;
  get size() {
    return this.#entries.size;
  }
  list() {
    this.#snapshot ??= this.#order.slice();
    return this.#snapshot;
  }
  running() {
    return [...this.#running.values()].sort((a, b) => b.updatedAt - a.updatedAt);
  }
  get(id2) {
    const entry = this.#entries.get(id2);
    return entry && !entry.facts.subagent && !entry.facts.archived ? entry.row : void 0;
  }
  /** Of hidden sessions too. */
  facts(id2) {
    return this.#entries.get(id2)?.facts;
  }
  ids() {
    return [...this.#entries.keys()];
  }
  /** An archived session's too. */
  row(id2) {
    return this.#entries.get(id2)?.row;
  }
  put(facts) {
    this.#build(facts);
    this.changed.emit();
  }
  setRunning(id2, running) {
    if (this.#atWork.has(id2) === running) return;
    if (running) this.#atWork.add(id2);
    else this.#atWork.delete(id2);
    this.#build(this.facts(id2));
  }
  /** The later ending wins. A task's result knows more than the end of its turn, so it also wins a tie. */
  setLastOutcome(id2, ending, isResult = false) {
    const known = this.#endings.get(id2) ?? { kind: void 0, at: -1 };
    if (!ending || ending.at < known.at || ending.at === known.at && (!isResult || ending.kind === known.kind)) return;
    this.#endings.set(id2, ending);
    this.#build(this.facts(id2));
  }
  /** Does nothing for an unknown session. */
  patch(id2, changes4) {
    const facts = this.facts(id2);
    if (facts && Object.entries(changes4).some(([key, value]) => facts[key] !== value)) {
      this.put({ ...facts, ...changes4 });
    }
  }
  delete(id2) {
    this.#endings.delete(id2);
    this.#replace(id2, void 0);
    this.changed.emit();
  }
  #build(facts) {
    if (!facts) return;
    const { blank, subagent, archived, ...known } = facts;
    const running = this.#atWork.has(facts.id);
    const ending = this.#endings.get(facts.id);
    const row = {
      ...known,
      running,
      ...ending && !running && ending.at >= facts.updatedAt && { lastOutcome: ending.kind }
    };
    this.#replace(facts.id, { facts, row, listed: !subagent && !archived && (!blank || Boolean(row.title)) });
  }
  #replace(id2, entry) {
    const old = this.#entries.get(id2);
    const before = old?.listed ? old.row : void 0;
    const after2 = entry?.listed ? entry.row : void 0;
    if (entry) this.#entries.set(id2, entry);
    else this.#entries.delete(id2);
    if (!before && !after2) return;
    if (before) this.#order.splice(this.#placeOf(before), 1);
    if (after2) this.#order.splice(this.#placeOf(after2), 0, after2);
    if (after2?.running) this.#running.set(id2, after2);
    else this.#running.delete(id2);
    this.#snapshot = void 0;
    if (!before || !after2 || before.title !== after2.title) this.listed.emit(id2, after2);
  }
  #placeOf({ id: id2, updatedAt }) {
    let low = 0;
    let high = this.#order.length;
    while (low < high) {
      const middle = low + high >>> 1;
      const other = this.#order[middle];
      if (other.updatedAt > updatedAt || other.updatedAt === updatedAt && other.id < id2) low = middle + 1;
      else high = middle;
    }
    return low;
  }
};

// src/host/sandbox.ts
var CONFINED_MODES = ["read-only", "workspace-write"];
var CONFINED_ROWS = new Set(
  `agent-instructions agent-tool-presentation bash-sandbox command-compact command-goal compaction-basic
  compaction-image-offload compaction-tool-result-pruner fs-observation-policy fs-sandbox persona plan-mode
  pwsh-sandbox repeat-tool-reminder skill-filesystem terminal terminal-bash time-context tool-ask-user tool-bash
  tool-bash-persistent tool-fs tool-fs-search tool-goal tool-jobs tool-present tool-pwsh tool-pwsh-persistent
  tool-ralph tool-schedule tool-session-query tool-skill tool-str-replace-editor tool-subagent tool-subagent-control
  tool-subagent-control/list-agents tool-terminal tool-todo tool-web tool-workflow tool-working-directory
  workflow-ptc workflow-worker-thread`.split(/\s+/).map((name) => `@deepseek-ai/dsh-${name}`)
);
function areConfined(rows2) {
  const isConfined = (row) => isRecord(row) && (row.disabled === true || (row.name === "cordis:group" ? areConfined(row.config) : CONFINED_ROWS.has(String(row.name))));
  return Array.isArray(rows2) && rows2.every(isConfined);
}
var last = { source: "", isConfined: false };
async function isConfinedPreset(source) {
  if (source === last.source) return last.isConfined;
  const { parse: parse2 } = await import("yaml");
  last = { source, isConfined: areConfined(parse2(source, { logLevel: "error" })) };
  return last.isConfined;
}
async function checkPreset(link, preset) {
  const presets2 = link.get("agentPresets");
  const source = await ("read" in presets2 ? presets2.read(preset) : presets2.readDocument(preset)).catch(async (error) => {
    if ((await presets2.list()).some(({ id: id2 }) => id2 === preset)) throw error;
    throw new Failure("dshHasNoPreset", { reason: reasonOf(error) });
  });
  return isConfinedPreset(typeof source === "string" ? source : source.content);
}
async function isUnsandboxed(link, mode, preset) {
  try {
    const shellMode = link.get("shell").sandboxMode;
    if (shellMode === void 0) return true;
    const permissions = link.find("permissionPresets");
    const modes2 = mode ? [mode] : [shellMode, permissions?.resolve(permissions.defaultPreset).sandbox ?? shellMode];
    const isConfined = modes2.every((each) => CONFINED_MODES.includes(each)) && (preset === void 0 || await checkPreset(link, preset));
    link.solved("sandbox");
    return !isConfined;
  } catch (error) {
    if (error instanceof Failure) throw error;
    link.problem("sandbox", hostLog.sandboxUnknown(reasonOf(error)));
    throw new Failure("sandboxUnknown", { reason: reasonOf(error) });
  }
}

// src/host/skills.ts
function skillOf({ name, description, whenToUse, invocation, source }) {
  const isUsers = source === "user-dsh" || source === "user-agents";
  const root = isUsers ? source : source.startsWith("project") ? "project" : "bundled";
  const { modelInvocable, userInvocable } = invocation;
  return { name, description, whenToUse, modelInvocable, userInvocable, root };
}
async function skillsOf(link, { header, preset }) {
  const presets2 = link.find("agentPresets");
  const agent = link.get("agents").get(header.id);
  const registry = (agent && presets2?.serviceFor(agent, "skills")) ?? link.get("skills");
  const list6 = async (scope) => (await registry.list({ cwd: header.cwd, scope })).map(skillOf);
  try {
    if (agent || !presets2) return await list6(agent);
    if ("standingKeyFor" in presets2) return await list6(await presets2.standingKeyFor(preset));
    const lease = await presets2.acquireScope(preset);
    return await list6(lease.key).finally(() => lease[Symbol.asyncDispose]());
  } catch (error) {
    throw failureOf(error);
  }
}

// src/host/stop.ts
var STOP_WAIT_MS = 1500;
var labelOf = (piece) => piece.kind === "goal" ? piece.objective : piece.label;
function endPieces({ link, mute }, agent, pieces) {
  async function end(piece) {
    if (piece.kind === "goal") {
      const goals = link.get("goals");
      const goal = goals.get(agent);
      return goal && goals.pause(agent, { id: goal.id, revision: goal.revision });
    }
    if (piece.kind === "subagent" && piece.nested) return void 0;
    mute.add(piece.id);
    if (piece.kind === "job") return link.get("jobs").kill(piece.id, agent.id, "stopped by the user");
    return link.get("subagents").drainChildren(agent, [piece.id]);
  }
  for (const piece of pieces) end(piece).catch((error) => link.warn(hostLog.notStopped, error));
  const ids = pieces.filter(({ kind }) => kind !== "goal").map(({ kind, id: id2 }) => `${kind} ${id2}`);
  if (ids.length > 0) agent.inject(noteOf(`The user stopped this work, which will not report back: ${ids.join(", ")}.`));
}
async function stopSession(parts, sessionId, caller, withOlderJobs) {
  const { link, folds, work, records, file, tracker, sender: sender2, mute } = parts;
  tracker.update(sessionId);
  const waiting2 = sender2.waiting(sessionId);
  const dropped = waiting2.filter(({ requestId }) => records.prompt(requestId)?.caller === caller).map(({ text: text2 }) => text2);
  const agent = link.get("agents").get(sessionId);
  const fold = folds.live(sessionId);
  const turn = fold?.openTurn;
  const before = fold ? work.in(fold) : [];
  const ending = before.filter((piece) => withOlderJobs || !(fold && isOlderJob(piece, fold)));
  for (const task of records.in(sessionId)) if (task.state === "running") task.stop ??= { by: caller };
  for (const { requestId } of waiting2) {
    tracker.drop(requestId, caller);
    sender2.withdraw(sessionId, requestId);
  }
  file.save();
  if (!agent || !fold) return { ...asBackground([]), turn: false, dropped, olderJobs: [], unconfirmed: [] };
  mute.keepAsleep(agent);
  endPieces(parts, agent, ending);
  if (agent.status === "running") agent.cancel({ kind: "user" }, { keepInbox: true });
  const remaining = () => work.in(fold).filter((piece) => ending.some(({ id: id2 }) => id2 === piece.id));
  const ended = Promise.withResolvers();
  const unfollow = tracker.updated.add((id2) => {
    if (id2 === sessionId && (!turn || turn.end) && remaining().length === 0) ended.resolve();
  });
  tracker.update(sessionId);
  await within(ended.promise, STOP_WAIT_MS).finally(unfollow);
  const left = remaining();
  const stuckCalls = turn && !turn.end ? [...fold.calls.open.values()] : [];
  return {
    ...asBackground(ending.filter(({ id: id2 }) => !left.some((piece) => piece.id === id2))),
    turn: turn !== void 0 && stuckCalls.length === 0,
    dropped,
    olderJobs: jobsAmong(before.filter((piece) => !ending.includes(piece))),
    unconfirmed: [...stuckCalls.map((call) => argumentOf(call, "description") ?? call.name), ...left.map(labelOf)]
  };
}

// src/host/sessions.ts
function openSessions(parts) {
  const { link, folds, rows: rows2, titles, workspaces: workspaces2, indexer, models: models2 } = parts;
  async function create3(session) {
    if (session.sessionId !== void 0) {
      if (!rows2.facts(session.sessionId)) await indexer.refresh();
      if (rows2.facts(session.sessionId)) throw new Failure("sessionIdTaken", { id: session.sessionId });
    }
    const { sessionId } = await link.call("create", session.workspaceId ? { ...session, cwd: void 0 } : session);
    await folds.get(sessionId);
    await workspaces2.sync();
    const row = rows2.get(sessionId);
    if (!row) throw new Failure("sessionGoneAtOnce");
    return row;
  }
  return {
    list: () => rows2.list(),
    running: () => rows2.running(),
    get: (id2) => rows2.get(id2),
    titlesPending: () => titles.pending,
    refresh: () => indexer.refresh(),
    onListed: (listener) => rows2.listed.add(link.guard(listener)),
    create: create3,
    async rename(id2, title2) {
      const stored = await link.call("rename", { sessionId: id2, title: title2 });
      await folds.get(id2);
      return stored.title;
    },
    selectModel: (id2, selection) => models2.select(id2, selection),
    async archive(id2, caller) {
      await stopSession(parts, id2, caller, true);
      await link.get("workspaceRegistry").archiveSession(id2, { stopActivity: true }).catch(rethrow);
      await workspaces2.sync();
    },
    archived: () => workspaces2.archivedIds().flatMap((id2) => rows2.facts(id2)?.subagent ? [] : rows2.row(id2) ?? []),
    async restore(id2) {
      const registry = link.get("workspaceRegistry");
      if (!registry.unarchiveSession) throw new Failure("needsNewerDsh");
      await registry.unarchiveSession(id2).catch(rethrow);
      await workspaces2.sync();
    },
    async lastOutcome(id2) {
      if (!rows2.row(id2)?.lastOutcome && !folds.live(id2))
        rows2.setLastOutcome(id2, lastOutcomeOf(await folds.get(id2), false));
      return rows2.row(id2)?.lastOutcome;
    },
    async progress(id2) {
      const fold = await folds.get(id2);
      const { stats, usage: usage3, todos, todosUpdatedAt, turnStartedAt, turnEndedAt, lastEventAt, eventCount } = fold;
      const activeTool = folds.live(id2) && stats.activeTool;
      const times = { todosUpdatedAt, turnStartedAt, turnEndedAt, lastEventAt };
      return { stats: { ...stats.totals }, usage: usage3, todos, ...times, eventCount, activeTool };
    },
    model: async (id2) => models2.of(await folds.get(id2)),
    async setup(id2) {
      const fold = await folds.get(id2);
      const preset = fold.preset ?? link.find("agentPresets")?.defaultId;
      return { preset, unsandboxed: await isUnsandboxed(link, fold.modes.permission.sandbox, preset) };
    },
    async defaults(preset = link.find("agentPresets")?.defaultId) {
      return { preset, unsandboxed: await isUnsandboxed(link, void 0, preset) };
    },
    async history(id2, { maxMessages, beforeSeq = Infinity, throughSeq = Infinity }) {
      const { messages, eventCount } = await folds.get(id2);
      const end = messages.findLastIndex(({ seq }) => seq < beforeSeq && seq <= throughSeq) + 1;
      const start2 = Math.max(0, end - maxMessages);
      const totals = { totalMessages: messages.length, totalEvents: eventCount };
      return { messages: messages.slice(start2, end), hasMore: start2 > 0, ...totals };
    },
    messages: async (id2) => (await (folds.live(id2) ? folds.get(id2) : folds.read(id2))).messages.slice(),
    directory: async (id2) => (await folds.get(id2)).directory,
    skills: async (id2) => skillsOf(link, await folds.get(id2)),
    watch(id2, listener) {
      const notify2 = link.guard(listener);
      return folds.changed.add((fold, event) => {
        if (event && fold.header.id === id2) notify2(publicEvent(event));
      });
    }
  };
}

// src/host/settings.ts
function openSettings2(link) {
  const namespaces = () => link.get("settings").describe({ redactSecrets: true });
  function namespaceOf(ns) {
    const namespace = namespaces().find((each) => each.ns === ns);
    if (!namespace) throw new Failure("dshHasNoSettings", { reason: verbatim(ns) });
    return namespace;
  }
  return {
    async describe() {
      const { writable, documentPath } = link.get("settings");
      return { writable, hasDocument: documentPath !== void 0, namespaces: namespaces() };
    },
    async update(ns, patch2) {
      namespaceOf(ns);
      await link.get("settings").update(ns, patch2).catch(refuseAs("dshRefusedSetting"));
      return namespaceOf(ns);
    }
  };
}

// src/host/task-file.ts
import { readFileSync, renameSync } from "node:fs";
import { mkdir as mkdir4 } from "node:fs/promises";
import { dirname as dirname2, join as join9 } from "node:path";
var VERSION2 = 1;
var LISTS = ["owners", "results", "prompts", "turns", "spawned", "awaits"];
function isTask(task) {
  if (!isRecord(task) || typeof task.id !== "string" || typeof task.sessionId !== "string") return false;
  if (!LISTS.every((key) => Array.isArray(task[key]))) return false;
  const { results, prompts } = task;
  const isResult = (result) => isRecord(result) && typeof result.number === "number" && isRecord(result.left);
  return results.every(isResult) && prompts.every(isRecord);
}
function withoutWords(key, value) {
  if (key === "objective") return "";
  return key === "reason" ? void 0 : value;
}
var TaskFile = class {
  /** The file accounts for every turn that began before this. */
  savedAt = Date.now();
  #link;
  #records;
  #path;
  #writes = new Serial();
  #loaded = false;
  #next;
  constructor(link, records, homeDir) {
    this.#link = link;
    this.#records = records;
    this.#path = join9(homeDir, "tasks.json");
  }
  get idle() {
    return this.#writes.idle;
  }
  /** Blocks, so that no event from DSH can come before the tasks that it belongs to. The file is small. */
  load() {
    this.#loaded = true;
    try {
      const { version, savedAt, tasks } = JSON.parse(readFileSync(this.#path, "utf8"));
      if (version !== VERSION2 || !Array.isArray(tasks) || !tasks.every(isTask) || typeof savedAt !== "number") {
        throw new TypeError(`not a task file of version ${VERSION2}`);
      }
      this.#records.restore(tasks);
      this.savedAt = savedAt;
    } catch (error) {
      if (systemCode(error) !== "ENOENT") this.#setAside(error);
    }
  }
  /** Changes made before the write begins share it. */
  save() {
    void this.flush();
  }
  /** Resolves when the records as they are now are on disk. A failure is reported, and never rejects. */
  flush() {
    if (!this.#loaded) return Promise.resolve();
    this.#next ??= this.#writes.run(() => this.#write());
    return this.#next;
  }
  async #write() {
    try {
      await mkdir4(dirname2(this.#path), { recursive: true, mode: 448 }).finally(() => {
        this.#next = void 0;
      });
      const content = { version: VERSION2, savedAt: Date.now(), tasks: this.#records.all };
      await writeWhole(this.#path, JSON.stringify(content, withoutWords));
      this.#link.solved("tasks");
    } catch (error) {
      this.#link.problem("tasks", hostLog.tasksNotSaved(this.#path, reasonOf(error)));
    }
  }
  #setAside(error) {
    const aside = `${this.#path}.unreadable`;
    try {
      renameSync(this.#path, aside);
      this.#link.warn((reason) => hostLog.tasksSetAside(aside, reason), error);
    } catch (renameError) {
      this.#loaded = false;
      this.#link.problem("tasks", hostLog.tasksNotSaved(this.#path, reasonOf(renameError)));
    }
  }
};

// src/host/task-records.ts
import { randomUUID as randomUUID5 } from "node:crypto";
var MAX_TASKS = 400;
var MAX_PER_TASK = 100;
function remember(list6, item) {
  if (!list6.includes(item) && list6.push(item) > MAX_PER_TASK) list6.shift();
}
var TaskRecords = class {
  /** Oldest first. */
  #byId = /* @__PURE__ */ new Map();
  #bySession = /* @__PURE__ */ new Map();
  #byPrompt = /* @__PURE__ */ new Map();
  #open = /* @__PURE__ */ new Set();
  /** By number. */
  #results = [];
  /** Starting from the clock keeps the numbers growing even if the file is lost. */
  #lastNumber = Date.now();
  get all() {
    return [...this.#byId.values()];
  }
  /** A queued task that joined another is found by its old id, which is its prompt's. */
  get(id2) {
    return this.#byId.get(id2) ?? this.#byPrompt.get(id2);
  }
  ofPrompt(requestId) {
    return this.#byPrompt.get(requestId);
  }
  prompt(requestId) {
    return this.#byPrompt.get(requestId)?.prompts.find((prompt) => prompt.requestId === requestId);
  }
  /** Oldest first. */
  in(sessionId) {
    return this.#bySession.get(sessionId) ?? [];
  }
  open() {
    return [...this.#open].sort((a, b) => a.startedAt - b.startedAt);
  }
  resultsAfter(number2) {
    return this.#results.slice(this.#results.findLastIndex((result) => result.number <= number2) + 1);
  }
  result(number2) {
    return this.#results.findLast((result) => result.number === number2);
  }
  /** A queued task, with one of our prompts or with none. */
  create(sessionId, startedAt, origin) {
    const prompt = "requestId" in origin ? origin : void 0;
    const task = {
      id: prompt?.requestId ?? randomUUID5(),
      sessionId,
      startedAt,
      owners: [],
      spoken: prompt?.spoken ?? false,
      typed: "typed" in origin && origin.typed,
      sentAt: "typed" in origin ? origin.sentAt : void 0,
      state: "queued",
      results: [],
      prompts: [],
      turns: [],
      spawned: [],
      awaits: []
    };
    this.#index(task);
    if (prompt) this.attach(task, prompt);
    this.#trim();
    return task;
  }
  /** Takes in the tasks of a file. */
  restore(tasks) {
    for (const task of tasks) {
      this.#index(task);
      this.#results.push(...task.results);
    }
    this.#results.sort((a, b) => a.number - b.number);
    this.#lastNumber = Math.max(this.#lastNumber, this.#results.at(-1)?.number ?? 0);
  }
  /** Moves a prompt into a task, whose owner its caller becomes. */
  attach(task, prompt) {
    if (this.#byPrompt.get(prompt.requestId) !== task) this.detach(prompt.requestId);
    this.#byPrompt.set(prompt.requestId, task);
    if (!task.prompts.includes(prompt)) task.prompts.push(prompt);
    if (prompt.caller !== void 0) remember(task.owners, prompt.caller);
  }
  /** Forgets a prompt, and the task if that was only waiting for it. */
  detach(requestId) {
    const task = this.#byPrompt.get(requestId);
    if (!task) return;
    this.#byPrompt.delete(requestId);
    task.prompts = task.prompts.filter((prompt) => prompt.requestId !== requestId);
    if (task.state === "queued" && task.prompts.length === 0) this.#delete(task);
  }
  setState(task, state) {
    task.state = state;
    task.settledAt = state === "settled" ? Date.now() : void 0;
    if (state === "settled") this.#open.delete(task);
    else this.#open.add(task);
  }
  addResult(task, fields2) {
    const result = { number: ++this.#lastNumber, taskId: task.id, sessionId: task.sessionId, ...fields2 };
    const [oldest] = task.results;
    remember(task.results, result);
    if (oldest && task.results[0] !== oldest) this.#results.splice(this.#results.indexOf(oldest), 1);
    this.#results.push(result);
    return result;
  }
  #index(task) {
    this.#byId.set(task.id, task);
    this.#bySession.set(task.sessionId, [...this.in(task.sessionId), task]);
    for (const { requestId } of task.prompts) this.#byPrompt.set(requestId, task);
    if (task.state !== "settled") this.#open.add(task);
  }
  /** A task that somebody owns may hold an answer that they have not heard, or a reminder of theirs. */
  #trim() {
    if (this.#byId.size <= MAX_TASKS) return;
    const settled = this.all.filter((task) => task.settledAt !== void 0);
    settled.sort((a, b) => (a.settledAt ?? 0) - (b.settledAt ?? 0));
    const older = settled.slice(0, -MAX_TASKS / 4);
    const victim = older.find((task) => task.owners.length === 0) ?? older.find((task) => !task.spoken) ?? older[0];
    if (victim) this.#delete(victim);
  }
  #delete(task) {
    this.#byId.delete(task.id);
    this.#open.delete(task);
    const others = this.in(task.sessionId).filter((other) => other !== task);
    if (others.length > 0) this.#bySession.set(task.sessionId, others);
    else this.#bySession.delete(task.sessionId);
    for (const { requestId } of task.prompts) this.#byPrompt.delete(requestId);
    if (task.results.length > 0) this.#results = this.#results.filter((result) => result.taskId !== task.id);
  }
};

// src/host/task-results.ts
var WITHOUT_TURN = { after: "prompt", seq: -1, left: asBackground([]) };
function unreadableResult(error) {
  return {
    ...WITHOUT_TURN,
    at: Date.now(),
    kind: "error",
    error: { code: "LOG_UNREADABLE", message: reasonOf(error).en }
  };
}
function afterOf(task, { cause, inputs }) {
  const isOwn = (input) => task.spawned.includes(input?.id ?? "") || task.prompts.some(({ requestId }) => requestId === input?.id);
  const report = inputs.find(({ kind: kind2, id: id2 = "" }) => kind2 !== "prompt" && task.awaits.includes(id2));
  const { kind = "other" } = (isOwn(cause) ? cause : report ?? cause) ?? {};
  return kind === "other" ? "prompt" : kind;
}
function goalEndOf({ phase, blockedReason, maxGoalRounds }) {
  if (blockedReason?.code === "round-limit") return { phase: "blocked", roundLimit: maxGoalRounds };
  return { phase: phase === "active" ? "paused" : phase, reason: blockedReason?.message };
}
function resultOfTurn(task, turn, pieces) {
  const { kind, error, seq } = outcomeOf(turn);
  const after2 = afterOf(task, turn);
  const isEmpty = !turn.stepped && turn.cause?.kind !== "prompt" && (kind === "blocked" || kind === "completed");
  if (isEmpty) return { awaits: task.awaits.filter((id2) => id2 !== turn.key) };
  const goesOn = (piece) => piece.kind === "goal" ? kind === "completed" : kind !== "interrupted" && !(piece.kind === "job" && piece.stopping);
  const left = pieces.filter(goesOn);
  const awaits = left.map(({ id: id2 }) => id2).filter((id2) => task.spawned.includes(id2));
  const goal = turn.end?.goal;
  const hadGoal = goal && task.spawned.includes(goal.id) && (task.awaits.includes(goal.id) || after2 === "goal");
  const isMidGoal = after2 === "goal" && awaits.includes(goal?.id ?? "");
  const isToldAlready = kind === "interrupted" && task.results.at(-1)?.kind === kind && (after2 === "subagent" || after2 === "job");
  if (isMidGoal || isToldAlready) return { awaits };
  const goalEnd = hadGoal && (goal.phase !== "active" || kind === "cancelled") ? goalEndOf(goal) : void 0;
  const at = turn.end?.time ?? Date.now();
  return { awaits, result: { turn: turn.key, at, after: after2, kind, error, seq, goalEnd, left: asBackground(left) } };
}
function resultOfEnd(task, fold, lost, isArchived) {
  if (!task.stop && lost.length === 0) return void 0;
  const last3 = fold.turns.findLast((turn) => turn.key === task.turns.at(-1));
  const isUntold = last3 !== void 0 && !task.results.some((result) => result.turn === last3.key);
  const { goal } = fold.work;
  const goalId = lost.find((id2) => id2.startsWith("goal-"));
  const hasGoal = goal !== void 0 && task.spawned.includes(goal.id);
  const isJob = task.results.at(-1)?.left.jobs.some((job) => lost.includes(job.id));
  const isChild = lost.some((id2) => fold.work.childLabels.has(id2));
  const background2 = goalId ? "goal" : isChild ? "subagent" : isJob ? "job" : "prompt";
  const base = { ...WITHOUT_TURN, at: Date.now(), after: isUntold ? afterOf(task, last3) : background2 };
  const words2 = isUntold ? { turn: last3.key, seq: last3.end?.seq ?? -1 } : {};
  if (task.stop || isArchived) {
    const goalEnd2 = hasGoal && goal.phase === "paused" ? goalEndOf(goal) : void 0;
    return { ...base, ...words2, kind: "cancelled", stoppedBy: task.stop?.by, goalEnd: goalEnd2 };
  }
  const isFromEarlierDsh = (fold.work.unfinished.get(goalId ?? "")?.startedAt ?? Infinity) < DSH_STARTED_AT;
  if (!goalId || lost.length > 1 || isFromEarlierDsh) return { ...base, kind: "interrupted" };
  const goalEnd = hasGoal ? goalEndOf(goal) : void 0;
  return { ...base, ...words2, kind: goalEnd && goalEnd.phase !== "paused" ? "completed" : "cancelled", goalEnd };
}

// src/host/task-tracker.ts
var TASK_EVENTS = /* @__PURE__ */ new Set([
  "agent/inbox/spliced",
  "goal/change",
  "job/registered",
  "job/settled",
  "step/start",
  "step/end",
  "subagent/catalog",
  "turn/end"
]);
var TaskTracker = class {
  events = new Listeners();
  /** A loaded session was compared with the records. */
  updated = new Listeners();
  #parts;
  #records;
  #openedAt = Date.now();
  /** By session, the seq from which turns have yet to be accounted for. */
  #cursors = /* @__PURE__ */ new Map();
  /** The task whose result a turn will be, and after it those whose work reported during the turn. */
  #tasksOfTurn = /* @__PURE__ */ new WeakMap();
  #due = /* @__PURE__ */ new Set();
  constructor(parts) {
    this.#parts = parts;
    this.#records = parts.records;
    const { folds, work } = parts;
    folds.changed.add((fold, event) => {
      if (!event || TASK_EVENTS.has(event.type)) this.#updateSoon(fold.header.id);
    });
    folds.unloaded.add((fold) => this.#update(fold, false));
    work.changed.add((sessionId) => this.#updateSoon(sessionId));
  }
  /** Does nothing for a session that is not loaded. */
  update(sessionId) {
    const fold = this.#parts.folds.current(sessionId);
    if (fold) this.#update(fold, true);
  }
  /** Finds out what became of the tasks that the file shows as open. */
  async recover() {
    for (const { sessionId } of this.#records.all) this.#showLastResult(sessionId);
    for (const sessionId of new Set(this.#records.open().map((task) => task.sessionId))) {
      const open = this.#open(sessionId).filter((task) => !this.#parts.isUnsent(task.id));
      const fold = await this.#parts.folds.get(sessionId).catch(unreadableResult);
      if (fold instanceof Fold) this.#update(fold, this.#parts.folds.live(sessionId) === fold);
      else if (!this.#parts.link.closed) for (const task of open) this.#settle(task, fold);
    }
  }
  /** Records the task of a speaker's prompt from before tasks were recorded. */
  async adopt(sessionId, requestId, caller) {
    const { folds, link } = this.#parts;
    const fold = await folds.get(sessionId).catch(unreadableResult);
    this.update(sessionId);
    if (link.closed || this.#records.ofPrompt(requestId)) return;
    const place = fold instanceof Fold ? fold.prompts.get(requestId) : void 0;
    const turn = typeof place === "object" ? place : void 0;
    const task = this.#records.create(sessionId, turn?.startedAt ?? Date.now(), {
      requestId,
      caller,
      spoken: true,
      waiting: true
    });
    if (!(fold instanceof Fold)) return this.#settle(task, fold);
    if (!place) return this.#settle(task, { ...WITHOUT_TURN, kind: "interrupted", at: Date.now() });
    const isLive = folds.live(sessionId) === fold;
    if (turn && (turn.end || !isLive)) this.#finish(fold, turn, this.#assign(fold, turn), false);
    this.#update(fold, isLive);
  }
  /** The task whose turn is open. */
  inTurn(sessionId) {
    const turn = this.#parts.folds.live(sessionId)?.openTurn;
    return turn && this.#tasksOfTurn.get(turn)?.[0];
  }
  /** The task that a steer would join. */
  running(sessionId) {
    const task = this.inTurn(sessionId) ?? this.#open(sessionId).findLast(({ state }) => state === "running");
    return task?.stop ? void 0 : task;
  }
  ownerOf(sessionId, pieceId) {
    return this.#records.in(sessionId).findLast((task) => task.spawned.includes(pieceId ?? ""));
  }
  /** Makes a task the one that a sub-agent, job, goal or reminder reports to. */
  give(task, pieceId) {
    const before = this.ownerOf(task.sessionId, pieceId);
    if (before === task) return;
    if (before) before.spawned = before.spawned.filter((id2) => id2 !== pieceId);
    remember(task.spawned, pieceId);
    this.#parts.file.save();
  }
  /** Ends the wait for a prompt that will not run. A steer gets a task of its own for that, to hold the result. */
  drop(requestId, stoppedBy) {
    const [joined2, prompt] = [this.#records.ofPrompt(requestId), this.#records.prompt(requestId)];
    if (!joined2 || !prompt?.waiting) return;
    prompt.waiting = false;
    const task = joined2.id === requestId ? joined2 : this.#records.create(joined2.sessionId, Date.now(), prompt);
    this.#settle(task, { ...WITHOUT_TURN, kind: "dropped", at: Date.now(), stoppedBy });
  }
  #open(sessionId) {
    return this.#records.in(sessionId).filter((task) => task.state !== "settled");
  }
  /** DSH ends a job and wakes its agent in one tick, so a look in between would find nothing at work. */
  #updateSoon(sessionId) {
    if (this.#due.has(sessionId)) return;
    this.#due.add(sessionId);
    queueMicrotask(this.#parts.link.guard(() => this.#due.delete(sessionId) && this.update(sessionId)));
  }
  #update(fold, isLive) {
    const { link, rows: rows2, work } = this.#parts;
    const { id: sessionId, origin } = fold.header;
    if (origin === "subagent" || link.closed) return;
    const inTurn = this.#readTurns(fold, isLive);
    const pieces = isLive ? work.in(fold) : [];
    const current = pieces.filter((piece) => !isOlderJob(piece, fold));
    const agent = isLive ? link.find("agents")?.get(sessionId) : void 0;
    const waking = isBusy(agent) ? [...agent.inbox.nextStep, ...agent.inbox.nextTurn].map(inputOf) : [];
    const atWork = /* @__PURE__ */ new Set([...inTurn, ...current.flatMap((piece) => this.#claim(sessionId, piece, inTurn[0]))]);
    this.#dropLostPrompts(fold, isLive);
    for (const task of this.#open(sessionId)) {
      const isExpecting = task.prompts.some((prompt) => prompt.waiting) || waking.some((input) => task.awaits.includes(input.id ?? ""));
      if (atWork.has(task) || isExpecting) continue;
      const lost = task.awaits.filter((id2) => !pieces.some((piece) => piece.id === id2));
      this.#settle(task, resultOfEnd(task, fold, lost, rows2.facts(sessionId)?.archived === true));
    }
    for (const task of atWork) this.#start(task);
    rows2.setRunning(sessionId, isBusy(agent) || atWork.size > 0);
    rows2.setLastOutcome(sessionId, lastOutcomeOf(fold, isLive));
    this.updated.emit(sessionId);
  }
  /** Accounts for the turns that have ended, and returns the tasks of the open one. */
  #readTurns(fold, isLive) {
    const { id: sessionId } = fold.header;
    const cursor = this.#cursors.get(sessionId) ?? this.#firstUnaccounted(fold, isLive);
    this.#cursors.set(sessionId, cursor);
    for (const turn of fold.turns.slice(fold.turns.findLastIndex(({ seq }) => seq < cursor) + 1)) {
      if (isLive && !turn.end) return turn.inputs.length > 0 || turn.stepped ? this.#assign(fold, turn) : [];
      this.#cursors.set(sessionId, turn.seq + 1);
      this.#finish(fold, turn, this.#assign(fold, turn), isLive && (turn.end?.time ?? 0) >= this.#openedAt);
    }
    return [];
  }
  #firstUnaccounted(fold, isLive) {
    const { savedAt } = this.#parts.file;
    const open = this.#open(fold.header.id).filter((task) => task.startedAt <= savedAt);
    const since = Math.max(savedAt, fold.header.createdAt, open.length > 0 ? 0 : DSH_STARTED_AT);
    const isAwaited = (turn) => open.some((task) => task.awaits.includes(turn.key));
    const first = fold.turns.find((turn) => turn.startedAt >= since || isAwaited(turn) || isLive && !turn.end);
    return first?.seq ?? fold.eventCount;
  }
  /** Called again as the turn goes on, since steers and reports can join it. */
  #assign(fold, turn) {
    const { id: sessionId } = fold.header;
    const tasks = this.#tasksOfTurn.get(turn) ?? [this.#causeOf(sessionId, turn)];
    this.#tasksOfTurn.set(turn, tasks);
    const [task] = tasks;
    for (const { kind, id: id2 } of turn.inputs) {
      if (id2 === void 0) continue;
      if (kind === "prompt") this.#takePrompt(task, id2);
      const reporter = this.ownerOf(sessionId, id2);
      if (reporter && reporter.state !== "settled" && !tasks.includes(reporter)) tasks.push(reporter);
    }
    for (const id2 of turn.reminders) this.give(task, id2);
    for (const each of tasks.filter(({ turns }) => !turns.includes(turn.key))) {
      if (each.stop) this.#settle(each, resultOfEnd(each, fold, [], false));
      remember(each.turns, turn.key);
      each.awaits.push(turn.key);
      this.#parts.file.save();
    }
    return tasks;
  }
  #causeOf(sessionId, { key, cause, startedAt }) {
    const known = this.#records.in(sessionId).find((task) => task.turns.includes(key));
    const create3 = (typed) => this.#records.create(sessionId, startedAt, { typed, sentAt: cause?.sentAt });
    if (known) return known;
    if (cause?.kind !== "prompt") return this.ownerOf(sessionId, cause?.id) ?? this.running(sessionId) ?? create3(false);
    if (cause.id === void 0) return cause.steers && this.running(sessionId) || create3(true);
    const prompt = { requestId: cause.id, spoken: false, waiting: true };
    return this.#records.ofPrompt(cause.id) ?? this.#records.create(sessionId, startedAt, prompt);
  }
  #takePrompt(task, requestId) {
    const prompt = this.#records.prompt(requestId) ?? { requestId, spoken: false, waiting: true };
    if (!prompt.waiting) return;
    prompt.waiting = false;
    this.#records.attach(task, prompt);
    this.#parts.file.save();
  }
  /** The task that a piece of live work keeps running. A finished child or goal belongs to whoever takes it up again. */
  #claim(sessionId, piece, inTurn) {
    if (piece.kind === "subagent" && piece.nested) return [];
    const owner = this.ownerOf(sessionId, piece.id);
    const isTakenUp = owner?.state === "settled" && piece.kind !== "job";
    const task = isTakenUp && inTurn || owner || inTurn || this.#records.create(sessionId, Date.now(), { typed: true });
    this.give(task, piece.id);
    if (task.state !== "running" && task !== inTurn) remember(task.awaits, piece.id);
    return [task];
  }
  /** What a turn that ended earlier left at work is read from the log, as it may have ended since. */
  #finish(fold, turn, tasks, isFresh) {
    const { id: sessionId } = fold.header;
    const [first] = tasks;
    const pieces = isFresh ? this.#parts.work.in(fold) : turn.end?.unfinished ?? [];
    for (const { id: id2, startedAt } of pieces) {
      if (startedAt >= turn.startedAt && !this.ownerOf(sessionId, id2)) this.give(first, id2);
    }
    for (const task of tasks) {
      this.#start(task);
      const relevant = pieces.filter(({ id: id2, kind }) => task.spawned.includes(id2) || isFresh && kind !== "job");
      const { result, awaits } = resultOfTurn(
        task,
        turn,
        relevant.filter((piece) => !isFresh || !isOlderJob(piece, fold))
      );
      task.awaits = awaits;
      const isNews = task === first || task.owners.some((owner) => !first.owners.includes(owner));
      if (result && isNews && !task.stop) this.#report(task, result);
    }
    this.#parts.file.save();
  }
  #dropLostPrompts(fold, isLive) {
    for (const { requestId, waiting: waiting2 } of this.#open(fold.header.id).flatMap((task) => task.prompts)) {
      const place = fold.prompts.get(requestId);
      if (waiting2 && !this.#parts.isUnsent(requestId) && !(isLive && place === "queued")) this.drop(requestId);
    }
  }
  #start(task) {
    if (task.state === "running") return;
    this.#records.setState(task, "running");
    this.#parts.file.save();
    this.events.emit({ type: "started", task });
  }
  #report(task, fields2) {
    const result = this.#records.addResult(task, fields2);
    this.#parts.file.save();
    this.#showLastResult(task.sessionId);
    const isAnswer = (result.kind === "completed" || result.kind === "max-tokens") && result.goalEnd?.phase !== "blocked";
    this.events.emit({ type: isAnswer ? "answered" : "failed", task, result });
  }
  #settle(task, result) {
    task.awaits = [];
    task.stop = void 0;
    for (const prompt of task.prompts) prompt.waiting = false;
    this.#records.setState(task, "settled");
    this.#parts.file.save();
    if (result) this.#report(task, result);
    this.events.emit({ type: "settled", task });
  }
  #showLastResult(sessionId) {
    for (const task of this.#records.in(sessionId)) {
      const { kind = "dropped", at = 0, goalEnd } = task.results.at(-1) ?? {};
      if (kind === "dropped") continue;
      this.#parts.rows.setLastOutcome(sessionId, { kind: goalEnd?.phase === "blocked" ? "blocked" : kind, at }, true);
    }
  }
};

// src/host/tasks.ts
async function startTask({ records, file, tracker, sender: sender2 }, prompt) {
  const { sessionId, requestId, from } = prompt;
  const record2 = { requestId, caller: from?.caller, spoken: from?.spoken ?? false, waiting: true };
  tracker.update(sessionId);
  const joined2 = prompt.mode === "steer" && tracker.running(sessionId);
  if (joined2) records.attach(joined2, record2);
  else records.create(sessionId, Date.now(), record2);
  const saved = file.flush();
  try {
    const turn = await sender2.send(prompt);
    if (from) await saved;
    return turn;
  } catch (error) {
    if (record2.waiting) records.detach(requestId);
    file.save();
    throw error;
  } finally {
    tracker.update(sessionId);
  }
}
function openTasks(parts, pending) {
  const { link, folds, work, records, file, tracker, sender: sender2 } = parts;
  const beforeTool = new Listeners();
  function latest(sessionId) {
    const tasks = records.in(sessionId);
    const lastAt = (task) => task.results.findLast(({ kind }) => kind !== "dropped")?.at ?? 0;
    return tracker.inTurn(sessionId) ?? tasks.findLast(({ state }) => state === "running") ?? tasks.find(({ state }) => state === "queued") ?? tasks.toSorted((a, b) => lastAt(a) - lastAt(b)).at(-1);
  }
  function addOwner(task, caller) {
    if (!task) return;
    remember(task.owners, caller);
    file.save();
  }
  pending.onOpened((request) => {
    tracker.update(request.sessionId);
    const task = latest(request.sessionId);
    if (task) tracker.events.emit({ type: "needs-person", task, request });
  });
  link.intercept("tools/pre-execute", async ({ agent }, next) => {
    const waits = [];
    if (agent) beforeTool.emit(work.rootOf(agent.id), waits);
    await Promise.all(waits).catch((error) => link.warn(hostLog.lostEvent, error));
    return next();
  });
  return {
    activity(sessionId) {
      const fold = folds.live(sessionId);
      const pieces = fold ? work.in(fold) : [];
      const older = pieces.filter((piece) => fold && isOlderJob(piece, fold));
      const current = pieces.filter((piece) => !older.includes(piece));
      return { ...asBackground(current), turn: fold?.openTurn !== void 0, olderJobs: jobsAmong(older) };
    },
    get: (id2) => records.get(id2),
    latest,
    ofPrompt: (requestId) => records.ofPrompt(requestId),
    open: () => records.open(),
    result: (number2) => records.result(number2),
    resultsAfter: (number2) => records.resultsAfter(number2),
    async outcome({ number: number2, sessionId, kind, error, seq }) {
      const key = records.result(number2)?.turn;
      const turn = key === void 0 ? void 0 : (await folds.get(sessionId)).turns.findLast((each) => each.key === key);
      return { text: "", toolCalls: [], ...turn && outcomeOf(turn), kind, error, seq };
    },
    claim: (sessionId, caller) => addOwner(latest(sessionId), caller),
    async adopt(sessionId, requestId, caller) {
      await tracker.adopt(sessionId, requestId, caller);
      addOwner(records.ofPrompt(requestId), caller);
      return records.ofPrompt(requestId);
    },
    stop: (sessionId, caller, options) => stopSession(parts, sessionId, caller, options?.olderJobs === true),
    async withdraw(sessionId, caller) {
      const last3 = sender2.waiting(sessionId).findLast(({ requestId }) => records.prompt(requestId)?.caller === caller);
      if (!last3) return void 0;
      tracker.drop(last3.requestId, caller);
      sender2.withdraw(sessionId, last3.requestId);
      return last3.text;
    },
    onEvent: (listener) => tracker.events.add(link.guard(listener)),
    beforeTool: (listener) => beforeTool.add(link.guard((sessionId, waits) => waits.push(listener(sessionId))))
  };
}

// src/host/tracked.ts
var NOTHING_SAID = { text: "", toolCalls: [] };
var TrackedTurn = class {
  /** The request id. */
  id;
  done;
  #resolve;
  #onUpdate;
  #turn;
  /** What the model has streamed of a message that is not logged yet. */
  #draft = { delta: "", reasoning: "" };
  constructor(id2, onUpdate) {
    const { promise, resolve: resolve2 } = Promise.withResolvers();
    this.id = id2;
    this.done = promise;
    this.#resolve = resolve2;
    this.#onUpdate = onUpdate;
  }
  get started() {
    return this.#turn !== void 0;
  }
  soFar() {
    const said = this.#turn?.said ?? NOTHING_SAID;
    const { delta, reasoning } = this.#draft;
    return { ...said, text: delta || said.text, reasoning: reasoning || said.reasoning, toolCalls: [...said.toolCalls] };
  }
  /** Takes in where the prompt is now, and the event that just came. True once its turn has ended. */
  advance(place, event) {
    if (typeof place !== "object") return false;
    this.#turn = place;
    if (event && typeof event.surfaceOp !== "object") this.#report(event);
    if (place.end) this.#resolve(outcomeOf(place));
    return place.end !== void 0;
  }
  stream({ type, text: text2 }, seq) {
    if (!this.#turn || !text2 || type !== "text-delta" && type !== "reasoning-delta") return;
    const part = type === "text-delta" ? "delta" : "reasoning";
    this.#draft[part] += text2;
    this.#onUpdate?.({ type: part, delta: text2, seq });
  }
  /** Ends the wait for a turn that will not end, or never begin. */
  abandon(kind) {
    this.#resolve({ ...this.soFar(), kind, seq: -1 });
  }
  #report(event) {
    const { seq } = event;
    switch (event.type) {
      case "assistant/chunk":
        this.stream(event.data.chunk, seq);
        break;
      case "llm/retry":
        this.#draft = { delta: "", reasoning: "" };
        break;
      case "assistant/message":
        this.#draft = { delta: "", reasoning: "" };
        if (event.data.usage) this.#onUpdate?.({ type: "usage", usage: addUsage(void 0, event.data.usage), seq });
        break;
      case "tool/call": {
        const { callId, name, arguments: args } = event.data;
        this.#onUpdate?.({ type: "tool_call", id: callId, name, arguments: args, seq });
        break;
      }
      case "tool/result": {
        const { message } = event.data;
        const { text: result, isError } = resultOf(message);
        this.#onUpdate?.({ type: "tool_result", id: message.source.callId, result, isError, seq });
      }
    }
  }
};

// src/host/turns.ts
var NAMED_ZONE = /^(UTC|(?!Etc\/Unknown)[A-Za-z][\w+.-]*(\/[\w+.-]+)+)$/;
var zone;
function timeZone() {
  if (zone) return zone;
  const clientTimeZone = new Intl.DateTimeFormat().resolvedOptions().timeZone;
  zone = NAMED_ZONE.test(clientTimeZone ?? "") ? { clientTimeZone } : {};
  return zone;
}
var queueOf = (agent) => agent ? [...agent.inbox.nextStep, ...agent.inbox.nextTurn] : [];
var PromptSender = class {
  #link;
  #folds;
  #models;
  #mute;
  /** By session. */
  #tracked = /* @__PURE__ */ new Map();
  /** By session, while prompts are on their way to DSH. */
  #sending = /* @__PURE__ */ new Map();
  /** Those prompts, by request id. */
  #unsent = /* @__PURE__ */ new Map();
  /** Tokens are listened to only while a turn is tracked, so that other agents stream at no cost. */
  #stopListening;
  constructor(link, folds, models2, mute) {
    this.#link = link;
    this.#folds = folds;
    this.#models = models2;
    this.#mute = mute;
    folds.changed.add((fold, event) => this.#advance(fold, event));
    folds.unloaded.add((fold) => this.#interrupt(fold.header.id));
    folds.cancelled.add((agent) => this.#drop(agent));
    link.on("agent/status", ({ agent, status: status2 }) => {
      if (status2 === "idle") queueMicrotask(link.guard(() => this.dropParked(agent)));
    });
    link.on("agent/created", ({ agent }) => this.#drop(agent, (requestId) => !this.#unsent.has(requestId)));
  }
  async send(prompt) {
    const { sessionId, requestId, text: text2, mode, images = [], plan: plan2, onUpdate } = prompt;
    const turn = new TrackedTurn(requestId, onUpdate && this.#link.guard(onUpdate));
    const pictures = images.map(({ mimeType, data }) => ({ type: "image", mediaType: mimeType, data }));
    const content = [{ type: "text", text: text2 }, ...pictures];
    const unsent = { prompt, turn, handedOver: false };
    const sending = this.#sending.get(sessionId) ?? new Serial();
    this.#sending.set(sessionId, sending);
    this.#unsent.set(requestId, unsent);
    const sent = sending.run(async () => {
      await this.#models.settled;
      if (!this.#unsent.has(requestId)) return;
      unsent.handedOver = true;
      this.#track(sessionId, turn);
      await this.#link.call("prompt", { sessionId, requestId: markOwn(requestId, plan2), mode, content, ...timeZone() });
    });
    const { idle } = sending;
    try {
      await sent;
      return turn;
    } catch (error) {
      this.#forget(sessionId, turn);
      throw error;
    } finally {
      this.#unsent.delete(requestId);
      if (sending.idle === idle) this.#sending.delete(sessionId);
    }
  }
  isUnsent(requestId) {
    return this.#unsent.has(requestId);
  }
  /** Our prompts that no turn has taken: those in DSH's queue, and then those on their way there. */
  waiting(sessionId) {
    const queued = queueOf(this.#link.get("agents").get(sessionId)).flatMap((message) => {
      const requestId = requestIdOf(message);
      return requestId ? { requestId, text: textOf(message.content) } : [];
    });
    const arrived = this.#folds.live(sessionId)?.prompts;
    const unsent = Array.from(this.#unsent.values(), ({ prompt }) => prompt);
    return [...queued, ...unsent.filter((prompt) => prompt.sessionId === sessionId && !arrived?.has(prompt.requestId))];
  }
  /** Takes back a waiting prompt at once, even while DSH is still loading its session. */
  withdraw(sessionId, requestId) {
    const agent = this.#link.get("agents").get(sessionId);
    if (agent && this.#drop(agent, (id2) => id2 === requestId).length > 0) return;
    const unsent = this.#unsent.get(requestId);
    this.#unsent.delete(requestId);
    unsent?.turn.abandon("dropped");
    if (unsent?.handedOver) this.#mute.add(requestId);
  }
  /** Left in an idle agent's queue, our prompts would run unasked ahead of the next one. */
  dropParked(agent) {
    if (agent.status !== "idle" || !queueOf(agent).some(requestIdOf)) return;
    if (this.#link.find("goals")?.get(agent)?.activation !== "armed") this.#drop(agent);
  }
  close() {
    for (const sessionId of this.#tracked.keys()) this.#interrupt(sessionId);
  }
  /** Takes our prompts out of the agent's queue. */
  #drop(agent, filter = () => true) {
    const messages = queueOf(agent).filter((message) => {
      const requestId = requestIdOf(message);
      return requestId !== void 0 && filter(requestId);
    });
    for (const { id: id2 } of messages) {
      this.#link.call("updateQueue", { sessionId: agent.id, itemId: id2, action: { kind: "remove" } }).catch((error) => this.#link.warn(hostLog.notWithdrawn, error));
    }
    return messages;
  }
  #advance(fold, event) {
    const { id: sessionId } = fold.header;
    for (const turn of this.#tracked.get(sessionId) ?? []) {
      const place = fold.prompts.get(turn.id);
      if (turn.advance(place, event)) this.#forget(sessionId, turn);
      if (place !== "dropped") continue;
      queueMicrotask(() => {
        if (fold.prompts.get(turn.id) !== "dropped") return;
        turn.abandon("dropped");
        this.#forget(sessionId, turn);
      });
    }
  }
  #interrupt(sessionId) {
    for (const turn of this.#tracked.get(sessionId) ?? []) turn.abandon("interrupted");
    this.#untrack(sessionId);
  }
  #track(sessionId, turn) {
    this.#tracked.set(sessionId, (this.#tracked.get(sessionId) ?? /* @__PURE__ */ new Set()).add(turn));
    if (this.#link.closed) return;
    this.#stopListening ??= this.#link.on("agent/assistant-stream", ({ agent, frame: { chunk } }) => {
      if (chunk) for (const each of this.#tracked.get(agent.id) ?? []) each.stream(chunk, agent.session.seq - 1);
    });
  }
  #forget(sessionId, turn) {
    const turns = this.#tracked.get(sessionId);
    if (turns?.delete(turn) && turns.size === 0) this.#untrack(sessionId);
  }
  #untrack(sessionId) {
    this.#tracked.delete(sessionId);
    if (this.#tracked.size > 0) return;
    this.#stopListening?.();
    this.#stopListening = void 0;
  }
};

// src/host/workspaces.ts
function missing(id2) {
  return new Failure("dshHasNoWorkspace", { reason: verbatim(id2) });
}
var WorkspaceMirror = class {
  #link;
  #rows;
  #writes = new Serial();
  #list = [];
  #homes = /* @__PURE__ */ new Map();
  #archived = /* @__PURE__ */ new Set();
  #due;
  constructor(link, rows2) {
    this.#link = link;
    this.#rows = rows2;
    link.on("domain/changed", ({ domain }) => {
      if (domain !== "workspace" || !link.find("workspaceRegistry")) return;
      this.#due ??= setImmediate(() => {
        this.#due = void 0;
        this.sync().catch((error) => link.warn(hostLog.workspacesStale, error));
      });
    });
  }
  list() {
    return this.#list;
  }
  /** The one archived last comes first. */
  archivedIds() {
    return [...this.#archived].reverse();
  }
  placeOf(sessionId) {
    return { workspaceId: this.#homes.get(sessionId), archived: this.#archived.has(sessionId) };
  }
  async sync() {
    const registry = this.#link.get("workspaceRegistry");
    const archived = new Set(registry.archivedSessionIds);
    const homes = /* @__PURE__ */ new Map();
    const moved = [...archived].filter((id2) => !this.#archived.delete(id2));
    this.#list = registry.list().map(({ id: id2, path: path2, title: title2, sessionIds, createdAt, updatedAt }) => {
      for (const sessionId of sessionIds) {
        homes.set(sessionId, id2);
        if (this.#homes.get(sessionId) === id2) this.#homes.delete(sessionId);
        else moved.push(sessionId);
      }
      return { id: id2, path: path2, title: title2, sessionIds: sessionIds.filter((each) => !archived.has(each)), createdAt, updatedAt };
    });
    const changed = [...moved, ...this.#archived, ...this.#homes.keys()];
    this.#homes = homes;
    this.#archived = archived;
    await inSlices(changed, (id2) => this.#rows.patch(id2, this.placeOf(id2)));
  }
  create(path2) {
    return this.#writes.run(async () => {
      const registry = this.#link.get("workspaceRegistry");
      const refuse = refuseAs("dshRefusedFolder");
      const existing = await registry.resolveByPath(path2).catch(refuse);
      const { id: id2 } = existing ?? await registry.create(path2).catch(refuse);
      return { workspace: await this.#fresh(id2), created: !existing };
    });
  }
  rename(id2, title2) {
    return this.#writes.run(async () => {
      const registry = this.#link.get("workspaceRegistry");
      const workspace = registry.get(id2);
      if (!workspace) throw missing(id2);
      if (title2 !== workspace.title && registry.list().some((other) => other.title === title2)) {
        throw new Failure("workspaceTitleTaken", { title: title2 });
      }
      await workspace.setTitle(title2);
      return this.#fresh(id2);
    });
  }
  delete(id2) {
    return this.#writes.run(async () => {
      if (!await this.#link.get("workspaceRegistry").delete(id2)) throw missing(id2);
      await this.sync();
    });
  }
  close() {
    clearImmediate(this.#due);
  }
  async #fresh(id2) {
    await this.sync();
    const workspace = this.#list.find((each) => each.id === id2);
    if (!workspace) throw missing(id2);
    return workspace;
  }
};

// src/host/index.ts
var CLOSE_WAIT_MS2 = 2e3;
function openHost(ctx, options) {
  const { log, homeDir, claim, spokenBriefs = () => true } = options;
  const link = new Link(ctx, log);
  const folds = new Folds(link);
  const rows2 = new Rows();
  const workspaces2 = new WorkspaceMirror(link, rows2);
  const index = { link, folds, rows: rows2, workspaces: workspaces2, titles: new Titles(link, folds, rows2) };
  const indexer = new Indexer(index, new RowCache(link, homeDir, () => claim?.held !== false));
  const models2 = new ModelService(link);
  const mute = new Mute(link);
  const sender2 = new PromptSender(link, folds, models2, mute);
  const work = new Work(link, folds);
  const records = new TaskRecords();
  const file = new TaskFile(link, records, homeDir);
  const tracked = { link, folds, rows: rows2, work, records, file };
  const tracker = new TaskTracker({ ...tracked, isUnsent: (requestId) => sender2.isUnsent(requestId) });
  const taskParts = { ...tracked, tracker, sender: sender2, mute };
  const pending = new OpenRequests(link, folds, work, tracker);
  const credentials = new Credentials(link);
  const ready = Promise.withResolvers();
  briefSpokenTurns(taskParts, spokenBriefs);
  planWhenAsked(taskParts);
  async function catchUp() {
    work.followLoaded();
    for (const agent of link.get("agents").list()) sender2.dropParked(agent);
    await Promise.all([folds.followLoaded(), workspaces2.sync()]);
    const cutOff = records.open().map(({ sessionId }) => sessionId);
    await Promise.all([indexer.start(), tracker.recover()]);
    await indexer.readLogs(cutOff);
  }
  function attach(name, adapt) {
    return ctx.inject([name], (child) => {
      child.effect(() => {
        const detached = new AbortController();
        const detach = link.attach(adapt(child.get(name), detached.signal));
        catchUp().catch((error) => link.problem("list", hostLog.notListed(reasonOf(error)))).finally(ready.resolve);
        return () => {
          detached.abort();
          detach();
        };
      });
    });
  }
  async function takeOverTasks() {
    if (link.closed) return;
    file.load();
    if (link.adapter) await tracker.recover();
    file.save();
  }
  if (claim?.held === false) claim.acquired.then(takeOverTasks).catch((error) => link.warn(hostLog.lostEvent, error));
  else file.load();
  const fibers = [
    ctx.inject(["credentials"], () => void credentials.read()),
    attach("sessionController", controllerAdapter),
    attach("apiProxy", (api, detached) => proxyAdapter(api, detached, { link, folds, pending }))
  ];
  void Promise.allSettled([link.find("loader")?.await(), ...fibers]).then(async () => {
    await Promise.allSettled(fibers.map((fiber) => fiber.await()));
    link.markStarted();
    if (!link.adapter) ready.resolve();
  });
  return {
    ready: ready.promise,
    get home() {
      return link.get("dshHomePath")();
    },
    cwd: process.cwd(),
    workspaces: workspaces2,
    sessions: openSessions({ ...index, ...taskParts, indexer, models: models2 }),
    turns: {
      start: (prompt) => startTask(taskParts, prompt),
      async latest(sessionId) {
        const { turns } = await folds.get(sessionId);
        const turn = turns.findLast(({ end }) => end || !folds.live(sessionId));
        return turn && outcomeOf(turn);
      }
    },
    tasks: openTasks(taskParts, pending),
    details: openDetails(taskParts),
    controls: openControls(taskParts, workspaces2),
    pending,
    models: models2,
    settings: openSettings2(link),
    check: () => void link.check(),
    problems: () => link.problems(),
    onCredentials: (listener) => credentials.onChange(listener),
    async close() {
      link.close();
      workspaces2.close();
      sender2.close();
      ready.resolve();
      const stopping2 = [...fibers.map((fiber) => fiber.dispose()), indexer.close(), file.idle, models2.settled];
      await within(Promise.allSettled(stopping2), CLOSE_WAIT_MS2);
    }
  };
}

// src/messages/plugin.ts
var secondDsh = text(
  "另一个 DSH 正在用同一个数据目录，设备由它连接，这里不连接设备，也不保存对话和任务记录。它退出后这里会自动接手。",
  "Another DSH is using the same data folder and has the devices. This one dials none and saves no dialogues or tasks, and takes over when the other stops."
);
var logs = {
  homeUnlocked: (cause) => text(
    `没能锁住数据目录（${cause}），同时开两个 DSH 会互相抢设备。`,
    `The data folder could not be locked (${cause}), so two DSHs at once would fight over the devices.`
  ),
  dialoguesUnreadable: (cause, aside) => text(
    `读不了对话记录（${cause}），当前会话从头记起，听过的回答可能再提一次。回答都还在 DSH 里。原文件在 ${aside}。`,
    `The dialogue state is unreadable (${cause}), so current sessions start afresh and answers may be announced again. They are all still in DSH. The file is now ${aside}.`
  ),
  dialoguesUnsaved: (cause, file) => text(
    `没能保存对话记录（${cause}），重启后会忘记当前会话和听过什么。请检查磁盘空间和 ${file} 的权限。`,
    `Could not save the dialogue state (${cause}), so a restart forgets the current session and what was heard. Check the disk space and the rights on ${file}.`
  ),
  earlierPromptUnread: (cause) => text(
    `更新前有一个回答还没听，现在读不了它的记录：${cause.zh}`,
    `An answer was unheard before the update, and its log cannot be read now: ${cause.en}`
  )
};

// src/notify/index.ts
import { isDeepStrictEqual } from "node:util";

// src/notify/http.ts
import { once } from "node:events";
import { request as requestPlain } from "node:http";
var MAX_ANSWER_CHARS = 65536;
async function proxyAgent(url, signal) {
  const { getProxyForUrl } = await import("proxy-from-env");
  const proxy = getProxyForUrl(url.href);
  if (!/^https?:/i.test(proxy)) return void 0;
  const { HttpsProxyAgent } = await import("https-proxy-agent");
  return new HttpsProxyAgent(proxy, { signal });
}
async function post(url, headers, body, signal) {
  const request = url.protocol === "https:" ? (await import("node:https")).request : requestPlain;
  const agent = await proxyAgent(url, signal) ?? false;
  const sent = request(url, { method: "POST", headers, agent, signal }).end(body);
  sent.on("error", () => {
  });
  const [response] = await once(sent, "response", { signal });
  let text2 = "";
  for await (const chunk of response.setEncoding("utf8")) {
    text2 += chunk;
    if (text2.length > MAX_ANSWER_CHARS) break;
  }
  return { status: response.statusCode ?? 0, headers: response.headers, body: text2 };
}

// src/notify/channels.ts
var TIMEOUT_MS = 1e4;
var MINUTE_MS = 6e4;
var MIN_GAP_MS = 250;
var MAX_QUOTED_CHARS = 300;
function buildRequest(channel, message) {
  const { url, body, headers } = SERVICES[serviceType(channel)].post(message, new URL(channel.url), channel);
  const ours = { "content-type": "application/json; charset=utf-8", "user-agent": `${PRODUCT.name}/${PRODUCT.version}` };
  return {
    url,
    headers: { ...ours, ...headers, ...channel.headers },
    body: typeof body === "string" ? body : JSON.stringify(body)
  };
}
function fits(channel, message) {
  return Buffer.byteLength(buildRequest(channel, message).body) <= SERVICES[serviceType(channel)].maxBytes;
}
function parseAnswer({ body }) {
  try {
    const parsed = JSON.parse(body);
    return isRecord(parsed) ? parsed : {};
  } catch {
    return {};
  }
}
function redactFor({ url, secret, headers, body = "" }, text2) {
  const inHeaders = Object.entries(headers).flatMap(([name, value]) => secretsInPair(name, value));
  return createRedactor([...secretsInWebhook(url), certain(secret), ...inHeaders, ...secretsInText(body)]).redact(text2);
}
function judge(channel, reply) {
  const service = SERVICES[serviceType(channel)];
  const { status: status2, headers, body } = reply;
  const fields2 = parseAnswer(reply);
  const readable = Object.keys(fields2).length > 0 ? JSON.stringify(fields2) : body;
  const answer3 = brief(`HTTP ${status2} ${redactFor(channel, readable)}`, MAX_QUOTED_CHARS);
  if (status2 < 300 && service.accepted(fields2)) return { answer: answer3 };
  if (status2 >= 300 && status2 < 400) return { answer: answer3, error: failures.redirected(status2) };
  const pauseMs = Number(headers["retry-after"]) * 1e3 || service.pauseMs?.(fields2) || 0;
  return { answer: answer3, error: failures.refused(answer3), pauseMs, refused: status2 < 500 && status2 !== 429 && !pauseMs };
}
var ChannelClient = class {
  /** By address, since two channels may be one robot. Oldest first. */
  #sentAt = /* @__PURE__ */ new Map();
  #closing = new AbortController();
  /** When the rate limit allows the next message. */
  readyAt(channel) {
    const times = this.#sentAt.get(channel.url) ?? [];
    const oldestThatCounts = times.at(-SERVICES[serviceType(channel)].perMinute) ?? 0;
    return Math.max(oldestThatCounts + MINUTE_MS, (times.at(-1) ?? 0) + MIN_GAP_MS);
  }
  /** The channel must be free of mistakes. Never rejects. */
  async send(channel, message) {
    const now3 = Date.now();
    const recent = this.#sentAt.get(channel.url)?.filter((time) => time > now3 - MINUTE_MS) ?? [];
    this.#sentAt.set(channel.url, [...recent, now3]);
    const timeout = AbortSignal.timeout(TIMEOUT_MS);
    try {
      const { url, headers, body } = buildRequest(channel, message);
      return judge(channel, await post(url, headers, body, AbortSignal.any([timeout, this.#closing.signal])));
    } catch (error) {
      const cause = redactFor(channel, systemCode(error));
      return { error: timeout.aborted ? failures.noAnswer(TIMEOUT_MS / 1e3) : failures.unreachable(cause) };
    }
  }
  /** Ends the requests that are under way. */
  close() {
    this.#closing.abort();
  }
};

// src/notify/dispatcher.ts
var GATHER_MS = 500;
var KEEP_MS = 36e5;
var FIRST_RETRY_MS = 2e3;
var LONGEST_RETRY_MS = 6e4;
var REFUSALS_WITH_GIST = 6;
var Dispatcher = class {
  #options;
  #progress = /* @__PURE__ */ new Map();
  #timer;
  #closed = false;
  constructor(options) {
    this.#options = options;
  }
  /** Sends what is due, and sets the timer for the rest. Call it after any change that could make something due. */
  run() {
    clearTimeout(this.#timer);
    const { outbox, isStale } = this.#options;
    if (this.#closed || outbox.notices.length === 0) return;
    outbox.remove(outbox.notices.filter(isStale));
    const destinations = this.#options.destinations();
    for (const id2 of new Set(outbox.notices.flatMap(({ to }) => to))) {
      if (!destinations.some((destination) => destination.id === id2)) this.#expire({ id: id2, keepMs: KEEP_MS });
    }
    const next = Math.min(...destinations.map((destination) => this.#advance(destination)));
    if (outbox.notices.length === 0) return;
    this.#timer = setTimeout(() => this.run(), Math.min(next - Date.now(), LONGEST_RETRY_MS));
  }
  /** Records how a message went, whether it held notices or was a test. */
  record(id2, { error, pauseMs = 0 }) {
    const progress = this.#progressOf(id2);
    const now3 = Date.now();
    progress.failures = error ? progress.failures + 1 : 0;
    progress.retryAt = error ? now3 + Math.min(FIRST_RETRY_MS * 2 ** (progress.failures - 1), LONGEST_RETRY_MS) : 0;
    progress.pausedUntil = now3 + pauseMs;
    Object.assign(progress.history, error ? { lastError: error, lastErrorAt: now3 } : { lastSentAt: now3 });
  }
  /** After its settings have changed, a destination's past says nothing about it. */
  forget(id2) {
    Object.assign(this.#progressOf(id2), { failures: 0, retryAt: 0, pausedUntil: 0, history: {} });
  }
  status(id2) {
    const { failures: failures2, retryAt, pausedUntil, history: history3 } = this.#progressOf(id2);
    const waiting2 = this.#options.outbox.waitingFor(id2).length;
    const failing = failures2 > 0;
    return { waiting: waiting2, failing, ...history3, retryAt: failing && waiting2 ? Math.max(retryAt, pausedUntil) : void 0 };
  }
  /** Resolves when the messages under way have been recorded. */
  async close() {
    this.#closed = true;
    clearTimeout(this.#timer);
    await Promise.all([...this.#progress.values()].map(({ sending }) => sending));
  }
  #progressOf(id2) {
    const progress = this.#progress.get(id2) ?? {
      failures: 0,
      retryAt: 0,
      pausedUntil: 0,
      tried: /* @__PURE__ */ new WeakMap(),
      history: {}
    };
    this.#progress.set(id2, progress);
    return progress;
  }
  #expire({ id: id2, keepMs, name }) {
    const { outbox, log } = this.#options;
    const expired = outbox.waitingFor(id2).filter(({ dueAt }) => dueAt + keepMs < Date.now());
    outbox.remove(expired, id2);
    if (name && expired.length > 0) log.add("error", problems.gaveUp(name, expired.length));
  }
  /** Starts a message if one is due. Returns when to look again. */
  #advance(destination) {
    const { outbox, isHeld } = this.#options;
    const progress = this.#progressOf(destination.id);
    if (progress.sending) return Infinity;
    this.#expire(destination);
    if (!destination.isThere()) return Infinity;
    const { tried, retryAt, pausedUntil } = progress;
    const waiting2 = outbox.waitingFor(destination.id).filter((notice) => !isHeld(notice));
    const firstDue = Math.min(...waiting2.map((notice) => tried.has(notice) ? retryAt : notice.dueAt + GATHER_MS));
    const sendAt = Math.max(firstDue, pausedUntil, destination.readyAt());
    if (sendAt > Date.now()) return sendAt;
    const due = waiting2.filter(({ dueAt }) => dueAt <= Date.now());
    const batch = due.every((notice) => tried.has(notice)) ? due : due.filter((notice) => !tried.get(notice)?.refused);
    progress.sending = this.#send(destination, batch).finally(() => {
      progress.sending = void 0;
      this.run();
    });
    return Infinity;
  }
  async #send(destination, notices) {
    const { outbox, log } = this.#options;
    const { id: id2, name } = destination;
    const progress = this.#progressOf(id2);
    const isFiltered = progress.failures >= REFUSALS_WITH_GIST && notices.some((notice) => progress.tried.get(notice)?.refused);
    const { holds: holds2, ...attempt } = await destination.send(notices, !isFiltered).catch((error) => {
      log.add("error", problems.unexpected(causeOf(error)));
      return { holds: notices, error: causeOf(error) };
    });
    if (holds2.length === 0) return;
    if (name && attempt.error && progress.failures === 0) log.add("warn", problems.failing(name, attempt.error));
    this.record(id2, attempt);
    if (!attempt.error) return outbox.remove(holds2, id2);
    for (const notice of notices) progress.tried.set(notice, holds2.includes(notice) ? attempt : {});
  }
};

// src/notify/wording.ts
import { basename } from "node:path";

// src/voice/escalation.ts
var ESCALATION = /^escalate sandbox to ([\w-]+): ?/;

// src/voice/paging.ts
var SENTENCE_END = /(?:[。！？…]|[!?](?![\w=&.])|(?<!^ ?\d{1,3}|\b(?:e\.g|i\.e|vs|cf|approx|mrs?|dr))\.(?=["'”’)]*(?:\s|$)))[。！？!?…”’」』）》"')]*\s*|\n\s*/gim;
var PAUSES = [
  SENTENCE_END,
  /(?:[；，、：—]|[;,:–](?=\s))\s*/g,
  /\s+/g,
  new RegExp("[^\\w.#+*%-](?=\\w)|\\w(?=\\p{sc=Han})|\\p{sc=Han}(?=\\p{sc=Han})", "gu")
];
var LOOKAHEAD = 2;
var graphemes;
function cutPage(text2, from, limits) {
  const room = fittingEnd(text2, from, limits) - from;
  if (from + room >= text2.length) return text2.length;
  const window = text2.slice(from, from + room + LOOKAHEAD);
  graphemes ??= new Intl.Segmenter();
  const segments = graphemes.segment(window);
  const graphemeStart = (offset) => segments.containing(offset)?.index ?? offset;
  for (const pause of PAUSES) {
    const end = [...window.matchAll(pause)].map((found) => found.index + (found.index + found[0].length > room ? found[0].trimEnd() : found[0]).length).findLast((end2) => end2 <= room && end2 >= room / 2 && graphemeStart(end2) === end2);
    if (end) return from + end;
  }
  return from + (graphemeStart(room) || room);
}
function fittingEnd(text2, from, { maxChars, maxBytes }) {
  if (text2.length - from <= maxChars && Buffer.byteLength(JSON.stringify(text2.slice(from))) - 2 <= maxBytes)
    return text2.length;
  let end = from;
  let bytes = 0;
  for (const char of text2.slice(from)) {
    bytes += Buffer.byteLength(JSON.stringify(char)) - 2;
    if (end > from && (bytes > maxBytes || end + char.length - from > maxChars)) break;
    end += char.length;
  }
  return end;
}

// src/voice/speech.ts
import { stripVTControlCharacters } from "node:util";

// src/messages/speech.ts
var lines = (count) => count === 1 ? "1 line" : `${count} lines`;
var SPEECH = {
  stop: text("。", "."),
  comma: text("，", ", "),
  listNumber: (number2) => text(`${number2}、`, `${number2}: `),
  done: text("已完成：", "Done: "),
  notDone: text("未完成：", "Not done: "),
  cell: (column, value) => text(`${column}：${value}`, `${column}: ${value}`),
  alert: text("注意：", "Note:"),
  struckStart: text("（已划掉：", "(crossed out: "),
  struckEnd: text("）", ")"),
  image: text("（图片）", "(an image)"),
  describedImage: (description) => text(`（图片：${description}）`, `(image: ${description})`),
  link: (host) => text(`${host} 的链接`, `a link to ${host}`),
  fileLine: (file, line) => text(`${file} 第 ${line} 行`, `${file} line ${line}`),
  longString: text("（一长串字符）", "(a long string)"),
  skippedOutput: (count) => text(`（略过 ${count} 行代码或输出）`, `(${lines(count)} of code or output skipped)`),
  skippedCode: (count, language) => text(`（略过 ${count} 行 ${language} 代码）`, `(${lines(count)} of ${language} code skipped)`)
};
var MARKS = {
  yes: text("是", "yes"),
  no: text("否", "no"),
  warning: text("注意", "warning"),
  inProgress: text("进行中", "in progress"),
  unsure: text("不确定", "unsure"),
  red: text("红", "red"),
  yellow: text("黄", "yellow"),
  green: text("绿", "green"),
  stars: (count) => text(`${count} 星`, count === 1 ? "1 star" : `${count} stars`),
  crossInSentence: text("（打叉）", "(cross mark)"),
  checkInSentence: text("（打勾）", "(check mark)"),
  warningInSentence: text("（注意）", "(warning)"),
  inProgressInSentence: text("（进行中）", "(in progress)")
};

// src/voice/speech/chunks.ts
var CHUNK = 2e3;
var LINE = { maxChars: 1e3, maxBytes: Number.POSITIVE_INFINITY };
var FENCE = /^([ \t>]{0,40}(?:(?:[-*+]|\d{1,9}[.)]) +)?)(`{3,}(?=[^`]*$)|~{3,}(?=[^~]*$))\s*([\w#+-]{0,20})/;
var TABLE_RULE = /^(?=.*\|)(?=.*-)[\s|:-]+$/;
var DEEP_NESTING = /^(?:[ \t]*(?:>|[-*+] |\d{1,9}[.)] )){8,}/;
var FOOTNOTE = /^ {0,3}\[\^([^\]\s]+)\]:\s*/;
function* piecesOf(text2) {
  for (let from = 0; from < text2.length; ) {
    const end = text2.length - from > LINE.maxChars ? cutPage(text2, from, LINE) : text2.length;
    yield text2.slice(from, end);
    from = end;
  }
}
var Chunker = class {
  /** The names of the footnotes that were defined. */
  footnotes = /* @__PURE__ */ new Set();
  #code;
  #chunks = [];
  #chunk = "";
  #size = 0;
  #previous = "";
  #fence;
  /** The first two lines of the table in progress, which its next chunk needs again. */
  #tableHead = "";
  /** The chunk began inside a list item, whose indentation would now read as code. */
  #orphaned = false;
  constructor(code) {
    this.#code = code;
  }
  add(line) {
    const fence = this.#fence;
    const quoted2 = fence?.prefix.includes(">");
    if (fence && (!quoted2 || line.trimStart().startsWith(">"))) {
      const bare = (quoted2 ? line.replace(/^[\s>]+/, "") : line).trim();
      if (bare.startsWith(fence.marker) && /^(?:`+|~+)$/.test(bare)) this.#closeFence();
      else fence.lines.push(bare);
      return;
    }
    this.#closeFence();
    const [, prefix = "", marker, language = ""] = FENCE.exec(line) ?? [];
    const footnote = FOOTNOTE.exec(line)?.[1];
    if (footnote) this.footnotes.add(footnote);
    if (marker) this.#fence = { marker, prefix, language, lines: [] };
    else this.#append(line.replace(DEEP_NESTING, "").replace(FOOTNOTE, ""));
  }
  finish() {
    this.#closeFence();
    return [...this.#chunks, this.#chunk];
  }
  #closeFence() {
    if (!this.#fence) return;
    const { prefix, lines: lines3, language } = this.#fence;
    this.#fence = void 0;
    for (const part of ["", prefix + this.#code.hold(lines3, language), ""]) this.#append(part);
  }
  #append(line) {
    const indented = /^\s/.test(line);
    const startsBlock = this.#previous.trim() === "" && line !== "" && !indented;
    const isRule = TABLE_RULE.test(line);
    if (line.trim() === "") this.#tableHead = "";
    this.#size += Math.max(line.length + 1, this.#tableHead.length / 8);
    if (this.#size > (startsBlock ? CHUNK / 2 : isRule ? CHUNK * 2 : CHUNK)) {
      this.#chunks.push(this.#chunk);
      this.#chunk = this.#tableHead;
      this.#size = line.length;
      this.#orphaned = true;
    }
    if (line !== "" && !indented) this.#orphaned = false;
    this.#chunk += `${this.#orphaned ? line.trimStart() : line}
`;
    if (isRule && this.#previous.includes("|")) this.#tableHead = `${this.#previous}
${line}
`;
    this.#previous = line;
  }
};

// src/voice/speech/code.ts
var SHORT_OUTPUT = 120;
var SHORT_SOURCE = 50;
var OUTPUT = /^(?:|text|txt|plain|plaintext|log|output|console)$/i;
var BLANK_OR_RULE = /^[\s=_*─━-]*$/;
var MARKER = "";
var CodeBlocks = class {
  #blocks = [];
  /** Returns the block's placeholder. */
  hold(lines3, language = "") {
    const count = this.#blocks.push({ lines: lines3.filter((line) => !BLANK_OR_RULE.test(line)), language });
    return `${MARKER}${count - 1}${MARKER}`;
  }
  /** Whether any block is too long to be read unasked. */
  get hasLong() {
    return !this.#blocks.every(isShort);
  }
  /** Whether the line holds anything but placeholders. */
  static hasProse(line) {
    return line.split(MARKER).some((part, at) => at % 2 === 0 && part.trim() !== "");
  }
  /** The line with its blocks put back: long ones are read as written if `whole`, and otherwise only announced. */
  *restore(line, shortener, whole) {
    for (const [at, part] of line.split(MARKER).entries()) {
      const block = at % 2 === 1 ? this.#blocks[Number(part)] : void 0;
      if (!block) yield part;
      else if (whole) yield* block.lines;
      else if (isShort(block)) yield* block.lines.map((code) => shortener.shorten(code));
      else if (OUTPUT.test(block.language)) yield SPEECH.skippedOutput(block.lines.length)[shortener.language];
      else yield SPEECH.skippedCode(block.lines.length, block.language)[shortener.language];
    }
  }
};
function isShort({ lines: lines3, language }) {
  const limit = OUTPUT.test(language) ? SHORT_OUTPUT : SHORT_SOURCE;
  return lines3.length <= limit && lines3.join("").replace(/\s+/g, " ").length <= limit;
}

// src/voice/speech/html.ts
var BLOCKS = /^(?:p|div|br|hr|h[1-6]|[uod]l|li|d[dt]|table|thead|tbody|tr|details|summary|blockquote|section|center)$/;
var INLINES = /^(?:a|b|i|u|em|strong|span|code|kbd|mark|small|sub|ins|font|abbr|picture|source)$/;
var TAG = /<(\/?)([a-z][a-z\d]*)(?:\s[^<>]*)?\/?>/g;
function announceImage(language, description = "") {
  return (description ? SPEECH.describedImage(description) : SPEECH.image)[language];
}
function speakHtml(html, language, context) {
  return html.replace(/<!--.*?-->|<(script|style)\b.*?<\/\1>/gs, "").replace(TAG, (tag, closing, name) => {
    if (name === "img") return announceImage(language, /\balt=["']([^"']*)/.exec(tag)?.[1]);
    if (context && !/^[bh]r$/.test(name) && !context.includes(`</${name}>`)) return tag;
    if (/^(?:del|s|strike)$/.test(name)) return (closing ? SPEECH.struckEnd : SPEECH.struckStart)[language];
    if (/^t[dh]$/.test(name)) return closing ? SPEECH.comma[language] : "";
    if (name === "sup") return closing ? "" : "^";
    if (BLOCKS.test(name)) return "\n";
    return INLINES.test(name) ? "" : tag;
  });
}

// src/voice/speech/paths.ts
var LINE_NUMBER = "(?::\\d+(?:[:-]\\d+)?)?";
var START = "(?!(?<=\\p{sc=Han})/(?![\\w.-]+/))(?<![\\w./\\\\~@-])(?:[a-zA-Z]:|file://)?[\\w.~@-]*";
var CHINESE_NAME = "\\p{sc=Han}[\\p{sc=Han}\\w-]{0,40}(?: [\\p{sc=Han}\\d]{1,8})?(?<![到至和与为成在或及])";
var LATIN_NAME = "[\\w.@\\[\\]-]+(?:(?<!\\.\\w+) [A-Z\\(][\\w\\(\\)-]*){0,3}";
var NAME = `(?:${CHINESE_NAME}|${LATIN_NAME})`;
var FILE_IN_SENTENCE = `${START}(?:[/\\\\]${NAME}){0,20}?[/\\\\](?:${CHINESE_NAME}|[\\w.@\\[\\]-]*(?:(?<=[/\\\\][A-Z][\\w -]*) [A-Z][\\w-]*){0,3})\\.[a-zA-Z]\\w{0,9}(?![\\w/\\\\-]|\\.\\w)`;
var PLAIN_PATH = `${START}(?:[/\\\\][\\w.@\\[\\]-]+){2,}`;
var PATH = new RegExp(`(?:${FILE_IN_SENTENCE}|${PLAIN_PATH})${LINE_NUMBER}`, "gu");
var LONE_PATH = /^(?!.*:\/\/)[^\s/\\]*[/\\][^*?|<>"=]+$/;
var COMMAND = /\.\w+ |\bbin\/\S+ | [-/~.&]| [a-z]:|^\.\/[^/]+ /i;
var REMOVING = /\b(?:rm|rmdir|del|Remove-Item)(?: +-[\w-]+)* +$/;
var SHORT_FILE = 16;
var SHORT_FOLDER = 24;
var ON_DISK = /^(?:~|[a-z]:|file:|\/(?:home|Users(?=\/)|root|tmp|var|opt|srv|mnt|Volumes)\/)/;
var SOURCE_FILE = /\w\.(?:[jt]sx?|json|md|py)$/;
var FileNames = class {
  #pathsByName = /* @__PURE__ */ new Map();
  #language;
  constructor(language) {
    this.#language = language;
  }
  inSentence(text2) {
    return text2.replace(
      PATH,
      (path2, at) => REMOVING.test(text2.slice(Math.max(0, at - 40), at)) ? path2 : this.#name(path2)
    );
  }
  /** Backticks show where a path begins and ends, whatever it holds. */
  inCode(code) {
    return LONE_PATH.test(code) && !COMMAND.test(code) && /[^!-~]/.test(code) ? this.#name(code) : code;
  }
  /** Dates, "read/write/delete" and routes such as /api/v1/users are not files, and stay. */
  #name(located) {
    const [, path2 = "", line, stop = ""] = /^(.*?)(?::(\d+(?:-\d+)?)(?::\d+)?)?(\.*)$/s.exec(located) ?? [];
    const parts = path2.split(/[/\\]/).filter(Boolean);
    const name = parts.at(-1) ?? "";
    const onDisk2 = ON_DISK.test(path2.replace(/^[A-Z]:/, "c:"));
    const isFile = /\.[a-z]\w{0,9}$/i.test(name) && !parts.slice(0, -1).some((part) => SOURCE_FILE.test(part));
    const isDeep = /^[/.]/.test(path2) && parts.length > 3 && !/^\/(?:api|v\d)\//.test(path2);
    const isShort3 = /^(?!\/)[!-~]*$/.test(path2) && path2.length <= SHORT_FILE;
    if (!onDisk2 && (isFile ? isShort3 : !isDeep || path2.length <= SHORT_FOLDER)) return located;
    const first = this.#pathsByName.get(name) ?? path2;
    this.#pathsByName.set(name, first);
    const isSame = first.endsWith(path2) || path2.endsWith(first);
    const spoken3 = isSame && (isFile || parts.length <= 3) ? name : parts.slice(-2).join("/");
    return (line ? SPEECH.fileLine(spoken3, line)[this.#language] : spoken3) + stop;
  }
};

// src/voice/speech/words.ts
var URL_PATTERN = /\b(?:https?|wss?|ftp):\/\/(?:[^\s/@]{1,200}@)?([\w.:[\]-]*[\w\]])(?:[/?#][\w\-.~:/?#@!$&*+,;=%]*(?<![.,;:!?]))?/gi;
var UUID = /\b([\da-f]{8})(?:-[\da-f]{4}){3}-[\da-f]{12}\b/gi;
var HASH = /\b(?=\d*[a-f])(?=[a-f]*\d)([\da-f]{7})[\da-f]{9,}\b/gi;
var ENCODED = /(?<![\w+/])(?=[a-z+/]*\d)(?=[\d+/]*[a-z])[a-z\d+/]{80,}=*/gi;
var EMOJI = new RegExp("(?![©®™↔])\\p{Extended_Pictographic}|[\\p{Emoji_Modifier}\\p{Regional_Indicator}✓✗✘]|\\u200d|\\ufe0f|\\u20e3|[\\u{e0020}-\\u{e007f}]", "gu");
var LONE_MARKS = [
  [/[✅✔✓☑👍]/u, MARKS.yes],
  [/[❌❎✖✗✘🚫👎]/u, MARKS.no],
  [/[⚠❗]/u, MARKS.warning],
  [/[⏳⌛🚧🔄]/u, MARKS.inProgress],
  [/❓/u, MARKS.unsure],
  [/🔴/u, MARKS.red],
  [/🟡/u, MARKS.yellow],
  [/🟢/u, MARKS.green]
];
var ENTITIES = new Map(
  Object.entries({
    ...{ amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", nbsp: " ", ensp: " ", emsp: " ", middot: "·", bull: "·" },
    ...{ ndash: "–", mdash: "—", hellip: "…", lsquo: "‘", rsquo: "’", ldquo: "“", rdquo: "”", laquo: "«", raquo: "»" },
    ...{ times: "×", divide: "÷", plusmn: "±", minus: "-", le: "≤", ge: "≥", ne: "≠", asymp: "≈", deg: "°" },
    ...{ larr: "←", rarr: "→", copy: "©", reg: "®", trade: "™", yen: "¥", euro: "€", pound: "£", check: "✓" }
  })
);
function decodeEntities(text2) {
  return text2.replace(/&(?:#(\d{1,7}|x[\da-f]{1,6})|([a-z]+));/gi, (entity, number2, name = "") => {
    if (!number2) return ENTITIES.get(name) ?? entity;
    const code = Number(`0${number2}`);
    return code > 1114111 ? entity : code < 32 ? " " : String.fromCodePoint(code).toWellFormed();
  });
}
var Shortener = class {
  language;
  fileNames;
  constructor(language) {
    this.language = language;
    this.fileNames = new FileNames(language);
  }
  shorten(text2) {
    const linked = withoutEmoji(text2, this.language).replace(
      URL_PATTERN,
      (url, host) => /\/\/.*[/?#]./.test(url) ? SPEECH.link(host)[this.language] : host
    );
    return this.fileNames.inSentence(linked).replace(UUID, "$1").replace(HASH, "$1").replace(ENCODED, SPEECH.longString[this.language]);
  }
};
function withoutEmoji(text2, language) {
  return text2.replace(new RegExp("(?<=^\\s?|[:：]\\s?)(?:\\p{So}\\ufe0f?)+(?=\\s?(?:$|[，。；,;]))", "gu"), (marks) => {
    const stars = marks.match(/[⭐★]/g)?.length;
    const meaning = stars ? MARKS.stars(stars) : LONE_MARKS.find(([mark]) => mark.test(marks))?.[1];
    return meaning?.[language] ?? marks;
  }).replace(/[✅✔✓]/gu, (tick) => /[❌❎✖✗✘]/u.test(text2) ? MARKS.checkInSentence[language] : tick).replace(/(?<=\S ?)⚠\ufe0f?$/gmu, MARKS.warningInSentence[language]).replace(/[❌❎✖✗✘]/gu, MARKS.crossInSentence[language]).replace(/(?<=\S )[✅✔✓]\ufe0f?$/gmu, MARKS.checkInSentence[language]).replace(/[⏳⌛🚧]/gu, MARKS.inProgressInSentence[language]).replace(/➡/gu, "→").replace(EMOJI, "");
}

// src/voice/speech/inline.ts
var STRAY_BOLD = /(?<![\w/)*])\*{2,3}(?![/*])|(?<![/*])\*{2,3}(?![\w/(*])/g;
function isLiteral({ type, raw }, before, after2) {
  if (type === "del") return !raw.startsWith("~~");
  if (raw.startsWith("_")) return /^__[a-z_]+__$/.test(raw);
  if (type === "strong" && new RegExp("\\p{sc=Han}", "u").test(raw)) return false;
  if (/[\w/)\]]$/.test(before) && (type === "em" || /^[\w/(]/.test(after2))) return true;
  if (/^\*+[./]/.test(raw) && /^[\w./]/.test(after2)) return true;
  return type === "em" && raw.length <= 4 && new RegExp("^\\p{sc=Han}{2}$", "u").test(before.slice(-1) + after2.slice(0, 1));
}
function speakInline(tokens, source, shortener, footnotes) {
  const { language } = shortener;
  const inner = (children) => speakInline(children, source, shortener, footnotes);
  const struck = (text2) => SPEECH.struckStart[language] + text2 + SPEECH.struckEnd[language];
  const pairedBold = source.split("**").length % 2 === 1;
  const speak = (token, at) => {
    switch (token.type) {
      case "em":
      case "strong":
      case "del": {
        const text2 = inner(token.tokens);
        if (!isLiteral(token, tokens[at - 1]?.raw ?? "", tokens[at + 1]?.raw ?? "")) {
          return token.type === "del" ? struck(text2) : text2;
        }
        const mark = token.raw.slice(0, token.type === "strong" ? 2 : 1);
        return mark + text2 + mark;
      }
      case "codespan":
        return shortener.fileNames.inCode(token.text);
      case "link":
        if (/\w$/.test(tokens[at - 1]?.raw ?? "") && !/[/.#]/.test(token.href)) return token.raw;
        return inner(token.tokens) || token.href;
      case "image":
        return announceImage(language, token.text);
      case "html":
        return speakHtml(token.raw, language, source);
      case "br":
        return "\n";
      case "escape":
        return /\\[^\s\\]+$/.test(tokens[at - 1]?.raw ?? "") ? token.raw : token.text;
      default:
        return decodeEntities(pairedBold ? token.raw.replace(STRAY_BOLD, "") : token.raw).replace(/\[\^([^\]\s]+)\]/g, (mark, name) => /^\d+$/.test(name) || footnotes.has(name) ? "" : mark).replace(/~~([^~]+)~~/g, (_, text2) => struck(text2)).replace(/^\[!(?:note|tip|important|warning|caution)\]/i, SPEECH.alert[language]);
    }
  };
  return tokens.map(speak).join("");
}

// src/voice/speech/lead.ts
var LONGEST_OPENING = 150;
var MOST_SENTENCES = 3;
var SHORTEST_OPENING = 8;
var LONGEST_AFTER_QUESTION = 60;
var WINDOW = 2e3;
var QUESTION = /[?？][”’」』）》"')]*\s*$/;
function lengthOf(text2) {
  const chinese = text2.match(new RegExp("\\p{sc=Han}", "gu"))?.length ?? 0;
  return chinese + (text2.length - chinese) / 3;
}
function sentencesIn(text2) {
  const ends = [...text2.matchAll(SENTENCE_END)].map((found) => found.index + found[0].length);
  return [0, ...ends].map((start2, at) => text2.slice(start2, ends[at])).filter(Boolean);
}
function openingOf(speech) {
  const [first = "", ...others] = sentencesIn(speech.slice(0, WINDOW));
  if (lengthOf(first) > LONGEST_OPENING) {
    const maxChars = Math.floor(first.length * LONGEST_OPENING / lengthOf(first));
    return first.slice(0, cutPage(first, 0, { maxChars, maxBytes: Number.POSITIVE_INFINITY }));
  }
  let opening = first;
  for (const sentence of others.slice(0, MOST_SENTENCES - 1)) {
    const paragraphEnded = /[^:：]\n\s*$/.test(opening) && lengthOf(opening) >= SHORTEST_OPENING;
    const introducesMore = /[:：]\s*$/.test(sentence);
    if (paragraphEnded || introducesMore || lengthOf(opening + sentence) > LONGEST_OPENING) break;
    opening += sentence;
  }
  return opening;
}
function closingOf(rest) {
  const sentences = sentencesIn(rest.slice(-WINDOW));
  const from = (at2) => sentences.slice(at2).join("");
  let at = sentences.findLastIndex((sentence) => QUESTION.test(sentence));
  if (at < 0 || lengthOf(from(at + 1)) > LONGEST_AFTER_QUESTION) return "";
  while (QUESTION.test(sentences[at - 1] ?? "") && lengthOf(from(at - 1)) <= LONGEST_OPENING) at--;
  return from(at);
}
function leadOf(speech) {
  const opening = openingOf(speech);
  const rest = speech.slice(opening.length);
  const closing = closingOf(rest);
  return {
    opening: opening.trim(),
    ...closing && { closingQuestion: closing.trim() },
    restFrom: closing === rest ? speech.length : opening.length
  };
}

// src/voice/speech.ts
async function toSpeech(markdown, { language = "zh", fullCode } = {}) {
  const shortener = new Shortener(language);
  const { lines: lines3, code, hasProse } = await speakProse(markdown, shortener);
  const restored = function* () {
    for (const line of lines3) yield* code.restore(line, shortener, fullCode || !hasProse);
  };
  const sentences = [];
  await inSlices(restored(), (raw) => {
    const line = raw.replace(/\s+/g, " ").trim();
    if (line !== "") sentences.push(withStop(line, language));
  });
  return sentences.join("\n").replace(/(?<=[!-~])\n/g, "\n ");
}
async function skipsCode(markdown) {
  const { code, hasProse } = await speakProse(markdown, new Shortener("en"));
  return hasProse && code.hasLong;
}
async function speakProse(markdown, shortener) {
  const { Lexer, Tokenizer } = await import("marked");
  const tokenizer = new Tokenizer();
  tokenizer.url = () => void 0;
  const lexer = new Lexer({ gfm: true, tokenizer });
  const code = new CodeBlocks();
  const chunker = new Chunker(code);
  await inSlices(linesOf(markdown), (line) => chunker.add(stripVTControlCharacters(line).replace(/[^\P{Cc}\t]/gu, " ")));
  const blocks = [];
  await inSlices(chunker.finish(), (chunk) => blocks.push(...lexer.blockTokens(chunk, [])));
  const { language } = shortener;
  const holdPre = (pre) => `
${code.hold(decodeEntities(pre.replace(/<[^<>]*>/g, "")).split("\n"))}
`;
  const voice = {
    language,
    code,
    inline: (text2) => [...piecesOf(text2.replace(/<sup>\[\^?\d+\]<\/sup>/g, ""))].map((piece) => shortener.shorten(speakInline(lexer.inlineTokens(piece), piece, shortener, chunker.footnotes))).join(""),
    html: (markup) => shortener.shorten(decodeEntities(speakHtml(markup.replace(/<pre\b.*?<\/pre>/gs, holdPre), language)))
  };
  const lines3 = [];
  await inSlices(speakBlocks(blocks, voice), (block) => lines3.push(...block.split("\n")));
  return { lines: lines3, code, hasProse: lines3.some(CodeBlocks.hasProse) };
}
function* linesOf(markdown) {
  for (const [, line = ""] of markdown.matchAll(/\ufeff?([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    if (line === "") yield line;
    else yield* piecesOf(line);
  }
}
function withStop(line, language) {
  if (/[。！？；：….!?;:][”’"'）)]?$/.test(line)) return line;
  return line.replace(/[，、,]$/, "") + SPEECH.stop[language];
}
function* speakBlocks(tokens, voice) {
  const { language, code, inline, html } = voice;
  for (const token of tokens) {
    switch (token.type) {
      case "heading":
      case "paragraph":
      case "text":
        yield inline(token.text);
        break;
      case "code":
        yield code.hold(token.text.split("\n"));
        break;
      case "blockquote":
        yield* speakBlocks(token.tokens, voice);
        break;
      case "list":
        for (const [at, item] of token.items.entries()) {
          const number2 = token.ordered ? SPEECH.listNumber(Number(token.start) + at)[language] : "";
          const state = item.task ? (item.checked ? SPEECH.done : SPEECH.notDone)[language] : "";
          const text2 = [...speakBlocks(item.tokens, voice)].join("\n").trimStart();
          yield number2 + state + (item.task ? text2.replace(/^\[[ x]\] /i, "") : text2);
        }
        break;
      case "table":
        yield* speakTable(token, voice);
        break;
      case "html":
        yield inline(html(token.raw).replace(/^[ \t]*(?:#{1,6}|[-*]) /gm, ""));
        break;
      case "def":
        if (!/^(?:[a-z]+:|[./#])/i.test(token.href)) yield html(token.raw);
    }
  }
}
function* speakTable({ raw }, { inline, language }) {
  const comma = SPEECH.comma[language];
  const cellsOf = (row) => row.replace(/`[^`]*`/g, (code) => code.replace(/\\?\|/g, "\\|")).replace(/^\s*\|/, "").split(/(?<!\\)\|/).map((cell) => inline(cell.replaceAll("\\|", "|").trim()).trim().replaceAll("\n", comma));
  const [header = "", , ...rows2] = raw.trim().split("\n");
  const names = cellsOf(header);
  if (rows2.length === 0) yield names.filter(Boolean).join(comma);
  for (const row of rows2) {
    const cells = cellsOf(row).map((text2, at) => text2 && names[at] ? SPEECH.cell(names[at], text2)[language] : text2);
    yield cells.filter(Boolean).join(comma);
  }
}

// src/notify/wording.ts
var MAX_NAME_CHARS = 60;
var MAX_GIST_CHARS = 240;
var URGENCY = ["approval", "question", "failed", "finished"];
var UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}]/gu;
async function gistOf({ config }, markdown) {
  const { language } = config.current;
  const { opening, closingQuestion = "" } = leadOf(await toSpeech(config.redactContent(markdown), { language }));
  const question = brief(closingQuestion, MAX_GIST_CHARS / 2);
  const last3 = [...opening.matchAll(SENTENCE_END)][question ? 0 : 1];
  const sentences = last3 ? opening.slice(0, last3.index + last3[0].length) : opening;
  return `${brief(sentences, MAX_GIST_CHARS - question.length - 2)} ${question}`;
}
async function describeRequest(parts, request) {
  const { language } = parts.config.current;
  if (request.kind === "approval") {
    const reason = request.reason?.replace(ESCALATION, "");
    return { headline: "approval", gist: gists.approval(request.command ?? request.toolName, reason)[language] };
  }
  const [first] = request.questions;
  const kind = first?.intent?.kind;
  if (kind === "plan-review") return { headline: "plan", gist: await gistOf(parts, first?.detail ?? "") };
  const gist = gists.question(first?.question ?? "", request.questions.length)[language];
  return { headline: kind === "approval" ? "approval" : "question", gist };
}
async function readGist(parts, result) {
  try {
    return await gistOf(parts, (await parts.host.tasks.outcome(result)).text);
  } catch (error) {
    parts.log.add("warn", problems.noGist(causeOf(error)));
    return "";
  }
}
async function describeResult(parts, result) {
  const { kind, goalEnd, error } = result;
  const { config } = parts;
  if (error) {
    const cause = causeOfTurn({ ...error, message: config.redactContent(error.message) });
    return { headline: kind, gist: gists.error(error.code, cause)[config.current.language] };
  }
  if (kind !== "completed") return { headline: kind, gist: kind === "max-tokens" ? await readGist(parts, result) : "" };
  if (goalEnd && goalEnd.phase !== "complete") {
    const gist2 = goalEnd.reason ?? await readGist(parts, result);
    return { headline: goalEnd.phase === "blocked" ? "goalBlocked" : "goalPaused", gist: gist2 };
  }
  const gist = await readGist(parts, result);
  const { jobs, olderJobs } = parts.host.tasks.activity(result.sessionId);
  const jobRuns = [...jobs, ...olderJobs].some(({ id: id2 }) => result.left.jobs.some((job) => job.id === id2));
  return { headline: jobRuns ? "jobRuns" : "completed", gist };
}
function findSubject(host, { subject, sessionId }) {
  if (!host.sessions.get(sessionId) && host.sessions.archived().some(({ id: id2 }) => id2 === sessionId)) return void 0;
  return typeof subject === "number" ? host.tasks.result(subject) : host.pending.list().find(({ id: id2 }) => id2 === subject);
}
async function describeOne(parts, notice) {
  const { config, host } = parts;
  const { language } = config.current;
  const subject = findSubject(host, notice);
  if (!subject) return [];
  const content = await ("number" in subject ? describeResult(parts, subject) : describeRequest(parts, subject));
  const session = host.sessions.get(notice.sessionId);
  const workspace = host.workspaces.list().find(({ id: id2 }) => id2 === session?.workspaceId);
  const tidy2 = (words2, chars) => brief(config.redactContent(words2).replace(UNPRINTABLE, " "), chars).toWellFormed();
  return [
    {
      notice,
      workspace: tidy2(workspace?.title ?? basename(session?.cwd ?? ""), MAX_NAME_CHARS),
      title: tidy2(session?.title || UNTITLED[language], MAX_NAME_CHARS),
      headline: content.headline,
      gist: tidy2(content.gist, MAX_GIST_CHARS)
    }
  ];
}
async function describe2(parts, notices) {
  const described = await Promise.all(notices.map((notice) => describeOne(parts, notice)));
  const current = described.flat().filter(({ notice }) => findSubject(parts.host, notice));
  return current.sort((a, b) => URGENCY.indexOf(a.notice.event) - URGENCY.indexOf(b.notice.event));
}
function compose(notices, language, withGist) {
  const [first] = notices;
  const { workspace, title: title2, notice } = first;
  const about = { event: notice.event, title: title2, workspace, sessionId: notice.sessionId };
  const line = (one) => headline(one.headline, one.title, one.workspace)[language];
  if (notices.length === 1) return { ...about, heading: line(first), detail: withGist ? first.gist : "" };
  const lines3 = notices.flatMap((one) => withGist && one.gist ? [line(one), one.gist] : [line(one)]);
  return { ...about, heading: several(notices.length)[language], detail: lines3.join("\n") };
}

// src/notify/destinations.ts
var PAGE_KEEP_MS = 3e5;
var MAX_SPOKEN = 3;
var destinationId = (channel) => `channel:${channel.id}`;
function sender(parts, send) {
  return async (notices, withGist) => {
    const described = (await parts.describe(notices)).filter(({ notice }) => notice.to.length > 0);
    return described.length > 0 ? send(described, withGist) : { holds: [] };
  };
}
function fitMessage(channel, notices, { current }) {
  const whole = compose(notices, current.language, channel.gist);
  if (fits(channel, whole)) return { message: whole, taken: notices };
  let count = 1;
  const titles = (length) => compose(notices.slice(0, length), current.language, false);
  while (count < notices.length && fits(channel, titles(count + 1))) count++;
  return { message: titles(count), taken: notices.slice(0, count) };
}
function channelDestination(parts, channel) {
  return {
    id: destinationId(channel),
    on: channel.on,
    typedTasks: channel.browser,
    keepMs: KEEP_MS,
    name: nameOf(channel),
    isThere: () => true,
    readyAt: () => parts.client.readyAt(channel),
    send: sender(parts, async (notices, withGist) => {
      const { message, taken } = fitMessage({ ...channel, gist: channel.gist && withGist }, notices, parts.config);
      return { ...await parts.client.send(channel, message), holds: taken.map(({ notice }) => notice) };
    })
  };
}
function pageDestinations(parts) {
  const { notifyInPage: mode, language } = parts.config.current;
  const inTab = (id2, able, order) => ({
    id: `page:${id2}`,
    on: ["finished", "failed", "question", "approval"],
    typedTasks: false,
    keepMs: PAGE_KEEP_MS,
    isThere: () => parts.tabs.has(able),
    readyAt: () => 0,
    send: sender(parts, async (notices) => ({
      holds: notices.map(({ notice }) => notice),
      error: await parts.tabs.order(order(notices), able) === "done" ? void 0 : failures.noTab
    }))
  });
  const desktop = inTab(
    "desktop",
    (tab) => tab.desktop,
    (notices) => ({ type: "desktop", message: compose(notices, language, true) })
  );
  const speech = inTab(
    "speech",
    (tab) => tab.speaks.includes(language),
    (notices) => ({ type: "speak", text: spoken(notices.slice(0, MAX_SPOKEN), notices.length - MAX_SPOKEN)[language] })
  );
  return { speak: [desktop, { ...speech, readyAt: parts.silentUntil }], silent: [desktop], off: [] }[mode];
}
function listDestinations(parts) {
  const { enabled, notify: notify2 } = parts.config.current;
  if (!enabled) return [];
  const usable = notify2.filter((channel) => channel.on.length > 0 && !findMistake(channel));
  return [...usable.map((channel) => channelDestination(parts, channel)), ...pageDestinations(parts)];
}

// src/notify/outbox.ts
import { mkdir as mkdir5, readFile as readFile3, rename as rename2 } from "node:fs/promises";
import { dirname as dirname3, join as join10 } from "node:path";
var VERSION3 = 1;
var MAX_FOLLOWED = 200;
function parseState(json) {
  const { version, lastResult, followed, notices } = JSON.parse(json);
  const isNotice = (notice) => isRecord(notice) && Array.isArray(notice.to) && Number.isFinite(notice.dueAt);
  const sound = Number.isFinite(lastResult) && Array.isArray(followed) && notices?.every?.(isNotice);
  if (version !== VERSION3 || !sound) throw new Error("unknown format");
  return { lastResult, followed, notices };
}
var Outbox = class {
  #file;
  #log;
  #writes = new Serial();
  #state = { lastResult: 0, followed: [], notices: [] };
  #writeQueued = false;
  /** Why the last write failed. The outbox goes on in memory, and the next change tries again. */
  problem;
  constructor(homeDir, log) {
    this.#file = join10(homeDir, "notices.json");
    this.#log = log;
  }
  /** Never rejects. A file that cannot be read is moved aside. */
  async load() {
    try {
      this.#state = parseState(await readFile3(this.#file, "utf8"));
    } catch (error) {
      if (systemCode(error) === "ENOENT") return;
      const aside = `${this.#file}.unreadable-${Date.now()}`;
      this.#log.add("warn", problems.unreadable(messageOf(error), aside));
      await rename2(this.#file, aside).catch((cause) => this.#reportNotSaved(cause));
    }
  }
  get lastResult() {
    return this.#state.lastResult;
  }
  set lastResult(lastResult) {
    this.#change({ lastResult });
  }
  /** Oldest first. */
  get notices() {
    return this.#state.notices;
  }
  waitingFor(destination) {
    return this.notices.filter((notice) => notice.to.includes(destination));
  }
  add(notice) {
    this.#change({ notices: [...this.notices, notice] });
  }
  /** Takes notices away from one destination, or from all. */
  remove(notices, destination) {
    if (notices.length === 0) return;
    for (const notice of notices) notice.to = destination ? notice.to.filter((id2) => id2 !== destination) : [];
    this.#change({ notices: this.notices.filter((notice) => notice.to.length > 0) });
  }
  isFollowed(id2) {
    return this.#state.followed.includes(id2);
  }
  setFollowed(id2, on) {
    if (on === this.isFollowed(id2)) return;
    const { followed } = this.#state;
    this.#change({ followed: on ? [...followed, id2].slice(-MAX_FOLLOWED) : followed.filter((other) => other !== id2) });
  }
  async flush() {
    if (this.problem) this.#change({});
    await this.#writes.idle;
  }
  #change(part) {
    this.#state = { ...this.#state, ...part };
    if (this.#writeQueued) return;
    this.#writeQueued = true;
    this.#writes.run(() => this.#write()).catch((error) => this.#reportNotSaved(error));
  }
  async #write() {
    this.#writeQueued = false;
    await mkdir5(dirname3(this.#file), { recursive: true, mode: 448 });
    await writeWhole(this.#file, `${JSON.stringify({ version: VERSION3, ...this.#state })}
`);
    this.problem = void 0;
  }
  #reportNotSaved(error) {
    const problem = problems.notSaved(messageOf(error), this.#file);
    if (!this.problem) this.#log.add("warn", problem);
    this.problem = problem;
  }
};

// src/notify/rules.ts
var WATCHED_MS = 6e4;
var hasAgentsAtWork = ({ left }) => left.subagents.length > 0 || left.goal !== void 0;
function eventOfResult(result) {
  if (result.stoppedBy || result.kind === "cancelled") return void 0;
  if (result.kind !== "completed" || result.goalEnd && result.goalEnd.phase !== "complete") return "failed";
  return hasAgentsAtWork(result) ? void 0 : "finished";
}
function eventOfRequest(request) {
  const isApproval = request.kind === "approval" || request.questions.some(({ intent }) => intent?.kind === "approval");
  return isApproval ? "approval" : "question";
}
var Rules = class {
  #outbox;
  #destinations;
  constructor(outbox, destinations) {
    this.#outbox = outbox;
    this.#destinations = destinations;
  }
  onResult(task, result) {
    const { sessionId, number: subject } = result;
    const wanted = this.#isWanted(task) || this.#outbox.isFollowed(sessionId);
    this.#outbox.setFollowed(sessionId, wanted && result.kind === "completed" && hasAgentsAtWork(result));
    const event = eventOfResult(result);
    const ranLong = task.typed && result.at - task.startedAt > WATCHED_MS;
    if (event && (wanted || ranLong)) this.#add({ event, sessionId, subject, dueAt: Date.now() }, wanted);
  }
  /** `open` are the session's open tasks. Any of them may be the one that asks, or be queued behind it. */
  onRequest(task, request, open) {
    const wanted = [task, ...open].some((each) => this.#isWanted(each));
    if (!wanted && !task.typed) return;
    const dueAt = Math.max(Date.now(), wanted ? 0 : task.startedAt + WATCHED_MS);
    this.#add({ event: eventOfRequest(request), sessionId: request.sessionId, subject: request.id, dueAt }, wanted);
  }
  /** A speaker that steers a task is promised a notice, like one that starts it. */
  #isWanted(task) {
    return task.spoken || task.prompts.some(({ spoken: spoken3 }) => spoken3) || this.#outbox.isFollowed(task.id);
  }
  #add(notice, wanted) {
    const takers = this.#destinations().filter(
      ({ on, typedTasks }) => on.includes(notice.event) && (wanted || typedTasks)
    );
    if (takers.length > 0) this.#outbox.add({ ...notice, to: takers.map(({ id: id2 }) => id2) });
  }
};

// src/notify/tabs.ts
var POLL_MS = 25e3;
var REPLY_MS = 6e3;
var Tabs = class {
  #tabs = /* @__PURE__ */ new Map();
  #orders = new Serial();
  #config;
  #onReport;
  /** It is given again at each poll until the tab reports it, since a tab may have given up the poll that carried it. */
  #underWay;
  /** From the clock, so that a reply to an order from before a restart matches none. */
  #lastId = Date.now();
  constructor(config, onReport) {
    this.#config = config;
    this.#onReport = onReport;
  }
  async poll(report, signal) {
    this.#forgetClosed();
    const known = this.#tabs.get(report.tab);
    known?.answer?.();
    const { promise, resolve: resolve2 } = Promise.withResolvers();
    const usedAt = Date.now() - report.idleMs;
    const tab = { report, usedAt, openUntil: Infinity, answer: resolve2 };
    this.#tabs.set(report.tab, tab);
    const { id: id2, ok } = report.done ?? {};
    if (id2 === this.#underWay?.order.id) this.#finish(ok ? "done" : ok === false ? "unable" : "no-tab");
    this.#onReport();
    if (known && !this.#orderFor(report.tab)) await within(promise, POLL_MS, signal);
    Object.assign(tab, { answer: void 0, openUntil: signal.aborted ? 0 : Date.now() + REPLY_MS });
    const { notifyInPage: mode, language } = this.#config.current;
    return { mode, language, order: this.#orderFor(report.tab) };
  }
  has(filter) {
    return this.#lastUsed(filter) !== void 0;
  }
  /** Gives an order to the tab that was used last among those that pass the filter. */
  order(order, filter = () => true) {
    return this.#orders.run(async () => {
      const tab = this.#lastUsed(filter);
      if (!tab) return "no-tab";
      const { promise, resolve: resolve2 } = Promise.withResolvers();
      this.#underWay = { tab: tab.report.tab, order: { ...order, id: ++this.#lastId }, finish: resolve2 };
      tab.answer?.();
      if (await within(promise, REPLY_MS) === LATE) this.#finish("no-tab");
      return promise;
    });
  }
  /** Ends every poll, so that the tabs learn the settings as they are now. */
  answerAll() {
    for (const tab of this.#tabs.values()) tab.answer?.();
  }
  close() {
    this.answerAll();
    this.#tabs.clear();
    this.#finish("no-tab");
  }
  #orderFor(tab) {
    return this.#underWay?.tab === tab ? this.#underWay.order : void 0;
  }
  #finish(outcome) {
    this.#underWay?.finish(outcome);
    this.#underWay = void 0;
  }
  #forgetClosed() {
    for (const [id2, tab] of this.#tabs) if (tab.openUntil < Date.now()) this.#tabs.delete(id2);
  }
  #lastUsed(filter) {
    this.#forgetClosed();
    return [...this.#tabs.values()].filter((tab) => filter(tab.report)).sort((a, b) => b.usedAt - a.usedAt)[0];
  }
};

// src/notify/index.ts
var SILENCE_MS = 3e4;
var HOLD_MARGIN_MS = 5e3;
var CLOSE_MS = 2e3;
function openNotices({
  config,
  host,
  log,
  home = { held: true, acquired: Promise.resolve() }
}) {
  const outbox = new Outbox(config.current.homeDir, log);
  const client = new ChannelClient();
  const tabs = new Tabs(config, () => dispatcher.run());
  const holds2 = /* @__PURE__ */ new Set();
  let lastCallAt = 0;
  let closed = false;
  const destinations = () => listDestinations({
    config,
    client,
    tabs,
    silentUntil: () => holds2.size > 0 ? Infinity : lastCallAt + SILENCE_MS,
    describe: (notices) => describe2({ config, host, log }, notices)
  });
  const rules = new Rules(outbox, destinations);
  const dispatcher = new Dispatcher({
    outbox,
    log,
    destinations,
    isHeld: (notice) => [...holds2].some(({ sessionId }) => sessionId === notice.sessionId),
    isStale: (notice) => !findSubject(host, notice)
  });
  const loaded = Promise.all([home.acquired, host.ready]).then(() => closed ? void 0 : outbox.load());
  function update2(change) {
    if (!home.held) return;
    loaded.then(() => {
      if (closed) return;
      change();
      dispatcher.run();
    }).catch((error) => log.add("error", problems.unexpected(causeOf(error))));
  }
  function readResults() {
    const since = outbox.lastResult === 0 ? Date.now() - KEEP_MS : 0;
    for (const result of host.tasks.resultsAfter(outbox.lastResult)) {
      const task = host.tasks.get(result.taskId);
      outbox.lastResult = result.number;
      if (task && result.at > since) rules.onResult(task, result);
    }
  }
  void home.acquired.then(() => update2(readResults));
  const stopListening = host.tasks.onEvent((event) => {
    if (event.type === "needs-person") {
      const open = host.tasks.open().filter(({ sessionId }) => sessionId === event.task.sessionId);
      update2(() => rules.onRequest(event.task, event.request, open));
    } else if ("result" in event) update2(readResults);
  });
  let channelsBefore = config.current.notify;
  const stopFollowingConfig = config.onChange(() => {
    const { notify: notify2 } = config.current;
    const changed = notify2.filter((channel) => !channelsBefore.some((before) => isDeepStrictEqual(before, channel)));
    channelsBefore = notify2;
    for (const channel of changed) dispatcher.forget(destinationId(channel));
    tabs.answerAll();
    dispatcher.run();
  });
  function statusOf(channel) {
    const mistake = findMistake(channel);
    const status2 = { id: channel.id, name: nameOf(channel), ...dispatcher.status(destinationId(channel)) };
    return mistake ? { ...status2, failing: true, lastError: mistake, retryAt: void 0 } : status2;
  }
  async function test(channel) {
    const mistake = findMistake(channel);
    if (mistake) return { error: mistake };
    const waitMs = client.readyAt(channel) - Date.now();
    if (waitMs > 1e3) return { error: failures.tooFast(Math.ceil(waitMs / 1e3)) };
    const { language, notify: notify2 } = config.current;
    const { heading, detail } = TEST_MESSAGE;
    const about = { event: "test", title: heading[language], workspace: "", sessionId: "" };
    const attempt = await client.send(channel, { ...about, heading: heading[language], detail: detail[language] });
    if (notify2.some((saved) => isDeepStrictEqual(saved, channel))) {
      dispatcher.record(destinationId(channel), attempt);
      dispatcher.run();
    }
    return { error: attempt.error, answer: attempt.answer };
  }
  return {
    canDeliver: () => home.held && destinations().some(
      ({ id: id2, on, isThere }) => on.includes("finished") && isThere() && !dispatcher.status(id2).failing
    ),
    follow: (taskId) => update2(() => outbox.setFollowed(taskId, true)),
    hold(sessionId) {
      const release = () => {
        clearTimeout(hold.timer);
        if (holds2.has(hold)) update2(() => holds2.delete(hold));
      };
      const hold = { sessionId, timer: setTimeout(release, config.current.replyWithinMs + HOLD_MARGIN_MS).unref() };
      if (home.held) holds2.add(hold);
      return release;
    },
    told({ results = [], requests = [] }) {
      const subjects = [...results, ...requests];
      update2(() => outbox.remove(outbox.notices.filter(({ subject }) => subjects.includes(subject))));
    },
    speakerCalled() {
      lastCallAt = Date.now();
    },
    async show(sessionId) {
      const outcome = await tabs.order({ type: "show", sessionId });
      if (outcome === "unable") throw new Failure("needsNewerDsh");
      return outcome === "done";
    },
    channels: () => config.current.notify.map(statusOf),
    test,
    poll: (report, signal) => tabs.poll(report, signal),
    problems() {
      const undelivered = config.current.notify.flatMap((channel) => {
        const { failing, waiting: waiting2, lastError } = dispatcher.status(destinationId(channel));
        return failing && waiting2 > 0 && lastError ? [problems.failing(nameOf(channel), lastError)] : [];
      });
      return [...channelProblems(config.current), ...undelivered, ...outbox.problem ? [outbox.problem] : []];
    },
    async close() {
      closed = true;
      stopListening();
      stopFollowingConfig();
      for (const { timer } of holds2) clearTimeout(timer);
      tabs.close();
      const recorded = dispatcher.close();
      await within(recorded, CLOSE_MS);
      client.close();
      await outbox.flush();
    }
  };
}

// src/search/index.ts
import { stat as stat3 } from "node:fs/promises";
import { join as join11 } from "node:path";
var FILE = "search-1.sqlite";
function openSearch(parts) {
  const { config, host, log } = parts;
  const file = join11(config.current.homeDir, FILE);
  const lifetime = new Serial();
  let current;
  const closing = new AbortController();
  const purges = new Serial();
  let purgeQueued = false;
  const undos = [config.onChange(purgeSoon), host.onCredentials(purgeSoon)];
  const warn = (error) => log.add("warn", SEARCH.indexFailed(messageOf(error)));
  function purgeSoon() {
    if (purgeQueued) return;
    purgeQueued = true;
    purges.run(purge).catch(warn);
  }
  async function purge() {
    purgeQueued = false;
    if (closing.signal.aborted || !await ifPresent(stat3(file))) return;
    const { Store: Store2 } = await import("./store-AMH4NBGY.js");
    const store = await Store2.open(file);
    try {
      await store.deleteHolding((text2) => config.redactContent(text2) !== text2, closing.signal);
    } finally {
      await store.close();
    }
  }
  async function open() {
    if (closing.signal.aborted) throw new Error("the search was closed");
    if (current) return current;
    const [{ Indexer: Indexer2 }, { Store: Store2 }] = await Promise.all([import("./indexer-GSJSYCEQ.js"), import("./store-AMH4NBGY.js")]);
    current = new Indexer2(parts, await Store2.open(file));
    return current;
  }
  async function discard(failed, error) {
    if (closing.signal.aborted || failed !== current) return;
    warn(error);
    current = void 0;
    await failed?.close();
    await (await import("./store-AMH4NBGY.js")).Store.removeIfDamaged(file, error);
  }
  async function attempt(...query) {
    let indexer;
    const giveUp2 = (error) => lifetime.run(() => discard(indexer, error));
    try {
      indexer = await lifetime.run(open);
      const found = await indexer.find(...query);
      indexer.check().catch(giveUp2).catch(warn);
      return found;
    } catch (error) {
      await giveUp2(error);
      throw error;
    }
  }
  return {
    async find(...query) {
      await host.ready;
      return attempt(...query).catch(() => attempt(...query));
    },
    async close() {
      closing.abort();
      for (const undo2 of undos) undo2();
      await Promise.all([purges.idle, lifetime.run(async () => current?.close())]);
    }
  };
}

// src/voice/memory.ts
import { mkdir as mkdir6, readFile as readFile4, rename as rename3 } from "node:fs/promises";
import { dirname as dirname4, join as join12 } from "node:path";

// src/voice/call-order.ts
var TOGETHER_MS = 200;
var CallOrder = class {
  /** Each with what lets the calls go on that wait for it, once there are any. */
  #queued = /* @__PURE__ */ new Map();
  join({ prompt: text2, turnsTo, changesSession }) {
    const earlier = [...this.#queued.keys()];
    const turn = earlier[0] && Promise.all(earlier.map((other) => this.#whenLeft(other)));
    const prompt = text2 === void 0 ? void 0 : { text: text2, elsewhere: turnsTo !== void 0, state: "waiting", stoppedSessions: /* @__PURE__ */ new Set() };
    const call = { turnsTo, changesSession, prompt };
    this.#queued.set(call, void 0);
    return {
      turn,
      call,
      earlierPrompts: earlier.flatMap((other) => other.prompt ?? []),
      earlierSwitch: earlier.findLast((other) => other.turnsTo),
      earlierChanges: earlier.filter((other) => other.changesSession),
      leave: () => {
        this.#queued.get(call)?.resolve();
        this.#queued.delete(call);
      }
    };
  }
  #whenLeft(call) {
    const left = this.#queued.get(call) ?? Promise.withResolvers();
    this.#queued.set(call, left);
    return left.promise;
  }
};

// src/voice/confirmation.ts
import { randomInt } from "node:crypto";
var LIFETIME_MS = 12e4;
var QUIET_MS = 4e3;
var MAX_OPEN = 16;
var Confirmation = class {
  #open = /* @__PURE__ */ new Map();
  check(action2, given, quietMs, now3 = Date.now()) {
    const open = this.#open.get(action2);
    if (open && open.code === given?.trim() && now3 <= open.expiresAt) {
      if (quietMs < QUIET_MS && now3 >= open.agreedUntil) return { ok: false, code: open.code, why: "early" };
      this.#open.delete(action2);
      if (quietMs >= QUIET_MS) for (const other of this.#open.values()) other.agreedUntil = now3 + QUIET_MS;
      return { ok: true };
    }
    const taken = [given, ...[...this.#open.values()].map(({ code: code2 }) => code2)];
    let code;
    do
      code = String(randomInt(1e3, 1e4));
    while (taken.includes(code));
    this.#open.delete(action2);
    this.#open.set(action2, { code, expiresAt: now3 + LIFETIME_MS, agreedUntil: 0 });
    for (const oldest of [...this.#open.keys()].slice(0, -MAX_OPEN)) this.#open.delete(oldest);
    return { ok: false, code, why: given ? "wrong" : void 0 };
  }
};

// src/voice/pin.ts
var MAX_WRONG = 3;
var LOCK_MS = 10 * 6e4;
var PinCheck = class {
  #tries;
  #save;
  #readOut;
  constructor(tries, save) {
    this.#tries = tries;
    this.#save = save;
  }
  heard(target) {
    this.#readOut = JSON.stringify(target);
  }
  check(target, { given, pin }, quietMs, now3 = Date.now()) {
    const tries = this.#tries;
    if (now3 < tries.lockedUntil) return { is: "locked", minutes: Math.ceil((tries.lockedUntil - now3) / 6e4) };
    if (this.#readOut !== JSON.stringify(target)) return { is: "unread" };
    if (!given) return { is: "missing" };
    if (quietMs < QUIET_MS) return { is: "early" };
    const right = matchesSecret(given, pin);
    const wrong = right ? 0 : tries.wrong + 1;
    Object.assign(tries, wrong < MAX_WRONG ? { wrong } : { wrong: 0, lockedUntil: now3 + LOCK_MS });
    this.#save();
    if (right) {
      this.#readOut = void 0;
      return { is: "right" };
    }
    return wrong < MAX_WRONG ? { is: "wrong", triesLeft: MAX_WRONG - wrong } : { is: "locked", minutes: LOCK_MS / 6e4 };
  }
};

// src/voice/reader.ts
function bytesOf(text2) {
  return Buffer.byteLength(JSON.stringify(text2));
}
var Reader = class {
  #last;
  #cut;
  #aside;
  /** The page that was sent last. */
  again() {
    return this.#last;
  }
  /** Words that went out by another way, such as a refusal. The place in what was last cut stays. */
  keepForAgain(speech) {
    this.#last = { speech, from: 0 };
  }
  /** `next` no longer reads on in what was last cut, and `takeAside` gives its rest. */
  setPlaceAside() {
    this.#aside = this.#cut;
    this.#cut = void 0;
  }
  takeAside() {
    if (!this.#aside) return void 0;
    const { speech, to } = this.#aside;
    this.#aside = void 0;
    const { text: text2, hint, next } = speech;
    return to < text2.length ? async () => ({ text: text2.slice(to), hint, next }) : next;
  }
  /** What `next` would read on in. */
  get unfinished() {
    return this.#cut?.speech;
  }
  async next(context) {
    if (!this.#cut) return void 0;
    const { speech, to } = this.#cut;
    if (to < speech.text.length) return { speech, from: to, follows: true };
    return speech.next && { speech: await speech.next(context), from: 0, follows: true };
  }
  /** The page at a bookmark, within the limits, with `clause` near its end if there is room. */
  page({ speech, from, follows }, frame, clause2 = "") {
    const { text: text2 } = speech;
    const head = from > 0 ? frame.readingOn : "";
    const tailOf = (isLast2, closing2) => {
      if (isLast2 && !closing2 && !speech.next && !speech.hint) return "";
      const more = !isLast2 || speech.next ? frame.more : void 0;
      const hints = [isLast2 && speech.hint, more?.hint].filter(Boolean).join(" ");
      const lines3 = [closing2, isLast2 && more?.offerAtEnd || more?.offer, hints && frame.hintLine(hints)].filter(
        Boolean
      );
      return lines3.map((line) => `
${line}`).join("");
    };
    const cut = (tail) => cutPage(text2, from, {
      maxChars: frame.maxChars - head.length - tail.length,
      maxBytes: frame.maxBytes - bytesOf(head + tail)
    });
    const fits2 = (isLast2) => tailOf(isLast2, clause2).length * 2 < frame.maxChars;
    const closing = clause2 && fits2(true) && fits2(false) ? clause2 : "";
    let to = cut(tailOf(true, closing));
    if (to < text2.length) {
      const longer = cut(tailOf(false, closing));
      if (longer < text2.length) to = longer;
    }
    const isLast = to === text2.length;
    return {
      text: head + text2.slice(from, to) + tailOf(isLast, closing),
      to,
      withClause: closing !== "",
      asksToReadOn: Boolean(frame.more.hint && (!isLast || speech.next && !frame.more.offerAtEnd)),
      onSent: () => {
        this.#last = { speech, from };
        if (!isLast || speech.next) this.#cut = { speech, from, to };
        else if (follows) this.#cut = void 0;
        if (from === 0) speech.onSpoken?.();
        if (isLast) speech.onHeard?.();
      }
    };
  }
};

// src/voice/recent.ts
var MAX_ENTRIES2 = 50;
var REPEAT_MS = 12e4;
var Recent = class {
  #entries = /* @__PURE__ */ new Map();
  set(key, value) {
    this.#entries.delete(key);
    this.#entries.set(key, { at: performance.now(), value });
    const [oldest = key] = this.#entries.keys();
    if (this.#entries.size > MAX_ENTRIES2) this.#entries.delete(oldest);
  }
  /** With `before`, a time of `performance.now()`, only what was set before then. */
  get(key, before = Infinity) {
    const entry = this.#entries.get(key);
    return entry && entry.at < before && performance.now() - entry.at <= REPEAT_MS ? entry.value : void 0;
  }
  delete(key) {
    this.#entries.delete(key);
  }
  /** Newest first, however old. */
  values() {
    return Array.from(this.#entries.values(), ({ value }) => value).reverse();
  }
};

// src/voice/dialogue.ts
var blankLasting = () => ({
  seen: 0,
  unheard: [],
  aliases: [],
  pinTries: { wrong: 0, lockedUntil: 0 }
});
var IDLE_MS = 30 * 6e4;
var TOUCH_SAVE_MS = 6e4;
var MAX_LATE_FAILURES = 10;
var MAX_ALIASES = 50;
var Dialogue = class {
  order = new CallOrder();
  confirmation = new Confirmation();
  pin;
  /** By session. */
  prompts = new Recent();
  /** The replies of calls that made something, by their arguments. `toldAt` is when the reply went out. */
  creations = new Recent();
  /** Steps whose repeat would do more than the caller meant. */
  steps = new Recent();
  /** Writes that failed after their call had been answered. */
  lateFailures = [];
  /** The results, by number, and the requests, by id, that the caller has been told are waiting. */
  announced = /* @__PURE__ */ new Set();
  /** The question or approval that was last read out, with the answers given so far. */
  asking;
  forNextCall = {};
  /** When a call last spoke of the current session. Exact, unlike the time that is saved. */
  focusedAt = 0;
  #lasting;
  #save;
  #lists = /* @__PURE__ */ new Map();
  #lastList;
  #reader = new Reader();
  #rights = "";
  constructor(lasting, save) {
    this.#lasting = lasting;
    this.#save = save;
    this.pin = new PinCheck(lasting.pinTries, save);
  }
  get lasting() {
    return this.#lasting;
  }
  remember(changes4) {
    Object.assign(this.#lasting, changes4);
    this.#save();
  }
  /** What was cut under other rights is not read on. */
  readerFor(rights) {
    if (rights !== this.#rights) this.#reader = new Reader();
    this.#rights = rights;
    return this.#reader;
  }
  /** The ids of a kind's list as last spoken. */
  list(kind) {
    return this.#lists.get(kind) ?? [];
  }
  /** The kind of the list that was spoken last of all. */
  get lastList() {
    return this.#lastList;
  }
  heardList(kind, ids) {
    this.#lists.set(kind, ids);
    this.#lastList = kind;
  }
  get current() {
    return this.#lasting.current?.id;
  }
  get idle() {
    return Date.now() - (this.#lasting.current?.at ?? 0) > IDLE_MS;
  }
  focus(id2) {
    this.focusedAt = Date.now();
    const { current, previous } = this.#lasting;
    if (current?.id === id2 && Date.now() - current.at < TOUCH_SAVE_MS) return;
    this.remember({ current: { id: id2, at: Date.now() }, previous: current?.id === id2 ? previous : current?.id });
  }
  leaveForNextCall(more) {
    this.forNextCall = { ...this.forNextCall, ...more };
  }
  /** The result that "read on" begins again once the reader has no place. */
  leaveOffAt(halfHeard) {
    if (halfHeard !== this.#lasting.halfHeard) this.remember({ halfHeard });
  }
  /** These results are news no longer. They stay in their sessions' history. */
  markHeard(results) {
    const unheard = this.#lasting.unheard.filter((number2) => !results.includes(number2));
    if (unheard.length < this.#lasting.unheard.length) this.remember({ unheard });
  }
  nameWorkspace(name, workspaceId) {
    const others = this.#lasting.aliases.filter(([other]) => other !== name);
    this.remember({ aliases: [...others, [name, workspaceId]].slice(-MAX_ALIASES) });
  }
  failedLate(why) {
    if (this.lateFailures.push(why) > MAX_LATE_FAILURES) this.lateFailures.shift();
  }
};

// src/voice/memory.ts
var VERSION4 = 2;
var SAVE_DELAY_MS = 50;
var RETRY_MS2 = 1e4;
var MAX_CALLERS = 2e3;
function checked(lasting) {
  const { seen, unheard, aliases, pinTries, earlierPrompts = [] } = lasting;
  const sound = typeof seen === "number" && Array.isArray(unheard) && aliases.every(Array.isArray) && isRecord(pinTries);
  if (!sound || !earlierPrompts.every(isRecord)) throw new Error("unknown format");
  return lasting;
}
function fromFormat1({ current, chat: chat2, tasks }) {
  const earlierPrompts = tasks.map(({ sessionId, requestId }) => ({ sessionId, requestId }));
  return { ...blankLasting(), current, chat: chat2, earlierPrompts };
}
function callersIn(text2) {
  const { version, callers } = JSON.parse(text2);
  if (version !== 1 && version !== VERSION4) throw new Error("unknown format");
  return mapValues(version === 1 ? mapValues(callers, fromFormat1) : callers, checked);
}
var Memory = class {
  #file;
  #log;
  #dialogues = /* @__PURE__ */ new Map();
  #timer;
  #writes = new Serial();
  #saving = false;
  constructor(homeDir, log) {
    this.#file = join12(homeDir, "dialogues.json");
    this.#log = log;
  }
  /** Never rejects. A file that cannot be read is moved aside, never overwritten. */
  async load() {
    try {
      const callers = callersIn(await readFile4(this.#file, "utf8"));
      for (const [identity, lasting] of Object.entries(callers)) this.#add(identity, lasting);
    } catch (error) {
      if (systemCode(error) !== "ENOENT" && !await this.#moveAside(error)) return;
    }
    this.#saving = true;
  }
  of(identity) {
    return this.#dialogues.get(identity) ?? this.#add(identity, blankLasting());
  }
  all() {
    return this.#dialogues;
  }
  async close() {
    this.#saving = false;
    if (this.#timer) this.#flush();
    await this.#writes.idle;
  }
  async #moveAside(why) {
    const aside = `${this.#file}.unreadable-${Date.now()}`;
    try {
      await rename3(this.#file, aside);
      this.#log.add("warn", logs.dialoguesUnreadable(messageOf(why), aside));
      return true;
    } catch (error) {
      this.#log.add("warn", logs.dialoguesUnsaved(messageOf(error), this.#file));
      return false;
    }
  }
  #add(identity, lasting) {
    if (this.#dialogues.size >= MAX_CALLERS) {
      const spare = [...this.#dialogues.keys()].find((name) => name.startsWith("accepted:"));
      if (spare) this.#dialogues.delete(spare);
    }
    const dialogue = new Dialogue(lasting, () => this.#saveIn(SAVE_DELAY_MS));
    this.#dialogues.set(identity, dialogue);
    return dialogue;
  }
  #saveIn(ms) {
    if (this.#saving) this.#timer ??= setTimeout(() => this.#flush(), ms);
  }
  #flush() {
    clearTimeout(this.#timer);
    this.#timer = void 0;
    this.#writes.run(() => this.#write()).catch((error) => {
      this.#log.add("warn", logs.dialoguesUnsaved(messageOf(error), this.#file));
      this.#saveIn(RETRY_MS2);
    });
  }
  async #write() {
    const callers = Object.fromEntries([...this.#dialogues].map(([identity, { lasting }]) => [identity, lasting]));
    await mkdir6(dirname4(this.#file), { recursive: true, mode: 448 });
    await writeWhole(this.#file, `${JSON.stringify({ version: VERSION4, callers })}
`);
  }
};

// src/voice/names/phrase.ts
var PARTICLES = new Set("的 嗯 呃 一下 那个 这个 那個 這個 內個 内个 the an and um uh".split(" "));
var characters = /* @__PURE__ */ new Map();
function hash(text2) {
  let value = 2166136261;
  for (let at = 0; at < text2.length; at++) value = Math.imul(value ^ text2.charCodeAt(at), 16777619);
  return (value ^ value >>> 15) & 1073741823;
}
function stemOf(word) {
  return word.replace(/(?<=.{4})(?:ing|e[dr]|e|(?<=at)ions?)$|(?<=.{4}|x)es$|(?<=.{2}[^s])(?<!http)s$/, "");
}
function unitOf(text2, pronounce) {
  const known = characters.get(text2);
  if (known) return known;
  const isCharacter = /^(?:[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\d]|10)$/u.test(text2);
  if (!isCharacter) {
    const stem = /^\d/.test(text2) ? void 0 : stemOf(text2);
    return { text: text2, stem, readings: [], sounds: [], mask: stem ? 1 << 30 : 0 };
  }
  const readings = pronounce("零一二三四五六七八九十"[Number(text2)] ?? text2);
  const sounds = [...new Set(readings.length > 0 ? readings.map(({ folded }) => hash(folded)) : [hash(text2)])];
  const mask = sounds.reduce((bits, sound) => bits | 1 << sound % 30, 0);
  const unit = { text: text2, stem: void 0, readings, sounds, mask };
  characters.set(text2, unit);
  return unit;
}
function phraseOf(tokens, pronounce) {
  const phrase = { units: [], numerals: [], gaps: [], dots: [] };
  let dropUntil = 0;
  for (const [at, { text: text2, digits, afterDot }] of tokens.entries()) {
    if (PARTICLES.has(text2)) dropUntil = at + 1;
    else if (text2.length === 1 && tokens[at + 1]?.text.length === 1 && PARTICLES.has(text2 + tokens[at + 1]?.text)) {
      dropUntil = at + 2;
    }
    const start2 = phrase.units.length;
    if (at < dropUntil) {
      phrase.gaps.push(start2);
      continue;
    }
    if (afterDot) phrase.dots.push(start2);
    const parts = digits ? text2.match(/[\d.]+|[a-z]+|[^ -]/g) ?? [] : [text2];
    const numeral = digits ? { digits, start: start2, end: start2 + parts.length } : void 0;
    for (const part of parts) {
      phrase.units.push(unitOf(part, pronounce));
      phrase.numerals.push(numeral);
    }
  }
  return phrase;
}

// src/voice/names/walk.ts
var LITERAL = 0;
var HOMOPHONE = 1;
var ACCENTED = 2;
var Walk = class {
  saidAt = 0;
  titleAt = 0;
  distance = LITERAL;
  /** How much agrees so far: 1 for a character, less as its sound differs, 2 for a word or a longer number. */
  evidence = 0;
  /** Part of a word stood for all of it, as "java" might for "javascript". */
  doubtful = false;
  said;
  title;
  constructor(said) {
    this.said = said;
    this.title = said;
  }
  restart(saidAt, titleAt) {
    this.saidAt = saidAt;
    this.titleAt = titleAt;
    this.distance = LITERAL;
    this.evidence = 0;
    this.doubtful = false;
  }
  /** Moves on if the next things agree. */
  step() {
    const said = this.said.units[this.saidAt];
    const written = this.title.units[this.titleAt];
    if (!said || !written) return false;
    const spoken3 = this.said.numerals[this.saidAt];
    const number2 = spoken3 && this.title.numerals[this.titleAt];
    if (spoken3 && number2) {
      if (spoken3.digits !== number2.digits || spoken3.start !== this.saidAt || number2.start !== this.titleAt) return false;
      return this.#advance(
        spoken3.end - spoken3.start,
        number2.end - number2.start,
        LITERAL,
        Math.min(2, number2.digits.length)
      );
    }
    if ((said.mask & written.mask) === 0) return false;
    if (said.stem) return this.#stepWords(said.text, written.text) || this.#stepPartOfWord(said.text, written.text);
    return said === written ? this.#advance(1, 1, LITERAL, 1) : this.#stepSound(said, written);
  }
  #stepSound(said, written) {
    let distance = ACCENTED;
    let evidence = 0;
    for (const heard of said.readings) {
      for (const meant2 of written.readings) {
        if (heard.folded !== meant2.folded) continue;
        const same = heard.syllable === meant2.syllable;
        if (same) distance = HOMOPHONE;
        evidence = Math.max(evidence, 0.5 + (same ? 0.25 : 0) + (heard.tone === meant2.tone ? 0.25 : 0));
      }
    }
    return evidence > 0 && this.#advance(1, 1, distance, evidence);
  }
  /** Words agree however they are spaced: "web socket" is "websocket". */
  #stepWords(said, written) {
    if (said.charCodeAt(0) !== written.charCodeAt(0)) return false;
    let saidWords = 1;
    let titleWords = 1;
    while (said !== written) {
      const saidIsShorter = said.length < written.length;
      const next = saidIsShorter ? this.said.units[this.saidAt + saidWords] : this.title.units[this.titleAt + titleWords];
      const [short, long] = saidIsShorter ? [said, written] : [written, said];
      if (!next?.stem || !long.startsWith(short + next.text[0])) {
        const inflected = said[1] === written[1] && stemOf(said) === stemOf(written);
        return inflected && this.#advance(saidWords, titleWords, HOMOPHONE, 2);
      }
      if (saidIsShorter) [said, saidWords] = [said + next.text, saidWords + 1];
      else [written, titleWords] = [written + next.text, titleWords + 1];
    }
    return this.#advance(saidWords, titleWords, LITERAL, said.length > 1 ? 2 : 0.75);
  }
  #stepPartOfWord(said, written) {
    if (said.length < 4 || said.length >= written.length) return false;
    const begins = written.startsWith(said);
    if (!begins && !written.endsWith(said)) return false;
    this.doubtful ||= !begins || said.length < 6;
    return this.#advance(1, 1, ACCENTED, 2);
  }
  #advance(saidUnits, titleUnits, distance, evidence) {
    this.saidAt += saidUnits;
    this.titleAt += titleUnits;
    this.distance = Math.max(this.distance, distance);
    this.evidence += evidence;
    return true;
  }
};

// src/voice/names/fit.ts
var WHOLE = 0;
var FRAGMENT = 1;
var SCATTERED = 2;
var PLAUSIBLE = 1.5;
var DISTINCTIVE = 1.75;
var LONGEST_SCATTERED = 24;
var MOST_TRIES = 500;
var NEGATION = /(?:[不勿未非没沒无無]|(?<![识識级級类類区區分性特个個告差派辨鉴鑒判])[别別]|不[要用再]|[无無不]需|禁止| (?:no|not|dont|never|without))$/;
var DIRECTION = /^(?:[到至转轉成为為换換从從]|to|from|into)$/;
function rankOf({ shape, distance, kept }) {
  return shape * 3 + distance - kept * 9;
}
var Fitter = class {
  #query;
  #walk;
  /** Where the query may begin and end if fillers are kept, widest first. */
  #starts;
  #ends;
  #tries = 0;
  constructor(query) {
    this.#query = query;
    this.#walk = new Walk(query);
    this.#starts = [...query.edges.filter((edge) => edge < query.start).sort((a, b) => a - b), query.start];
    this.#ends = [query.end, ...query.edges.filter((edge) => edge > query.end)];
  }
  fit(title2) {
    this.#walk.title = title2;
    let best;
    for (const start2 of this.#starts) {
      for (let at = 0; at < title2.units.length; at++) {
        const fit = this.#unbroken(start2, at);
        if (fit && (!best || rankOf(fit) < rankOf(best))) best = fit;
      }
    }
    if (this.#query.vague) return best?.shape === WHOLE ? best : void 0;
    return best ?? this.#scattered();
  }
  #unbroken(start2, at) {
    const query = this.#query;
    const walk = this.#walk;
    const { title: title2 } = walk;
    let fit;
    let detached = false;
    walk.restart(start2, at);
    while (walk.step()) {
      const { saidAt, titleAt, distance, evidence } = walk;
      const whole = at === 0 && titleAt === title2.units.length;
      if (saidAt >= query.end && this.#ends.includes(saidAt) && (whole || !detached)) {
        const size2 = saidAt - start2;
        const kept = size2 - (query.end - query.start);
        if (whole) {
          fit = { shape: WHOLE, distance, kept, doubtful: walk.doubtful || evidence < Math.min(PLAUSIBLE, size2 * 0.75) };
        } else if (evidence >= PLAUSIBLE || distance === LITERAL && !query.numerals[start2]) {
          const needed = DISTINCTIVE + (query.endMayBeCut && saidAt === query.end ? 1 : 0);
          const startMayBeCut = query.startMayBeCut && start2 === query.start;
          const doubtful = walk.doubtful || startMayBeCut || evidence < needed || negated(title2, at);
          fit = { shape: FRAGMENT, distance, kept, doubtful };
        }
      }
      if (saidAt <= query.start || saidAt >= query.end) {
        detached ||= query.gaps.includes(saidAt) && !title2.gaps.includes(titleAt);
      }
    }
    return fit;
  }
  /** Words of the title with others left out (订单分页), or its two halves swapped (测试环境那个银行卡绑定). */
  #scattered() {
    const { start: start2, end, units, gaps, startMayBeCut } = this.#query;
    if (end - start2 < 2 || end - start2 > LONGEST_SCATTERED) return void 0;
    this.#tries = 0;
    const fit = { shape: SCATTERED, distance: LITERAL, kept: 0, doubtful: false };
    if (this.#place(start2, end, 0, fit, []) >= 0) return { ...fit, doubtful: fit.doubtful || startMayBeCut };
    const directed = units.slice(start2, end).some((unit) => DIRECTION.test(unit.text));
    for (let middle = start2 + 1; middle < end; middle++) {
      const swapped = { ...fit, doubtful: startMayBeCut || directed && !gaps.includes(middle) };
      const after2 = this.#place(middle, end, 0, swapped, []);
      if (after2 >= 0 && this.#place(start2, middle, after2, swapped, []) >= 0) return swapped;
    }
    return void 0;
  }
  /**
   * Finds units `from` to `to` in order, from `titleFrom` on, in pieces that each mean something.
   * Returns where they end, or -1. `failedFrom` remembers, by unit, the offset from which there is no way.
   */
  #place(from, to, titleFrom, fit, failedFrom) {
    if (from === to) return titleFrom;
    const walk = this.#walk;
    const limit = failedFrom[from] ?? walk.title.units.length;
    for (let at = titleFrom; at < limit && this.#tries < MOST_TRIES; at++) {
      walk.restart(from, at);
      while (walk.step() && walk.saidAt <= to) {
        const { saidAt, titleAt, distance, evidence, doubtful } = walk;
        if (evidence < PLAUSIBLE && !(distance === LITERAL && this.#query.numerals[from])) continue;
        this.#tries++;
        const end = this.#place(saidAt, to, titleAt, fit, failedFrom);
        if (end >= 0) {
          fit.distance = Math.max(fit.distance, distance);
          fit.doubtful ||= doubtful || at > titleFrom && negated(walk.title, at);
          return end;
        }
        Object.assign(walk, { saidAt, titleAt, distance, evidence, doubtful });
      }
    }
    failedFrom[from] = Math.min(limit, titleFrom);
    return -1;
  }
};
function negated({ units }, at) {
  const last3 = units[at - 1];
  if (!last3) return false;
  return NEGATION.test(last3.stem ? ` ${last3.text}` : (units[at - 2]?.text ?? "") + last3.text);
}

// src/voice/names/postings.ts
var ROWS = 2048;
var GRAM = 3;
var rowOf = (key) => key % ROWS;
var numberKey = (digits) => hash(`#${digits}`);
function pairKeys(first, second) {
  const keys = [];
  for (const a of first.sounds) for (const b of second.sounds) keys.push((Math.imul(a, 2654435761) ^ b) >>> 8);
  return keys;
}
function keysOf({ units, numerals }) {
  const keys = [];
  let letters = "";
  for (const [at, unit] of units.entries()) {
    const next = units[at + 1];
    const numeral = numerals[at];
    keys.push(...unit.sounds);
    if (next) keys.push(...pairKeys(unit, next));
    if (numeral) keys.push(numberKey(numeral.digits));
    if (!unit.stem) continue;
    letters += unit.text;
    if (next?.stem) continue;
    for (let from = 0; from < letters.length; from++) {
      for (let size2 = 1; size2 <= GRAM; size2++) keys.push(hash(letters.slice(from, from + size2)));
    }
    letters = "";
  }
  return keys;
}
function gramsOf({ stem = "" }) {
  const keys = [];
  for (let from = 0; from < stem.length && (from === 0 || from + GRAM <= stem.length); from++) {
    keys.push(hash(stem.slice(from, from + GRAM)));
  }
  return keys;
}
function clausesOf({ units, numerals, start: start2, end }) {
  const clauses = [];
  const isCharacter = (at) => !numerals[at] && !units[at]?.stem;
  for (let at = start2; at < end; at++) {
    const unit = units[at];
    const numeral = numerals[at];
    if (numeral) clauses.push([numberKey(numeral.digits), ...unit.sounds, ...gramsOf(unit).slice(0, 1)]);
    else if (unit.stem) clauses.push(...gramsOf(unit).map((key) => [key]));
    else {
      const before = at > start2 ? units[at - 1] : void 0;
      const after2 = at + 1 < end ? units[at + 1] : void 0;
      const paired = (before || after2) && (!before || isCharacter(at - 1)) && (!after2 || isCharacter(at + 1));
      if (paired) clauses.push([...before ? pairKeys(before, unit) : [], ...after2 ? pairKeys(unit, after2) : []]);
      clauses.push(unit.sounds);
    }
  }
  return clauses;
}
var Postings = class {
  /** Row after row, each `#width` words long. */
  #bits = new Int32Array(ROWS);
  #width = 1;
  #items = [];
  #free = [];
  /** Returns the undo. */
  add(item) {
    const slot = this.#free.pop() ?? this.#items.length;
    if (slot >= this.#width * 32) this.#widen();
    this.#items[slot] = item;
    const cell = (row) => row * this.#width + (slot >> 5);
    const bit = 1 << (slot & 31);
    for (const at of keysOf(item.phrase).map(rowOf).map(cell)) this.#bits[at] = this.#bits[at] | bit;
    return () => {
      for (const at of keysOf(item.phrase).map(rowOf).map(cell)) this.#bits[at] = this.#bits[at] & ~bit;
      this.#items[slot] = void 0;
      this.#free.push(slot);
    };
  }
  /** Every item that may fit, and a few that do not. */
  candidates(query) {
    const table = this.#bits;
    const clauses = clausesOf(query).map((keys) => keys.map((key) => rowOf(key) * this.#width));
    const found = [];
    for (let word = 0; word * 32 < this.#items.length; word++) {
      let bits = -1;
      for (const rows2 of clauses) {
        let any = 0;
        for (const row of rows2) any |= table[row + word];
        bits &= any;
        if (bits === 0) break;
      }
      for (; bits !== 0; bits &= bits - 1) {
        const item = this.#items[word * 32 + 31 - Math.clz32(bits & -bits)];
        if (item) found.push(item);
      }
    }
    return found;
  }
  #widen() {
    const width = this.#width;
    const wider = new Int32Array(ROWS * width * 2);
    for (let row = 0; row < ROWS; row++) wider.set(this.#bits.subarray(row * width, (row + 1) * width), row * width * 2);
    this.#bits = wider;
    this.#width = width * 2;
  }
};

// src/voice/names/query.ts
var words = (list6) => new Set(list6.trim().split(/\s+/));
var VERBS = words(`
  做 写 寫 修 改 查 开 建 问 带 帶 对 好 再 去 为 用 选 選 说 說 新开 使用 选择 選擇 讨论 討論 处理 處理 包含 名称 题目 标题 標題
`);
var KINDS = words("会话 會話 对话 對話 项目 項目 工作区 工作區 session chat conversation project workspace");
var TIME = /^(?:[今昨前那]天|[前上这][一两几个]?(?:[天周月次回]|星期|礼拜|阵子|段时间)|[两三几]天前|(?:周|星期)[一二三四五六])$/;
var OPENERS = /* @__PURE__ */ new Set([
  ...VERBS,
  ...KINDS,
  ...words(`
    啊 哦 噢 喔 唉 哎 额 就 是 就是 那 那条 那一个 那么 然后 还是 还有 好像 应该是 大概是 什么 什麼 啥
    我 我们 我們 咱 咱们 你 它 请 請 麻烦 麻煩 帮我 幫我 给我 給我 让你 让它 想 要 能不能 可以
    看 看看 查看 看下 看一看 打开 打開 找 找到 找找 进入 進入 回到 切到 切换到 切換到 换成 換成 换到 換到 继续 繼續
    在 把 跟 和 关于 關於 有关 有關 叫 叫做 叫作 名叫 名字 名为 名為 里 裡 里面 有 带有 含有
    之前 以前 先前 原来 刚才 剛才 刚刚 剛剛 最近 前面 上面 早些时候 早上 上午 中午 下午 晚上 昨晚 今早
    弄 搞 聊 讲 講 正在 提到 问过 说过 聊过 做过 提过
    that this my our a about called named titled on for with to me please ok okay so just like yesterdays
    open show use switch go find resume continue back
    oneabout onecalled onewith onefor
  `)
]);
var NOUNS = words("任务 任務 工程 仓库 倉庫 目录 目錄 文件 文件夹 模型 选项 選項 问题 問題 聊天 绘画 功能 需求 技能");
var CLOSERS = /* @__PURE__ */ new Set([
  ...NOUNS,
  ...KINDS,
  ...words(`
    吧 啊 呀 呢 啦 嘛 哈 哦 吗 嗎 了 里 裡 裏 里面 裡面 那 那条 那條 那次 那边 那块 那儿 那一个 号 號 相关 相關 有关 有關
    什么 什麼 啥 来着 之类 就行 好了 好吗 谢谢 謝謝 怎么样 如何 回话 事 事儿 事情 东西 東西 活儿
    thread task repo model option file skill one thing stuff bug issue please
  `)
]);
var LONGEST_FILLER = 4;
var segmenter;
function queryOf(phrase) {
  const { units, numerals, gaps, dots } = phrase;
  const textOf2 = (from, to) => {
    let text2 = "";
    for (let at = from; at < to; at++) text2 += units[at]?.text ?? " ";
    return text2;
  };
  const splitsNumber = (at) => numerals[at] !== void 0 && numerals[at] === numerals[at - 1];
  const edges = [0, units.length];
  const strip = (edge, direction, isFiller) => {
    for (let size2 = LONGEST_FILLER; size2 > 0; size2--) {
      const next = edge + size2 * direction;
      if (splitsNumber(next) || dots.includes(next) || !isFiller(textOf2(Math.min(edge, next), Math.max(edge, next))))
        continue;
      edges.push(next);
      return strip(next, direction, isFiller);
    }
    return edge;
  };
  let start2 = strip(0, 1, (text2) => OPENERS.has(text2) || TIME.test(text2));
  let end = strip(units.length, -1, (text2) => CLOSERS.has(text2));
  const splitsWord = (at) => {
    if (gaps.includes(at) || numerals[at] || !units[at - 1]?.readings.length || !units[at]?.readings.length)
      return false;
    segmenter ??= new Intl.Segmenter("zh", { granularity: "word" });
    const before = textOf2(Math.max(0, at - 2), at);
    return segmenter.segment(before + textOf2(at, at + 3)).containing(before.length)?.index !== before.length;
  };
  if (start2 < end && edges.includes(start2 - 1) && splitsWord(start2)) start2--;
  if (start2 < end && edges.includes(end + 1) && splitsWord(end)) end++;
  if (start2 < end) {
    const attached = !gaps.includes(end) && !units[end - 1]?.stem;
    const endMayBeCut = attached && edges.some((edge) => edge > end && NOUNS.has(textOf2(end, edge)));
    const describesSession = gaps.includes(start2) || gaps.some((joint) => joint >= end) || units[start2]?.stem !== void 0;
    const openers = edges.filter((edge) => edge < start2).map((edge) => textOf2(edge, start2));
    const startMayBeCut = !describesSession && openers.some((text2) => VERBS.has(text2) || KINDS.has(text2));
    return { ...phrase, start: start2, end, edges, vague: false, endMayBeCut, startMayBeCut };
  }
  const last3 = Math.max(0, ...edges.filter((edge) => edge < units.length));
  const vague = last3 === 0 || !gaps.includes(last3);
  return {
    ...phrase,
    start: 0,
    end: vague ? units.length : last3,
    edges,
    vague,
    endMayBeCut: false,
    startMayBeCut: false
  };
}

// src/voice/names/sounds.ts
var ACCENTS = [
  [/^([zcs])h/, "$1"],
  [/^[nr](?=[aeiouv])/, "l"],
  [/([aei])ng$/, "$1n"],
  [/v/, "u"],
  [/^hu$/, "fu"],
  [/^hui$/, "fei"],
  [/^h(?:un|ong)$/, "fen"],
  [/^hu(?=[ao])/, "f"]
];
function readingOf(pinyin) {
  const syllable = pinyin.replace(/\d/, "").replace("ü", "v");
  const folded = ACCENTS.reduce((sound, [pattern, merged]) => sound.replace(pattern, merged), syllable);
  return { syllable, tone: pinyin.replace(/\D+/, ""), folded };
}
var loading;
function loadPronounce() {
  loading ??= import("pinyin-pro").then(
    ({ polyphonic }) => (char) => polyphonic(char, { type: "array", toneType: "num", nonZh: "removed" }).flat().map(readingOf)
  );
  return loading;
}

// src/voice/numbers.ts
var HAN_DIGITS = {
  ...Object.fromEntries([..."零一二三四五六七八九"].map((char, value) => [char, value])),
  ...{ "〇": 0, 幺: 1, 两: 2, 兩: 2 }
};
var HAN_SCALES = { 十: 10, 百: 100, 千: 1e3, 万: 1e4, 萬: 1e4, 亿: 1e8, 億: 1e8 };
var ONES = `zero one two three four five six seven eight nine ten
  eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen`.split(/\s+/);
var TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
var PLACES = `first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
  thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth`.split(/\s+/);
var PLACE = new RegExp(
  `\\b(?:(?:(${TENS.join("|")})[ -])?(${PLACES.join("|")})|(${TENS.join("|").replace(/y\b/g, "")})ieth)\\b`,
  "g"
);
var DIGIT = `[${Object.keys(HAN_DIGITS).join("")}]`;
var SCALE = `[${Object.keys(HAN_SCALES).join("")}]`;
var INTEGER = `(?:(?:\\d+ ?${SCALE}|${DIGIT}|十)(?:${DIGIT}|${SCALE})*|\\d+)`;
var WORD = `(?:${[...ONES, ...TENS].join("|")})(?![a-z])`;
var ENGLISH = `(?<![a-z])${WORD}(?:[ \\-](?:(?:point |oh |(?<=d )and )?${WORD}|hundred|thousand))*`;
var NUMERAL = `(?:${INTEGER}(?:[.点點]${INTEGER})*|${ENGLISH})`;
function digitsOf(numeral) {
  return numeral.split(/[.点點]| point /).map(wholeDigits).join(".").replace(/^0+(?=\d)/, "");
}
function wholeDigits(numeral) {
  return /[a-z]/.test(numeral) ? englishDigits(numeral) : hanDigits(numeral);
}
function withOrdinalDigits(text2) {
  const tens = (word) => word ? 20 + 10 * TENS.indexOf(word) : 0;
  return text2.replace(
    PLACE,
    (_, ten, place = "", roundTen) => roundTen ? `${tens(`${roundTen}y`)}th` : `${tens(ten) + PLACES.indexOf(place) + 1}th`
  );
}
function hanDigits(text2) {
  if (/^\d+$/.test(text2)) return text2;
  const parts = text2.match(/\d+|\S/g) ?? [];
  if (!parts.some((part) => part in HAN_SCALES)) return parts.map((part) => HAN_DIGITS[part] ?? part).join("");
  let total2 = 0;
  let digit = 0;
  let implied = 1;
  for (const part of parts) {
    const scale = HAN_SCALES[part];
    if (scale === void 0) {
      if (digit) return text2;
      digit = HAN_DIGITS[part] ?? Number(part);
      if (!digit) implied = 1;
      continue;
    }
    const scaled = scale < 1e4 ? 0 : total2 % scale;
    total2 += (scaled + digit || 1) * scale - scaled;
    digit = 0;
    implied = scale / 10;
  }
  return String(total2 + digit * implied);
}
function englishDigits(text2) {
  let before = "";
  let value;
  let room = 0;
  for (const word of text2.split(/[ -](?:and )?/)) {
    if (word === "hundred" || word === "thousand") {
      room = word === "hundred" ? 100 : 1e3;
      value = (value ?? 0) + (value ?? 0) % 1e3 * (room - 1);
      continue;
    }
    const next = TENS.includes(word) ? 20 + 10 * TENS.indexOf(word) : Math.max(0, ONES.indexOf(word));
    if (next > 0 && next < room) value = (value ?? 0) + next;
    else [before, value] = [before + (value ?? ""), next];
    room = next >= 20 ? 10 : 0;
  }
  return before + value;
}
var LONGEST_CHOICE = 200;
var OPENING = /^(?:[\s嗯呃啊哦那就我请請是要用]|好的?|[选選](?![项項])[择擇]?|打[开開]|看看?|[个個](?=第)|(?:i(?:['’](?:ll|d))?|let['’]?s|ok(?:ay)?|um|just|please|choose|pick|select|take|want|like|use|open|go with)\b,?)+/;
var CLOSING = /(?:[\s吧啊呀啦了呢的]|就?[行好]|就?可以|[谢謝]{2}|please|thanks)+$/;
var NOUN = "(?:[那这這][个個]|的?(?:[会會对對][话話]|任[务務]|[选選][项項]|方案|[项項]目|工作[区區]|模型))";
var NOUN_EN = " (?:one|option|choice|session|task|project|workspace|model)";
var ORDINAL = new RegExp(
  `^(?<mark>倒[数數]第|第|[选選][项項]|方案|[编編序][号號]|#|no\\.?|number|option)? ?(?<numeral>${NUMERAL}) ?(?<measure>[个個条條项項种種]|(?<label>[号號]|st|nd|rd|th))?(?: ?${NOUN}|${NOUN_EN})*(?<fromEnd>[ -](?:to|from)[ -](?:last|end)| last)?(?:${NOUN_EN})?$`
);
var LAST = new RegExp(`^(?:最[后後末]面?的?那?[一1]?[个個条條项項种種]?${NOUN}*|(?:last|final)(?:${NOUN_EN})?)$`);
var ALL = /^(?:全部|所有|全|都|全都|(?:全部|所有)的?都)(?:[选選要]上?)?$|^(?:all(?: of (?:them|the above))?|everything)$/;
var ALL_COUNTED = new RegExp(
  `^(?:[这這]?|all )(${NUMERAL})(?: ?[个個项項]?全?都[选選要]?|(?<=^all .+)(?: of them)?)$`
);
var END_RUN = new RegExp(`^(?:(前面?|[头頭]|first)|最?[后後]面?|last) ?(${NUMERAL}) ?[个個条條项項种種]?$`);
var SEPARATOR = /(?:[,、;/&+和跟与與及]|[还還]有|以及|再?加上?|\band\b)+|(?<=[个個项項号號条條])(?=第)/;
function choiceIn(said) {
  if (said.length > LONGEST_CHOICE) return "";
  return said.normalize("NFKC").toLowerCase().replace(/^[\s"'“‘「(]+|[\s"'”’」).。!?,]+$/g, "").replace(/(?<=^(?:嗯|呃|好的?)),|,(?=[谢謝]| ?please| ?thanks)|\bthe\b/g, "").replace(OPENING, "").replace(CLOSING, "").replace(/\s+/g, " ");
}
function ordinalOf(said) {
  const text2 = withOrdinalDigits(choiceIn(said));
  if (LAST.test(text2)) return -1;
  const { mark, numeral, measure, label, fromEnd } = ORDINAL.exec(text2)?.groups ?? {};
  if (!numeral) return void 0;
  if (measure && !mark && !label) return void 0;
  const digits = digitsOf(numeral);
  if (!(mark ? /^[1-9]\d{0,4}$/ : /^[1-9]\d?$/).test(digits)) return void 0;
  return mark?.startsWith("倒") || fromEnd ? -Number(digits) : Number(digits);
}
function ordinalsOf(said, count) {
  const text2 = choiceIn(said);
  const all = ALL_COUNTED.exec(text2)?.[1] ?? (/^both(?: of them)?$/.test(text2) ? "2" : void 0);
  if (ALL.test(text2) || all && Number(digitsOf(all)) === count) return count ? span(1, count) : void 0;
  const places = [];
  for (const part of text2.replace(/都[选選要]$/, "").split(SEPARATOR)) {
    if (part.trim() === "") continue;
    const found = placesIn(choiceIn(part), count);
    if (!found) return void 0;
    places.push(...found.map((place) => place < 0 && count && -place <= count ? count + 1 + place : place));
  }
  return places.length > 0 ? [...new Set(places)] : void 0;
}
function placesIn(text2, count) {
  const [, front, length] = END_RUN.exec(text2) ?? [];
  const size2 = length && ordinalOf(length);
  if (size2) return front ? span(1, size2) : span(-size2, -1);
  const single = /[a-z]/.test(text2) ? ordinalOf(text2) : void 0;
  if (single) return [single];
  const ends = text2.replace(/^[从從]/, "").split(/[到至~]|(?<=\d ?)-|\bto\b/);
  if (ends.length === 2) {
    const [first, last3] = ends.map(ordinalOf).map((place2) => place2 === -1 ? count : place2);
    return first && last3 && first > 0 && first < last3 ? span(first, last3) : void 0;
  }
  const run2 = /^第?([1-9一二三四五六七八九]{2,9})[个個项項号號]?$/.exec(text2)?.[1];
  if (run2) {
    const each = [...run2].map((digit) => Number(digitsOf(digit)));
    const rising = each.every((place2, at) => place2 > (each[at - 1] ?? 0));
    if (count && rising && Number(each.join("")) > count && Math.max(...each) <= count) return each;
    if (/\D/.test(run2)) return void 0;
  }
  const spaced = text2.split(/ |(?<=.)(?=第)/).map(ordinalOf);
  if (spaced.every((place2) => place2 !== void 0) && !/[a-z]/.test(text2)) return spaced;
  const place = ordinalOf(text2);
  return place === void 0 ? void 0 : [place];
}
function span(first, last3) {
  return Array.from({ length: last3 - first + 1 }, (_, at) => first + at);
}

// src/voice/names/spelling.ts
var LONGEST_NAME = 300;
var SPOKEN_SYMBOLS = [
  [/(?<![a-z])([cf])(?:#| ?(?:sharp|井[号號]?))/g, "$1sharp "],
  [/(?<![a-z])([cg])(?: ?(?:\+\+|加加|plus ?plus)|pp(?![a-z]))/g, "$1plusplus "],
  [/(?<=[a-z]) ?(?:[点點]|\bdot\b) ?(?=[a-z])/g, "."],
  [/^(?:[点點]|dot\b) ?(?=[a-z])/g, ""],
  [/(?<=[a-z] ?)(?:[点點杠]|[横橫斜]杠|下[划劃][线線]|\b(?:dot|dash|underscore|slash)\b)(?= ?[a-z\d])/g, " "],
  [/百分之|井[号號]|(?<=[a-z])['’](?=[a-z])|(?<=\d),(?=\d{3}(?!\d))/g, ""],
  [/(?<![a-z] ?)(?:dot|[点點]) ?(?=net\b)/g, ""],
  [/(?<=月 ?[\d一二三四五六七八九十]{1,3} ?)[号號]/g, "日"],
  [/(?<=[a-z]{4})is(?=e|ing|ation)/g, "iz"],
  // Model names write 3.5 as 3-5.
  [/(?<=[a-z]-\d)-(?=\d(?!\d))/g, "."]
];
var TOKEN = new RegExp(
  // The 一 that ends a word such as 统一 does not join a number after it.
  `((?<=[统統唯同逐单單之])一|${NUMERAL})|[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}]|[[\\p{L}\\p{M}]--[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{Variation_Selector}\\p{Me}]]+`,
  "gv"
);
function plain(text2) {
  return text2.normalize("NFKD").replace(new RegExp("[\\u0300-\\u036f]|\\p{Cf}", "gu"), "").normalize("NFC").toLowerCase();
}
function tokensOf(text2) {
  let spelled = plain(text2.slice(0, LONGEST_NAME)).slice(0, LONGEST_NAME).replace(/\s+/g, " ");
  for (const [pattern, replacement] of SPOKEN_SYMBOLS) spelled = spelled.replace(pattern, replacement);
  const tokens = [];
  for (let found = TOKEN.exec(spelled); found; found = TOKEN.exec(spelled)) {
    const afterDot = spelled[found.index - 1] === "." && /[a-z]/.test(spelled[found.index - 2] ?? "");
    tokens.push({ text: found[0], digits: found[1] && digitsOf(found[1]), afterDot });
  }
  return tokens;
}
function normalised(tokens) {
  return tokens.map(({ text: text2, digits }) => digits ? `${digits} ` : text2).join("");
}

// src/voice/names/index.ts
var OFFERED = 3;
var EXACT_FIT = { shape: 0, distance: 0, kept: 0, doubtful: false };
function shortId(id2) {
  return id2.replace(/^session-/, "").slice(0, 8);
}
var NameIndex = class {
  #entries = /* @__PURE__ */ new Map();
  /** By short id, title and normalised title, each under its own prefix. */
  #spellings = /* @__PURE__ */ new Map();
  #postings = new Postings();
  #awaitingSpelling = /* @__PURE__ */ new Set();
  #awaitingSounds = /* @__PURE__ */ new Set();
  #indexing;
  #clock = 0;
  set(id2, title2) {
    const known = this.#entries.get(id2);
    if (known?.title === title2) {
      known.recency = ++this.#clock;
      return;
    }
    this.delete(id2);
    const entry = { id: id2, title: title2, recency: ++this.#clock, plain: "", undo: [] };
    this.#entries.set(id2, entry);
    this.#awaitingSpelling.add(entry);
    this.#awaitingSounds.add(entry);
  }
  delete(id2) {
    const entry = this.#entries.get(id2);
    if (!entry) return;
    this.#entries.delete(id2);
    this.#awaitingSpelling.delete(entry);
    this.#awaitingSounds.delete(entry);
    for (const undo2 of entry.undo) undo2();
  }
  async match(said, allow = () => true) {
    const name = said.trim();
    if (name === "") return { kind: "none" };
    if (this.#entries.has(name) && allow(name)) return { kind: "one", id: name, exact: true };
    await this.#indexAll(this.#awaitingSpelling, (entry) => this.#indexSpelling(entry));
    const tokens = name.length > LONGEST_NAME ? [] : tokensOf(name);
    const short = name.length > LONGEST_NAME ? "" : name.toLowerCase().replace(/^session-|[\s#]/g, "");
    for (const key of [`i${short}`, `t${name}`, `n${normalised(tokens)}`]) {
      const entries = [...this.#spellings.get(key) ?? []].filter((entry) => allow(entry.id));
      if (entries.length > 0) return decide(entries.map((entry) => ({ entry, fit: EXACT_FIT })));
    }
    return decide(unbeaten(await this.#hits(tokens, allow)));
  }
  /** Every title that contains the words, as written or by sound, best first. */
  async search(said, allow = () => true) {
    if (said.length > LONGEST_NAME || said.trim() === "") return [];
    await this.#indexAll(this.#awaitingSpelling, (entry) => this.#indexSpelling(entry));
    const hits = (await this.#hits(tokensOf(said), allow)).sort(byMerit);
    const words2 = plain(said).trim().split(/\s+/);
    const written = [];
    await inSlices([...this.#entries.values()], (entry) => {
      if (words2.every((word) => contains2(entry.plain, word)) && allow(entry.id)) written.push(entry);
    });
    const near = hits.filter((hit) => hit.fit.distance < ACCENTED).map((hit) => hit.entry);
    const found = /* @__PURE__ */ new Set([...near, ...written.sort((a, b) => b.recency - a.recency)]);
    return (found.size > 0 ? [...found] : hits.map((hit) => hit.entry)).map((entry) => entry.id);
  }
  /** For after a miss: the few titles that share at least half of the words' character pairs. Never to be acted on. */
  async nearest(said, allow = () => true) {
    const words2 = plain(said.slice(0, LONGEST_NAME)).replace(/\s/g, "");
    const pairs = [...new Set(Array.from({ length: words2.length - 1 }, (_, at) => words2.slice(at, at + 2)))];
    const needed = Math.max(2, pairs.length / 2);
    const near = [];
    await this.#indexAll(this.#awaitingSpelling, (entry) => this.#indexSpelling(entry));
    await inSlices([...this.#entries.values()], (entry) => {
      const title2 = entry.plain.replace(/\s/g, "");
      const shared = pairs.filter((pair) => title2.includes(pair)).length;
      if (shared >= needed && allow(entry.id)) near.push({ entry, shared });
    });
    near.sort((a, b) => b.shared - a.shared || b.entry.recency - a.entry.recency);
    return near.slice(0, OFFERED).map(({ entry }) => entry.id);
  }
  async #hits(tokens, allow) {
    if (tokens.length === 0 || this.#entries.size === 0) return [];
    const pronounce = await loadPronounce();
    await this.#indexAll(this.#awaitingSounds, (entry) => {
      entry.undo.push(this.#postings.add({ entry, phrase: phraseOf(tokensOf(entry.title), pronounce) }));
    });
    for (const wording of wordingsOf(tokens, pronounce)) {
      const hits = await this.#fitting(wording, allow);
      if (hits.length > 0) return hits;
    }
    return [];
  }
  async #fitting(phrase, allow) {
    if (phrase.units.length === 0) return [];
    const query = queryOf(phrase);
    const fitter = new Fitter(query);
    const hits = [];
    await inSlices(this.#postings.candidates(query), ({ entry, phrase: title2 }) => {
      const fit = fitter.fit(title2);
      if (fit && allow(entry.id)) hits.push({ entry, fit });
    });
    return hits;
  }
  /** Callers share one indexing run, so that many at once hold the event loop no longer than one. */
  async #indexAll(pending, index) {
    while (pending.size > 0) {
      this.#indexing ??= inSlices(pending, (entry) => {
        pending.delete(entry);
        index(entry);
      }).finally(() => {
        this.#indexing = void 0;
      });
      await this.#indexing;
    }
  }
  #indexSpelling(entry) {
    const { id: id2, title: title2 } = entry;
    entry.plain = plain(title2.slice(0, LONGEST_NAME));
    const keys = [`t${title2.trim()}`];
    if (/^(?:session-.{8}|[\da-f]{8}-)/i.test(id2)) keys.push(`i${shortId(id2).toLowerCase()}`);
    const normal = title2.length > LONGEST_NAME ? "" : normalised(tokensOf(title2));
    if (normal) keys.push(`n${normal}`);
    for (const key of keys) this.#spellings.set(key, (this.#spellings.get(key) ?? /* @__PURE__ */ new Set()).add(entry));
    entry.undo.push(() => {
      for (const key of keys) {
        const entries = this.#spellings.get(key);
        entries?.delete(entry);
        if (entries?.size === 0) this.#spellings.delete(key);
      }
    });
  }
};
function matchName(said, items) {
  const index = new NameIndex();
  for (const { id: id2, title: title2 } of items.toReversed()) index.set(id2, title2);
  return index.match(said);
}
function* wordingsOf(tokens, pronounce) {
  const phrase = phraseOf(tokens, pronounce);
  yield phrase;
  const isLink = (token, at) => at > 0 && at < tokens.length - 1 && /^[得和与與跟及]$/.test(token.text);
  if (tokens.some(isLink))
    yield phraseOf(
      tokens.map((token, at) => isLink(token, at) ? { text: "的" } : token),
      pronounce
    );
  const { start: start2, end } = queryOf(phrase);
  const core = phrase.units.slice(start2, end);
  const syllables = core.filter((unit) => unit.readings.length > 0).length;
  if (syllables < 2 || syllables > 4) return;
  yield phraseOf(tokensOf(core.map((unit) => unit.readings[0]?.syllable ?? ` ${unit.text} `).join("")), pronounce);
}
function contains2(text2, word) {
  for (let at = text2.indexOf(word); at >= 0; at = text2.indexOf(word, at + 1)) {
    const end = at + word.length;
    if (!/\d\d/.test(text2.slice(Math.max(0, at - 1), at + 1)) && !/\d\d/.test(text2.slice(end - 1, end + 1))) return true;
  }
  return false;
}
function unbeaten(hits) {
  const kinds = /* @__PURE__ */ new Map();
  for (const { fit } of hits) kinds.set(rankOf(fit), fit);
  if (kinds.size === 1) return hits;
  const fits2 = [...kinds.values()];
  const beats = (a, b) => a !== b && a.shape <= b.shape && a.distance <= b.distance && a.kept >= b.kept;
  const ranks = fits2.filter((fit) => !fits2.some((other) => beats(other, fit))).map(rankOf);
  return hits.filter((hit) => ranks.includes(rankOf(hit.fit)));
}
function byMerit(a, b) {
  return rankOf(a.fit) - rankOf(b.fit) || b.entry.recency - a.entry.recency;
}
function decide(hits) {
  const [only2] = hits;
  if (!only2) return { kind: "none" };
  if (hits.length === 1 && !only2.fit.doubtful)
    return { kind: "one", id: only2.entry.id, exact: only2.fit === EXACT_FIT, whole: only2.fit.shape === EXACT_FIT.shape };
  let best = [];
  for (const hit of hits.toReversed()) {
    const worst = best[OFFERED - 1];
    if (!worst || byMerit(hit, worst) < 0) best = [...best, hit].sort(byMerit).slice(0, OFFERED);
  }
  return { kind: "many", ids: best.map((hit) => hit.entry.id), total: hits.length };
}

// src/tools/calling/call.ts
import { setTimeout as sleep } from "node:timers/promises";

// src/voice/understand/phrases.ts
var LONGEST_PHRASE = 120;
function anyOf({ zh, en }) {
  const joined2 = (lines3) => lines3.trim().replace(/\s*\n\s*/g, "|");
  return `(?:${joined2(zh)}|(?:${joined2(en)})(?![a-z]) ?)`;
}
var BEFORE = anyOf({
  zh: "[嗯呃啊哦噢哎喂]|那么?|好[的了吧]?|请|麻烦|帮我|给我|你|小智|先|就|现在|赶紧|马上|快",
  en: "please|ok|okay|alright|hm+|um|uh|oh|well|hey|so|just|now|(?:can|could|would) you|lets|xiaozhi"
});
var AFTER = anyOf({
  zh: "[吧啊呀啦呢哈哦嘛呗]|一下|好吗|好不好|谢谢你?",
  en: "please|thanks|thank you(?: very much)?|(?:right )?now|for me|then"
});
function wordsIn(said) {
  if (said.length > LONGEST_PHRASE) return "";
  return said.normalize("NFKC").toLowerCase().replace(/['’]/g, "").replace(/[\s,.!?;:。、…~"“”‘「」()—-]+/g, " ").replace(new RegExp("(?<=\\p{sc=Han}) | (?=\\p{sc=Han})", "gu"), "").trim();
}
function isShort2(words2) {
  return words2.length <= (new RegExp("\\p{sc=Han}", "u").test(words2) ? 12 : 40);
}
function politely(source) {
  return new RegExp(`^${BEFORE}{0,4}?(?:${source}) ?${AFTER}{0,4}$`);
}
function recogniser(table) {
  const rows2 = Object.keys(table).map((meaning) => ({
    meaning,
    pattern: politely(`(?:${anyOf(table[meaning])}${AFTER}?){1,3}`)
  }));
  return (said) => {
    const words2 = wordsIn(said);
    return rows2.find(({ pattern }) => pattern.test(words2))?.meaning;
  };
}
function isAsked(said) {
  return /[?？吗呢]|好不好|怎么样|如何|\b(?:(?:can|could|would) you|(?:what|how) about)\b/i.test(said);
}

// src/voice/understand/agreement.ts
var YES = anyOf({
  zh: `可以[的了]?|[都也]?行的?|(?<!你)好的?|成|ok的|是的?|对的?|没问题|没意见|没错|(?:同意|批准|通过|执行)了?(?:这个|你的)?(?:方案|计划)|同意|批准了?|(?<!你)确[认定]|通过|当然|很好|挺好的?|不错
    (?:开始|直接)(?:[做干写改]|执行|实施|动手)?了?|动手|开工|开干|执行|去?[做干](?=吧)|[这那][么样][做干办来改定]了?|(?<=就)这样
    [按照]照?(?:这个|这样|你说的|你的)?(?:方案|计划)?(?:[做干办来改]|执行)|(?:这个)?(?:方案|计划)(?:可以|没问题|不错)`,
  en: `yes|yeah|yep|yup|sure(?: thing)?|(?<=lets )go|ok|okay|alright|all right|fine|good|great|perfect|absolutely|of course|agreed|i agree|lgtm
    (?:i )?approved?(?: (?:the|this|that|your) plan)?|(?<!you )confirm(?:ed)?|go ahead|go for it|do (?:it|that)|proceed|get started|start|ship it
    (?:that |it |the plan )?(?:sounds|looks) (?:good|fine|great)(?: to me)?|thats (?:fine|good|right)|that works|no problem`
});
var NO = anyOf({
  zh: "不(?:行|可以|好|对|是|要|用|同意|批准|允许)?了?|别|算了|拒绝|取消|(?:别|不要|不用?)(?:做|干|开始|执行)了?",
  en: "no|nope|nah|no way|not (?:yet|now)|(?:dont|do not)(?: do (?:it|that)| start)?|reject(?:ed)?|deny|cancel|never mind|i disagree"
});
var CONDITION = /但|不过|只是|另外|顺便|只要|前提|除了|\b(?:but|except|though|although|as long as|only if|also)\b/;
var REST_IS_FINE = /(?:其他|其它|别的|剩下)的?都?(?:可以|行|没问题|同意)|\b(?:otherwise|the rest) (?:is |looks )?(?:fine|good|ok)/;
var AGREEING = /同意|批准|没问题|开始|开工|动手|照[办做]|\b(?:approved?|agree|go ahead|proceed|looks good|sounds good)\b/;
var AGAINST = /[不别甭勿停]|没(?!问题|错|意见)|拒绝|取消|算了|等等|等一?下|慢着|\b(?:no|not|dont|never|stop|wait|hold|reject|deny|cancel)\b/;
var DOUBLE_NEGATIVE = /不是不[^是]/;
var HUM = /^(?:[嗯哦噢]+|mm+|mhm|uh huh)$/;
function only(answer3) {
  const pattern = new RegExp(
    `^(?:${BEFORE}|我){0,3}${answer3}(?:(?:${AFTER}|${BEFORE}|我){0,2}${answer3}){0,3}${AFTER}{0,3}$`
  );
  return (words2) => pattern.test(words2);
}
var isYes = only(YES);
var isNo = only(NO);
function soundsAgainst(said) {
  return AGAINST.test(said.toLowerCase().replace(/['’]/g, ""));
}
function soundsLikeYes(words2) {
  return isShort2(words2) && AGREEING.test(words2) && !soundsAgainst(words2);
}
function agreement(said) {
  const words2 = wordsIn(said);
  if (HUM.test(words2)) return "unclear";
  if (DOUBLE_NEGATIVE.test(words2)) return void 0;
  if (isYes(words2)) return isAsked(said) ? "unclear" : "yes";
  if (isNo(words2) && !isAsked(said)) return "no";
  const [opening = ""] = said.slice(0, LONGEST_PHRASE).split(new RegExp("[,.!;，。！；、]|(?<=\\p{sc=Han}) ", "u"));
  const [unconditional = ""] = wordsIn(opening).split(CONDITION);
  const beginsWithYes = isYes(unconditional.trim()) || /^(?:yes|yeah|sure|ok|okay|go ahead) /.test(unconditional);
  return beginsWithYes || REST_IS_FINE.test(words2) || soundsLikeYes(words2) ? "unclear" : void 0;
}

// src/voice/understand/pin.ts
var APPROVAL = anyOf({
  zh: "我?(?:批准|同意|允许|确认)了?|可以",
  en: "(?:i )?(?:approved?|allow|confirm)(?: it| that)?|yes"
});
var NAMING = anyOf({
  zh: "(?:我的)?(?:批准)?(?:口令|密码|暗号|pin码?)[是为]?|是",
  en: "(?:with )?(?:the |my )?(?:approval )?(?:pin(?: code| number)?|code|passcode|password)(?: is)?|its|it is"
});
var NUMBER_WORD = anyOf({
  zh: "[\\d零〇幺一二两三四五六七八九十百千万] ?",
  en: `zero|oh|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen
    (?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|and|double|triple`
});
var PIN = politely(`(?<before>${APPROVAL}?)${AFTER}?${NAMING}?(?<number>${NUMBER_WORD}+?)(?<after>${APPROVAL}?)`);
function pinIn(said) {
  const paused = said.replace(
    /[一二两三四五六七八九]?十[一二三四五六七八九]?(?=[\s,，、]|$)/g,
    (tens, at) => /[百千万零]/.test(said[at - 1] ?? "") ? tens : wholeDigits(tens)
  );
  const number2 = PIN.exec(wordsIn(paused))?.groups?.number ?? "";
  const digits = number2.replace(/(double|triple) (\w+)/g, (_, times, digit) => `${digit} `.repeat(times === "double" ? 2 : 3).trim()).match(/[a-z][a-z ]*[a-z]|[^a-z ]+/g)?.map(wholeDigits).join("");
  return digits && /^\d{4,8}$/.test(digits) ? digits : void 0;
}
function holdsPin(said) {
  const named2 = said.matchAll(/(?:口令|密码|暗号|\b(?:pin|passcode|password)\b)[\s,，:：]*[^,，。.;；]*/gi);
  return [...named2].some(([clause2]) => pinIn(clause2));
}
function besidePin(said) {
  const { before, after: after2 } = PIN.exec(wordsIn(said))?.groups ?? {};
  return pinIn(said) && (before || after2) || "";
}

// src/voice/understand/control.ts
var CONTROLS = {
  stop: {
    zh: `停(?:下来?|止|掉|住|手|一停|了吧)?|暂停|别(?:再|继续)?[做干跑弄]了|不要再?[做干跑弄]了
      (?:把|让)(?:它|任务|这个任务)停(?:了|下来?|掉)|(?:停止|停掉|取消|终止|中止)(?:这个|当前的?)?任务`,
    en: "(?:hold on |wait )?stop(?: it| that| working| right there)?|halt|abort|(?:stop|cancel|abort) (?:the|this|that)(?: current)? task"
  },
  "stop-all": {
    zh: `把?(?:全部|所有的?|全)?(?:任务)?全?都停(?:了|下来?|止|掉)?|把?(?:全部|所有的?|全)(?:任务)?停(?:了|下来?|止|掉)?
      (?:停止|停掉|停下|取消)(?:全部|所有)的?(?:任务)?`,
    en: "stop (?:all|everything|them all|it all|all of them)|(?:stop|cancel) (?:all(?: the| my)? tasks|every task)"
  },
  status: {
    zh: `有(?:什么|啥|没有)新?的?(?:进展|消息|动静)[吗没]?|有新?(?:进展|消息|动静)了?[吗没]
      (?:进展|进度|情况)(?:如何|怎么样|咋样)了?|(?:怎么样|咋样)了|(?:汇报|报告|说|看|查)(?:一?下)?(?:进展|进度)|都在[跑忙]什么|什么情况`,
    en: `status(?: update| report)?|any (?:progress|news|updates?)(?: yet)?|(?:whats|what is) (?:the (?:status|progress)|going on|new|running)
      (?:hows|how is) it going|give me (?:an|a status) update`
  },
  "read-on": {
    zh: "(?:继续|接着)(?:往下)?[念读]|往下[念读]|[念读]下去|[念读]?下一页",
    en: "read on|(?:keep|continue|go on|carry on) reading|read (?:me )?(?:more|the rest)|(?:read )?(?:the )?next page"
  },
  again: {
    zh: "(?:再|重新?)[说念读讲]一?[遍次]|重复一[遍次下]|我?没听清楚?|(?:刚才)?说的?什么",
    en: "(?:say|read) (?:that|it) again|say again|repeat that|come again|pardon|i didnt (?:hear|catch) that|what did you say"
  },
  reject: {
    zh: "(?:不行?)?我?(?:拒绝|不批准|不允许|不同意|驳回)(?:它|这个|这个请求)?",
    en: "(?:no )?(?:i )?(?:reject|deny|decline|(?:dont|do not) (?:approve|allow))(?: it| that| the request)?|rejected|denied"
  },
  allow: {
    zh: "(?:可以)?(?:我?批准|(?<!你)批准了|我批准了)(?:它|这个|这个请求)?",
    en: "(?:yes )?(?:i )?approve(?: it| that| the request)?|approved"
  },
  dismiss: {
    zh: "(?:这个|那个)?(?:我?知道了)?(?:别|不要|不用)(?:再提|提|再提醒我?)了|别再提",
    en: "(?:i know )?(?:dismiss(?: it| that)?|(?:dont|do not) (?:mention (?:it|that)|bring (?:it|that) up) again|stop reminding me)"
  },
  "call-me": {
    zh: "等?它?(?:[做干跑弄][完好]|完成|结束|完事|好|完)了?(?:以后|之后|后)?[就再]?(?:叫|喊|通知|告诉|提醒)我(?:一声)?",
    en: "(?:call|tell|notify|ping|let) me (?:know )?when (?:(?:its|it is|youre|you are) )?(?:done|finished)|(?:call|tell|notify|ping|let) me (?:know )?when it finishes"
  },
  withdraw: {
    zh: `(?:不对){0,3}把?(?:刚才|刚刚)说?的?那一?[句条]话?(?:撤回|收回|不算)|把?上一[句条]话?(?:撤回|收回|不算)
      (?:撤回|收回)(?:(?:刚才|刚刚)说?的?(?:那一?[句条]话?|话)|上一[句条]话?)`,
    en: "(?:i )?take that back|withdraw that|(?:withdraw|take back|unsend) (?:what i just said|(?:my|the|that) last (?:message|prompt))"
  }
};
var GO_AHEADS = {
  retry: {
    zh: "重试(?:一[次遍])?|再试(?:试|一?[次遍下])?看?|重新试(?:试|一?[次遍下])|再来一?[次遍]",
    en: "retry(?: it| that)?|try (?:it |that )?(?:again|once more|one more time)|give it another (?:try|go)"
  },
  goal: {
    zh: "(?:继续|接着|恢复)[做干跑]?(?:它的|那个|之前的|刚才的)?目标",
    en: "(?:continue|resume|go on with|carry on with) (?:the|its|that) goal"
  },
  continue: {
    zh: "继续(?:[做干跑]|执行)?|接着[做干来跑]|往下[做走]|下一步",
    en: "continue|go on|go ahead|carry on|keep going|proceed|resume"
  }
};
var controlIn = recogniser(CONTROLS);
var goAheadIn = recogniser(GO_AHEADS);
function controlPhrase(said) {
  const control = controlIn(said) ?? (controlIn(besidePin(said)) === "allow" ? "allow" : void 0);
  return control === "allow" && isAsked(said) ? void 0 : control;
}
function isGoAhead(said) {
  return goAheadIn(said) !== void 0;
}
function resumesGoal(said) {
  return goAheadIn(said) === "goal";
}
function isRetry(said) {
  const lastClause = said.split(/[，,。.！!；;]/).findLast((clause2) => clause2.trim()) ?? "";
  return [said, lastClause].some((words2) => goAheadIn(words2) === "retry");
}

// src/voice/understand/effort.ts
var FRAME = /[让把]它?|(?:推理|思考)的?(?:强度|力度|深度|等级|模式)?|想得?(?!想)|[调设改开][到成为]|[档级]$|\b(?:set|turn|make it|use|the|to|think(?:ing)?|reasoning|effort|level|a (?:bit|little))\b/g;
var levelIn = recogniser({
  highest: { zh: "最[高深强大]|[拉开]满", en: "max|maximum|highest|deepest|hardest" },
  lowest: { zh: "最[低浅弱小少]", en: "min|minimum|lowest" },
  higher: {
    zh: "[再更]?(?:[高深强多]|深入|仔细)一?[点些]儿?|更[高深强]|[提加调][高深强大]一?点?|(?:多|仔细|好好)想?",
    en: "higher|deeper|harder|more(?: deeply| carefully)?|up|increase"
  },
  lower: {
    zh: "[再更]?[低浅弱少快]一?[点些]儿?|更[低浅弱]|[降调]低一?点?|别那么多",
    en: "lower|less|lighter|faster|down|decrease"
  },
  off: { zh: "关[掉闭了]?|(?:不要?|不用|别)了?", en: "off|none|no|dont|disabled?" },
  low: { zh: "低|浅", en: "low" },
  medium: { zh: "中等?|适中", en: "medium|middle" },
  high: { zh: "高|深", en: "high" }
});
var OFF = /^(?:off|none|disabled?)$/i;
function effortOf(said, efforts, current) {
  const words2 = wordsIn(said).replace(FRAME, "").trim();
  const byId = (id2) => efforts.find((effort) => wordsIn(effort) === id2);
  const named2 = byId(words2);
  if (named2) return named2;
  const level = /^(?:不要?|不用|别|dont |no )(?:关|off|disable)/.test(words2) ? void 0 : levelIn(words2);
  const at = efforts.indexOf(current ?? "");
  const lowest = efforts.find((effort) => !OFF.test(effort));
  switch (level) {
    case "highest":
      return efforts.at(-1);
    case "lowest":
      return lowest;
    case "higher":
      return at < 0 ? efforts.at(-1) : efforts[at + 1] ?? current;
    case "lower":
      return at < 0 ? lowest : efforts[at - 1] ?? current;
    case "off":
      return efforts.find((effort) => OFF.test(effort));
    default:
      return level && byId(level);
  }
}

// src/voice/understand/options.ts
var RECOMMENDED_MARK = /\s*[(（](?:recommended|推荐)[)）]\s*$/i;
var CHOOSE = anyOf({
  zh: "我?(?:选择?|要|用|按)",
  en: "(?:i |ill |id )?(?:choose|pick|take|use|want|like|go with|select)"
});
var AND = /\s*(?:[、,，;；和跟与]|还有|以及|\b(?:and|plus)\b)\s*/i;
var NEGATION2 = /[不别没勿无]|除了|除外|[以之]外|去掉|排除|\b(?:no|not|don['’]?t|never|without|except|but|neither|nor|skip)\b/i;
var PLACE_MARK = /第|最后|选项|方案|号|#|\b(?:option|number|first|second|third|last)\b|(?:\d(?:st|nd|rd)|th)\b/i;
var shortcutIn = recogniser({
  skip: {
    zh: "跳过(?:这一?[题个])?|这一?题跳过|不选了?|全?都不[选要]了?|一个[都也]不[选要]",
    en: "skip(?: it| this(?: one| question)?)?|none(?: of (?:them|these|the above))?|neither"
  },
  recommended: {
    zh: "我?[选用按要]?(?:你|它)?(?:推荐|默认|建议)的?(?:那个|选项|方案)?来?",
    en: `${CHOOSE}?(?:the |your )?(?:recommended|default|recommendation)(?: one| option)?`
  }
});
var EVERY_ZH = "(?:其[他它余]的?|别的|剩下的)?(?:全部?|全?都)[要选]上?";
var ALL_BUT = [
  `除了?(?<names>.+?)(?:[以之]?外)?[,，]? ?${EVERY_ZH}`,
  `(?:${EVERY_ZH}[,，]? ?)?(?:除了|就?是?不[要选]|去掉|排除)(?<names>.+?)(?:[以之]外)?(?:[,，]? ?${EVERY_ZH})?`,
  `(?<names>.+?)(?:不[要选]|除外|[以之]外的?)[,，]? ?${EVERY_ZH}`,
  "(?<names>.+?)(?:不[要选]|除外)",
  "(?:all|everything)(?: of them)?,? (?:but(?: not)?|except(?: for)?|apart from|other than) (?<names>.+)",
  "(?:not|no|without|except(?: for)?|leave out) (?<names>.+)"
].map((source) => new RegExp(`^(?:${BEFORE}[,，]? ?){0,3}?${source}了?(?:[,，]? ?${AFTER}){0,2}[\\s.。!！]*$`, "i"));
function labelOf2(label) {
  return label.replace(RECOMMENDED_MARK, "").replaceAll("`", "");
}
function isRecommended(label) {
  return RECOMMENDED_MARK.test(label);
}
function labelSaid(said, labels2) {
  const typed = labels2.find((label) => label === said.trim());
  if (typed !== void 0) return typed;
  const words2 = isAsked(said) && !labels2.some(isAsked) ? "" : wordsIn(said);
  const spoken3 = (label) => wordsIn(labelOf2(label));
  const framed = (label) => politely(`${CHOOSE}?${spoken3(label).replace(/[^\p{L}\p{N} ]/gu, "\\$&")}`);
  const same = labels2.filter((label) => spoken3(label) === words2);
  const found = same[0] ? same : labels2.filter((label) => spoken3(label) && framed(label).test(words2));
  if (words2 && found.length === 1) return found[0];
  const agreed = agreement(said);
  const meaning = labels2.filter((label) => (label === "否" ? "no" : agreement(labelOf2(label))) === agreed);
  return (agreed === "yes" || agreed === "no") && meaning.length === 1 ? meaning[0] : void 0;
}
function labelAt(place, labels2) {
  return labels2.at(place > 0 ? place - 1 : place);
}
function exactOption(said, labels2) {
  const place = PLACE_MARK.test(said) && !isAsked(said) ? ordinalOf(said) : void 0;
  return labelSaid(said, labels2) ?? (place ? labelAt(place, labels2) : void 0);
}
async function labelsNamed(said, labels2) {
  const exact = labelSaid(said, labels2);
  if (exact !== void 0) return [exact];
  const items = labels2.map((label, at) => ({ id: `option:${at}`, title: labelOf2(label) }));
  const match = await matchName(said, items);
  const named2 = match.kind === "one" ? labels2[items.findIndex(({ id: id2 }) => id2 === match.id)] : void 0;
  if (named2 && match.kind === "one" && match.exact) return [named2];
  const placed = ordinalsOf(said, labels2.length)?.map((place) => labelAt(place, labels2));
  if (placed?.every((label) => label !== void 0)) {
    return named2 && named2 !== placed[0] && !PLACE_MARK.test(said) ? void 0 : placed;
  }
  if (placed && PLACE_MARK.test(said)) return void 0;
  return named2 && (!NEGATION2.test(said) || NEGATION2.test(named2)) ? [named2] : void 0;
}
async function labelsListed(said, labels2) {
  const whole = await labelsNamed(said, labels2);
  if (whole) return whole;
  const parts = said.replace(/全?都[要选][\s吧。.]*$|^(?:both |only |只[要选])/i, "").split(AND);
  const picks = await Promise.all(parts.filter(wordsIn).map((part) => labelsNamed(part, labels2)));
  return picks[0] && picks.every((pick2) => pick2 !== void 0) ? [...new Set(picks.flat())] : void 0;
}
async function chooseOptions(said, labels2, { multiSelect = false } = {}) {
  const exact = labelSaid(said, labels2);
  if (exact !== void 0) return [exact];
  if (isAsked(said)) return void 0;
  const shortcut = shortcutIn(said);
  if (shortcut === "skip") return [];
  const recommended = shortcut === "recommended" ? labels2.filter(isRecommended) : [];
  if (!multiSelect) {
    const picks2 = recommended[0] ? recommended : await labelsNamed(said, labels2);
    return picks2?.length === 1 ? picks2 : void 0;
  }
  if (recommended[0]) return recommended;
  const picks = await labelsListed(said, labels2);
  if (picks || said.length > LONGEST_PHRASE) return picks;
  const names = ALL_BUT.map((pattern) => pattern.exec(said.trim())?.groups?.names).find(Boolean);
  const unwanted = names && !NEGATION2.test(names) ? await labelsListed(names, labels2) : void 0;
  return unwanted && labels2.filter((label) => !unwanted.includes(label));
}
var PAUSE = "[\\s,，.。!！:：]*";
var WAIT = anyOf({ zh: "等等|等一?下|不对|哎|啊|哦|那个?|请", en: "wait|hold on|sorry|oh|no|actually|please" });
var EARLIER = anyOf({
  zh: "我?[想要]?(?:把|回到|返回|退回|修?改一?下?)?(?:上一?[道个]?问?题|前一[道个]?问?题|刚才那[道个]?问?题)(?:的答案)?",
  en: `(?:go back to |back to |change |redo |for |on )?(?:the |my )?(?:previous|last) (?:question|answer)
    go back(?=\\s*(?:$|[,.!]|please))`
});
var CHANGE = anyOf({
  zh: "我?[想要]?(?:[改换][成为选]|修?改一?下|改改|重新?[选答来]一?下?|[选答说]错了|应该是|是什么|改$)",
  en: "(?:change it |make it )?to|make it|should be|again|please"
});
var NUMBERED = anyOf({
  zh: "我?[想要]?(?:(?:回到|返回|修?改一?下?)第.{1,2}?[道个]?问?题|把?第.{1,2}?[道个]?问?题(?:的答案)?(?=[,，]? ?(?:改|换|重新?选|[选答说]错|不要)))",
  en: "(?:go back to|back to|change|redo) (?:(?:the |my )?[a-z]+(?:st|nd|rd|th) (?:question|answer)|question \\w+)"
});
var GOING_BACK = new RegExp(
  `^(?:${WAIT}${PAUSE}){0,3}(?:${EARLIER}|(?<numbered>${NUMBERED}))(?:${PAUSE}${CHANGE}){0,2}${PAUSE}(?<rest>.*)$`,
  "is"
);
function earlierQuestion(said) {
  const { rest, numbered } = GOING_BACK.exec(said.trim())?.groups ?? {};
  const number2 = numbered?.match(/第[^道个问题]+|\w+(?= (?:question|answer))|(?<=question )\w+/i)?.[0];
  if (rest === void 0 || /^(?:不用改|不改|没问题|没错|is fine|was fine)/.test(rest)) return void 0;
  const answer3 = /^[吧啊呀。.!！?？]*$/.test(rest) ? "" : rest.replace(/[。.]$/, "");
  return { rest: answer3, place: number2 ? ordinalOf(number2) : void 0 };
}

// src/voice/understand/period.ts
var WEEK = "个?(?:周|星期|礼拜)";
var WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split(" ");
var MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
var WEEKDAY_ZH = "(?<weekday>[一二三四五六日天1-7])";
var WEEKDAY_EN = `(?<weekday>${WEEKDAYS.join("|")})`;
var MONTH_EN = "(?<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?)";
var DAY_EN = `(?:the )?(?<day>${NUMERAL})(?:st|nd|rd|th)?`;
var COUNT = `(?<count>${NUMERAL})`;
var daysFrom = (day, offset, length = 1) => {
  const midnight = (days) => new Date(day.getFullYear(), day.getMonth(), day.getDate() + days).getTime();
  return { from: midnight(offset), to: midnight(offset + length) };
};
var monthFrom = (day, offset) => {
  const first = (months) => new Date(day.getFullYear(), day.getMonth() + months).getTime();
  return { from: first(offset), to: first(offset + 1) };
};
var sinceMonday = (day) => (day.getDay() + 6) % 7;
var numberIn = (numeral = "") => Number(digitsOf(numeral));
function weekdayIn({ weekday = "" }) {
  if (WEEKDAYS.includes(weekday)) return WEEKDAYS.indexOf(weekday);
  return /[日天]/.test(weekday) ? 6 : numberIn(weekday) - 1;
}
var daysSince = (now3, said) => (sinceMonday(now3) - weekdayIn(said) + 7) % 7;
function dateIn(now3, { year, month = "", day }) {
  const monthIndex = /^[a-z]/.test(month) ? MONTHS.indexOf(month.slice(0, 3)) : numberIn(month) - 1;
  const inYear = (fullYear) => new Date(fullYear, monthIndex, numberIn(day));
  const thisYear = inYear(now3.getFullYear());
  const latest = thisYear > now3 ? inYear(now3.getFullYear() - 1) : thisYear;
  const date = year ? inYear(numberIn(year)) : latest;
  const exists = date.getMonth() === monthIndex && date.getDate() === numberIn(day) && date.getFullYear() >= 1970;
  return exists ? daysFrom(date, 0) : void 0;
}
var PERIODS = [
  ["今[天日](?:一天|早些时候)?|(?:earlier )?today", (now3) => daysFrom(now3, 0)],
  ["昨[天日]|yesterday", (now3) => daysFrom(now3, -1)],
  ["前天|(?:the )?day before yesterday", (now3) => daysFrom(now3, -2)],
  ["前[两几]天|the other day", (now3) => daysFrom(now3, -4, 4)],
  ["大前天", (now3) => daysFrom(now3, -3)],
  [`${COUNT}(?:天以?前| days? ago)`, (now3, { count }) => daysFrom(now3, -numberIn(count))],
  [
    `(?:最近|过去|近|这|(?:the )?(?:last|past) )${COUNT}(?:天| days)`,
    (now3, { count }) => daysFrom(now3, 1 - numberIn(count), numberIn(count))
  ],
  [`(?:最近|过去|近)一${WEEK}|最近|(?:最近|这)几天|(?:the )?past week|recently|lately`, (now3) => daysFrom(now3, -6, 7)],
  [`[这本]一?${WEEK}|this week`, (now3) => daysFrom(now3, -sinceMonday(now3), 7)],
  [`上一?${WEEK}|last week`, (now3) => daysFrom(now3, -sinceMonday(now3) - 7, 7)],
  [`上上${WEEK}|(?:the )?week before last`, (now3) => daysFrom(now3, -sinceMonday(now3) - 14, 7)],
  ["周末|(?:(?:at|over) )?the weekend", (now3) => daysFrom(now3, -((now3.getDay() + 1) % 7), 2)],
  [`上${WEEK}末|last weekend`, (now3) => daysFrom(now3, -sinceMonday(now3) - 2, 2)],
  ["[这本]个?月|this month", (now3) => monthFrom(now3, 0)],
  ["上个?月|last month", (now3) => monthFrom(now3, -1)],
  [`[这本]${WEEK}${WEEKDAY_ZH}`, (now3, said) => daysFrom(now3, weekdayIn(said) - sinceMonday(now3))],
  [`上${WEEK}${WEEKDAY_ZH}`, (now3, said) => daysFrom(now3, weekdayIn(said) - sinceMonday(now3) - 7)],
  [`${WEEK}${WEEKDAY_ZH}`, (now3, said) => daysFrom(now3, -daysSince(now3, said))],
  [`(?:this )?${WEEKDAY_EN}`, (now3, said) => daysFrom(now3, -daysSince(now3, said))],
  [`last ${WEEKDAY_EN}`, (now3, said) => daysFrom(now3, -(daysSince(now3, said) || 7))],
  ["(?<year>\\d{4})[ /](?<month>\\d\\d?)[ /](?<day>\\d\\d?)", dateIn],
  [`(?:(?<year>${NUMERAL})年)?(?<month>${NUMERAL})月(?<day>${NUMERAL})[日号]?`, dateIn],
  [`${MONTH_EN} ${DAY_EN}(?: (?<year>\\d{4}))?`, dateIn],
  [`${DAY_EN} (?:of )?${MONTH_EN}(?: (?<year>\\d{4}))?`, dateIn]
];
var DAY_PARTS = [
  [/早[上晨]|上午| morning/, 0, 12],
  [/下午| afternoon/, 12, 18],
  [/晚上|夜里| evening| night/, 18, 30]
];
var SHORT_FORMS = [
  [/([今昨])([早晚])上?/, "$1天$2上"],
  [/this (?=morning|afternoon|evening)/, "today "],
  [/tonight/, "today night"],
  [/last night/, "yesterday night"]
];
var BEFORE_PERIOD = "(?:在|on |from |in |the (?:one|session|task) (?:from|(?:i|we) (?:did|started|worked on|had)) )";
var AFTER_PERIOD = "(?:那天|(?:[做弄搞开建聊改跑]过?)?(?:的?那个|的)|s(?: one| session| task)?)";
var patterns;
function periodOf(said, now3 = /* @__PURE__ */ new Date()) {
  patterns ??= PERIODS.map(([source]) => politely(`${BEFORE_PERIOD}?(?:${source})${AFTER_PERIOD}?`));
  let words2 = withOrdinalDigits(wordsIn(said));
  for (const [short, long] of SHORT_FORMS) words2 = words2.replace(short, long);
  const part = DAY_PARTS.find(([name]) => name.test(words2));
  if (part) words2 = words2.replace(part[0], "");
  const at = patterns.findIndex((pattern) => pattern.test(words2));
  const period = PERIODS[at]?.[1](now3, patterns[at]?.exec(words2)?.groups ?? {});
  if (!period || !(period.from < period.to)) return void 0;
  if (!part) return period;
  const isOneDay = daysFrom(new Date(period.from), 0).to === period.to;
  const hour = (hours) => new Date(period.from).setHours(hours);
  return isOneDay ? { from: hour(part[1]), to: hour(part[2]) } : void 0;
}

// src/voice/understand/pointer.ts
var KINDS2 = {
  current: { zh: "当前|现在|目前|刚才|刚刚", en: "current|same" },
  newest: { zh: "最近|最新", en: "latest|newest|most recent" },
  running: {
    zh: "(?:正在|还在|在)(?:跑|运行|执行|做|干活|忙)着?|(?:运行|进行|执行)中|跑着|还?没[跑做]完",
    en: "(?:still |currently )?running|busy|active|in progress"
  },
  failed: {
    zh: "(?:刚才|刚刚)?(?:失败|出错|报错|出问题|没成功|卡住|挂)[了掉]?",
    en: "failed|failing|crashed|stuck|blocked"
  },
  finished: { zh: "(?:刚才|刚刚?|已经)?(?:[做跑]完|完成)了?", en: "(?:just )?(?:finished|done|completed)" },
  waiting: {
    zh: "(?:正在|还在|在)?等(?:着?我|待)?(?:回答|回复|批准|确认)?|(?:在|要)问我",
    en: "waiting(?: (?:for|on) (?:me|my answer|approval))?"
  },
  previous: { zh: "上一?个|前一个|原来", en: "previous|prior" },
  other: { zh: "另一个|另外[一那]个|剩下", en: "other" }
};
var SESSION_ZH = "(?:会话|任务|对话)";
var THAT_ZH = "(?:[那这]一?[个条]|一个)";
var SESSION_EN = "(?:one|session|task|chat|conversation)";
var GO_TO = anyOf({ zh: "切换?[回到]到?|换[回到成]|回到|返回|打开|是", en: "(?:(?:go|switch) )?(?:back )?to|open" });
var PRONOUN = politely(
  anyOf({
    zh: `[它他]|[这那]一?个${SESSION_ZH}?|[本该此]${SESSION_ZH}`,
    en: `it|(?:this|that)(?: ${SESSION_EN})?`
  })
);
var PROJECT_ZH = "(?:项目|工作区|仓库)?(?:里面?|那边|下面)?的?";
var PROJECT_EN = "(?:the )?(?<name>.+?)(?: project| workspace| repo)?";
var TAIL_ZH = `(?:的?${THAT_ZH}${SESSION_ZH}?|的${SESSION_ZH}?|(?<=个)${SESSION_ZH}?)`;
var named = (source) => new RegExp(`^(?:${source})$`, "i");
var ROWS2 = Object.keys(KINDS2).map((kind) => {
  const [zh, en] = [`(?:${KINDS2[kind].zh})`, `(?:${KINDS2[kind].en})`];
  const phraseEn = `(?:the |that |my )?(?:${en}(?: ${SESSION_EN})?|${SESSION_EN} (?:(?:that|which)(?: is|['’]?s| has)? )?${en})`;
  return {
    kind,
    alone: politely(`${GO_TO}?(?:${THAT_ZH}?${zh}的?${THAT_ZH}?${SESSION_ZH}?|${phraseEn})`),
    withName: [
      `(?<name>.+?) ?${PROJECT_ZH}${THAT_ZH}?${zh}${TAIL_ZH}`,
      `${zh}的?${THAT_ZH} ?(?<name>.+?) ?的?${SESSION_ZH}?`,
      `(?=the |that |my |.* ${SESSION_EN} )${phraseEn} (?:in|from|of|on|for) ${PROJECT_EN}`,
      `(?:the )?(?<name>.+?)['’]s ${en} ${SESSION_EN}`,
      `(?:the |that |my )${en} (?<name>.+?) ${SESSION_EN}`
    ].map(named)
  };
});
var NAME_ALONE = [
  `(?:就是)?(?<name>.+?) ?${PROJECT_ZH}[那这]一?[个条]${SESSION_ZH}?`,
  `(?<name>.+?) ?(?:(?:项目|工作区|仓库)?(?:里面?)?的${SESSION_ZH}|那边的)`,
  `(?:the|that) ${SESSION_EN} (?:in|from) ${PROJECT_EN}`,
  `(?:the|that) (?<name>.+?)(?: project)? ${SESSION_EN}`
].map(named);
var last2;
function pointerOf(said) {
  if (said.length > LONGEST_PHRASE || /\d/.test(said)) return void 0;
  if (last2?.said === said) return last2.pointer;
  const words2 = wordsIn(said);
  const kind = PRONOUN.test(words2) ? "current" : ROWS2.find(({ alone }) => alone.test(words2))?.kind;
  last2 = { said, pointer: kind && { kind } };
  return last2.pointer;
}
function splitPointer(said) {
  const pointer = pointerOf(said);
  if (pointer) return { name: "", ...pointer };
  if (said.length > LONGEST_PHRASE || !/[那这个的 ]/.test(said)) return { name: said.trim() };
  const words2 = said.trim().replace(/(?:[\s,.!?，。！？吧啊呀呢]|\bplease)+$/i, "");
  const nameBy = (patterns2) => patterns2.map((pattern) => pattern.exec(words2)?.groups?.name?.replace(/^\s+|[\s,，]+$/g, "")).find(Boolean);
  for (const { kind, withName } of ROWS2) {
    const name = nameBy(withName);
    if (name) return { name, kind };
  }
  return { name: nameBy(NAME_ALONE) ?? said.trim() };
}

// src/voice/understand/replies.ts
var ABOUT_WORK = /开[始工干]|动手|执行|[做干改办写]|同意|批准|允许|拒绝|方案|计划|\b(?:start|approve|agree|reject|deny|ship|plan|lgtm)/i;
var REPLY_MARKS = /^.{0,3}吧$|^不是|[那这]个$|^(?:not )?th(?:e|at) .*one$/;
var YES_WITH_VERB = /^(?:确[认定](?:删[除掉]?|撤销|重做|添加|修?改|停[止掉]?)|(?:confirm|yes) (?:delete|remove|undo|redo|add|change)(?: it)?)$/;
var bareYesIn = recogniser({
  yes: { zh: "要的?|嗯|(?:接着|继续)?听|[念读]", en: "please(?: do)?" }
});
function isBareYes(said) {
  return (bareYesIn(said) !== void 0 || agreement(said) === "yes") && !isAsked(said) && !ABOUT_WORK.test(said);
}
function isBareNo(said) {
  return (agreement(said) === "no" || /^不[念听读]了$/.test(wordsIn(said))) && !ABOUT_WORK.test(said);
}
function confirms(said) {
  return agreement(said) === "yes" || YES_WITH_VERB.test(wordsIn(said)) && !isAsked(said);
}
function declines(said) {
  const withVerb = new RegExp("^(?:先?[不别]\\p{sc=Han}{1,2}了|都不[是对要]|none(?: of them)?|neither)$", "u").test(wordsIn(said));
  return agreement(said) === "no" || withVerb;
}
function soundsLikeReply(said) {
  const words2 = wordsIn(said);
  return isShort2(words2) && (agreement(said) !== void 0 || ordinalOf(said) !== void 0 || REPLY_MARKS.test(words2));
}
function isBareReply(said) {
  const agreed = agreement(said);
  return agreed === "yes" || agreed === "no" || isBareYes(said) || ordinalOf(said) !== void 0;
}

// src/voice/prompt-shapes.ts
var SKILL_PHRASES = [
  /^\s*(?:请|帮我|麻烦|你?能不能|可以|你|让它)*(?:用|使用|运行|调用)一?下?\s*(.{1,60}?)\s*(?:这个)?\s*(?:技能|skill)/i,
  /^\s*(?:(?:can|could|would) you |please |let'?s )*(?:use|run|with) (?:the )?(.{1,60}?) skill\b/i
];
var WORKSPACE_WORDS = /^(?:the |my )|\s*(?:这个|那个)?(?:项目|工作区|仓库|\b(?:project|workspace|repo))(?:里面?|那边)?$|(?<=.)(?:那边|里面|那个)$/gi;
var NAMES_WORKSPACE = /项目|工作区|仓库|\b(?:project|workspace|repo)\b/i;
var MENTIONS = [
  /^(?:就是|是|那个|里面)*[提说讲聊](?:到[过了]?|过)\s*(.+?)\s*的(?:那一?个)?(?:会话|任务|对话)?$/,
  /^(?:the |that )?(?:one|session|task|chat) (?:that |which )?(?:mentions|mentioned|mentioning) (.+)$/i
];
var TOPIC = /^(?:关于|有关|讲|聊)\s*(.+?)\s*的那一?个|^(?:the |that )?(?:one|session|task|chat) about (.+)$/i;
var LAST_DELETED = /^(?:[刚最上][才刚近后次]?|我)*(?:一个)?被?删[除掉错]?了?的?(?:那一?个)?(?:会话|任务)?$|^(?:the )?(?:(?:last|one|session|i|just) )*deleted(?: one| session)?$|^the last one$/i;
var TAKING_AWAY = /^(?:不要|不选|去掉|排除|not |no |without |leave out )/i;
function skillNamedIn(prompt) {
  return SKILL_PHRASES.map((phrase) => phrase.exec(prompt)?.[1]).find(Boolean);
}
function bareWorkspaceName(said) {
  return said.trim().replace(WORKSPACE_WORDS, "").trim() || said.trim();
}
function topicIn(said) {
  const [, zh, en] = TOPIC.exec(said.trim()) ?? [];
  return zh ?? en;
}
function namesWorkspace(said) {
  return NAMES_WORKSPACE.test(said);
}
function isThisWorkspace(said) {
  return pointerOf(said.replace(NAMES_WORKSPACE, ""))?.kind === "current";
}
function mentionedIn(said) {
  if (said.length > LONGEST_PHRASE) return void 0;
  return MENTIONS.map((phrase) => phrase.exec(said.trim())?.[1]).find(Boolean);
}
function isLastDeleted(said) {
  const kind = pointerOf(said)?.kind;
  return kind === "current" || kind === "newest" || kind === "previous" || LAST_DELETED.test(wordsIn(said));
}
function takesAway(said) {
  return TAKING_AWAY.test(said.trim());
}
function withoutClosingMarks(text2) {
  let end = text2.length;
  while (end > 1 && /[\s。.!！?？，,]/.test(text2.charAt(end - 1))) end--;
  return text2.slice(0, end).trimStart();
}

// src/tools/talking/news.ts
var OTHERS_MS = 12 * 36e5;
var LATE_FAILURES = "late failures";
function wentWrong({ kind, goalEnd }) {
  return kind !== "completed" && kind !== "max-tokens" || goalEnd?.phase === "blocked";
}
function gatherNews(tasks, scope, dialogue, caller) {
  const { seen, unheard } = dialogue.lasting;
  const arrived = tasks.resultsAfter(seen);
  const own2 = [];
  const others = [];
  for (const result of [...unheard.map((number2) => tasks.result(number2)), ...arrived]) {
    if (!result || result.stoppedBy === caller) continue;
    const latest = tasks.latest(result.sessionId);
    const laterTask = latest && latest.id !== result.taskId && latest.startedAt > result.at ? latest : void 0;
    if (scope.owns(tasks.get(result.taskId))) {
      const typedSince = laterTask?.typed && !laterTask.owners[0] && (laterTask.sentAt ?? Infinity) > result.at;
      const seenOnScreen = typedSince && result.kind !== "dropped";
      const triedAgain = laterTask && wentWrong(result) && dialogue.announced.has(result.number);
      if (!seenOnScreen && !triedAgain) own2.push(result);
    } else {
      const stoppedOnPurpose = result.kind === "cancelled" || result.kind === "dropped";
      const overtaken = laterTask && wentWrong(result);
      if (!stoppedOnPurpose && !overtaken && Date.now() - result.at < OTHERS_MS) others.push(result);
    }
  }
  if (arrived[0] || own2.length + others.length < unheard.length) {
    const kept = [...own2, ...others].map(({ number: number2 }) => number2).sort((a, b) => a - b);
    dialogue.remember({ seen: arrived.at(-1)?.number ?? seen, unheard: kept });
  }
  if (!scope.may({ access: "read", group: "sessions" })) return { requests: [], own: [], others: [] };
  const inReach = ({ sessionId }) => scope.peek(sessionId) !== void 0;
  return { requests: scope.pending(), own: own2.filter(inReach), others: others.filter(inReach) };
}

// src/tools/talking/talk.ts
var Ask = class extends Error {
  speech;
  constructor(speech) {
    super(speech.text);
    this.speech = speech;
  }
};
function after(talk, lead, speech) {
  const text2 = talk.say(lead, speech.text);
  const shift = text2.length - speech.text.length;
  return { ...speech, text: text2, reads: speech.reads?.map(({ result, at }) => ({ result, at: at + shift })) };
}

// src/tools/calling/arguments.ts
var otherNames = /* @__PURE__ */ new WeakMap();
var tidiers = /* @__PURE__ */ new WeakMap();
function alsoCalled(schema, ...names) {
  otherNames.set(schema, names);
  return schema;
}
function tidied(schema, tidy2) {
  tidiers.set(schema, tidy2);
  return schema;
}
var SESSION_NAMES = ["id", "sessionid", "session", "sessionname", "sessiontitle", "taskid", "taskname"];
var WORKSPACE_NAMES = [
  "workspaceid",
  "workspace",
  "workspacename",
  "project",
  "projectid",
  "projectname",
  "repo"
];
var SESSION = alsoCalled(string(argumentHelp.session), ...SESSION_NAMES);
var WORKSPACE = alsoCalled(string(argumentHelp.workspace), ...WORKSPACE_NAMES);
var CONFIRM = string(argumentHelp.confirm);
var PIN2 = alsoCalled(string(argumentHelp.pin), "approvalpin", "password", "passcode");
var WHICH_SESSION = { id: SESSION, workspaceId: WORKSPACE };
var NAMED_SESSION = {
  ...WHICH_SESSION,
  id: alsoCalled({ ...SESSION }, ...SESSION_NAMES, "title", "search", "name")
};
var spelling = (name) => name.toLowerCase().replace(/[_-]/g, "");
function isBlank(name, schema, value) {
  if (value === void 0 || value === null || value === "") return true;
  if (schema?.type === "number") return Number(value) === 0;
  if (name === "content" || name === "prompt") return false;
  if (typeof value === "string")
    return (schema ? /^\s*(null|undefined)?\s*$/ : /^\s*(null|undefined|false|0)?\s*$/).test(value);
  return !schema && (!value || (Array.isArray(value) || isRecord(value)) && Object.keys(value).length === 0);
}
var schemas = /* @__PURE__ */ new WeakMap();
function schemaOf(action2) {
  const schema = schemas.get(action2) ?? { ...object({}, action2.args), required: action2.required ?? [] };
  schemas.set(action2, schema);
  return schema;
}
function nameFor({ args }, key) {
  if (Object.hasOwn(args, key)) return key;
  const fields2 = Object.entries(args);
  const [name] = fields2.find(([name2]) => spelling(name2) === spelling(key)) ?? fields2.find(([, schema]) => otherNames.get(schema)?.includes(spelling(key))) ?? [];
  return name;
}
var HARMLESS2 = ["confirm", "pin"];
function renamed(action2, given, isWrite) {
  const args = {};
  const givenAs = {};
  for (const [key, value] of Object.entries(given)) {
    const name = nameFor(action2, key);
    const schema = name === void 0 ? void 0 : action2.args[name];
    if (isBlank(name ?? key, schema, value)) continue;
    if (!name || !schema) {
      if (!isWrite || HARMLESS2.includes(key)) continue;
      throw new Failure("argumentUnknown", { field: key, known: Object.keys(action2.args) });
    }
    const tidy2 = tidiers.get(schema)?.(value) ?? value;
    const first = givenAs[name];
    if (first && isWrite && args[name] !== tidy2)
      throw new Failure("argumentsDisagree", { first, second: key, field: name });
    if (first && key !== name) continue;
    givenAs[name] = key;
    args[name] = tidy2;
  }
  return args;
}
function peekArguments(action2, given) {
  return coerce(schemaOf(action2), renamed(action2, given, false));
}
function readArguments(action2, peeked, given) {
  return parse(schemaOf(action2), given ? renamed(action2, given, true) : peeked);
}
function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

// src/messages/replies/questions.ts
var tool = {
  description: text(
    "DSH 在等的问题、方案和审批。用户说“它问我什么”“念一下方案”用 list；“选第二个”“除了 Windows 都要”“上一题改一下”“可以，开始吧”“批准”“拒绝”用 answer。",
    'Questions, plans and approvals that DSH waits on. When the user says "what is it asking?" or "read the plan": list. "The second one", "all but Windows", "go back", "yes, go ahead", "approve", "reject": answer.'
  ),
  listPhrase: text("它问我什么", "what is it asking?"),
  answerPhrase: text("选第二个”“批准”“拒绝", 'the second one", "approve" or "reject'),
  choice: text("用户选什么，照原话填", "What the user chose, in the user's words"),
  custom: text(
    "用户自己的回答、反问，或拒绝的理由",
    "The user's own answer, a question back, or a reason for rejecting"
  ),
  decision: text("批准或拒绝", "Grant or reject"),
  batchId: text("一般不填", "Usually omitted"),
  answers: text(
    "一次答完：[{id, selected, custom}]，一般不填",
    "All at once, as [{id, selected, custom}]; usually omitted"
  )
};
var asking = {
  first: (name, count, question) => count > 1 ? text(`${name}有 ${count} 个问题。第 1 个：${question}`, `${name} has ${count} questions. First: ${question}`) : text(`${name}问：${question}`, `${name} asks: ${question}`),
  /** With no name, it follows the answer to the one before. */
  next: (place, question, name) => name ? text(`${name}的第 ${place} 个问题：${question}`, `Question ${place} of ${name}: ${question}`) : text(`第 ${place} 个：${question}`, `Question ${place}: ${question}`),
  severalAllowed: text("可以多选。", "You may choose several."),
  recommended: text("推荐", "recommended"),
  plan: (name, plan2) => text(`${name}的方案：${plan2}`, `The plan of ${name}: ${plan2}`),
  planQuestion: text("可以开始吗？", "Shall it go ahead?"),
  toRun: (name, command, outside) => text(
    `${name}在等你批准，要${outside ? "在沙箱外" : ""}运行：${command}。`,
    `${name} asks to run this${outside ? " outside the sandbox" : ""}: ${command} .`
  ),
  toWrite: (name, path2, outside) => text(
    `${name}在等你批准，要${outside ? "在沙箱外" : ""}写文件 ${path2}。`,
    `${name} asks to write the file ${path2}${outside ? ", outside the sandbox" : ""}.`
  ),
  toUse: (name, tool11, values) => text(
    `${name}在等你批准，要用 ${tool11} 工具${values && `：${values}`}。`,
    `${name} asks to use the tool ${tool11}${values && `, with ${values}`}.`
  ),
  reason: (why) => text(`理由：${why}`, `Its reason: ${why}`),
  grantOrReject: text("批准还是拒绝？", "Grant or reject?"),
  pinOrReject: text("批准就说口令，或者说拒绝。", "Say the PIN to grant it, or reject it."),
  rejectOnly: text("这里只能拒绝，批准要到网页上。", "Here you can only reject it. Grant it in the browser."),
  noPin: text(
    "这里只能拒绝；要用语音批准，先在 设置 → 小智接入 里设批准口令。",
    "Here you can only reject it. To grant by voice, set an approval PIN in Settings → Xiaozhi."
  ),
  justClosed: (name) => text(`${name}问的事刚刚处理了。`, `What ${name} asked has just been settled.`),
  hint: (tool11) => text(`用户答了再用 ${tool11}。`, `once the user answers, use ${tool11}.`)
};
var answering = {
  nothingWaits: text("现在没有在等回答或批准的事。", "Nothing is waiting for an answer or an approval."),
  firstOf: (count) => text(`有 ${count} 件事在等你，先说一件。`, `${count} things wait for you. Here is one.`),
  settledInBrowser: text("刚才那件事已经在网页上处理了。", "That one was settled in the browser."),
  notSent: text("没有提交回答。", "No answer was sent."),
  decisionUnclear: text(
    "没听出是批准还是拒绝，没有提交。",
    "I could not tell a grant from a rejection, so nothing was sent."
  ),
  unmatched: (said) => text(`没对上“${said}”是哪一项，没有提交。`, `"${said}" matches no option, so nothing was sent.`),
  customHint: text("不在选项里的回答填 custom。", "an answer that is no option goes in custom."),
  granted: (name) => text(`已批准，${name}继续做了。`, `Granted. ${name} goes on.`),
  rejected: (name) => text(`已拒绝${name}。`, `Rejected for ${name}.`),
  reasonPassed: (reason) => text(`也告诉它了：“${reason}”。`, `It was also told: "${reason}".`),
  notPassed: (reason) => text(
    `“${reason}”没有发给它，这台设备不能对它发话。`,
    `"${reason}" was not passed on, since this device may not instruct it.`
  ),
  extraNotPassed: text("附带的话没有发给它，要另外再说。", "What you added was not passed on. Say it separately."),
  answered: (name, answers2) => text(`已回答${name}：${answers2.join("；")}。`, `Answered ${name}: ${answers2.join("; ")}.`),
  noted: (answer3) => text(`记下了：${answer3}。`, `Noted: ${answer3}.`),
  changedTo: (answer3, place) => place ? text(`第 ${place} 题改成：${answer3}。`, `Changed question ${place} to: ${answer3}.`) : text(`上一题改成：${answer3}。`, `Changed that one to: ${answer3}.`),
  noEarlierQuestion: text(
    "前面没有还能改的题。已经提交的回答，要直接告诉它改。",
    "No earlier question is still open. To change an answer that was sent, tell the agent."
  ),
  skipped: text("跳过", "skipped"),
  planApproved: (name) => text(`已同意方案，${name}开始做了。`, `The plan is approved, and ${name} has started.`),
  planSentBack: (feedback) => feedback ? text(`没有同意方案，让它照这个改：“${feedback}”。`, `The plan is not approved. It was told: "${feedback}".`) : text("没有同意方案，让它再改。", "The plan is not approved, and it will revise it."),
  planMeant: (name) => text(`${name}的方案可以开始吗？`, `Shall ${name} go ahead with its plan?`),
  planUnclear: text(
    "还没有提交。是照这个方案开始，还是先改方案？",
    "Nothing is sent yet. Should it start on this plan, or change the plan first?"
  ),
  planUnclearHint: text(
    "开始只填 decision=allow；要改填 decision=reject 和 custom。",
    "to start, only decision=allow; to change, decision=reject with custom."
  )
};

// src/tools/talking/describing.ts
import { basename as basename2 } from "node:path";

// src/messages/replies/naming.ts
var nouns = {
  session: text("会话", "session"),
  deletedSession: text("已删除的会话", "deleted session"),
  workspace: text("工作区", "workspace"),
  provider: text("提供方", "provider"),
  model: text("模型", "model"),
  skill: text("技能", "skill"),
  file: text("文件", "file")
};
var picking = {
  which: (total2) => total2 > 1 ? text(`有 ${total2} 个，是哪一个？`, `There are ${total2}. Which one?`) : text("不太确定，是这个吗？", "I am not sure. Is it this one?"),
  nearest: (noun, said) => text(
    `没有找到叫“${said}”的${noun.zh}，没有执行。相近的有：`,
    `No ${noun.en} is called "${said}", so nothing was done. The nearest:`
  ),
  whichWorkspace: text("是哪个项目？", "Which project?"),
  noSuchWorkspace: (said) => text(`没有找到“${said}”，是哪个项目？`, `I found no "${said}". Which project is it?`),
  noSuchProject: (said, titles) => text(
    `没有找到“${said}”，没有执行。项目有：${titles}。`,
    `I found no "${said}", so nothing was done. The projects are ${titles}.`
  ),
  /** For sessions that differ in nothing else that can be heard. */
  opened(place, count) {
    if (place === 1) return text("先开的", "opened first");
    return place === count ? text("后开的", "opened last") : text(`第 ${place} 个开的`, `opened as number ${place}`);
  },
  aliasIsTitle: (name) => text(`“${name}”已经是另一个项目的名字，没有改。`, `"${name}" is the title of another project, so nothing changed.`),
  aliasLearned: (name, title2) => text(`以后“${name}”就指「${title2}」。`, `From now on "${name}" means "${title2}".`),
  startWhere: text("还没有开始。在哪个项目里做？", "Nothing has started yet. In which project?"),
  startWhereHint: text("问用户，再带 workspaceId 调用。", "ask, then repeat with workspaceId."),
  stillThatOne: (name) => text(
    `还没有执行。半小时以前说的是${name}，还是它吗？`,
    `Nothing is done yet. Over half an hour ago it was ${name}. Still that one?`
  ),
  stillThatOneHint: text("是就带 id=1 再调用。", "if so, repeat with id=1.")
};

// src/tools/talking/describing.ts
var UNITS = [
  [864e5, "day"],
  [36e5, "hour"],
  [6e4, "minute"]
];
function span2(talk, ms) {
  const [size2, unit] = UNITS.find(([size3]) => ms >= 1.5 * size3) ?? [1e3, "second"];
  return talk.say(measures.span(Math.max(1, Math.round(ms / size2)), unit));
}
function ago(talk, time) {
  const ms = Date.now() - time;
  return talk.say(ms < 6e4 ? measures.justNow : measures.ago(span2(talk, ms)));
}
function size(talk, bytes) {
  const power = Math.min(3, Math.floor(Math.log2(bytes || 1) / 10));
  const amount = Number((bytes / 1024 ** power).toFixed(1));
  return power ? `${amount} ${["KB", "MB", "GB"][power - 1]}` : talk.say(measures.bytes(amount));
}
function series(talk, parts) {
  return parts.filter(Boolean).join(talk.say(rows.comma));
}
function modelWords(talk, { provider, model, reasoningEffort }) {
  return talk.say(
    rows.model(
      model,
      series(talk, [!talk.terse && provider, reasoningEffort && talk.say(rows.effort(reasoningEffort))])
    )
  );
}
async function spoken2({ scope, redact }, markdown, fullCode = false) {
  return scope.caller.voice ? toSpeech(redact(markdown), { language: scope.language, fullCode }) : markdown;
}
function projectOf({ scope }, { workspaceId, cwd = "" }) {
  return scope.workspaces().find(({ id: id2 }) => id2 === workspaceId)?.title ?? basename2(cwd);
}
function nameOf2(talk, row) {
  return talk.say(row.title ? rows.quoted(row.title) : rows.newSessionIn(projectOf(talk, row)));
}
function nameWithProject(talk, row) {
  return row.title ? talk.say(rows.inProject(nameOf2(talk, row), projectOf(talk, row))) : nameOf2(talk, row);
}
function endedBadly(kind) {
  return kind === "error" || kind === "blocked" || kind === "interrupted";
}
function stateOf(talk, row, outcome) {
  const [request] = talk.scope.pending(row.id);
  if (request) return talk.say(rows.waitingFor[request.kind]);
  if (row.running) return talk.say(rows.running);
  const last3 = talk.scope.latestTask(row.id)?.results.at(-1);
  if (last3?.goalEnd?.phase === "blocked") return talk.say(rows.goalBlocked);
  const told = outcome ?? (endedBadly(row.lastOutcome) ? row.lastOutcome : void 0);
  return talk.say(told && rows.outcome[told]);
}
function twinWords(talk, row, beside) {
  const isTwin = (other) => other && other.id !== row.id && other.title === row.title && other.workspaceId === row.workspaceId;
  if (!beside.some((id2) => isTwin(talk.scope.peek(id2)))) return "";
  const twins = talk.scope.sessions().filter(isTwin);
  const when = ago(talk, row.updatedAt);
  if (twins.every(({ updatedAt }) => ago(talk, updatedAt) !== when)) return when;
  const opened = ({ createdAt, updatedAt }) => createdAt ?? updatedAt;
  const earlier = twins.filter((twin) => opened(twin) < opened(row)).length;
  return talk.say(picking.opened(earlier + 1, twins.length + 1));
}
function sessionLine(talk, row, { withProject = true, beside = [], outcome } = {}) {
  const title2 = row.title ?? talk.say(rows.emptySession);
  return series(talk, [
    talk.terse ? title2 : talk.say(rows.inProject(title2, shortId(row.id))),
    withProject && projectOf(talk, row),
    stateOf(talk, row, outcome),
    talk.terse ? twinWords(talk, row, beside) : ago(talk, row.updatedAt)
  ]);
}

// src/tools/talking/lists.ts
function withStop2(talk, line) {
  return /[。！？.!?]$/.test(line) ? line : talk.say(rows.sentence(line));
}
function onLines(talk, lines3) {
  return lines3.filter(Boolean).join(talk.scope.language === "en" ? " \n" : "\n");
}
async function listed(talk, listing2, before = []) {
  const { kind, total: total2, idOf: idOf2, lineOf, pageSize = talk.scope.config.listLimit } = listing2;
  const from = before.length;
  const rows2 = await listing2.rows(talk, from, from + pageSize);
  const ids = [...before, ...rows2.map((row) => idOf2?.(row) ?? "")];
  const numberOf = (at) => kind || total2 > 1 ? `${from + at + 1}. ` : "";
  const lines3 = await Promise.all(rows2.map(async (row, at) => numberOf(at) + withStop2(talk, await lineOf(row, talk))));
  return {
    text: onLines(talk, [!from && talk.say(listing2.lead), ...lines3]),
    next: rows2[0] && ids.length < total2 ? (later) => listed(later, listing2, ids) : void 0,
    isList: kind !== void 0,
    onSpoken: () => kind && talk.dialogue.heardList(kind, ids)
  };
}
function among(all) {
  return { total: all.length, rows: (_talk, from, to) => all.slice(from, to) };
}

// src/tools/talking/asking.ts
var FILE_TOOLS = ["write", "edit", "str_replace_editor"];
var ABOUT_RIGHTS = ["sandbox_permissions", "justification", "description"];
var MAX_VALUE_CHARS = 200;
var ASKED_FOR_PIN = "asked for the PIN";
function refusePin({ scope, dialogue }, words2) {
  if (!isSpeaker(scope.caller)) return;
  if (scope.pending().some(({ kind }) => kind === "approval") && holdsPin(words2)) throw new Failure("promptHoldsPin");
  if (!dialogue.steps.get(ASKED_FOR_PIN) || !(holdsPin(words2) || pinIn(words2))) return;
  dialogue.steps.delete(ASKED_FOR_PIN);
  throw new Failure("promptSoundsLikePin");
}
function isPlan(question) {
  return question?.intent?.kind === "plan-review";
}
function draftOf({ dialogue }, request) {
  return dialogue.asking?.id === request.id ? dialogue.asking.answers : [];
}
function nextQuestion(talk, request) {
  return request.kind === "question" ? request.questions[draftOf(talk, request).length] : void 0;
}
function argumentWords(talk, args) {
  const plain2 = (value) => typeof value === "string" ? value : JSON.stringify(value).replace(/["{}[\]]/g, " ");
  const named2 = Object.entries(args).filter(([key]) => !ABOUT_RIGHTS.includes(key));
  return series(
    talk,
    named2.map(([key, value]) => `${key} ${brief(talk.redact(plain2(value)), MAX_VALUE_CHARS)}`)
  );
}
function wishWords(talk, name, { toolName, command = "", reason = "" }) {
  const outside = ESCALATION.exec(reason)?.[1] === "danger-full-access";
  if (toolName === "bash" || toolName === "pwsh") {
    return asking.toRun(name, talk.scope.caller.voice ? command.trim().replace(/\s*\n\s*/g, " ;\n ") : command, outside);
  }
  const parsed = parseJson(command);
  const args = isRecord(parsed) ? parsed : {};
  const path2 = FILE_TOOLS.includes(toolName) && (args.file_path ?? args.path);
  return typeof path2 === "string" ? asking.toWrite(name, path2, outside) : asking.toUse(name, toolName, argumentWords(talk, args));
}
function approvalWords(talk, name, wish) {
  const why = wish.reason?.replace(ESCALATION, "");
  return talk.say(wishWords(talk, name, wish), why && withStop2(talk, talk.say(asking.reason(why))));
}
async function questionWords(talk, { question, detail, options = [], multiSelect }) {
  const choices = options.map(({ label, description }, at) => {
    const parts = [
      labelOf2(label),
      isRecommended(label) && talk.say(asking.recommended),
      description?.replaceAll("`", "")
    ];
    return `${at + 1}. ${withStop2(talk, series(talk, parts))}`;
  });
  const asked = await spoken2(talk, detail ? `${question}

${detail}` : question, true);
  return onLines(talk, [talk.say(asked, multiSelect && choices[0] && asking.severalAllowed), ...choices]);
}
function howToGrant({ scope }) {
  if (!scope.may({ access: "approve" })) return asking.rejectOnly;
  if (!scope.caller.voice) return asking.grantOrReject;
  return scope.config.approvalPin ? asking.pinOrReject : asking.noPin;
}
async function readRequest(talk, request, justGiven) {
  const answers2 = justGiven ?? draftOf(talk, request);
  const { scope, dialogue } = talk;
  const { id: id2, sessionId } = request;
  const name = nameOf2(talk, await scope.session(sessionId));
  const { batches, approvals } = await talk.invoke("sessions.questions", { id: sessionId });
  const approval = approvals.find(({ batchId }) => batchId === id2);
  const { questions = [] } = batches.find(({ batchId }) => batchId === id2) ?? {};
  const question = questions[answers2.length];
  const common = {
    about: sessionId,
    covers: [id2],
    hint: talk.say(asking.hint(scope.config.toolMode === "flat" ? "dsh_sessions_answers" : "dsh_questions")),
    onSpoken() {
      dialogue.asking = { id: id2, sessionId, current: dialogue.current, answers: answers2 };
      if (approval || question?.intent?.kind === "approval") dialogue.steps.set(ASKED_FOR_PIN, true);
      else dialogue.steps.delete(ASKED_FOR_PIN);
    },
    onHeard() {
      dialogue.pin.heard(id2);
      dialogue.leaveForNextCall({ requestRead: id2 });
    }
  };
  if (approval) return { ...common, text: talk.say(approvalWords(talk, name, approval), howToGrant(talk)) };
  if (!question) return { text: talk.say(asking.justClosed(name)) };
  if (isPlan(question))
    return {
      ...common,
      text: talk.say(asking.plan(name, await spoken2(talk, question.detail ?? "", true)), asking.planQuestion)
    };
  const asked = await questionWords(talk, question);
  const text2 = answers2[0] ? asking.next(answers2.length + 1, asked, justGiven ? "" : name) : asking.first(name, questions.length, asked);
  return { ...common, text: talk.say(text2) };
}

// src/tools/calling/confirming.ts
function demandCode(talk, question, target, { capability, agreed, quietMs }) {
  const pause = talk.scope.caller.kind === "console" ? Infinity : quietMs;
  const verdict = talk.dialogue.confirmation.check(JSON.stringify([capability, target]), agreed.confirm, pause);
  if (verdict.ok) return;
  const lead = verdict.why && confirming.code[verdict.why];
  const hint = talk.say(confirming.codeHint(verdict.code));
  throw new Ask({ text: talk.say(lead, question), hint, awaits: { confirm: verdict.code } });
}
function whyNot(verdict) {
  return verdict.is === "wrong" ? confirming.pinWrong(verdict.triesLeft) : confirming.pin[verdict.is];
}
function demandPin(talk, question, target, { agreed, quietMs }) {
  const { dialogue } = talk;
  const pin = talk.scope.config.approvalPin;
  if (!pin) throw new Failure("noPinSet");
  const given = agreed.pin && (pinIn(agreed.pin) ?? agreed.pin);
  const verdict = dialogue.pin.check(target, { given, pin }, quietMs);
  if (verdict.is === "right") return;
  if (verdict.is === "locked") throw new Failure("pinLocked", verdict);
  const text2 = talk.say(verdict.is === "unread" && question, whyNot(verdict));
  const onHeard = () => {
    dialogue.pin.heard(target);
    dialogue.steps.set(ASKED_FOR_PIN, true);
  };
  throw new Ask({ text: text2, hint: talk.say(confirming.pinHint), onHeard, awaits: { pin: true } });
}
function confirming2(talk, attempt) {
  const { caller, config } = talk.scope;
  return (question, target, pin) => {
    const needsPin = caller.voice && (pin === "always" || pin === "if-set" && config.approvalPin !== "");
    const demand2 = needsPin ? demandPin : demandCode;
    demand2(talk, question, target, attempt);
  };
}

// src/tools/calling/definition.ts
function action(definition) {
  return definition;
}
function actionsOf(tool11) {
  return "does" in tool11 ? { "": tool11.does } : tool11.actions;
}
function inputSchemaOf(tool11) {
  const properties = "by" in tool11 ? { [tool11.by]: oneOf(Object.keys(tool11.actions)) } : {};
  for (const { args } of Object.values(actionsOf(tool11))) {
    for (const [name, schema] of Object.entries(args)) {
      if (!tool11.unlisted?.includes(name)) properties[name] ??= tool11.listedAs?.[name] ?? schema;
    }
  }
  return { type: "object", properties, required: requiredOf(tool11) };
}
function requiredOf(tool11) {
  if ("does" in tool11) return tool11.does.required ?? [];
  return tool11.byDefault ? [] : [tool11.by];
}
function writesOf(capabilities) {
  if (capabilities.every(({ write }) => write)) return "all";
  return capabilities.some(({ write }) => write) ? "some" : "none";
}
function describe3(tool11, language) {
  const actions = Object.values(actionsOf(tool11));
  const first = actions.map(({ capabilities: capabilities2 }) => capabilityOf(capabilities2[0]));
  const capabilities = [...new Set(actions.flatMap((each) => each.capabilities))].filter((id2) => !capabilityOf(id2).partOf);
  const listing2 = localize(
    { name: tool11.name, description: tool11.description, inputSchema: inputSchemaOf(tool11) },
    language
  );
  return { listing: listing2, writes: writesOf(first), group: first[0]?.group, capabilities };
}
var SYNONYMS = {
  stop: "cancel",
  rename: "update",
  update: "rename",
  remove: "delete",
  switch: "get",
  select: "get",
  search: "list",
  new: "create"
};
function chooseAction(tool11, given) {
  const { action: said, ...withoutAction } = given;
  const repeatsName = typeof said === "string" && tool11.name.includes(said.trim().toLowerCase());
  const args = repeatsName && !("by" in tool11 && tool11.by === "action") ? withoutAction : given;
  if ("does" in tool11) return { action: tool11.does, rest: args };
  const { [tool11.by]: choice, ...rest } = args;
  const typed = String(choice ?? "").trim();
  const name = typed.toLowerCase() || (tool11.byDefault ?? "");
  const chosen = own(tool11.actions, name) ?? own(tool11.actions, own(SYNONYMS, name) ?? "");
  if (!chosen) throw new Failure("argumentNotAmong", { field: tool11.by, allowed: Object.keys(tool11.actions) });
  return { action: chosen, rest };
}

// src/messages/replies/status.ts
var tool2 = {
  description: text(
    "编程助手 DSH 的进展：等你回答的、失败的、做完没听的、在运行的。用户说“有什么进展”“做完了吗”时用。",
    'News from the coding agent DSH: what waits, failed, finished or runs. Use when the user says "any progress?" or "is it done?".'
  ),
  phrase: text("有什么进展", "any progress?"),
  dismiss: text("true：用户说“别再提了”", 'true for "stop mentioning it"'),
  dismissWhich: text("别再提哪个会话，可不填", "Which session to dismiss; optional")
};
var digest = {
  nothing: text("没有在等你的事，也没有在运行的任务。", "Nothing waits for you, and nothing is running."),
  waiting: {
    question: (name) => text(`${name}在等你回答。`, `${name} is waiting for your answer.`),
    approval: (name) => text(`${name}在等你批准。`, `${name} is waiting for your approval.`)
  },
  planReady: (name) => text(`${name}的方案出来了，等你听。`, `${name} has a plan for you to hear.`),
  done: (name) => text(`${name}做完了，回答还没听。`, `${name} is done, with an answer that you have not heard.`),
  answered: (name) => text(`${name}有回答还没听。`, `${name} has an answer that you have not heard.`),
  reminderAnswered: (name) => text(`${name}的定时任务跑过了，回答还没听。`, `${name} ran a reminder, with an answer that you have not heard.`),
  justAnswered: (name) => text(`${name}刚才回答了，没听到可以再念。`, `${name} just answered. Ask for it if you missed it.`),
  failedLate: (why) => text(`之前有一个操作没有成功：${why}`, `Something that you asked for earlier failed: ${why}`),
  finishedElsewhere: (count) => text(`别处开的任务做完了 ${count} 个。`, `${counted(count, "task")} started elsewhere finished.`),
  theseFinished: text("做完的是：", "These finished:"),
  noModel: text("DSH 还没有可用的模型。", "DSH has no model to use yet."),
  healthy: (workspaces2) => text(`DSH 运行正常，有 ${workspaces2} 个工作区。`, `DSH is running, with ${counted(workspaces2, "workspace")}.`),
  counts: (workspaces2, sessions3) => text(
    `DSH 有 ${workspaces2} 个工作区、${sessions3} 个会话。`,
    `DSH has ${counted(workspaces2, "workspace")} and ${counted(sessions3, "session")}.`
  ),
  dismissed: (name) => text(`好，不再提${name}。`, `All right, I will not mention ${name} again.`),
  dismissedAll: (count) => text(
    `好，这 ${count} 个不再提，回答还在各自的会话里。`,
    `All right, I will not mention those ${count} again. Their answers stay in their sessions.`
  ),
  dismissedFailure: text("好，不再提了。", "All right, I will not mention it again."),
  nothingToDismiss: text("没有要提醒的回答或失败。", "There is no answer or failure to dismiss.")
};
var clause = {
  question: (name) => text(`另外，${name}在等你回答。`, ` Also, ${name} is waiting for your answer.`),
  approval: (name) => text(`另外，${name}在等你批准。`, ` Also, ${name} is waiting for your approval.`),
  failed: (name) => text(`另外，${name}没有做成。`, ` Also, ${name} did not succeed.`),
  answered: (name) => text(`另外，${name}有回答还没听。`, ` Also, ${name} has an unheard answer.`),
  answeredToo: text("它还有一个回答没听。", " It has another answer that you have not heard."),
  several: (count) => text(`另外有 ${count} 个任务有新消息。`, ` Also, ${count} tasks have news.`),
  lateFailure: text("另外，之前有操作没有成功，可以问进展。", " Also, something earlier failed. Ask for the status.")
};

// src/tools/calling/delivery.ts
var WRAPPER_BYTES = Buffer.byteLength(JSON.stringify(errorResult("")));
var SURELY_HEARD_MS = 2e3;
function frameOf(talk, { text: text2, failure, hint }) {
  const { scope } = talk;
  const { toolMode, maxVoiceChars } = scope.config;
  const tool11 = toolMode === "flat" ? "dsh_sessions_history" : "dsh_session_history";
  const asks = /[?？]$/.test(text2) || hint !== void 0;
  const offerAtEnd = talk.say(asks && paging.offerAfterQuestion);
  const more = scope.may({ access: "read", group: "sessions" }) ? { offer: talk.say(paging.offer), offerAtEnd, hint: talk.say(paging.hint(tool11)) } : { offer: talk.say(paging.restLeftOut) };
  const words2 = {
    more,
    readingOn: talk.say(paging.readingOn),
    hintLine: (hints) => talk.say(paging.hintLine(hints))
  };
  if (!scope.caller.voice) return { ...words2, maxChars: Infinity, maxBytes: Infinity };
  const maxBytes = Math.floor((MAX_RESULT_BYTES - WRAPPER_BYTES) / (failure ? 2 : 1));
  return { ...words2, maxChars: maxVoiceChars, maxBytes };
}
function withoutSecrets(talk, speech) {
  const { next } = speech;
  return {
    ...speech,
    text: talk.redact(speech.text),
    next: next && (async (later) => withoutSecrets(later, await next(later)))
  };
}
function closingClause(talk, { requests, own: own2 }, { covers, about }) {
  const sessions3 = new Set([...requests, ...own2].map(({ sessionId: sessionId2 }) => sessionId2));
  const [sessionId] = sessions3;
  const row = sessionId && talk.scope.peek(sessionId);
  if (!row) return talk.dialogue.lateFailures[0] && !covers?.includes(LATE_FAILURES) ? talk.say(clause.lateFailure) : "";
  if (sessions3.size > 1) return talk.say(clause.several(sessions3.size));
  const name = nameOf2(talk, row);
  if (requests[0]) return talk.say(clause[requests[0].kind](name));
  if (own2.some(wentWrong)) return talk.say(clause.failed(name));
  return talk.say(sessionId === about ? clause.answeredToo : clause.answered(name));
}
function deliver(talk, said, notices) {
  const { dialogue } = talk;
  const bookmark = "speech" in said ? said : { speech: withoutSecrets(talk, said), from: 0 };
  const { failure, about, noClause, isList, covers = [], reads = [] } = bookmark.speech;
  const { requests, own: own2 } = talk.news();
  const isFresh = (id2) => !dialogue.announced.has(id2) && !covers.includes(id2) && !reads.some(({ result }) => result === id2);
  const fresh = { requests: requests.filter(({ id: id2 }) => isFresh(id2)), own: own2.filter(({ number: number2 }) => isFresh(number2)) };
  const page = talk.reader.page(
    bookmark,
    frameOf(talk, bookmark.speech),
    noClause ? "" : talk.redact(closingClause(talk, fresh, bookmark.speech))
  );
  const isLast = page.to === bookmark.speech.text.length;
  return {
    result: failure ? errorResult(page.text) : textResult(page.text),
    problem: failure && { outcome: "failed", text: failure },
    onSent() {
      const waiting2 = [...requests.map(({ id: id2 }) => id2), ...own2.map(({ number: number2 }) => number2)];
      dialogue.announced = new Set(waiting2.filter((id2) => page.withClause || !isFresh(id2)));
      const results = reads.filter(({ at }) => at < page.to || isLast).map(({ result }) => result);
      if (about && isLast) {
        if (!bookmark.follows) talk.reader.setPlaceAside();
        dialogue.leaveOffAt(void 0);
      } else if (about && results[0] !== void 0) dialogue.leaveOffAt(results.at(-1));
      const { asking: asking2 } = dialogue;
      if (asking2 && !covers.includes(asking2.id) && (isList || /[?？]/.test(page.text)))
        dialogue.asking = { ...asking2, overtaken: true };
      page.onSent();
      if (page.asksToReadOn) dialogue.leaveForNextCall({ offeredAt: performance.now() });
      if (isSpeaker(talk.scope.caller)) notices.told({ results, requests: covers.filter((id2) => typeof id2 === "string") });
      if (results[0] === void 0) return;
      dialogue.markHeard(results);
      const now3 = performance.now();
      if (now3 - talk.startedAt <= SURELY_HEARD_MS) return;
      const alsoLate = dialogue.forNextCall.maybeLost?.results ?? [];
      dialogue.leaveForNextCall({ maybeLost: { results: [...alsoLate, ...results], at: now3 } });
    }
  };
}

// src/tools/talking/find-workspace.ts
import { basename as basename3 } from "node:path";

// src/tools/talking/pick.ts
var MAX_ECHO_CHARS = 40;
async function offer(talk, lead, ids, { kind, lineOf }) {
  const lines3 = { idOf: (id2) => id2, lineOf: (id2) => lineOf(id2, ids) ?? id2 };
  const list6 = await listed(talk, { kind, lead, ...among(ids), ...lines3, pageSize: ids.length });
  return { ...list6, awaits: { rowOf: kind } };
}
async function pick(talk, said, pickable) {
  const { kind, noun, match, nearest, lineOf } = pickable;
  const list6 = talk.dialogue.list(kind);
  const ordinal = ordinalOf(said);
  const listedId = ordinal ? list6.at(ordinal > 0 ? ordinal - 1 : ordinal) : void 0;
  if (listedId) {
    if (lineOf(listedId, [])) return listedId;
    throw new Failure("listedOneGone", { noun });
  }
  const found = await match(said);
  const heard = brief(said, MAX_ECHO_CHARS);
  if (ordinal !== void 0 && !(found.kind === "one" && found.exact)) {
    throw new Failure("ordinalUnknown", { noun, said: heard, listed: list6.length });
  }
  if (found.kind === "one") return found.id;
  const ids = found.kind === "many" ? found.ids : await nearest?.(said) ?? [];
  if (!ids[0]) throw new Failure("nameUnknown", { noun, said: heard });
  const lead = found.kind === "none" ? picking.nearest(noun, heard) : picking.which(found.total);
  const byYes = found.kind === "many" && found.total === 1;
  throw new Ask({ ...await offer(talk, lead, ids, pickable), awaits: { rowOf: kind, byYes } });
}

// src/tools/talking/find-workspace.ts
var MAX_ALIAS_CHARS = 40;
async function matchAlias({ scope, dialogue }, name) {
  const aliases = dialogue.lasting.aliases.filter(([, id2]) => scope.workspaces().some((other) => other.id === id2));
  const items = aliases.map(([title2, workspaceId], at) => ({ id: `alias:${at}`, title: title2, workspaceId }));
  const found = await matchName(name, items);
  const alias = found.kind === "one" && items.find(({ id: id2 }) => id2 === found.id);
  return alias ? { ...found, id: alias.workspaceId } : { kind: "none" };
}
async function matchWorkspace(talk, said) {
  const all = talk.scope.workspaces();
  const name = bareWorkspaceName(said);
  const asSaid = await matchName(said, all);
  if (asSaid.kind === "one" && asSaid.exact) return asSaid;
  const byTitle = name === said ? asSaid : await matchName(name, all);
  const matches = [byTitle, asSaid, await matchAlias(talk, name)].filter((match) => match.kind === "one");
  const best = matches.find(({ exact }) => exact) ?? matches[0];
  if (best) return best;
  if (byTitle.kind === "many") return byTitle;
  const folders = all.map(({ id: id2, path: path2 }) => ({ id: id2, title: basename3(path2) }));
  return matchName(name, folders);
}
async function askForWorkspace(talk, lead) {
  const all = talk.scope.workspaces();
  const rows2 = { ...among(all), idOf: ({ id: id2 }) => id2, lineOf: ({ title: title2 }) => title2 };
  return { ...await listed(talk, { kind: "workspace", lead, ...rows2 }), awaits: { rowOf: "workspace" } };
}
async function learnAlias(talk, said, { id: id2, title: title2 }) {
  const name = brief(bareWorkspaceName(said), MAX_ALIAS_CHARS);
  const titled = await matchName(name, talk.scope.workspaces());
  if (titled.kind === "one" && titled.exact && titled.id !== id2) talk.note(picking.aliasIsTitle(name));
  else talk.note(picking.aliasLearned(name, title2), () => talk.dialogue.nameWorkspace(name, id2));
}
async function findWorkspace(talk, said) {
  const { scope, dialogue } = talk;
  const all = scope.workspaces();
  if (!all[0]) throw new Failure("noWorkspaces");
  if (said === void 0) throw new Ask(await askForWorkspace(talk, picking.whichWorkspace));
  const pointsAtCurrent = isThisWorkspace(said);
  const current = pointsAtCurrent && dialogue.current ? scope.peek(dialogue.current)?.workspaceId : void 0;
  const direct = all.find(({ id: id3, path: path2 }) => id3 === current || path2 === said);
  const id2 = direct?.id ?? await pick(talk, said, {
    kind: "workspace",
    noun: nouns.workspace,
    match: (words2) => matchWorkspace(talk, words2),
    async nearest(words2) {
      const speech = await askForWorkspace(talk, picking.noSuchWorkspace(brief(words2, MAX_ALIAS_CHARS)));
      const onSpoken = () => {
        speech.onSpoken?.();
        if (!pointsAtCurrent) dialogue.leaveForNextCall({ unknownWorkspace: { name: words2, request: talk.request } });
      };
      throw new Ask({ ...speech, onSpoken });
    },
    lineOf(id3) {
      const workspace2 = all.find((other) => other.id === id3);
      return workspace2 && series(talk, [workspace2.title, !talk.terse && workspace2.path]);
    }
  });
  const workspace = scope.workspace(id2);
  const { unknownWorkspace } = talk.fromLastReply;
  const isChoice = unknownWorkspace && (unknownWorkspace.request === talk.request || ordinalOf(said));
  if (isChoice) await learnAlias(talk, unknownWorkspace.name, workspace);
  return workspace;
}

// src/tools/talking/pointing.ts
var isRunning = ({ running }) => running;
function hasNews(talk) {
  let ids;
  return ({ id: id2 }) => {
    ids ??= new Set(talk.news().own.map(({ sessionId }) => sessionId));
    return ids.has(id2);
  };
}
function inPlay(talk) {
  return [isRunning, hasNews(talk)];
}
function hasFailed(talk) {
  const ids = new Set(talk.news().own.flatMap((result) => wentWrong(result) ? result.sessionId : []));
  return ({ id: id2, running, lastOutcome }) => !running && (ids.has(id2) || endedBadly(lastOutcome));
}
function isWaiting({ scope }) {
  const ids = new Set(scope.pending().map(({ sessionId }) => sessionId));
  return ({ id: id2 }) => ids.has(id2);
}
function firstFilled(rows2, tests) {
  for (const test of tests) {
    const passing = rows2.filter(test);
    if (passing[0]) return passing;
  }
  return [];
}
function pointedAt(talk, pointer, rows2, fits2 = []) {
  const { dialogue } = talk;
  const isCurrent = ({ id: id2 }) => id2 === dialogue.current;
  const isPrevious = ({ id: id2 }) => id2 === dialogue.lasting.previous;
  const withNewsIfAny = (among2) => firstFilled(among2, [hasNews(talk), () => true]);
  switch (pointer) {
    case "current":
      return rows2.filter(isCurrent);
    case "previous":
      return rows2.filter(isPrevious);
    case "newest":
      return rows2.slice(0, 1);
    case "running":
      return rows2.filter(isRunning);
    case "waiting":
      return rows2.filter(isWaiting(talk));
    case "failed":
      return withNewsIfAny(rows2.filter(hasFailed(talk)));
    case "finished":
      return withNewsIfAny(rows2.filter(({ lastOutcome }) => lastOutcome === "completed"));
    case "other": {
      const heard = dialogue.list("session");
      const heardWithCurrent = ({ id: id2 }) => heard.length === 2 && heard.includes(dialogue.current ?? "") && heard.includes(id2);
      const others = rows2.filter((row) => !isCurrent(row));
      return firstFilled(others, [...fits2, heardWithCurrent, isRunning, hasNews(talk), isPrevious]);
    }
    default:
      return firstFilled(rows2, [...fits2, isRunning, hasNews(talk), isCurrent, () => true]);
  }
}

// src/tools/talking/session-search.ts
var OFFERED2 = 3;
function asMatch(rows2) {
  const [first, second] = rows2;
  if (!first) return { kind: "none" };
  if (!second) return { kind: "one", id: first.id, exact: false };
  return { kind: "many", ids: rows2.slice(0, OFFERED2).map(({ id: id2 }) => id2), total: rows2.length };
}
var SessionSearch = class {
  #talk;
  #workspaceId;
  #fits;
  constructor(talk, workspace, fits2) {
    this.#talk = talk;
    this.#workspaceId = workspace?.id;
    this.#fits = fits2;
  }
  allows(id2, also) {
    const row = this.#talk.scope.peek(id2);
    return row !== void 0 && (this.#workspaceId ?? row.workspaceId) === row.workspaceId && (also?.(row) ?? true);
  }
  /** For a call that names no session, when the current one will not do. */
  likely() {
    return this.#workspaceId ? this.#pointedAt(void 0, this.#rows()) : firstFilled(this.#rows(), this.#fits);
  }
  /** A whole title comes first, since a title may look like any other way of naming a session. */
  async match(words2) {
    const byTitle = await this.#byTitle(words2);
    if (byTitle.kind === "one" && byTitle.exact) return byTitle;
    const { name, kind: pointer } = splitPointer(words2);
    if (byTitle.kind === "one" && byTitle.whole && name === words2.trim() && !namesWorkspace(words2)) return byTitle;
    if (!name) return asMatch(this.#pointedAt(pointer, this.#rows()));
    const mentioned = mentionedIn(words2);
    if (mentioned) return this.#byContent(mentioned);
    const when = [name, words2].find((said) => periodOf(said));
    if (when) return this.#byPeriod(when, pointer);
    const byProject = await this.#byProject(words2, byTitle);
    if (byProject) return byProject;
    const topic = byTitle.kind === "none" && topicIn(words2);
    if (topic) return this.#byContent(topic);
    if (!pointer || byTitle.kind === "one") return byTitle;
    const titled = await this.#talk.sessionNames.search(name, (id2) => this.allows(id2));
    const pointed = this.#pointedAt(pointer, this.#rowsAmong(titled));
    return pointed[0] ? asMatch(pointed) : byTitle;
  }
  #rows(workspaceId = this.#workspaceId) {
    return workspaceId ? this.#talk.scope.sessionsIn(workspaceId) : this.#talk.scope.sessions();
  }
  #rowsAmong(ids) {
    const wanted = new Set(ids);
    return this.#rows().filter(({ id: id2 }) => wanted.has(id2));
  }
  #pointedAt(pointer, rows2) {
    return pointedAt(this.#talk, pointer, rows2, this.#fits);
  }
  /** A tie is no tie when the request makes sense for only one of the sessions. */
  async #byTitle(words2) {
    const { sessionNames } = this.#talk;
    const found = await sessionNames.match(words2, (id2) => this.allows(id2));
    if (found.kind !== "many" || found.total < 2) return found;
    for (const fits2 of this.#fits) {
      const fitting = await sessionNames.match(words2, (id2) => this.allows(id2, fits2));
      if (fitting.kind === "none") continue;
      const wasInTie = fitting.kind === "one" && (found.ids.includes(fitting.id) || found.total > found.ids.length);
      return wasInTie ? fitting : found;
    }
    return found;
  }
  /** A lone hit of a search that has not covered everything yet is only a candidate. */
  async #byContent(words2) {
    const input = { words: words2, workspaceId: this.#workspaceId, limit: OFFERED2 };
    const { hits, total: total2, complete } = await this.#talk.invoke("sessions.search", input);
    const ids = hits.map(({ sessionId }) => sessionId);
    if (!ids[0]) return { kind: "none" };
    return total2 === 1 && complete ? { kind: "one", id: ids[0], exact: false } : { kind: "many", ids, total: total2 };
  }
  async #byPeriod(when, pointer) {
    const then = await this.#talk.invoke("sessions.list", { when, workspaceId: this.#workspaceId });
    const rows2 = this.#rowsAmong(then.map(({ id: id2 }) => id2));
    return asMatch(pointer ? this.#pointedAt(pointer, rows2) : firstFilled(rows2, [...this.#fits, () => true]));
  }
  /** Undefined if the words name no project. */
  async #byProject(words2, byTitle) {
    const { name, kind: pointer } = splitPointer(words2);
    const project = await matchWorkspace(this.#talk, name);
    if (project.kind !== "one" || (this.#workspaceId ?? project.id) !== project.id) return void 0;
    const isOnlyProject = namesWorkspace(words2) || byTitle.kind === "none";
    if (!isOnlyProject && !project.exact) return void 0;
    const inProject = this.#pointedAt(pointer, this.#rows(project.id));
    const isGoingOn = firstFilled(inProject, [...this.#fits, isRunning])[0] !== void 0;
    if (isOnlyProject || pointer || isGoingOn) return asMatch(inProject);
    const titled = byTitle.kind === "one" ? [byTitle.id] : byTitle.ids;
    const ids = /* @__PURE__ */ new Set([...titled, ...inProject.map(({ id: id2 }) => id2)]);
    return asMatch([...ids].map((id2) => ({ id: id2 })));
  }
};

// src/tools/talking/find-session.ts
function currentSession({ scope, dialogue }) {
  return dialogue.current ? scope.peek(dialogue.current) : void 0;
}
function isImplicit(said) {
  return said === void 0 || pointerOf(said)?.kind === "current";
}
function candidates(talk) {
  const lineOf = (id2, offered2) => {
    const row = talk.scope.peek(id2);
    return row && sessionLine(talk, row, { beside: offered2 });
  };
  return { kind: "session", lineOf };
}
async function askWhichSession(talk, lead, rows2) {
  const ids = rows2.slice(0, talk.scope.config.listLimit).map(({ id: id2 }) => id2);
  return new Ask(await offer(talk, lead, ids, candidates(talk)));
}
function refuseOutside(talk, row, workspace) {
  throw new Failure("sessionElsewhere", {
    name: nameOf2(talk, row),
    actual: projectOf(talk, row),
    asked: workspace.title
  });
}
async function nearestTo(talk, words2, search3, workspace) {
  const { scope, sessionNames } = talk;
  const said = brief(words2, 40);
  const { name, kind: pointer } = splitPointer(words2);
  if (namesWorkspace(words2) && scope.workspaces()[0] && (await matchWorkspace(talk, name)).kind === "none") {
    const titles = scope.workspaces().map(({ title: title2 }) => title2);
    throw new Ask({
      text: talk.say(picking.noSuchProject(said, series(talk, titles.slice(0, scope.config.listLimit))))
    });
  }
  if (pointer || periodOf(name) || mentionedIn(words2)) throw new Failure("pointerUnmatched", { said });
  if (scope.titlesPending) throw new Failure("titlesPending");
  if (workspace) {
    const elsewhere = await sessionNames.match(words2, (id2) => scope.peek(id2) !== void 0);
    if (elsewhere.kind === "one") refuseOutside(talk, await scope.session(elsewhere.id), workspace);
  }
  return sessionNames.nearest(words2, (id2) => search3.allows(id2));
}
async function unnamedSession(talk, search3, workspace) {
  const current = currentSession(talk);
  if (current && search3.allows(current.id)) return current;
  const likely = search3.likely();
  if (likely[1]) throw await askWhichSession(talk, picking.which(likely.length), likely.slice(0, OFFERED2));
  if (likely[0]) return likely[0];
  throw workspace ? new Failure("workspaceEmpty", workspace) : new Failure("noCurrentSession");
}
async function findSessionIn(talk, said, workspace, fits2 = []) {
  const { scope } = talk;
  const search3 = new SessionSearch(talk, workspace, [fits2].flat());
  if (said === void 0 || isImplicit(said)) return unnamedSession(talk, search3, workspace);
  async function match(words2) {
    const found = await search3.match(words2);
    if (found.kind !== "none" || pointerOf(words2)) return found;
    const known = scope.sessions();
    await scope.refresh();
    return scope.sessions() === known ? found : search3.match(words2);
  }
  const nearest = (words2) => nearestTo(talk, words2, search3, workspace);
  const id2 = scope.peek(said)?.id ?? await pick(talk, said, { ...candidates(talk), noun: nouns.session, match, nearest });
  const row = await scope.session(id2);
  return workspace && !search3.allows(id2) ? refuseOutside(talk, row, workspace) : row;
}
async function findSession(talk, { id: id2, workspaceId }, fits2) {
  const known = !workspaceId && (id2 === void 0 ? currentSession(talk) : talk.scope.peek(id2));
  return known || findSessionIn(talk, id2, workspaceId ? await findWorkspace(talk, workspaceId) : void 0, fits2);
}
function askIfIdle(talk, said, row) {
  if (!isImplicit(said) || !talk.dialogue.idle) return;
  throw new Ask({
    text: talk.say(picking.stillThatOne(nameOf2(talk, row))),
    hint: talk.say(picking.stillThatOneHint),
    awaits: { rowOf: "session", byYes: true },
    onSpoken: () => talk.dialogue.heardList("session", [row.id])
  });
}
async function selectSession(talk, naming, { changing = false, fits: fits2 } = {}) {
  const row = await findSession(talk, naming, fits2);
  if (changing) askIfIdle(talk, naming.id, row);
  talk.dialogue.focus(row.id);
  return row;
}

// src/tools/calling/intent.ts
var MAKE_ANOTHER_CURRENT = ["sessions.create", "sessions.fork", "sessions.restore"];
var KEEP_THE_CURRENT = ["sessions.delete", "system.status"];
var asText = (value) => typeof value === "string" ? value : void 0;
function intentOf(action2, given, caller) {
  const args = peekArguments(action2, given);
  const [capability] = action2.capabilities;
  const takesSession = action2.args.id?.description === SESSION.description;
  const naming = takesSession ? { id: asText(args.id), workspaceId: asText(args.workspaceId) } : {};
  const names = !isImplicit(naming.id) || naming.workspaceId !== void 0;
  const makes = args.new === true || MAKE_ANOTHER_CURRENT.includes(capability);
  const turnsToNamed = names && !KEEP_THE_CURRENT.includes(capability) ? naming : void 0;
  const jumpsQueue = action2.jumpsQueue?.(args, caller) ?? false;
  return {
    args,
    prompt: action2.promptIn?.(args, caller),
    turnsTo: makes ? {} : turnsToNamed,
    changesSession: capability === "sessions.update",
    jumpsQueue,
    usesCurrent: takesSession && !jumpsQueue && !names && args.new !== true && capability !== "sessions.restore"
  };
}

// src/tools/calling/running.ts
var NAMED_BY = {
  session: ["id", "sessionId"],
  deleted: ["id"],
  workspace: ["workspaceId", "id"],
  provider: ["provider"],
  model: ["model"],
  skill: ["skill"]
};
async function rowPicked(talk, { rowOf: rowOf2, byYes }, said) {
  const offered2 = talk.dialogue.list(rowOf2);
  if (byYes && agreement(said) === "yes") return "1";
  const place = ordinalOf(said);
  if (place) return Math.abs(place) <= offered2.length ? said : void 0;
  if (rowOf2 === "session" && pointerOf(said)) return said;
  if (rowOf2 !== "workspace" && rowOf2 !== "session") return void 0;
  const found = await (rowOf2 === "workspace" ? matchWorkspace(talk, said) : talk.sessionNames.match(said, (id2) => offered2.includes(id2)));
  return found.kind === "one" ? found.id : void 0;
}
async function argumentsFrom(talk, action2, awaits, said) {
  const control = controlPhrase(said);
  if ("pin" in awaits) return pinIn(said) ? { pin: pinIn(said) } : void 0;
  if ("confirm" in awaits) {
    const isYes2 = control ? awaits.orControls?.includes(control) : confirms(said);
    return isYes2 ? { confirm: awaits.confirm } : void 0;
  }
  const name = (NAMED_BY[awaits.rowOf] ?? ["path"]).find((each) => each in action2.args);
  const value = name && !control && await rowPicked(talk, awaits, said);
  return name && value ? { [name]: value } : void 0;
}
function awaitingReply(asked, unclear) {
  const { talk, action: action2, args, awaits, speech } = asked;
  async function answer3(later, said) {
    const more = await argumentsFrom(later, action2, awaits, said);
    if (more) {
      const fromLastReply = { unknownWorkspace: later.fromLastReply.unknownWorkspace };
      return runAction({ ...later, request: talk.request, fromLastReply }, action2, { ...args, ...more });
    }
    const control = controlPhrase(said);
    if ("pin" in awaits && (control || agreement(said)) && later.scope.pending()[0]) return void 0;
    if (control ? control === "reject" : declines(said)) return { text: later.say(confirming.declined) };
    if (control || said === unclear || !soundsLikeReply(said)) return void 0;
    return after(later, confirming.unclear, awaitingReply(asked, said));
  }
  function onHeard() {
    speech.onHeard?.();
    talk.dialogue.leaveForNextCall({ question: { at: performance.now(), answer: answer3 } });
  }
  return { ...speech, onHeard };
}
async function runAction(talk, action2, args) {
  talk.scope.demand(needOf(action2.capabilities[0]));
  try {
    return await action2.run(talk, args);
  } catch (error) {
    if (!(error instanceof Ask)) throw error;
    const { awaits, ...speech } = error.speech;
    throw awaits ? new Ask(awaitingReply({ talk, action: action2, args, awaits, speech })) : error;
  }
}

// src/tools/calling/call.ts
var WAIT_MARGIN_MS = 250;
var REPLY_MARGIN_MS = 100;
var SEND_PROMPT = /^(conversation\.|sessions\.create$)/;
var PROGRESS_MS = 2e3;
var SENDING_MS = 1e3;
function joined(sentences, language) {
  let all = "";
  for (const sentence of sentences) {
    if (!sentence) continue;
    if (all && language === "en") all += " ";
    all += typeof sentence === "string" ? sentence : sentence[language];
  }
  return all;
}
var knownRights = /* @__PURE__ */ new WeakMap();
function rightsOf({ config, caller }) {
  const known = knownRights.get(caller);
  if (known?.config === config) return known.rights;
  const rights = JSON.stringify([grantOf(config, caller), config.disabledGroups, config.allowWriteTools]);
  knownRights.set(caller, { config, rights });
  return rights;
}
var ToolCall = class {
  #services;
  #call;
  #quietMs;
  #startedAt = performance.now();
  #allowedMs;
  #notes = [];
  #heldNotices = [];
  /** A call that runs out of time before its first write is given up, so that "nothing was done" stays true. */
  #state = "reading";
  constructor(services, call, quietMs) {
    const { replyWithinMs, promptTimeoutMs } = services.config.current;
    this.#services = services;
    this.#call = call;
    this.#quietMs = quietMs;
    this.#allowedMs = call.caller.voice ? replyWithinMs : promptTimeoutMs;
  }
  timeLeft(capMs = this.#allowedMs, marginMs = WAIT_MARGIN_MS) {
    return Math.max(0, this.#startedAt + Math.min(capMs, this.#allowedMs - marginMs) - performance.now());
  }
  async answer(tool11, given, dialogue) {
    const { config, invoker } = this.#services;
    const { caller, onProgress } = this.#call;
    const { action: action2, rest } = chooseAction(tool11, given);
    const intent = intentOf(action2, rest, caller);
    const place = dialogue.order.join(intent);
    const scope = await invoker.scope(caller).catch((error) => {
      place.leave();
      throw error;
    });
    const talk = this.#talk(tool11.name, scope, dialogue, place);
    const progress = onProgress && setInterval(() => onProgress(talk.say(waiting.progress)), PROGRESS_MS);
    try {
      const work = this.#runInTurn(talk, action2, rest, intent).finally(place.leave);
      return this.#reply(talk, await this.#inTime(talk, work, action2.patienceMs));
    } catch (error) {
      talk.reader.keepForAgain({ text: config.redact(talk.say(explain(error).text)) });
      throw error;
    } finally {
      clearInterval(progress);
      if (this.#heldNotices[0]) setTimeout(() => this.#releaseNotices(), SENDING_MS).unref();
    }
  }
  #reply(talk, said) {
    const notes = talk.say(...this.#notes.map(({ sentence }) => sentence));
    const reply = deliver(talk, "speech" in said ? said : after(talk, notes, said), this.#services.notices);
    const onSent = () => {
      reply.onSent();
      for (const { onSpoken } of this.#notes) onSpoken?.();
      this.#releaseNotices();
    };
    return { ...reply, onSent };
  }
  #releaseNotices() {
    for (const release of this.#heldNotices.splice(0)) release();
  }
  async #runInTurn(talk, action2, given, intent) {
    const { scope, place, dialogue } = talk;
    const need = needOf(action2.capabilities[0]);
    const isWrite = need.access !== "read";
    if (place.turn && !intent.jumpsQueue) await place.turn;
    const currentBefore = dialogue.current;
    try {
      scope.demand(need);
      const args = await readArguments(action2, intent.args, isWrite ? given : void 0);
      if (this.#state === "given up") throw new Failure("outOfTime");
      if (isWrite && intent.usesCurrent && place.earlierSwitch?.missedSession) throw new Failure("earlierCallFailed");
      if (intent.prompt && place.earlierChanges.some(({ failed }) => failed)) throw new Failure("earlierChangeFailed");
      return await runAction(talk, action2, args);
    } catch (error) {
      place.call.missedSession = dialogue.current === currentBefore;
      place.call.failed = true;
      if (intent.changesSession) await sleep(this.timeLeft(TOGETHER_MS));
      throw error;
    }
  }
  async #inTime(talk, work, patienceMs = Infinity) {
    const capMs = talk.scope.caller.voice ? patienceMs : Infinity;
    const said = await within(work, this.timeLeft(capMs, REPLY_MARGIN_MS)).catch((error) => {
      if (error instanceof Ask) return error.speech;
      throw error;
    });
    if (said !== LATE) return said;
    if (this.#state !== "writing") {
      this.#state = "given up";
      throw new Failure("outOfTime");
    }
    work.catch((error) => {
      const why = error instanceof Ask ? waiting.neededAnswer : explain(error).text;
      this.#services.log.add("error", why, { device: talk.scope.caller.id || talk.scope.caller.kind, tool: talk.tool });
      talk.dialogue.failedLate(why);
    });
    const state = talk.place.call.prompt?.state;
    return {
      text: talk.say(state === "sending" || state === "accepted" ? waiting.prompt[state] : waiting.stillWorking)
    };
  }
  #talk(tool11, scope, dialogue, place) {
    const { config, invoker, tasks, notices, sessionNames } = this.#services;
    const { caller, signal } = this.#call;
    const { language } = scope;
    const fromLastReply = dialogue.forNextCall;
    dialogue.forNextCall = {};
    const talk = {
      tool: tool11,
      request: place.call.prompt ? `${tool11} ${withoutClosingMarks(place.call.prompt.text)}` : tool11,
      scope,
      dialogue,
      place,
      sessionNames,
      signal,
      fromLastReply,
      reader: dialogue.readerFor(rightsOf(scope)),
      startedAt: this.#startedAt,
      terse: caller.voice && scope.config.toolMode === "grouped",
      notices: {
        canDeliver: () => isSpeaker(caller) && notices.canDeliver(),
        hold: (sessionId) => void this.#heldNotices.push(notices.hold(sessionId))
      },
      say: (...sentences) => joined(sentences, language),
      note: (sentence, onSpoken) => void this.#notes.push({ sentence, onSpoken }),
      redact: (text2) => config.redactContent(text2),
      news: () => gatherNews(tasks, scope, dialogue, identityOf(caller)),
      timeLeft: (capMs) => this.timeLeft(capMs),
      invoke: async (id2, input, { agreed, ...channel } = {}) => {
        if (needOf(id2).access !== "read") {
          if (this.#state === "given up") throw new Failure("outOfTime");
          if (place.call.prompt?.state === "withdrawn" && id2 !== "sessions.cancel") throw new Failure("promptWithdrawn");
          if (place.call.prompt?.state === "waiting" && !SEND_PROMPT.test(id2)) place.call.prompt.state = "used";
          this.#state = "writing";
        }
        const confirm = agreed && confirming2(talk, { capability: id2, agreed, quietMs: this.#quietMs });
        return invoker.invoke(id2, input, caller, { ...channel, confirm });
      }
    };
    return talk;
  }
};

// src/tools/chat.ts
var chat_exports = {};
__export(chat_exports, {
  flat: () => flat7,
  grouped: () => grouped6
});

// src/messages/replies/say.ts
var tool3 = {
  description: text(
    "让编程助手 DSH 做事：写代码、跑测试、查问题。用户说“跑一遍测试”“让它补个测试”“用某某技能”时用。“在商城项目里开个新任务”填 new 和 workspaceId。调用前先对用户说一句“好的”之类的短话。",
    'Gives the coding agent DSH work: code, tests, questions about a project. Use when the user says "run the tests" or "use the … skill". For "a new task in shop", set new and workspaceId. Say a few words to the user before you call.'
  ),
  phrase: text("跑一遍测试，失败的修掉”“在商城项目里开个新任务", 'run the tests" or "start a new task in shop'),
  streamPhrase: text("让它补个测试", "have it add a test"),
  prompt: text("用户的原话", "The user's own words"),
  new: text("true：开一个新任务", "true: start a new task"),
  title: text("新任务的名字，只和 new 一起用", "A name for the new task; only with new"),
  wait: text("false：提交就返回", "false: return once it is submitted"),
  mode: text("steer：给正在做的事插一句话", "steer: add a word to the work under way"),
  plan: text("true：先出方案，同意了再动手", "true: plan first, and act after a yes"),
  skill: text("要用的技能的名字", "The name of a skill to run"),
  timeoutSeconds: text("用户要求多等时填秒数", "Seconds, if the user asks to wait longer"),
  timeoutMs: text("最多等多少毫秒", "The most milliseconds to wait")
};
var chatTool = {
  description: text(
    "问 DSH 一个和手头任务无关的问题，它记得上文。用户说“问问 DSH，什么是闭包”时用。",
    'Asks DSH something apart from the work at hand; it remembers the chat. Use when the user says "ask DSH what a closure is".'
  ),
  phrase: text("问问 DSH，什么是闭包", "ask DSH what a closure is"),
  sessionId: text("会话的名字，一般不填", "A session; usually omitted"),
  maxTokens: text("回答最多约多少 token", "About how many tokens the answer may have"),
  wait: tool3.wait
};
var submitted = {
  started: (prompt, name) => text(`已提交${prompt}，${name}开始做了。`, `Sent ${prompt}. ${name} has started.`),
  joined: (prompt, name) => text(`已提交${prompt}，插进了${name}正在做的这一轮。`, `Sent ${prompt}. It joins the turn under way in ${name}.`),
  queued: (prompt, name) => text(`已提交${prompt}，在${name}排队。`, `Sent ${prompt}. It is queued in ${name}.`),
  startedNew: (prompt, project) => text(`已提交${prompt}，在${project}开了新任务。`, `Sent ${prompt}. A new task has started in ${project}.`),
  readBack: (prompt) => text(`“${prompt}”`, `"${prompt}"`),
  newTaskIn: (project) => text(`在${project}开了新任务。`, `A new task started in ${project}.`),
  noticeFollows: text("做完会通知你。", "You will get a notice."),
  doNotRepeat: text("不要再调用。", "do not call again."),
  notSentTwice: (name, isQueued2) => isQueued2 ? text(`这句话还在${name}排队，没有重复发送。`, `That is still queued in ${name}, and was not sent twice.`) : text(`${name}还在做这句话，没有重复发送。`, `${name} is still on that, so it was not sent twice.`),
  planFirst: text("它会先出方案。", "It will plan first."),
  notChanged: text(
    "它还是照第一次说的做；要改，先撤回或者停下。",
    "It goes as it was first said. To change that, take it back or stop it first."
  ),
  joinedFirst: text("没有重复发送。", "That was not sent twice."),
  nothingRan: text(
    "这是刚才的回答，没有重复发送；要重做就再说一遍。",
    "Nothing ran: this is the answer from before. Say it once more to run it."
  )
};
var saying = {
  notSent: text("这句话没有发送。", "That was not sent."),
  stillWaiting: {
    question: (name) => text(
      `这句话没有发送，${name}还在等你回答。也可以把它当作回答。`,
      `That was not sent: ${name} still waits for your answer. It can go as the answer.`
    ),
    approval: (name) => text(
      `这句话没有发送，${name}还在等你批准或拒绝。`,
      `That was not sent: ${name} still waits for you to grant or reject.`
    )
  },
  stillWaitingHint: text(
    "回答、反问或拒绝的理由，填回答工具的 custom。",
    "an answer, a question back or a reason goes in custom of the answering tool."
  ),
  maybeAnswer: (name) => text(
    `这句话没有发送。是回答${name}吗？不是的话再说一遍。`,
    `That was not sent. Is it your answer to ${name}? If not, say it again.`
  ),
  steerWhich: text("这句话没有发送。是对哪一个说？", "That was not sent. Which one is it for?"),
  usingSkill: (name) => text(`用的是 ${name} 技能。`, `Using the ${name} skill.`),
  goalResumed: (name) => text(`${name}接着做它的目标了。`, `${name} has taken up its goal again.`)
};

// src/tools/say.ts
var say_exports = {};
__export(say_exports, {
  PROMPT: () => PROMPT,
  flat: () => flat6,
  grouped: () => grouped5
});

// src/tools/history.ts
var history_exports = {};
__export(history_exports, {
  flat: () => flat,
  grouped: () => grouped,
  history: () => history2
});

// src/messages/replies/history.ts
var tool4 = {
  description: text(
    "念会话最新的回答。用户说“它怎么说”时用。任何回复没念完，“继续念”填 page=next，“再说一遍”填 page=again。",
    `Reads a session's latest answer. Use when the user says "what did it say?". After any reply, "read on" is page=next and "say that again" is page=again.`
  ),
  phrase: text("它怎么说”“继续念”“再说一遍", 'what did it say?", "read on" or "say that again'),
  page: text("next 继续念，again 再说一遍", "next reads on, again repeats"),
  full: text("true：连略过的代码也念", "true: read skipped code too"),
  maxMessages: text("要听更早的对话时填条数", "How many messages, if earlier ones are wanted"),
  beforeSeq: text("读这个序号之前的", "Only those before this number"),
  throughSeq: text("读到这个序号为止", "Only those up to this number")
};
var answer = {
  says: (name, words2) => text(`${name}说：${words2}`, `${name} says: ${words2}`),
  silent: (name) => text(`${name}没有留下文字回答。`, `${name} left no written answer.`),
  lastWords: (words2) => text(`它最后说：${words2}`, `Its last words: ${words2}`),
  cutShort: (name) => text(
    `${name}的回答到了长度上限，没有说完，可以让它继续。`,
    `${name} hit the length limit before it finished. You can tell it to go on.`
  ),
  goalComplete: (name) => text(`${name}的目标完成了。`, `${name} has reached its goal.`),
  goalBlocked: (name, reason) => reason ? text(
    `${name}的目标卡住了：${reason.replace(/[。.]$/, "")}。`,
    `${name} is blocked on its goal: ${reason.replace(/[。.]$/, "")}.`
  ) : text(`${name}的目标卡住了，没有完成。`, `${name} is blocked on its goal.`),
  goalOutOfRounds: (name, rounds) => text(
    `${name}的目标卡住了：${rounds} 轮用完了，还没有达到。`,
    `${name} is blocked on its goal: it has used up its ${counted(rounds, "round")}.`
  ),
  unreadable: (name, why) => text(`${name}有一个回答，但念不了。${why.zh}`, `${name} has an answer that cannot be read. ${why.en}`),
  rest: (words2) => text(`接着念：${words2}`, `Reading on: ${words2}`),
  codeHint: text("要听略过的代码，读回答时加 full=true。", "for the skipped code, read the history with full=true.")
};
var history = {
  noAnswer: (name) => text(`${name}还没有回答。`, `${name} has not answered yet.`),
  soFar: (name, words2) => text(`${name}还在做，刚才说：${words2}`, `${name} is still working. So far it says: ${words2}`),
  nothingSoFar: (name) => text(`${name}还在做，这一轮还没说话。`, `${name} is still working, and has said nothing in this turn.`),
  thereIsEarlier: text("还有上一轮的回答。", "There is also its answer from before."),
  turnBefore: text("这是上一轮的。", "This is from the turn before."),
  atWorkAgain: text("它还在做，这是之前的回答。", "It is still working. This answer is from before."),
  earlier: text("之前的对话，由近到远：", "Earlier messages, newest first:"),
  said: {
    user: (words2) => text(`你说：${words2}`, `You said: ${words2}`),
    assistant: (words2) => text(`它说：${words2}`, `It said: ${words2}`)
  },
  nothingEarlier: (name) => text(`${name}在那之前没有消息。`, `${name} has no messages before that.`),
  nothingToReadOn: text("已经念完了。", "That was all."),
  earlierUnfinished: text("最新的已经念完了，前一个还没有。", "That was all of the latest, but not of the one before."),
  fromTheTop: text("这个回答还没听完，从头念。", "Here is the answer that you have not heard out, from its start."),
  nothingToRepeat: text("还没有说过什么。", "I have not said anything yet.")
};

// src/messages/replies/progress.ts
var tool5 = {
  description: text(
    "一个会话的情况。用户说“它在干嘛”“有哪些后台任务”用 now，“改了哪些文件”“哪个分支”用 changes，“测试过了吗”“跑的什么命令”“念一下输出”用 output，“还排着什么”“定时任务”用 queue，“上下文还剩多少”“花了多少”用 usage。",
    'About one session. When the user says "what is it doing?": now. Changed files or the branch: changes. "Did the tests pass?", or the command: output. Queued prompts or reminders: queue. Context left or cost: usage.'
  ),
  skillsDescription: text(
    "会话能用的技能。用户说“它有哪些技能”时用。",
    'The skills of a session. Use when the user says "what skills does it have?".'
  ),
  watchDescription: text(
    "观察会话几秒，说它在干什么。用户说“盯着它看十秒”时用。",
    'Watches a session for a while. Use when the user says "watch it for ten seconds".'
  ),
  phrases: {
    stats: text("上下文还剩多少”“用了多少 token", "how much context is left?"),
    todos: text(
      "它在干嘛”“改了哪些文件”“念一下输出”“还排着什么",
      'what is it doing?", "what did it change?", "read the output" or "what is queued?'
    ),
    skills: text("它有哪些技能", "what skills does it have?"),
    events: text("盯着它看十秒", "watch it for ten seconds")
  },
  search: text("关键词；填了才念技能的说明", "A keyword; with one, descriptions are read too"),
  seconds: text("看几秒，1 到 30，默认 5", "Seconds, 1 to 30; 5 by default")
};
var doing = {
  thinking: text("在思考", "thinking"),
  testing: text("在跑测试", "running the tests"),
  installing: text("在装依赖", "installing packages"),
  building: text("在构建", "building"),
  checking: text("在检查代码", "linting"),
  command: (description) => description ? text(`在做“${description}”`, `working on "${description}"`) : text("在运行命令", "running a command"),
  editing: (file) => text(`在改 ${file}`, `editing ${file}`),
  reading: (file) => text(`在读 ${file}`, `reading ${file}`),
  searchingCode: text("在搜索代码", "searching the code"),
  searchingWeb: text("在查网页", "looking on the web"),
  waitingForWork: text("在等后台的结果", "waiting for background work"),
  working: text("在干活", "working")
};
var background = {
  inTurn: (name, doing2, elapsed) => text(`${name}${doing2}，已经运行 ${elapsed}。`, `${name} is ${doing2}, ${elapsed} in.`),
  notFinished: (name) => text(`${name}还在运行。`, `${name} is still running.`),
  subagents: (labels2, count) => text(`子任务${labels2}还在做。`, `${count > 1 ? "Sub-agents are" : "A sub-agent is"} at work on ${labels2}.`),
  jobs: (labels2, count) => text(`后台命令${labels2}还在跑。`, count > 1 ? `The jobs ${labels2} still run.` : `The job ${labels2} still runs.`),
  olderJobs: (labels2, count) => text(
    `之前的后台命令${labels2}还在跑。`,
    count > 1 ? `The earlier jobs ${labels2} still run.` : `The earlier job ${labels2} still runs.`
  ),
  goal: ({ round, maxRounds }) => round > 0 ? text(
    `目标还在做，第 ${round} 轮${maxRounds ? `，最多 ${maxRounds} 轮` : ""}。`,
    `Its goal is in round ${round}${maxRounds ? ` of at most ${maxRounds}` : ""}.`
  ) : text("目标还在做。", "Its goal is under way.")
};
var now = {
  notStarted: (name) => text(`${name}还没有任务。`, `${name} has had no task yet.`),
  finished: (name, ago2) => text(`${name}${ago2}做完了。`, `${name} finished ${ago2}.`),
  cutShort: (name) => text(`${name}的回答到了长度上限，没有说完。`, `${name} hit the length limit before it finished.`),
  goalWaits: text(
    "目标还没做完，说“继续目标”接着做。",
    'Its goal is unfinished; say "continue the goal" to take it up.'
  ),
  command: (command) => text(`命令是 ${command}。`, `The command is ${command}.`),
  todos: (done, total2, step) => text(
    `待办 ${total2} 项完成 ${done} 项${step ? `，正在${step}` : ""}。`,
    `${done} of ${counted(total2, "to-do")} done${step ? `, now: ${step}` : ""}.`
  ),
  todo: {
    completed: (content) => text(`已完成：${content}。`, `Done: ${content}.`),
    in_progress: (content) => text(`没做完：${content}。`, `Begun: ${content}.`),
    pending: (content) => text(`还没做：${content}。`, `Not begun: ${content}.`)
  },
  watched: (seconds, steps) => text(
    `这 ${seconds} 秒做了 ${steps} 步。`,
    `It took ${counted(steps, "step")} in those ${counted(seconds, "second")}.`
  )
};
var output = {
  noCommand: (name) => text(`${name}还没有运行过命令。`, `${name} has run no command.`),
  fromEarlierTask: text("这是更早的任务跑的：", "This is from an earlier task:"),
  ofSubagent: (command) => text(`子任务的 ${command}`, `A sub-agent's ${command}`),
  running: (command) => text(`${command} 还在跑。`, `${command} is still running.`),
  succeeded: (command) => text(`${command} 成功了。`, `${command} succeeded.`),
  failed: (command) => text(`${command} 失败了。`, `${command} failed.`),
  stopped: (command) => text(`${command} 没跑完就被停了。`, `${command} was stopped before it ended.`),
  empty: text("没有输出。", "It printed nothing."),
  notKept: text("输出 DSH 没有留下。", "DSH no longer has its output."),
  whole: (words2) => text(`输出：${words2}`, `Its output: ${words2}`),
  verdict: (words2) => text(`结果：${words2}`, `The result: ${words2}`),
  failing: (names) => text(`没过的有：${names}。`, `Failing: ${names}.`),
  end: (words2) => text(`输出的结尾：${words2}`, `Its output ends: ${words2}`),
  fromStart: (words2, truncated) => truncated ? text(`DSH 只留了一部分：${words2}`, `DSH kept only this part: ${words2}`) : text(`从头念：${words2}`, `From the start: ${words2}`)
};
var queue = {
  nothing: text("没有排队的话，也没有定时任务。", "Nothing is queued, and there are no reminders."),
  nothingIn: (name) => text(`${name}没有排队的话，也没有定时任务。`, `${name} has nothing queued, and no reminders.`),
  lead: (name) => text(`${name}后面排着：`, `Next in ${name}:`),
  prompt: (prompt, session) => session ? text(`${session}排着“${prompt}”`, `"${prompt}", queued in ${session}`) : text(`“${prompt}”`, `"${prompt}"`),
  reminder: ({ title: title2, dueIn, repeats, session }) => text(
    `${session ? `${session}的` : ""}定时任务“${title2}”，${dueIn}后${repeats ? "，会重复" : ""}`,
    `The reminder "${title2}"${session ? ` of ${session}` : ""}, in ${dueIn}${repeats ? ", repeating" : ""}`
  )
};
var roughly = (count, locale) => new Intl.NumberFormat(locale, { notation: "compact", compactDisplay: "long", maximumSignificantDigits: 2 }).format(
  count
);
var usage = {
  contextLeft: (percent) => text(`上下文还剩 ${percent}%。`, `${percent}% of the context is left.`),
  contextNeedsNewerDsh: text("看上下文还剩多少需要 DSH 0.2。", "To know how much context is left takes DSH 0.2."),
  nothingSpent: (name) => text(`${name}还没有用 token。`, `${name} has used no tokens.`),
  spent: (name, tokens, time) => text(
    `${name}用了约 ${roughly(tokens, "zh")} 个 token、${time}。`,
    `${name} has used about ${roughly(tokens, "en")} tokens and ${time}.`
  ),
  balance: ({ amount, currency }) => text(
    `余额 ${amount.toFixed(2)} ${currency === "CNY" ? "元" : currency}。`,
    `The balance is ${amount.toFixed(2)} ${currency}.`
  ),
  exact: ({ turns, steps, input, output: output3 }) => text(
    `一共 ${turns} 轮、${steps} 步，输入 ${input}、输出 ${output3} 个 token。`,
    `${counted(turns, "turn")}, ${counted(steps, "step")}, ${input} tokens in and ${output3} out.`
  ),
  noPrices: text("花了多少钱，要到模型服务的网站看。", "For what it cost, see the model service's site."),
  noPricesOrBalance: text(
    "花费和余额要到模型服务的网站看。",
    "For the cost and the balance, see the model service's site."
  )
};
var skills = {
  none: (search3) => search3 ? text(`没有带“${search3}”的技能。`, `No skill mentions "${search3}".`) : text("没有可用的技能。", "There are no skills."),
  count: (count) => text(`有 ${count} 个技能。`, `${counted(count, "skill")}.`),
  line: (name, description) => text(`${name}：${description}`, `${name}: ${description}`)
};

// src/tools/talking/doing.ts
var MAX_LABELS = 3;
var MAX_LABEL_CHARS = 40;
var MAX_COMMAND_CHARS = 60;
var LONG_PATH = /(?:\b[a-z]+:\/\/|(?<![\w.])(?:[a-z]:[\\/]|~?\/))(?:[^\s\\/'"]+[\\/])+(?=[^\s\\/'"])/gi;
var COMMANDS = [
  [
    "testing",
    /^(?:(?:npm|pnpm|yarn|bun)(?: run)? test|(?:go|cargo|mvn|gradle|\S*gradlew|dotnet|make|deno) test|pytest|vitest|jest|mocha|ctest|python3? -m (?:pytest|unittest)|node --test)\b/
  ],
  ["installing", /^(?:npm|pnpm|yarn|bun|pip3?|uv|poetry) (?:install|ci|add|sync|i)\b/],
  ["building", /^(?:(?:npm|pnpm|yarn|bun)(?: run)? build|(?:go|cargo|dotnet|docker|gradle|vite) build|tsc)\b/],
  ["checking", /^(?:(?:npm|pnpm|yarn|bun)(?: run)? lint|eslint|biome|ruff|cargo clippy)\b/]
];
function shortened(talk, words2, chars = MAX_LABEL_CHARS) {
  if (!talk.terse) return brief(words2, chars * 5);
  const start2 = talk.redact(words2).slice(0, chars * 20);
  return brief(start2.replace(LONG_PATH, ""), chars);
}
function shortCommand(talk, command) {
  return shortened(talk, command, MAX_COMMAND_CHARS);
}
function labels(talk, items) {
  const named2 = items.slice(0, MAX_LABELS).map(({ label }) => talk.say(rows.quoted(shortened(talk, label))));
  return talk.say(rows.some(named2, items.length - named2.length));
}
function kindOf2({ command = "" }) {
  const steps = command.split(/&&|\|\||[;|\n]/).map((step) => step.trim().replace(/^(?:\w+=\S+ |npx |uv run )+/, ""));
  return COMMANDS.find(([, pattern]) => steps.some((step) => pattern.test(step)))?.[0];
}
function hasWords(call) {
  return Boolean(kindOf2(call) ?? call.description);
}
function commandWords(talk, call) {
  const kind = kindOf2(call);
  return kind ? doing[kind] : doing.command(call.description && shortened(talk, call.description));
}
function callWords(talk, call) {
  const file = call?.path?.split(/[\\/]/).at(-1) ?? "";
  switch (call?.tool) {
    case void 0:
      return talk.say(doing.thinking);
    case "bash":
    case "pwsh":
      return talk.say(commandWords(talk, call));
    case "edit":
    case "write":
    case "str_replace_editor":
      return talk.say(doing.editing(file));
    case "read":
    case "read_image":
      return talk.say(doing.reading(file));
    case "grep":
    case "glob":
      return talk.say(doing.searchingCode);
    case "web_search":
    case "web_fetch":
      return talk.say(doing.searchingWeb);
    case "subagent":
    case "job_output":
      return talk.say(doing.waitingForWork);
    default:
      return talk.say(doing.working);
  }
}
function backgroundWords(talk, { subagents, jobs, goal }) {
  return talk.say(
    subagents[0] && background.subagents(labels(talk, subagents), subagents.length),
    jobs[0] && background.jobs(labels(talk, jobs), jobs.length),
    goal && background.goal(goal)
  );
}
function olderJobsWords(talk, jobs) {
  return talk.say(jobs[0] && background.olderJobs(labels(talk, jobs), jobs.length));
}

// src/tools/talking/answers.ts
var READ_WHOLE_CHARS = 300;
async function loadAnswer({ scope }, result) {
  try {
    return { outcome: await scope.outcome(result), result };
  } catch (unreadable) {
    return { outcome: { ...result, text: "" }, result, unreadable };
  }
}
function troubleWords(talk, name, { kind, error, goalEnd }) {
  if (kind !== "completed" && kind !== "max-tokens") return talk.say(troubleSentence(name, { kind, error }));
  if (goalEnd?.phase !== "blocked") return "";
  if (goalEnd.roundLimit) return talk.say(answer.goalOutOfRounds(name, goalEnd.roundLimit));
  return talk.say(answer.goalBlocked(name, goalEnd.reason && shortened(talk, goalEnd.reason, 80)));
}
async function leadAndRest(talk, { text: text2, briefed }, full) {
  const speech = await spoken2(talk, text2, full);
  if (full || !briefed || !talk.scope.caller.voice || Math.min(text2.length, speech.length) <= READ_WHOLE_CHARS) {
    return { lead: speech, rest: "" };
  }
  const { opening, closingQuestion, restFrom } = leadOf(speech);
  return { lead: talk.say(opening, closingQuestion), rest: speech.slice(restFrom).trim() };
}
async function answerWords(talk, name, { outcome, result, unreadable }, full) {
  const { lead, rest } = await leadAndRest(talk, outcome, full);
  const trouble = troubleWords(talk, name, { ...outcome, goalEnd: result?.goalEnd });
  if (unreadable) return { rest, text: talk.say(trouble || answer.unreadable(name, explain(unreadable).text)) };
  const verdict = trouble || outcome.kind === "max-tokens" && answer.cutShort(name) || result?.goalEnd?.phase === "complete" && answer.goalComplete(name);
  if (verdict) return { rest, text: talk.say(verdict, lead && answer.lastWords(lead)) };
  return { rest, text: talk.say(lead ? answer.says(name, lead) : answer.silent(name)) };
}
async function readAnswers(talk, row, answers2, full = false) {
  const parts = await Promise.all(
    answers2.map((answer3, at) => answerWords(talk, at ? talk.say(rows.thenIt) : nameOf2(talk, row), answer3, full))
  );
  const still = backgroundWords(talk, talk.scope.activity(row.id));
  const stillFirst = parts.reduce((chars, { text: text3 }) => chars + text3.length, 0) > READ_WHOLE_CHARS;
  let text2 = stillFirst ? still : "";
  const reads = [];
  for (const [at, part] of parts.entries()) {
    const result = answers2[at]?.result?.number;
    if (result !== void 0) reads.push({ result, at: text2.length });
    text2 = onLines(talk, [text2, part.text]);
  }
  const rest = onLines(
    talk,
    parts.map((part) => part.rest)
  );
  const coded = !full && talk.scope.caller.voice ? answers2.filter(({ outcome }) => /```|~~~|^ {4}/m.test(outcome.text)) : [];
  const skipped = (await Promise.all(coded.map(({ outcome }) => skipsCode(outcome.text)))).includes(true);
  const hint = skipped ? talk.say(answer.codeHint) : void 0;
  const speech = { text: onLines(talk, [text2, !stillFirst && still]), about: row.id, reads };
  if (!rest) return { ...speech, hint };
  const readOn2 = { text: talk.say(answer.rest(rest)), about: row.id, hint };
  return { ...speech, onHeard: () => talk.dialogue.leaveOffAt(reads.at(-1)?.result), next: async () => readOn2 };
}

// src/tools/history.ts
var MESSAGES_AT_ONCE = 50;
async function meant(talk, naming) {
  const { scope, dialogue } = talk;
  if (!isImplicit(naming.id) || naming.workspaceId) return selectSession(talk, naming, { fits: hasNews(talk) });
  const { chat: chat2 } = dialogue.lasting;
  const chatRow = chat2 && dialogue.prompts.values()[0]?.sessionId === chat2 ? scope.peek(chat2) : void 0;
  const { own: own2 } = talk.news();
  if (chatRow && own2.some(({ sessionId }) => sessionId === chat2)) return chatRow;
  return selectSession(talk, {
    id: talk.fromLastReply.onlyNews ?? (currentSession(talk) ? void 0 : own2.at(-1)?.sessionId)
  });
}
async function latestAnswer(talk, { id: id2 }) {
  const { answer: outcome } = await talk.invoke("sessions.answer", { id: id2 });
  const result = talk.scope.latestTask(id2)?.results.findLast(({ kind }) => kind !== "dropped");
  if (!result || outcome && result.seq >= 0 && result.seq < outcome.seq) return outcome && { outcome };
  return {
    result,
    outcome: { ...outcome, kind: result.kind, error: result.error, seq: result.seq, text: outcome?.text ?? "" }
  };
}
async function soFar(talk, row, full) {
  const [request] = talk.scope.pending(row.id);
  if (request) return readRequest(talk, request);
  const [last3] = (await talk.invoke("sessions.history", { id: row.id, maxMessages: 1 })).messages;
  const earlier = await latestAnswer(talk, row);
  const isNew = last3?.role === "assistant" && last3.seq > (earlier?.outcome.seq ?? -1);
  const name = nameOf2(talk, row);
  return {
    text: talk.say(
      isNew ? history.soFar(name, await spoken2(talk, last3.content, full)) : history.nothingSoFar(name),
      earlier && history.thereIsEarlier
    ),
    about: row.id,
    next: earlier && (async (later) => after(later, history.turnBefore, await readAnswers(later, row, [earlier], full)))
  };
}
async function answers(talk, row, full = false) {
  const { own: own2, others } = talk.news();
  const inSession = ({ sessionId }) => sessionId === row.id;
  const unheard = await Promise.all(own2.filter(inSession).map((result) => loadAnswer(talk, result)));
  const { turn } = talk.scope.activity(row.id);
  if (turn && !unheard[0]) return soFar(talk, row, full);
  const latest = unheard.some(({ unreadable }) => unreadable) ? void 0 : await latestAnswer(talk, row);
  const isAmongUnheard = unheard.some(
    ({ result }) => result === latest?.result || (result?.seq ?? -1) >= (latest?.outcome.seq ?? 0)
  );
  const all = latest && !isAmongUnheard && !turn ? [...unheard, latest] : unheard;
  if (!all[0]) return { text: talk.say(history.noAnswer(nameOf2(talk, row))), about: row.id };
  const speech = await readAnswers(talk, row, all, full);
  const reads = [...others.filter(inSession).map(({ number: number2 }) => ({ result: number2, at: 0 })), ...speech.reads ?? []];
  return after(talk, turn && history.atWorkAgain, { ...speech, reads });
}
async function transcript(talk, row, range, skip) {
  const wanted = Math.ceil(range.maxMessages ?? Math.max(4, talk.scope.config.listLimit));
  const maxMessages = Math.min(wanted, talk.scope.caller.voice ? MESSAGES_AT_ONCE : 10 * MESSAGES_AT_ONCE);
  const { messages, hasMore } = await talk.invoke("sessions.history", { ...range, id: row.id, maxMessages });
  const lines3 = [];
  for (const [at, { role, content }] of messages.toReversed().entries()) {
    if (at > 0 || content !== skip) lines3.push(talk.say(history.said[role](await spoken2(talk, content))));
  }
  const older = { maxMessages: wanted, beforeSeq: messages[0]?.seq };
  return {
    text: lines3[0] ? onLines(talk, [talk.say(history.earlier), ...lines3]) : "",
    about: row.id,
    hint: hasMore && !talk.terse ? `beforeSeq=${older.beforeSeq}` : void 0,
    next: hasMore ? (later) => transcript(later, row, older) : void 0
  };
}
async function read(talk, row, range, full) {
  if (range.beforeSeq !== void 0 || range.throughSeq !== void 0) {
    const earlier2 = await transcript(talk, row, range);
    return earlier2.text ? earlier2 : { text: talk.say(history.nothingEarlier(nameOf2(talk, row))) };
  }
  if (talk.scope.caller.voice && (range.maxMessages ?? 1) <= 1) return answers(talk, row, full);
  const latest = await answers(talk, row, true);
  const earlier = await transcript(talk, row, range, (await latestAnswer(talk, row))?.outcome.text);
  return { ...latest, ...earlier, text: onLines(talk, [latest.text, earlier.text]) };
}
function nothingToReadOn(talk) {
  const earlier = talk.reader.takeAside();
  return earlier ? { text: talk.say(history.earlierUnfinished), next: earlier } : { text: talk.say(history.nothingToReadOn) };
}
async function readOn(talk, naming) {
  const { scope, reader, dialogue } = talk;
  const { about } = reader.unfinished ?? {};
  const named2 = about && naming.id && await talk.sessionNames.match(naming.id, (id2) => scope.peek(id2) !== void 0);
  if (named2 && named2.kind === "one" && named2.id !== about)
    return answers(talk, await selectSession(talk, { id: named2.id }));
  const bookmark = await reader.next(talk);
  if (bookmark) return bookmark;
  const { halfHeard } = dialogue.lasting;
  const result = (halfHeard === void 0 ? void 0 : scope.result(halfHeard)) ?? talk.news().own[0];
  if (!result) return nothingToReadOn(talk);
  const row = await scope.session(result.sessionId);
  return after(talk, history.fromTheTop, await readAnswers(talk, row, [await loadAnswer(talk, result)]));
}
var history2 = action({
  capabilities: ["sessions.history", "sessions.answer"],
  args: {
    ...WHICH_SESSION,
    page: oneOf(["next", "again"], tool4.page),
    full: boolean(tool4.full),
    maxMessages: number(tool4.maxMessages),
    beforeSeq: number(tool4.beforeSeq),
    throughSeq: number(tool4.throughSeq)
  },
  async run(talk, { page, full, id: id2, workspaceId, ...range }) {
    if (page === "next") return readOn(talk, { id: id2 });
    if (page === "again") return talk.reader.again() ?? { text: talk.say(history.nothingToRepeat) };
    return read(talk, await meant(talk, { id: id2, workspaceId }), range, full);
  }
});
var grouped = {
  dsh_session_history: { description: tool4.description, does: history2, unlisted: ["throughSeq", "workspaceId"] }
};
var flat = { "sessions.history": { phrase: tool4.phrase, does: history2 } };

// src/tools/questions.ts
var questions_exports = {};
__export(questions_exports, {
  answer: () => answer2,
  flat: () => flat2,
  grouped: () => grouped2
});

// src/tools/short-replies.ts
async function answerOurQuestion(talk, said) {
  const { question, offeredAt } = talk.fromLastReply;
  const isRecent = (at = -Infinity) => isSpeaker(talk.scope.caller) && talk.startedAt - at <= REPEAT_MS;
  if (isRecent(offeredAt) && isBareYes(said)) return runAction(talk, history2, { page: "next" });
  if (isRecent(offeredAt) && !question && isBareNo(said)) return { text: talk.say(paging.declined) };
  return said && isRecent(question?.at) ? question?.answer(talk, said) : void 0;
}

// src/tools/talking/choices.ts
function decisionIn(words2) {
  if (words2 === void 0) return void 0;
  const control = /^allow$/i.test(words2) ? "allow" : controlPhrase(words2);
  if (control === "allow" || control === "reject") return control;
  const agreed = agreement(words2);
  if (agreed === "yes") return "allow";
  return agreed === "no" ? "reject" : void 0;
}
function labelsOf({ options = [] }) {
  return options.map(({ label }) => label);
}
async function planAnswer(question, { choice, custom, decision }) {
  const said = [choice, custom].filter((words2) => words2 !== void 0);
  const [picked] = choice && !decisionIn(choice) && await chooseOptions(choice, labelsOf(question)) || [];
  const decided = /* @__PURE__ */ new Set([
    decision,
    ...said.map(decisionIn),
    picked && (picked === question.intent?.approve ? "allow" : "reject")
  ]);
  const feedback = said.filter((words2) => !decisionIn(words2) && !(picked && words2 === choice));
  if (decided.has("allow")) return decided.has("reject") || feedback[0] ? void 0 : answerFor(question, "allow");
  const isUnclear = (words2) => agreement(words2) === "unclear" || isGoAhead(words2) || controlPhrase(words2);
  if (!decided.has("reject") && feedback.some(isUnclear)) return void 0;
  if (feedback[0]) return { id: question.id, selected: [], custom: feedback.join(" ") };
  return decided.has("reject") ? answerFor(question, "reject") : void 0;
}
async function answerOf(talk, question, given) {
  if (isPlan(question)) return planAnswer(question, given);
  const { id: id2, multiSelect } = question;
  const { choice, custom } = given;
  const decision = given.decision ?? decisionIn(choice);
  if (decision && question.intent?.approve && !custom) return answerFor(question, decision);
  const labels2 = labelsOf(question);
  if (!labels2[0]) {
    const words2 = custom ?? choice;
    if (!words2) return void 0;
    const isSkip = (await chooseOptions(words2, []))?.length === 0;
    return { id: id2, selected: [], ...!isSkip && { custom: words2 } };
  }
  const selected = choice ? await chooseOptions(choice, labels2, { multiSelect }) : void 0;
  if (!custom) return selected && { id: id2, selected };
  if (multiSelect && selected) return { id: id2, selected, custom };
  const parts = /* @__PURE__ */ new Set([...selected?.[0] ? selected.map(labelOf2) : [choice], custom]);
  return { id: id2, selected: [], custom: series(talk, [...parts]) };
}

// src/tools/talking/requests.ts
var justAnswered = ({ kind, sessionId }) => `answered ${kind} ${sessionId}`;
async function openRequests(talk, naming) {
  const { scope, dialogue } = talk;
  const named2 = isImplicit(naming.id) ? void 0 : await selectSession(talk, naming, { fits: isWaiting(talk) });
  const workspace = !named2 && naming.workspaceId ? await findWorkspace(talk, naming.workspaceId) : void 0;
  const open = scope.pending(named2?.id).filter(({ sessionId }) => !workspace || scope.peek(sessionId)?.workspaceId === workspace.id);
  const turned = dialogue.asking?.current !== dialogue.current;
  const rank = ({ id: id2, sessionId }) => Number(id2 === dialogue.asking?.id) * (turned ? 1 : 4) + Number(sessionId === dialogue.current) * 2;
  return open.sort((a, b) => rank(b) - rank(a));
}
async function readFirst(talk, open, lead, otherwise) {
  const forget = () => {
    talk.dialogue.asking = void 0;
  };
  if (!open[0]) return { text: talk.say(lead, otherwise), onSpoken: lead ? forget : void 0 };
  const speech = await readRequest(talk, open[0]);
  return after(talk, talk.say(lead, open[1] && answering.firstOf(open.length)), {
    ...speech,
    covers: open.map(({ id: id2 }) => id2)
  });
}
async function askIfOvertaken(talk, request, args) {
  const { id: id2, choice, custom, answers: answers2, pin, confirm } = args;
  const isBare2 = [choice, custom].every((said) => said === void 0 || isBareReply(said));
  const isAimed = !isImplicit(id2) || answers2?.[0] || pin || confirm;
  if (!talk.dialogue.asking?.overtaken || !talk.scope.caller.voice || !isBare2 || isAimed) return;
  const speech = await readRequest(talk, request);
  const name = nameOf2(talk, await talk.scope.session(request.sessionId));
  const text2 = isPlan(nextQuestion(talk, request)) ? talk.say(answering.planMeant(name)) : speech.text;
  throw new Ask(after(talk, answering.notSent, { ...speech, text: text2 }));
}
async function requestMeant(talk, args) {
  const { scope, dialogue } = talk;
  const { id: id2, batchId } = args;
  const open = await openRequests(talk, args);
  const heard = isImplicit(id2) || dialogue.asking?.sessionId === dialogue.current ? dialogue.asking?.id : void 0;
  const meant2 = batchId ?? heard;
  if (meant2) {
    const request = open.find((other) => other.id === meant2);
    if (request && request === open[0] && !batchId) await askIfOvertaken(talk, request, args);
    if (request && (batchId || request === open[0])) return request;
    const by = scope.closedBy(meant2);
    if (batchId && !by) throw new Failure("unknownBatch", { id: batchId });
    const why = by ? explain(new Failure("requestClosed", { by })).text : answering.notSent;
    throw new Ask(await readFirst(talk, open, why));
  }
  const approvals = open.filter(({ kind }) => kind === "approval");
  const fitting = args.decision && approvals[0] ? approvals : open;
  const [first, second] = fitting;
  if (first && !dialogue.steps.get(justAnswered(first))) {
    const known = dialogue.announced.has(first.id) || first.sessionId === dialogue.current;
    if (!isImplicit(id2) || known && !second) return first;
  }
  throw new Ask(await readFirst(talk, fitting, answering.notSent, answering.nothingWaits));
}
async function sendAnswer(talk, request, args, { reply, told, isGrant }) {
  const { dialogue } = talk;
  const { id: batchId, sessionId } = request;
  dialogue.focus(sessionId);
  dialogue.asking = { id: batchId, sessionId, current: sessionId, answers: draftOf(talk, request) };
  const pin = args.pin ?? [args.confirm, args.custom, args.choice].map((said) => said && pinIn(said)).find(Boolean);
  const agreed = { confirm: args.confirm, pin };
  await talk.invoke("sessions.answers", { id: sessionId, batchId, ...reply }, { agreed });
  dialogue.steps.set(justAnswered(request), true);
  if (isGrant) return { ...await readFirst(talk, [], told), noClause: true };
  const others = (await openRequests(talk, {})).filter(({ id: id2 }) => id2 !== batchId);
  return readFirst(talk, others, told);
}

// src/tools/talking/approvals.ts
async function passReason(talk, { sessionId }, reason) {
  const echo = brief(reason, 40);
  try {
    await talk.invoke("conversation.prompt", { id: sessionId, prompt: reason, mode: "steer", wait: false });
    return answering.reasonPassed(echo);
  } catch (error) {
    if (isFailure(error, "needsApprove", "groupOff")) return answering.notPassed(echo);
    throw error;
  }
}
async function decide2(talk, request, args, name) {
  const said = [args.choice, args.custom].filter((each) => each !== void 0);
  const decisions = new Set([args.decision, ...said.map(decisionIn)].filter((each) => each !== void 0));
  const reason = series(talk, [...new Set(said.filter((each) => !decisionIn(each) && !pinIn(each)))]);
  const isBarePin = !reason && (args.pin !== void 0 || said.some(pinIn));
  const [decision = isBarePin ? "allow" : void 0, contrary] = decisions;
  if (!decision || contrary || decision === "allow" && soundsAgainst(reason))
    throw new Ask(after(talk, answering.decisionUnclear, await readRequest(talk, request)));
  if (decision === "allow") {
    const told2 = talk.say(answering.granted(name), reason && answering.extraNotPassed);
    return sendAnswer(talk, request, args, { reply: { decision }, told: told2, isGrant: true });
  }
  talk.dialogue.steps.delete(ASKED_FOR_PIN);
  const passed = reason && (holdsPin(reason) ? answering.extraNotPassed : await passReason(talk, request, reason));
  const told = talk.say(answering.rejected(name), passed);
  return sendAnswer(talk, request, args, { reply: { decision }, told });
}

// src/tools/talking/batches.ts
function echoOf(talk, { selected, custom }) {
  return series(talk, [...selected.map(labelOf2), custom && brief(custom, 60)]) || talk.say(answering.skipped);
}
function listedAnswers({ questions }, { answers: answers2 = [], choice, custom }) {
  const empty = answers2.every((answer3) => !answer3.selected?.length && !answer3.custom);
  if (!answers2[0] || empty && (choice || custom)) return void 0;
  return answers2.map((answer3, at) => {
    const question = answer3.id ? questions.find(({ id: id2 }) => id2 === answer3.id) : questions[at];
    const selected = answer3.selected?.map((said) => (question && exactOption(said, labelsOf(question))) ?? said) ?? [];
    return { ...answer3, id: answer3.id || (question?.id ?? ""), selected };
  });
}
function sendBatch(talk, batch, args, answers2, name) {
  const isGrant = batch.questions.some(
    (question) => answers2.some((each) => each.id === question.id && grants(question, each))
  );
  const echoes = answers2.map((each) => echoOf(talk, each));
  const told = talk.say(isGrant ? answering.granted(name) : answering.answered(name, echoes));
  return sendAnswer(talk, batch, args, { reply: { answers: answers2 }, told, isGrant });
}
async function answerPlan(talk, batch, plan2, args, name) {
  const [listed2] = listedAnswers(batch, args) ?? [];
  const given = await answerOf(talk, plan2, listed2 ? { choice: listed2.selected[0], custom: listed2.custom } : args);
  if (!given)
    throw new Ask({ text: talk.say(answering.planUnclear), hint: talk.say(answering.planUnclearHint), covers: [batch.id] });
  const isApproved = given.selected[0] === plan2.intent?.approve;
  const told = isApproved ? answering.planApproved(name) : answering.planSentBack(given.custom && brief(given.custom, 40));
  return sendAnswer(talk, batch, args, { reply: { answers: [given] }, told: talk.say(told) });
}
async function goBack(talk, batch, { rest, place = -1 }) {
  const draft = draftOf(talk, batch);
  const at = place > 0 ? place - 1 : draft.length - 1;
  const [kept, previous] = [draft.slice(0, at), draft[at]];
  const question = batch.questions[kept.length];
  if (!previous || !question) return after(talk, answering.noEarlierQuestion, await readRequest(talk, batch));
  const given = rest ? await answerOf(talk, question, { choice: rest }) : void 0;
  if (!given) return readRequest(talk, batch, kept);
  const selected = takesAway(rest) ? given.selected.filter((label) => previous.selected.includes(label)) : given.selected;
  const changed = { ...given, selected };
  return after(
    talk,
    answering.changedTo(echoOf(talk, changed), at < draft.length - 1 ? at + 1 : void 0),
    await readRequest(talk, batch, draft.with(at, changed))
  );
}
async function answerBatch(talk, batch, args, name) {
  const { scope, dialogue } = talk;
  const question = nextQuestion(talk, batch);
  if (question && isPlan(question)) return answerPlan(talk, batch, question, args, name);
  const whole = listedAnswers(batch, args);
  if (whole) return sendBatch(talk, batch, args, whole, name);
  const back = earlierQuestion(args.choice ?? args.custom ?? "");
  if (back) return goBack(talk, batch, back);
  const chosen = `chose ${batch.id} ${args.choice}`;
  const isRepeat = !question?.options?.length && !args.custom && dialogue.steps.get(chosen);
  const given = question && !isRepeat && await answerOf(talk, question, args);
  if (!given) {
    const unmatched = args.choice && !isRepeat ? answering.unmatched(brief(args.choice, 30)) : answering.notSent;
    throw new Ask({ ...after(talk, unmatched, await readRequest(talk, batch)), hint: talk.say(answering.customHint) });
  }
  if (grants(question, given)) scope.demandApprove(risks.granting);
  const answers2 = [...draftOf(talk, batch), given];
  if (answers2.length === batch.questions.length) return sendBatch(talk, batch, args, answers2, name);
  if (given.selected[0]) dialogue.steps.set(chosen, true);
  return after(talk, answering.noted(echoOf(talk, given)), await readRequest(talk, batch, answers2));
}

// src/tools/questions.ts
var ANSWER_ARGS = {
  choice: tidied(
    alsoCalled(string(tool.choice), "option", "selected", "selection"),
    (value) => Array.isArray(value) ? value.join(", ") : value
  ),
  custom: alsoCalled(string(tool.custom), "reason", "feedback", "text"),
  decision: tidied(oneOf(["allow", "reject"], tool.decision), (value) => decisionIn(String(value))),
  pin: PIN2,
  confirm: CONFIRM,
  ...WHICH_SESSION,
  batchId: string(tool.batchId),
  answers: array(object({}, { id: string(), selected: array(string()), custom: string() }), tool.answers)
};
var list = action({
  capabilities: ["sessions.questions"],
  args: WHICH_SESSION,
  async run(talk, naming) {
    const asked = talk.dialogue.asking?.id;
    const inBrowser = asked !== void 0 && talk.scope.closedBy(asked) === "browser";
    return readFirst(talk, await openRequests(talk, naming), inBrowser && answering.settledInBrowser, answering.nothingWaits);
  }
});
var answer2 = action({
  capabilities: ["sessions.answers"],
  args: ANSWER_ARGS,
  async run(talk, args) {
    const said = args.decision ?? args.batchId ?? args.id ? "" : series(talk, [args.choice, args.custom]);
    const control = args.choice ? void 0 : controlPhrase(said);
    if (control === "again" || control === "read-on")
      return runAction(talk, history2, { page: control === "again" ? control : "next" });
    const ours = await answerOurQuestion(talk, said);
    if (ours) return ours;
    const request = await requestMeant(talk, args);
    const name = nameOf2(talk, await talk.scope.session(request.sessionId));
    return request.kind === "approval" ? decide2(talk, request, args, name) : answerBatch(talk, request, args, name);
  }
});
var grouped2 = {
  dsh_questions: {
    description: tool.description,
    by: "action",
    actions: { list, answer: answer2 },
    unlisted: ["workspaceId"],
    listedAs: { answers: string(tool.answers) }
  }
};
var flat2 = {
  "sessions.questions": { phrase: tool.listPhrase, does: list },
  "sessions.answers": { phrase: tool.answerPhrase, does: answer2 }
};

// src/tools/sessions.ts
var sessions_exports = {};
__export(sessions_exports, {
  compact: () => compact,
  flat: () => flat4,
  grouped: () => grouped3,
  notify: () => notify,
  update: () => update
});

// src/messages/replies/sessions.ts
var tool6 = {
  description: text(
    "DSH 的会话（任务）。用户说“停”用 cancel，“有哪些会话”“昨天做了什么”“提到某某的那个”用 list，“切到登录那个”用 get，“改名”“换模型”“切到只读”“想得深一点”用 update，“压缩一下”compact，“分叉”fork，“删错了”restore，“撤销刚才的改动”undo，“重做”redo，“在屏幕上打开”show，“做完了叫我”notify。让它做事用 dsh_say。",
    `DSH's sessions (tasks). When the user says "stop": cancel. "What did I do yesterday", "the one that mentions…": list. "Switch to the login one": get. Rename, model, "read-only", "think harder": update. "Undelete": restore. "Undo its changes": undo, then redo. "Open it on screen": show. "Tell me when it is done": notify. To give it work, use dsh_say.`
  ),
  phrases: {
    list: text("有哪些会话”“昨天做了什么", 'list the sessions" or "what did I do yesterday?'),
    get: text("看看登录超时那个", "switch to the login one"),
    create: text("建一个空会话", "make an empty session"),
    update: text(
      "改名”“切到只读”“压缩一下”“分叉”“恢复”“撤销改动”“在屏幕上打开”“做完了叫我",
      'rename it", "read-only", "compact", "fork", "restore", "undo", "open it on screen" or "tell me when it is done'
    ),
    delete: text("删了那个会话", "delete that session")
  },
  cancelPhrase: text("停”“刚才那句撤回”“全都停下", 'stop", "take that back" or "stop everything'),
  what: text(
    "cancel：queued 撤回刚才那句，all 全都停下",
    "For cancel: queued takes back the last prompt, all stops everything"
  ),
  search: text("名字或内容里的词", "Words in the title or the content"),
  when: text("今天、昨天、前天、这周、上周或日期", "today, yesterday, this week, last week or a date"),
  limit: text("最多几个", "The most rows"),
  title: text("新名字", "A new title"),
  cwd: text("工作区里已有的目录，一般不填", "A folder within a workspace; usually omitted"),
  agentPreset: text("Agent 预设", "The agent preset"),
  mode: text("plan 先出方案，read-only 只读，normal 恢复", "plan first, read-only, or back to normal")
};
var listing = {
  count: (count, among2, orMore = false) => text(
    `${among2 && `${among2}：`}${orMore ? "至少" : ""}有 ${count} 个会话。`,
    `${among2 && `${among2}: `}${orMore ? "at least " : ""}${counted(count, "session")}.`
  ),
  none: text("还没有会话。直接说要做什么，就会开一个。", "There are no sessions yet. Say what to do, and one starts."),
  noneIn: (among2) => text(`${among2}：没有会话。`, `${among2}: no sessions.`),
  partial: text("还没搜完所有会话。", "Not every session has been searched yet."),
  gone: text("已经删除了", "Deleted since")
};
var sessions = {
  selected: (name, shortId2, facts) => text(`当前会话是${name}（${shortId2}）：${facts}。`, `Now on ${name} (${shortId2}): ${facts}.`),
  created: (project, title2, details) => text(
    `已在${project}新建会话${title2 ? `「${title2}」` : ""}${details && `（${details}）`}。`,
    `Made the session${title2 ? ` "${title2}"` : ""}${details && ` (${details})`} in ${project}.`
  ),
  renamed: (name, title2) => text(`已把${name}改名为「${title2}」。`, `Renamed ${name} to "${title2}".`),
  modelChosen: (name, model) => text(`${name}现在用 ${model}。`, `${name} now uses ${model}.`),
  effortChosen: (name, effort) => text(`${name}的推理强度现在是 ${effort}。`, `${name} now uses ${effort} reasoning effort.`),
  deleted: (name) => text(`已删除${name}。`, `Deleted ${name}.`),
  restored: (name) => text(`已恢复${name}。`, `Restored ${name}.`),
  compacted: (name) => text(`已压缩${name}的上下文。`, `Compacted the context of ${name}.`),
  tooShortToCompact: (name) => text(`${name}还很短，没有可压缩的。`, `${name} is too short to compact.`),
  forkTitle: (title2) => text(`${title2} 分叉`, `${title2} fork`),
  forked: (name) => text(`已分叉出${name}，接下来的话都发给它。`, `Forked into ${name}, which is now the current session.`),
  shown: (name) => text(`已在屏幕上打开${name}。`, `Opened ${name} on the screen.`),
  noTab: text(
    "没有打开：没有开着的 DSH 网页，或者它没回应。",
    "Nothing was opened: no DSH tab is open, or it did not answer."
  ),
  notifyWhich: text("哪个做完了叫你？", "Which one should I tell you about?"),
  willNotify: (name) => text(`好，${name}做完或要问你时会通知你。`, `You will get a notice when ${name} ends or needs you.`),
  nothingToFollow: (name) => text(`${name}现在没有在运行。`, `${name} is not running now.`),
  cannotNotify: text(
    "现在没法通知你。可以在 DSH 的 设置 → 小智接入 里加一个通知渠道，或者稍后问进展。",
    "There is no way to reach you now. Add a notice channel in DSH's Settings → Xiaozhi, or ask for the status later."
  )
};
var stillSet = (name, zh, en) => text(
  `${name}还是${zh}：这不是语音设的，要到网页上改。`,
  `${name} stays in ${en}: voice did not set that, so change it in the browser.`
);
var modes = {
  plan: (name) => text(`${name}进入计划模式，会先出方案。`, `${name} is in plan mode, and will plan first.`),
  readOnly: (name) => text(`${name}现在只读。`, `${name} is read-only now.`),
  notEnforced: text(
    "不过它的预设里有不受沙箱限制的工具，仍然可能改文件。",
    "But its preset has tools that the sandbox does not hold, so it may still change files."
  ),
  notForRunning: text("已经在跑的命令和子任务不受影响。", "Commands and sub-agents that already run are not affected."),
  lifted(name, { plan: plan2, sandbox }) {
    const isReadOnly = sandbox === "read-only";
    if (plan2 && isReadOnly) return stillSet(name, "计划模式和只读", "plan mode and read-only");
    if (plan2) return stillSet(name, "计划模式", "plan mode");
    if (isReadOnly) return stillSet(name, "只读", "read-only");
    if (sandbox !== "workspace-write") return text(`${name}现在没有沙箱。`, `${name} now has no sandbox.`);
    return text(`${name}现在是正常模式。`, `${name} is in its normal mode.`);
  }
};

// src/messages/replies/changes.ts
var lineCount = (count) => count === 1 ? "1 line" : `${count} lines`;
function lines2({ added = 0, removed = 0 }) {
  if (added && removed)
    return text(`，加 ${added} 行，删 ${removed} 行`, `, ${lineCount(added)} added and ${removed} removed`);
  if (added) return text(`，加 ${added} 行`, `, ${lineCount(added)} added`);
  return removed ? text(`，删 ${removed} 行`, `, ${lineCount(removed)} removed`) : text("", "");
}
var ENGLISH_SUBJECT = { running: "So far it has", done: "The last task", earlier: "An earlier task" };
var CHINESE_SUBJECT = { running: "到现在", done: "最近的任务", earlier: "更早的一个任务" };
var changes = {
  changed(when, count, total2) {
    const [files2, { zh, en }] = [fileCount(count), lines2(total2)];
    return text(`${CHINESE_SUBJECT[when]}改了 ${files2.zh}${zh}。`, `${ENGLISH_SUBJECT[when]} changed ${files2.en}${en}.`);
  },
  file(name, change, oldName) {
    const { zh, en } = lines2(change);
    if (change.kind === "added") return text(`新建 ${name}${zh}。`, `New file ${name}${en}.`);
    if (change.kind === "deleted") return text(`删除 ${name}${zh}。`, `Deleted ${name}${en}.`);
    if (oldName === name) return text(`${name} 换了目录${zh}。`, `Moved ${name} to another folder${en}.`);
    if (oldName) return text(`${oldName} 改名为 ${name}${zh}。`, `Renamed ${oldName} to ${name}${en}.`);
    return text(`修改 ${name}${zh}。`, `Edited ${name}${en}.`);
  },
  nothing: text(
    "最近的任务没有改动会话目录里的文件，被忽略的不算。",
    "The last task changed no file in the session's folder, ignored files aside."
  ),
  noneRecorded: text(
    "说不准：这个任务没有快照，DSH 的记录里没有改动，但可能不全。",
    "I cannot be sure: this task has no snapshot, and DSH's own record shows no change but may be incomplete."
  ),
  nothingYet: text("到现在还没有改动文件，被忽略的不算。", "It has changed no file so far, ignored files aside."),
  undone: text("这些改动已经撤销了。", "Those changes have been undone."),
  undoneExcept(count) {
    const { zh, en } = fileCount(count);
    return text(
      `除了快照里没有的 ${zh}，这些改动已经撤销了。`,
      `Those changes have been undone, but for ${en} that no snapshot holds.`
    );
  },
  shared: text(
    "另一个会话同时也在这个目录里干活，有的可能是它改的。",
    "Another session worked in this folder at the same time, so some changes may be its."
  ),
  fromDsh: text(
    "这个任务没有快照，以上是 DSH 的记录，可能不全。",
    "This task has no snapshot. That is DSH's own record, which may be incomplete."
  ),
  unknown: text(
    "最近的任务没有快照，也没有改动记录，只能看 Git。",
    "There is no snapshot or record of what the last task changed, so I can only go by Git."
  ),
  branch: (name) => text(`在 ${name} 分支。`, `The branch is ${name}.`),
  detached: text("现在不在任何分支上。", "It is on no branch."),
  noRepository: text("这个目录不是 Git 仓库。", "This folder is not a Git repository."),
  clean: text("没有未提交的改动。", "Nothing is uncommitted."),
  onlyThese: text("未提交的就是这些。", "Those are all that is uncommitted."),
  uncommitted(count, total2) {
    const [files2, { zh, en }] = [fileCount(count), lines2(total2)];
    return text(`有 ${files2.zh}未提交${zh}。`, `${files2.en} ${count === 1 ? "is" : "are"} uncommitted${en}.`);
  },
  moreOfTask: text("任务还改了这些：", "The task also changed these:"),
  uncommittedList: text("未提交的文件：", "The uncommitted files:")
};
var reversed = {
  undo(count) {
    const { zh, en } = fileCount(count);
    return text(
      `撤销了，还原了 ${zh}。想找回来就说“重做”。`,
      `Undone: ${en} reverted. To get the changes back, say "redo".`
    );
  },
  redo(count) {
    const { zh, en } = fileCount(count);
    return text(`重做了，${zh}的改动回来了。`, `Redone: the changes to ${en} are back.`);
  },
  agentNotTold: text(
    "不过没能告诉它，下次请提一句。",
    "I could not tell the agent, so mention it in your next prompt."
  )
};

// src/tools/changes.ts
var FILES_AT_FIRST = 3;
function total(files2) {
  const sum = (key) => files2.reduce((lines3, file) => lines3 + (file[key] ?? 0), 0);
  return files2.length > 1 ? { added: sum("added"), removed: sum("removed") } : {};
}
function describe4(talk, files2) {
  const size2 = ({ added = 0, removed = 0 }) => added + removed;
  const sorted = files2.toSorted((one, other) => size2(other) - size2(one));
  const paths = sorted.map(({ path: path2 }) => path2);
  const names = talk.terse ? shortNames(paths) : paths;
  return sorted.map((file, at) => {
    const oldName = talk.terse ? file.from?.split("/").at(-1) : file.from;
    return talk.say(changes.file(names[at] ?? file.path, file, oldName));
  });
}
function taskSentences({ source, files: files2, state, earlier, shared, notKept }, first) {
  if (source === "none") return [changes.unknown];
  const caveat = source === "dsh" && changes.fromDsh;
  if (!files2[0]) return [caveat ? changes.noneRecorded : state === "running" ? changes.nothingYet : changes.nothing];
  const when = state === "running" ? state : earlier ? "earlier" : "done";
  const lead = changes.changed(when, files2.length, total(files2));
  const undone = state === "undone" && (notKept ? changes.undoneExcept(notKept) : changes.undone);
  return [earlier && changes.nothing, lead, ...first, undone, shared && changes.shared, caveat];
}
function gitSentences({ state, error, branch, uncommitted }, sameAsTask) {
  if (state !== "read") return [error ?? changes.noRepository];
  const left = sameAsTask ? changes.onlyThese : changes.uncommitted(uncommitted.length, total(uncommitted));
  return [branch ? changes.branch(branch) : changes.detached, uncommitted[0] ? left : changes.clean];
}
function pages(lead, lines3, following) {
  const chained = (page) => async (later) => {
    const speech = await page(later);
    return { ...speech, next: speech.next ? chained(speech.next) : following };
  };
  return lines3[0] ? chained((later) => listed(later, { lead, ...among(lines3), lineOf: (line) => line })) : following;
}
function tell(talk, { task, git }) {
  const atFirst = talk.scope.caller.voice ? FILES_AT_FIRST : talk.scope.config.listLimit;
  const ofTask = describe4(talk, task.files);
  const changed = new Set(task.files.map(({ path: path2 }) => path2));
  const sameAsTask = git.uncommitted.length === changed.size && git.uncommitted.every(({ path: path2 }) => changed.has(path2));
  const uncommitted = sameAsTask ? [] : describe4(talk, git.uncommitted);
  const firstUncommitted = uncommitted.splice(0, ofTask[0] ? 0 : atFirst);
  return {
    text: talk.say(
      ...taskSentences(task, ofTask.slice(0, atFirst)),
      ...gitSentences(git, sameAsTask),
      ...firstUncommitted
    ),
    next: pages(changes.moreOfTask, ofTask.slice(atFirst), pages(changes.uncommittedList, uncommitted))
  };
}
var changes2 = action({
  capabilities: ["sessions.changes"],
  args: WHICH_SESSION,
  async run(talk, naming) {
    const { id: id2 } = await selectSession(talk, naming);
    return tell(talk, await talk.invoke("sessions.changes", { id: id2 }));
  }
});
var reversing = (direction) => action({
  capabilities: [`sessions.${direction}`],
  args: { ...WHICH_SESSION, confirm: CONFIRM },
  async run(talk, { confirm, ...naming }) {
    const { id: id2 } = await selectSession(talk, naming);
    const { files: files2, agentTold } = await talk.invoke(`sessions.${direction}`, { id: id2 }, { agreed: { confirm } });
    return { text: talk.say(reversed[direction](files2.length), !agentTold && reversed.agentNotTold) };
  }
});
var undo = reversing("undo");
var redo = reversing("redo");

// src/tools/session-list.ts
var MAX_HITS = 50;
function listSessions(talk, found, { lead, workspace, withOutcome, limit }) {
  const pageSize = limit ? clamp(Math.ceil(limit), 1, 50) : talk.scope.config.listLimit;
  async function lineOf({ id: id2 }, later) {
    const row = later.scope.peek(id2);
    if (!row) return later.say(listing.gone);
    const outcome = withOutcome ? (await later.invoke("sessions.answer", { id: id2 })).ended : void 0;
    const at = found.findIndex((other) => other.id === id2);
    const beside = found.slice(Math.max(0, at - pageSize), at + pageSize).map((other) => other.id);
    return sessionLine(later, row, { withProject: !workspace, beside, outcome });
  }
  return listed(talk, { kind: "session", lead, ...among(found), idOf: ({ id: id2 }) => id2, lineOf, pageSize });
}
function inState(talk, said) {
  const kind = pointerOf(said)?.kind;
  if (kind === "running") return isRunning;
  if (kind === "failed") return hasFailed(talk);
  return kind === "waiting" ? isWaiting(talk) : void 0;
}
async function search(talk, said, all, filter) {
  const fits2 = inState(talk, said);
  const fitting = new Set(
    fits2 && talk.scope.sessions().filter(fits2).map(({ id: id2 }) => id2)
  );
  const titled = /* @__PURE__ */ new Set([...fitting, ...await talk.sessionNames.search(said)]);
  const byTitle = all.filter(({ id: id2 }) => titled.has(id2));
  const { hits, complete } = await talk.invoke("sessions.search", { words: said, limit: MAX_HITS, ...filter });
  const byContent = hits.map(({ sessionId }) => ({ id: sessionId })).filter(({ id: id2 }) => !titled.has(id2));
  return { found: [...byTitle, ...byContent], complete, more: hits.length === MAX_HITS };
}
var list2 = action({
  capabilities: ["sessions.list", "sessions.search"],
  args: {
    search: alsoCalled(string(tool6.search), "query", "keyword", "title", "id"),
    workspaceId: WORKSPACE,
    when: alsoCalled(string(tool6.when), "date", "day", "time"),
    limit: number(tool6.limit)
  },
  async run(talk, { when, limit, ...args }) {
    const sought = args.search && (mentionedIn(args.search) ?? args.search);
    const workspace = args.workspaceId ? await findWorkspace(talk, args.workspaceId) : void 0;
    const filter = { workspaceId: workspace?.id, when };
    const all = await talk.invoke("sessions.list", filter);
    const { found, complete, more } = sought ? await search(talk, sought, all, filter) : { found: all, complete: true, more: false };
    const scope = series(talk, [workspace?.title, when && brief(when, 20), sought && `“${brief(sought, 30)}”`]);
    const partial = !complete && listing.partial;
    if (!found[0]) return { text: talk.say(scope ? listing.noneIn(scope) : listing.none, partial) };
    const lead = listing.count(found.length, scope, more);
    return after(
      talk,
      partial,
      await listSessions(talk, found, { lead, workspace, limit, withOutcome: when !== void 0 })
    );
  }
});

// src/tools/stopping.ts
import { setTimeout as sleep2 } from "node:timers/promises";

// src/messages/replies/stopping.ts
var stopping = {
  stopped: (name) => text(`已停止${name}。`, `Stopped ${name}.`),
  stoppedWith: (name, also) => text(`已停止${name}，包括${also}。`, `Stopped ${name}, with ${also}.`),
  subagents: (labels2) => text(`子任务${labels2}`, `the sub-agent ${labels2}`),
  jobs: (labels2) => text(`后台命令${labels2}`, `the job ${labels2}`),
  goalPaused: text("目标暂停了，说“继续”可以接着做。", 'Its goal is paused; say "continue" to take it up.'),
  unconfirmed: (name, labels2) => text(`已经让${name}停下，但${labels2}还没有停。`, `${name} was told to stop, but ${labels2} has not stopped yet.`),
  dropped: (prompts) => text(`撤下了${prompts}，不会执行。`, `Withdrew ${prompts}, which will not run.`),
  olderJobsLeft: (labels2) => text(
    `之前的后台命令${labels2}还在跑，再说“停”就结束它。`,
    `The earlier job ${labels2} still runs. Say "stop" again to end it.`
  ),
  olderJobsStay: (labels2) => text(`之前的后台命令${labels2}还在跑。`, `The earlier job ${labels2} still runs.`),
  notRunning: (name) => text(`${name}没有在做的任务。`, `${name} has no task running.`),
  nothingRunning: text("现在没有在运行的任务。", "No task is running."),
  nothingRunningThere: text("这个项目里没有在运行的任务。", "No task is running in that project."),
  which: text("没有停止任何事。要停哪一个？", "Nothing was stopped. Which one?"),
  alreadyStarted: (name) => text(
    `没有撤回：${name}没有你排队的话，说过的已经在做了。可以说“停”。`,
    `Nothing was withdrawn: ${name} has already taken up what you said. You can say "stop".`
  ),
  nothingQueued: (name) => text(`${name}没有你排队的话可以撤回。`, `${name} has nothing of yours queued to withdraw.`)
};

// src/tools/stopping.ts
var STOPPED = "stopped";
var olderJobsNamed = (sessionId) => `named the older jobs of ${sessionId}`;
function withdrawUnsent({ place }, which) {
  const unsent = place.earlierPrompts.filter((prompt) => prompt.state === "waiting" && which(prompt));
  for (const prompt of unsent) prompt.state = "withdrawn";
  return unsent.map(({ text: text2 }) => text2);
}
function quoted(talk, texts) {
  const items = texts.map((label) => ({ label }));
  return labels(talk, items);
}
function droppedWords(talk, texts) {
  return talk.say(texts[0] !== void 0 && stopping.dropped(quoted(talk, texts)));
}
function stoppedWords(talk, row, { turn, subagents, jobs, goal, unconfirmed: unconfirmed2 }) {
  const name = nameOf2(talk, row);
  if (unconfirmed2[0]) return talk.say(stopping.unconfirmed(name, quoted(talk, unconfirmed2)), goal && stopping.goalPaused);
  if (!turn && !subagents[0] && !jobs[0] && !goal) return "";
  const also = series(talk, [
    subagents[0] && talk.say(stopping.subagents(labels(talk, subagents))),
    jobs[0] && talk.say(stopping.jobs(labels(talk, jobs)))
  ]);
  return talk.say(also ? stopping.stoppedWith(name, also) : stopping.stopped(name), goal && stopping.goalPaused);
}
function isBare({ id: id2, workspaceId }) {
  return isImplicit(id2) && !workspaceId;
}
function busyCurrent(talk) {
  const { scope, place } = talk;
  const onItsWay = place.earlierPrompts.findLast(({ state }) => state === "sending" || state === "accepted");
  const justPrompted = scope.peek(onItsWay?.sessionId ?? "");
  if (justPrompted) return justPrompted;
  const row = currentSession(talk);
  return row && (row.running || scope.openTasks(row.id)[0] || scope.activity(row.id).olderJobs[0]) ? row : void 0;
}
async function sessionToStop(talk, naming) {
  const { scope, dialogue } = talk;
  if (!isImplicit(naming.id)) return findSession(talk, naming, isRunning);
  const workspace = naming.workspaceId ? await findWorkspace(talk, naming.workspaceId) : void 0;
  const isThere = ({ workspaceId }) => !workspace || workspaceId === workspace.id;
  const current = busyCurrent(talk);
  if (current && isThere(current)) return current;
  const running = scope.running().filter(isThere);
  const mayMoveOn = !dialogue.steps.get(STOPPED);
  const [only2, another] = workspace ? running : running.filter(({ id: id2 }) => scope.worksIn(id2));
  const isOtherProject = workspace && currentSession(talk)?.workspaceId !== workspace.id;
  if (only2 && !another && (mayMoveOn || isOtherProject)) return only2;
  if (running[0]) throw await askWhichSession(talk, stopping.which, running);
  return void 0;
}
function namingOf({ place }, given) {
  const { turnsTo, prompt } = place.earlierSwitch ?? {};
  return isBare(given) && turnsTo && !prompt ? turnsTo : given;
}
async function stopOne(talk, naming) {
  const { dialogue, place } = talk;
  const onlyElsewhere = place.earlierPrompts[0] && place.earlierPrompts.every(({ elsewhere, state }) => elsewhere && state === "waiting");
  const early = isBare(naming) ? withdrawUnsent(talk, () => true) : [];
  const row = isBare(naming) && onlyElsewhere ? void 0 : await sessionToStop(talk, naming);
  const nothing = naming.workspaceId ? stopping.nothingRunningThere : stopping.nothingRunning;
  if (!row) return { text: droppedWords(talk, early) || talk.say(nothing) };
  for (const prompt of place.earlierPrompts) prompt.stoppedSessions.add(row.id);
  const unsent = [
    ...early,
    ...withdrawUnsent(talk, ({ sessionId, elsewhere }) => (sessionId ?? (!elsewhere && dialogue.current)) === row.id)
  ];
  if (row.id !== dialogue.lasting.chat) dialogue.focus(row.id);
  dialogue.steps.set(STOPPED, true);
  const olderJobs = !row.running && dialogue.steps.get(olderJobsNamed(row.id), talk.startedAt);
  const ended = await talk.invoke("sessions.cancel", { id: row.id, olderJobs });
  if (ended.olderJobs[0]) await sleep2(talk.timeLeft(TOGETHER_MS));
  const dropped = droppedWords(talk, [...ended.dropped, ...unsent]);
  const stopped = stoppedWords(talk, row, ended) || !dropped && stopping.notRunning(nameOf2(talk, row));
  return {
    text: talk.say(stopped, dropped, ended.olderJobs[0] && stopping.olderJobsLeft(labels(talk, ended.olderJobs))),
    onSpoken: () => ended.olderJobs[0] && dialogue.steps.set(olderJobsNamed(row.id), true)
  };
}
async function withdraw(talk, naming) {
  const { scope, dialogue, place } = talk;
  const last3 = place.earlierPrompts.at(-1);
  const [unsent] = withdrawUnsent(talk, (prompt) => prompt === last3 && isBare(naming));
  if (unsent !== void 0) return { text: droppedWords(talk, [unsent]) };
  await place.turn;
  const lastPrompted = isBare(naming) ? scope.peek(dialogue.prompts.values()[0]?.sessionId ?? "") : void 0;
  const row = lastPrompted ?? await findSession(talk, naming, isRunning);
  const { withdrawn } = await talk.invoke("sessions.withdraw", { id: row.id });
  if (withdrawn !== void 0) return { text: droppedWords(talk, [withdrawn]) };
  return { text: talk.say((scope.worksIn(row.id) ? stopping.alreadyStarted : stopping.nothingQueued)(nameOf2(talk, row))) };
}
function allStoppedWords(talk, stopped, unsent = []) {
  const olderJobs = stopped.flatMap((ended) => ended.olderJobs);
  return talk.say(
    ...stopped.map((ended) => {
      const row = talk.scope.peek(ended.sessionId);
      return row && stoppedWords(talk, row, ended);
    }),
    droppedWords(talk, [...stopped.flatMap(({ dropped }) => dropped), ...unsent]),
    olderJobs[0] && stopping.olderJobsStay(labels(talk, olderJobs))
  );
}
async function stopAll(talk, agreed, workspaceId) {
  const isThere = ({ sessionId = talk.dialogue.current ?? "" }) => !workspaceId || talk.scope.peek(sessionId)?.workspaceId === workspaceId;
  const unsent = withdrawUnsent(talk, isThere);
  talk.dialogue.steps.set(STOPPED, true);
  const own2 = await talk.invoke("sessions.cancelAll", { workspaceId });
  const ownWords = allStoppedWords(talk, own2.stopped, unsent);
  try {
    const others = own2.othersRunning[0] && await talk.invoke("sessions.cancelAll", { workspaceId, others: true }, { agreed });
    const told = talk.say(ownWords, others && allStoppedWords(talk, others.stopped));
    return { text: told || talk.say(workspaceId ? stopping.nothingRunningThere : stopping.nothingRunning) };
  } catch (error) {
    if (!(error instanceof Ask)) throw error;
    const { awaits } = error.speech;
    throw new Ask({ ...after(talk, ownWords, error.speech), awaits: awaits && { ...awaits, orControls: ["stop-all"] } });
  }
}
var cancel = action({
  capabilities: ["sessions.cancel", "sessions.withdraw", "sessions.cancelAll"],
  args: { ...NAMED_SESSION, what: oneOf(["task", "queued", "all"], tool6.what), confirm: CONFIRM },
  jumpsQueue: () => true,
  async run(talk, { what, confirm, ...given }) {
    if (what === "all" && isImplicit(given.id)) {
      const workspace = given.workspaceId ? await findWorkspace(talk, given.workspaceId) : void 0;
      return stopAll(talk, { confirm }, workspace?.id);
    }
    return (what === "queued" ? withdraw : stopOne)(talk, namingOf(talk, given));
  }
});
var flat3 = { "sessions.cancel": { phrase: tool6.cancelPhrase, does: cancel } };

// src/tools/talking/creating.ts
import { hash as hash2 } from "node:crypto";
function creating(name, create3) {
  return async (talk, args) => {
    const { creations } = talk.dialogue;
    const key = hash2("sha256", JSON.stringify([name, args]));
    const first = creations.get(key);
    if (first && (first.toldAt ?? Infinity) > talk.startedAt) return after(talk, waiting.alreadyDone, first.speech);
    const made = await create3(talk, args);
    const onSpoken = () => {
      creation.toldAt ??= performance.now();
      made.onSpoken?.();
    };
    const creation = { speech: { ...made, onSpoken } };
    creations.set(key, creation);
    return creation.speech;
  };
}

// src/tools/talking/find-model.ts
var WHICH_MODEL = {
  provider: string(argumentHelp.provider),
  model: alsoCalled(string(argumentHelp.model), "modelname", "modelid"),
  reasoningEffort: alsoCalled(string(argumentHelp.reasoningEffort), "effort", "reasoning")
};
async function findProvider(talk, said) {
  const items = (await talk.invoke("models.providers", {})).map(({ id: id2, displayName }) => ({ id: id2, title: displayName }));
  const lineOf = (id2) => items.find((item) => item.id === id2)?.title;
  return pick(talk, said, { kind: "provider", noun: nouns.provider, match: (words2) => matchName(words2, items), lineOf });
}
var keyOf = ({ provider, id: id2 }) => `${provider}/${id2}`;
async function pickModel(talk, said, models2) {
  const titledBy = (field) => models2.map((model) => ({ id: keyOf(model), title: model[field] }));
  const key = await pick(talk, said, {
    kind: "model",
    noun: nouns.model,
    async match(words2) {
      const found = await matchName(words2, titledBy("id"));
      return found.kind === "none" ? matchName(words2, titledBy("name")) : found;
    },
    lineOf: (key2) => models2.some((model) => keyOf(model) === key2) ? key2 : void 0
  });
  return models2.find((model) => keyOf(model) === key);
}
function effortFor(model, said, current) {
  const efforts = model?.reasoning?.efforts.map(({ id: id2 }) => id2) ?? [];
  return said && (effortOf(said, efforts, current) ?? said);
}
async function findModel(talk, said, current) {
  if (!said.model && !said.reasoningEffort) return { provider: said.provider };
  const provider = said.provider && await findProvider(talk, said.provider);
  const { models: models2, defaultModel } = await talk.invoke("models.list", {});
  if (said.model) {
    const offered2 = models2.filter((model3) => (provider || model3.provider) === model3.provider);
    const model2 = await pickModel(talk, said.model, offered2);
    return { provider: model2?.provider, model: model2?.id, reasoningEffort: effortFor(model2, said.reasoningEffort) };
  }
  const now3 = await current?.() ?? defaultModel;
  const model = models2.find(({ provider: provider2, id: id2 }) => provider2 === now3?.provider && id2 === now3.model);
  return { reasoningEffort: effortFor(model, said.reasoningEffort, now3?.reasoningEffort) };
}

// src/tools/talking/starting.ts
async function startSession(talk, input) {
  if (!input.workspaceId && !input.cwd && await hasChoice(talk.scope)) {
    throw new Ask({ ...await askForWorkspace(talk, picking.startWhere), hint: talk.say(picking.startWhereHint) });
  }
  const row = await talk.scope.session((await talk.invoke("sessions.create", input)).sessionId);
  talk.sessionNames.set(row.id, row.title ?? "");
  return row;
}

// src/tools/sessions.ts
var COMPACT_PATIENCE_MS = 3500;
var TITLE = alsoCalled(string(tool6.title), "name", "newtitle", "newname");
var get = action({
  capabilities: ["sessions.get"],
  args: NAMED_SESSION,
  async run(talk, naming) {
    const row = await selectSession(talk, naming);
    const { model, updatedAt } = await talk.invoke("sessions.get", { id: row.id });
    const { ended } = await talk.invoke("sessions.answer", { id: row.id });
    const facts = [
      projectOf(talk, row),
      stateOf(talk, row, ended),
      ago(talk, updatedAt),
      model && modelWords(talk, model)
    ];
    return { text: talk.say(sessions.selected(nameOf2(talk, row), shortId(row.id), series(talk, facts))) };
  }
});
var create = action({
  capabilities: ["sessions.create"],
  args: {
    workspaceId: WORKSPACE,
    cwd: string(tool6.cwd),
    title: alsoCalled({ ...TITLE }, "name", "sessionname", "sessiontitle"),
    ...WHICH_MODEL,
    agentPreset: string(tool6.agentPreset)
  },
  run: creating("session", async (talk, { cwd, title: title2, agentPreset, ...args }) => {
    const workspaceId = args.workspaceId && (await findWorkspace(talk, args.workspaceId)).id;
    const model = await findModel(talk, args);
    const row = await startSession(talk, { workspaceId, cwd, title: title2, agentPreset, ...model });
    talk.dialogue.focus(row.id);
    const details = series(talk, [!talk.terse && shortId(row.id), model.model]);
    return { text: talk.say(sessions.created(projectOf(talk, row), row.title, details)) };
  })
});
function modeWords(talk, row, asked, now3) {
  const name = nameOf2(talk, row);
  if (asked === "normal") return talk.say(modes.lifted(name, now3));
  if (asked === "plan") return talk.say(modes.plan(name));
  return talk.say(modes.readOnly(name), now3.unsandboxed && modes.notEnforced, row.running && modes.notForRunning);
}
var update = action({
  capabilities: ["sessions.update"],
  args: {
    id: alsoCalled({ ...SESSION }, ...SESSION_NAMES, "search"),
    workspaceId: WORKSPACE,
    title: TITLE,
    ...WHICH_MODEL,
    mode: oneOf(["plan", "read-only", "normal"], tool6.mode),
    confirm: CONFIRM,
    pin: PIN2
  },
  async run(talk, args) {
    const row = await selectSession(talk, args, { changing: true });
    const { id: id2 } = row;
    const name = nameOf2(talk, row);
    const selection = await findModel(talk, args, async () => (await talk.invoke("sessions.get", { id: id2 })).model);
    const input = { id: id2, title: args.title, mode: args.mode, ...selection };
    const { title: title2, model, modes: now3 } = await talk.invoke("sessions.update", input, { agreed: args });
    const effortAlone = !args.model && model?.selected.reasoningEffort;
    return {
      text: talk.say(
        title2 && sessions.renamed(name, title2),
        effortAlone ? sessions.effortChosen(name, effortAlone) : model && sessions.modelChosen(name, modelWords(talk, model.selected)),
        now3 && args.mode && modeWords(talk, row, args.mode, now3)
      )
    };
  }
});
var remove = action({
  capabilities: ["sessions.delete"],
  args: { ...NAMED_SESSION, confirm: CONFIRM },
  async run(talk, args) {
    const row = await findSession(talk, args);
    await talk.invoke("sessions.delete", { id: row.id }, { agreed: args });
    return { text: talk.say(sessions.deleted(nameOf2(talk, row))) };
  }
});
var restore2 = action({
  capabilities: ["sessions.restore", "sessions.deleted"],
  args: NAMED_SESSION,
  run: creating("restore", async (talk, { id: said, workspaceId }) => {
    const workspace = workspaceId ? await findWorkspace(talk, workspaceId) : void 0;
    const deleted = await talk.invoke("sessions.deleted", { workspaceId: workspace?.id });
    if (!deleted[0]) throw new Failure("nothingDeleted");
    const lineOf = (id3) => deleted.find((other) => other.id === id3)?.title;
    const id2 = said === void 0 || isLastDeleted(said) ? deleted[0].id : await pick(talk, said, {
      kind: "deleted",
      noun: nouns.deletedSession,
      match: (name) => matchName(name, deleted),
      nearest: async () => deleted.slice(0, OFFERED2).map(({ id: id3 }) => id3),
      lineOf
    });
    await talk.invoke("sessions.restore", { id: id2 });
    return { text: talk.say(sessions.restored(nameOf2(talk, await selectSession(talk, { id: id2 })))) };
  })
});
var compact = action({
  capabilities: ["sessions.compact"],
  args: NAMED_SESSION,
  patienceMs: COMPACT_PATIENCE_MS,
  async run(talk, naming) {
    const row = await selectSession(talk, naming, { changing: true });
    talk.place.leave();
    const { tokens } = await talk.invoke("sessions.compact", { id: row.id });
    return { text: talk.say((tokens ? sessions.compacted : sessions.tooShortToCompact)(nameOf2(talk, row))) };
  }
});
var fork = action({
  capabilities: ["sessions.fork"],
  args: { ...WHICH_SESSION, title: TITLE },
  run: creating("fork", async (talk, args) => {
    const row = await selectSession(talk, args, { changing: true });
    const title2 = args.title ?? (row.title && talk.say(sessions.forkTitle(row.title)));
    const { sessionId } = await talk.invoke("sessions.fork", { id: row.id, title: title2 });
    return { text: talk.say(sessions.forked(nameOf2(talk, await selectSession(talk, { id: sessionId })))) };
  })
});
var show = action({
  capabilities: ["sessions.show"],
  args: NAMED_SESSION,
  async run(talk, naming) {
    const row = await selectSession(talk, naming);
    const { shown } = await talk.invoke("sessions.show", { id: row.id });
    return { text: talk.say(shown ? sessions.shown(nameOf2(talk, row)) : sessions.noTab) };
  }
});
var notify = action({
  capabilities: ["sessions.notify"],
  args: NAMED_SESSION,
  async run(talk, naming) {
    const running = talk.scope.running();
    const elsewhere = isImplicit(naming.id) && !naming.workspaceId && !currentSession(talk)?.running;
    if (elsewhere && running[1]) throw await askWhichSession(talk, sessions.notifyWhich, running);
    const row = elsewhere && running[0] || await findSession(talk, naming, isRunning);
    const followed = await talk.invoke("sessions.notify", { id: row.id });
    const name = nameOf2(talk, row);
    if (!followed.running) return { text: talk.say(sessions.nothingToFollow(name)) };
    return { text: talk.say(followed.deliverable ? sessions.willNotify(name) : sessions.cannotNotify) };
  }
});
var changes3 = { update, compact, fork, restore: restore2, undo, redo, show, notify };
var grouped3 = {
  dsh_sessions: {
    description: tool6.description,
    by: "action",
    actions: { list: list2, get, create, delete: remove, cancel, ...changes3 },
    unlisted: ["limit", "agentPreset"]
  }
};
var flat4 = {
  "sessions.list": { phrase: tool6.phrases.list, does: list2 },
  "sessions.get": { phrase: tool6.phrases.get, does: get },
  "sessions.create": { phrase: tool6.phrases.create, does: create },
  "sessions.update": { phrase: tool6.phrases.update, by: "action", byDefault: "update", actions: changes3 },
  "sessions.delete": { phrase: tool6.phrases.delete, does: remove }
};

// src/tools/status.ts
var status_exports = {};
__export(status_exports, {
  flat: () => flat5,
  grouped: () => grouped4,
  status: () => status
});

// src/tools/talking/digest.ts
var MAX_CHARS_BEFORE_REQUEST = 200;
var Rows2 = class {
  bySession = /* @__PURE__ */ new Map();
  #talk;
  constructor(talk) {
    this.#talk = talk;
  }
  /** A row's first sentence gets the session's name, and later ones "it". `toldOnce` is a result that this uses up. */
  add(sessionId, sentenceAbout, toldOnce) {
    const talk = this.#talk;
    const session = talk.scope.peek(sessionId);
    if (!session) return;
    const row = this.bySession.get(sessionId) ?? { sentences: /* @__PURE__ */ new Set(), toldOnce: [] };
    const named2 = sentenceAbout(nameWithProject(talk, session));
    if (!row.sentences.has(named2)) row.sentences.add(row.sentences.size ? sentenceAbout(talk.say(rows.it)) : named2);
    if (toldOnce !== void 0) row.toldOnce.push(toldOnce);
    this.bySession.set(sessionId, row);
  }
};
function waitingWords(talk, request, name) {
  return talk.say(isPlan(nextQuestion(talk, request)) ? digest.planReady(name) : digest.waiting[request.kind](name));
}
function isDone({ scope }, { sessionId, taskId, number: number2, left, kind }) {
  const task = scope.task(taskId);
  const nothingLeft = !left.subagents[0] && !left.jobs[0] && !left.goal;
  return kind === "completed" && nothingLeft && task?.results.at(-1)?.number === number2 && !scope.peek(sessionId)?.running;
}
function othersFinished(talk, results) {
  const ids = new Set(results.flatMap((result) => !wentWrong(result) && isDone(talk, result) ? result.sessionId : []));
  return [...ids].flatMap((id2) => talk.scope.peek(id2) ?? []).reverse();
}
function isToldOnce({ kind, error }) {
  return kind === "interrupted" || error?.code === "LOG_UNREADABLE";
}
function unheardWords(talk, result, name) {
  if (result.after === "reminder") return talk.say(digest.reminderAnswered(name));
  return talk.say(isDone(talk, result) ? digest.done(name) : digest.answered(name));
}
function runningWords(talk, { startedAt, activity, calls }, name) {
  const state = activity.turn ? background.inTurn(name, callWords(talk, calls[0]), span2(talk, Date.now() - startedAt)) : background.notFinished(name);
  return talk.say(state, backgroundWords(talk, activity));
}
function maybeLost({ scope, fromLastReply }) {
  return (fromLastReply.maybeLost?.results ?? []).flatMap((number2) => scope.result(number2) ?? []);
}
function gatherRows(talk, { requests, own: own2, others }, running) {
  const all = new Rows2(talk);
  for (const request of requests) all.add(request.sessionId, (name) => waitingWords(talk, request, name));
  for (const result of own2.filter(wentWrong)) {
    all.add(result.sessionId, (name) => troubleWords(talk, name, result), isToldOnce(result) ? result.number : void 0);
  }
  const answered = new Map(own2.filter((result) => !wentWrong(result)).map((result) => [result.sessionId, result]));
  for (const result of answered.values()) all.add(result.sessionId, (name) => unheardWords(talk, result, name));
  for (const result of maybeLost(talk)) {
    all.add(result.sessionId, (name) => troubleWords(talk, name, result) || talk.say(digest.justAnswered(name)));
  }
  for (const task of running) all.add(task.sessionId, (name) => runningWords(talk, task, name));
  for (const result of others.filter(wentWrong)) {
    all.add(result.sessionId, (name) => troubleWords(talk, name, result), result.number);
  }
  return all;
}
function compose2(talk, health, news, running) {
  const { bySession } = gatherRows(talk, news, running);
  let text2 = health;
  const reads = [];
  const tell2 = (line, results = []) => {
    reads.push(...results.map((result) => ({ result, at: text2.length })));
    text2 = onLines(talk, [text2, line]);
  };
  for (const [at, { sentences, toldOnce }] of [...bySession.values()].entries()) {
    tell2((bySession.size > 1 ? `${at + 1}. ` : "") + talk.say(...sentences), toldOnce);
  }
  for (const why of talk.dialogue.lateFailures) tell2(talk.say(digest.failedLate(brief(talk.say(why), 120))));
  const finished = othersFinished(talk, news.others);
  const counted2 = news.others.filter(({ sessionId }) => finished.some(({ id: id2 }) => id2 === sessionId));
  const numbers = counted2.map(({ number: number2 }) => number2);
  if (finished[0]) tell2(talk.say(digest.finishedElsewhere(finished.length)), numbers);
  return { text: text2, reads, sessions: [...bySession.keys()], finished };
}
async function composeWithRequest(talk, health, news, running) {
  const [request, another] = news.requests;
  if (request && !another && !isPlan(nextQuestion(talk, request))) {
    const rest = compose2(talk, health, { ...news, requests: [] }, running);
    if (rest.text.length <= MAX_CHARS_BEFORE_REQUEST) return { ...rest, lone: await readRequest(talk, request) };
  }
  return { ...compose2(talk, health, news, running), lone: void 0 };
}
async function digest2(talk) {
  const { scope, dialogue } = talk;
  const { workspacesCount, providers: providers2, problems: problems2 } = await talk.invoke("system.status", {});
  const health = talk.say(...problems2, !providers2[0] && digest.noModel);
  if (!scope.may({ access: "read", group: "sessions" }))
    return { text: health || talk.say(digest.healthy(workspacesCount)) };
  const tasks = await talk.invoke("sessions.tasks", {});
  const news = talk.news();
  const { requests, own: own2 } = news;
  const running = tasks.filter(({ sessionId }) => scope.peek(sessionId)?.running && !scope.pending(sessionId)[0]);
  const lateFailures = dialogue.lateFailures.length;
  const { text: text2, reads, sessions: sessions3, finished, lone } = await composeWithRequest(talk, health, news, running);
  const nothing = text2 === health && !lone && talk.say(digest.nothing);
  const counts = !talk.terse && talk.say(digest.counts(workspacesCount, scope.sessions().length));
  const listing2 = { kind: "session", lead: digest.theseFinished, ...among(finished), idOf: ({ id: id2 }) => id2 };
  const listFinished = (later) => listed(later, { ...listing2, lineOf: (row) => sessionLine(later, row) });
  return {
    text: onLines(talk, [text2, nothing, counts, lone?.text]),
    reads,
    hint: lone?.hint,
    covers: [LATE_FAILURES, ...requests.map(({ id: id2 }) => id2), ...own2.map(({ number: number2 }) => number2)],
    next: finished[0] && listFinished,
    onSpoken() {
      const told = [...sessions3, ...lone ? requests.map(({ sessionId }) => sessionId) : []];
      if (told[0]) dialogue.heardList("session", [...new Set(told)]);
      const withNews = [...requests, ...own2, ...maybeLost(talk)].map(({ sessionId }) => sessionId);
      const [onlyNews, another] = new Set(told[0] ? withNews : finished.map(({ id: id2 }) => id2));
      if (!another) dialogue.leaveForNextCall({ onlyNews });
    },
    onHeard() {
      dialogue.lateFailures.splice(0, lateFailures);
      lone?.onSpoken?.();
      lone?.onHeard?.();
    }
  };
}

// src/tools/status.ts
function dismissedWords(talk, results, hadLateFailures) {
  const sessions3 = [...new Set(results.map(({ sessionId }) => sessionId))].flatMap((id2) => talk.scope.peek(id2) ?? []);
  if (sessions3[1]) return digest.dismissedAll(sessions3.length);
  if (sessions3[0]) return digest.dismissed(nameOf2(talk, sessions3[0]));
  return hadLateFailures ? digest.dismissedFailure : digest.nothingToDismiss;
}
async function dismiss(talk, naming) {
  const { dialogue } = talk;
  const named2 = isImplicit(naming.id) && !naming.workspaceId ? void 0 : await findSession(talk, naming, hasNews(talk));
  const { own: own2, others } = talk.news();
  const told = own2.filter(({ number: number2 }) => dialogue.announced.has(number2));
  const unnamed = told[0] ? told : own2;
  const meant2 = named2 ? [...own2, ...others].filter(({ sessionId }) => sessionId === named2.id) : unnamed;
  const numbers = meant2.map(({ number: number2 }) => number2);
  const lateFailures = named2 ? 0 : dialogue.lateFailures.length;
  return {
    text: talk.say(dismissedWords(talk, meant2, lateFailures > 0)),
    covers: [LATE_FAILURES, ...numbers],
    onSpoken() {
      dialogue.markHeard(numbers);
      dialogue.lateFailures.splice(0, lateFailures);
    }
  };
}
var status = action({
  capabilities: ["system.status", "sessions.tasks"],
  args: { dismiss: boolean(tool2.dismiss), ...NAMED_SESSION },
  run: (talk, args) => args.dismiss ? dismiss(talk, args) : digest2(talk)
});
var grouped4 = {
  dsh_status: {
    description: tool2.description,
    does: status,
    unlisted: ["workspaceId"],
    listedAs: { id: { type: "string", description: tool2.dismissWhich } }
  }
};
var flat5 = { "system.status": { phrase: tool2.phrase, does: status } };

// src/tools/control-phrases.ts
var ACTIONS = {
  stop: (talk, naming) => runAction(talk, cancel, naming),
  "stop-all": (talk, naming, { confirm }) => runAction(talk, cancel, { ...naming, what: "all", confirm }),
  withdraw: (talk, naming) => runAction(talk, cancel, { ...naming, what: "queued" }),
  status: (talk) => runAction(talk, status, {}),
  dismiss: (talk, naming) => runAction(talk, status, { ...naming, dismiss: true }),
  "read-on": (talk) => runAction(talk, history2, { page: "next" }),
  again: (talk) => runAction(talk, history2, { page: "again" }),
  "call-me": (talk, naming) => runAction(talk, notify, naming)
};
function answerIn(talk, prompt, control) {
  const { scope, dialogue } = talk;
  const { asking: asking2 } = dialogue;
  const request = scope.pending().find(({ id: id2 }) => id2 === asking2?.id);
  const question = request && nextQuestion(talk, request);
  const decision = control === "allow" || control === "reject" ? control : void 0;
  const pin = pinIn(prompt);
  if (pin && (decision || request?.kind === "approval" || question?.intent?.kind === "approval")) {
    return { pin, decision: question && question.intent?.kind !== "approval" ? void 0 : "allow" };
  }
  const takesDecision = question ? question.intent?.approve : scope.pending()[0];
  if (decision && takesDecision) return { decision };
  if (!request || asking2?.current !== dialogue.current) return void 0;
  const agreed = agreement(prompt);
  if (asking2?.overtaken && (control || request.sessionId !== dialogue.current && isBareReply(prompt)))
    return void 0;
  if (!question) return !control && (agreed === "yes" || agreed === "no") ? { choice: prompt } : void 0;
  const fits2 = isPlan(question) ? agreed === "yes" : exactOption(prompt, labelsOf(question)) ?? earlierQuestion(prompt);
  return fits2 ? { choice: prompt } : void 0;
}
async function runControlPhrase(talk, given) {
  if (!isSpeaker(talk.scope.caller)) return void 0;
  const { prompt, id: id2, workspaceId, confirm, pin } = given;
  const control = controlPhrase(prompt);
  const ours = !id2 && !workspaceId && await answerOurQuestion(talk, prompt);
  if (ours) return ours;
  const args = answerIn(talk, prompt, control);
  if (args) return runAction(talk, answer2, { id: id2, workspaceId, pin, ...args });
  if (!control || control === "allow" || control === "reject") return void 0;
  return ACTIONS[control](talk, { id: id2, workspaceId }, { confirm });
}

// src/tools/talking/conversing.ts
import { hash as hash3 } from "node:crypto";
var LOST_ANSWER_MS = 3e4;
var TOOL_CHECK_MS = 200;
var READ_BACK_CHARS = { zh: 40, en: 120 };
function resultOf2({ scope }, { requestId, sentAfter }) {
  return scope.taskOfPrompt(requestId)?.results.find(({ number: number2 }) => number2 > sentAfter);
}
function stillCounts(talk, sent) {
  const { scope, dialogue } = talk;
  const task = scope.taskOfPrompt(sent.requestId);
  const result = resultOf2(talk, sent);
  if (!result) return task !== void 0 && task.state !== "settled";
  if (dialogue.prompts.values()[0] !== sent || scope.latestTask(sent.sessionId)?.id !== task?.id) return false;
  const { maybeLost: maybeLost2 } = talk.fromLastReply;
  if (maybeLost2?.results.includes(result.number)) return performance.now() - maybeLost2.at <= LOST_ANSWER_MS;
  const isUnheard = talk.news().own.some(({ number: number2 }) => number2 === result.number);
  const triesAgain = wentWrong(result) && (dialogue.announced.has(result.number) || result.kind !== "error");
  return isUnheard && !triesAgain && Date.now() - result.at <= REPEAT_MS;
}
function repeated(talk, { text: text2, target }, digest3) {
  if (isGoAhead(text2)) return void 0;
  const sameTarget = (sent) => target.row ? sent.sessionId === target.row.id : sent.startedIn === target.startedIn;
  return talk.dialogue.prompts.values().find((sent) => sent.hash === digest3 && sameTarget(sent) && stillCounts(talk, sent));
}
function isStillWanted({ place }) {
  const { prompt } = place.call;
  return !prompt || prompt.state !== "withdrawn" && !prompt.stoppedSessions.has(prompt.sessionId ?? "");
}
function checkStillWanted(talk) {
  if (!isStillWanted(talk)) throw new Failure("promptWithdrawn");
}
async function submit(talk, conversation, digest3) {
  const { scope, dialogue } = talk;
  const { prompt } = talk.place.call;
  const { target, steer, plan: plan2 } = conversation;
  let turn;
  let wasBusy = false;
  let sentAfter = 0;
  const { sessionId, requestId } = await conversation.send({
    beforeSend(sessionId2) {
      if (prompt) prompt.sessionId = sessionId2;
      checkStillWanted(talk);
      if (prompt) prompt.state = "sending";
      talk.notices.hold(sessionId2);
      talk.news();
      sentAfter = dialogue.lasting.seen;
      wasBusy = scope.activity(sessionId2).turn || scope.openTasks(sessionId2).some(({ state }) => state === "queued");
    },
    onTurn(accepted) {
      turn = accepted;
    }
  });
  if (prompt) prompt.state = "accepted";
  const whenBusy = steer ? "joined" : "queued";
  const how = wasBusy ? whenBusy : "started";
  const usedTool = () => (turn?.soFar().toolCalls.length ?? 0) > 0;
  const startedIn = target.row ? void 0 : target.startedIn;
  const sent = { sessionId, requestId, hash: digest3, startedIn, sentAfter, how, plan: plan2, usedTool };
  dialogue.prompts.set(sessionId, sent);
  return sent;
}
async function waitForNews(talk, sent, { waitMs, longTaskWaitMs }) {
  const hasNews2 = () => Boolean(resultOf2(talk, sent) ?? talk.scope.pending(sent.sessionId)[0]);
  if (hasNews2() || waitMs === 0) return;
  const came = Promise.withResolvers();
  const undo2 = talk.scope.onTaskEvent(({ task }) => task.sessionId === sent.sessionId && hasNews2() && came.resolve());
  const stillWaits = async (ms) => await within(came.promise, ms, talk.signal) === LATE && !talk.signal.aborted;
  try {
    await spoken2(talk, ".");
    let waits = await stillWaits(talk.timeLeft(Math.min(waitMs, longTaskWaitMs)));
    while (waits && sent.how === "started" && !sent.usedTool() && talk.timeLeft(waitMs) > 0) {
      waits = await stillWaits(Math.min(TOOL_CHECK_MS, talk.timeLeft(waitMs)));
    }
  } finally {
    undo2();
  }
}
function isQueued({ scope }, { how, sessionId, requestId }) {
  const task = scope.taskOfPrompt(requestId);
  if (task?.state !== "queued") return false;
  const overtaken = scope.openTasks(sessionId).some((other) => other.typed && other.startedAt >= task.startedAt);
  return how === "queued" || overtaken;
}
function submitted2(talk, row, sent, text2) {
  const readBack = talk.say(submitted.readBack(shortened(talk, text2, READ_BACK_CHARS[talk.scope.language])));
  if (sent.startedIn !== void 0) return submitted.startedNew(readBack, projectOf(talk, row));
  if (sent.how === "joined") return submitted.joined(readBack, nameOf2(talk, row));
  return (isQueued(talk, sent) ? submitted.queued : submitted.started)(readBack, nameOf2(talk, row));
}
async function converse(talk, conversation) {
  const { scope } = talk;
  refusePin(talk, conversation.text);
  const digest3 = hash3("sha256", JSON.stringify([withoutClosingMarks(conversation.text), conversation.attached]));
  const first = repeated(talk, conversation, digest3);
  const sent = first ?? await submit(talk, conversation, digest3);
  const hadEnded = first && resultOf2(talk, first);
  if (first) talk.notices.hold(sent.sessionId);
  if (first && sent.sessionId !== talk.dialogue.lasting.chat) talk.dialogue.focus(sent.sessionId);
  talk.place.leave();
  await waitForNews(talk, sent, conversation);
  const row = await scope.session(sent.sessionId);
  const isNew = sent.startedIn !== void 0 && sent.sessionId !== talk.dialogue.lasting.chat;
  const asRepeat = hadEnded ? submitted.nothingRan : submitted.joinedFirst;
  const lead = first ? asRepeat : isNew && submitted.newTaskIn(projectOf(talk, row));
  const result = resultOf2(talk, sent);
  if (result) {
    const answer3 = await loadAnswer(talk, result);
    const speech = await readAnswers(talk, row, [
      { ...answer3, outcome: conversation.shape?.(answer3.outcome) ?? answer3.outcome }
    ]);
    const noticeFollows = (result.left.subagents[0] ?? result.left.goal) && talk.notices.canDeliver();
    return after(talk, lead, {
      ...speech,
      text: talk.say(speech.text, noticeFollows && submitted.noticeFollows),
      failure: result.kind === "error" ? taskFailed({ ...result, kind: "error" }, row.title) : void 0
    });
  }
  const [request] = scope.pending(row.id);
  if (request && scope.may({ access: "read", group: "sessions" }))
    return after(talk, lead, await readRequest(talk, request));
  const state = first ? submitted.notSentTwice(nameOf2(talk, row), isQueued(talk, sent)) : submitted2(talk, row, sent, conversation.text);
  const { plan: plan2, steer } = conversation;
  const isOtherwise = first && (plan2 && !first.plan || steer && isQueued(talk, first));
  const manner = isOtherwise ? submitted.notChanged : plan2 && submitted.planFirst;
  return {
    text: talk.say(state, manner, talk.notices.canDeliver() && submitted.noticeFollows),
    hint: talk.say(submitted.doNotRepeat)
  };
}

// src/tools/talking/find-target.ts
async function sessionToSteer(talk, current) {
  const { scope } = talk;
  const running = scope.running().filter(({ id: id2 }) => scope.worksIn(id2));
  if (!running[0] || current.running || scope.openTasks(current.id)[0]) return current;
  const justEnded = Date.now() - (scope.latestTask(current.id)?.settledAt ?? 0) < REPEAT_MS;
  const candidates2 = justEnded ? [...running, current] : running;
  if (candidates2[1]) throw await askWhichSession(talk, saying.steerWhich, candidates2);
  return running[0];
}
async function askIfAnswer(talk, { id: id2, workspaceId, new: isNew }) {
  const { scope, dialogue, fromLastReply } = talk;
  const request = scope.pending().find((each) => each.id === fromLastReply.requestRead);
  if (!request || request.sessionId === dialogue.current || isNew || workspaceId || !isImplicit(id2)) return;
  if (!isSpeaker(scope.caller)) return;
  const name = nameOf2(talk, await scope.session(request.sessionId));
  throw new Ask({
    text: talk.say(saying.maybeAnswer(name)),
    hint: talk.say(saying.stillWaitingHint),
    covers: [request.id]
  });
}
async function findTarget(talk, args) {
  await askIfAnswer(talk, args);
  const { id: id2, prompt } = args;
  const idIsWorkspace = id2 !== void 0 && !args.workspaceId && (ordinalOf(id2) ? talk.dialogue.lastList === "workspace" : args.new && (await matchWorkspace(talk, id2)).kind === "one");
  const workspaceSaid = idIsWorkspace ? id2 : args.workspaceId;
  const workspace = workspaceSaid === void 0 ? void 0 : await findWorkspace(talk, workspaceSaid);
  const fresh = { startedIn: workspace?.id ?? "" };
  if (args.new && !idIsWorkspace && !isImplicit(id2)) throw new Failure("newWithId");
  if (args.new || idIsWorkspace) return fresh;
  const retried = isRetry(prompt) ? hasFailed(talk) : void 0;
  const fits2 = args.mode === "steer" ? isRunning : retried;
  const current = currentSession(talk);
  const currentFits = current && (workspace?.id ?? current.workspaceId) === current.workspaceId;
  if (isImplicit(id2) && !currentFits && args.mode !== "steer" && !isGoAhead(prompt)) return fresh;
  if (args.mode === "steer" && isImplicit(id2) && !workspace && current)
    return { row: await sessionToSteer(talk, current) };
  return { row: await findSessionIn(talk, id2, workspace, fits2) };
}

// src/tools/say.ts
var WAIT_MS = 8e3;
var LONG_TASK_WAIT_MS = 3e3;
var STOPS = ["stop", "stop-all", "withdraw"];
var PROMPT = alsoCalled(filled(tool3.prompt), "text", "message", "query", "content", "instruction");
var ARGS = {
  prompt: PROMPT,
  ...WHICH_SESSION,
  new: alsoCalled(boolean(tool3.new), "newsession", "newtask", "isnew"),
  title: string(tool3.title),
  wait: boolean(tool3.wait),
  mode: oneOf(["normal", "steer"], tool3.mode),
  plan: boolean(tool3.plan),
  skill: alsoCalled(string(tool3.skill), "skillname"),
  timeoutSeconds: number(tool3.timeoutSeconds),
  timeoutMs: number(tool3.timeoutMs),
  images: imagesField,
  // A control phrase may be asked to come again with one of these.
  confirm: CONFIRM,
  pin: PIN2
};
async function withSkill(talk, sessionId, { prompt, skill }) {
  const said = skill ?? skillNamedIn(prompt);
  if (!said || slashCommandIn(prompt)) return prompt;
  const { skills: skills3 } = await talk.invoke("sessions.skills", { id: sessionId });
  const items = skills3.flatMap(({ name: name2, userInvocable }) => userInvocable ? { id: name2, title: name2 } : []);
  const match = (words2) => matchName(words2, items);
  const lineOf = (id2) => items.find((item) => item.id === id2)?.title;
  if (!skill && (await match(said)).kind === "none") return prompt;
  const name = await pick(talk, said, { kind: "skill", noun: nouns.skill, match, lineOf });
  talk.note(saying.usingSkill(name));
  return `/${name} ${prompt}`;
}
async function checkSlash(talk, sessionId, prompt) {
  const name = slashCommandIn(prompt)?.name;
  if (!name) return;
  const { commands, skills: skills3 } = await talk.invoke("conversation.commands", { id: sessionId });
  if (commands.includes(name)) throw new Failure("slashCommand", { name });
  if (!skills3.includes(name)) talk.note(notACommand(name));
}
function slashInstead(talk, args, say2) {
  const { name, rest = "" } = slashCommandIn(args.prompt) ?? {};
  const naming = { id: args.id, workspaceId: args.workspaceId };
  if (name === "plan" && rest && rest !== "off") return say2({ ...args, prompt: rest, plan: true });
  if (args.new) return void 0;
  if (name === "plan" && !rest) return runAction(talk, update, { ...naming, mode: "plan" });
  if (name === "permission" && rest === "read-only") return runAction(talk, update, { ...naming, mode: "read-only" });
  return name === "compact" && !rest ? runAction(talk, compact, naming) : void 0;
}
async function checkReady(talk, row, said) {
  const [request] = talk.scope.pending(row.id);
  if (!request) askIfIdle(talk, said, row);
  const wasRead = request && talk.dialogue.asking?.id === request.id;
  talk.dialogue.focus(row.id);
  if (wasRead)
    throw new Ask({
      text: talk.say(saying.stillWaiting[request.kind](nameOf2(talk, row))),
      hint: talk.say(saying.stillWaitingHint)
    });
  if (request) throw new Ask(after(talk, saying.notSent, await readRequest(talk, request)));
}
function waitsOf({ scope }, { wait, timeoutMs, timeoutSeconds }) {
  const asked = timeoutMs ?? (timeoutSeconds && clamp(timeoutSeconds, 5, 1800) * 1e3);
  const usual = scope.caller.voice ? WAIT_MS : Infinity;
  const waitMs = wait === false ? 0 : Math.min(asked ?? usual, scope.config.promptTimeoutMs);
  return { waitMs, longTaskWaitMs: scope.caller.voice && waitMs <= WAIT_MS ? LONG_TASK_WAIT_MS : waitMs };
}
function controlOf({ prompt, new: isNew }, caller) {
  return isSpeaker(caller) && !isNew && typeof prompt === "string" ? controlPhrase(prompt) : void 0;
}
async function resumeGoal(talk, row, { prompt, id: id2 }) {
  const { goalEnd, after: cause, kind } = talk.scope.latestTask(row.id)?.results.at(-1) ?? {};
  const wasLast = goalEnd ? goalEnd.phase === "paused" : cause === "goal" && endedBadly(kind);
  if (!resumesGoal(prompt) && !(wasLast && isGoAhead(prompt))) return void 0;
  await checkReady(talk, row, id2);
  const { resumed } = await talk.invoke("conversation.resumeGoal", { id: row.id });
  if (resumed && !isStillWanted(talk)) await talk.invoke("sessions.cancel", { id: row.id });
  checkStillWanted(talk);
  return resumed ? { text: talk.say(saying.goalResumed(nameOf2(talk, row))) } : void 0;
}
function prompting(capability) {
  async function say2(talk, args) {
    const { prompt, id: id2, title: title2, plan: plan2, mode, images } = args;
    if (title2 && !args.new) throw new Failure("titleWithoutNew");
    const instead = !args.new && await runControlPhrase(talk, args) || slashInstead(talk, args, (again) => say2(talk, again));
    if (instead) return instead;
    const target = await findTarget(talk, args);
    if (talk.place.call.prompt) talk.place.call.prompt.sessionId = target.row?.id;
    checkStillWanted(talk);
    const resumed = target.row && !plan2 && await resumeGoal(talk, target.row, args);
    if (resumed) return resumed;
    return converse(talk, {
      text: prompt,
      target,
      steer: mode === "steer",
      plan: plan2,
      attached: [images, args.skill, title2],
      ...waitsOf(talk, args),
      async send(channel) {
        if (target.row) await checkReady(talk, target.row, id2);
        const { id: sessionId } = target.row ?? await startSession(talk, { workspaceId: target.startedIn || void 0, title: title2 });
        await checkSlash(talk, sessionId, prompt);
        const input = { id: sessionId, prompt: await withSkill(talk, sessionId, args), mode, images, plan: plan2, wait: false };
        talk.dialogue.focus(sessionId);
        const { requestId } = await talk.invoke(capability, input, channel);
        return { sessionId, requestId };
      }
    });
  }
  return action({
    capabilities: [capability, "conversation.promptStream", "conversation.commands", "conversation.resumeGoal"],
    args: ARGS,
    required: ["prompt"],
    jumpsQueue: (args, caller) => STOPS.includes(controlOf(args, caller)),
    promptIn: (args, caller) => controlOf(args, caller) ? void 0 : String(args.prompt ?? ""),
    run: say2
  });
}
var say = prompting("conversation.prompt");
var grouped5 = {
  dsh_say: {
    description: tool3.description,
    does: say,
    unlisted: ["title", "skill", "timeoutMs", "images", "confirm", "pin"]
  }
};
var flat6 = {
  "conversation.prompt": { phrase: tool3.phrase, does: say },
  // MCP cannot stream, so the stream is collected into the same reply.
  "conversation.promptStream": { phrase: tool3.streamPhrase, does: prompting("conversation.promptStream") }
};

// src/tools/chat.ts
var ARGS2 = {
  prompt: PROMPT,
  messages: chatMessages,
  sessionId: alsoCalled(string(chatTool.sessionId), ...SESSION_NAMES),
  model: WHICH_MODEL.model,
  max_tokens: number(chatTool.maxTokens),
  wait: boolean(chatTool.wait)
};
async function run(talk, args) {
  const { scope, dialogue } = talk;
  const text2 = args.messages ? readChat(args.messages).text : args.prompt;
  if (!text2) throw new Failure("argumentMissing", { field: scope.config.toolMode === "flat" ? "messages" : "prompt" });
  const row = args.sessionId ? await selectSession(talk, { id: args.sessionId }) : scope.peek(dialogue.lasting.chat ?? "");
  const waitMs = args.wait === false ? 0 : scope.config.promptTimeoutMs;
  return converse(talk, {
    text: text2,
    target: row ? { row } : { startedIn: "chat" },
    waitMs,
    longTaskWaitMs: waitMs,
    async send(channel) {
      const [request] = row ? scope.pending(row.id) : [];
      if (request) throw new Ask(after(talk, saying.notSent, await readRequest(talk, request)));
      const chosen = await findModel(talk, { model: args.model });
      const model = chosen.model && `${chosen.provider}/${chosen.model}`;
      const input = {
        messages: args.messages ?? [{ role: "user", content: text2 }],
        sessionId: row?.id,
        model,
        wait: false
      };
      const sent = await talk.invoke("conversation.chat", input, channel);
      const command = slashCommandIn(text2);
      if (command) talk.note(notACommand(command.name));
      if (!row) dialogue.remember({ chat: sent.sessionId });
      return sent;
    },
    shape(outcome) {
      const whole = talk.redact(outcome.text);
      const kept = limiter(args.max_tokens).take(whole);
      return kept === whole || outcome.kind !== "completed" ? outcome : { ...outcome, kind: "max-tokens", text: kept };
    }
  });
}
var chat = action({ capabilities: ["conversation.chat"], args: ARGS2, run });
var grouped6 = {
  dsh_chat: {
    description: chatTool.description,
    does: { ...chat, required: ["prompt"] },
    unlisted: ["messages", "max_tokens", "wait"]
  }
};
var flat7 = { "conversation.chat": { phrase: chatTool.phrase, does: chat } };

// src/tools/docs.ts
var docs_exports = {};
__export(docs_exports, {
  flat: () => flat8,
  grouped: () => grouped7
});

// src/messages/replies/docs.ts
var tool7 = {
  description: text(
    "用法说明。用户说“你能让 DSH 做什么”时用。",
    'What to say. Use when the user says "what can you make DSH do?"'
  ),
  phrases: {
    info: text("你能让 DSH 做什么", "what can you make DSH do?"),
    openApi: text("接口文档在哪", "where are the API docs?")
  }
};
var lesson = (access2, group, zh, en) => ({
  need: { access: access2, group },
  words: text(zh, en)
});
var LESSONS = [
  [
    lesson(
      "write",
      "conversation",
      "直接说要做的事，比如“在商城项目里修登录超时”。",
      'Just say the task, such as "fix the login in shop".'
    ),
    lesson(
      "read",
      "sessions",
      "可以问“它在干嘛”“它怎么说”“改了哪些文件”。",
      'Ask "what is it doing?", "what did it say?" or "which files changed?"'
    ),
    lesson("write", "sessions", "也可以说“停一下”“做完了叫我”。", 'Or say "stop" or "tell me when it is done".')
  ],
  [
    lesson(
      "write",
      "sessions",
      "验收说“念一下输出”。反悔说“刚才那句撤回”或“撤销刚才的改动”。",
      'To check, say "read the output". To go back, say "take that back" or "undo those changes".'
    ),
    lesson(
      "write",
      "sessions",
      "想稳一点，说“先出方案”“切到只读”或“想得深一点”。",
      'For more care, say "plan first", "switch to read-only" or "think harder".'
    ),
    lesson(
      "read",
      "sessions",
      "找会话说“昨天那个”“提到缓存的那个”“今天做完了什么”。",
      `Find a session with "yesterday's one", "the one that mentions caching" or "what got done today?"`
    )
  ],
  [
    lesson(
      "read",
      "sessions",
      "还能问“还排着什么”“上下文还剩多少”。",
      'You can also ask "what is queued?" or "how much context is left?"'
    ),
    lesson(
      "write",
      "sessions",
      "管理会话说“压缩一下”“分叉一个”“删错了，恢复”“全都停下”。",
      'Manage sessions with "compact it", "fork it", "restore that" or "stop everything".'
    ),
    lesson(
      "read",
      "files",
      "看文件说“有哪些文件”“念一下 README”。",
      'For files, say "which files are there?" or "read the README".'
    ),
    lesson("write", "files", "记事说“记一下”和“再加一条”。", 'Take notes with "note down" and "add another".')
  ]
];
var docs = {
  nothingAllowed: text("这台设备现在不能使用会话和文件。", "This device may not use sessions or files now."),
  capabilities: (total2, groups) => text(
    `一共有 ${total2} 项能力：${groups.map(({ label, count }) => `${label} ${count} 项`).join("、")}。`,
    `There are ${total2} capabilities: ${groups.map(({ label, count }) => `${label} ${count}`).join(", ")}.`
  ),
  restAt: (docsUrl, openApiUrl) => text(
    `接口文档在 ${docsUrl} ，OpenAPI 文档在 ${openApiUrl}`,
    `The REST docs are at ${docsUrl} and the OpenAPI document at ${openApiUrl}`
  ),
  restOff: text("REST 接口没有开启。", "The REST API is off."),
  openApi: ({ title: title2, version, openapi, pathCount, size: size2 }) => text(
    `${title2} ${version}，OpenAPI ${openapi}，有 ${pathCount} 条路径，${size2}。`,
    `${title2} ${version}, OpenAPI ${openapi}, with ${counted(pathCount, "path")} in ${size2}.`
  ),
  firstPaths: (count) => text(`前 ${count} 条是：`, `The first ${count}:`)
};

// src/tools/docs.ts
var MAX_PATHS = 100;
function restAddresses(talk, { docsUrl, openApiUrl }) {
  return talk.say(talk.scope.config.exposeDshApi ? docs.restAt(docsUrl, openApiUrl) : docs.restOff);
}
function oneByOne([text2 = "", ...later]) {
  return { text: text2, next: later[0] ? async () => oneByOne(later) : void 0 };
}
var info = action({
  capabilities: ["docs.info", "docs.openapi"],
  args: {},
  async run(talk) {
    const about = await talk.invoke("docs.info", {});
    const pages2 = LESSONS.map((page) => talk.say(...page.map(({ need, words: words2 }) => talk.scope.may(need) && words2))).filter(
      Boolean
    );
    if (talk.terse) return oneByOne(pages2[0] ? pages2 : [talk.say(docs.nothingAllowed)]);
    const groups = about.groups.map(({ label, capabilities }) => ({ label, count: capabilities.length }));
    const counts = talk.say(docs.capabilities(about.totalCapabilities, groups));
    return { text: onLines(talk, [...pages2, counts, restAddresses(talk, about)]) };
  }
});
var openApi = action({
  capabilities: ["docs.openapi"],
  args: {},
  async run(talk) {
    const document = await talk.invoke("docs.openapi", {});
    const paths = Object.keys(document.paths);
    const bytes = Buffer.byteLength(JSON.stringify(document));
    const facts = { ...document.info, openapi: document.openapi, pathCount: paths.length, size: size(talk, bytes) };
    const lines3 = [
      talk.say(docs.openApi(facts)),
      restAddresses(talk, await talk.invoke("docs.info", {})),
      paths.length > MAX_PATHS && talk.say(docs.firstPaths(MAX_PATHS)),
      paths.slice(0, MAX_PATHS).join(", ")
    ];
    return { text: onLines(talk, lines3) };
  }
});
var grouped7 = {
  dsh_docs: { description: tool7.description, does: info }
};
var flat8 = {
  "docs.info": { phrase: tool7.phrases.info, does: info },
  "docs.openapi": { phrase: tool7.phrases.openApi, does: openApi }
};

// src/tools/files.ts
var files_exports = {};
__export(files_exports, {
  flat: () => flat9,
  grouped: () => grouped8
});
import { extname, isAbsolute, posix as posix2 } from "node:path";

// src/messages/replies/files.ts
var tool8 = {
  description: text(
    "会话或项目里的文件。用户说“商城项目里有哪些文件”用 list，“念一下 session 点 js”用 read，“存成文件”用 upload，“记一下…”“再加一条…”用 append。",
    'Files of a session or project. The user says "which files are in shop?": list. "Read session dot js": read. "Save as a file": upload. "Note down…" or "add another…": append.'
  ),
  phrases: {
    list: text("项目里有哪些文件", "which files are there?"),
    read: text("念一下 README", "read the README"),
    upload: text("把这段话存成文件", "save this as a file")
  },
  path: text("路径、文件名或序号，照用户的话填", "A path, name or number, in the user's words"),
  search: text("按名字在整个项目里找", "A name to find in the whole project"),
  filename: text("写到哪个文件，如 notes.md", "The file to write, such as notes.md"),
  content: text("要写的内容", "What to write"),
  encoding: text("普通文字是 utf8", "utf8 for plain text")
};
var MEDIA = {
  image: text("图片", "picture"),
  audio: text("音频", "audio"),
  video: text("视频", "video"),
  font: text("字体", "font")
};
function fileType(mimeType, extension) {
  const format = extension.slice(1).toUpperCase();
  const kind = MEDIA[mimeType.split("/")[0] ?? ""] ?? text("文件", "file");
  return format ? text(`${format} ${kind.zh}`, `${format} ${kind.en}`) : text("二进制文件", "binary file");
}
var files = {
  inFolder: (name, folder) => folder ? text(`${folder} 里的 ${name}`, `${name} in ${folder}`) : text(name, name),
  entryType: { dir: text("目录", "a folder"), link: text("链接", "a link") },
  holds: (owner, folder, count) => text(
    `${owner}${folder ? `的 ${folder} ` : ""}里${count ? `有 ${count} 项` : "没有文件"}。`,
    `${folder ? `${folder} in ` : ""}${owner} has ${count ? counted(count, "item") : "no files"}.`
  ),
  found: (owner, count) => text(
    `${owner}里${count ? `找到 ${count} 个文件` : "没有找到这样的文件"}。`,
    `${owner} has ${count ? counted(count, "such file") : "no such file"}.`
  ),
  partlySearched: text("文件太多，只找了一部分。", "There are too many files to search them all."),
  isFile: (name) => text(`${name} 是文件，不是目录。`, `${name} is a file and not a folder.`),
  latestOf: (count) => text(`同名的有 ${count} 个，念最近改过的。`, `${count} files have that name. This one changed last.`),
  contentOf: (name, size2) => text(`文件 ${name}${size2 ? `（${size2}）` : " "}的内容：`, `The file ${name}${size2 && ` (${size2})`} reads:`),
  empty: (name) => text(`文件 ${name} 是空的。`, `The file ${name} is empty.`),
  binary: (name, type, size2) => text(
    `文件 ${name}（${type}，${size2}）不是文字，念不了。`,
    `${name} (${type}, ${size2}) is not text, so it cannot be read out.`
  ),
  otherEncoding: (name) => text(
    `文件 ${name} 是别的编码，不是 UTF-8，念不了。可以让 Agent 把它转成 UTF-8。`,
    `The file ${name} is in another encoding than UTF-8, so it cannot be read out. The agent can convert it.`
  ),
  restInOtherEncoding: (name) => text(
    `${name} 后面的部分是别的编码，念不了。`,
    `The rest of ${name} is in another encoding, so it cannot be read out.`
  ),
  saved: (name, owner, size2) => text(
    `已在${owner}里存成新文件 ${name}${size2 && `（${size2}）`}。`,
    `Saved as the new file ${name}${size2 && ` (${size2})`} in ${owner}.`
  ),
  notInFolder: text(
    "新文件只能存在工作目录下，没有放进你说的文件夹。",
    "New files go in the working directory, so it is not in the folder that you named."
  ),
  appended: (name, owner) => text(`已加到${owner}的 ${name} 末尾。`, `Added to the end of ${name} in ${owner}.`)
};

// src/voice/file-name.ts
var MARKS2 = /[点點杠](?= ?[a-z\d])|[横橫斜]杠|下[划劃][线線]|\b(?:dot|dash|underscore|slash)\b(?= [a-z\d])/gi;
var FILLER = /^(?:[这那]个|the )|(?:[这那]个)?文件$| file$/gi;
function writtenFileName(said) {
  return said.trim().replace(FILLER, "").replace(MARKS2, " ").replace(/\s+/g, " ").trim();
}

// src/tools/talking/find-file.ts
import { posix } from "node:path";
var MATCHED_NAMES = 2e3;
var OFFERED3 = 3;
var BROWSING_MS = 10 * 6e4;
var browsed = /* @__PURE__ */ new WeakMap();
function impliedWorkspace(talk) {
  const all = talk.scope.workspaces();
  const last3 = browsed.get(talk.dialogue);
  const since = Math.max(talk.dialogue.focusedAt, Date.now() - BROWSING_MS);
  if (last3 && last3.at >= since) return all.find(({ id: id2 }) => id2 === last3.workspaceId);
  return all.length === 1 && !currentSession(talk) ? all[0] : void 0;
}
async function meantWorkspace(talk, { id: id2, workspaceId }) {
  if (workspaceId) return isImplicit(id2) ? findWorkspace(talk, workspaceId) : void 0;
  if (id2 === void 0) return impliedWorkspace(talk);
  if (isImplicit(id2) || talk.scope.peek(id2)) return void 0;
  const [project, session] = await Promise.all([
    matchWorkspace(talk, id2),
    talk.sessionNames.match(id2, (other) => talk.scope.peek(other) !== void 0)
  ]);
  if (project.kind !== "one" || session.kind === "one" && session.exact) return void 0;
  return project.exact || namesWorkspace(id2) ? talk.scope.workspace(project.id) : void 0;
}
async function selectOwner(talk, naming, changing = false) {
  const workspace = await meantWorkspace(talk, naming);
  if (workspace) {
    browsed.set(talk.dialogue, { workspaceId: workspace.id, at: Date.now() });
    return { id: workspace.id, name: talk.say(rows.quoted(workspace.title)) };
  }
  const row = await selectSession(talk, naming, { changing });
  browsed.delete(talk.dialogue);
  return { id: row.id, name: nameOf2(talk, row) };
}
function listKind(owner) {
  return `file:${owner.id}`;
}
function fileWords(talk, path2) {
  if (!talk.terse) return path2;
  const folder = posix.basename(posix.dirname(path2)).replace(/^\.\.?$/, "");
  return talk.say(files.inFolder(posix.basename(path2), folder));
}
function pickPath(talk, owner, said, match) {
  return pick(talk, said, { kind: listKind(owner), noun: nouns.file, match, lineOf: (path2) => fileWords(talk, path2) });
}
function byName(said, entries) {
  return matchName(
    said,
    entries.map(({ path: path2, name }) => ({ id: path2, title: name }))
  );
}
function offered(entries) {
  const ids = entries.slice(0, OFFERED3).map(({ path: path2 }) => path2);
  return ids[0] ? { kind: "many", ids, total: entries.length } : { kind: "none" };
}
async function search2(talk, { id: id2 }, name) {
  const { entries, complete } = await talk.invoke("files.list", { id: id2, search: name });
  return { entries, complete };
}
function findFolder(talk, owner, said) {
  return pickPath(talk, owner, said, async () => {
    const { entries } = await talk.invoke("files.list", {
      id: owner.id,
      path: posix.dirname(said),
      limit: MATCHED_NAMES
    });
    return byName(posix.basename(said), entries);
  });
}
async function findFileToRead(talk, owner, said) {
  const name = writtenFileName(said);
  let remark;
  const path2 = await pickPath(talk, owner, said, async () => {
    if (!lettersOf(name)) return { kind: "none" };
    const { entries, complete } = await search2(talk, owner, name);
    const [first] = entries;
    if (first && entries.some((other) => other.name !== first.name)) return offered(entries);
    if (first) {
      remark = entries[1] && files.latestOf(entries.length);
      return { kind: "one", id: first.path, exact: false };
    }
    if (!complete) throw new Failure("fileSearchIncomplete");
    return byName(said, (await search2(talk, owner, "*")).entries);
  });
  return { path: path2, remark };
}
async function findFileToChange(talk, owner, said) {
  const name = writtenFileName(said);
  const match = async () => {
    const named2 = (await search2(talk, owner, name || "*")).entries.filter(({ path: path2 }) => isNamed(path2, name));
    return named2[0] && !named2[1] ? { kind: "one", id: named2[0].path, exact: false } : offered(named2);
  };
  return pickPath(talk, owner, said, match).catch((error) => {
    if (!isFailure(error, "nameUnknown")) throw error;
    return void 0;
  });
}

// src/tools/files.ts
var OTHER_NAMES = ["file", "filepath", "name"];
var path = alsoCalled(string(tool8.path), "filename", "folder", "directory", ...OTHER_NAMES);
var WHAT_TO_WRITE = {
  ...WHICH_SESSION,
  filename: alsoCalled(string(tool8.filename), ...OTHER_NAMES),
  path: string(tool8.path),
  content: alsoCalled(string(tool8.content), "text"),
  encoding: oneOf(["base64", "utf8"], tool8.encoding)
};
var lastWritten = /* @__PURE__ */ new WeakMap();
async function atPath(said, open, otherwise) {
  try {
    return await open(said).catch((error) => isFailure(error, "pathNotFound") ? otherwise() : Promise.reject(error));
  } catch (error) {
    if (isFailure(error, "pathNotFound")) throw new Failure("fileNotFound");
    throw isFailure(error, "pathOutside") ? new Failure("fileOutside") : error;
  }
}
async function listFolder(talk, owner, path2, search3) {
  const pageAt = (caller, offset) => caller.invoke("files.list", { id: owner.id, path: path2, search: search3, offset, limit: caller.scope.config.listLimit });
  const { count, entries, complete, path: found } = await pageAt(talk, 0);
  const folder = /^[./]*$/.test(found) ? "" : talk.terse ? posix2.basename(found) : found;
  const lead = search3 ? files.found(owner.name, count) : files.holds(owner.name, folder, count);
  return listed(talk, {
    kind: listKind(owner),
    lead: talk.say(complete === false && files.partlySearched, lead),
    total: count,
    rows: async (later, from) => from ? (await pageAt(later, from)).entries : entries,
    idOf: (entry) => entry.path,
    lineOf: ({ name, path: path3, type, size: bytes }) => series(talk, [
      search3 ? fileWords(talk, path3) : name,
      type === "file" ? !talk.terse && size(talk, bytes) : talk.say(files.entryType[type])
    ])
  });
}
async function readFile5(talk, owner, path2, from = 0) {
  const file = await talk.invoke("files.download", { id: owner.id, path: path2 });
  const name = fileWords(talk, file.path);
  if (file.kind === "binary") {
    const mimeType = file.mimeType ?? "application/octet-stream";
    const inWords = talk.say(fileType(mimeType, extname(file.name)));
    const type = series(talk, [(talk.terse || !file.mimeType) && inWords, !talk.terse && mimeType]);
    return { text: talk.say(files.binary(name, type, size(talk, file.size))) };
  }
  const part = file.kind === "text" ? await readTextPart(file.real, from) : void 0;
  if (!part) return { text: talk.say((from ? files.restInOtherEncoding : files.otherEncoding)(name)) };
  if (holdsPrivateKey(part.text)) throw new Failure("pathSecret");
  const lines3 = talk.terse ? part.text.replace(/(?<=\w)\r?\n(?=\w)/g, " \n") : part.text;
  const content = /\.(md|markdown)$/i.test(file.name) ? await spoken2(talk, part.text, true) : lines3;
  const next = part.end < file.size ? (later) => readFile5(later, owner, path2, part.end) : void 0;
  if (from) return { text: content, next };
  if (!part.text.trim() && !next) return { text: talk.say(files.empty(name)) };
  return {
    text: onLines(talk, [talk.say(files.contentOf(name, talk.terse ? "" : size(talk, file.size))), content]),
    next
  };
}
var list3 = action({
  capabilities: ["files.list"],
  args: { ...WHICH_SESSION, path, search: string(tool8.search) },
  async run(talk, args) {
    const owner = await selectOwner(talk, args);
    const search3 = args.search && (writtenFileName(args.search) || args.search);
    const said = args.path?.replace(/^[\\/]$/, ".");
    if (!said) return listFolder(talk, owner, void 0, search3);
    const open = (path2) => listFolder(talk, owner, path2, search3).catch((error) => {
      if (!isFailure(error, "pathNotFolder")) throw error;
      return { text: talk.say(files.isFile(fileWords(talk, error.values.path))) };
    });
    return atPath(said, open, async () => open(await findFolder(talk, owner, said)));
  }
});
var read2 = action({
  capabilities: ["files.download"],
  args: { ...WHICH_SESSION, path },
  required: ["path"],
  async run(talk, args) {
    const owner = await selectOwner(talk, args);
    const open = (path2) => readFile5(talk, owner, path2).catch((error) => {
      if (!isFailure(error, "pathNotFile")) throw error;
      return listFolder(talk, owner, path2);
    });
    return atPath(args.path, open, async () => {
      const { path: path2, remark } = await findFileToRead(talk, owner, args.path);
      return after(talk, remark, await open(path2));
    });
  }
});
function decoded(content, encoding) {
  const bytes = Buffer.from(content, encoding);
  const given = content.replace(/[\r\n=]/g, "").replaceAll("+", "-").replaceAll("/", "_");
  if (encoding === "base64" && bytes.toString("base64url") !== given) throw new Failure("contentNotBase64");
  return bytes;
}
async function saveNew(talk, owner, name, bytes, asked = name) {
  const { files: files2, totalBytes } = await talk.invoke(
    "files.upload",
    { id: owner.id },
    { uploads: [{ name, body: [bytes] }] }
  );
  const [saved = { name, path: name }] = files2;
  lastWritten.set(talk.dialogue, { owner, path: saved.path });
  const said = files.saved(saved.name, owner.name, talk.terse ? "" : size(talk, totalBytes));
  return { text: talk.say(said, /[^./\\][/\\]/.test(asked) && files.notInFolder) };
}
var upload = action({
  capabilities: ["files.upload"],
  args: WHAT_TO_WRITE,
  required: ["content"],
  run: creating("file", async (talk, args) => {
    const name = args.filename ?? args.path;
    if (!name) throw new Failure("fileNameNeeded");
    const bytes = decoded(args.content, args.encoding ?? (talk.terse ? "utf8" : "base64"));
    const folder = args.path === name ? "" : args.path ?? "";
    return saveNew(talk, await selectOwner(talk, args, true), name, bytes, posix2.join(folder, name));
  })
});
async function addTo(talk, owner, path2, content) {
  const file = await talk.invoke("files.append", { id: owner.id, path: path2, content });
  lastWritten.set(talk.dialogue, { owner, path: file.path });
  return { text: talk.say(files.appended(isAbsolute(path2) ? file.name : fileWords(talk, path2), owner.name)) };
}
var append = action({
  capabilities: ["files.append"],
  args: WHAT_TO_WRITE,
  required: ["content"],
  run: creating("lines", async (talk, args) => {
    const content = decoded(args.content, args.encoding ?? "utf8").toString();
    const said = args.path ?? args.filename;
    const owner = await selectOwner(talk, args, true);
    const add = (path2) => addTo(talk, owner, path2, content);
    if (!said) {
      const last3 = lastWritten.get(talk.dialogue);
      if (last3?.owner.id !== owner.id) throw new Failure("fileNameNeeded");
      return atPath(last3.path, add, () => Promise.reject(new Failure("fileNotFound")));
    }
    return atPath(said, add, async () => {
      const found = await findFileToChange(talk, owner, said);
      if (found) return add(found);
      if (!/^[^\\/]+\.\w+$/.test(said)) throw new Failure("fileNotFound");
      return saveNew(talk, owner, said, Buffer.from(`${content}
`));
    });
  })
});
var grouped8 = {
  dsh_session_files: {
    description: tool8.description,
    by: "action",
    actions: { list: list3, read: read2, upload, append },
    unlisted: ["search"]
  }
};
var flat9 = {
  "files.list": { phrase: tool8.phrases.list, does: list3 },
  "files.download": { phrase: tool8.phrases.read, does: read2 },
  "files.upload": { phrase: tool8.phrases.upload, by: "action", byDefault: "upload", actions: { upload, append } }
};

// src/tools/models.ts
var models_exports = {};
__export(models_exports, {
  flat: () => flat10,
  grouped: () => grouped9
});

// src/messages/replies/models.ts
var tools = {
  models: text(
    "DSH 的模型。用户说“有哪些模型”用 list，“默认用什么模型”用 default，“默认模型换成 pro”用 set_default。",
    `DSH's models. The user says "which models are there?": list. "Which is the default?": default. "Make pro the default": set_default.`
  ),
  providers: text(
    "DSH 的模型提供方。用户说“接了哪些模型服务”时用。",
    `DSH's model providers. Use when the user says "which providers are there?"`
  ),
  presets: text(
    "DSH 的 Agent 预设。用户说“有哪些预设”时用。",
    `DSH's agent presets. Use when the user says "which presets are there?"`
  )
};
var phrases = {
  list: text("有哪些模型", "which models are there?"),
  default: text("默认用什么模型", "what is the default model?"),
  setDefault: text("默认模型换成 pro", "make pro the default"),
  providers: text("接了哪些模型服务", "which providers are there?"),
  presets: text("有哪些预设", "which presets are there?")
};
var BUILT_IN_PRESETS = /* @__PURE__ */ new Map([
  ["standard", { name: text("标准模式", "Standard mode"), use: text("日常用", "for everyday work") }],
  ["ptc", { name: text("PTC 模式", "PTC mode"), use: text("成批处理", "for work in bulk") }],
  ["minimal", { name: text("极简模式", "Minimal mode"), use: text("工具最少", "with the fewest tools") }],
  ["cordis", { name: text("创造模式", "Creator mode"), use: text("改造 DSH", "for changing DSH itself") }]
]);
var models = {
  count: (count) => text(`有 ${count} 个模型。`, `${counted(count, "model")}.`),
  isDefault: text("默认", "the default"),
  defaultIs: (model) => text(`默认模型是 ${model}。`, `The default model is ${model}.`),
  defaultSet: (model) => text(`已把新会话的默认模型换成 ${model}。`, `New sessions now use ${model}.`),
  noProviders: text(
    "还没有配置模型提供方，请在 DSH 的设置里添加。",
    "No model provider is set up. Add one in DSH's settings."
  ),
  providers: (count) => text(`有 ${count} 个模型提供方。`, `${counted(count, "model provider")}.`),
  provided: (count) => text(`${count} 个模型`, counted(count, "model")),
  presets: (count) => text(`有 ${count} 个预设。`, `${counted(count, "preset")}.`)
};

// src/tools/models.ts
var MAX_DESCRIPTION_CHARS = 50;
function withId(talk, name, id2) {
  return talk.terse || name === id2 ? name : talk.say(rows.model(name, id2));
}
var list4 = action({
  capabilities: ["models.list"],
  args: {},
  async run(talk) {
    const { models: models2 } = await talk.invoke("models.list", {});
    return listed(talk, {
      kind: "model",
      lead: models.count(models2.length),
      ...among(models2),
      idOf: ({ provider, id: id2 }) => `${provider}/${id2}`,
      lineOf({ id: id2, provider, isDefault }) {
        const hasTwin = models2.some((other) => other.id === id2 && other.provider !== provider);
        const name = modelWords(talk, { provider, model: id2 });
        return series(talk, [name, talk.terse && hasTwin && provider, isDefault && talk.say(models.isDefault)]);
      }
    });
  }
});
var getDefault = action({
  capabilities: ["models.default"],
  args: {},
  run: async (talk) => ({ text: talk.say(models.defaultIs(modelWords(talk, await talk.invoke("models.default", {})))) })
});
var setDefault = action({
  capabilities: ["models.setDefault"],
  args: WHICH_MODEL,
  async run(talk, args) {
    if (!args.model && (!args.reasoningEffort || args.provider))
      throw new Failure("argumentMissing", { field: "model" });
    const now3 = await talk.invoke("models.default", {});
    const { provider = now3.provider, model = now3.model, reasoningEffort } = await findModel(talk, args);
    const selection = await talk.invoke("models.setDefault", { provider, model, reasoningEffort });
    return { text: talk.say(models.defaultSet(modelWords(talk, selection))) };
  }
});
var providers = action({
  capabilities: ["models.providers"],
  args: {},
  async run(talk) {
    const all = await talk.invoke("models.providers", {});
    if (!all[0]) return { text: talk.say(models.noProviders) };
    return listed(talk, {
      kind: "provider",
      lead: models.providers(all.length),
      ...among(all),
      idOf: ({ id: id2 }) => id2,
      lineOf: ({ id: id2, displayName, models: models2 }) => series(talk, [withId(talk, displayName, id2), talk.say(models.provided(models2.length))])
    });
  }
});
function presetLine(talk, { id: id2, name, description, isDefault }) {
  const builtIn = name === id2 ? BUILT_IN_PRESETS.get(id2) : void 0;
  return series(talk, [
    withId(talk, talk.say(builtIn?.name ?? name), id2),
    isDefault && talk.say(models.isDefault),
    talk.say(builtIn?.use ?? brief(description, MAX_DESCRIPTION_CHARS))
  ]);
}
var presets = action({
  capabilities: ["models.presets"],
  args: {},
  async run(talk) {
    const { presets: presets2 } = await talk.invoke("models.presets", {});
    return listed(talk, {
      lead: models.presets(presets2.length),
      ...among(presets2),
      lineOf: (preset) => presetLine(talk, preset)
    });
  }
});
var grouped9 = {
  dsh_models: {
    description: tools.models,
    by: "action",
    actions: { list: list4, default: getDefault, set_default: setDefault }
  },
  dsh_providers: {
    description: tools.providers,
    does: providers
  },
  dsh_presets: {
    description: tools.presets,
    does: presets
  }
};
var flat10 = {
  "models.list": { phrase: phrases.list, does: list4 },
  "models.default": { phrase: phrases.default, does: getDefault },
  "models.setDefault": { phrase: phrases.setDefault, does: setDefault },
  "models.providers": { phrase: phrases.providers, does: providers },
  "models.presets": { phrase: phrases.presets, does: presets }
};

// src/tools/progress.ts
var progress_exports = {};
__export(progress_exports, {
  flat: () => flat11,
  grouped: () => grouped10
});

// src/tools/progress/now.ts
async function endingInLog(talk, { id: id2, lastOutcome }) {
  if (lastOutcome === "completed") return { kind: lastOutcome };
  const { answer: answer3, ended } = await talk.invoke("sessions.answer", { id: id2 });
  return ended && { kind: ended, error: answer3?.error };
}
async function restingWords(talk, row, name) {
  const result = talk.scope.latestTask(row.id)?.results.findLast(({ kind }) => kind !== "dropped");
  const last3 = result ?? await endingInLog(talk, row);
  if (!last3) return talk.say(now.notStarted(name));
  const trouble = troubleWords(talk, name, last3);
  if (trouble) return trouble;
  if (last3.kind === "max-tokens") return talk.say(now.cutShort(name));
  const isUnheard = talk.news().own.some(({ sessionId }) => sessionId === row.id);
  return talk.say(isUnheard ? digest.done(name) : now.finished(name, ago(talk, result?.at ?? row.updatedAt)));
}
async function stateWords(talk, row, progress, closely) {
  const { activity, calls, taskStartedAt } = progress;
  const name = nameOf2(talk, row);
  const [request] = talk.scope.pending(row.id);
  if (request) return talk.say(digest.waiting[request.kind](name));
  if (!activity.turn) return row.running ? talk.say(background.notFinished(name)) : restingWords(talk, row, name);
  const [call] = calls;
  return talk.say(
    background.inTurn(name, callWords(talk, call), span2(talk, Date.now() - (taskStartedAt ?? Date.now()))),
    call?.command && (closely || !hasWords(call)) && now.command(shortCommand(talk, call.command))
  );
}
function todoWords(talk, row, { activity, currentTodos: todos }) {
  const done = todos.filter(({ status: status2 }) => status2 === "completed").length;
  if (!todos[0] || !row.running && done === todos.length) return "";
  const isAtWork = activity.turn && !talk.scope.pending(row.id)[0];
  const step = isAtWork ? todos.find(({ status: status2 }) => status2 === "in_progress") : void 0;
  return talk.say(now.todos(done, todos.length, step && shortened(talk, step.content)));
}
async function nowIn(talk, id2, closely = !talk.terse) {
  const progress = await talk.invoke("sessions.todos", { id: id2 });
  const { activity, currentTodos } = progress;
  const row = await talk.scope.session(id2);
  const summary = talk.say(
    await stateWords(talk, row, progress, closely),
    progress.hasOpenGoal && !row.running && now.goalWaits,
    todoWords(talk, row, progress),
    backgroundWords(talk, activity),
    olderJobsWords(talk, activity.olderJobs)
  );
  const eachTodo = talk.terse ? [] : currentTodos.map(({ content, status: status2 }) => talk.say(now.todo[status2](content)));
  const results = talk.news().own.flatMap(({ sessionId, number: number2 }) => sessionId === id2 ? number2 : []);
  return {
    text: onLines(talk, [summary, ...eachTodo]),
    covers: [...results, ...talk.scope.pending(id2).map((request) => request.id)]
  };
}
var now2 = action({
  capabilities: ["sessions.todos"],
  args: NAMED_SESSION,
  run: async (talk, naming) => nowIn(talk, (await selectSession(talk, naming, { fits: inPlay(talk) })).id)
});
var watch = action({
  capabilities: ["sessions.events"],
  args: { ...NAMED_SESSION, seconds: number(tool5.seconds) },
  async run(talk, args) {
    const { id: id2 } = await selectSession(talk, args, { fits: inPlay(talk) });
    talk.place.leave();
    const seconds = Math.min(clamp(args.seconds ?? 5, 1, 30), talk.timeLeft() / 1e3);
    const seen = await talk.invoke("sessions.events", { id: id2, seconds }, { signal: talk.signal });
    const steps = Number(seen.byType["tool/result"] ?? 0);
    const speech = await nowIn(talk, id2, true);
    return { ...speech, text: talk.say(speech.text, steps > 0 && now.watched(seen.windowSeconds, steps)) };
  }
});

// src/voice/output.ts
import { stripVTControlCharacters as stripVTControlCharacters2 } from "node:util";
var END_CHARS = 160;
var WINDOW_CHARS = 5e4;
var MOST_COUNTS = 3;
var MOST_FAILING = 2;
var COUNTS = /\b\d+ (?:tests? )?(?:passed|failed|passing|failing|failures?|errors?|problems?)\b|^(?:pass|fail) \d+$|^(?:Tests run:|Ran) \d+|\d ?[个项条](?:测试|用例)?(?:通过|失败)/;
var FAILING = /^\s*(?:[✖✗✕×●]|not ok \d+(?: -)?|--- FAIL:|FAILED(?! \()) (?!failing tests)(.+)/;
var DECORATION = /^[\sℹ#=-]+|(?<![\s=-])[\s=-]+$/g;
var DURATION = / \([\d.]+ ?m?s\)$/;
var BOILERPLATE = /^(?:(?:tests|suites|duration_ms) [\d.]+|(?:cancelled|skipped|todo) 0|Ran all test suites.*|Time: .*)$/;
var STACK_FRAME = /^\s+at /;
var tidy = (line) => line.replace(DECORATION, "").replace(DURATION, "");
var isWorthHearing = (line) => /[\p{L}\p{N}]/u.test(line) && !STACK_FRAME.test(line) && !BOILERPLATE.test(tidy(line));
function lastLines(lines3) {
  const last3 = lines3.at(-1) ?? "";
  if (last3.length > END_CHARS) return [last3.slice(-END_CHARS).toWellFormed()];
  let from = lines3.length - 1;
  while (from > 0 && lines3.slice(from - 1).join("").length <= END_CHARS) from--;
  return lines3.slice(from);
}
function gistOf2(output3) {
  const all = stripVTControlCharacters2(output3.trim().slice(-WINDOW_CHARS)).split(/[\r\n]+/);
  const lines3 = all.filter(isWorthHearing);
  const short = lines3.filter((line) => line.length <= END_CHARS);
  const counts = short.map(tidy).filter((line) => COUNTS.test(line));
  const isShort3 = all.join("").length <= END_CHARS;
  if (isShort3 && (!counts[0] || all.length <= MOST_COUNTS)) return { failing: [], lines: all, part: "whole" };
  if (!counts[0]) return { failing: [], lines: lastLines(lines3), part: "end" };
  const failing = new Set(short.flatMap((line) => FAILING.exec(line.replace(DURATION, ""))?.[1] ?? []));
  const last3 = lines3.findLast((line) => !/^\s/.test(line)) ?? "";
  const isAfterCounts = lines3.lastIndexOf(last3) > lines3.findLastIndex((line) => tidy(line) === counts.at(-1));
  const closing = isAfterCounts && !FAILING.test(last3) ? lastLines([last3]) : [];
  return {
    failing: [...failing].slice(0, MOST_FAILING),
    lines: [...counts.slice(-MOST_COUNTS), ...closing],
    part: "verdict"
  };
}

// src/tools/progress/output.ts
var LINE_CHARS = 160;
function readOutput(talk, whole, truncated) {
  if (!talk.scope.caller.voice) return { text: talk.say(truncated ? output.fromStart(whole, true) : output.whole(whole)) };
  const { failing, lines: lines3, part } = gistOf2(whole);
  const short = (line) => shortened(talk, line, LINE_CHARS);
  const sentences = lines3.map(short).flatMap((line) => line ? withStop2(talk, line) : []);
  async function readAll(later) {
    const asWritten = await spoken2(later, whole.replace(/^/gm, "    "), true);
    return { text: later.say(output.fromStart(asWritten, truncated)) };
  }
  return {
    text: talk.say(
      output[part](onLines(talk, sentences)),
      failing[0] && output.failing(series(talk, failing.map(short)))
    ),
    next: part === "whole" ? void 0 : readAll
  };
}
var output2 = action({
  capabilities: ["sessions.output"],
  args: NAMED_SESSION,
  async run(talk, naming) {
    const row = await selectSession(talk, naming, { fits: inPlay(talk) });
    const { run: run2 } = await talk.invoke("sessions.output", { id: row.id });
    if (!run2) return { text: talk.say(output.noCommand(nameOf2(talk, row))) };
    const command = shortCommand(talk, run2.command);
    const task = talk.scope.latestTask(row.id);
    const isOlder = run2.state !== "running" && task?.state !== "queued" && run2.startedAt < (task?.startedAt ?? 0);
    const verdict = talk.say(
      isOlder && output.fromEarlierTask,
      output[run2.state](run2.bySubagent ? talk.say(output.ofSubagent(command)) : command)
    );
    if (run2.output === void 0) return { text: talk.say(verdict, output.notKept) };
    if (!run2.output.trim()) return { text: talk.say(verdict, output.empty) };
    return after(talk, verdict, readOutput(talk, talk.redact(run2.output), run2.truncated));
  }
});

// src/tools/progress/queue.ts
async function allReminders(talk) {
  try {
    return await talk.invoke("sessions.reminders", {});
  } catch (error) {
    if (isFailure(error, "needsNewerDsh")) return [];
    throw error;
  }
}
async function queuedIn(talk, id2) {
  const { prompts } = await talk.invoke("sessions.queue", { id: id2 });
  return prompts.map(({ text: text2 }) => ({ sessionId: id2, text: text2 }));
}
var queue2 = action({
  capabilities: ["sessions.queue", "sessions.reminders"],
  args: NAMED_SESSION,
  async run(talk, naming) {
    const isNamed2 = !isImplicit(naming.id) || naming.workspaceId !== void 0;
    const row = isNamed2 ? await selectSession(talk, naming, { fits: isRunning }) : currentSession(talk);
    const ids = new Set([row ?? [], isNamed2 ? [] : talk.scope.running()].flat().map(({ id: id2 }) => id2));
    const prompts = (await Promise.all([...ids].map((id2) => queuedIn(talk, id2)))).flat();
    const reminders = (await allReminders(talk)).filter(({ sessionId }) => !isNamed2 || sessionId === row?.id);
    const nameUnlessCurrent = (sessionId) => {
      const other = sessionId === row?.id ? void 0 : talk.scope.peek(sessionId);
      return other && nameOf2(talk, other);
    };
    const lines3 = [
      ...prompts.map(({ sessionId, text: text2 }) => queue.prompt(shortCommand(talk, text2), nameUnlessCurrent(sessionId))),
      ...reminders.map(
        ({ sessionId, title: title2, dueAt, repeats }) => queue.reminder({
          title: shortened(talk, title2),
          dueIn: span2(talk, dueAt - Date.now()),
          repeats,
          session: nameUnlessCurrent(sessionId)
        })
      )
    ];
    if (!lines3[0]) return { text: talk.say(isNamed2 && row ? queue.nothingIn(nameOf2(talk, row)) : queue.nothing) };
    return listed(talk, {
      lead: row && prompts[0]?.sessionId === row.id ? queue.lead(nameOf2(talk, row)) : "",
      ...among(lines3),
      lineOf: (line, later) => later.say(line)
    });
  }
});

// src/tools/progress/skills.ts
var skills2 = action({
  capabilities: ["sessions.skills"],
  args: { ...WHICH_SESSION, search: string(tool5.search) },
  async run(talk, { search: search3, ...naming }) {
    const { id: id2 } = await selectSession(talk, naming);
    const { skills: skills3 } = await talk.invoke("sessions.skills", { id: id2, search: search3 });
    if (!skills3[0]) return { text: talk.say(skills.none(search3 && brief(search3, 30))) };
    return listed(talk, {
      kind: "skill",
      lead: skills.count(skills3.length),
      ...among(skills3),
      idOf: ({ name }) => name,
      // A listener who wants to know what one is for asks for it by name.
      lineOf: ({ name, description }, later) => later.terse && !search3 ? name : later.say(skills.line(name, brief(description, 80)))
    });
  }
});

// src/tools/progress/usage.ts
function contextWords(talk, { context, contextNeedsNewerDsh }) {
  if (!context) return talk.say(contextNeedsNewerDsh && usage.contextNeedsNewerDsh);
  return talk.say(usage.contextLeft(Math.max(0, Math.floor(100 - 100 * context.usedTokens / context.windowTokens))));
}
var usage2 = action({
  capabilities: ["sessions.stats", "sessions.usage"],
  args: NAMED_SESSION,
  async run(talk, naming) {
    const isOpen = isImplicit(naming.id) && !naming.workspaceId && !currentSession(talk);
    const row = isOpen && talk.scope.sessions()[0] || await selectSession(talk, naming);
    const [stats, left] = await Promise.all([
      talk.invoke("sessions.stats", { id: row.id }),
      talk.invoke("sessions.usage", { id: row.id })
    ]);
    const { turns, steps, llmMs, toolMs, billedInputTokens: input } = stats;
    const output3 = stats.usage.outputTokens;
    const { balance = [] } = left;
    const name = nameOf2(talk, row);
    return {
      text: talk.say(
        contextWords(talk, left),
        input + output3 > 0 ? usage.spent(name, input + output3, span2(talk, llmMs + toolMs)) : usage.nothingSpent(name),
        ...balance.map(usage.balance),
        balance[0] ? usage.noPrices : usage.noPricesOrBalance,
        !talk.terse && usage.exact({ turns, steps, input, output: output3 })
      )
    };
  }
});

// src/tools/progress.ts
var topics = { now: now2, changes: changes2, output: output2, queue: queue2, usage: usage2 };
var grouped10 = {
  dsh_session_progress: { description: tool5.description, by: "about", byDefault: "now", actions: topics },
  dsh_session_skills: { description: tool5.skillsDescription, does: skills2, unlisted: ["workspaceId"] },
  dsh_session_watch: { description: tool5.watchDescription, does: watch, unlisted: ["workspaceId"] }
};
var flat11 = {
  "sessions.stats": { phrase: tool5.phrases.stats, does: usage2 },
  "sessions.todos": { phrase: tool5.phrases.todos, by: "about", byDefault: "now", actions: topics },
  "sessions.skills": { phrase: tool5.phrases.skills, does: skills2 },
  "sessions.events": { phrase: tool5.phrases.events, does: watch }
};

// src/tools/settings.ts
var settings_exports = {};
__export(settings_exports, {
  flat: () => flat12,
  grouped: () => grouped11
});

// src/messages/replies/settings.ts
var tool9 = {
  description: text(
    "DSH 网页的主题、字号和语言，不是音箱的。用户说“换成深色主题”时用 patch。",
    `The theme, font size and language of DSH's page, not of the speaker. Use patch when the user says "switch to the dark theme".`
  ),
  phrases: {
    get: text("DSH 有哪些设置", "what are DSH's settings?"),
    patch: text("换成深色主题", "switch to the dark theme")
  },
  namespace: text("主题是 ui-theme，语言是 locale", "ui-theme or locale"),
  patch: text('JSON，如 {"preference":"dark"}', 'JSON, such as {"preference":"dark"}')
};
var settings = {
  current: (name, value) => text(`${name.zh}（现在是${/^\w/.test(value.zh) ? " " : ""}${value.zh}）`, `${name.en} (now ${value.en})`),
  changeable: (all) => text(
    `语音能改的有：${all.map(({ zh }) => zh).join("、")}。其他的请在网页上改。`,
    `By voice you can change ${all.map(({ en }) => en).join(", ")}. The rest is changed in the browser.`
  ),
  noneChangeable: text("没有语音能改的设置，请在网页上改。", "No setting can be changed by voice. Use the browser."),
  keys: (keys) => text(`namespace 和 patch 的键是 ${keys.join("、")}。`, `Namespaces and keys for patch: ${keys.join(", ")}.`),
  namespaces: (names) => text(
    `DSH 一共有 ${names.length} 组设置：${names.join("、")}。`,
    `DSH has ${names.length} namespaces: ${names.join(", ")}.`
  ),
  changed(namespace, patch2) {
    const [changes4, note] = [settingChanges(namespace, patch2), onlyThePage(namespace)];
    return text(`已把${changes4.zh}。${note.zh}`, `Set ${changes4.en}. ${note.en}`.trim());
  }
};

// src/tools/settings.ts
var get2 = action({
  capabilities: ["settings.get"],
  args: {},
  async run(talk) {
    const { namespaces } = await talk.invoke("settings.get", {});
    const open = namespaces.flatMap(
      ({ ns, value }) => (HARMLESS.get(ns) ?? []).flatMap((key, at) => {
        const now3 = isRecord(value) ? value[key] : void 0;
        return now3 === void 0 && at > 0 ? [] : { ns, key, now: now3 };
      })
    );
    const named2 = open.map(
      ({ ns, key, now: now3 }) => now3 === void 0 ? settingName(ns, key) : settings.current(settingName(ns, key), settingValue(now3))
    );
    const text2 = talk.say(open[0] ? settings.changeable(named2) : settings.noneChangeable);
    const keys = talk.say(open[0] && settings.keys(open.map(({ ns, key }) => `${ns} ${key}`)));
    if (talk.terse) return { text: text2, hint: keys };
    return { text: talk.say(text2, keys, settings.namespaces(namespaces.map(({ ns }) => ns))) };
  }
});
var patch = action({
  capabilities: ["settings.patch"],
  args: {
    namespace: string(tool9.namespace),
    patch: record(tool9.patch),
    confirm: CONFIRM
  },
  required: ["namespace", "patch"],
  async run(talk, args) {
    const { ns } = await talk.invoke(
      "settings.patch",
      { namespace: args.namespace, patch: args.patch },
      { agreed: args }
    );
    return { text: talk.say(settings.changed(ns, args.patch)) };
  }
});
var grouped11 = {
  dsh_settings: {
    description: tool9.description,
    by: "action",
    actions: { get: get2, patch },
    listedAs: { patch: string(tool9.patch) }
  }
};
var flat12 = {
  "settings.get": { phrase: tool9.phrases.get, does: get2 },
  "settings.patch": { phrase: tool9.phrases.patch, does: patch }
};

// src/tools/workspaces.ts
var workspaces_exports = {};
__export(workspaces_exports, {
  flat: () => flat13,
  grouped: () => grouped12
});
import { isAbsolute as isAbsolute2 } from "node:path";

// src/messages/replies/workspaces.ts
var tool10 = {
  description: text(
    "DSH 的工作区（项目）。用户说“有哪些项目”“商城项目里有哪些会话”时用。“商城指的是 shop”用 get 加 alias。",
    `DSH's workspaces (projects). Use when the user says "which projects are there?" or "the sessions in shop". "By store I mean shop" is get with alias.`
  ),
  phrases: {
    list: text("有哪些项目", "which projects are there?"),
    get: text("商城项目在哪个目录", "where is the shop project?"),
    create: text("把这个目录加成工作区", "add this folder as a workspace"),
    rename: text("把商城项目改名叫网店", "rename the shop project"),
    delete: text("移除商城这个工作区", "remove the shop workspace"),
    sessions: text("商城项目里有哪些会话", "the sessions in shop")
  },
  title: text("名字", "A title"),
  path: text("已有目录的完整路径", "The full path of an existing folder"),
  alias: text("用户对它的叫法", "The user's own name for it")
};
var workspaces = {
  count: (count) => text(`有 ${count} 个项目。`, `${counted(count, "project")}.`),
  line: (title2, sessions3) => text(`${title2}，${sessions3} 个会话`, `${title2}, ${counted(sessions3, "session")}`),
  about: ({ title: title2, folder, sessions: sessions3, running, waiting: waiting2 }) => text(
    `「${title2}」在 ${folder}，有 ${sessions3} 个会话${running ? `，${running} 个在运行` : ""}${waiting2 ? `，${waiting2} 个在等你` : ""}。`,
    `"${title2}" is in ${folder}, with ${counted(sessions3, "session")}${running ? `, ${running} running` : ""}${waiting2 ? `, ${waiting2} waiting for you` : ""}.`
  ),
  added: (title2) => text(`已加为工作区「${title2}」。`, `Added as the workspace "${title2}".`),
  alreadyThere: (title2) => text(`这个目录已经是工作区「${title2}」了。`, `That folder is already the workspace "${title2}".`),
  renamed: (old, title2) => text(`已把「${old}」改名为「${title2}」。`, `Renamed "${old}" to "${title2}".`),
  removed: (title2) => text(
    `已移除工作区「${title2}」，目录和会话都还在。`,
    `Removed the workspace "${title2}". Its folder and sessions are still there.`
  )
};

// src/tools/workspaces.ts
var id = alsoCalled({ ...WORKSPACE }, ...WORKSPACE_NAMES);
var title = alsoCalled(string(tool10.title), "name", "newtitle", "newname");
var list5 = action({
  capabilities: ["workspaces.list"],
  args: {},
  async run(talk) {
    const all = await talk.invoke("workspaces.list", {});
    if (!all[0]) throw new Failure("noWorkspaces");
    return listed(talk, {
      kind: "workspace",
      lead: workspaces.count(all.length),
      ...among(all),
      idOf: (workspace) => workspace.id,
      lineOf: (workspace, later) => later.terse ? workspace.title : later.say(workspaces.line(workspace.title, later.scope.sessionsIn(workspace.id).length))
    });
  }
});
var get3 = action({
  capabilities: ["workspaces.get"],
  args: { id, alias: string(tool10.alias) },
  async run(talk, args) {
    const workspace = await talk.invoke("workspaces.get", { id: (await findWorkspace(talk, args.id)).id });
    if (args.alias) {
      await learnAlias(talk, args.alias, workspace);
      return { text: "" };
    }
    const rows2 = talk.scope.sessionsIn(workspace.id);
    const waits = isWaiting(talk);
    const running = rows2.filter((row) => row.running && !waits(row)).length;
    const folder = talk.terse ? workspace.path.split(/[\\/]/).filter(Boolean).slice(-2).join("/") : workspace.path;
    const counts = { sessions: rows2.length, running, waiting: rows2.filter(waits).length };
    return { text: talk.say(workspaces.about({ title: workspace.title, folder, ...counts })) };
  }
});
var sessions2 = action({
  capabilities: ["workspaces.sessions"],
  args: { id },
  async run(talk, args) {
    const workspace = await findWorkspace(talk, args.id);
    const { sessions: sessions3 } = await talk.invoke("workspaces.sessions", { id: workspace.id });
    if (!sessions3[0]) return { text: talk.say(listing.noneIn(workspace.title)) };
    return listSessions(talk, sessions3, { lead: listing.count(sessions3.length, workspace.title), workspace });
  }
});
var create2 = action({
  capabilities: ["workspaces.create"],
  args: { path: alsoCalled(string(tool10.path), "cwd", "folder", "directory"), title, confirm: CONFIRM, pin: PIN2 },
  run: creating("workspace", async (talk, args) => {
    const { path: path2 = "" } = args;
    if (!isAbsolute2(unquoted(path2)) && !path2.startsWith("~")) throw new Failure("workspaceNeedsFolder");
    const added = await talk.invoke("workspaces.create", { path: path2, title: args.title }, { agreed: args }).catch((error) => {
      throw talk.terse && isFailure(error, "folderMissing") ? new Failure("workspaceNeedsFolder") : error;
    });
    return { text: talk.say((added.created ? workspaces.added : workspaces.alreadyThere)(added.title)) };
  })
});
var rename4 = action({
  capabilities: ["workspaces.update"],
  args: { id, title },
  required: ["title"],
  async run(talk, args) {
    const old = await findWorkspace(talk, args.id);
    const renamed2 = await talk.invoke("workspaces.update", { id: old.id, title: args.title });
    return { text: talk.say(workspaces.renamed(old.title, renamed2.title)) };
  }
});
var remove2 = action({
  capabilities: ["workspaces.delete"],
  args: { id: alsoCalled({ ...WORKSPACE }, ...WORKSPACE_NAMES, "title", "name"), confirm: CONFIRM },
  async run(talk, args) {
    const workspace = await findWorkspace(talk, args.id);
    await talk.invoke("workspaces.delete", { id: workspace.id }, { agreed: args });
    return { text: talk.say(workspaces.removed(workspace.title)) };
  }
});
var grouped12 = {
  dsh_workspaces: {
    description: tool10.description,
    by: "action",
    actions: { list: list5, get: get3, sessions: sessions2, create: create2, rename: rename4, delete: remove2 }
  }
};
var flat13 = {
  "workspaces.list": { phrase: tool10.phrases.list, does: list5 },
  "workspaces.get": { phrase: tool10.phrases.get, does: get3 },
  "workspaces.create": { phrase: tool10.phrases.create, does: create2 },
  "workspaces.update": { phrase: tool10.phrases.rename, does: rename4 },
  "workspaces.delete": { phrase: tool10.phrases.delete, does: remove2 },
  "workspaces.sessions": { phrase: tool10.phrases.sessions, does: sessions2 }
};

// src/tools/catalogue.ts
var GROUPED = [
  status_exports,
  workspaces_exports,
  sessions_exports,
  progress_exports,
  history_exports,
  say_exports,
  questions_exports,
  files_exports,
  chat_exports,
  models_exports,
  settings_exports,
  docs_exports
].flatMap(({ grouped: grouped13 }) => Object.entries(grouped13)).map(([name, entry]) => ({ name, ...entry }));
var FLAT_ENTRIES = {
  ...flat5,
  ...flat13,
  ...flat4,
  ...flat3,
  ...flat11,
  ...flat,
  ...flat6,
  ...flat2,
  ...flat9,
  ...flat7,
  ...flat10,
  ...flat12,
  ...flat8
};
var FLAT = CAPABILITIES.map(({ id: id2, summary }) => {
  const entry = FLAT_ENTRIES[id2];
  return {
    ...entry,
    name: `dsh_${id2.toLowerCase().replace(".", "_")}`,
    description: flatDescription(summary, entry.phrase)
  };
});

// src/tools/index.ts
var VoiceTools = class {
  #services;
  #host;
  #memory;
  #undos;
  /** By tool mode and language. */
  #lists = /* @__PURE__ */ new Map();
  #starting;
  constructor({ host, claim, ...services }) {
    const sessionNames = new NameIndex();
    this.#services = { ...services, tasks: host.tasks, sessionNames };
    this.#host = host;
    this.#memory = new Memory(services.config.current.homeDir, services.log);
    for (const { id: id2, title: title2 = "" } of host.sessions.list().toReversed()) sessionNames.set(id2, title2);
    this.#undos = [
      host.sessions.onListed((id2, row) => row ? sessionNames.set(id2, row.title ?? "") : sessionNames.delete(id2)),
      host.tasks.onEvent((event) => this.#logFailure(event))
    ];
    if (claim.held) this.#start();
    else void claim.acquired.then(() => this.#start());
  }
  tools(caller) {
    const config = this.#services.config.current;
    const language = languageOf(config, caller);
    const key = `${config.toolMode} ${language}`;
    const tools2 = this.#lists.get(key) ?? (config.toolMode === "flat" ? FLAT : GROUPED).map(
      (tool11) => ({ ...describe3(tool11, language), call: (...call) => this.#call(tool11, ...call) })
    );
    this.#lists.set(key, tools2);
    return tools2;
  }
  async close() {
    for (const undo2 of this.#undos) undo2();
    await this.#memory.close();
  }
  #start() {
    this.#starting = Promise.all([this.#memory.load(), this.#host.ready]).then(async () => {
      await this.#adoptEarlierPrompts();
      this.#starting = void 0;
    });
  }
  /** Release 1.0 kept unheard prompts in the dialogue. As tasks, their answers become news again. */
  async #adoptEarlierPrompts() {
    for (const [caller, dialogue] of this.#memory.all()) {
      const { earlierPrompts } = dialogue.lasting;
      for (const { sessionId, requestId } of earlierPrompts ?? []) {
        await this.#host.tasks.adopt(sessionId, requestId, caller).catch((error) => {
          const why = logs.earlierPromptUnread(causeOf(error));
          this.#services.log.add("warn", why);
          dialogue.failedLate(why);
        });
      }
      if (earlierPrompts) dialogue.remember({ earlierPrompts: void 0 });
    }
  }
  /** A task usually fails long after its call was logged as fine. */
  #logFailure(event) {
    const [owner] = event.task.owners;
    if (event.type !== "failed" || !owner) return;
    const { kind, error, sessionId } = event.result;
    if (kind !== "error" && kind !== "interrupted" && kind !== "blocked") return;
    const [callerKind, ...id2] = owner.split(":");
    const title2 = this.#host.sessions.get(sessionId)?.title;
    this.#services.log.add("error", taskFailed({ kind, error }, title2), {
      device: id2.join(":") || callerKind,
      outcome: "failed"
    });
  }
  async #call(tool11, given, call, quietMs) {
    const toolCall = new ToolCall(this.#services, call, quietMs);
    if (this.#starting && await within(this.#starting, toolCall.timeLeft()) === LATE)
      throw new Failure("toolsStarting");
    return toolCall.answer(tool11, given, this.#memory.of(identityOf(call.caller)));
  }
};

// src/plugin.ts
async function start(ctx, row, later) {
  const owned = (part) => {
    later(() => part.close());
    return part;
  };
  const config = owned(await openSettings({ row, env: process.env }));
  const log = new Log((text2) => config.redact(text2));
  const web = openWeb(ctx, log);
  const { homeDir } = config.current;
  const claim = owned(await claimHome(homeDir));
  if (claim.fault) log.add("warn", logs.homeUnlocked(messageOf(claim.fault)));
  if (!claim.held) log.add("warn", secondDsh);
  const host = owned(openHost(ctx, { log, homeDir, claim, spokenBriefs: () => config.current.spokenBriefs }));
  later(host.onCredentials((stored) => config.addSecrets(secretsInCredentials(stored))));
  const snapshots = owned(openSnapshots({ config, host, log }));
  const search3 = owned(openSearch({ config, host, log }));
  const notices = owned(openNotices({ config, host, log, home: claim }));
  const links = () => localize(transport.status(), config.current.language);
  const invoker = new LocalInvoker(host, config, { web, links, notices, search: search3, snapshots, periodOf });
  const bridge = owned(openBridge({ config, log }));
  const voiceTools = owned(new VoiceTools({ config, host, invoker, notices, claim, log }));
  const toolbox = new Toolbox(config, log, [voiceTools, bridge], notices.speakerCalled);
  const rest = owned(mountRest(web, { config, invoker, log }));
  const problems2 = () => [...claim.held ? [] : [secondDsh], ...rest.problems()];
  const status2 = () => ({
    version: PRODUCT.version,
    problems: [...config.problems(), ...host.problems(), ...transport.problems(), ...notices.problems(), ...problems2()],
    devices: transport.devices(),
    servers: bridge.states()
  });
  const transport = owned(
    openTransport({ config, toolbox, log, web, holdDialling: !claim.held, methods: { "dsh-xiaozhi/status": status2 } })
  );
  if (!claim.held) void claim.acquired.then(() => transport.releaseDialling());
  const parts = { settings: config, transport, toolbox, bridge, host, web, notices, log, problems: problems2 };
  const admin = lazyHandler(async () => (await import("./admin-EC3YAWFX.js")).adminHandler(parts));
  later(web.ownerRoute("/dsh-xiaozhi/admin", admin));
  const announce = () => later(keepAnnounced(config, web.origin, row, log));
  if (claim.held) announce();
  else void claim.acquired.then(announce);
}
export {
  start
};
