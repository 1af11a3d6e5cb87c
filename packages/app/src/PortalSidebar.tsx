import {
  Sidebar,
  SidebarDivider,
  SidebarGroup,
  SidebarItem,
  SidebarSpace,
  SidebarSpacer,
} from '@backstage/core-components';
import type { NavContentComponentProps } from '@backstage/plugin-app-react';
import { NotificationsSidebarItem } from '@backstage/plugin-notifications';
import MenuIcon from '@material-ui/icons/Menu';

export function PortalSidebar({
  navItems,
}: NavContentComponentProps): JSX.Element {
  const nav = navItems.withComponent(item => (
    <SidebarItem icon={() => item.icon} to={item.href} text={item.title} />
  ));
  return (
    <Sidebar>
      <SidebarSpacer />
      <SidebarGroup label="Menu" icon={<MenuIcon />}>
        {nav.take('page:cluster-health')}
        {nav.take('page:catalog')}
        <NotificationsSidebarItem />
        <SidebarSpace />
        <SidebarDivider />
        {nav.take('page:user-settings')}
      </SidebarGroup>
    </Sidebar>
  );
}
