import { makeStyles } from '@material-ui/core/styles';
import { ReactNode } from 'react';

const useStyles = makeStyles({
  stack: {
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 1fr)',
    alignContent: 'start',
  },
});

/** Children one below the other, `gap` pixels apart. */
export function Stack({
  gap = 16,
  children,
}: {
  gap?: number;
  children: ReactNode;
}): JSX.Element {
  return (
    <div className={useStyles().stack} style={{ gap }}>
      {children}
    </div>
  );
}
