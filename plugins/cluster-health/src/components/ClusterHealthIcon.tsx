import type { IconComponent } from '@backstage/core-plugin-api';
import SvgIcon from '@material-ui/core/SvgIcon';

/**
 * A pulse in a hexagon, for the sidebar.
 *
 * @public
 */
export const ClusterHealthIcon: IconComponent = props => (
  <SvgIcon {...props}>
    <path
      d="M12 2l8.7 5v10L12 22l-8.7-5V7zM6.5 12h2.3l1.7-3.5 3 7 1.7-3.5h2.3"
      fill="none"
      stroke="currentColor"
      strokeWidth="1.8"
      strokeLinecap="round"
      strokeLinejoin="round"
    />
  </SvgIcon>
);
