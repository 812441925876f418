window.__ModuleLoader__.load({id:"dsh-xiaozhi",factory:require=>{var module={exports:{}};
"use strict";var ot=Object.defineProperty;var Oo=Object.getOwnPropertyDescriptor;var Do=Object.getOwnPropertyNames;var Eo=Object.prototype.hasOwnProperty;var Bo=(e,t)=>{for(var o in t)ot(e,o,{get:t[o],enumerable:!0})},Lo=(e,t,o,r)=>{if(t&&typeof t=="object"||typeof t=="function")for(let n of Do(t))!Eo.call(e,n)&&n!==o&&ot(e,n,{get:()=>t[n],enumerable:!(r=Oo(t,n))||r.enumerable});return e};var Mo=e=>Lo(ot({},"__esModule",{value:!0}),e);var xr={};Bo(xr,{apply:()=>hr,inject:()=>gr});module.exports=Mo(xr);var pt={language:"en",title:"Xiaozhi",intro:"Put DSH to work by talking to a Xiaozhi speaker.","tab.status":"Status","tab.config":"Setup","tab.tools":"Tools","tab.capabilities":"Capabilities","tab.logs":"Log",loading:"Loading…",unreachable:"DSH cannot be reached, so what is shown may be out of date. Check that it is running. This page keeps trying.",signedOut:"The DSH login has expired. Open the link that DSH printed when it started.",foreignHost:"These settings cannot be managed from this address. On the computer that runs DSH, open the address that it printed when it started.",retry:"Retry",refresh:"Refresh",cancel:"Cancel",confirm:"Confirm",dismiss:"Dismiss",next:"Next",copy:"Copy",copied:"Copied",copyByHand:"The browser does not allow copying. Copy this by hand:",delete:"Delete",remove:"Remove",pause:"Pause",resume:"Resume",name:"Name",value:"Value",off:"off",needed:"required",seconds:"{n} s",minutes:"{n} min",hours:"{n} h",days:"{n} days",devices:"Devices",servers:"Other MCP servers","overall.off":"Turned off","overall.empty":"No device yet","overall.listening":"Waiting for connections","overall.partly":"{online} of {total} devices online","mode.endpoint":"Dials access points (endpoint)","mode.server":"Only accepts connections (server)","link.disabled":"Paused","link.connecting":"Connecting","link.waiting":"Waiting for Xiaozhi","link.connected":"Connected","link.disconnected":"Disconnected","server.disabled":"Paused","server.starting":"Starting","server.ready":"Running","server.failed":"Failed",test:"Test connection","test.saveFirst":"Save the edited address before testing it.","test.noHeaders":"An unsaved address is tested without headers.",testOne:"Test",testing:"Testing…",reconnect:"Reconnect",reconnectAll:"Reconnect all","step.socket":"Socket:","step.handshake":"Handshake:","step.tools":"Tools:",uptime:"Up {time}",reconnects:"Reconnects: {n}",restarts:"Restarts: {n}",uses:"Calls: {n}",toolsOn:"Tools on: {on} of {total}",lastCall:"Last call: {tool}, {ago} ago",noCalls:"No calls yet",lastError:"Failed {ago} ago: {error}",retryIn:"Next try in {time}.",wakeIt:"The link is fine. Xiaozhi fetches the tools when you wake the speaker.",sayThis:"Try saying: “DSH 有什么进展？” (any news from DSH?)","notDialled.off":"No device is dialled while the plugin is off. Turn on “Enabled” in Setup.","notDialled.server":"No device is dialled in this mode. To dial them, set the mode to “Dial access points” in Setup.","status.offer":"Offered to Xiaozhi","status.counts":"Tools: {tools}. Capabilities: {open} of {total}.","status.clients":"Accepted clients","status.noClients":"None right now. A self-hosted Xiaozhi server or Cursor can connect in; Setup has ready-made config.","status.staleTools":"Tools changed: start a new conversation","status.addresses":"Addresses","status.addressesHint":"MCP needs the token and REST the key. Copy them in Setup.","status.docs":"API docs","status.file":"Settings file","first.title":"Connect a speaker in three steps","first.copy":"Copy the address in the Xiaozhi console","first.copyHint":"Sign in to xiaozhi.me or your own console, and find “MCP 接入点” (MCP access point) in the agent’s role settings.","first.paste":"Paste the access point address here","first.talk":"Wake the speaker and talk","first.talkHint":"For example: “让 DSH 跑一遍测试” (have DSH run the tests). With no speaker at hand, try the tools in the Tools tab.",addDevice:"Add device",newDevice:"Speaker {n}",address:"Access point address","address.help":"Paste it as it is. Quotes, line breaks and export MCP_ENDPOINT= do no harm.","address.masked":"*** stands for the saved token, which is kept. For another host, paste the whole new address.","address.understood":"Will dial {url}","limit.allWorkspaces":"All workspaces","limit.allServers":"All servers","limit.noServers":"None","limit.some":"Only those ticked","limit.none":"With none ticked, this device gets none.","limit.gone":"{id} (no longer exists)","config.devicesHint":"A device is one MCP access point, however many speakers use it.","config.basic":"Basics","config.groups":"Groups","config.groupsHint":"A group that is off is refused by voice and over REST.","config.serversHint":"Their tools reach devices beside DSH’s own. Switch single tools in the Tools tab.","config.advanced":"Advanced","config.more":"More options",overridden:"Overridden",resetOne:"Reset",unsaved:"Unsaved",unset:"Not set",onePerLine:"One per line",range:"Enter a number from {min} to {max}.",wholeRange:"Enter a whole number from {min} to {max}.","pair.name":"Name {n}","pair.value":"Value {n}","pair.add":"Add entry","pair.repeated":"{name} is here more than once, and only the last is saved.",addServer:"Add server",serverName:"Name of the server",serverNameHint:"Its tools will be called name__tool.",serverTaken:"A server of this name exists already.",transport:"Kind","transport.stdio":"Local command (stdio)","transport.http":"Streamable HTTP","transport.sse":"SSE","import.open":"Paste a config","import.label":"Config to import","import.hint":"Takes xiaozhi.config.json, mcp_config.json or any mcpServers block. Importing saves at once and starts its commands.","import.run":"Import","import.added":"Imported: {names}","import.nothing":"Nothing new was imported.",incoming:"Let other programs connect",incomingHint:"Not needed for devices that have an access point address.","secret.serverToken":"MCP token","secret.apiKey":"REST key",regenerate:"Regenerate",regenerateQuestion:"The old one stops working at once, and every program that uses it will need the new one. Go on?",regenerated:"Regenerated. Copy it to the programs that use it.","snippet.socket":"Self-hosted Xiaozhi server (WebSocket)","snippet.socketHint":"Put this in data/.config.yaml of xiaozhi-esp32-server and restart it. Copying fills in the token.","snippet.http":"Self-hosted Xiaozhi server (HTTP)","snippet.httpHint":"Use this one with the web console: put it in data/.mcp_server_settings.json and restart the server. Copying fills in the token.","snippet.cursor":"Cursor","snippet.cursorHint":"Put this in ~/.cursor/mcp.json. Copying fills in the token.","snippet.address":"Address that it can reach","snippet.loopback":"Only this computer can reach this address. For a server on another machine or in a container, first set “MCP port” under Advanced.","snippet.closed":"Connections are not accepted now. Once they are, ready-made config appears here.",save:"Save and reload",saved:"Saved and applied.",seeWarnings:"See the warnings at the top of the page.",notSaved:"Not saved. {field}: {error}",discard:"Discard changes",stale:"The settings were just changed elsewhere. Merge first, which keeps both sets of changes.",staleRefused:"Not saved: the settings were changed elsewhere. Your edits are still here. Merge, then save again.",merge:"Merge",resetAll:"Restore defaults",resetQuestion:"This clears every saved setting, devices and servers included, and leaves a backup. Go on?",resetDone:"Defaults restored.",resetWithBackup:"Defaults restored. The old settings are in {file}","writes.none":"Reads","writes.some":"Reads and writes","writes.all":"Writes","tools.count":"Tools: {n}","tools.bytes":"Bytes: {n}","tools.advised":"{n} at most advised","tools.coverage":"They cover {n} of {total} capabilities.","tools.tooMany":"With more than {n} tools Xiaozhi may pick the wrong one, and some consoles hang.","tools.useGrouped":"Set the tool mode to grouped in Setup.","tools.trim":"Switch off groups and tools that you do not need.","tools.tooLarge":"The list is large and may pass the limit of Xiaozhi’s cloud.","tools.viewer":"Show the list for","tools.viewerHint":"A trial always has the access of incoming callers.","tools.console":"This page and clients","tools.tryHint":"Open a tool to try it and see what the speaker would be told. No hardware is needed. Xiaozhi gets descriptions and replies in Chinese.","tools.switchHint":"A switch applies at once.","tools.none":"No tool is on offer. In Setup, check the main switch, the groups and whether the device is paused.","tools.noneListed":"This server has listed no tools.","tools.notOffered":"This tool is off or not in this list, so it cannot be tried.","tools.covers":"Covers: {ids}","tools.run":"Try it","tools.running":"Running…","tools.realWrites":"Writes really happen.","tools.told":"Xiaozhi would be told ({n} characters, {time}):","tools.failed":"The call failed ({time}):","capabilities.intro":"Voice tools and REST both rest on these {n} capabilities. Paths are relative to {base}.","logs.follow":"Refresh every 5 s","logs.report":"Copy diagnostic report","logs.level":"Level","logs.allLevels":"All levels","logs.source":"Source","logs.allSources":"All sources","logs.search":"Search tools and text","logs.empty":"Nothing yet. Connections and tool calls are recorded here.","logs.noMatch":"No entry matches.","logs.plot":"Recent call times ({n}, log scale): median {median}, slowest {slowest}","level.info":"Info","level.warn":"Warning","level.error":"Error","outcome.ok":"OK","outcome.refused":"Refused","outcome.failed":"Failed","caller.console":"This page","caller.accepted":"Accepted client","caller.rest":"REST","caller.cli":"Command line"};var dt={language:"zh",title:"小智接入",intro:"对着小智音箱说话，就能让 DSH 干活。","tab.status":"状态","tab.config":"接入配置","tab.tools":"工具清单","tab.capabilities":"能力清单","tab.logs":"日志",loading:"正在加载…",unreachable:"连不上 DSH，显示的内容可能已过时。请确认 DSH 还在运行；本页会自动重试。",signedOut:"DSH 的登录已失效。请用 DSH 启动时打印的链接重新打开页面。",foreignHost:"这个页面不能从当前地址管理。请在运行 DSH 的电脑上，用它启动时打印的地址打开。",retry:"重试",refresh:"刷新",cancel:"取消",confirm:"确定",dismiss:"收起",next:"下一步",copy:"复制",copied:"已复制",copyByHand:"浏览器不允许自动复制，请手动复制：",delete:"删除",remove:"移除",pause:"暂停",resume:"恢复",name:"名称",value:"值",off:"已关闭",needed:"必填",seconds:"{n} 秒",minutes:"{n} 分钟",hours:"{n} 小时",days:"{n} 天",devices:"设备",servers:"其他 MCP 服务","overall.off":"已停用","overall.empty":"还没有设备","overall.listening":"等待连入","overall.partly":"{total} 台设备中 {online} 台在线","mode.endpoint":"连接接入点（endpoint）","mode.server":"只接受连入（server）","link.disabled":"已暂停","link.connecting":"连接中","link.waiting":"等待小智","link.connected":"已连接","link.disconnected":"已断开","server.disabled":"已暂停","server.starting":"启动中","server.ready":"运行中","server.failed":"出错",test:"测试连接","test.saveFirst":"保存后才能测试改过的地址。","test.noHeaders":"未保存的地址测试时不带请求头。",testOne:"测试",testing:"测试中…",reconnect:"重连",reconnectAll:"全部重连","step.socket":"连接：","step.handshake":"握手：","step.tools":"工具：",uptime:"在线 {time}",reconnects:"重连 {n} 次",restarts:"重启 {n} 次",uses:"调用 {n} 次",toolsOn:"已开启 {on}/{total} 个工具",lastCall:"最近调用 {tool}，{ago}前",noCalls:"还没有调用",lastError:"{ago}前出过错：{error}",retryIn:"{time}后重试。",wakeIt:"线路正常。唤醒音箱说一句话，小智才会来取工具。",sayThis:"可以对音箱说：“DSH 有什么进展？”","notDialled.off":"插件已停用，不会连接设备。要连接，请在“接入配置”里打开“启用”。","notDialled.server":"现在只接受连入，不会连接设备。要连接，请在“接入配置”里把连接方式设为“连接接入点”。","status.offer":"提供给小智","status.counts":"{tools} 个工具，{open}/{total} 项能力","status.clients":"连入的客户端","status.noClients":"现在没有。自建的小智服务和 Cursor 可以主动连入，现成的配置在“接入配置”里。","status.staleTools":"工具已变，请开始新对话","status.addresses":"地址","status.addressesHint":"MCP 和 REST 需要令牌或密钥，可在“接入配置”里复制。","status.docs":"接口文档","status.file":"设置文件","first.title":"三步接入音箱","first.copy":"在小智控制台复制地址","first.copyHint":"登录 xiaozhi.me 或自建的智控台，在智能体的“配置角色”里找到“MCP 接入点”。","first.paste":"把接入点地址粘贴到这里","first.talk":"唤醒音箱，开始说话","first.talkHint":"例如：“让 DSH 跑一遍测试”。还没有音箱，可以先在“工具清单”里试用。",addDevice:"添加设备",newDevice:"音箱 {n}",address:"接入点地址","address.help":"整段粘贴即可，带着引号、换行或 export MCP_ENDPOINT= 也没关系。","address.masked":"*** 代表已保存的令牌，不改就会保留。换主机时请粘贴完整的新地址。","address.understood":"将连接 {url}","limit.allWorkspaces":"全部工作区","limit.allServers":"全部服务","limit.noServers":"不提供","limit.some":"仅限勾选的","limit.none":"一个都没勾选，这台设备就一个都用不了。","limit.gone":"{id}（已不存在）","config.devicesHint":"一台设备就是一个 MCP 接入点，可以供多个音箱共用。","config.basic":"基本设置","config.groups":"功能组","config.groupsHint":"关闭的组，语音和 REST 都不能用。","config.serversHint":"它们的工具会和 DSH 的一起提供给设备。单个工具在“工具清单”里开关。","config.advanced":"高级设置","config.more":"更多选项",overridden:"已覆盖",resetOne:"重置",unsaved:"未保存",unset:"未设置",onePerLine:"每行一个",range:"请填 {min} 到 {max} 之间的数。",wholeRange:"请填 {min} 到 {max} 之间的整数。","pair.name":"第 {n} 项的名称","pair.value":"第 {n} 项的值","pair.add":"添加一项","pair.repeated":"{name} 出现了不止一次，只会保存最后一个。",addServer:"添加服务",serverName:"服务名",serverNameHint:"它的工具会叫“服务名__工具名”。",serverTaken:"已经有同名的服务了。",transport:"类型","transport.stdio":"本机命令（stdio）","transport.http":"Streamable HTTP","transport.sse":"SSE","import.open":"粘贴配置导入","import.label":"要导入的配置","import.hint":"支持 xiaozhi.config.json、mcp_config.json 和常见的 mcpServers 配置。导入后立即保存，并启动其中的命令。","import.run":"导入","import.added":"已导入：{names}","import.nothing":"没有导入新的内容。",incoming:"让其他程序连入",incomingHint:"只用接入点地址的话，这里不用管。","secret.serverToken":"MCP 令牌","secret.apiKey":"REST 密钥",regenerate:"重新生成",regenerateQuestion:"旧的会立即失效，正在用它的程序都要换成新的。确定吗？",regenerated:"已重新生成。请复制给要用它的程序。","snippet.socket":"自建小智服务（WebSocket）","snippet.socketHint":"写进 xiaozhi-esp32-server 的 data/.config.yaml，然后重启它。复制时会填入令牌。","snippet.http":"自建小智服务（HTTP）","snippet.httpHint":"用了智控台就选这种：写进 data/.mcp_server_settings.json，然后重启服务。复制时会填入令牌。","snippet.cursor":"Cursor","snippet.cursorHint":"写进 ~/.cursor/mcp.json。复制时会填入令牌。","snippet.address":"对方能访问到的地址","snippet.loopback":"这个地址只有本机能连。小智服务在别的机器或容器里时，请先在高级设置里填“MCP 独立端口”。","snippet.closed":"现在不接受连入。启用之后，这里会有现成的配置。",save:"保存并重载",saved:"已保存并生效。",seeWarnings:"请留意页面顶部的提示。",notSaved:"没有保存。{field}：{error}",discard:"放弃修改",stale:"设置刚在别处改过。请先合并，两边的修改都会保留。",staleRefused:"没有保存：设置已在别处改过。你的修改还在，合并后再保存即可。",merge:"合并",resetAll:"恢复默认",resetQuestion:"这会清除保存过的全部设置，包括设备和 MCP 服务，并留下一份备份。确定吗？",resetDone:"已恢复默认。",resetWithBackup:"已恢复默认。原来的设置备份在 {file}","writes.none":"只读","writes.some":"读写","writes.all":"写入","tools.count":"{n} 个工具","tools.bytes":"{n} 字节","tools.advised":"建议不超过 {n}","tools.coverage":"覆盖 {n}/{total} 项能力。","tools.tooMany":"工具超过 {n} 个，小智可能选错工具，有的智控台还会卡住。","tools.useGrouped":"请在“接入配置”里把工具形式改为分组。","tools.trim":"请关掉用不到的功能组和工具。","tools.tooLarge":"清单偏大，可能超过小智云端的上限。","tools.viewer":"查看谁的清单","tools.viewerHint":"试用总是按“连入方的权限”执行。","tools.console":"本页和连入方","tools.tryHint":"展开一个工具就能试用，看看音箱会听到什么，不需要硬件。","tools.switchHint":"开关立即生效。","tools.none":"没有可用的工具。请在“接入配置”里检查启用开关、功能组和设备是否暂停。","tools.noneListed":"这个服务还没有列出工具。","tools.notOffered":"这个工具已关闭，或不在这份清单里，所以不能试用。","tools.covers":"覆盖：{ids}","tools.run":"试一试","tools.running":"执行中…","tools.realWrites":"写操作会真的执行。","tools.told":"小智会收到（{n} 字，{time}）：","tools.failed":"调用失败（{time}）：","capabilities.intro":"共 {n} 项能力，语音工具和 REST 接口都建立在它们之上。路径相对于 {base}。","logs.follow":"每 5 秒刷新","logs.report":"复制诊断报告","logs.level":"级别","logs.allLevels":"全部级别","logs.source":"来源","logs.allSources":"全部来源","logs.search":"搜索工具或内容","logs.empty":"还没有日志。连接和工具调用会记在这里。","logs.noMatch":"没有符合条件的日志。","logs.plot":"最近 {n} 次调用的耗时（对数刻度）：中位数 {median}，最长 {slowest}","level.info":"信息","level.warn":"警告","level.error":"错误","outcome.ok":"成功","outcome.refused":"已拒绝","outcome.failed":"失败","caller.console":"本页试用","caller.accepted":"连入的客户端","caller.rest":"REST","caller.cli":"命令行"};var et=require("react");var Fo="/dsh-xiaozhi/admin";function mt(e,t){async function o(s,i,c){let a=await fetch(Fo+i,{method:s,headers:{"x-dsh-xiaozhi-admin":"1","accept-language":e,"content-type":"application/json"},body:JSON.stringify(c),signal:s==="GET"?AbortSignal.timeout(1e4):void 0}).catch(()=>{}),l=await a?.json().catch(()=>{});if(l?.ok)return l.data;throw a?.status===401?new Error(t("signedOut")):l?.ok===!1&&l.code==="FORBIDDEN_HOST"?new Error(t("foreignHost")):new Error(l?.error??t("unreachable"))}let r=s=>o("GET",s),n=(s,i={})=>o("POST",s,i);return{status:()=>r("/status"),form:()=>r("/form"),workspaces:()=>r("/workspaces"),tools:s=>r(`/tools?${new URLSearchParams({device:s})}`),capabilities:()=>r("/capabilities"),logs:()=>r("/logs"),report:()=>r("/report"),save:(s,i)=>o("PATCH",`/config?${new URLSearchParams({revision:i})}`,s),reset:s=>n(`/config/reset?${new URLSearchParams({revision:s})}`),reveal:s=>n("/secrets/reveal",{key:s}),regenerate:s=>n("/secrets/regenerate",{key:s}),checkAddress:(s,i)=>n("/address/check",{url:s,others:i}),reconnect:s=>n("/reconnect",{id:s}),test:s=>n("/test",s),tryTool:(s,i)=>n("/tools/call",{name:s,arguments:i}),switchTool:(s,i,c)=>n("/servers/tool",{server:s,tool:i,enabled:c}),importConfig:s=>n("/import",{text:s})}}var te=require("react"),Ho=3e3;function j(e,t){let[o,r]=(0,te.useState)({}),n=(0,te.useRef)(0),s=(0,te.useCallback)(async()=>{let a=++n.current;try{let l=await e();a===n.current&&r({data:l})}catch(l){a===n.current&&r(({data:p})=>({data:p,error:l}))}},[e]),i=(0,te.useCallback)(a=>{n.current++,r({data:a})},[]);(0,te.useEffect)(()=>(s(),()=>{n.current++}),[s]);let c=o.error?Ho:o.data&&t?.(o.data);return(0,te.useEffect)(()=>{if(!c)return;let a=()=>document.hidden||void s(),l=setTimeout(a,c);return document.addEventListener("visibilitychange",a),()=>{clearTimeout(l),document.removeEventListener("visibilitychange",a)}},[o,c,s]),{...o,reload:s,replace:i}}function z(e){let[t,o]=(0,te.useState)({busy:!1});return{...t,run(...r){o({busy:!0}),e(...r).then(n=>o({busy:!1,result:n}),n=>o({busy:!1,error:n}))},clear:()=>o({busy:!1})}}var Ee=require("react"),rt=(0,Ee.createContext)(void 0);function m(){let e=(0,Ee.useContext)(rt);if(!e)throw new Error("usePage needs a PageContext above it");return e}var ut=require("react/jsx-runtime");function N({tone:e,children:t}){return(0,ut.jsx)("span",{className:"xz-tag","data-tone":e,children:t})}var ft=require("react/jsx-runtime");function Be({writes:e}){let{t}=m();return(0,ft.jsx)(N,{tone:e==="none"?void 0:"warn",children:t(`writes.${e}`)})}var gt=require("react"),ye=require("react/jsx-runtime");function k({title:e,hint:t,actions:o,children:r}){let n=(0,gt.useId)();return(0,ye.jsxs)("section",{className:"xz-list","aria-labelledby":n,children:[(0,ye.jsxs)("div",{className:"xz-row",children:[(0,ye.jsxs)("div",{className:"xz-grow",children:[(0,ye.jsx)("h3",{id:n,className:"xz-heading",children:e}),t&&(0,ye.jsx)("p",{className:"xz-hint",children:t})]}),o]}),r]})}var ht=require("react/jsx-runtime");function u({kind:e,label:t,disabled:o,busy:r,onClick:n,...s}){let i=o||r;return(0,ht.jsx)("button",{type:"button",className:"xz-button","data-kind":e,"aria-label":t,"aria-disabled":i,"aria-busy":r,onClick:()=>i||n(),...s})}var Le=require("react/jsx-runtime");function v({tone:e,actions:t,children:o}){return o?(0,Le.jsxs)("div",{className:"xz-notice xz-row","data-tone":e,role:e==="bad"?"alert":"status",children:[(0,Le.jsx)("div",{className:"xz-grow",children:o}),t]}):null}var Me=require("react/jsx-runtime");function Q({resource:e}){let{t}=m();return e.error?(0,Me.jsx)(v,{tone:"bad",actions:(0,Me.jsx)(u,{onClick:e.reload,children:t("retry")}),children:e.error.message}):e.data?null:(0,Me.jsx)("p",{className:"xz-empty",role:"status","aria-busy":!0,children:t("loading")})}var P=require("react/jsx-runtime");function xt({status:e}){let{t,api:o}=m(),r=j(o.capabilities);return r.data?(0,P.jsxs)(P.Fragment,{children:[(0,P.jsx)("p",{className:"xz-hint",children:t("capabilities.intro",{n:r.data.total,base:e.paths.apiBase})}),r.data.groups.map(({group:n,label:s,capabilities:i})=>(0,P.jsx)(k,{title:`${s} · ${i.length}`,actions:e.config.disabledGroups.includes(n)&&(0,P.jsx)(N,{tone:"off",children:t("off")}),children:(0,P.jsx)("ul",{className:"xz-rows",children:i.map(({id:c,method:a,path:l,write:p,summary:d})=>(0,P.jsxs)("li",{className:"xz-row",children:[(0,P.jsxs)("div",{className:"xz-grow",children:[(0,P.jsx)("p",{children:d}),(0,P.jsxs)("p",{className:"xz-hint xz-mono xz-facts",children:[(0,P.jsxs)("span",{children:[a," ",l]}),(0,P.jsx)("span",{children:c})]})]}),(0,P.jsx)(Be,{writes:p?"all":"none"})]},c))})},n))]}):(0,P.jsx)(Q,{resource:r})}function be(e,t){let o=Math.max(0,Math.round(e/1e3));return o<60?t("seconds",{n:o}):o<3600?t("minutes",{n:Math.floor(o/60)}):o<172800?t("hours",{n:Math.floor(o/3600)}):t("days",{n:Math.floor(o/86400)})}function de(e){return e>=1e3?`${(e/1e3).toFixed(1)} s`:`${e<10?e.toFixed(1):Math.round(e)} ms`}function me(e){return e.name||e.id}function Fe({enabled:e,mode:t},o){return e?t==="server"?o("notDialled.server"):void 0:o("notDialled.off")}var nt=require("react/jsx-runtime");function He({status:{warnings:e,transport:t}}){let o=t.notice?[...e,t.notice]:e;return o.length===0?null:(0,nt.jsx)("div",{className:"xz-list",children:o.map(r=>(0,nt.jsx)(v,{tone:"warn",children:r},r))})}var vt=require("react"),Pe=require("react/jsx-runtime");function se({title:e,actions:t,startOpen:o=!1,children:r}){let[n,s]=(0,vt.useState)(o);return(0,Pe.jsxs)("div",{className:"xz-stack",children:[(0,Pe.jsxs)("div",{className:"xz-wrap xz-fold-head",children:[(0,Pe.jsx)("button",{type:"button",className:"xz-fold","aria-expanded":n,onClick:()=>s(!n),children:e}),t]}),n&&r]})}var yt=require("react/jsx-runtime"),$e={disabled:"off",connecting:"busy",waiting:"good",connected:"good",disconnected:"bad"};function ke({state:e}){let{t}=m();return(0,yt.jsx)(N,{tone:$e[e],children:t(`link.${e}`)})}var J=require("react/jsx-runtime"),$o={ok:"✓",pending:"…",failed:"✕"};function Se({test:e}){let{t}=m(),o=(0,J.jsx)(u,{kind:"quiet",onClick:e.clear,children:t("dismiss")});if(!e.result)return(0,J.jsx)(v,{tone:"bad",actions:o,children:e.error?.message});let{ok:r,message:n,devices:s}=e.result,i=s.length>1,c=r?"good":s.some(a=>a.ok)?"warn":"bad";return(0,J.jsx)(v,{tone:c,actions:o,children:(0,J.jsxs)("div",{className:"xz-list",children:[(i||!s[0]?.steps.length)&&(0,J.jsx)("p",{className:"xz-strong",children:n}),s.map(({id:a,name:l,steps:p})=>(0,J.jsxs)("div",{children:[i&&(0,J.jsx)("p",{className:"xz-strong",children:l||a}),(0,J.jsx)("ol",{children:p.map(d=>(0,J.jsxs)("li",{children:[$o[d.outcome]," ",(0,J.jsx)("span",{className:"xz-strong",children:t(`step.${d.step}`)})," ",d.message]},d.step))})]},a??""))]})})}var Ve=require("react");var bt=require("react"),K=require("react/jsx-runtime");function T({label:e,help:t,error:o,badge:r,inline:n,children:s}){let i=(0,bt.useId)(),c=s({id:i,"aria-describedby":`${i}note`,"aria-invalid":!!o}),a=(0,K.jsxs)("div",{className:"xz-tight xz-grow",children:[(0,K.jsxs)("div",{className:"xz-wrap xz-label",children:[(0,K.jsx)("label",{className:"xz-strong",htmlFor:i,children:e}),r]}),n||c,(0,K.jsx)("p",{id:`${i}note`,className:o?"xz-error":"xz-hint","aria-live":"polite",children:o||t})]});return(0,K.jsxs)("div",{className:"xz-row xz-field",children:[a,n&&(0,K.jsx)("div",{className:"xz-field-control",children:c})]})}function wt(e){return(0,K.jsxs)("fieldset",{className:"xz-list","aria-label":e.label,children:[(0,K.jsxs)("div",{className:"xz-tight",children:[(0,K.jsxs)("div",{className:"xz-wrap xz-label",children:[(0,K.jsx)("span",{className:"xz-strong",children:e.label}),e.badge]}),e.help&&(0,K.jsx)("p",{className:"xz-hint",children:e.help})]}),e.children]})}var le=require("react/jsx-runtime");function zt({mono:e,onChange:t,...o}){return{className:e?"xz-input xz-mono":"xz-input",autoComplete:"off",spellCheck:!1,onChange:r=>t(r.target.value),...o}}function _(e){return(0,le.jsx)("input",{...zt(e)})}function ue(e){return(0,le.jsx)("textarea",{...zt(e)})}function Ne({value:e,onChange:t,...o}){return(0,le.jsx)("input",{type:"checkbox",role:"switch",className:"xz-switch",checked:e,"aria-checked":e,onChange:r=>t(r.target.checked),...o})}function Ie({value:e,onChange:t,label:o}){return(0,le.jsxs)("label",{className:"xz-row",children:[(0,le.jsx)("input",{type:"checkbox",className:"xz-check",checked:e,onChange:r=>t(r.target.checked)}),o]})}function E({options:e,onChange:t,...o}){return(0,le.jsx)("select",{className:"xz-input",onChange:r=>t(r.target.value),...o,children:e.map(({value:r,label:n})=>(0,le.jsx)("option",{value:r,children:n},r))})}var st=require("react/jsx-runtime"),Io=300;function Ke({label:e,value:t,saved:o,others:r,error:n,autoFocus:s,onChange:i,onEnter:c}){let{t:a,api:l}=m(),[p,d]=(0,Ve.useState)(),x=!!o&&(t===o||t.includes("***")),h=x||!t.trim(),X=JSON.stringify(r.map(({id:b,name:w,url:g})=>({id:b,name:w,url:g})));(0,Ve.useEffect)(()=>{if(h)return;let b=!0,w=setTimeout(()=>{l.checkAddress(t,JSON.parse(X)).then(g=>b&&d({...g,of:t}),()=>{})},Io);return()=>{b=!1,clearTimeout(w)}},[l,t,X,h]);let D=!h&&p?.of===t?p:void 0,f=D?.ok?a("address.understood",{url:D.url}):a(x?"address.masked":"address.help");return(0,st.jsx)(T,{label:e,help:f,error:D?.ok===!1?D.message:n,children:b=>(0,st.jsx)(ue,{...b,mono:!0,rows:2,autoFocus:s,placeholder:"wss://api.xiaozhi.me/mcp/?token=…",value:t,onChange:i,onKeyDown:w=>{w.key!=="Enter"||w.nativeEvent.isComposing||(w.preventDefault(),c?.())}})})}var we=require("react/jsx-runtime");function at({label:e,unlimited:t,options:o,value:r,onChange:n}){let{t:s}=m(),i=(r??[]).filter(a=>!o.some(l=>l.value===a)).map(a=>({value:a,label:s("limit.gone",{id:a})})),c=[{value:"",label:t},{value:"some",label:s("limit.some")}];return(0,we.jsxs)("div",{className:"xz-list",children:[(0,we.jsx)(T,{inline:!0,label:e,help:r?.length===0?s("limit.none"):void 0,children:a=>(0,we.jsx)(E,{...a,options:c,value:r?"some":"",onChange:l=>n(l?[]:void 0)})}),r&&(0,we.jsx)("div",{className:"xz-choices",children:[...o,...i].map(a=>(0,we.jsx)(Ie,{label:a.label,value:r.includes(a.value),onChange:l=>n(l?[...r,a.value]:r.filter(p=>p!==a.value))},a.value))})]})}function ae(e){return typeof e=="object"&&e!==null&&!Array.isArray(e)}var Tt=require("react");function oe(e,t){return Array.isArray(e)&&Array.isArray(t)?e.length===t.length&&e.every((o,r)=>oe(o,t[r])):ae(e)&&ae(t)?Object.keys({...e,...t}).every(o=>oe(e[o],t[o])):e===t}function _e(e,t,o){let r=Object.entries(o).filter(([n,s])=>!oe(s,t[n]));return r.length>0?{revision:e,base:t,changes:Object.fromEntries(r)}:void 0}function kt(e,t,o){return[...new Set([...o.keys(),...t.keys()])].map(r=>[r,St(e.get(r),t.get(r),o.get(r))]).filter(([,r])=>r!==void 0)}function St(e,t,o){if(oe(e,t)||t===void 0&&!oe(e,o))return o;if(!ae(e)||!ae(t)||!ae(o))return t;let r=n=>new Map(Object.entries(n));return Object.fromEntries(kt(r(e),r(t),r(o)))}function Vo(e,t,o){let r=n=>new Map(n.map(s=>[ae(s)?s.id:s,s]));return kt(r(e),r(t),r(o)).map(([,n])=>n)}function Nt({base:e,changes:t},{revision:o,config:r}){let n=Object.entries(t).map(([s,i])=>{let[c,a]=[e[s],r[s]],l=Array.isArray(c)&&Array.isArray(i)&&Array.isArray(a);return[s,l?Vo(c,i,a):St(c,i,a)]});return _e(o,r,Object.fromEntries(n))}function We(e,t){let o=e.length+1;for(;e.some(({name:s})=>s===t("newDevice",{n:o}));)o++;let[r=0]=crypto.getRandomValues(new Uint32Array(1));return{id:`ep-${r.toString(16).padStart(8,"0")}`,name:t("newDevice",{n:o}),url:"",headers:{},access:"write",disabled:!1}}function Ge(e,t,o,r){let[n,s]=(0,Tt.useState)(()=>o(e));function i(c){s(c),t(r(c))}return[oe(r(n),e)?n:o(e),i]}var Pt=require("react/jsx-runtime");function Ct({value:e,onChange:t,...o}){let{t:r}=m(),[n,s]=Ge(e,t,c=>c.join(`
`),c=>c.split(`
`).flatMap(a=>a.trim()||[])),i=Math.min(8,n.split(`
`).length+1);return(0,Pt.jsx)(ue,{...o,mono:!0,wrap:"off",rows:i,placeholder:r("onePerLine"),value:n,onChange:s})}var Rt=require("react/jsx-runtime");function Ue({onChange:e,...t}){return(0,Rt.jsx)(_,{...t,onChange:o=>e(o.replaceAll("•",""))})}var Y=require("react/jsx-runtime");function At({label:e,value:t,onChange:o}){let{t:r}=m(),[n,s]=Ge(t,o,a=>Object.entries(a).map(([l,p])=>[l,String(p)]),a=>Object.fromEntries(a.filter(l=>l.some(Boolean)).map(([l,p])=>[l.trim(),p]))),i=n.map(([a])=>a.trim()),c=i.find((a,l)=>a&&i.indexOf(a)<l);return(0,Y.jsxs)(Y.Fragment,{children:[n.map(([a,l],p)=>(0,Y.jsxs)("div",{className:"xz-row xz-pair",children:[(0,Y.jsx)(_,{"aria-label":r("pair.name",{n:p+1}),placeholder:r("name"),value:a,onChange:d=>s(n.with(p,[d,l]))}),(0,Y.jsx)(Ue,{"aria-label":r("pair.value",{n:p+1}),placeholder:r("value"),value:l,onChange:d=>s(n.with(p,[a,d]))}),(0,Y.jsx)(u,{kind:"danger",label:`${r("delete")} ${a}`,onClick:()=>s(n.toSpliced(p,1)),children:r("delete")})]},p)),c&&(0,Y.jsx)("p",{className:"xz-error",children:r("pair.repeated",{name:c})}),(0,Y.jsx)("div",{children:(0,Y.jsx)(u,{label:`${r("pair.add")} ${e}`,onClick:()=>s([...n,["",""]]),children:r("pair.add")})})]})}var F=require("react/jsx-runtime");function it({type:e,minimum:t,maximum:o},r,n){if(t===void 0||o===void 0||r===void 0||r===null)return;let s=String(r).trim()?Number(r):Number.NaN;if(!(s>=t&&s<=o&&(e==="number"||Number.isInteger(s))))return n(e==="integer"?"wholeRange":"range",{min:t,max:o})}function Ko(e,t){if(!(e===""&&t.default===void 0))return String(Number(e))===e?Number(e):e}function _o({field:e,value:t,onChange:o,control:r}){let{t:n,language:s}=m(),i=String(t??"");if(e.type==="boolean")return(0,F.jsx)(Ne,{...r,value:t===!0,onChange:o});if(e.type==="array")return(0,F.jsx)(Ct,{...r,value:Array.isArray(t)?t:[],onChange:o});if(e.enum){let a=e.enum.map(l=>({value:l,label:e.labels?.[l]?.[s]??l}));return(0,F.jsx)(E,{...r,options:a,value:i,onChange:o})}if(e.type!=="string")return(0,F.jsx)(_,{...r,inputMode:"decimal",value:i,onChange:a=>o(Ko(a,e))});if(e.secret==="value")return(0,F.jsx)(Ue,{...r,placeholder:n("unset"),value:i,onChange:o});let c=a=>o(a===""&&e.default===void 0?void 0:a);return(0,F.jsx)(_,{...r,readOnly:e.readOnly,value:i,onChange:c})}function qe(e){let{field:t,value:o,onChange:r,badge:n}=e,{t:s,language:i}=m(),c={label:t.label[i],help:t.help[i],badge:n};if(t.type!=="object"){let l=t.type==="string"&&!t.enum;return(0,F.jsx)(T,{...c,inline:e.inline&&!l,error:it(t,o,s),children:p=>(0,F.jsx)(_o,{...e,control:p})})}let a=ae(o)?o:{};return(0,F.jsx)(wt,{...c,children:t.properties?(0,F.jsx)("div",{className:"xz-columns",children:Object.entries(t.properties).map(([l,p])=>(0,F.jsx)(qe,{field:{...p,key:l,label:{zh:l,en:l},help:{zh:"",en:""},readOnly:!1},value:a[l],onChange:d=>r({...a,[l]:d})},l))}):(0,F.jsx)(At,{label:c.label,value:a,onChange:r})})}function Xe(e,t,o){let r=new Map(Object.entries(t));return(...n)=>n.flatMap(s=>e.filter(i=>i.key===s)).map(s=>(0,F.jsx)(qe,{field:s,value:r.get(s.key),onChange:i=>o({...t,[s.key]:i})},s.key))}var R=require("react/jsx-runtime");function Wo({fields:e,device:t,servers:o,onChange:r}){let{t:n,language:s,api:i}=m(),c=j(i.workspaces),a=l=>e.find(p=>p.key===l)?.label[s]??l;return c.data?(0,R.jsxs)(R.Fragment,{children:[(0,R.jsx)(at,{label:a("workspaces"),unlimited:n("limit.allWorkspaces"),options:c.data.map(({id:l,title:p,path:d})=>({value:l,label:p||d})),value:t.workspaces,onChange:l=>r({...t,workspaces:l})}),(o.length>0||t.servers)&&(0,R.jsx)(at,{label:a("servers"),unlimited:n(t.workspaces?"limit.noServers":"limit.allServers"),options:o.map(l=>({value:l,label:l})),value:t.servers,onChange:l=>r({...t,servers:l})})]}):(0,R.jsx)(Q,{resource:c})}function Ot(e){let{fields:t,device:o,saved:r,others:n,onChange:s}=e,{t:i,api:c}=m(),a=o.url===r?.url,l=!a&&o.url.includes("***"),p=z(()=>c.test(a?{id:o.id}:{url:o.url})),d=Xe(t,o,s);function x(h){p.clear(),s({...o,url:h})}return(0,R.jsxs)(R.Fragment,{children:[(0,R.jsx)(Ke,{label:i("address"),value:o.url,saved:r?.url,others:n,autoFocus:!r,onChange:x}),(0,R.jsx)("div",{className:"xz-columns",children:d("name","access")}),(0,R.jsx)(Wo,{...e}),d("headers"),(0,R.jsxs)("div",{className:"xz-row",children:[(0,R.jsx)(u,{disabled:l||!o.url.trim(),busy:p.busy,onClick:p.run,children:i(p.busy?"testing":"test")}),(l||!a&&Object.keys(o.headers).length>0)&&(0,R.jsx)("p",{className:"xz-hint",children:i(l?"test.saveFirst":"test.noHeaders")})]}),(0,R.jsx)(Se,{test:p})]})}var H=require("react/jsx-runtime");function je({name:e,state:t,fresh:o,paused:r,onPause:n,onRemove:s,children:i}){let{t:c}=m(),a=c(r?"resume":"pause"),l=(0,H.jsxs)(H.Fragment,{children:[(0,H.jsx)("span",{className:"xz-heading xz-clip",children:e}),t||(0,H.jsx)(N,{tone:"warn",children:c("unsaved")})]}),p=(0,H.jsxs)(H.Fragment,{children:[(0,H.jsx)(u,{label:`${a} ${e}`,onClick:()=>n(!r),children:a}),(0,H.jsx)(u,{kind:"danger",label:`${c("remove")} ${e}`,onClick:s,children:c("remove")})]});return(0,H.jsx)("fieldset",{className:"xz-card","aria-label":e,children:(0,H.jsx)(se,{title:l,actions:p,startOpen:o,children:(0,H.jsx)("div",{className:"xz-stack xz-editor",children:i})})})}var ce=require("react/jsx-runtime");function Dt({fields:e,status:t,config:o,onChange:r}){let{t:n}=m(),s=o.endpoints;return(0,ce.jsxs)(ce.Fragment,{children:[s.map((i,c)=>{let a=t.config.endpoints.find(({id:d})=>d===i.id),l=t.devices.find(({id:d})=>d===i.id),p=d=>r(s.with(c,d));return(0,ce.jsx)(je,{name:me(i),state:l&&oe(a,i)&&(0,ce.jsx)(ke,{state:l.state}),fresh:!a,paused:i.disabled,onPause:d=>p({...i,disabled:d}),onRemove:()=>r(s.toSpliced(c,1)),children:(0,ce.jsx)(Ot,{fields:e,device:i,saved:a,others:s.toSpliced(c,1),servers:Object.keys(o.mcpServers),onChange:p})},i.id)}),(0,ce.jsx)(u,{kind:"add",onClick:()=>r([...s,We(s,n)]),children:n("addDevice")})]})}var Et=require("react");var Te=require("react/jsx-runtime");function Bt({groups:e,disabled:t,onChange:o}){let r=(0,Et.useId)();return(0,Te.jsx)("div",{className:"xz-card xz-groups",children:e.map(({group:n,label:s})=>(0,Te.jsxs)("div",{className:"xz-row",children:[(0,Te.jsx)("label",{className:"xz-grow",htmlFor:r+n,children:s}),(0,Te.jsx)(Ne,{id:r+n,value:!t.includes(n),onChange:i=>o(i?t.filter(c=>c!==n):[...t,n])})]},n))})}var Lt=require("react");var ze=require("react/jsx-runtime");function Qe({label:e,question:t,onConfirm:o}){let{t:r}=m(),[n,s]=(0,Lt.useState)("fresh");if(n!=="asking")return(0,ze.jsx)(u,{autoFocus:n==="asked",onClick:()=>s("asking"),children:e});function i(){s("asked"),o()}return(0,ze.jsxs)("div",{className:"xz-notice xz-row xz-below","data-tone":"warn",role:"alertdialog","aria-label":t,children:[(0,ze.jsx)("p",{className:"xz-grow",children:t}),(0,ze.jsx)(u,{autoFocus:!0,kind:"quiet",onClick:()=>s("asked"),children:r("cancel")}),(0,ze.jsx)(u,{kind:"danger",onClick:i,children:r("confirm")})]})}var Re=require("react");var re=require("react/jsx-runtime"),Go=2e3;function fe({label:e,text:t,children:o}){let{t:r}=m(),[n,s]=(0,Re.useState)(!1),[i,c]=(0,Re.useState)(),a=z(async()=>{let l=await t();try{await navigator.clipboard.writeText(l),s(!0)}catch{c(l)}});return(0,Re.useEffect)(()=>{if(!n)return;let l=setTimeout(s,Go,!1);return()=>clearTimeout(l)},[n]),(0,re.jsxs)(re.Fragment,{children:[(0,re.jsx)(u,{label:e,busy:a.busy,onClick:a.run,children:(0,re.jsx)("span",{"aria-live":"polite",children:n?r("copied"):o??r("copy")})}),a.error&&(0,re.jsx)("p",{className:"xz-error xz-below",role:"alert",children:a.error.message}),i!==void 0&&(0,re.jsxs)("div",{className:"xz-tight xz-below",children:[(0,re.jsx)("p",{className:"xz-hint",children:r("copyByHand")}),(0,re.jsx)(ue,{mono:!0,readOnly:!0,autoFocus:!0,"aria-label":r("copyByHand"),value:i,onChange:c,onFocus:l=>l.target.select(),onBlur:()=>c(void 0)})]})]})}var Ht=require("react");var W=require("react/jsx-runtime"),Uo="***",qo=/^ws:\/\/(127\.|localhost|\[::1])/;function Mt(e,t,o){let r={url:e.replace(/^ws/,"http"),...o,headers:{Authorization:`Bearer ${t}`}};return JSON.stringify({mcpServers:{dsh:r}},null,2)}var Ft={socket:(e,t)=>`mcp_endpoint: ${e}?token=${encodeURIComponent(t)}`,http:(e,t)=>Mt(e,t,{transport:"streamable-http"}),cursor:(e,t)=>Mt(`${e}?voice=0`,t)};function Xo({kind:e,urls:t}){let{t:o,api:r}=m(),[n,s]=(0,Ht.useState)(),i=e==="cursor",c=t.find(d=>qo.test(d)===i),a=t.find(d=>d===n)??c??t[0]??"",l=o(`snippet.${e}`),p=(0,W.jsx)(fe,{label:`${o("copy")} ${l}`,text:async()=>Ft[e](a,(await r.reveal("serverToken")).value)});return(0,W.jsx)("li",{children:(0,W.jsxs)(se,{title:(0,W.jsx)("span",{className:"xz-strong",children:l}),actions:p,children:[(0,W.jsx)("p",{className:"xz-hint",children:o(`snippet.${e}Hint`)}),t.length>1&&(0,W.jsx)(T,{label:o("snippet.address"),children:d=>(0,W.jsx)(E,{...d,options:t.map(x=>({value:x,label:x})),value:a,onChange:s})}),(0,W.jsx)("pre",{className:"xz-code",children:Ft[e](a,Uo)}),(0,W.jsx)(v,{tone:"warn",children:!i&&!c&&o("snippet.loopback")})]})})}function $t({transport:{listenUrls:e}}){let{t}=m();return e.length===0?(0,W.jsx)("li",{className:"xz-hint",children:t("snippet.closed")}):["socket","http","cursor"].map(o=>(0,W.jsx)(Xo,{kind:o,urls:e},o))}var B=require("react/jsx-runtime");function It({name:e}){let{t,api:o,applied:r}=m(),n=z(async()=>(r(await o.regenerate(e)),t("regenerated")));return(0,B.jsxs)("li",{className:"xz-list","aria-label":e,children:[(0,B.jsxs)("div",{className:"xz-wrap",children:[(0,B.jsxs)("p",{className:"xz-row xz-grow",children:[(0,B.jsx)("span",{className:"xz-strong",children:t(`secret.${e}`)}),(0,B.jsx)("span",{className:"xz-key",children:e})]}),(0,B.jsx)(fe,{text:async()=>(await o.reveal(e)).value}),(0,B.jsx)(Qe,{label:t("regenerate"),question:t("regenerateQuestion"),onConfirm:n.run})]}),(0,B.jsx)(v,{tone:n.error?"bad":"good",children:n.error?.message??n.result})]})}function Vt({status:e}){let{t}=m();return(0,B.jsx)(k,{title:t("incoming"),hint:t("incomingHint"),children:(0,B.jsxs)("ul",{className:"xz-rows",children:[(0,B.jsx)(It,{name:"serverToken"}),(0,B.jsx)(It,{name:"apiKey"}),(0,B.jsx)($t,{transport:e.transport})]})})}var Kt=require("react");var Z=require("react/jsx-runtime");function _t({status:e,drafts:t,fields:o,onRefresh:r}){let{t:n,language:s,api:i,applied:c}=m(),{draft:a}=t;async function l(){if(!a)return;for(let w of o){let g=it(w,a.changes[w.key],n);if(g)throw new Error(n("notSaved",{field:w.label[s],error:g}))}let b=await i.save(a.changes,a.revision).catch(async w=>{throw await r(),w});return t.saved(a,b),c(b),n("saved")}async function p(){let b=await i.reset(e.revision);return t.discard(),c(b),b.backup?n("resetWithBackup",{file:b.backup}):n("resetDone")}let d=z(b=>b()),[x,h]=(0,Kt.useState)(a);x!==a&&(h(a),(d.error||a&&d.result)&&d.clear());let X=a&&a.revision!==e.revision&&!d.busy,D=e.warnings.length>0||e.transport.notice,f=!a&&d.result;return(0,Z.jsxs)("div",{className:"xz-savebar xz-list","data-sticky":!!(a||f||d.error),children:[X?(0,Z.jsx)(v,{tone:d.error?"bad":"warn",actions:(0,Z.jsx)(u,{onClick:()=>t.rebase(e),children:n("merge")}),children:n(d.error?"staleRefused":"stale")}):(0,Z.jsx)(v,{tone:"bad",children:d.error?.message}),(0,Z.jsx)(v,{tone:D?"warn":"good",children:f&&(D?`${f} ${n("seeWarnings")}`:f)}),(0,Z.jsxs)("div",{className:"xz-wrap",children:[(0,Z.jsx)(Qe,{label:n("resetAll"),question:n("resetQuestion"),onConfirm:()=>d.run(p)}),(0,Z.jsxs)("div",{className:"xz-row xz-end",children:[a&&(0,Z.jsx)(u,{kind:"quiet",onClick:t.discard,children:n("discard")}),(0,Z.jsx)(u,{kind:"primary",disabled:!a,busy:d.busy,onClick:()=>d.run(l),children:n("save")})]})]})]})}var Qt=require("react");var Ae=require("react/jsx-runtime");function Je({of:{lastError:e,lastErrorAt:t,retryAt:o},recovered:r}){let{t:n}=m();if(!e)return null;let s=Date.now();return r?(0,Ae.jsx)("p",{className:"xz-hint",children:n("lastError",{ago:be(s-(t??s),n),error:e})}):(0,Ae.jsxs)("p",{className:"xz-notice","data-tone":"bad",children:[e," ",o&&(0,Ae.jsx)("span",{className:"xz-hint xz-fixed",children:n("retryIn",{time:be(Math.max(1e3,o-s),n)})})]})}var G=require("react/jsx-runtime"),jo={disabled:"off",starting:"busy",ready:"good",failed:"bad"};function Oe({state:e}){let{t}=m();return(0,G.jsx)(N,{tone:jo[e],children:t(`server.${e}`)})}function Wt({server:e}){let{t}=m(),{name:o,state:r,tools:n}=e;return(0,G.jsxs)("li",{className:"xz-tight","aria-label":o,children:[(0,G.jsxs)("div",{className:"xz-row",children:[(0,G.jsx)("h4",{className:"xz-heading xz-clip",children:o}),(0,G.jsx)(Oe,{state:r})]}),(0,G.jsxs)("p",{className:"xz-hint xz-facts",children:[(0,G.jsx)("span",{children:e.type}),(0,G.jsx)("span",{children:t("toolsOn",{on:n.filter(s=>s.enabled).length,total:n.length})}),(0,G.jsx)("span",{children:t("uses",{n:n.reduce((s,i)=>s+i.uses,0)})}),(0,G.jsx)("span",{children:t("restarts",{n:e.restarts})})]}),(0,G.jsx)(Je,{of:e,recovered:r==="ready"})]})}var Gt=require("react");var ie=require("react/jsx-runtime"),Qo='{ "mcpServers": { "calculator": { "command": "python", "args": ["calculator.py"] } } }';function Ut({onClose:e}){let{t,api:o,applied:r}=m(),[n,s]=(0,Gt.useState)(""),i=z(async()=>{let l=await o.importConfig(n);return r(l.status),l.skipped.length===0&&s(""),l}),{added:c,skipped:a}=i.result??{};return(0,ie.jsxs)("div",{className:"xz-card xz-list",children:[(0,ie.jsx)(T,{label:t("import.label"),help:t("import.hint"),error:i.error?.message,children:l=>(0,ie.jsx)(ue,{...l,mono:!0,autoFocus:!0,rows:7,placeholder:Qo,value:n,onChange:s})}),(0,ie.jsx)(v,{tone:c?.length?"good":"off",children:c&&(c.length?t("import.added",{names:c.join(", ")}):t("import.nothing"))}),(0,ie.jsx)(v,{tone:"warn",children:a?.join(`
`)}),(0,ie.jsxs)("div",{className:"xz-row xz-end",children:[(0,ie.jsx)(u,{kind:"quiet",onClick:e,children:t("dismiss")}),(0,ie.jsx)(u,{kind:"primary",disabled:!n.trim(),busy:i.busy,onClick:i.run,children:t("import.run")})]})]})}var qt=require("react");var ge=require("react/jsx-runtime");function Xt({taken:e,onAdd:t,onClose:o}){let{t:r}=m(),[n,s]=(0,qt.useState)(""),i=n.trim(),c=e.includes(i)?r("serverTaken"):void 0,a=!!i&&!c;return(0,ge.jsxs)("div",{className:"xz-card xz-list",children:[(0,ge.jsx)(T,{label:r("serverName"),help:r("serverNameHint"),error:c,children:l=>(0,ge.jsx)(_,{...l,autoFocus:!0,value:n,onChange:s,onKeyDown:p=>p.key==="Enter"&&!p.nativeEvent.isComposing&&a&&t(i)})}),(0,ge.jsxs)("div",{className:"xz-row xz-end",children:[(0,ge.jsx)(u,{kind:"quiet",onClick:o,children:r("cancel")}),(0,ge.jsx)(u,{kind:"primary",disabled:!a,onClick:()=>t(i),children:r("next")})]})]})}var pe=require("react/jsx-runtime"),Jo=["stdio","http","sse"],Yo={command:void 0,cwd:void 0,args:[],env:{}};function jt({fields:e,server:t,onChange:o}){let{t:r}=m(),n=Xe(e,t,o),s=t.type==="stdio",i=Jo.map(a=>({value:a,label:r(`transport.${a}`)})),c=a=>o(a==="stdio"?{...t,type:a,command:"",url:void 0,headers:{}}:{...t,type:a==="sse"?"sse":"http",url:t.url??"",...Yo});return(0,pe.jsxs)(pe.Fragment,{children:[(0,pe.jsx)(T,{inline:!0,label:r("transport"),children:a=>(0,pe.jsx)(E,{...a,options:i,value:t.type,onChange:c})}),s?n("command","args","env"):n("url","headers"),(0,pe.jsxs)(se,{title:r("config.more"),children:[s&&n("cwd"),(0,pe.jsx)("div",{className:"xz-columns",children:n("timeout","sse_read_timeout")}),n("tools")]})]})}var U=require("react/jsx-runtime"),Zo={type:"stdio",command:"",args:[],env:{},headers:{},disabled:!1,tools:{allow:[],deny:[]}};function Jt({fields:e,status:t,servers:o,onChange:r}){let{t:n}=m(),[s,i]=(0,Qt.useState)(),c=()=>i(void 0),a=(p,d)=>r({...o,[p]:d});function l(p){c(),a(p,Zo)}return(0,U.jsxs)(U.Fragment,{children:[Object.entries(o).map(([p,d])=>{let x=t.servers.find(h=>h.name===p);return(0,U.jsx)(je,{name:p,state:x&&oe(t.config.mcpServers[p],d)&&(0,U.jsx)(Oe,{state:x.state}),fresh:!Object.hasOwn(t.config.mcpServers,p),paused:d.disabled,onPause:h=>a(p,{...d,disabled:h}),onRemove:()=>r(Object.fromEntries(Object.entries(o).filter(([h])=>h!==p))),children:(0,U.jsx)(jt,{fields:e,server:d,onChange:h=>a(p,h)})},p)}),s==="name"&&(0,U.jsx)(Xt,{taken:Object.keys(o),onAdd:l,onClose:c}),s==="import"&&(0,U.jsx)(Ut,{onClose:c}),!s&&(0,U.jsxs)("div",{className:"xz-row",children:[(0,U.jsx)(u,{kind:"add",onClick:()=>i("name"),children:n("addServer")}),(0,U.jsx)(u,{kind:"add",onClick:()=>i("import"),children:n("import.open")})]})]})}var y=require("react/jsx-runtime"),er=["endpoints","endpointUrl","mcpServers","disabledGroups"];function Yt({status:e,drafts:t,onRefresh:o}){let{t:r,api:n}=m(),s=j(n.form);if(!s.data)return(0,y.jsx)(Q,{resource:s});let{base:i=e.config,changes:c={}}=t.draft??{},a=Object.entries(c).map(([f,b])=>[f,b??e.overrides[f]]),l={...i,...Object.fromEntries(a.filter(([,f])=>f!==void 0))},p=f=>b=>t.edit(e,f,b);function d(f){return!(f in e.overrides)||c[f]===null?null:(0,y.jsxs)(y.Fragment,{children:[(0,y.jsx)(N,{children:r("overridden")}),(0,y.jsx)(u,{kind:"quiet",label:`${r("resetOne")} ${f}`,onClick:()=>p(f)(null),children:r("resetOne")})]})}let x=f=>Object.keys(e.overrides[f]??{}).length>0&&d(f),h=f=>(0,y.jsx)(qe,{inline:!0,field:f,badge:(0,y.jsxs)(y.Fragment,{children:[(0,y.jsx)("span",{className:"xz-key",children:f.key}),d(f.key)]}),value:l[f.key],onChange:p(f.key)},f.key),X=s.data.keys.filter(f=>!er.includes(f.key)),D=(...f)=>(0,y.jsx)("div",{className:"xz-fields",children:f.flatMap(b=>X.filter(w=>w.section===b)).map(h)});return(0,y.jsxs)(y.Fragment,{children:[(0,y.jsx)(He,{status:e}),(0,y.jsx)(k,{title:r("devices"),hint:Fe(e.config,r)??r("config.devicesHint"),actions:x("endpoints"),children:(0,y.jsx)(Dt,{fields:s.data.device,status:e,config:l,onChange:p("endpoints")})}),(0,y.jsx)(k,{title:r("config.basic"),children:D("basic")}),(0,y.jsx)(k,{title:r("config.groups"),hint:r("config.groupsHint"),actions:d("disabledGroups"),children:(0,y.jsx)(Bt,{groups:e.groups,disabled:l.disabledGroups,onChange:p("disabledGroups")})}),(0,y.jsx)(k,{title:r("servers"),hint:r("config.serversHint"),actions:x("mcpServers"),children:(0,y.jsx)(Jt,{fields:s.data.server,status:e,servers:l.mcpServers,onChange:p("mcpServers")})}),(0,y.jsx)(Vt,{status:e}),(0,y.jsx)(se,{title:(0,y.jsx)("span",{className:"xz-heading",children:r("config.advanced")}),children:D("advanced","devices","servers")}),(0,y.jsx)(_t,{status:e,drafts:t,fields:s.data.keys,onRefresh:o})]})}var Zt=`.xz-editor {
  padding-top: 12px;
  border-top: var(--xz-line);
}

.xz-pair > :first-child {
  flex: 0 0 38%;
}

.xz-choices {
  display: flex;
  flex-wrap: wrap;
  gap: 6px 18px;
}

.xz-groups {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(200px, 1fr));
  gap: 10px 32px;
}

.xz-savebar {
  padding: 12px 0;
  border-top: var(--xz-line);
  background: var(--dsw-alias-bg-layer-2);
}

/* The host pads its scrolling area by 24px, and nothing may show through beneath the bar. */
.xz-savebar[data-sticky="true"] {
  position: sticky;
  bottom: -24px;
  margin-bottom: -24px;
  padding-bottom: 16px;
}

/* Keeps a focused field from scrolling under that bar. */
.xz :is(input, select, textarea, .xz-fold) {
  scroll-margin-bottom: 90px;
}

.xz-key {
  color: var(--dsw-alias-label-caption);
  font-family: var(--ds-font-family-code);
  font-size: 11px;
}
`;var eo=require("react");function to(e){let[t,o]=(0,eo.useState)(e.draft);function r(n){e.draft=n,o(n)}return{draft:t,edit(n,s,i){let{revision:c,base:a,changes:l}=e.draft??{revision:n.revision,base:n.config};r(_e(c,a,{...l,[s]:i}))},rebase:n=>r(e.draft&&Nt(e.draft,n)),saved(n,s){let i=e.draft?.changes??{},c=Object.entries(i).filter(([a,l])=>l!==n.changes[a]);r(_e(s.revision,s.config,Object.fromEntries(c)))},discard:()=>r(void 0)}}var De=require("react");var ne=require("react/jsx-runtime"),lt={info:"busy",warn:"warn",error:"bad"};function oo({entry:e,source:t}){let{t:o,language:r}=m(),{level:n,tool:s,text:i,durationMs:c,outcome:a}=e,l=new Date(e.time),p=l.toDateString()===new Date().toDateString();return(0,ne.jsxs)("li",{className:"xz-tight",children:[(0,ne.jsxs)("div",{className:s?"xz-row":"xz-row xz-log-event",children:[(0,ne.jsxs)("time",{className:"xz-hint xz-fixed",dateTime:l.toISOString(),children:[p||`${l.toLocaleDateString(r,{month:"numeric",day:"numeric"})} `,l.toLocaleTimeString(r,{hourCycle:"h23"})]}),(0,ne.jsx)(N,{tone:lt[n],children:o(`level.${n}`)}),t&&(0,ne.jsx)("span",{className:"xz-strong xz-clip xz-log-source",title:t,children:t}),s&&(0,ne.jsx)("span",{className:"xz-mono xz-clip",title:s,children:s}),!s&&(0,ne.jsx)("span",{children:i}),a&&(0,ne.jsxs)("span",{className:"xz-hint xz-fixed xz-end",children:[o(`outcome.${a}`)," · ",de(c??0)]})]}),s&&i!==s&&(0,ne.jsx)("p",{children:i})]})}var Ce=require("react/jsx-runtime"),or=60;function ro({entries:e}){let{t}=m(),o=e.flatMap(({durationMs:c,...a})=>c===void 0?[]:[{...a,durationMs:c}]).slice(-or);if(o.length===0)return null;let r=o.map(c=>c.durationMs).sort((c,a)=>c-a),n=r.at(-1)??0,s=t("logs.plot",{n:o.length,median:de(r[r.length>>1]??0),slowest:de(n)}),i=c=>`${Math.log1p(c)/Math.log1p(Math.max(n,1))*100}%`;return(0,Ce.jsxs)("figure",{className:"xz-card xz-list",children:[(0,Ce.jsx)("figcaption",{className:"xz-hint",children:s}),(0,Ce.jsx)("div",{className:"xz-plot",role:"img","aria-label":s,children:o.map(({seq:c,level:a,tool:l,durationMs:p})=>(0,Ce.jsx)("span",{"data-tone":lt[a],title:`${l} ${de(p)}`,style:{height:i(p)}},c))})]})}var A=require("react/jsx-runtime"),rr=5e3,nr=["info","warn","error"],sr=["console","accepted","rest","cli"];function no({status:e}){let{t,api:o}=m(),[r,n]=(0,De.useState)(!1),[s,i]=(0,De.useState)(""),[c,a]=(0,De.useState)(""),[l,p]=(0,De.useState)(""),d=j(o.logs,r?()=>rr:void 0);if(!d.data)return(0,A.jsx)(Q,{resource:d});let x=new Map([...sr.map(g=>[g,t(`caller.${g}`)]),...e.devices.map(g=>[g.id,me(g)])]),h=({device:g,server:Ao=""})=>g?x.get(g)??g:Ao,{entries:X}=d.data,D=l.trim().toLowerCase(),f=X.filter(g=>(!s||g.level===s)&&(!c||h(g)===c)&&`${g.text} ${g.tool??""} ${h(g)}`.toLowerCase().includes(D)),b=[{value:"",label:t("logs.allLevels")},...nr.map(g=>({value:g,label:t(`level.${g}`)}))],w=[...new Set(["",c,...X.map(h)])].map(g=>({value:g,label:g||t("logs.allSources")}));return(0,A.jsxs)("div",{className:"xz-stack",children:[(0,A.jsxs)("div",{className:"xz-wrap",children:[(0,A.jsx)(Ie,{label:t("logs.follow"),value:r,onChange:n}),(0,A.jsx)("span",{className:"xz-grow"}),(0,A.jsx)(u,{onClick:d.reload,children:t("refresh")}),(0,A.jsx)(fe,{text:async()=>(await o.report()).text,children:t("logs.report")})]}),(0,A.jsx)(ro,{entries:f}),(0,A.jsxs)("div",{className:"xz-filters",children:[(0,A.jsx)(E,{"aria-label":t("logs.level"),options:b,value:s,onChange:i}),(0,A.jsx)(E,{"aria-label":t("logs.source"),options:w,value:c,onChange:a}),(0,A.jsx)(_,{"aria-label":t("logs.search"),placeholder:t("logs.search"),value:l,onChange:p})]}),(0,A.jsxs)("ol",{className:"xz-rows xz-log","aria-label":t("tab.logs"),children:[f.toReversed().map(g=>(0,A.jsx)(oo,{entry:g,source:h(g)},g.seq)),f.length===0&&(0,A.jsx)("li",{className:"xz-empty",children:t(X.length?"logs.noMatch":"logs.empty")})]})]})}var so=`.xz-plot {
  display: flex;
  align-items: flex-end;
  gap: 2px;
  height: 48px;
  border-bottom: var(--xz-line);
}

.xz-plot > span {
  flex: 0 1 12px;
  min-height: 2px;
  border-radius: 2px 2px 0 0;
  background: var(--xz-tone);
}

.xz-filters {
  display: grid;
  grid-template-columns: 1fr 1fr 1.4fr;
  gap: 8px;
}

.xz-log > :not(.xz-empty) {
  padding: 7px 14px;
  font-size: 12px;
  line-height: 18px;
}

.xz-log time {
  font-variant-numeric: tabular-nums;
}

.xz-log-event {
  flex-wrap: wrap;
  row-gap: 4px;
}

.xz-log-source {
  flex: none;
  max-width: 28%;
}
`;var he=require("react/jsx-runtime");function ao({status:{transport:e,paths:t,config:o,settingsFile:r}}){let{t:n}=m(),s=[{name:"REST",value:location.origin+t.apiBase},{name:n("status.docs"),value:location.origin+t.docsUrl},{name:"OpenAPI",value:location.origin+t.openApiUrl}],i=[...e.listenUrls.map(c=>({name:"MCP",value:c})),...o.exposeDshApi?s:[],{name:n("status.file"),value:r}];return(0,he.jsx)(k,{title:n("status.addresses"),hint:n("status.addressesHint"),children:(0,he.jsx)("ul",{className:"xz-rows",children:i.map(({name:c,value:a})=>(0,he.jsxs)("li",{className:"xz-wrap",children:[(0,he.jsx)("span",{className:"xz-hint xz-address-name",children:c}),(0,he.jsx)("span",{className:"xz-mono xz-grow",children:a}),(0,he.jsx)(fe,{label:`${n("copy")} ${a}`,text:()=>a})]},a))})})}var xe=require("react/jsx-runtime");function io({client:e}){let{t}=m();return(0,xe.jsxs)("li",{className:"xz-wrap",children:[e.device&&(0,xe.jsx)("span",{className:"xz-strong",children:e.device}),(0,xe.jsx)("span",{className:"xz-mono",children:e.remote}),(0,xe.jsx)(ke,{state:e.initialized?"connected":"waiting"}),e.staleTools&&(0,xe.jsx)(N,{tone:"warn",children:t("status.staleTools")}),(0,xe.jsxs)("span",{className:"xz-hint xz-end",children:[e.transport," · ",t("uptime",{time:be(Date.now()-e.since,t)})]})]})}var C=require("react/jsx-runtime");function lo({device:e}){let{t,api:o,applied:r}=m(),{id:n,state:s,connected:i,connectedAt:c,lastCall:a}=e,l=z(()=>o.test({id:n})),p=z(async()=>r(await o.reconnect(n))),d=me(e),x=h=>be(Date.now()-h,t);return(0,C.jsxs)("li",{className:"xz-tight","aria-label":d,children:[(0,C.jsxs)("div",{className:"xz-row",children:[(0,C.jsx)("h4",{className:"xz-heading xz-clip",title:d,children:d}),(0,C.jsx)(ke,{state:s}),s!=="disabled"&&(0,C.jsxs)("div",{className:"xz-row xz-fixed xz-end",children:[(0,C.jsx)(u,{label:`${t("testOne")} ${d}`,busy:l.busy,onClick:l.run,children:t(l.busy?"testing":"testOne")}),(0,C.jsx)(u,{label:`${t("reconnect")} ${d}`,busy:p.busy,onClick:p.run,children:t("reconnect")})]})]}),(0,C.jsx)("p",{className:"xz-hint xz-mono",children:e.endpointUrl}),(0,C.jsxs)("p",{className:"xz-hint xz-facts",children:[i&&c&&(0,C.jsx)("span",{children:t("uptime",{time:x(c)})}),(0,C.jsx)("span",{children:t("reconnects",{n:e.reconnects})}),(0,C.jsx)("span",{children:a?t("lastCall",{tool:a.tool,ago:x(a.at)}):t("noCalls")})]}),i&&e.calls===0&&(0,C.jsx)("p",{className:"xz-hint",children:t(s==="waiting"?"wakeIt":"sayThis")}),(0,C.jsx)(Je,{of:e,recovered:i}),(0,C.jsx)(v,{tone:"bad",children:p.error?.message}),(0,C.jsx)(Se,{test:l})]})}var po=require("react");var $=require("react/jsx-runtime"),co=[];function mo({revision:e}){let{t,api:o,applied:r}=m(),[n,s]=(0,po.useState)(""),i=z(async()=>{let a=await o.checkAddress(n,co);if(!a.ok)throw new Error(a.message);r(await o.save({endpoints:[{...We([],t),url:n}]},e))});function c(a){i.clear(),s(a)}return(0,$.jsx)(k,{title:t("first.title"),children:(0,$.jsxs)("ol",{className:"xz-card xz-stack xz-steps",children:[(0,$.jsxs)("li",{children:[(0,$.jsx)("p",{className:"xz-strong",children:t("first.copy")}),(0,$.jsx)("p",{className:"xz-hint",children:t("first.copyHint")})]}),(0,$.jsxs)("li",{className:"xz-list",children:[(0,$.jsx)(Ke,{label:t("first.paste"),value:n,others:co,error:i.error?.message,onChange:c,onEnter:()=>i.busy||i.run()}),(0,$.jsx)("div",{children:(0,$.jsx)(u,{kind:"primary",busy:i.busy,onClick:i.run,children:t("addDevice")})})]}),(0,$.jsxs)("li",{children:[(0,$.jsx)("p",{className:"xz-strong",children:t("first.talk")}),(0,$.jsx)("p",{className:"xz-hint",children:t("first.talkHint")})]})]})})}var I=require("react/jsx-runtime");function ir({config:e,devices:t,transport:o},r){if(!e.enabled)return["off",r("overall.off")];if(e.mode==="server")return[$e[o.state],o.connected?r("link.connected"):r("overall.listening")];if(t.length===0)return["off",r("overall.empty")];let n=t.filter(i=>i.state!=="disabled"),s=n.filter(i=>i.connected).length;return s>0&&s<n.length?["warn",r("overall.partly",{online:s,total:n.length})]:[$e[o.state],r(`link.${o.state}`)]}function uo({status:e,onRefresh:t}){let{t:o,api:r,applied:n}=m(),s=z(()=>r.test({})),i=z(async()=>n(await r.reconnect())),c=z(t),[a,l]=ir(e,o),p=e.devices.some(d=>d.state!=="disabled");return(0,I.jsxs)("div",{className:"xz-card xz-list",children:[(0,I.jsxs)("div",{className:"xz-wrap",children:[(0,I.jsxs)("div",{className:"xz-tight",children:[(0,I.jsxs)("p",{className:"xz-overall","data-tone":a,role:"status",children:[(0,I.jsx)("span",{className:"xz-dot"}),l]}),(0,I.jsxs)("p",{className:"xz-hint",children:[o(`mode.${e.config.mode}`)," · v",e.plugin.version]})]}),(0,I.jsxs)("div",{className:"xz-wrap xz-end",children:[(p||e.config.mode==="server")&&(0,I.jsx)(u,{busy:s.busy,onClick:s.run,children:o(s.busy?"testing":"test")}),p&&(0,I.jsx)(u,{busy:i.busy,onClick:i.run,children:o("reconnectAll")}),(0,I.jsx)(u,{busy:c.busy,onClick:c.run,children:o("refresh")})]})]}),(0,I.jsx)(v,{tone:"bad",children:i.error?.message}),(0,I.jsx)(Se,{test:s})]})}var S=require("react/jsx-runtime");function fo({status:e,onRefresh:t}){let{t:o}=m(),{devices:r,servers:n,transport:s,groups:i,config:c}=e,a=l=>l.reduce((p,d)=>p+d.capabilityCount,0);return(0,S.jsxs)(S.Fragment,{children:[(0,S.jsxs)("div",{className:"xz-list",children:[(0,S.jsx)(uo,{status:e,onRefresh:t}),(0,S.jsx)(He,{status:e})]}),r.length===0&&c.mode==="endpoint"&&(0,S.jsx)(mo,{revision:e.revision}),r.length>0&&(0,S.jsx)(k,{title:o("devices"),hint:Fe(c,o),children:(0,S.jsx)("ul",{className:"xz-rows",children:r.map(l=>(0,S.jsx)(lo,{device:l},l.id))})}),n.length>0&&(0,S.jsx)(k,{title:o("servers"),children:(0,S.jsx)("ul",{className:"xz-rows",children:n.map(l=>(0,S.jsx)(Wt,{server:l},l.name))})}),(0,S.jsx)(k,{title:o("status.offer"),hint:o("status.counts",{tools:e.tools.count,open:a(i.filter(l=>l.exposed)),total:a(i)}),children:(0,S.jsx)("div",{className:"xz-wrap",children:i.map(({group:l,label:p,enabled:d,exposed:x,capabilityCount:h})=>(0,S.jsxs)(N,{tone:x?"good":"off",children:[p," ",d?h:o("off")]},l))})}),(0,S.jsx)(k,{title:o("status.clients"),hint:s.sessions.length?void 0:o("status.noClients"),children:s.sessions.length>0&&(0,S.jsx)("ul",{className:"xz-rows",children:s.sessions.map(l=>(0,S.jsx)(io,{client:l},`${l.remote} ${l.since} ${l.device}`))})}),(0,S.jsx)(ao,{status:e})]})}var go=`.xz-overall {
  font-size: 15px;
  font-weight: 600;
  line-height: 22px;
}

.xz-overall .xz-dot {
  width: 8px;
  height: 8px;
  margin-right: 8px;
}

.xz-facts {
  display: flex;
  flex-wrap: wrap;
  gap: 0 14px;
}

.xz-steps {
  counter-reset: step;
}

.xz-steps > li {
  position: relative;
  padding-left: 30px;
}

.xz-steps > li::before {
  position: absolute;
  left: 0;
  width: 20px;
  border-radius: 50%;
  background: var(--dsw-alias-interactive-bg-active);
  font-size: 12px;
  text-align: center;
  content: counter(step);
  counter-increment: step;
}

.xz-address-name {
  width: 76px;
}
`;var Ze=require("react");var V=require("react/jsx-runtime"),ct=24,ho=12e3;function xo({label:e,value:t,advised:o}){let{t:r}=m();return(0,V.jsxs)("div",{className:"xz-tight","data-tone":t>o?"warn":"busy",children:[(0,V.jsxs)("p",{className:"xz-row",children:[(0,V.jsx)("span",{className:"xz-strong",children:e}),(0,V.jsx)("span",{className:"xz-hint xz-end",children:r("tools.advised",{n:o.toLocaleString()})})]}),(0,V.jsx)("div",{className:"xz-gauge",children:(0,V.jsx)("div",{style:{width:`${Math.min(100,t/o*100)}%`}})})]})}function vo({list:e}){let{t}=m(),{count:o,bytes:r}=e,n=o>ct?t("tools.tooMany",{n:ct}):r>ho&&t("tools.tooLarge");return(0,V.jsxs)("div",{className:"xz-list",children:[(0,V.jsxs)("div",{className:"xz-columns",children:[(0,V.jsx)(xo,{label:t("tools.count",{n:o}),value:o,advised:ct}),(0,V.jsx)(xo,{label:t("tools.bytes",{n:r.toLocaleString()}),value:r,advised:ho})]}),(0,V.jsx)("p",{className:"xz-hint",children:t("tools.coverage",{n:e.coveredCapabilities,total:e.totalCapabilities})}),(0,V.jsx)(v,{tone:"warn",children:n&&`${n} ${t(e.mode==="flat"?"tools.useGrouped":"tools.trim")}`})]})}var yo=require("react");var O=require("react/jsx-runtime");function cr({properties:e,required:t}){return Object.entries(e??{}).map(([o,r])=>({key:o,needed:Array.isArray(t)&&t.includes(o),help:String(r?.description??""),choices:Array.isArray(r?.enum)?r.enum.map(String):r?.type==="boolean"?["true","false"]:[],placeholder:r?.type==="object"||r?.type==="array"?"JSON":""}))}function bo({name:e,schema:t,writes:o}){let{t:r,api:n}=m(),s=cr(t),[i,c]=(0,yo.useState)(()=>new Map(s.map(p=>[p.key,p.needed&&p.choices[0]||""]))),a=z(()=>n.tryTool(e,Object.fromEntries([...i].filter(([,p])=>p)))),{result:l}=a;return(0,O.jsxs)(O.Fragment,{children:[s.length>0&&(0,O.jsx)("div",{className:"xz-columns",children:s.map(({key:p,needed:d,help:x,choices:h,placeholder:X})=>{let D=i.get(p)??"",f=w=>c(new Map(i).set(p,w)),b=(d?h:["",...h]).map(w=>({value:w,label:w}));return(0,O.jsx)(T,{label:p,help:x,badge:d&&(0,O.jsx)("span",{className:"xz-hint",children:r("needed")}),children:w=>h.length>0?(0,O.jsx)(E,{...w,options:b,value:D,onChange:f}):(0,O.jsx)(_,{...w,placeholder:X,value:D,onChange:f})},p)})}),(0,O.jsxs)("div",{className:"xz-row",children:[(0,O.jsx)(u,{kind:"primary",busy:a.busy,onClick:a.run,children:r(a.busy?"tools.running":"tools.run")}),o&&(0,O.jsx)("p",{className:"xz-hint",children:r("tools.realWrites")})]}),(0,O.jsx)(v,{tone:"bad",children:a.error?.message}),l&&(0,O.jsxs)("div",{className:"xz-tight",role:"status",children:[(0,O.jsx)("p",{className:l.isError?"xz-error":"xz-hint",children:r(l.isError?"tools.failed":"tools.told",{n:l.text.length,time:de(l.durationMs)})}),(0,O.jsx)("p",{className:"xz-quote",children:l.text})]})]})}var ee=require("react/jsx-runtime");function Ye({name:e,description:t,writes:o,inputSchema:r,capabilities:n=[],actions:s}){let{t:i}=m();return(0,ee.jsx)("li",{"aria-label":e,children:(0,ee.jsxs)(se,{title:(0,ee.jsxs)("span",{className:"xz-tight xz-grow",children:[(0,ee.jsxs)("span",{className:"xz-row",children:[(0,ee.jsx)("span",{className:"xz-mono xz-strong",children:e}),(0,ee.jsx)(Be,{writes:o})]}),(0,ee.jsx)("span",{className:"xz-hint xz-clip xz-preview",children:t})]}),actions:s,children:[n.length>0&&(0,ee.jsx)("p",{className:"xz-hint",children:i("tools.covers",{ids:n.join(", ")})}),r?(0,ee.jsx)(bo,{name:e,schema:r,writes:o!=="none"}):(0,ee.jsx)("p",{className:"xz-hint",children:i("tools.notOffered")})]})})}var q=require("react/jsx-runtime");function wo({server:e,listed:t}){let{t:o,api:r,applied:n}=m(),s=z(async(i,c)=>n(await r.switchTool(e.name,i,c)));return(0,q.jsxs)(k,{title:e.name,hint:o("tools.switchHint"),actions:(0,q.jsx)(Oe,{state:e.state}),children:[(0,q.jsx)(v,{tone:"bad",children:s.error?.message}),(0,q.jsxs)("ul",{className:"xz-rows",children:[e.tools.map(({name:i,exposedName:c,description:a,readOnly:l,enabled:p,uses:d})=>(0,q.jsx)(Ye,{name:c,description:a,writes:l?"none":"all",inputSchema:t.find(x=>x.name===c)?.inputSchema,actions:(0,q.jsxs)(q.Fragment,{children:[(0,q.jsx)("span",{className:"xz-hint xz-fixed",children:o("uses",{n:d})}),(0,q.jsx)(Ne,{"aria-label":c,value:p,onChange:x=>s.run(i,x)})]})},i)),e.tools.length===0&&(0,q.jsx)("li",{className:"xz-empty",children:e.lastError??o("tools.noneListed")})]})]})}var L=require("react/jsx-runtime");function zo({status:e}){let{t,api:o}=m(),[r,n]=(0,Ze.useState)(""),s=e.devices.some(({id:d})=>d===r)?r:"",i=`${e.revision} ${e.tools.names}`,c=j((0,Ze.useCallback)(()=>o.tools(s),[o,s,i]));if(!c.data)return(0,L.jsx)(Q,{resource:c});let{tools:a}=c.data,l=a.filter(d=>!d.server),p=[{value:"",label:t("tools.console")},...e.devices.map(d=>({value:d.id,label:me(d)}))];return(0,L.jsxs)(L.Fragment,{children:[(0,L.jsxs)("div",{className:"xz-card xz-stack",children:[(0,L.jsx)(vo,{list:c.data}),e.devices.length>0&&(0,L.jsx)(T,{inline:!0,label:t("tools.viewer"),help:t("tools.viewerHint"),children:d=>(0,L.jsx)(E,{...d,options:p,value:s,onChange:n})})]}),(0,L.jsx)(k,{title:"DSH",hint:t("tools.tryHint"),children:(0,L.jsxs)("ul",{className:"xz-rows",children:[l.map(d=>(0,L.jsx)(Ye,{...d},d.name)),l.length===0&&(0,L.jsx)("li",{className:"xz-empty",children:t("tools.none")})]})}),e.servers.map(d=>(0,L.jsx)(wo,{server:d,listed:a},d.name))]})}var ko=`/* Sizes follow DSH's own settings sections. Every colour is an alias that both generations of DSH define. */

.xz {
  --xz-line: 1px solid var(--dsw-alias-border-l2);
  --xz-tone: var(--dsw-alias-label-caption);
  container-type: inline-size;
  /* Narrower than this, the host scrolls sideways instead of crushing the rows. */
  min-width: 300px;
  color: var(--dsw-alias-label-primary);
  font-size: 13px;
  line-height: 20px;
  overflow-wrap: anywhere;
}

:where(.xz) :where(*, *::before, *::after) {
  box-sizing: border-box;
}

:where(.xz) :where(h2, h3, h4, p, ul, ol, dl, dd, pre, figure, fieldset, legend) {
  min-width: 0;
  margin: 0;
  padding: 0;
  border: 0;
  list-style: none;
}

:where(.xz) :where(button, input, select, textarea, h3, h4) {
  color: inherit;
  font: inherit;
}

.xz :focus-visible {
  outline: 2px solid var(--dsw-alias-state-business-primary);
  outline-offset: 1px;
}

.xz [data-tone="good"] {
  --xz-tone: var(--dsw-alias-state-success-primary);
}

.xz [data-tone="busy"] {
  --xz-tone: var(--dsw-alias-state-business-primary);
}

.xz [data-tone="warn"] {
  --xz-tone: var(--dsw-alias-state-warn-primary);
}

.xz [data-tone="bad"] {
  --xz-tone: var(--dsw-alias-state-error-primary);
}

.xz [data-tone="off"] {
  --xz-tone: var(--dsw-alias-label-caption);
}

.xz-stack,
.xz-list,
.xz-tight {
  display: flex;
  flex-direction: column;
  gap: 12px;
  min-width: 0;
}

.xz-list {
  gap: 8px;
}

.xz-tight {
  gap: 4px;
}

.xz-page {
  display: flex;
  flex-direction: column;
  gap: 24px;
}

.xz-row,
.xz-wrap {
  display: flex;
  align-items: center;
  gap: 8px;
  min-width: 0;
}

.xz-wrap {
  flex-wrap: wrap;
  gap: 6px;
}

.xz-grow {
  flex: 1;
  min-width: 0;
}

.xz-end {
  margin-left: auto;
}

.xz-columns {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(200px, 1fr));
  gap: 12px 20px;
}

.xz-title {
  font-size: 18px;
  font-weight: 600;
  line-height: 26px;
}

.xz-heading {
  font-size: 14px;
  font-weight: 500;
  line-height: 22px;
}

h3.xz-heading {
  font-weight: 600;
}

.xz-strong {
  font-weight: 500;
}

.xz-hint,
.xz-error {
  color: var(--dsw-alias-label-tertiary);
  font-size: 12px;
  line-height: 18px;
}

.xz-error {
  color: var(--dsw-alias-state-error-primary);
}

.xz-mono,
.xz-code {
  font-family: var(--ds-font-family-code);
  font-size: 12px;
}

.xz-clip {
  min-width: 0;
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}

.xz-fixed {
  flex: none;
  white-space: nowrap;
}

.xz-code,
.xz-quote {
  padding: 10px 12px;
  border-radius: 8px;
  background: var(--dsw-alias-interactive-bg-hover);
  white-space: pre-wrap;
}

.xz-card {
  padding: 12px 14px;
  border: var(--xz-line);
  border-radius: 12px;
}

.xz-rows {
  border: var(--xz-line);
  border-radius: 12px;
}

.xz-rows > * {
  padding: 10px 14px;
}

.xz-rows > * + *,
.xz-fields > * + * {
  border-top: var(--xz-line);
}

.xz-fields > * {
  padding: 12px 0;
}

.xz-empty {
  padding: 20px 14px;
  color: var(--dsw-alias-label-tertiary);
  text-align: center;
}

.xz-intro {
  color: var(--dsw-alias-label-tertiary);
}
`;var So=`.xz-button {
  flex: none;
  height: 28px;
  padding: 0 12px;
  border: var(--xz-line);
  border-radius: 14px;
  background: none;
  color: var(--dsw-alias-label-primary);
  font-size: 12px;
  white-space: nowrap;
  cursor: pointer;
}

.xz-button:hover {
  background: var(--dsw-alias-interactive-bg-hover);
}

.xz-button[aria-disabled="true"] {
  opacity: 0.4;
  cursor: default;
}

.xz-button[data-kind="primary"] {
  height: 32px;
  padding: 0 16px;
  border: 0;
  border-radius: 16px;
  background: var(--dsw-alias-button-primary-fill);
  color: var(--dsw-alias-label-primary-foreground);
  font-size: 13px;
}

.xz-button[data-kind="primary"]:hover {
  background: var(--dsw-alias-button-primary-hover);
}

.xz-button[data-kind="quiet"],
.xz-button[data-kind="danger"] {
  padding: 0 8px;
  border: 0;
  color: var(--dsw-alias-label-secondary);
}

.xz-button[data-kind="danger"] {
  color: var(--dsw-alias-state-error-primary);
}

.xz-button[data-kind="danger"]:hover {
  background: var(--dsw-alias-interactive-bg-hover-danger);
}

.xz-button[data-kind="add"] {
  flex: 1 0 auto;
  height: 40px;
  border: 1px dashed var(--dsw-alias-border-l4);
  border-radius: 12px;
  font-size: 13px;
}

.xz-input {
  width: 100%;
  min-width: 0;
  height: 32px;
  padding: 0 10px;
  border: var(--xz-line);
  border-radius: 8px;
  background: var(--dsw-alias-bg-layer-3);
}

/* The arrow is two gradients, because an image could not take its colour from the theme. */
select.xz-input {
  --xz-arrow: var(--dsw-alias-label-tertiary) 50%, transparent 50%;
  padding-right: 28px;
  appearance: none;
  background-image: linear-gradient(225deg, var(--xz-arrow)), linear-gradient(135deg, var(--xz-arrow));
  background-position:
    right 15px center,
    right 11px center;
  background-size: 4px 4px;
  background-repeat: no-repeat;
  text-overflow: ellipsis;
}

textarea.xz-input {
  height: auto;
  padding: 6px 10px;
  resize: vertical;
}

.xz-input::placeholder {
  color: var(--dsw-alias-label-caption);
}

.xz-input[readonly] {
  color: var(--dsw-alias-label-tertiary);
}

.xz-input[aria-invalid="true"] {
  border-color: var(--dsw-alias-state-error-primary);
}

.xz-field-control {
  display: flex;
  flex: none;
  justify-content: flex-end;
  max-width: 45%;
  margin-left: 8px;
}

.xz-field-control > .xz-input {
  width: 200px;
}

/* Newer hosts square off every corner, which suits cards but not what is meant to be round. */
.xz-switch,
.xz-switch::before,
.xz-tag::before,
.xz-dot {
  corner-shape: round;
}

.xz-switch {
  position: relative;
  flex: none;
  width: 36px;
  height: 20px;
  margin: 0;
  border-radius: 10px;
  appearance: none;
  background: var(--dsw-alias-border-l4);
  cursor: pointer;
}

.xz-switch::before {
  position: absolute;
  top: 2px;
  left: 2px;
  width: 16px;
  height: 16px;
  border-radius: 50%;
  background: var(--dsw-alias-label-primary-foreground);
  content: "";
}

.xz-switch:checked {
  background: var(--dsw-alias-brand-primary);
}

.xz-switch:checked::before {
  left: 18px;
}

.xz-check {
  flex: none;
  margin: 0;
  accent-color: var(--dsw-alias-brand-primary);
}

.xz-tag {
  flex: none;
  padding: 1px 8px;
  border-radius: 10px;
  background: var(--dsw-alias-interactive-bg-hover);
  color: var(--dsw-alias-label-secondary);
  font-size: 11px;
  font-weight: 500;
  line-height: 18px;
  white-space: nowrap;
}

.xz-tag[data-tone]::before,
.xz-dot {
  display: inline-block;
  flex: none;
  width: 6px;
  height: 6px;
  margin: 0 5px 1px 0;
  border-radius: 50%;
  background: var(--xz-tone);
  content: "";
}

.xz-notice {
  padding: 8px 12px;
  border-radius: 8px;
  background: color-mix(in srgb, var(--xz-tone) 11%, transparent);
  font-size: 12px;
  line-height: 18px;
  white-space: pre-line;
}

.xz-tabs {
  display: flex;
  gap: 22px;
  border-bottom: var(--xz-line);
}

.xz-tab {
  margin-bottom: -1px;
  padding: 7px 1px;
  border: 0;
  border-bottom: 2px solid transparent;
  background: none;
  color: var(--dsw-alias-label-tertiary);
  white-space: nowrap;
  cursor: pointer;
}

.xz-tab:hover,
.xz-tab[aria-selected="true"] {
  color: var(--dsw-alias-label-primary);
}

.xz-tab[aria-selected="true"] {
  border-color: currentcolor;
}

.xz-fold {
  display: flex;
  flex: 1;
  align-items: center;
  gap: 10px;
  min-width: 0;
  padding: 0;
  border: 0;
  border-radius: 4px;
  background: none;
  text-align: left;
  cursor: pointer;
}

.xz-fold::before {
  flex: none;
  width: 6px;
  height: 6px;
  border: solid var(--dsw-alias-label-tertiary);
  border-width: 0 1.5px 1.5px 0;
  content: "";
  rotate: -45deg;
}

.xz-fold[aria-expanded="true"]::before {
  rotate: 45deg;
}

@container (max-width: 400px) {
  .xz-tabs {
    justify-content: space-between;
    gap: 4px;
  }
}

.xz-columns > .xz-field {
  align-items: flex-start;
}

/* A button beside a label must not make its line taller. */
.xz-label .xz-button {
  height: 20px;
}

.xz-below {
  width: 100%;
}

.xz-gauge,
.xz-gauge > div {
  height: 4px;
  border-radius: 2px;
  background: var(--dsw-alias-interactive-bg-active);
}

.xz-gauge > div {
  background: var(--xz-tone);
}

/* An open fold shows in full what its title cuts short. */
.xz-fold[aria-expanded="true"] .xz-preview {
  white-space: pre-line;
}

.xz-fold-head {
  gap: 8px;
}

/* An empty note stays in the page, so that a screen reader hears it fill, but takes no room. */
.xz-field p:empty {
  margin-top: -4px;
}
`;var No=require("react"),ve=require("react/jsx-runtime");function To({label:e,tabs:t,selected:o,onSelect:r,children:n}){let s=(0,No.useId)();function i(c,a){let l={ArrowLeft:a-1,ArrowRight:(a+1)%t.length,Home:0,End:-1}[c.key],p=l===void 0?void 0:t.at(l);p&&(c.preventDefault(),r(p.id),document.getElementById(s+p.id)?.focus())}return(0,ve.jsxs)(ve.Fragment,{children:[(0,ve.jsx)("div",{className:"xz-tabs",role:"tablist","aria-label":e,children:t.map((c,a)=>(0,ve.jsx)("button",{id:s+c.id,type:"button",role:"tab",className:"xz-tab","aria-selected":c.id===o,"aria-controls":`${s}panel`,tabIndex:c.id===o?0:-1,onClick:()=>r(c.id),onKeyDown:l=>i(l,a),children:c.label},c.id))}),(0,ve.jsx)("div",{id:`${s}panel`,className:"xz-page",role:"tabpanel","aria-labelledby":s+o,children:n})]})}var M=require("react/jsx-runtime"),mr=[ko,So,go,Zt,so].join(""),ur=["status","config","tools","capabilities","logs"];function fr({devices:e,servers:t}){return[...e,...t].some(({state:o})=>o==="connecting"||o==="starting")?700:3e3}function Co({t:e,memory:t}){let o=e("language")==="zh"?"zh":"en",r=(0,et.useMemo)(()=>mt(o,e),[o,e]),n=j(r.status,fr),s=to(t),[i,c]=(0,et.useState)(s.draft?"config":"status"),a=n.data;function l(d){t.draft?.revision===a?.revision&&s.rebase(d),n.replace(d)}let p=ur.map(d=>({id:d,label:e(`tab.${d}`)+(d==="config"&&s.draft?" •":"")}));return(0,M.jsx)(rt.Provider,{value:{t:e,language:o,api:r,applied:l},children:(0,M.jsxs)("div",{className:"xz xz-stack",lang:o,children:[(0,M.jsx)("style",{children:mr}),(0,M.jsxs)("div",{className:"xz-tight",children:[(0,M.jsx)("h2",{className:"xz-title",children:e("title")}),(0,M.jsx)("p",{className:"xz-intro",children:e("intro")})]}),(0,M.jsxs)(To,{label:e("title"),tabs:p,selected:i,onSelect:d=>c(d),children:[(0,M.jsx)(Q,{resource:n}),a&&i==="status"&&(0,M.jsx)(fo,{status:a,onRefresh:n.reload}),a&&i==="config"&&(0,M.jsx)(Yt,{status:a,drafts:s,onRefresh:n.reload}),a&&i==="tools"&&(0,M.jsx)(zo,{status:a}),a&&i==="capabilities"&&(0,M.jsx)(xt,{status:a}),a&&i==="logs"&&(0,M.jsx)(no,{status:a})]})]})})}var Ro=require("react/jsx-runtime"),tt="xiaozhi",Po="settings.section",gr=["slots","locale"];function hr(e){e.effect(()=>e.locale.register(tt,{zh:dt,en:pt}));let t=e.locale.bind(tt),o={};e.slots.inject(Po,()=>e.slots.register({name:Po,id:tt,order:50,label:()=>t("title"),locale:tt},r=>(0,Ro.jsx)(Co,{t:r.t,memory:o})))}
return module.exports}});
