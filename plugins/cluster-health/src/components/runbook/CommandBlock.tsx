import { makeStyles } from '@material-ui/core/styles';
import { useText } from '../../hooks/useText';
import { CopyButton } from '../common/CopyButton';
import { useTextStyles } from '../common/useTextStyles';

const useStyles = makeStyles(theme => ({
  block: {
    display: 'flex',
    flexWrap: 'wrap',
    alignItems: 'flex-start',
    justifyContent: 'flex-end',
    gap: 8,
    margin: '8px 0',
    padding: '8px 8px 8px 12px',
    border: `1px solid ${theme.palette.divider}`,
    borderRadius: 6,
    background: theme.palette.background.default,
    '& pre': { flex: '1 1 260px', alignSelf: 'center' },
  },
  // What wraps is indented, so that it is not taken for the next command.
  line: {
    display: 'block',
    paddingLeft: '3ch',
    textIndent: '-3ch',
    '& + &': { marginTop: 6 },
  },
}));

/** Long commands wrap, so that nobody copies a part that they have not seen. */
export function CommandBlock({ command }: { command: string }): JSX.Element {
  const t = useText();
  const text = useTextStyles();
  const classes = useStyles();
  return (
    <div className={classes.block}>
      <pre className={text.code}>
        {command.split(/(?<=\n)/).map((line, index) => (
          <span key={index} className={classes.line}>
            {line}
          </span>
        ))}
      </pre>
      <CopyButton text={command} label={t('common.copy')} />
    </div>
  );
}
