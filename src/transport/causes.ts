import type { Text } from '../core/text.ts'
import type { CauseCode } from './status.ts'
import { DIAL_TIMEOUT_MS, type DialFault } from './websocket/dial.ts'
import { CLOSE } from './websocket/frames.ts'
import type { Ending } from './websocket/socket.ts'

/** Why a link is down, in words that say what to do. None of them quotes the address, which holds the token. */
export interface Cause {
  readonly code: CauseCode
  readonly text: Text
}

/** The broker's close reason when a second socket uses a token. Its code is a plain 1000. */
const REPLACED = '新连接替换'
const COPY_AGAIN = {
  zh: '请从小智控制台重新复制完整的 MCP 接入点地址。',
  en: 'Copy the whole MCP access point address from the Xiaozhi console again.',
}

function cause(code: CauseCode, zh: string, en: string): Cause {
  return { code, text: { zh, en } }
}

export function duplicateCause(first: string): Cause {
  return cause(
    'duplicate',
    `这个地址和“${first}”是同一个接入点，所以没有再连一次。请删除其中一台。`,
    `This is the same access point as "${first}", so it is not dialled twice. Remove one of the two.`,
  )
}

export const HELD = cause(
  'held',
  '同一个主目录下的另一个 DSH 正在连接这台设备，所以这里不连。那个 DSH 退出后，这里会接手。',
  'Another DSH on the same home has this device, so it is not dialled here. This one takes over when the other stops.',
)

function networkCause(code: string): Cause {
  if (code === 'ECONNREFUSED') {
    return cause(
      'refused',
      '对方拒绝连接，这个端口上没有服务。请确认接入点服务已启动，主机和端口没有写错。',
      'The connection was refused: nothing listens on that port. Check that the access point is running, and its host and port.',
    )
  }
  if (code === 'ENOTFOUND' || code === 'EAI_AGAIN') {
    return cause(
      'dns',
      '找不到地址里的主机名。请检查拼写、网络和 DNS。',
      'The host name was not found. Check its spelling, the network and DNS.',
    )
  }
  if (code === 'EPROTO' || code.startsWith('ERR_SSL_')) {
    return cause(
      'tls',
      'TLS 握手失败。如果这个服务没有启用 TLS，请把 wss:// 改成 ws://。',
      'The TLS handshake failed. If the server does not use TLS, change wss:// to ws://.',
    )
  }
  if (code.startsWith('HPE_')) return dialCause({ kind: 'handshake' })
  return cause(
    'network',
    `连不上接入点（${code}）。请检查网络和防火墙，以及地址该用 ws:// 还是 wss://。`,
    `The access point could not be reached (${code}). Check the network, the firewall, and whether it needs ws:// or wss://.`,
  )
}

function httpCause(status: number): Cause {
  if (status >= 500 || status === 429) {
    return cause(
      'http',
      `接入点暂时不可用（HTTP ${status}），会自动重试。自建服务请查看它和反向代理的日志。`,
      `The access point is unavailable (HTTP ${status}) and will be retried. If you host it, read its log and its reverse proxy's.`,
    )
  }
  if (status >= 400) {
    return cause(
      'http',
      `接入点拒绝了请求（HTTP ${status}），多半是路径或令牌不对。${COPY_AGAIN.zh}`,
      `The access point refused the request (HTTP ${status}), most likely for a wrong path or token. ${COPY_AGAIN.en}`,
    )
  }
  return cause(
    'http',
    `这个地址返回的是网页或跳转（HTTP ${status}），不是 WebSocket。请检查路径和 ws://、wss://，反向代理需要转发 Upgrade 请求。`,
    `The address gave a page or a redirect (HTTP ${status}), not a WebSocket. Check the path and ws:// or wss://. A reverse proxy must forward Upgrade requests.`,
  )
}

export function dialCause(fault: DialFault): Cause {
  switch (fault.kind) {
    case 'network':
      return networkCause(fault.code)
    case 'http':
      return httpCause(fault.status)
    case 'address':
      return cause(
        'address',
        '地址或请求头无法使用。地址要以 ws:// 或 wss:// 开头，请求头里不能有换行或中文。',
        'The address or a header cannot be used. The address starts with ws:// or wss://, and headers hold plain ASCII on one line.',
      )
    case 'timeout':
      return cause(
        'timeout',
        `接入点 ${DIAL_TIMEOUT_MS / 1000} 秒内没有应答。请检查主机、端口、防火墙和代理。`,
        `The access point did not answer within ${DIAL_TIMEOUT_MS / 1000} s. Check the host, the port, the firewall and the proxy.`,
      )
    case 'handshake':
      return cause(
        'protocol',
        '对方的应答不是有效的 WebSocket 握手。请检查端口和路径。',
        'The answer was not a valid WebSocket handshake. Check the port and the path.',
      )
    case 'certificate':
      return cause(
        'certificate',
        `接入点的 TLS 证书不受信任（${fault.code}）。请检查证书的域名和有效期；自签证书请用环境变量 NODE_EXTRA_CA_CERTS 指定后重启。`,
        `The access point's TLS certificate is not trusted (${fault.code}). Check its name and dates. For a self-signed one, set NODE_EXTRA_CA_CERTS and restart.`,
      )
    case 'proxy-address':
      return cause(
        'proxy',
        'HTTPS_PROXY 不是 http:// 或 https:// 代理。请改用 HTTP 代理，或把接入点的主机加入 NO_PROXY。',
        "HTTPS_PROXY is not an http:// or https:// proxy. Use an HTTP proxy, or add the access point's host to NO_PROXY.",
      )
    case 'proxy-network':
    case 'proxy-http': {
      const detail = 'status' in fault ? `HTTP ${fault.status}` : fault.code
      return cause(
        'proxy',
        `没能通过 HTTPS_PROXY 指定的代理（${detail}）。请检查代理，或把接入点的主机加入 NO_PROXY。`,
        `The proxy in HTTPS_PROXY did not let the connection through (${detail}). Check it, or add the access point's host to NO_PROXY.`,
      )
    }
  }
}

/** `scrub` takes secrets out of the reason, which the peer wrote. */
export function endingCause({ by, code, reason }: Ending, scrub: (text: string) => string): Cause {
  if (by === 'silence') {
    return cause(
      'silent',
      '接入点不再回应心跳，已断开并重连。如果经常这样，请检查网络。',
      'The access point stopped answering pings, so the link was dropped and is redialled. If this recurs, check the network.',
    )
  }
  if (by === 'lost') {
    return cause(
      'lost',
      '连接意外中断，会自动重连。如果经常这样，请检查网络，以及代理或路由器的空闲超时。',
      'The link was cut and will be redialled. If this recurs, check the network, and the idle time-out of any proxy or router.',
    )
  }
  if (by === 'fault') {
    return cause(
      'protocol',
      `接入点发来了无法接受的数据（${reason}），已断开并重连。请检查接入点服务和中间的代理。`,
      `The access point sent data that cannot be accepted (${reason}), so the link is redialled. Check the server and any proxy in between.`,
    )
  }
  if (reason.includes(REPLACED)) {
    return cause(
      'replaced',
      '另一个程序用同一个令牌连上了接入点，这边被替换下线。请停掉那个程序，或把它的工具加到 mcpServers 里。',
      'Another program took over this token and replaced this link. Stop that program, or add its tools under mcpServers.',
    )
  }
  if (code === CLOSE.policy) {
    return cause(
      'token',
      `接入点不接受这个令牌（关闭码 1008）。${COPY_AGAIN.zh}`,
      `The access point does not accept the token (close code 1008). ${COPY_AGAIN.en}`,
    )
  }
  const detail = reason ? `${code} ${scrub(reason)}` : code
  return cause(
    'closed',
    `接入点关闭了连接（关闭码 ${detail}），会自动重连。如果经常这样，请查看接入点服务的状态和日志。`,
    `The access point closed the link (code ${detail}), and it will be redialled. If this recurs, check the access point and its log.`,
  )
}
