import { implement, ORPCError, ValidationError } from '@orpc/server';
import { contract } from '../../../shared/contract.js';
import { messageOf } from '../../../shared/errors.js';

/** oRPC hides the message of any error but its own, and Weft's are written for the user. */
function refusal(error: unknown) {
  return error instanceof ORPCError && error.cause instanceof ValidationError
    ? new ORPCError('BAD_REQUEST', { message: error.cause.issues[0]?.message })
    : new ORPCError('CONFLICT', { message: messageOf(error) });
}

/** A subscription fails after its handler has returned, where no middleware sees it. */
export async function* withRefusals<T>(updates: AsyncIterable<T>) {
  try {
    yield* updates;
  } catch (error) {
    throw refusal(error);
  }
}

export const api = implement(contract);

export const explaining = api.use(async ({ next }) => {
  try {
    return await next();
  } catch (error) {
    throw refusal(error);
  }
});
