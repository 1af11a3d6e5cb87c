/** Finds where focus is to go. It may be asked again, until the page has loaded that far. */
export type Destination = (root: HTMLElement) => HTMLElement | null | undefined;

function isUsable(element: HTMLElement): boolean {
  return element.isConnected && !element.matches(':disabled');
}

/**
 * A keyboard user's place within `root`. When the focused element goes or is
 * disabled, a browser starts again from the top of the portal; this puts focus
 * on what was nearest around the element instead, or on the heading in that.
 */
export class KeyboardPlace {
  /** The element that had focus last, and then its ancestors. */
  private path: HTMLElement[] = [];
  private standIn?: HTMLElement;
  private destination?: Destination;
  private tabbed = false;

  constructor(private readonly root: HTMLElement) {}

  /** Returns how to stop. */
  keep(): () => void {
    const options = { capture: true, passive: true };
    const listeners = Object.entries({
      focusin: this.onFocus,
      pointerdown: this.onInput,
      keydown: this.onInput,
      wheel: this.onInput,
    });
    for (const each of listeners) document.addEventListener(...each, options);
    // Dialogs are outside the root.
    const observer = new MutationObserver(() => this.restore());
    observer.observe(document.body, {
      subtree: true,
      childList: true,
      attributeFilter: ['disabled'],
    });
    return () => {
      for (const each of listeners)
        document.removeEventListener(...each, options);
      observer.disconnect();
    };
  }

  /** Sends focus on after a change of page, unless it is still on the link that was followed, or the user acts first. */
  moveTo(destination: Destination | undefined): void {
    this.destination = destination;
    this.restore();
  }

  private readonly onFocus = ({ target }: Event): void => {
    const element = target as HTMLElement;
    if (element === this.standIn || element.closest?.('[role=dialog]')) return;
    if (!this.root.contains(element)) return;
    this.path = [];
    this.standIn = undefined;
    for (
      let each = element;
      this.root.contains(each);
      each = each.parentElement!
    )
      this.path.push(each);
    // A browser scrolls only to what is wholly out of view.
    if (this.tabbed) element.scrollIntoView?.({ block: 'nearest' });
  };

  private readonly onInput = (event: Event): void => {
    const { type, target, key } = event as KeyboardEvent;
    this.tabbed = key === 'Tab';
    this.destination = undefined;
    // A click on nothing takes focus away on purpose.
    if (type === 'pointerdown' && !(target as Element).closest('[role=dialog]'))
      this.path = [];
  };

  private restore(): void {
    const active = document.activeElement as HTMLElement | null;
    const isLost = !active || active === document.body || !isUsable(active);
    if (!isLost && active !== this.standIn) return;

    const arrived = this.destination?.(this.root);
    if (arrived) {
      this.destination = undefined;
      this.focus(arrived);
      arrived.scrollIntoView?.({ block: 'center' });
      return;
    }
    const nearest = this.path.find(isUsable);
    if (!nearest) return;
    if (nearest !== this.path[0]) {
      this.standIn = nearest.querySelector('h2') ?? nearest;
      if (this.standIn !== active) this.focus(this.standIn);
    } else if (this.standIn) {
      // A button that was disabled while it worked gets focus back.
      this.focus(nearest);
    }
  }

  private focus(element: HTMLElement): void {
    if (element.tabIndex < 0 && !element.hasAttribute('tabindex')) {
      element.tabIndex = -1;
      element.addEventListener(
        'blur',
        () => element.removeAttribute('tabindex'),
        { once: true },
      );
    }
    element.focus({ preventScroll: true });
  }
}
