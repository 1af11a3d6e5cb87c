import { paths } from './openapi.generated';

type JsonOf<T> = T extends { content: { 'application/json': infer Body } }
  ? Body
  : void;

type Endpoint<Operation> = Operation extends {
  parameters: { path?: infer Path; query?: infer Query };
  requestBody?: infer Body;
  responses: infer Responses;
}
  ? {
      path: Path & object;
      query: Query & object;
      body: JsonOf<Body> & object;
      response: Extract<
        JsonOf<Responses[Exclude<keyof Responses, 'default'>]>,
        object | void
      >;
    }
  : never;

type Served<Method extends keyof paths[keyof paths], Name extends string> = {
  [
    Path in keyof paths as undefined extends paths[Path][Method]
      ? never
      : `#${Name}|${Path}`
  ]: Endpoint<paths[Path][Method]>;
};

type Merged<T> = { [Key in keyof T]: T[Key] };

/** The routes of openapi.yaml, in the form that Backstage's typed router takes. */
export type Endpoints = Merged<
  Served<'get', 'get'> &
    Served<'post', 'post'> &
    Served<'put', 'put'> &
    Served<'delete', '_delete'>
>;
