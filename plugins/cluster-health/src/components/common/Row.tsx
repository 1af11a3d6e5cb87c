import { makeStyles } from '@material-ui/core/styles';
import { ReactNode } from 'react';

const useStyles = makeStyles({
  row: { display: 'flex', flexWrap: 'wrap', alignItems: 'center', minWidth: 0 },
});

/** Children side by side, wrapping where the screen is narrow. `spread` pushes them apart. */
export function Row({
  gap = 8,
  spread,
  children,
}: {
  gap?: number;
  spread?: boolean;
  children: ReactNode;
}): JSX.Element {
  return (
    <div
      className={useStyles().row}
      style={{
        columnGap: gap,
        rowGap: Math.min(gap, 8),
        justifyContent: spread ? 'space-between' : undefined,
      }}
    >
      {children}
    </div>
  );
}
