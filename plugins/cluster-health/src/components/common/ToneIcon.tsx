import CheckCircle from '@material-ui/icons/CheckCircle';
import HelpOutline from '@material-ui/icons/HelpOutline';
import InfoOutlined from '@material-ui/icons/InfoOutlined';
import Report from '@material-ui/icons/Report';
import Warning from '@material-ui/icons/Warning';
import { Tone, useTones } from './tones';

const ICONS = {
  critical: Report,
  warning: Warning,
  healthy: CheckCircle,
  unknown: HelpOutline,
  info: InfoOutlined,
};

const STYLE = {
  color: 'var(--tone-text)',
  fontSize: '1.25em',
  flex: 'none',
  verticalAlign: '-0.25em',
};

/** A different shape for each tone. Give it a `label` unless text beside it says the same. */
export function ToneIcon({
  tone,
  label,
}: {
  tone: Tone;
  label?: string;
}): JSX.Element {
  const Icon = ICONS[tone];
  return (
    <Icon className={useTones()[tone]} style={STYLE} titleAccess={label} />
  );
}
