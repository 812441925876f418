import {
  text
} from "./chunk-D2JJKB4D.js";

// src/messages/search.ts
var SEARCH = {
  indexFailed: (cause) => text(
    `会话内容的搜索索引出错了（${cause}），下次搜索时会重新打开，损坏了就重建。会话本身不受影响。`,
    `The index for searching sessions failed (${cause}). The next search reopens it, or rebuilds it if it is damaged. No session is affected.`
  ),
  sessionUnreadable: (sessionId, cause) => text(
    `读不了会话 ${sessionId} 的记录，搜索不到它的内容：${cause.zh}`,
    `The log of session ${sessionId} cannot be read, so searches miss its content: ${cause.en}`
  )
};

export {
  SEARCH
};
