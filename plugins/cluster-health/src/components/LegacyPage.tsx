import { Header, Page } from '@backstage/core-components';
import { useText } from '../hooks/useText';
import { Router } from './Router';

/** The legacy system leaves the page's frame and header to the plugin. */
export function LegacyPage(): JSX.Element {
  const t = useText();
  return (
    <Page themeId="tool">
      <Header title={t('title')} />
      <Router />
    </Page>
  );
}
