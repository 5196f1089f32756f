import type { DemoTask } from '../actor.js';
import { refuse } from '../script.js';

const DOCS = `# API

Requests and replies are JSON. Amounts are in cents.

## POST /login

Takes \`email\` and \`password\`. Answers 200, or 401 if either is wrong.`;

/** Fails halfway, to show what that looks like. */
export const apiDocs: DemoTask = {
  title: 'Document the API',
  prompt: 'Write reference docs for each route we serve.',
  async *play(actor) {
    yield actor.think(
      '**Listing the routes**\n\nThe docs should follow the code, so I will start from the route table.',
    );
    yield* actor.read('README.md', 'src/app.js', 'src/server.js', 'src/login.js');
    yield* actor.add('docs/api.md', DOCS);
    yield* actor.test();
    yield actor.say(
      'Signing in is written up. Next are orders, where the discount needs an example.',
    );
    yield* actor.read('src/orders.js', 'src/cart.js');
    yield refuse(400, {
      type: 'invalid_request_error',
      message: 'The scripted model failed on purpose, to show a failed turn. Its edits are kept.',
    });
  },
};
