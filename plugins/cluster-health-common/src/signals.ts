/**
 * The signals channel that says "something changed". Signals carry no
 * permission check, so the message is empty and the browser asks the API.
 *
 * @public
 */
export const CHANGED_CHANNEL = 'cluster-health:changed';
