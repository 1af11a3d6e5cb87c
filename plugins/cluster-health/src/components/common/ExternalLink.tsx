import { Link } from '@backstage/core-components';
import OpenInNew from '@material-ui/icons/OpenInNew';
import { ReactNode } from 'react';
import { webUrl } from '../../util/webUrl';

/** A link out of the portal. With any address but a web one, it is only text. */
export function ExternalLink({
  to,
  children,
}: {
  to: string | undefined;
  children: ReactNode;
}): JSX.Element {
  const url = webUrl(to);
  if (!url) return <>{children}</>;
  return (
    <Link to={url.href} rel="noopener noreferrer" underline="always">
      {children}
      <OpenInNew
        style={{ fontSize: '1em', marginLeft: 2, verticalAlign: '-0.15em' }}
      />
    </Link>
  );
}
