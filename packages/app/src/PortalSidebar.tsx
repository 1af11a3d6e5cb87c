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
import NotificationsIcon from '@material-ui/icons/NotificationsNone';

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
        {nav.take('page:home')}
        {nav.take('page:search')}
        {/* The stock item leaves its count out of its accessible name. */}
        <NotificationsSidebarItem
          renderItem={({ unreadCount, ...link }) => (
            <SidebarItem
              {...link}
              icon={NotificationsIcon}
              text={`Notifications${unreadCount ? ` (${unreadCount})` : ''}`}
            />
          )}
        />
        <SidebarSpace />
        <SidebarDivider />
        {nav.take('page:user-settings')}
      </SidebarGroup>
    </Sidebar>
  );
}
