import type { Evidence } from '@cluster-health/backstage-plugin-cluster-health-common';
import Button from '@material-ui/core/Button';
import { makeStyles } from '@material-ui/core/styles';
import { useState } from 'react';
import { useText } from '../../hooks/useText';
import { objectName } from '../../util/names';
import { Row } from '../common/Row';
import { Stack } from '../common/Stack';
import { Time } from '../common/Time';
import { useTextStyles } from '../common/useTextStyles';

const PREVIEW = 4;

const useStyles = makeStyles(theme => ({
  item: { paddingLeft: 10, borderLeft: `2px solid ${theme.palette.divider}` },
}));

/** Unless `whole`, it begins with the first few, so that the next incident stays near. */
export function EvidenceList({
  evidence,
  whole,
}: {
  evidence: Evidence[];
  whole: boolean;
}): JSX.Element | null {
  const classes = useStyles();
  const text = useTextStyles();
  const t = useText();
  const [expanded, setExpanded] = useState(false);
  if (!evidence.length) return null;
  const foldable = !whole && evidence.length > PREVIEW + 1;
  return (
    <Stack gap={6}>
      <div className={text.label}>{t('incident.evidence')}</div>
      <ul className={text.list} aria-label={t('incident.evidence')}>
        {(foldable && !expanded ? evidence.slice(0, PREVIEW) : evidence).map(
          ({ text: quote, object, at, log }, index) => (
            <li key={index} className={classes.item}>
              <div className={text.subtle}>
                <Row gap={12} rowGap={0}>
                  {object && <span>{objectName(object)}</span>}
                  {log && (
                    <span>
                      {log.line
                        ? t('incident.logLine', { line: String(log.line) })
                        : t('incident.log')}
                    </span>
                  )}
                  <Time clock at={at} />
                </Row>
              </div>
              <div className={text.code}>{quote}</div>
            </li>
          ),
        )}
      </ul>
      {foldable && (
        <div>
          <Button
            size="small"
            color="primary"
            aria-expanded={expanded}
            onClick={() => setExpanded(!expanded)}
          >
            {expanded
              ? t('incident.lessEvidence')
              : t('incident.allEvidence', { total: String(evidence.length) })}
          </Button>
        </div>
      )}
    </Stack>
  );
}
