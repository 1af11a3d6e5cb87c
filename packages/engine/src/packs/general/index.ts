import { Pack } from '../../core/Pack';
import { Event } from '../../model/kinds/core';
import { eventRecurring } from './eventRecurring';
import { eventStorm } from './eventStorm';

export const general: Pack = {
  id: 'general',
  title: 'Events and other errors',
  kinds: [Event],
  checks: [eventRecurring, eventStorm],
};
