import { InfoCard } from '@backstage/core-components';
import { makeStyles } from '@material-ui/core/styles';
import { ReactNode, useId } from 'react';
import { Row } from './Row';
import { Tone, useTones } from './tones';
import { useTextStyles } from './useTextStyles';

const useStyles = makeStyles(theme => ({
  toned: { borderLeft: '5px solid var(--tone-mark)' },
  content: {
    display: 'flex',
    flexDirection: 'column',
    gap: 12,
    '&, &:last-child': { padding: theme.spacing(2) },
  },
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

/** Backstage's card as a named region, edged in the colour of a status. */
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
      tabIndex={id ? -1 : undefined}
      aria-labelledby={titleId}
      style={{ minWidth: 0 }}
    >
      <InfoCard
        variant="fullHeight"
        divider={false}
        className={tone && `${classes.toned} ${tones[tone]}`}
        cardClassName={classes.content}
      >
        {/* Unlike the card's own header, this wraps on a phone. */}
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
      </InfoCard>
    </section>
  );
}
