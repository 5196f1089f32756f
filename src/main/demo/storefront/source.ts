export const SOURCE = {
  'src/accounts.js': `import { scryptSync, timingSafeEqual } from 'node:crypto';

export function createAccounts() {
  const hashes = new Map();
  const hash = (email, password) => scryptSync(password, email, 32, { cost: 1024 });
  return {
    register: (email, password) => hashes.set(email, hash(email, password)),
    verify: (email, password) =>
      hashes.has(email) && timingSafeEqual(hashes.get(email), hash(email, password)),
  };
}
`,
  'src/login.js': `export function createLogin(accounts) {
  return function login({ email, password }) {
    if (!accounts.verify(email, password)) return { status: 401 };
    return { status: 200, body: { email } };
  };
}
`,
  'src/cart.js': `/** All amounts are in cents. */
export function subtotal(lines) {
  return lines.reduce((sum, line) => sum + line.price * line.quantity, 0);
}

export function total(lines, discountPercent = 0) {
  return subtotal(lines) * (1 - discountPercent / 100);
}
`,
  'src/orders.js': `import { total } from './cart.js';

export function createOrders() {
  const orders = [];
  return {
    place({ customer, lines, discountPercent }) {
      const order = { id: orders.length + 1, customer, total: total(lines, discountPercent) };
      orders.push(order);
      return order;
    },
    all: () => orders.values(),
  };
}
`,
  'src/app.js': `import { createLogin } from './login.js';

export function createApp({ accounts, orders }) {
  const routes = {
    'POST /login': createLogin(accounts),
    'POST /orders': (order) => ({ status: 201, body: orders.place(order) }),
  };
  return (route, input) => routes[route]?.(input) ?? { status: 404 };
}
`,
  'src/server.js': `import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

export function serve(app) {
  return createServer(async (request, response) => {
    try {
      const input = request.method === 'POST' ? await json(request) : {};
      const { status, headers, body = {} } = app(request.method + ' ' + request.url, input);
      response.writeHead(status, headers).end(JSON.stringify(body));
    } catch {
      response.writeHead(400).end();
    }
  });
}
`,
};
