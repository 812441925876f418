// One tool of a bridged server, as a speaker gets it and as an editor does.
import type { LiveConfig } from '../config/index.ts'
import { Failure, isFailure, messageOf } from '../core/failure.ts'
import { languageOf } from '../core/gate.ts'
import { type Language, type Text, verbatim } from '../core/text.ts'
import { type Arguments, errorResult, type Reply, type Tool, type ToolListing, textResult } from '../core/tool.ts'
import type { Fields } from '../core/values.ts'
import { bridged } from '../messages/bridge.ts'
import { causeOf } from '../messages/failures/index.ts'
import type { RequestOptions } from './client.ts'
import type { LateCalls } from './late-calls.ts'
import { resultText, speakable, wholeResult } from './results.ts'
import { argumentReader, speakerSchema, withoutHeaderMarks } from './schema.ts'

export interface BridgedTool {
  readonly server: string
  /** As the server gave it. */
  readonly listing: ToolListing
  readonly exposedName: string
  readonly readOnly: boolean
  readonly config: LiveConfig
  readonly run: (args: Arguments, options: RequestOptions) => Promise<Fields>
}

/** The names that an ASCII name no longer shows go in front, so that a model still finds the tool by them. */
function describe({ server, listing, config }: BridgedTool, words: string | undefined): string | undefined {
  const chinese = [server, listing.name].filter(name => /[^ -~]/.test(name))
  const description = chinese.length > 0 ? `[${chinese.join(' ')}] ${words ?? ''}`.trim() : words
  return description && config.redactContent(description)
}

function problemOf({ server, listing }: BridgedTool, cause: Text, error?: unknown): Required<Reply>['problem'] {
  const outcome = isFailure(error, 'serverCallAbandoned') ? 'refused' : 'failed'
  return { outcome, text: bridged.callFailed(server, listing.name, cause) }
}

function reasonIn(result: Fields, language: Language): Text {
  const words = resultText(result, language)
  return words ? verbatim(words) : bridged.noReason
}

/** Never rejects. A failure is an ordinary result, because after an `isError` Xiaozhi gives its model no further turn. */
async function runForSpeaker(
  tool: BridgedTool,
  args: Arguments,
  options: RequestOptions,
  language: Language,
): Promise<Reply> {
  const { config } = tool
  const failed = (cause: Text, error?: unknown): Reply => {
    const problem = problemOf(tool, cause, error)
    return { result: textResult(speakable(problem.text[language], language, text => config.redact(text))), problem }
  }
  let result: Fields | undefined
  try {
    result = await tool.run(args, options)
    if (result.isError) return failed(reasonIn(result, language))
    const words = resultText(result, language) || bridged.noContent[language]
    return { result: textResult(speakable(words, language, text => config.redactContent(text))) }
  } catch (error) {
    return failed(causeOf(result ? new Failure('serverResultUnreadable', { cause: messageOf(error) }) : error), error)
  }
}

/** The command prints what a speaker would hear, and needs the flag for its exit code. */
function withErrorFlag(reply: Reply): Reply {
  return reply.problem ? { ...reply, result: { ...reply.result, isError: true } } : reply
}

export function speakerTool(tool: BridgedTool, late: LateCalls): Tool {
  const { server, listing, exposedName, readOnly, config } = tool
  const inputSchema = withoutHeaderMarks(speakerSchema(listing.inputSchema))
  const readArguments = argumentReader(inputSchema)
  const description = describe(tool, listing.description || String(listing.title ?? listing.name))
  return {
    listing: { name: exposedName, description, inputSchema },
    writes: readOnly ? 'none' : 'all',
    server,
    call(given, call) {
      const args = readArguments(given)
      const language = languageOf(config.current, call.caller)
      // A speaker whose socket drops may come back for the result.
      const options = { signal: call.signal, onProgress: call.onProgress, outlivesCaller: true }
      const asked = { tool: exposedName, args, call, language, withinMs: config.current.replyWithinMs }
      const reply = late.reply(asked, () => runForSpeaker(tool, args, options, language))
      return call.caller.kind === 'cli' ? reply.then(withErrorFlag) : reply
    },
  }
}

/** For `?voice=0`: the schema, the arguments and the result pass as they are. */
export function wholeTool(tool: BridgedTool): Tool {
  const { server, listing, exposedName, readOnly, config } = tool
  const inputSchema = withoutHeaderMarks(listing.inputSchema as Fields)
  return {
    listing: { ...listing, name: exposedName, description: describe(tool, listing.description), inputSchema },
    writes: readOnly ? 'none' : 'all',
    server,
    async call(args, { caller, signal, onProgress }) {
      const language = languageOf(config.current, caller)
      try {
        const result = await tool.run(args, { signal, onProgress })
        if (!result.isError) return { result: wholeResult(result, text => config.redactContent(text)) }
        const problem = problemOf(tool, reasonIn(result, language))
        return { result: wholeResult(result, text => config.redact(text)), problem }
      } catch (error) {
        const problem = problemOf(tool, causeOf(error), error)
        return { result: errorResult(config.redact(problem.text[language])), problem }
      }
    },
  }
}
