import {
  SEARCH
} from "./chunk-A6RONBKX.js";
import {
  MATCH_MARK,
  excerptOf,
  queriesOf
} from "./chunk-KFSOX5UT.js";
import {
  within
} from "./chunk-E4NMC7H5.js";
import {
  causeOf
} from "./chunk-D2JJKB4D.js";
import {
  Serial
} from "./chunk-2LKGFHOE.js";
import "./chunk-6BIL7IQJ.js";
import {
  inSlices
} from "./chunk-5BKEC765.js";
import "./chunk-WSFCRVEQ.js";

// src/search/indexer.ts
import { setTimeout as sleep } from "node:timers/promises";
var PATIENCE_MS = 1500;
var RECHECK_PAUSE_MS = 20;
var NO_VERSION = -1;
var Indexer = class {
  #parts;
  #store;
  /** By session, what `#versionOf` gave when its text was stored. */
  #versions = /* @__PURE__ */ new Map();
  /** By session, the time of its last answer. */
  #answeredAt = /* @__PURE__ */ new Map();
  #lastResult = 0;
  #unreadable = /* @__PURE__ */ new Set();
  /** Sessions whose stored text is missing, known to be old, or to be deleted, the most wanted first. */
  #unread = /* @__PURE__ */ new Set();
  /** Sessions read by this run. Any other may lack an answer that the host no longer remembers, or never saw. */
  #checked = /* @__PURE__ */ new Set();
  #updates = new Serial();
  #loads = new Serial();
  #reading;
  #checking;
  #closed = false;
  constructor(parts, store) {
    this.#parts = parts;
    this.#store = store;
  }
  async find(words, allow, limit) {
    const { config, host } = this.#parts;
    const queries = queriesOf(words);
    if (!queries[0]) return { hits: [], total: 0, complete: true };
    await this.#loadVersions();
    const listed = host.sessions.list();
    const allowed = listed.filter(({ id }) => allow(id));
    for (const { number, sessionId, at } of host.tasks.resultsAfter(this.#lastResult)) {
      this.#answeredAt.set(sessionId, at);
      this.#lastResult = number;
    }
    const idsOfStale = (rows) => rows.filter((row) => this.#isStale(row)).map(({ id }) => id);
    const deleted = [...this.#versions.keys()].filter((id) => !host.sessions.get(id));
    this.#unread = /* @__PURE__ */ new Set([...idsOfStale(allowed), ...this.#unread, ...idsOfStale(listed), ...deleted]);
    this.#reading ??= this.#readUnread().finally(() => {
      this.#reading = void 0;
    });
    await within(this.#reading, PATIENCE_MS);
    const complete = allowed.every(({ id }) => !this.#unread.has(id) && !this.#unreadable.has(id));
    const matching = await this.#store.matching(queries);
    const ids = allowed.filter(({ id }) => matching.has(id)).map(({ id }) => id);
    const passages = await this.#store.passages(ids.slice(0, limit), queries[0]);
    const hits = passages.map((passage, at) => {
      const text = passage.replaceAll(MATCH_MARK, "");
      return { sessionId: ids[at], excerpt: config.redactContent(text) === text ? excerptOf(passage) : "" };
    });
    return { hits, total: ids.length, complete };
  }
  /** Slowly compares the stored text with the logs. Searches need not wait for it. */
  check() {
    this.#checking ??= this.#checkStored().finally(() => {
      this.#checking = void 0;
    });
    return this.#checking;
  }
  close() {
    this.#closed = true;
    return this.#store.close();
  }
  /** A purge of secrets may have dropped sessions, and so may a second DSH on the same home, whose list can differ. */
  #loadVersions() {
    return this.#loads.run(async () => {
      if (await this.#store.changedElsewhere()) this.#versions = await this.#store.versions();
    });
  }
  /** `updatedAt` moves with a prompt, but not with an answer that a reminder or a job brings. */
  #versionOf({ id, updatedAt }) {
    return Math.max(updatedAt, this.#answeredAt.get(id) ?? 0);
  }
  #isStale(row) {
    return row.running || (this.#versions.get(row.id) ?? NO_VERSION) < this.#versionOf(row);
  }
  async #readUnread() {
    for (let [id] = this.#unread; id && !this.#closed; [id] = this.#unread) {
      await this.#update(id);
      this.#unread.delete(id);
    }
  }
  async #checkStored() {
    await this.#reading;
    const unchecked = [...this.#versions.keys()].filter((id) => !this.#checked.has(id));
    for (const id of /* @__PURE__ */ new Set([...this.#unreadable, ...unchecked])) {
      await sleep(RECHECK_PAUSE_MS);
      if (this.#closed) return;
      await this.#update(id);
    }
  }
  /** Updates take turns, so that an older reading of a session never overwrites a newer one. */
  #update(id) {
    return this.#updates.run(async () => {
      const { config, host } = this.#parts;
      this.#checked.add(id);
      const row = host.sessions.get(id);
      if (!row) {
        this.#versions.delete(id);
        return this.#store.delete(id);
      }
      const version = row.running ? NO_VERSION : this.#versionOf(row);
      const messages = await this.#messagesOf(id);
      const texts = [];
      await inSlices(messages ?? [], ({ content }) => texts.push(config.redactContent(content)));
      await this.#store.put(id, messages ? version : NO_VERSION, texts.join("\n"));
      this.#versions.set(id, version);
    });
  }
  /** One log that cannot be read must not end the search of all the others. */
  async #messagesOf(id) {
    try {
      const messages = await this.#parts.host.sessions.messages(id);
      this.#unreadable.delete(id);
      return messages;
    } catch (error) {
      if (!this.#unreadable.has(id)) this.#parts.log.add("warn", SEARCH.sessionUnreadable(id, causeOf(error)));
      this.#unreadable.add(id);
      return void 0;
    }
  }
};
export {
  Indexer
};
