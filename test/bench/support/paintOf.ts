import { Locator } from '@playwright/test';

/** Resolves to the time at which the frame that shows the status has been painted. */
export function paintOf(card: Locator, healthy: boolean): Promise<number> {
  return card.evaluate(
    (element, wanted) =>
      new Promise<number>((resolve, reject) => {
        const observer = new MutationObserver(() => {
          const status = /Healthy|Warning|Critical|Unknown/.exec(
            (element as HTMLElement).innerText,
          )?.[0];
          if (status === 'Unknown' || (status === 'Healthy') !== wanted) return;
          observer.disconnect();
          requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
        });
        observer.observe(element, {
          childList: true,
          characterData: true,
          subtree: true,
        });
        setTimeout(() => reject(new Error('The card did not change.')), 60_000);
      }),
    healthy,
  );
}
