import type { Caller } from './caller.ts'
import type { Group } from './gate.ts'
import type { Text } from './text.ts'

export type Arguments = Record<string, unknown>

export interface Call {
  readonly caller: Caller
  /** Aborts when the connection that asked is gone, or has cancelled the call. */
  readonly signal: AbortSignal
  /** Present when the client asked to hear of progress. */
  readonly onProgress?: (message: string, amount?: { progress: number; total?: number }) => void
}

/** The `result` of an MCP `tools/call`. A bridged server may add fields and other kinds of block. */
export interface CallResult {
  content: { type: string; text?: string; [field: string]: unknown }[]
  isError?: boolean
  /** The text of a failure once more, because Xiaozhi drops the content of an `isError` result. */
  error?: string
  [field: string]: unknown
}

export interface Reply {
  readonly result: CallResult
  /** For the log, when the call went wrong or was refused though its result does not say `isError`. */
  readonly problem?: { readonly outcome: 'refused' | 'failed'; readonly text: Text }
  /** Called once the reply was written to the connection that asked, and never if it could not be. */
  readonly onSent?: () => void
}

/** One entry of an MCP `tools/list`. */
export interface ToolListing {
  readonly name: string
  readonly description?: string
  readonly inputSchema: object
  readonly [field: string]: unknown
}

export interface Tool {
  readonly listing: ToolListing
  /** `some` for a tool with both kinds of action: it stays listed for a reader and refuses each write itself. */
  readonly writes: 'none' | 'some' | 'all'
  /** Set on DSH's tools. */
  readonly group?: Group
  readonly capabilities?: readonly string[]
  /** Set on bridged tools. */
  readonly server?: string
  /** May throw; the toolbox turns that into a result. `quietMs` is how long the caller had been silent. */
  call(args: Arguments, call: Call, quietMs: number): Promise<Reply>
}

export interface ToolSource {
  /** Before the access gate. Returns the same array for as long as nothing in it changes. */
  tools(caller: Caller): readonly Tool[]
  /** Resolves, within a few seconds, once a listing would no longer miss tools that are still starting. */
  settled?(): Promise<void>
  /** Tells of changes that the config does not explain. Returns the undo. */
  onChange?(listener: () => void): () => void
}

/** Xiaozhi's cloud refuses a larger result frame. */
const MAX_FRAME_BYTES = 8192
/** What a result may take of that frame, as JSON. The rest is kept for the JSON-RPC wrapper and the id. */
export const MAX_RESULT_BYTES = MAX_FRAME_BYTES - 256

export function textResult(text: string): CallResult {
  return { content: [{ type: 'text', text }], isError: false }
}

export function errorResult(text: string): CallResult {
  return { content: [{ type: 'text', text }], isError: true, error: text }
}
