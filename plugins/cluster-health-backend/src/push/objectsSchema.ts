import { z } from 'zod';
import {
  count,
  list,
  objectRef,
  optionalTime,
  text,
  time,
} from './pushedValues';

function table<Row extends z.ZodRawShape>(row: Row) {
  return z.object({
    rows: list(z.object(row)),
    total: count,
    outOf: count.optional(),
  });
}

/** The tables of a pushed reading. */
export const objects = z.object({
  asOf: time,
  operators: table({
    namespace: text,
    name: text,
    operator: text,
    version: text.optional(),
    state: text,
    phase: text.optional(),
    message: text.optional(),
    createdAt: optionalTime,
  }),
  certificateRequests: table({
    name: text,
    signer: text.optional(),
    requester: text.optional(),
    subject: text.optional(),
    names: list(text),
    state: z.enum(['Pending', 'Approved', 'Issued', 'Denied', 'Failed']),
    condition: text.optional(),
    createdAt: optionalTime,
  }),
  leases: table({
    namespace: text,
    name: text,
    holder: text.optional(),
    state: z.enum(['Held', 'Expired', 'Released']),
    durationSeconds: z.number().optional(),
    renewedAt: optionalTime,
    transitions: z.number().optional(),
    createdAt: optionalTime,
  }),
  events: table({
    name: text.optional(),
    object: objectRef,
    reason: text,
    message: text,
    count: z.number(),
    lastSeenAt: optionalTime,
  }),
});
