import { Table } from '@backstage/core-components';
import { makeStyles } from '@material-ui/core/styles';
import TableCell from '@material-ui/core/TableCell';
import TableSortLabel from '@material-ui/core/TableSortLabel';
import Typography from '@material-ui/core/Typography';
import { ReactNode } from 'react';
import { useText } from '../../hooks/useText';
import { UrlState } from '../../hooks/useUrlState';
import { Pager } from './Pager';

const useStyles = makeStyles(theme => ({
  // Scrolls in place of the table's own box, which the keyboard cannot reach.
  scroller: {
    position: 'relative',
    overflowX: 'auto',
    '& div[style*="overflow"]:not(table *)': { overflow: 'visible !important' },
    '& th, & td': { padding: theme.spacing(1, 1.5), overflowWrap: 'anywhere' },
    '& thead th': {
      overflowWrap: 'normal',
      fontSize: 12,
      color: theme.palette.textSubtle,
      borderColor: theme.palette.divider,
      '& :focus-visible': { outline: 'auto' },
    },
    '& tbody th, & tbody td': { lineHeight: 1.43 },
    '& tbody th': { fontWeight: 500 },
  },
}));

export interface Column<T> {
  title: string;
  /** The least width in pixels; a narrow screen scrolls the table instead. */
  width?: number;
  /** Makes the heading set the URL's `sort` to this, then to `-` and this, then to nothing. */
  sort?: string;
  cell(row: T): ReactNode;
}

interface DataTableProps<T> {
  label: string;
  /** The first column names the row. */
  columns: Column<T>[];
  /** In the order to show: whoever supplies them follows the URL's `sort`. */
  rows: T[];
  rowKey?(row: T): string;
  pageSize?: number;
  /** Keeps `page` and `sort`. */
  url?: UrlState;
  /** With it, `rows` is the URL's page of this many, as the server cut it. */
  total?: number;
}

interface CellProps {
  columnDef: { tableData: { id: number } };
  rowData: { cell(column: number): ReactNode };
}

function Cell({ columnDef: { tableData }, rowData }: CellProps) {
  return (
    <TableCell
      {...(tableData.id === 0 && { component: 'th', role: 'rowheader' })}
    >
      {rowData.cell(tableData.id)}
    </TableCell>
  );
}

function SortLabel({
  title,
  sort,
  url,
}: {
  title: string;
  sort: string;
  url: UrlState;
}) {
  const t = useText();
  const turns = [sort, `-${sort}`];
  const turn = turns.indexOf(url.get('sort'));
  const direction = turn === 1 ? 'desc' : 'asc';
  return (
    <TableSortLabel
      active={turn >= 0}
      direction={direction}
      onClick={() => url.set({ sort: turns[turn + 1] ?? '' })}
    >
      {title}
      {turn >= 0 && (
        <Typography variant="srOnly">{t(`pager.${direction}`)}</Typography>
      )}
    </TableSortLabel>
  );
}

/** Without paper of its own, since it is on a panel. */
function Container({ children }: { children?: ReactNode }) {
  return <div style={{ width: '100%' }}>{children}</div>;
}

const COMPONENTS = { Cell, Container };

// Its own search, sort and paging know only the rows at hand, and keep nothing in the URL.
const OPTIONS = {
  toolbar: false,
  paging: false,
  sorting: false,
  draggable: false,
};

/** Backstage's table, with a name, and with its page and order in the URL. */
export function DataTable<T>({
  label,
  columns,
  rows,
  rowKey,
  pageSize = 10,
  url,
  total,
}: DataTableProps<T>): JSX.Element {
  const classes = useStyles();
  return (
    <Pager items={rows} size={pageSize} url={url} total={total}>
      {page => (
        <div
          ref={box =>
            box?.querySelector('table')?.setAttribute('aria-label', label)
          }
          className={classes.scroller}
          role="group"
          aria-label={label}
          // eslint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard must be able to scroll it
          tabIndex={0}
        >
          <Table
            options={OPTIONS}
            components={COMPONENTS}
            columns={columns.map(({ title, sort, width = 90 }) => ({
              title:
                sort && url ? <SortLabel {...{ title, sort, url }} /> : title,
              width: 'auto',
              minWidth: width,
            }))}
            data={page.map((row, position) => {
              const id = rowKey?.(row) ?? String(position);
              const cell = (column: number) => columns[column].cell(row);
              return { id, uuid: id, cell };
            })}
          />
        </div>
      )}
    </Pager>
  );
}
