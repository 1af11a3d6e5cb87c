import {
  BackstageServicePrincipal,
  BackstageUserPrincipal,
} from '@backstage/backend-plugin-api';
import { Access } from '../permissions/Access';

/** The user's entity reference, or the service's subject. */
export function actorOf({ credentials }: Access): string {
  const principal = credentials.principal as
    BackstageUserPrincipal | BackstageServicePrincipal;
  return principal.type === 'user'
    ? principal.userEntityRef
    : principal.subject;
}
