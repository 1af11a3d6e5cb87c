import request from 'supertest';

/** Calls an action as Backstage's MCP server does. */
export function invokeAction({ port }, name, input) {
  return request(`http://127.0.0.1:${port}`)
    .post(
      `/api/cluster-health/.backstage/actions/v1/actions/cluster-health:${name}/invoke`,
    )
    .send(input);
}
