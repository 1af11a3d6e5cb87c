import { makeStyles } from '@material-ui/core/styles';
import { ReactNode, useId } from 'react';
import { Row } from './Row';
import { Tone, useTones } from './tones';
import { useTextStyles } from './useTextStyles';

const useStyles = makeStyles(theme => ({
  panel: {
    display: 'flex',
    flexDirection: 'column',
    gap: 12,
    minWidth: 0,
    padding: theme.spacing(2),
    border: `1px solid ${theme.palette.divider}`,
    borderRadius: 8,
    background: theme.palette.background.paper,
  },
  toned: { borderLeft: '5px solid var(--tone-mark)' },
}));

interface PanelProps {
  id?: string;
  /** The heading, which is also the region's accessible name. */
  title: ReactNode;
  /** Shown across from the heading. */
  aside?: ReactNode;
  /** 2 for the panel that names the page. */
  level?: 2 | 3;
  tone?: Tone;
  children?: ReactNode;
}

export function Panel({
  id,
  title,
  aside,
  level = 3,
  tone,
  children,
}: PanelProps): JSX.Element {
  const classes = useStyles();
  const text = useTextStyles();
  const tones = useTones();
  const titleId = useId();
  const Heading = `h${level}` as const;
  return (
    <section
      id={id}
      aria-labelledby={titleId}
      className={
        tone
          ? `${classes.panel} ${classes.toned} ${tones[tone]}`
          : classes.panel
      }
    >
      <Row spread>
        <Heading
          id={titleId}
          className={level === 2 ? text.title : text.heading}
        >
          {title}
        </Heading>
        {aside}
      </Row>
      {children}
    </section>
  );
}
