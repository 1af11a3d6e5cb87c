import { Link } from '@backstage/core-components';
import { makeStyles } from '@material-ui/core/styles';
import { ReactNode } from 'react';
import ReactMarkdown, { Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { useLinks } from '../../hooks/useLinks';
import { ExternalLink } from '../common/ExternalLink';
import { MONOSPACE } from '../common/useTextStyles';
import { CommandBlock } from './CommandBlock';

const useStyles = makeStyles(theme => ({
  markdown: {
    fontSize: 15,
    lineHeight: 1.55,
    overflowWrap: 'anywhere',
    '& > :first-child': { marginTop: 0 },
    '& h3': { margin: '24px 0 8px', fontSize: 19, fontWeight: 700 },
    '& h4': { margin: '16px 0 8px', fontSize: 16, fontWeight: 700 },
    '& p, & ul, & ol': { margin: '8px 0' },
    '& ul': { paddingLeft: 24, listStyle: 'disc' },
    '& ol': { paddingLeft: 24, listStyle: 'decimal' },
    '& code': {
      padding: '1px 4px',
      borderRadius: 4,
      fontFamily: MONOSPACE,
      fontSize: 13,
      background: theme.palette.background.default,
    },
    '& blockquote': {
      margin: '8px 0',
      paddingLeft: 12,
      borderLeft: `4px solid ${theme.palette.status.warning}`,
    },
    '& table': { borderCollapse: 'collapse' },
    '& th, & td': {
      padding: '4px 8px',
      border: `1px solid ${theme.palette.divider}`,
      textAlign: 'left',
    },
  },
}));

/** Runbooks link to one another by file name, as they do on disk. */
function MarkdownLink({
  href = '',
  children,
}: {
  href?: string;
  children?: ReactNode;
}) {
  const links = useLinks();
  const sibling = /^(?:\.\/)?([\w-]+)\.md$/.exec(href)?.[1];
  return sibling ? (
    <Link to={links.runbook(sibling)} underline="always">
      {children}
    </Link>
  ) : (
    <ExternalLink to={href}>{children}</ExternalLink>
  );
}

// The page has the title, so headings move down a level. Images would call on other hosts.
const COMPONENTS: Components = {
  h1: 'h3',
  h2: 'h3',
  h3: 'h4',
  a: MarkdownLink,
  img: ({ alt }) => <>{alt}</>,
  pre: ({ node }) => {
    const [code] = node.children;
    const [content] = code.type === 'element' ? code.children : [];
    return (
      <CommandBlock
        command={content?.type === 'text' ? content.value.trimEnd() : ''}
      />
    );
  },
};

/** Renders a runbook below its title. HTML in it stays text. */
export function RunbookMarkdown({
  markdown,
}: {
  markdown: string;
}): JSX.Element {
  return (
    <ReactMarkdown
      className={useStyles().markdown}
      remarkPlugins={[remarkGfm]}
      components={COMPONENTS}
    >
      {markdown.replace(/^\s*# .*/, '')}
    </ReactMarkdown>
  );
}
