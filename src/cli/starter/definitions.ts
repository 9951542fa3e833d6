// Text and not objects, so that the files are laid out as a person would write them.

const ITEMS = `
  "items": [
    { "kind": "money/coin", "name": "Coin", "weight": 5, "tags": { "inventory/stackable": { "maxStack": 1000 } } },
    { "kind": "food/apple", "name": "Apple", "weight": 150, "tags": { "inventory/stackable": { "maxStack": 10 } } },
    { "kind": "tool/pickaxe", "name": "Pickaxe", "weight": 2200, "shape": ["XXX", ".X.", ".X."] },
    {
      "kind": "gear/helmet",
      "name": "Helmet",
      "weight": 900,
      "size": { "w": 2, "h": 2 },
      "tags": { "equipment/slot": { "slots": ["Head"] } }
    },
    {
      "kind": "gear/backpack",
      "name": "Backpack",
      "weight": 700,
      "size": { "w": 2, "h": 3 },
      "tags": {
        "equipment/slot": { "slots": ["Backpack"] },
        "inventory/storage": { "grid": { "w": 5, "h": 4 } }
      }
    }
  ]`;

const INVENTORIES = `
  "inventories": [
    {
      "id": "player",
      "maxWeight": 20000,
      "containers": {
        "equipment": { "equipment": ["Head", "Backpack"], "public": true },
        "pockets": { "grid": { "w": 4, "h": 1 } }
      },
      "startingItems": [{ "kind": "gear/backpack", "slot": "Backpack" }, { "kind": "money/coin", "quantity": 10 }]
    },
    { "id": "crate", "containers": { "main": { "grid": { "w": 6, "h": 5 } } } }
  ]`;

const LOOT = `
  "lootTables": [
    {
      "id": "supplies",
      "guaranteed": [{ "kind": "money/coin", "quantity": { "min": 5, "max": 20 } }],
      "pools": [
        {
          "rolls": { "min": 1, "max": 2 },
          "entries": [
            { "kind": "food/apple", "weight": 4, "quantity": { "min": 1, "max": 3 } },
            { "kind": "tool/pickaxe", "weight": 2 },
            { "kind": "gear/helmet", "weight": 1, "luck": 1 }
          ]
        }
      ]
    }
  ],
  "spawners": [{ "id": "supply-crate", "position": { "x": 1, "y": 0 }, "chest": "crate", "loot": "supplies" }]`;

/** By path. `schema` leads from their folder to the package's JSON Schema. */
export function starterDefinitions(schema: string): Record<string, string> {
  const file = (lists: string): string => `{\n  "$schema": ${JSON.stringify(schema)},${lists}\n}\n`;
  return {
    "definitions/items.json": file(ITEMS),
    "definitions/inventories.json": file(INVENTORIES),
    "definitions/loot.json": file(LOOT),
  };
}
