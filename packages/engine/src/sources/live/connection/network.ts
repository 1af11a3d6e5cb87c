/** Node's network modules, each loaded on first use: the CLI must start fast, and needs none of them for a file. */
export const network = {
  get http(): typeof import('node:http') {
    return require('node:http');
  },
  get http2(): typeof import('node:http2') {
    return require('node:http2');
  },
  get https(): typeof import('node:https') {
    return require('node:https');
  },
  get tls(): typeof import('node:tls') {
    return require('node:tls');
  },
};
