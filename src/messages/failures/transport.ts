import { text } from '../../core/text.ts'
import { failure } from './kinds.ts'

const DOWN = 'SERVICE_UNAVAILABLE'

/** Why a device's link is down, and what to do. None quotes the address, which holds the token. */
const links = {
  dialAddress: failure(DOWN, () =>
    text(
      '地址或请求头无法使用。地址要以 ws:// 或 wss:// 开头，请求头里不能有换行或中文。',
      'The address or a header cannot be used. The address starts with ws:// or wss://, and headers hold plain ASCII on one line.',
    ),
  ),
  dialRefused: failure(DOWN, () =>
    text(
      '对方拒绝连接，这个端口上没有服务。请确认接入点服务已启动，主机和端口没有写错。',
      'The connection was refused: nothing listens on that port. Check that the access point is running, and its host and port.',
    ),
  ),
  dialUnknownHost: failure(DOWN, () =>
    text(
      '找不到地址里的主机名。请检查拼写、网络和 DNS。',
      'The host name was not found. Check its spelling, the network and DNS.',
    ),
  ),
  dialTls: failure(DOWN, () =>
    text(
      'TLS 握手失败。如果这个服务没有启用 TLS，请把 wss:// 改成 ws://。',
      'The TLS handshake failed. If the server does not use TLS, change wss:// to ws://.',
    ),
  ),
  dialNetwork: failure(DOWN, ({ code }: { code: string }) =>
    text(
      `连不上接入点（${code}）。请检查网络和防火墙，以及地址该用 ws:// 还是 wss://。`,
      `The access point could not be reached (${code}). Check the network, the firewall, and whether it needs ws:// or wss://.`,
    ),
  ),
  dialStatus: failure(DOWN, ({ status }: { status: number }) => {
    if (status >= 500 || status === 429) {
      return text(
        `接入点暂时不可用（HTTP ${status}），会自动重试。自建服务请查看它和反向代理的日志。`,
        `The access point is unavailable (HTTP ${status}) and will be retried. If you host it, read its log and its reverse proxy's.`,
      )
    }
    if (status >= 400) {
      return text(
        `接入点拒绝了请求（HTTP ${status}），多半是路径或令牌不对。请从小智控制台重新复制完整的 MCP 接入点地址。`,
        `The access point refused the request (HTTP ${status}), most likely for a wrong path or token. Copy the whole MCP access point address from the Xiaozhi console again.`,
      )
    }
    return text(
      `这个地址返回的是网页或跳转（HTTP ${status}），不是 WebSocket。请检查路径和 ws://、wss://，反向代理需要转发 Upgrade 请求。`,
      `The address gave a page or a redirect (HTTP ${status}), not a WebSocket. Check the path and ws:// or wss://. A reverse proxy must forward Upgrade requests.`,
    )
  }),
  dialTimeout: failure(DOWN, ({ seconds }: { seconds: number }) =>
    text(
      `接入点 ${seconds} 秒内没有应答。请检查主机、端口、防火墙和代理。`,
      `The access point did not answer within ${seconds} s. Check the host, the port, the firewall and the proxy.`,
    ),
  ),
  dialHandshake: failure(DOWN, () =>
    text(
      '对方的应答不是有效的 WebSocket 握手。请检查端口和路径。',
      'The answer was not a valid WebSocket handshake. Check the port and the path.',
    ),
  ),
  dialCertificate: failure(DOWN, ({ code }: { code: string }) =>
    text(
      `接入点的 TLS 证书不受信任（${code}）。请检查证书的域名和有效期；自签证书请用环境变量 NODE_EXTRA_CA_CERTS 指定后重启。`,
      `The access point's TLS certificate is not trusted (${code}). Check its name and dates. For a self-signed one, set NODE_EXTRA_CA_CERTS and restart.`,
    ),
  ),
  dialProxyKind: failure(DOWN, () =>
    text(
      'HTTPS_PROXY 不是 http:// 或 https:// 代理。请改用 HTTP 代理，或把接入点的主机加入 NO_PROXY。',
      "HTTPS_PROXY is not an http:// or https:// proxy. Use an HTTP proxy, or add the access point's host to NO_PROXY.",
    ),
  ),
  dialProxy: failure(DOWN, ({ detail }: { detail: string }) =>
    text(
      `没能通过 HTTPS_PROXY 指定的代理（${detail}）。请检查代理，或把接入点的主机加入 NO_PROXY。`,
      `The proxy in HTTPS_PROXY did not let the connection through (${detail}). Check it, or add the access point's host to NO_PROXY.`,
    ),
  ),
  linkDuplicate: failure('CONFLICT', ({ first }: { first: string }) =>
    text(
      `这个地址和“${first}”是同一个接入点，所以没有再连一次。请删除其中一台。`,
      `This is the same access point as "${first}", so it is not dialled twice. Remove one of the two.`,
    ),
  ),
  linkHeld: failure('CONFLICT', () =>
    text(
      '同一个主目录下的另一个 DSH 正在连接这台设备，所以这里不连。那个 DSH 退出后，这里会接手。',
      'Another DSH on the same home has this device, so it is not dialled here. This one takes over when the other stops.',
    ),
  ),
  linkSilent: failure(DOWN, () =>
    text(
      '接入点不再回应心跳，已断开并重连。如果经常这样，请检查网络。',
      'The access point stopped answering pings, so the link was dropped and is redialled. If this recurs, check the network.',
    ),
  ),
  linkLost: failure(DOWN, () =>
    text(
      '连接意外中断，会自动重连。如果经常这样，请检查网络，以及代理或路由器的空闲超时。',
      'The link was cut and will be redialled. If this recurs, check the network, and the idle time-out of any proxy or router.',
    ),
  ),
  linkBadFrame: failure(DOWN, ({ reason }: { closeCode: number; reason: string }) =>
    text(
      `接入点发来了无法接受的数据（${reason}），已断开并重连。请检查接入点服务和中间的代理。`,
      `The access point sent data that cannot be accepted (${reason}), so the link is redialled. Check the server and any proxy in between.`,
    ),
  ),
  linkReplaced: failure('CONFLICT', () =>
    text(
      '另一个程序用同一个令牌连上了接入点，这边被替换下线。请停掉那个程序，或把它的工具加到 mcpServers 里。',
      'Another program took over this token and replaced this link. Stop that program, or add its tools under mcpServers.',
    ),
  ),
  linkTokenRefused: failure(DOWN, () =>
    text(
      '接入点不接受这个令牌（关闭码 1008）。请从小智控制台重新复制完整的 MCP 接入点地址。',
      'The access point does not accept the token (close code 1008). Copy the whole MCP access point address from the Xiaozhi console again.',
    ),
  ),
  linkClosed: failure(DOWN, ({ detail }: { detail: string }) =>
    text(
      `接入点关闭了连接（关闭码 ${detail}），会自动重连。如果经常这样，请查看接入点服务的状态和日志。`,
      `The access point closed the link (code ${detail}), and it will be redialled. If this recurs, check the access point and its log.`,
    ),
  ),
  linkNoSuchDevice: failure('NOT_FOUND', () =>
    text(
      '没有这台设备，它可能已被删除。请刷新后再试。',
      'There is no such device; it may have been removed. Refresh and try again.',
    ),
  ),
  linkOnlyTested: failure('FORBIDDEN', () =>
    text(
      '这只是一次连接测试，还没有可用的工具。请先保存这台设备。',
      'This is only a connection test, so there are no tools yet. Save the device first.',
    ),
  ),
}

/** Why a client's HTTP request or upgrade is turned away. */
const requests = {
  mcpNoRoute: failure('NOT_FOUND', () => text('这个路径上没有 MCP 服务。', 'There is no MCP service at this path.')),
  mcpWrongMethod: failure('BAD_REQUEST', ({ path }: { path: string }) =>
    text(
      `Streamable HTTP 请用 POST ${path}，SSE 请用 GET ${path}/sse。`,
      `Use POST ${path} for Streamable HTTP, or GET ${path}/sse for SSE.`,
    ),
  ),
  mcpNotUpgrade: failure('BAD_REQUEST', () =>
    text('这不是 WebSocket 升级请求。', 'This is not a WebSocket upgrade request.'),
  ),
  mcpSocketVersion: failure('BAD_REQUEST', () =>
    text('只支持 WebSocket 第 13 版。', 'Only WebSocket version 13 is supported.'),
  ),
  mcpForeignOrigin: failure('FORBIDDEN', () =>
    text('不接受来自其他网站的请求（Origin）。', 'Requests from the pages of other sites are refused (Origin).'),
  ),
  mcpForeignHost: failure('FORBIDDEN', () =>
    text(
      '这个端口只接受用 localhost 或 127.0.0.1 访问（Host）。',
      'This port answers only as localhost or 127.0.0.1 (Host).',
    ),
  ),
  mcpBadToken: failure('UNAUTHORIZED', () =>
    text(
      '缺少 serverToken 或它不正确。请用 ?token=、x-dsh-xiaozhi-token 或 Authorization: Bearer 提供。',
      'The serverToken is missing or wrong. Send it as ?token=, x-dsh-xiaozhi-token or Authorization: Bearer.',
    ),
  ),
  mcpBadDeviceName: failure('BAD_REQUEST', ({ limit }: { limit: number }) =>
    text(
      `device 最多 ${limit} 个字符，且不能含控制字符。`,
      `device takes up to ${limit} characters, and no control characters.`,
    ),
  ),
  mcpTooManyClients: failure(DOWN, ({ limit }: { limit: number }) =>
    text(
      `连接数已到上限 ${limit} 个。请关闭一些连接后再试。`,
      `The limit of ${limit} connections is reached. Close some and try again.`,
    ),
  ),
  mcpTooLarge: failure('PAYLOAD_TOO_LARGE', ({ mib }: { mib: number }) =>
    text(`请求超过了 ${mib} MiB 的上限。`, `The request is over the ${mib} MiB limit.`),
  ),
  mcpNoStream: failure('NOT_FOUND', () =>
    text(
      '没有这个 SSE 会话，它可能已经断开。请重新连接。',
      'There is no such SSE session; it may have ended. Connect again.',
    ),
  ),
  mcpStreamUnread: failure('CONFLICT', ({ mib }: { mib: number }) =>
    text(
      `事件流里还有超过 ${mib} MiB 的回复没有被读取。请先读取再发送。`,
      `Over ${mib} MiB of replies are unread on the event stream. Read them before you send more.`,
    ),
  ),
  mcpListenerEnded: failure(DOWN, () =>
    text(
      '令牌或监听设置变了，或者服务正在停止，这次请求没有完成。请重新连接。',
      'The token or the listener changed, or the service is stopping, so this request did not finish. Connect again.',
    ),
  ),
}

export const transport = {
  ...links,
  ...requests,
  /** The `reason` of a call's signal when its client cancelled it. A lost connection gives another reason. */
  callCancelled: failure('CONFLICT', () => text('调用方取消了这次调用。', 'The caller cancelled this call.')),
}
