import { Check } from './Check';

export const builtInChecks: readonly Check[] = [];
