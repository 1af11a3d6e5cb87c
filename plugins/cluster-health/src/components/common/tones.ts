import type {
  Severity,
  Status,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { makeStyles, Theme } from '@material-ui/core/styles';

export type Tone = Status | Severity;

/** Text and its background. The theme's status colours are too pale for text. */
const COLOURS: Record<'light' | 'dark', Record<Tone, [string, string]>> = {
  light: {
    critical: ['#B0121E', '#FDECEE'],
    warning: ['#964B00', '#FFF3DC'],
    healthy: ['#0B6B2E', '#E6F6EB'],
    unknown: ['#49515B', '#ECEEF0'],
    info: ['#0B5394', '#E8F2FC'],
  },
  dark: {
    critical: ['#FFB8BC', '#5A2A2E'],
    warning: ['#FFD08A', '#54411E'],
    healthy: ['#9BE3AD', '#25472F'],
    unknown: ['#E0E3E7', '#4C5056'],
    info: ['#B5D7FF', '#28415E'],
  },
};

function variables(
  { palette }: Theme,
  tone: Tone,
  mark: string,
): Record<string, string> {
  const [text, tint] =
    COLOURS[palette.type === 'dark' ? 'dark' : 'light'][tone];
  return { '--tone-text': text, '--tone-tint': tint, '--tone-mark': mark };
}

/** A class for each tone that sets `--tone-text`, `--tone-tint` and `--tone-mark`. */
export const useTones = makeStyles(theme => {
  const { error, warning, ok, aborted, running } = theme.palette.status;
  return {
    critical: variables(theme, 'critical', error),
    warning: variables(theme, 'warning', warning),
    healthy: variables(theme, 'healthy', ok),
    unknown: variables(theme, 'unknown', aborted),
    info: variables(theme, 'info', running),
  };
});

/** The background of time that nobody observed. */
export const HATCHED =
  'repeating-linear-gradient(135deg, var(--tone-mark) 0 8%, transparent 8% 50%) 0 0 / 6px 6px';
