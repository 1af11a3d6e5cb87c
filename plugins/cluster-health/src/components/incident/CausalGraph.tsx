import type { Incident } from '@cluster-health/backstage-plugin-cluster-health-common';
import Button from '@material-ui/core/Button';
import { makeStyles } from '@material-ui/core/styles';
import { useState } from 'react';
import useMeasure from 'react-use/esm/useMeasure';
import { useText } from '../../hooks/useText';
import { qualifiedName } from '../../util/names';
import { Stack } from '../common/Stack';
import { useTextStyles } from '../common/useTextStyles';
import { CausalNode, causalTree, depthOf } from './causalTree';

const SIBLINGS = 3;
const LEAST_COLUMN_WIDTH = 210;
/** From a box's top to the arrow that enters it. */
const ARROW_AT = 18;

const useStyles = makeStyles(theme => {
  const colour = theme.palette.textSubtle;
  const line = `1px solid ${colour}`;
  return {
    graph: {
      margin: 0,
      '& ul': { margin: 0, padding: 0, listStyle: 'none', minWidth: 0 },
    },
    box: {
      position: 'relative',
      boxSizing: 'border-box',
      padding: '6px 10px',
      border: line,
      borderRadius: 6,
      fontSize: 13,
      overflowWrap: 'anywhere',
    },
    cause: {
      border: '2px solid var(--tone-mark, currentColor)',
      background: 'var(--tone-tint)',
    },
    branch: {},
    // The trunk runs down an item's left edge, and an arrow leaves it for the item's box.
    effect: {
      position: 'relative',
      padding: '0 0 8px 16px',
      borderLeft: line,
      '&:last-child': { paddingBottom: 0, borderLeftColor: 'transparent' },
      '&::before': {
        content: '""',
        position: 'absolute',
        top: 0,
        left: -1,
        width: 12,
        height: ARROW_AT,
        borderLeft: line,
        borderBottom: line,
        boxSizing: 'border-box',
      },
      '&::after': {
        content: '""',
        position: 'absolute',
        top: ARROW_AT - 4.5,
        left: 9,
        border: '4px solid transparent',
        borderLeft: `7px solid ${colour}`,
      },
    },
    down: {
      '& $box': { maxWidth: 560 },
      '& ul': { marginLeft: 10 },
      '& ul::before': {
        content: '""',
        display: 'block',
        height: 8,
        borderLeft: line,
      },
    },
    across: {
      '& $branch': { display: 'flex', alignItems: 'flex-start' },
      '& $box': { flex: 'none', width: 'var(--box-width)' },
      '& ul': { marginLeft: 12 },
      '& $effect:first-child': {
        borderLeftColor: 'transparent',
        '&::before': { left: -13, width: 24, borderLeft: 0 },
        '&:not(:last-child)': {
          borderImage: `linear-gradient(transparent ${ARROW_AT}px, ${colour} 0) 0 1`,
        },
      },
    },
  };
});

function Branch({ node, root }: { node: CausalNode; root?: boolean }) {
  const classes = useStyles();
  const t = useText();
  const [expanded, setExpanded] = useState(false);
  // A sibling with effects of its own carries the chain on, so it comes first.
  const effects = [...node.effects].sort((a, b) => depthOf(b) - depthOf(a));
  const foldable = effects.length > SIBLINGS + 1;
  return (
    <div className={classes.branch}>
      <div className={root ? `${classes.box} ${classes.cause}` : classes.box}>
        <div>
          {root
            ? t('graph.cause', { kind: node.object.kind })
            : node.object.kind}
        </div>
        <strong>{qualifiedName(node.object)}</strong>
        {node.messages.map(message => (
          <div key={message}>{message}</div>
        ))}
      </div>
      {effects.length > 0 && (
        <ul aria-label={t('graph.effectsOf', { name: node.object.name })}>
          {(foldable && !expanded ? effects.slice(0, SIBLINGS) : effects).map(
            (effect, index) => (
              <li key={index} className={classes.effect}>
                <Branch node={effect} />
              </li>
            ),
          )}
          {foldable && (
            <li className={classes.effect}>
              <Button
                size="small"
                color="primary"
                aria-expanded={expanded}
                onClick={() => setExpanded(!expanded)}
              >
                {expanded
                  ? t('graph.fewer')
                  : t('graph.more', {
                      number: String(effects.length - SIBLINGS),
                    })}
              </Button>
            </li>
          )}
        </ul>
      )}
    </div>
  );
}

/** The cause and what it broke: from left to right where that fits, else from the top down. */
export function CausalGraph({ incident }: { incident: Incident }): JSX.Element {
  const classes = useStyles();
  const text = useTextStyles();
  const t = useText();
  const [measured, { width }] = useMeasure<HTMLElement>();
  const tree = causalTree(incident);
  const column = width / depthOf(tree);
  const unlisted = incident.symptomCount - incident.symptoms.length;
  return (
    <figure
      ref={measured}
      aria-label={t('graph.title')}
      className={`${classes.graph} ${column >= LEAST_COLUMN_WIDTH ? classes.across : classes.down}`}
      style={{ ['--box-width' as string]: `${Math.min(column - 29, 340)}px` }}
    >
      <Stack gap={6}>
        <div className={text.label}>{t('graph.title')}</div>
        <Branch root node={tree} />
        {unlisted > 0 && (
          <p className={text.subtle}>
            {t('graph.unlisted', { count: unlisted })}
          </p>
        )}
      </Stack>
    </figure>
  );
}
