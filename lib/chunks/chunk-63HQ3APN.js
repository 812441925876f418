// src/core/caller.ts
function identityOf(caller) {
  return `${caller.kind}:${caller.id}`;
}
function isSpeaker({ kind, voice }) {
  return voice && (kind === "device" || kind === "accepted");
}

export {
  identityOf,
  isSpeaker
};
