import { text } from '../../core/text.ts'
import { failure } from './kinds.ts'

export const git = {
  gitMissing: failure('CONFLICT', () => text('这台电脑上没有找到 Git。', 'Git was not found on this computer.')),
  gitFailed: failure('CONFLICT', ({ detail }: { detail: string }) =>
    text(`Git 出错了：${detail}。`, `Git failed: ${detail}.`),
  ),
  projectTooLarge: failure('CONFLICT', () => text('这个项目太大了。', 'This project is too large.')),
}
