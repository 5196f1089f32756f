import type { DemoTask } from '../actor.js';
import { runOutsideSandbox } from '../script.js';

const SMOKE = `import { once } from 'node:events';
import { get } from 'node:http';
import { serve } from '../src/server.js';
import { openShop } from './shop.js';

const server = serve(openShop()).listen(0, '127.0.0.1');
await once(server, 'listening');
const request = get({ host: '127.0.0.1', port: server.address().port, path: '/health', agent: false });
const [response] = await once(request, 'response');
console.log('GET /health answered ' + response.statusCode);
response.resume();
server.close();`;

const TEST = `import assert from 'node:assert/strict';
import { openShop } from './shop.js';

export default {
  'reports its health'() {
    assert.deepEqual(openShop()('GET /health'), { status: 200, body: { ok: true } });
  },
};`;

/** Needs an approval, for a command that only talks to itself on loopback. */
export const healthCheck: DemoTask = {
  title: 'Add a health check',
  prompt: 'Add GET /health for the load balancer, and try it on a running server.',
  async *play(actor) {
    yield actor.think(
      '**Looking at the routes**\n\nA health check should need no account and touch no data.',
    );
    yield* actor.read('src/app.js', 'src/server.js');
    yield* actor.replace(
      'src/app.js',
      '  const routes = {',
      `  const routes = {
    'GET /health': () => ({ status: 200, body: { ok: true } }),`,
    );
    yield* actor.add('test/health.test.js', TEST);
    yield* actor.add('test/smoke.js', SMOKE);
    const result = yield* actor.test();
    yield actor.say(`The route is in. ${result} Trying it for real means listening on a port.`);
    const output = yield runOutsideSandbox(
      'node test/smoke.js',
      'Start the server on a local port for a moment? The sandbox allows no listening.',
    );
    yield actor.say(
      output.includes('GET /health answered 200')
        ? 'A running server answered `GET /health` with **200**. Point the load balancer at that path.'
        : 'The route is **not tried on a running server**. To do that yourself, run `node test/smoke.js`.',
    );
  },
};
