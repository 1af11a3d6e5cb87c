import { http, HttpResponse } from 'msw';

/**
 * As much of Alertmanager as decides what a pager hears, on the test's clock.
 * The tests in test/on-call hold the real one to the same behaviour.
 */
export class ModelAlertmanager {
  down = false;
  /** The labels of the alerts that the pager takes to be firing, by fingerprint. */
  paged = new Map();
  alerts = new Map();
  silences = [];

  handlers(url) {
    const api = `${url}/api/v2`;
    return [
      http.all(`${api}/*`, () =>
        this.down ? new HttpResponse(null, { status: 503 }) : undefined,
      ),
      http.post(`${api}/alerts`, async ({ request }) => {
        for (const alert of await request.json())
          this.alerts.set(JSON.stringify(alert.labels), alert);
        return HttpResponse.json({});
      }),
      http.get(`${api}/silences`, () =>
        HttpResponse.json(
          this.silences.map(each => ({
            ...each,
            status: { state: this.lasts(each) ? 'active' : 'expired' },
          })),
        ),
      ),
      http.post(`${api}/silences`, async ({ request }) => {
        const silence = await request.json();
        this.silences.push({ ...silence, id: `${this.silences.length}` });
        return HttpResponse.json({});
      }),
      http.delete(`${api}/silence/:id`, ({ params }) => {
        this.silences[params.id].endsAt = new Date(0).toISOString();
        return HttpResponse.json({});
      }),
    ];
  }

  /** The labels of the alerts that fire and are not silenced, which Alertmanager would repeat. */
  audible() {
    return [...this.alerts.values()]
      .filter(each => this.lasts(each) && !this.isMuted(each))
      .map(each => each.labels);
  }

  /** What the pager is told now. As in Alertmanager, an alert that ends under a silence is dropped unheard. */
  flush() {
    const news = [];
    for (const [key, alert] of this.alerts) {
      const firing = this.lasts(alert);
      if (!firing) this.alerts.delete(key);
      if (this.isMuted(alert) || firing === this.paged.has(key)) continue;
      if (firing) this.paged.set(key, alert.labels);
      else this.paged.delete(key);
      news.push({ firing, endsAt: Date.parse(alert.endsAt), ...alert.labels });
    }
    return news;
  }

  lasts({ endsAt }) {
    return Date.parse(endsAt) > Date.now();
  }

  isMuted({ labels }) {
    return this.silences.some(
      each =>
        this.lasts(each) &&
        each.matchers.every(({ name, value }) => labels[name] === value),
    );
  }
}
