import pLimit from 'p-limit';
import { textMap } from '../../../core/shape';
import { ClusterCredentials } from '../connection/ClusterConnection';
import { RENEW_EARLY } from '../connection/CredentialCache';
import { tokenValidity } from '../connection/validities';
import { KubeconfigUser, loadKubeconfig } from './loadKubeconfig';
import { refreshTokens, Tokens } from './refreshTokens';
import { saveTokens } from './saveTokens';

const expiryOf = (token?: string) => tokenValidity(token)?.notAfter ?? 0;

/** The tokens of a kubeconfig's user with the `oidc` auth-provider. */
export class OidcLogin {
  private static readonly logins = new Map<string, OidcLogin>();

  /** Contexts that share a user share its login, since a refresh token may be good only once. */
  static credentials(user: KubeconfigUser): Promise<ClusterCredentials> {
    const key = JSON.stringify([user.file, user.name]);
    const login = OidcLogin.logins.get(key) ?? new OidcLogin();
    OidcLogin.logins.set(key, login);
    return login.inTurn(() => login.current(user));
  }

  private readonly inTurn = pLimit(1);
  /** Newer tokens than the file has, for as long as it has the refresh token that they replace. */
  private unsaved?: { replaces?: string; tokens: Tokens };

  private async current(user: KubeconfigUser): Promise<ClusterCredentials> {
    // kubectl may have renewed them since.
    const { users } = await loadKubeconfig(user.file);
    const latest = users.find(each => each.name === user.name) ?? user;
    const stored = textMap()(latest.authProvider?.config);
    const replaces = stored['refresh-token'];
    if (this.unsaved?.replaces !== replaces) this.unsaved = undefined;

    const config = { ...stored, ...this.unsaved?.tokens };
    const left = expiryOf(config['id-token']) - Date.now();
    if (left <= (replaces ? RENEW_EARLY : 0))
      this.unsaved = { replaces, tokens: await refreshTokens(config) };
    const token = (this.unsaved?.tokens ?? config)['id-token'];
    this.save(user);
    return { token, expiresAt: expiryOf(token) };
  }

  private save({ file, name }: KubeconfigUser): void {
    try {
      if (this.unsaved) saveTokens(file, name, this.unsaved.tokens);
      this.unsaved = undefined;
    } catch {
      // A mounted kubeconfig is read-only. They stay in memory, and the next call tries again.
    }
  }
}
