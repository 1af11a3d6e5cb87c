import type { UploadOptions } from './ClusterHealthApi';

/** Posts `body` through XMLHttpRequest, since `fetch` does not tell how much it has sent. */
export function upload(
  url: string,
  body: Blob,
  { signal, onProgress, token }: UploadOptions & { token?: string },
): Promise<Response> {
  return new Promise((resolve, reject) => {
    if (signal.aborted) {
      reject(signal.reason);
      return;
    }
    const request = new XMLHttpRequest();
    request.open('POST', url);
    request.setRequestHeader('Content-Type', 'application/octet-stream');
    if (token) request.setRequestHeader('Authorization', `Bearer ${token}`);
    request.upload.onprogress = ({ loaded, total }) =>
      onProgress(total ? loaded / total : 1);
    request.onload = () =>
      resolve(
        new Response(request.responseText || null, {
          status: request.status,
          statusText: request.statusText,
          headers: {
            'Content-Type':
              request.getResponseHeader('Content-Type') ?? 'text/plain',
          },
        }),
      );
    request.onerror = () => reject(new TypeError('Network error'));
    request.onabort = () => reject(signal.reason);
    signal.addEventListener('abort', () => request.abort(), { once: true });
    request.send(body);
  });
}
