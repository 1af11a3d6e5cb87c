import { Pack } from '../../core/Pack';
import { Event } from '../../model/kinds/core';
import { involvedRef } from '../../model/warnings';
import { accessLogChecks } from './accessLogChecks';
import { accessMessages } from './accessMessages';
import { controllerLog, startUpMessages } from './controllerLog';
import { eventRecurring } from './eventRecurring';
import { eventStorm } from './eventStorm';
import { processLogChecks, unitMessages } from './processLogChecks';
import { sharedError } from './sharedError';
import { tenantTroubles } from './tenantTroubles';
import { pastedTrouble } from './pastedTrouble';
import { printedEvents } from './printedEvents';

export const general: Pack = {
  id: 'general',
  title: 'Events and other errors',
  kinds: [Event],
  checks: [
    eventRecurring,
    eventStorm,
    sharedError,
    pastedTrouble,
    tenantTroubles,
    ...accessLogChecks,
    ...processLogChecks,
  ],
  cardLine: {
    subject: 'events',
    text: state =>
      state.unsorted(Event).length
        ? 'No warning keeps recurring'
        : 'No warnings',
  },
  tables: {
    events: state =>
      state.unsorted(Event).map(event => ({
        name: event.metadata.name,
        object: involvedRef(state, event),
        reason: event.reason ?? '',
        message: event.message ?? '',
        count: event.count || 1,
        lastSeenAt: event.lastTimestamp,
      })),
  },
  messages: [...accessMessages, unitMessages, startUpMessages],
  logWriters: [controllerLog],
  printed: [printedEvents],
};
