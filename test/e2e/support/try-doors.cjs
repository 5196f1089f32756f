// Tries each way into a test's host, and prints what came of it.
const { request } = require('node:http');
const { connect } = require('node:net');

const [socketPath, port] = process.argv.slice(2);

const headers = {
  connection: 'upgrade',
  upgrade: 'websocket',
  'sec-websocket-version': '13',
  'sec-websocket-key': 'AAAAAAAAAAAAAAAAAAAAAA==',
};

const knock = (where) =>
  new Promise((resolve) => {
    request({ ...where, path: '/api/local', headers })
      .on('upgrade', (_response, socket) => {
        socket.destroy();
        resolve('opened');
      })
      .on('response', (response) => resolve(`status ${response.resume().statusCode}`))
      .on('error', () => resolve('unreachable'))
      .end();
  });

const greet = () =>
  new Promise((resolve) => {
    const socket = connect(socketPath)
      .once('data', () => {
        socket.destroy();
        resolve('opened');
      })
      .on('error', () => resolve('unreachable'));
    socket.write('\0\0\0\0\x05local');
  });

async function main() {
  const socket = await greet();
  const web = await knock({ host: '127.0.0.1', port });
  console.log(`socket: ${socket}; web: ${web}`);
}

void main();
