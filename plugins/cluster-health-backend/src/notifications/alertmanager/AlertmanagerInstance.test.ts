import {
  mockServices,
  registerMswTestHooks,
} from '@backstage/backend-test-utils';
import { http, HttpResponse } from 'msw';
import { setupServer } from 'msw/node';
import { AlertmanagerInstance } from './AlertmanagerInstance';

const server = setupServer();
registerMswTestHooks(server);

it('sends alerts, and says so once, when it may not add silences', async () => {
  const posted = jest.fn(() => HttpResponse.json({}));
  server.use(
    http.post('https://am.test/api/v2/alerts', posted),
    http.all('https://am.test/api/v2/silences', () =>
      HttpResponse.text('Forbidden', { status: 403 }),
    ),
  );
  const logger = mockServices.logger.mock();
  const instance = new AlertmanagerInstance('https://am.test', logger);
  for (const startsAt of [0, 1]) {
    await instance.offer(
      [{ labels: { incident: 'x' }, startsAt, silence: { until: 2 } }],
      { headers: {}, resendSeconds: 60 },
      new AbortController().signal,
    );
  }
  expect(posted).toHaveBeenCalledTimes(2);
  expect(logger.warn.mock.calls).toEqual([
    [expect.stringMatching(/add silences.*403/)],
  ]);
});

it('says that it is able to send again only once Alertmanager has answered', async () => {
  let status = 503;
  server.use(
    http.all('https://am.test/api/v2/*', () =>
      HttpResponse.json([], { status }),
    ),
  );
  const logger = mockServices.logger.mock();
  const instance = new AlertmanagerInstance('https://am.test', logger);
  const offer = alert =>
    instance.offer(
      [{ labels: { incident: 'x' }, startsAt: 0, ...alert }],
      { headers: {}, resendSeconds: 60 },
      new AbortController().signal,
    );
  await offer({ silence: { until: 2 } });
  expect(logger.warn).toHaveBeenCalledTimes(2);
  await offer({ withheld: true });
  expect(logger.info).not.toHaveBeenCalled();
  status = 200;
  await offer({});
  expect(logger.info.mock.calls).toEqual([
    ['Able to send to Alertmanager at https://am.test again'],
  ]);
  status = 403;
  await offer({ silence: { until: 3 } });
  expect(logger.warn).toHaveBeenCalledWith(
    expect.stringMatching(/add silences.*403/),
  );
});

it('keeps a credential out of the log when the receiver repeats it', async () => {
  server.use(
    http.post('https://am.test/api/v2/alerts', ({ request }) => {
      const [, token] = request.headers.get('authorization').split(' ');
      return HttpResponse.text(`Unknown token ${token}`, { status: 401 });
    }),
  );
  const logger = mockServices.logger.mock();
  await new AlertmanagerInstance('https://am.test', logger).offer(
    [{ labels: {}, startsAt: 0 }],
    { headers: { Authorization: 'Bearer s3cret' }, resendSeconds: 60 },
    new AbortController().signal,
  );
  expect(logger.warn.mock.calls).toEqual([
    [expect.stringMatching(/401 Unknown token \[masked\]$/)],
  ]);
});
