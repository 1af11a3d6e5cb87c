import TablePagination from '@material-ui/core/TablePagination';
import { ReactNode, useEffect, useRef, useState } from 'react';
import { useText } from '../../hooks/useText';
import { UrlState } from '../../hooks/useUrlState';
import { Stack } from './Stack';

interface PagerProps<T> {
  items: T[];
  size: number;
  /** Keeps the page's number in the URL. */
  url?: UrlState;
  /** With it, `items` is the URL's page of this many, as the server cut it. */
  total?: number;
  children(page: T[]): ReactNode;
}

/** Draws one page of a list, so that a list's length does not slow the screen. */
export function Pager<T>({
  items,
  size,
  url,
  total,
  children,
}: PagerProps<T>): JSX.Element {
  const t = useText();
  const top = useRef<HTMLDivElement>(null);
  const [ownPage, setOwnPage] = useState(1);
  const count = total ?? items.length;
  const last = Math.max(1, Math.ceil(count / size));
  const page = Math.min(url?.page ?? ownPage, last);

  const turnTo = (next: number) => {
    if (url) url.set({ page: next > 1 ? String(next) : '' });
    else setOwnPage(next);
  };
  // The server has no rows for a page beyond the last.
  useEffect(() => {
    if (total && !items.length && url && url.page > last) turnTo(last);
  });

  return (
    <div ref={top}>
      <Stack gap={8}>
        {children(
          total === undefined
            ? items.slice((page - 1) * size, page * size)
            : items,
        )}
        {last > 1 && (
          <TablePagination
            component="div"
            count={count}
            page={page - 1}
            rowsPerPage={size}
            rowsPerPageOptions={[]}
            backIconButtonText={t('pager.previous')}
            nextIconButtonText={t('pager.next')}
            labelDisplayedRows={({ from, to }) => (
              <span aria-live="polite">
                {t('pager.range', {
                  first: String(from),
                  last: String(to),
                  total: String(count),
                })}
              </span>
            )}
            onPageChange={(_, index) => {
              turnTo(index + 1);
              if (top.current && top.current.getBoundingClientRect().top < 0)
                top.current.scrollIntoView();
            }}
          />
        )}
      </Stack>
    </div>
  );
}
