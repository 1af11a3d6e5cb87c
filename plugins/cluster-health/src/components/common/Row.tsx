import { makeStyles } from '@material-ui/core/styles';
import { ReactNode } from 'react';

const useStyles = makeStyles({
  row: { display: 'flex', flexWrap: 'wrap', alignItems: 'center', minWidth: 0 },
});

interface RowProps {
  /** Pixels between children, and between the lines that they wrap to. */
  gap?: number;
  rowGap?: number;
  /** Pushes the children apart. */
  spread?: boolean;
  children: ReactNode;
}

/** Children side by side, wrapping where the screen is narrow. */
export function Row({
  gap = 8,
  rowGap = Math.min(gap, 8),
  spread,
  children,
}: RowProps): JSX.Element {
  return (
    <div
      className={useStyles().row}
      style={{
        columnGap: gap,
        rowGap,
        justifyContent: spread ? 'space-between' : undefined,
      }}
    >
      {children}
    </div>
  );
}
