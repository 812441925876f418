import {
  decode,
  fields,
  findRepository,
  rawPathIn,
  scratchFolder,
  withView
} from "./chunk-XFUHQHHS.js";
import {
  Failure
} from "./chunk-6BIL7IQJ.js";
import {
  inSlices
} from "./chunk-5BKEC765.js";

// src/git/listing.ts
import { realpath } from "node:fs/promises";
import { join } from "node:path";
var MAX_FILES = 1e5;
function walk(git, homeDir) {
  const args = ["status", "--porcelain", "-z", "--untracked-files=all", "--ignored=matching", "--", "."];
  const env = { GIT_INDEX_FILE: join(scratchFolder(homeDir), "no-index") };
  return git(["-c", "core.precomposeunicode=false", ...args], { env });
}
async function addFolder(site, folder, repository, listing) {
  const at = join(site.project, decode(folder));
  const [found, forced] = await withView(
    { ...site, at },
    repository,
    (git) => Promise.all([
      walk(git, site.homeDir),
      repository ? git(["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"]) : ""
    ])
  );
  const below = repository && at !== repository.top ? `${rawPathIn(repository.top, at)}/` : "";
  const prefix = folder && `${folder}/`;
  const nested = [];
  const ignored = /* @__PURE__ */ new Set();
  await inSlices(fields(found), (entry) => {
    const isFolder = entry.endsWith("/");
    const path = entry.slice("?? ".length + below.length, isFolder ? -1 : void 0);
    if (entry.startsWith("!")) ignored.add(path);
    else (isFolder ? nested : listing.files).push(prefix + path);
  });
  if (ignored.has("")) return addFolder(site, folder, void 0, listing);
  if (listing.files.length + ignored.size > MAX_FILES) throw new Failure("projectTooLarge");
  if (repository) listing.heads.set(folder, repository.head);
  for (const path of ignored) listing.ignored.push(prefix + path);
  await inSlices(fields(forced), (path) => listing.forced.push(prefix + path));
  for (const path of nested) {
    const top = join(site.project, decode(path));
    const inner = await findRepository({ ...site, at: top });
    await addFolder(site, path, inner?.top === top ? inner : void 0, listing);
  }
}
async function listProject(site) {
  const listing = { files: [], ignored: [], forced: [], heads: /* @__PURE__ */ new Map() };
  await addFolder(site, "", await findRepository(site), listing);
  return listing;
}
async function projectFiles(folder, homeDir, signal) {
  const { files } = await listProject({ project: await realpath(folder), homeDir, signal });
  const paths = [];
  await inSlices(files, (path) => paths.push(decode(path)));
  return paths;
}

export {
  listProject,
  projectFiles
};
