import { makeStyles } from '@material-ui/core/styles';
import { ReactNode } from 'react';
import { UrlState } from '../../hooks/useUrlState';
import { Pager } from './Pager';

const useStyles = makeStyles(theme => ({
  scroller: { position: 'relative', overflowX: 'auto' },
  table: {
    width: '100%',
    borderCollapse: 'collapse',
    '& th, & td': {
      padding: '6px 16px 6px 0',
      textAlign: 'left',
      overflowWrap: 'anywhere',
    },
    '& thead th': {
      fontSize: 13,
      color: theme.palette.textSubtle,
      overflowWrap: 'normal',
    },
    '& tbody th': { fontWeight: 500 },
    '& tbody tr': { borderTop: `1px solid ${theme.palette.divider}` },
  },
}));

export interface Column<T> {
  title: string;
  /** The least width in pixels; a narrow screen scrolls the table instead. */
  width?: number;
  cell(row: T): ReactNode;
}

interface DataTableProps<T> {
  label: string;
  /** The first column names the row. */
  columns: Column<T>[];
  rows: T[];
  rowKey?(row: T): string;
  pageSize?: number;
  url?: UrlState;
}

export function DataTable<T>({
  label,
  columns,
  rows,
  rowKey,
  pageSize = 10,
  url,
}: DataTableProps<T>): JSX.Element {
  const classes = useStyles();
  const [first, ...others] = columns;
  return (
    <Pager items={rows} size={pageSize} url={url}>
      {page => (
        <div
          className={classes.scroller}
          role="group"
          aria-label={label}
          // eslint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard must be able to scroll it
          tabIndex={0}
        >
          <table className={classes.table} aria-label={label}>
            <thead>
              <tr>
                {columns.map(({ title, width = 90 }, index) => (
                  <th key={index} scope="col" style={{ minWidth: width }}>
                    {title}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {page.map((row, position) => (
                <tr key={rowKey?.(row) ?? position}>
                  <th scope="row">{first.cell(row)}</th>
                  {others.map((column, index) => (
                    <td key={index}>{column.cell(row)}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
    </Pager>
  );
}
