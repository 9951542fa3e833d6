import type { Locator, Page } from "playwright-core";
import { picture } from "../support/chromium.ts";

export function itemIn(area: Locator, kind: string): Locator {
  return area.locator(`[data-item-id][data-kind="${kind}"]`);
}

/** Waits for an item that the server has confirmed, as a prediction shows before that. */
export function settledIn(area: Locator, kind: string, label = /./): Promise<void> {
  return itemIn(area, kind)
    .and(area.getByRole("button", { name: label }))
    .and(area.locator(":not([data-pending])"))
    .waitFor();
}

/** One tab of the sample game, used as a person would use it. */
export class Player {
  readonly page: Page;
  readonly card: Locator;
  readonly inventory: Locator;
  readonly pockets: Locator;
  readonly satchel: Locator;

  constructor(page: Page) {
    this.page = page;
    this.card = this.panel("You");
    this.inventory = this.panel("Inventory");
    this.pockets = this.inventory.locator('[data-container="pockets"]');
    this.satchel = this.inventory.locator('[data-container="main"]');
  }

  panel(name: string): Locator {
    return this.page.getByRole("region", { name, exact: true });
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  slot(name: string): Locator {
    return this.inventory.locator(`[data-slot="${name}"]`);
  }

  name(): Promise<string> {
    return this.card.getByRole("heading").innerText();
  }

  /** The id, name, quantity and place of each item on show. */
  holdings(): Promise<string[]> {
    return this.inventory
      .locator("[data-item-id]")
      .evaluateAll((items) => items.map((item) => `${item.dataset.itemId} ${item.ariaLabel}`).sort());
  }

  picture(name: string): Promise<void> {
    return picture(this.page, name);
  }

  /** A tab in the background draws once a second, which makes every step there slow. */
  async click(target: Locator, button: "left" | "right" = "left"): Promise<void> {
    await this.page.bringToFront();
    await target.click({ button });
  }

  press(name: string | RegExp): Promise<void> {
    return this.click(this.button(name));
  }

  /** Clicks a chest on the map, and resolves with its panel once the player has walked there. */
  async open(id: string, title: string): Promise<Locator> {
    await this.click(this.page.locator(`[data-thing="${id}"]`));
    await this.panel(title).waitFor();
    return this.panel(title);
  }

  async choose(item: Locator, entry: string): Promise<void> {
    await this.click(item, "right");
    await this.page.getByRole("menuitem", { name: entry, exact: true }).click();
  }

  /** Takes an item by its middle, and keeps the button down. */
  async grab(item: Locator): Promise<void> {
    await this.page.bringToFront();
    await item.hover();
    const { x, y, width, height } = await item.boundingBox();
    await this.page.mouse.down();
    await this.page.mouse.move(x + width / 2 + 8, y + height / 2);
    await item.and(this.page.locator("[data-held]")).waitFor();
  }

  /** Moves the pointer to a place in an element, given as shares of its width and height. */
  async holdOver(target: Locator, across = 0.5, down = 0.5): Promise<void> {
    const { x, y, width, height } = await target.boundingBox();
    await this.page.mouse.move(x + width * across, y + height * down, { steps: 2 });
  }

  async drag(item: Locator, target: Locator, across = 0.5, down = 0.5): Promise<void> {
    await this.grab(item);
    await this.holdOver(target, across, down);
    await this.page.mouse.up();
  }
}
