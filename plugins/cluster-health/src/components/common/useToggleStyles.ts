import { makeStyles } from '@material-ui/core/styles';

/** The `classes` of a toggle button that filters a page. */
export const useToggleStyles = makeStyles(({ palette, breakpoints }) => ({
  label: { gap: 6 },
  root: {
    padding: '7px 12px',
    [breakpoints.down('xs')]: { padding: '5px 8px' },
    textTransform: 'none',
    background: palette.background.paper,
    '&&': { color: palette.text.primary },
    '&[aria-pressed=true]': {
      boxShadow: `inset 0 -3px ${palette.primary.main}`,
    },
    '&:focus-visible': { outline: 'auto' },
  },
}));
