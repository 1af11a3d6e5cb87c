import { registerMswTestHooks } from '@backstage/test-utils';
import { http, HttpResponse } from 'msw';
import { setupServer } from 'msw/node';
import { ClusterHealthClient } from '../api/ClusterHealthClient';

const BASE = 'http://localhost/api/cluster-health';

export function refusal(status, message = 'Refused') {
  return HttpResponse.json(
    { error: { name: 'Error', message }, response: { statusCode: status } },
    { status },
  );
}

export function createClient() {
  return new ClusterHealthClient({
    discoveryApi: { getBaseUrl: async () => BASE },
    fetchApi: { fetch: (...args) => fetch(...args) },
    identityApi: { getCredentials: async () => ({ token: 'user-token' }) },
  });
}

/** The backend, under msw, for the tests of the file that calls this. */
export function mockBackend() {
  const server = setupServer(
    http.all(`${BASE}/*`, () => refusal(404, 'No such route')),
  );
  registerMswTestHooks(server);
  return {
    /** Answers a route such as `GET /clusters` with JSON, or by a function. Returns the requests, as they come. */
    on(route, answer) {
      const [method, path] = route.split(' ');
      const requests = [];
      server.use(
        http[method.toLowerCase()](`${BASE}${path}`, async ({ request }) => {
          const seen = {
            url: new URL(request.url),
            headers: request.headers,
            body: await request.text(),
          };
          requests.push(seen);
          const result =
            typeof answer === 'function' ? await answer(seen) : answer;
          return result instanceof Response
            ? result
            : HttpResponse.json(result);
        }),
      );
      return requests;
    },
  };
}
