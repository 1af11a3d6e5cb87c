import { makeStyles } from '@material-ui/core/styles';
import { ReactNode } from 'react';
import { Pager } from './Pager';
import { Time } from './Time';
import { useTextStyles } from './useTextStyles';

const useStyles = makeStyles(theme => ({
  item: {
    display: 'flex',
    flexWrap: 'wrap',
    alignItems: 'baseline',
    columnGap: 12,
    '& > time': {
      minWidth: 140,
      fontSize: 13,
      fontVariantNumeric: 'tabular-nums',
      color: theme.palette.textSubtle,
    },
    '& > div': { flex: '1 1 240px', '& > span': { verticalAlign: 'middle' } },
  },
}));

/** Things that happened, each beside its clock time. */
export function DatedList<T extends { at: string }>({
  items,
  children,
}: {
  items: T[];
  children(item: T): ReactNode;
}): JSX.Element {
  const classes = useStyles();
  const text = useTextStyles();
  return (
    <Pager items={items} size={15}>
      {page => (
        <ol className={text.list}>
          {page.map((item, index) => (
            <li key={index} className={classes.item}>
              <Time clock at={item.at} /> <div>{children(item)}</div>
            </li>
          ))}
        </ol>
      )}
    </Pager>
  );
}
