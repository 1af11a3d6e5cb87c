import IconButton from '@material-ui/core/IconButton';
import ChevronLeft from '@material-ui/icons/ChevronLeft';
import ChevronRight from '@material-ui/icons/ChevronRight';
import { ReactNode, useRef, useState } from 'react';
import { useText } from '../../hooks/useText';
import { UrlState } from '../../hooks/useUrlState';
import { Row } from './Row';
import { Stack } from './Stack';

interface PagerProps<T> {
  items: T[];
  size: number;
  /** Keeps the page's number in the URL. */
  url?: UrlState;
  children(page: T[]): ReactNode;
}

/** Draws one page of a list, so that a list's length does not slow the screen. */
export function Pager<T>({
  items,
  size,
  url,
  children,
}: PagerProps<T>): JSX.Element {
  const t = useText();
  const top = useRef<HTMLDivElement>(null);
  const [ownPage, setOwnPage] = useState(1);
  const last = Math.max(1, Math.ceil(items.length / size));
  const asked = url ? Number.parseInt(url.get('page'), 10) || 1 : ownPage;
  const page = Math.min(Math.max(asked, 1), last);
  const start = (page - 1) * size;
  const shown = items.slice(start, start + size);

  const turnTo = (next: number) => {
    if (url) url.set({ page: next > 1 ? String(next) : '' });
    else setOwnPage(next);
    if (top.current && top.current.getBoundingClientRect().top < 0)
      top.current.scrollIntoView();
  };

  return (
    <div ref={top}>
      <Stack gap={8}>
        {children(shown)}
        {last > 1 && (
          <Row>
            <IconButton
              size="small"
              aria-label={t('pager.previous')}
              disabled={page === 1}
              onClick={() => turnTo(page - 1)}
            >
              <ChevronLeft />
            </IconButton>
            <span aria-live="polite">
              {t('pager.range', {
                first: String(start + 1),
                last: String(start + shown.length),
                total: String(items.length),
              })}
            </span>
            <IconButton
              size="small"
              aria-label={t('pager.next')}
              disabled={page === last}
              onClick={() => turnTo(page + 1)}
            >
              <ChevronRight />
            </IconButton>
          </Row>
        )}
      </Stack>
    </div>
  );
}
