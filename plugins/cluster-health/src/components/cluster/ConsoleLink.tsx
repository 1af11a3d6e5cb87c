import { useText } from '../../hooks/useText';
import { webUrl } from '../../util/webUrl';
import { ExternalLink } from '../common/ExternalLink';

/** Leads to a cluster's console. Without a web address, it is nothing. */
export function ConsoleLink({
  url,
}: {
  url: string | undefined;
}): JSX.Element | null {
  const t = useText();
  if (!webUrl(url)) return null;
  return (
    <div>
      <ExternalLink to={url}>{t('cluster.console')}</ExternalLink>
    </div>
  );
}
