import { Check } from '../Check';

export const logChecks: readonly Check[] = [];
