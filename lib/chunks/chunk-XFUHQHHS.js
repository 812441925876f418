import {
  Serial
} from "./chunk-2LKGFHOE.js";
import {
  Failure,
  isFailure,
  systemCode
} from "./chunk-6BIL7IQJ.js";

// src/git/raw-path.ts
import { lstat, readdir } from "node:fs/promises";
import { relative, sep } from "node:path";

// src/core/absent.ts
import { realpath } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
function isAbsent(error) {
  return ["ENOENT", "ENOTDIR", "ELOOP", "ENAMETOOLONG"].includes(systemCode(error));
}
function isDenied(error) {
  return ["EACCES", "EPERM"].includes(systemCode(error));
}
async function ifPresent(reading) {
  try {
    return await reading;
  } catch (error) {
    if (!isAbsent(error)) throw error;
  }
}
async function resolved(path) {
  try {
    return await realpath(path);
  } catch (error) {
    if (!isAbsent(error) && !isDenied(error)) throw error;
    const parent = dirname(path);
    return parent === path ? path : join(await resolved(parent), basename(path));
  }
}

// src/git/raw-path.ts
var decode = (raw) => Buffer.from(raw, "latin1").toString();
var encode = (path) => Buffer.from(path).toString("latin1");
function onDisk(folder, raw) {
  return Buffer.concat([Buffer.from(`${folder}/`), Buffer.from(raw, "latin1")]);
}
function parentOf(raw) {
  return raw.slice(0, Math.max(0, raw.lastIndexOf("/")));
}
function isUnder(entries, raw) {
  for (let path = raw; path; path = parentOf(path)) if (entries.has(path)) return true;
  return false;
}
function rawPathIn(folder, path) {
  return encode(relative(folder, path).replaceAll(sep, "/"));
}
async function hasRealParents(folder, raw) {
  for (let parent = parentOf(raw); parent; parent = parentOf(parent)) {
    if (!(await ifPresent(lstat(onDisk(folder, parent))))?.isDirectory()) return false;
  }
  return true;
}
async function readFolder(folder, raw) {
  return await ifPresent(readdir(onDisk(folder, raw), { encoding: "latin1", withFileTypes: true })) ?? [];
}

// src/git/run.ts
import { spawn } from "node:child_process";
import { once } from "node:events";
import { delimiter, isAbsolute as isAbsolute2, sep as sep3 } from "node:path";
import { setImmediate } from "node:timers/promises";

// src/core/contains.ts
import { isAbsolute, relative as relative2, sep as sep2 } from "node:path";
function contains(folder, path) {
  const way = relative2(folder, path);
  return way !== ".." && !way.startsWith(`..${sep2}`) && !isAbsolute(way);
}

// src/git/run.ts
var TIMEOUT_MS = 6e4;
var MAX_OUTPUT_BYTES = 32 << 20;
var INHERITED = /^(HOME|XDG_CONFIG_HOME|USERPROFILE|HOMEDRIVE|HOMEPATH|SYSTEMROOT|DEVELOPER_DIR|LD_LIBRARY_PATH)$/i;
var spawns = new Serial();
function trustedPath(project) {
  return (process.env.PATH ?? "").split(delimiter).filter((folder) => isAbsolute2(folder) && !contains(project, folder) && !folder.split(sep3).includes("node_modules")).join(delimiter);
}
function collect(stream, onOverflow) {
  const chunks = [];
  let size = 0;
  stream.on("data", (chunk) => {
    size += chunk.length;
    if (size > MAX_OUTPUT_BYTES) onOverflow();
    else chunks.push(chunk);
  });
  return chunks;
}
function gitAt({ project, at = project, signal }, variables) {
  const environment = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name))),
    PATH: trustedPath(project),
    LC_ALL: "C",
    GIT_OPTIONAL_LOCKS: "0",
    ...variables
  };
  return async (args, { input = "", env, tolerate } = {}) => {
    await spawns.run(() => setImmediate());
    const child = spawn("git", ["-C", at, ...args], {
      cwd: process.env.SYSTEMROOT ?? sep3,
      env: { ...environment, ...env },
      windowsHide: true,
      signal
    });
    const [stdout, stderr] = [child.stdout, child.stderr].map((stream) => collect(stream, () => child.kill()));
    child.stdin.on("error", () => {
    }).end(input, "latin1");
    const timer = setTimeout(() => child.kill(), TIMEOUT_MS);
    const [code] = await once(child, "close").catch((error) => {
      throw systemCode(error) === "ENOENT" ? new Failure("gitMissing") : error;
    }).finally(() => clearTimeout(timer));
    if (child.killed) throw new Failure("projectTooLarge");
    if (code === 0 || code === tolerate) return Buffer.concat(stdout ?? []).toString("latin1");
    const complaint = Buffer.concat(stderr ?? []).toString();
    throw new Failure("gitFailed", { detail: complaint.match(/^(?:fatal|error): (.*)/m)?.[1] ?? `exit ${code}` });
  };
}
function privateGit(place, gitDir, variables) {
  return gitAt(place, {
    GIT_DIR: gitDir,
    GIT_WORK_TREE: place.at ?? place.project,
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_ATTR_NOSYSTEM: "1",
    HOME: gitDir,
    XDG_CONFIG_HOME: gitDir,
    ...variables
  });
}
function fields(output) {
  return output.split("\0").slice(0, -1);
}
function terminated(items) {
  return items.length > 0 ? `${items.join("\0")}\0` : "";
}

// src/git/repository.ts
import { copyFile, mkdir, mkdtemp, readdir as readdir2, rm, stat, utimes, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join as join2, resolve } from "node:path";
var HARMLESS = "^core\\.(autocrlf|eol|filemode|symlinks|ignorecase|precomposeunicode|excludesfile)$";
async function findRepository(place) {
  const git = gitAt(place);
  const ask = async (...args) => decode(await git(args, { tolerate: 1 }));
  const at = place.at ?? place.project;
  const folders = ["--show-toplevel", "--absolute-git-dir", "--git-common-dir"];
  try {
    const [found, branch, settings] = await Promise.all([
      ask("rev-parse", ...folders, "--show-object-format", "--quiet", "--verify", "HEAD"),
      git(["symbolic-ref", "--quiet", "HEAD"], { tolerate: 1 }),
      ask("config", "-z", "--get-regexp", HARMLESS)
    ]);
    const [top = "", gitDir = "", commonDir = "", objectFormat = "", commit] = found.split("\n");
    if (!contains(top, at)) return void 0;
    return {
      top: resolve(top),
      gitDir,
      commonDir: resolve(at, commonDir),
      objectFormat,
      head: { commit: commit || void 0, branch: decode(branch).replace(/^refs\/heads\/|\n$/g, "") || void 0 },
      settings: fields(settings).map((entry) => entry.split("\n"))
    };
  } catch (error) {
    if (isFailure(error, "gitFailed") && /^not a git repository|run in a work tree/.test(error.values.detail)) return;
    throw error;
  }
}
async function writeGitDir(gitDir, config) {
  await Promise.all(
    ["objects", "refs", "info"].map((name) => mkdir(join2(gitDir, name), { recursive: true, mode: 448 }))
  );
  await writeFile(join2(gitDir, "config"), config);
  await writeFile(join2(gitDir, "HEAD"), "ref: refs/heads/unused\n");
}
async function copyRegular(from, to) {
  const stats = await ifPresent(stat(from));
  if (!stats?.isFile()) return;
  await copyFile(from, to);
  await utimes(to, stats.atime, stats.mtime);
}
async function copyState({ gitDir, commonDir }, view) {
  const indexes = (await readdir2(gitDir)).filter((name) => name === "index" || name.startsWith("sharedindex."));
  await Promise.all([
    ...indexes.map((name) => copyRegular(join2(gitDir, name), join2(view, name))),
    ...["info/exclude", "info/attributes"].map((name) => copyRegular(join2(commonDir, name), join2(view, name)))
  ]);
}
var scratchFolder = (homeDir) => join2(homeDir, "git-scratch");
async function withView(site, repository, work) {
  await mkdir(scratchFolder(site.homeDir), { recursive: true, mode: 448 });
  const view = await mkdtemp(join2(scratchFolder(site.homeDir), "view-"));
  try {
    const sha256 = repository?.objectFormat === "sha256";
    await writeGitDir(view, sha256 ? "[core]\nrepositoryformatversion=1\n[extensions]\nobjectformat=sha256\n" : "");
    if (repository) await copyState(repository, view);
    const git = privateGit(
      site,
      view,
      repository && { GIT_WORK_TREE: repository.top, GIT_OBJECT_DIRECTORY: join2(repository.commonDir, "objects") }
    );
    const usualIgnores = join2(process.env.XDG_CONFIG_HOME || join2(homedir(), ".config"), "git", "ignore");
    const settings = [["core.excludesfile", usualIgnores], ["core.longpaths"], ...repository?.settings ?? []];
    const flags = settings.flatMap(([key, value = "true"]) => ["-c", `${key}=${value.replace(/^~(?=\/)/, homedir)}`]);
    return await work((args, options) => git([...flags, ...args], options));
  } finally {
    await rm(view, { recursive: true, force: true });
  }
}

export {
  isAbsent,
  isDenied,
  ifPresent,
  resolved,
  contains,
  decode,
  encode,
  onDisk,
  parentOf,
  isUnder,
  rawPathIn,
  hasRealParents,
  readFolder,
  privateGit,
  fields,
  terminated,
  findRepository,
  writeGitDir,
  scratchFolder,
  withView
};
