import { makeStyles } from '@material-ui/core/styles';
import { ReactNode } from 'react';

const useStyles = makeStyles(theme => ({
  stack: {
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 1fr)',
    alignContent: 'start',
    // A portal's body may have another font than its Material UI inputs and buttons.
    fontFamily: theme.typography.fontFamily,
  },
}));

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
