CREATE SCHEMA format_one;
CREATE PROCEDURE format_one.inventory_commit_save_1(IN save jsonb, INOUT answer text)
    LANGUAGE plpgsql
    AS $$
BEGIN
  answer := "format_one".inventory_save_1(save);
  COMMIT;
END
$$;
CREATE FUNCTION format_one.inventory_save_1(save jsonb) RETURNS text
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$
DECLARE
  save_number bigint := save->>'number';
  save_at bigint := save->>'at';
  hold record;
  stored bigint;
  lost text[] := '{}';
  answer text;
BEGIN
  UPDATE "format_one".inventory_rooms SET last_save = save_number WHERE name = save->>'room' AND last_save = save_number - 1;
  IF NOT FOUND THEN
    PERFORM FROM "format_one".inventory_rooms WHERE name = save->>'room' AND last_save >= save_number;
    RETURN CASE WHEN FOUND THEN '{"saved":true}' ELSE '{"rejected":"room"}' END;
  END IF;
  FOR hold IN SELECT * FROM jsonb_to_recordset(save->'holds') AS r(key text, epoch bigint, release boolean) LOOP
    INSERT INTO "format_one".inventory_holds AS h (key, epoch) VALUES (hold.key, 0)
    ON CONFLICT (key) DO UPDATE SET saves = h.saves + 1, holder = CASE WHEN hold.release THEN NULL ELSE h.holder END
    RETURNING h.epoch INTO stored;
    IF stored <> hold.epoch THEN lost := lost || hold.key; END IF;
  END LOOP;
  IF cardinality(lost) > 0 THEN RAISE SQLSTATE 'IV001' USING MESSAGE = json_build_object('lost', lost); END IF;
  INSERT INTO "format_one".inventory_inventories (id, key, data)
  SELECT * FROM jsonb_to_recordset(save#>'{inventories,put}') AS r(id text, key text, data text)
  ON CONFLICT (id) DO UPDATE SET key = excluded.key, data = excluded.data;
  DELETE FROM "format_one".inventory_inventories WHERE id = ANY (ARRAY(SELECT jsonb_array_elements_text(save#>'{inventories,deleted}')));
  INSERT INTO "format_one".inventory_items (id, key, inventory, kind, version, quantity, place, state, created_at, updated_at)
  SELECT r.*, save_at, save_at FROM jsonb_to_recordset(save#>'{items,inserted}') AS r(id text, key text, inventory text, kind text, version bigint, quantity bigint, place text, state text)
  ON CONFLICT (id) DO NOTHING;
  GET DIAGNOSTICS stored = ROW_COUNT;
  IF stored <> jsonb_array_length(save#>'{items,inserted}') THEN
    RAISE SQLSTATE 'IV001' USING MESSAGE = '{"rejected":"inserted"}';
  END IF;
  UPDATE "format_one".inventory_items AS i
  SET key = r.key, inventory = r.inventory, kind = r.kind, version = r.version, quantity = r.quantity,
    place = r.place, state = r.state, updated_at = save_at
  FROM jsonb_to_recordset(save#>'{items,updated}') AS r(id text, key text, inventory text, kind text, version bigint, quantity bigint, place text, state text) WHERE i.id = r.id;
  GET DIAGNOSTICS stored = ROW_COUNT;
  IF stored <> jsonb_array_length(save#>'{items,updated}') THEN
    RAISE SQLSTATE 'IV001' USING MESSAGE = '{"rejected":"updated"}';
  END IF;
  DELETE FROM "format_one".inventory_items WHERE id = ANY (ARRAY(SELECT jsonb_array_elements_text(save#>'{items,deleted}')));
  UPDATE "format_one".inventory_grants AS g SET claimed_at = save_at
  FROM jsonb_to_recordset(save->'claims') AS r(key text, id text)
  WHERE g.key = r.key AND g.id = r.id AND g.claimed_at IS NULL;
  GET DIAGNOSTICS stored = ROW_COUNT;
  IF stored <> jsonb_array_length(save->'claims') THEN
    RAISE SQLSTATE 'IV001' USING MESSAGE = '{"rejected":"claim"}';
  END IF;
  INSERT INTO "format_one".inventory_history (at, sequence, type, item, kind, quantity, from_owner, to_owner, reason)
  SELECT * FROM jsonb_to_recordset(save->'history')
    AS r(at bigint, sequence bigint, type text, item text, kind text, quantity bigint, "from" text, "to" text, reason text);
  RETURN '{"saved":true}';
EXCEPTION WHEN SQLSTATE 'IV001' THEN
  -- Reaching here has undone every write above.
  GET STACKED DIAGNOSTICS answer = MESSAGE_TEXT;
  RETURN answer;
END
$$;
CREATE TABLE format_one.inventory_grants (
    key text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    data text NOT NULL,
    at bigint NOT NULL,
    claimed_at bigint
);
CREATE TABLE format_one.inventory_history (
    id bigint NOT NULL,
    at bigint NOT NULL,
    sequence bigint NOT NULL,
    type text NOT NULL,
    item text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL,
    quantity bigint NOT NULL,
    from_owner text COLLATE pg_catalog."C",
    to_owner text COLLATE pg_catalog."C",
    reason text NOT NULL
);
ALTER TABLE format_one.inventory_history ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME format_one.inventory_history_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE format_one.inventory_holds (
    key text NOT NULL COLLATE pg_catalog."C",
    epoch bigint NOT NULL,
    holder text,
    saves bigint DEFAULT 0 NOT NULL
);
CREATE TABLE format_one.inventory_inventories (
    id text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    data text NOT NULL
);
CREATE TABLE format_one.inventory_items (
    id text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    inventory text NOT NULL,
    kind text NOT NULL,
    version bigint NOT NULL,
    quantity bigint NOT NULL,
    place text NOT NULL,
    state text NOT NULL,
    created_at bigint NOT NULL,
    updated_at bigint NOT NULL
);
CREATE TABLE format_one.inventory_meta (
    format integer NOT NULL
);
CREATE SEQUENCE format_one.inventory_room_numbers
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE format_one.inventory_rooms (
    name text NOT NULL COLLATE pg_catalog."C",
    last_save bigint NOT NULL
);
INSERT INTO format_one.inventory_grants VALUES ('player:alice', 'claimed', '{"format":1,"reason":"grant","items":[{"kind":"coin","version":1,"quantity":5,"state":""}]}', 1798756521503, 1798756521565);
INSERT INTO format_one.inventory_grants VALUES ('player:alice', 'waiting', '{"format":1,"reason":"grant","items":[{"kind":"coin","version":1,"quantity":10,"state":""}]}', 1798756521624, NULL);
INSERT INTO format_one.inventory_history OVERRIDING SYSTEM VALUE VALUES (1, 1798756521545, 0, 'made', '1.2', 'gem', 1, NULL, 'world:island', 'loot');
INSERT INTO format_one.inventory_history OVERRIDING SYSTEM VALUE VALUES (2, 1798756521546, 1, 'made', '1.5', 'coin', 7, NULL, 'world:island', 'loot');
INSERT INTO format_one.inventory_history OVERRIDING SYSTEM VALUE VALUES (3, 1798756521562, 2, 'made', '1.9', 'coin', 10, NULL, 'player:alice', 'startingItems');
INSERT INTO format_one.inventory_history OVERRIDING SYSTEM VALUE VALUES (4, 1798756521565, 3, 'made', '1.9', 'coin', 5, NULL, 'player:alice', 'grant');
INSERT INTO format_one.inventory_history OVERRIDING SYSTEM VALUE VALUES (5, 1798756521573, 4, 'made', '1.b', 'bag', 1, NULL, 'player:alice', 'add');
INSERT INTO format_one.inventory_history OVERRIDING SYSTEM VALUE VALUES (6, 1798756521573, 5, 'made', '1.c', 'sword', 1, NULL, 'player:alice', 'add');
INSERT INTO format_one.inventory_history OVERRIDING SYSTEM VALUE VALUES (7, 1798756521591, 6, 'made', '1.f', 'coin', 100, NULL, 'player:alice', 'add');
INSERT INTO format_one.inventory_history OVERRIDING SYSTEM VALUE VALUES (8, 1798756521591, 7, 'made', '1.g', 'coin', 50, NULL, 'player:alice', 'add');
INSERT INTO format_one.inventory_history OVERRIDING SYSTEM VALUE VALUES (9, 1798756521591, 8, 'made', '1.j', 'bag', 1, NULL, 'world:island', 'seed');
INSERT INTO format_one.inventory_history OVERRIDING SYSTEM VALUE VALUES (10, 1798756521591, 9, 'made', '1.k', 'coin', 3, NULL, 'world:island', 'add');
INSERT INTO format_one.inventory_history OVERRIDING SYSTEM VALUE VALUES (11, 1798756521595, 10, 'made', '1.m', 'gem', 1, NULL, 'world:island', 'loot');
INSERT INTO format_one.inventory_history OVERRIDING SYSTEM VALUE VALUES (12, 1798756521599, 11, 'transferred', '1.m', 'gem', 1, 'world:island', 'player:alice', 'moveAll');
INSERT INTO format_one.inventory_history OVERRIDING SYSTEM VALUE VALUES (13, 1798756521609, 12, 'made', '1.q', 'gem', 1, NULL, 'chest:vault', 'loot');
INSERT INTO format_one.inventory_history OVERRIDING SYSTEM VALUE VALUES (14, 1798756521615, 13, 'made', '1.r', 'coin', 9, NULL, 'chest:vault', 'add');
INSERT INTO format_one.inventory_history OVERRIDING SYSTEM VALUE VALUES (15, 1798756521619, 14, 'transferred', '1.2', 'gem', 1, 'world:island', 'player:alice', 'pickUp');
INSERT INTO format_one.inventory_holds VALUES ('chest:vault', 1, NULL, 3);
INSERT INTO format_one.inventory_holds VALUES ('player:alice', 1, NULL, 11);
INSERT INTO format_one.inventory_holds VALUES ('player:alice/stash', 1, NULL, 3);
INSERT INTO format_one.inventory_holds VALUES ('world:island', 1, NULL, 8);
INSERT INTO format_one.inventory_inventories VALUES ('1.3', 'world:island', '{"format":1,"template":"$marker","unlockedSlots":{},"quickSlots":{},"hand":null,"examined":[],"cooldowns":{},"state":{"$world":{"rolls":1,"seeded":"once"}}}');
INSERT INTO format_one.inventory_inventories VALUES ('1.4', 'world:island', '{"format":1,"template":"$ground","unlockedSlots":{},"quickSlots":{},"hand":null,"examined":[],"cooldowns":{},"state":{"$world":{"berth":"once","position":{"x":0,"y":1}}}}');
INSERT INTO format_one.inventory_inventories VALUES ('1.6', 'world:island', '{"format":1,"template":"$marker","unlockedSlots":{},"quickSlots":{},"hand":null,"examined":[],"cooldowns":{},"state":{"$world":{"rolls":1,"seeded":"shrine"}}}');
INSERT INTO format_one.inventory_inventories VALUES ('1.7', 'world:island', '{"format":1,"template":"$marker","unlockedSlots":{},"quickSlots":{},"hand":null,"examined":[],"cooldowns":{},"state":{"$world":{"berth":"shrine","chest":{"id":"shrine","personal":true,"spawner":"shrine","stream":"shrine\n0","template":"crate"},"position":{"x":0,"y":0}}}}');
INSERT INTO format_one.inventory_inventories VALUES ('1.a', 'player:alice', '{"format":1,"template":"$inbox","unlockedSlots":{},"quickSlots":{},"hand":null,"examined":[],"cooldowns":{},"state":{}}');
INSERT INTO format_one.inventory_inventories VALUES ('1.d', 'player:alice/stash', '{"format":1,"template":"crate","unlockedSlots":{},"quickSlots":{},"hand":null,"examined":[],"cooldowns":{},"state":{}}');
INSERT INTO format_one.inventory_inventories VALUES ('1.e', 'player:alice/stash', '{"format":1,"template":"$inbox","unlockedSlots":{},"quickSlots":{},"hand":null,"examined":[],"cooldowns":{},"state":{}}');
INSERT INTO format_one.inventory_inventories VALUES ('1.h', 'world:island', '{"format":1,"template":"$marker","unlockedSlots":{},"quickSlots":{},"hand":null,"examined":[],"cooldowns":{},"state":{"$world":{"seeded":"welcome"}}}');
INSERT INTO format_one.inventory_inventories VALUES ('1.i', 'world:island', '{"format":1,"template":"$ground","unlockedSlots":{},"quickSlots":{},"hand":null,"examined":[],"cooldowns":{},"state":{"$world":{"position":{"x":-1,"y":0.5,"z":2}}}}');
INSERT INTO format_one.inventory_inventories VALUES ('1.l', 'world:island', '{"format":1,"template":"crate","unlockedSlots":{},"quickSlots":{},"hand":null,"examined":[],"cooldowns":{},"state":{"$world":{"copy":{"chest":"shrine","owner":"player:alice"}}}}');
INSERT INTO format_one.inventory_inventories VALUES ('1.n', 'world:island', '{"format":1,"template":"$marker","unlockedSlots":{},"quickSlots":{},"hand":null,"examined":[],"cooldowns":{},"state":{"$world":{"seeded":"vault"}}}');
INSERT INTO format_one.inventory_inventories VALUES ('1.o', 'world:island', '{"format":1,"template":"$marker","unlockedSlots":{},"quickSlots":{},"hand":null,"examined":[],"cooldowns":{},"state":{"$world":{"chest":{"id":"vault","loot":"one-gem","saved":true,"stream":"vault","template":"crate"},"position":{"x":0,"y":0}}}}');
INSERT INTO format_one.inventory_inventories VALUES ('1.p', 'chest:vault', '{"format":1,"template":"crate","unlockedSlots":{},"quickSlots":{},"hand":null,"examined":[],"cooldowns":{},"state":{}}');
INSERT INTO format_one.inventory_inventories VALUES ('1.8', 'player:alice', '{"format":1,"template":"player","unlockedSlots":{"belt":5},"quickSlots":{"2":"1.c"},"hand":"1.c","examined":["gem"],"cooldowns":{},"state":{},"maxWeight":1234}');
INSERT INTO format_one.inventory_inventories VALUES ('1.0', 'world:island', '{"format":1,"template":"$marker","unlockedSlots":{},"quickSlots":{},"hand":null,"examined":[],"cooldowns":{},"state":{"$world":{"refillAt":1798756522620,"rolls":1,"seeded":"mine"}}}');
INSERT INTO format_one.inventory_items VALUES ('1.5', 'world:island', '1.4', 'coin', 1, 7, '{"parent":"1.4","container":"main","slot":0,"w":1,"h":1}', '', 1798756521546, 1798756521546);
INSERT INTO format_one.inventory_items VALUES ('1.9', 'player:alice', '1.8', 'coin', 1, 15, '{"parent":"1.8","container":"belt","slot":0,"w":1,"h":1}', '', 1798756521562, 1798756521565);
INSERT INTO format_one.inventory_items VALUES ('1.b', 'player:alice', '1.8', 'bag', 1, 1, '{"parent":"1.8","container":"equipment","slot":"Backpack","w":1,"h":1}', '', 1798756521573, 1798756521573);
INSERT INTO format_one.inventory_items VALUES ('1.c', 'player:alice', '1.8', 'sword', 1, 1, '{"parent":"1.b","container":"main","x":1,"y":3,"rot":90,"w":1,"h":3}', '{"durability":7,"engraving":"Ünï \"☠\""}', 1798756521573, 1798756521573);
INSERT INTO format_one.inventory_items VALUES ('1.f', 'player:alice/stash', '1.d', 'coin', 1, 100, '{"parent":"1.d","container":"main","x":0,"y":0,"rot":0,"w":1,"h":1}', '', 1798756521591, 1798756521591);
INSERT INTO format_one.inventory_items VALUES ('1.g', 'player:alice/stash', '1.d', 'coin', 1, 50, '{"parent":"1.d","container":"main","x":1,"y":0,"rot":0,"w":1,"h":1}', '', 1798756521591, 1798756521591);
INSERT INTO format_one.inventory_items VALUES ('1.j', 'world:island', '1.i', 'bag', 1, 1, '{"parent":"1.i","container":"main","slot":0,"w":1,"h":1}', '', 1798756521591, 1798756521591);
INSERT INTO format_one.inventory_items VALUES ('1.k', 'world:island', '1.i', 'coin', 1, 3, '{"parent":"1.j","container":"main","x":0,"y":0,"rot":0,"w":1,"h":1}', '', 1798756521591, 1798756521591);
INSERT INTO format_one.inventory_items VALUES ('1.m', 'player:alice', '1.8', 'gem', 1, 1, '{"parent":"1.8","container":"belt","slot":1,"w":1,"h":1}', '', 1798756521595, 1798756521599);
INSERT INTO format_one.inventory_items VALUES ('1.q', 'chest:vault', '1.p', 'gem', 1, 1, '{"parent":"1.p","container":"main","x":0,"y":0,"rot":0,"w":1,"h":1}', '', 1798756521609, 1798756521609);
INSERT INTO format_one.inventory_items VALUES ('1.r', 'chest:vault', '1.p', 'coin', 1, 9, '{"parent":"1.p","container":"main","x":1,"y":0,"rot":0,"w":1,"h":1}', '', 1798756521615, 1798756521615);
INSERT INTO format_one.inventory_items VALUES ('1.2', 'player:alice', '1.8', 'gem', 1, 1, '{"parent":"1.8","container":"belt","slot":2,"w":1,"h":1}', '', 1798756521546, 1798756521619);
INSERT INTO format_one.inventory_meta VALUES (1);
SELECT pg_catalog.setval('format_one.inventory_history_id_seq', 15, true);
SELECT pg_catalog.setval('format_one.inventory_room_numbers', 1, true);
ALTER TABLE ONLY format_one.inventory_grants
    ADD CONSTRAINT inventory_grants_pkey PRIMARY KEY (key, id);
ALTER TABLE ONLY format_one.inventory_history
    ADD CONSTRAINT inventory_history_pkey PRIMARY KEY (id);
ALTER TABLE ONLY format_one.inventory_holds
    ADD CONSTRAINT inventory_holds_pkey PRIMARY KEY (key);
ALTER TABLE ONLY format_one.inventory_inventories
    ADD CONSTRAINT inventory_inventories_pkey PRIMARY KEY (id);
ALTER TABLE ONLY format_one.inventory_items
    ADD CONSTRAINT inventory_items_pkey PRIMARY KEY (id);
ALTER TABLE ONLY format_one.inventory_rooms
    ADD CONSTRAINT inventory_rooms_pkey PRIMARY KEY (name);
CREATE INDEX inventory_grants_waiting ON format_one.inventory_grants USING btree (key) WHERE (claimed_at IS NULL);
CREATE INDEX inventory_history_at ON format_one.inventory_history USING btree (at);
CREATE INDEX inventory_history_from ON format_one.inventory_history USING btree (from_owner, at, sequence, id) WHERE (from_owner IS NOT NULL);
CREATE INDEX inventory_history_item ON format_one.inventory_history USING btree (item, at, sequence, id);
CREATE INDEX inventory_history_to ON format_one.inventory_history USING btree (to_owner, at, sequence, id) WHERE (to_owner IS NOT NULL);
CREATE INDEX inventory_inventories_key ON format_one.inventory_inventories USING btree (key);
CREATE INDEX inventory_items_key ON format_one.inventory_items USING btree (key);
