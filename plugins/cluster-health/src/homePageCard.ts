/** The home page's card, as both frontend systems take it. */
export const homePageCard = {
  name: 'HomePageClusterHealthCard',
  title: 'Cluster health',
  description:
    'Your own clusters, and whether the platform affects your services',
  layout: {
    width: { minColumns: 3, defaultColumns: 6 },
    height: { minRows: 4, defaultRows: 10 },
  },
  components: () =>
    import('./components/home/OwnedCard').then(m => ({ Content: m.OwnedCard })),
};
