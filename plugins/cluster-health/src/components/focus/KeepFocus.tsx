import { makeStyles } from '@material-ui/core/styles';
import { MouseEvent, ReactNode, useEffect, useRef } from 'react';
import { useLocation, useNavigationType } from 'react-router-dom';
import { Destination, KeyboardPlace } from './KeyboardPlace';

const useStyles = makeStyles(theme => ({
  // On a phone, the portal's menu is a bar over the bottom of the page.
  '@global': {
    html: { [theme.breakpoints.down('xs')]: { scrollPaddingBottom: '72px' } },
  },
}));

/** By entry in the browser's history, the link that led away from it. */
const waysOut = new Map<string, Destination>();

const heading: Destination = root => root.querySelector('h2');

function linksTo(root: HTMLElement, href: string): HTMLAnchorElement[] {
  return [...root.querySelectorAll('a')].filter(each => each.href === href);
}

/** Keeps focus from being lost. A new page starts at its heading, and Back returns to the link that was followed. */
export function KeepFocus({ children }: { children: ReactNode }): JSX.Element {
  useStyles();
  const root = useRef<HTMLDivElement>(null);
  const place = useRef<KeyboardPlace>();
  const { key, pathname } = useLocation();
  const isBack = useNavigationType() === 'POP';

  useEffect(() => {
    place.current = new KeyboardPlace(root.current!);
    return place.current.keep();
  }, []);
  useEffect(() => {
    place.current?.moveTo(isBack ? waysOut.get(key) : heading);
    // eslint-disable-next-line react-hooks/exhaustive-deps -- a change of filters is no new page
  }, [pathname]);

  const remember = ({ target, currentTarget }: MouseEvent<HTMLElement>) => {
    const link = (target as Element).closest('a');
    if (!link) return;
    const { href } = link;
    const index = linksTo(currentTarget, href).indexOf(link);
    waysOut.set(key, page => linksTo(page, href)[index]);
  };

  return (
    <div ref={root} onClickCapture={remember}>
      {children}
    </div>
  );
}
