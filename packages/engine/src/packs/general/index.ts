import { Pack } from '../../core/Pack';
import { Event } from '../../model/kinds/core';
import { eventRecurring } from './eventRecurring';
import { eventRow } from './eventRow';
import { eventStorm } from './eventStorm';
import { accessMessages } from './accessMessages';
import { controllerLog, startUpMessages } from './controllerLog';
import { accessLogChecks } from './accessLogChecks';
import { processLogChecks } from './processLogChecks';

export const general: Pack = {
  id: 'general',
  title: 'Events and other errors',
  kinds: [Event],
  checks: [eventRecurring, eventStorm, ...accessLogChecks, ...processLogChecks],
  cardLine: {
    subject: 'events',
    text: state =>
      state.known(Event).length ? 'No warning keeps recurring' : 'No warnings',
  },
  tables: {
    events: state => state.unsorted(Event).map(event => eventRow(state, event)),
  },
  messages: [...accessMessages, startUpMessages],
  logWriters: [controllerLog],
};
