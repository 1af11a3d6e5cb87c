import { makeStyles } from '@material-ui/core/styles';
import CloudUploadOutlined from '@material-ui/icons/CloudUploadOutlined';
import { DragEvent, ReactNode, useState } from 'react';
import { useText } from '../../hooks/useText';
import { Notice } from '../common/Notice';
import { Stack } from '../common/Stack';
import { useTextStyles } from '../common/useTextStyles';

const useStyles = makeStyles(theme => ({
  zone: {
    position: 'relative',
    display: 'grid',
    placeContent: 'center',
    justifyItems: 'center',
    gap: 4,
    minHeight: 140,
    padding: theme.spacing(2),
    border: `2px dashed ${theme.palette.textSubtle}`,
    borderRadius: 8,
    textAlign: 'center',
    '&:hover, &:focus-within, &[data-over=true]': {
      border: `2px solid ${theme.palette.primary.main}`,
      background: theme.palette.action.hover,
    },
    '& input': {
      position: 'absolute',
      inset: 0,
      width: '100%',
      height: '100%',
      opacity: 0,
      cursor: 'pointer',
    },
  },
}));

/** Takes one file: chosen, or dropped on the zone or on `children`, which would else have the browser open it. */
export function DropZone({
  onFile,
  children,
}: {
  onFile(file: File): void;
  children: ReactNode;
}): JSX.Element {
  const classes = useStyles();
  const text = useTextStyles();
  const t = useText();
  const [over, setOver] = useState(false);
  const [refused, setRefused] = useState(false);

  const dragOver = (event: DragEvent) => {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    setOver(true);
  };
  const drop = (event: DragEvent) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    const { files, items } = event.dataTransfer;
    const oneFile =
      files.length === 1 && !items?.[0]?.webkitGetAsEntry?.()?.isDirectory;
    setOver(false);
    setRefused(!oneFile);
    if (oneFile) onFile(files[0]);
  };

  return (
    <div onDragOver={dragOver} onDragLeave={() => setOver(false)} onDrop={drop}>
      <Stack>
        <div className={classes.zone} data-over={over}>
          <CloudUploadOutlined fontSize="large" color="primary" />
          <strong>{t('diagnose.drop')}</strong>
          <span className={text.subtle}>{t('diagnose.formats')}</span>
          <input
            type="file"
            aria-label={t('diagnose.drop')}
            onChange={({ target }) => {
              const file = target.files?.[0];
              if (file) onFile(file);
              // Choosing the same file again must count as a change.
              target.value = '';
            }}
          />
        </div>
        {refused && (
          <Notice alert tone="warning" title={t('diagnose.oneFile.title')}>
            {t('diagnose.oneFile.advice')}
          </Notice>
        )}
        {children}
      </Stack>
    </div>
  );
}
