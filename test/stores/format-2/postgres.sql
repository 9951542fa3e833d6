CREATE SCHEMA stored_schema;
CREATE FUNCTION stored_schema.inventory_erase_2(given jsonb) RETURNS text
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_sort TO 'off'
    SET enable_incremental_sort TO 'off'
    SET jit TO 'off'
    SET enable_bitmapscan TO 'off'
    AS $$
    DECLARE
      erased text := given#>>'{}';
      ids bigint[];
    BEGIN 
    -- A key that has no hold gets one to lock, or a taker could load what is about to be deleted.
    INSERT INTO "stored_schema".inventory_holds AS h (key, epoch) VALUES (erased, 0) ON CONFLICT (key) DO UPDATE SET saves = h.saves + 1;
    DELETE FROM "stored_schema".inventory_holds WHERE key = erased;
    DELETE FROM "stored_schema".inventory_inventories WHERE key = erased;
    DELETE FROM "stored_schema".inventory_items WHERE key = erased;
    DELETE FROM "stored_schema".inventory_index_entries WHERE key = erased;
    -- Locked in the same order as by a save.
    DELETE FROM "stored_schema".inventory_grants WHERE key = erased
      AND id = ANY (ARRAY(SELECT id FROM "stored_schema".inventory_grants WHERE key = erased ORDER BY id FOR UPDATE));
      RETURN to_json(EXISTS (SELECT id FROM "stored_schema".inventory_history WHERE from_owner = erased) OR EXISTS (SELECT id FROM "stored_schema".inventory_history WHERE to_owner = erased) OR EXISTS (SELECT id FROM "stored_schema".inventory_history WHERE by_owner = erased));
    END
    $$;
CREATE FUNCTION stored_schema.inventory_erase_history_2(given jsonb) RETURNS text
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_sort TO 'off'
    SET enable_incremental_sort TO 'off'
    SET jit TO 'off'
    SET enable_bitmapscan TO 'off'
    AS $$
    DECLARE
      erased text := given#>>'{}';
      ids bigint[];
    BEGIN 
    ids := ids || ARRAY(SELECT id FROM "stored_schema".inventory_history WHERE from_owner = erased LIMIT 500 - coalesce(cardinality(ids), 0) FOR UPDATE SKIP LOCKED);
ids := ids || ARRAY(SELECT id FROM "stored_schema".inventory_history WHERE to_owner = erased LIMIT 500 - coalesce(cardinality(ids), 0) FOR UPDATE SKIP LOCKED);
ids := ids || ARRAY(SELECT id FROM "stored_schema".inventory_history WHERE by_owner = erased LIMIT 500 - coalesce(cardinality(ids), 0) FOR UPDATE SKIP LOCKED);
    DELETE FROM "stored_schema".inventory_history
    WHERE id = ANY (ids) AND coalesce(from_owner, erased) = erased AND coalesce(to_owner, erased) = erased;
    UPDATE "stored_schema".inventory_history SET from_owner = CASE WHEN from_owner = erased THEN 'erased' ELSE from_owner END, to_owner = CASE WHEN to_owner = erased THEN 'erased' ELSE to_owner END, by_owner = CASE WHEN by_owner = erased THEN 'erased' ELSE by_owner END WHERE id = ANY (ids);
      RETURN to_json(EXISTS (SELECT id FROM "stored_schema".inventory_history WHERE from_owner = erased) OR EXISTS (SELECT id FROM "stored_schema".inventory_history WHERE to_owner = erased) OR EXISTS (SELECT id FROM "stored_schema".inventory_history WHERE by_owner = erased));
    END
    $$;
CREATE FUNCTION stored_schema.inventory_save_2(save jsonb) RETURNS text
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_sort TO 'off'
    SET enable_incremental_sort TO 'off'
    SET jit TO 'off'
    AS $$
DECLARE
  save_number bigint := save->>'number';
  save_at bigint := save->>'at';
  since bigint := save#>>'{merge,since}';
  hold record;
  was record;
  change record;
  indexed record;
  stored bigint;
  lost text[] := '{}';
  answer text;
BEGIN
  UPDATE "stored_schema".inventory_rooms SET last_save = save_number WHERE name = save->>'room' AND last_save = save_number - 1;
  IF NOT FOUND THEN
    -- A write, so that the commit waits until the synchronous standbys have the first copy too.
    UPDATE "stored_schema".inventory_rooms SET last_save = last_save WHERE name = save->>'room' AND last_save >= save_number;
    RETURN CASE WHEN FOUND THEN '{"saved":true}' ELSE '{"rejected":"room"}' END;
  END IF;
  FOR hold IN SELECT * FROM jsonb_to_recordset(save->'holds') AS r(key text, epoch bigint, release boolean) LOOP
    INSERT INTO "stored_schema".inventory_holds AS h (key, epoch) VALUES (hold.key, 0)
    ON CONFLICT (key) DO UPDATE SET saves = h.saves + 1 RETURNING h.epoch, h.holder INTO was;
    IF was.epoch <> hold.epoch OR (save ? 'holder' AND was.holder IS DISTINCT FROM save->>'holder') THEN
      lost := lost || hold.key;
    ELSIF hold.release THEN
      UPDATE "stored_schema".inventory_holds SET holder = NULL WHERE key = hold.key;
    END IF;
  END LOOP;
  IF cardinality(lost) > 0 THEN RAISE SQLSTATE 'IV001' USING MESSAGE = json_build_object('lost', lost); END IF;
  INSERT INTO "stored_schema".inventory_inventories (id, key, data)
  SELECT * FROM jsonb_to_recordset(save#>'{inventories,put}') AS r(id text, key text, data text)
  ON CONFLICT (id) DO UPDATE SET key = excluded.key, data = excluded.data;
  DELETE FROM "stored_schema".inventory_inventories WHERE id = ANY (ARRAY(SELECT jsonb_array_elements_text(save#>'{inventories,deleted}')));
  INSERT INTO "stored_schema".inventory_items (id, key, inventory, kind, version, quantity, place, state, created_at, updated_at)
  SELECT r.*, save_at, save_at FROM jsonb_to_recordset(save#>'{items,inserted}') AS r(id text, key text, inventory text, kind text, version bigint, quantity bigint, place text, state text)
  ON CONFLICT (id) DO NOTHING;
  GET DIAGNOSTICS stored = ROW_COUNT;
  IF stored <> jsonb_array_length(save#>'{items,inserted}') THEN
    RAISE SQLSTATE 'IV001' USING MESSAGE = '{"rejected":"inserted"}';
  END IF;
  UPDATE "stored_schema".inventory_items AS i
  SET key = r.key, inventory = r.inventory, kind = r.kind, version = r.version, quantity = r.quantity,
    place = r.place, state = r.state, updated_at = save_at
  FROM jsonb_to_recordset(save#>'{items,updated}') AS r(id text, key text, inventory text, kind text, version bigint, quantity bigint, place text, state text) WHERE i.id = r.id;
  GET DIAGNOSTICS stored = ROW_COUNT;
  IF stored <> jsonb_array_length(save#>'{items,updated}') THEN
    RAISE SQLSTATE 'IV001' USING MESSAGE = '{"rejected":"updated"}';
  END IF;
  DELETE FROM "stored_schema".inventory_items WHERE id = ANY (ARRAY(SELECT jsonb_array_elements_text(save#>'{items,deleted}')));
  FOR indexed IN SELECT * FROM jsonb_to_recordset(save->'indexes') AS r(key text, entries jsonb) LOOP
    DELETE FROM "stored_schema".inventory_index_entries WHERE key = indexed.key;
    INSERT INTO "stored_schema".inventory_index_entries (name, rank, id, until, key)
    SELECT r.*, indexed.key FROM jsonb_to_recordset(indexed.entries) AS r(index text, rank bigint, id text, until bigint);
  END LOOP;
  -- Rooms write grants under keys that they do not hold. One order for all keeps them from deadlocking.
  FOR change IN
    SELECT r.*, list.step
    FROM (VALUES (1, save#>'{grants,put}'), (2, save->'claims'), (3, save#>'{grants,deleted}')) AS list(step, grants),
      jsonb_to_recordset(list.grants) AS r(key text, id text, data text, at bigint)
    ORDER BY r.key COLLATE "C", r.id COLLATE "C", list.step
  LOOP
    IF change.step = 1 THEN
      INSERT INTO "stored_schema".inventory_grants (key, id, data, at) VALUES (change.key, change.id, change.data, change.at)
      ON CONFLICT (key, id) DO UPDATE SET data = excluded.data;
    ELSIF change.step = 2 THEN
      UPDATE "stored_schema".inventory_grants SET claimed_at = save_at WHERE key = change.key AND id = change.id AND claimed_at IS NULL;
      IF NOT FOUND THEN RAISE SQLSTATE 'IV001' USING MESSAGE = '{"rejected":"claim"}'; END IF;
    ELSE
      DELETE FROM "stored_schema".inventory_grants WHERE key = change.key AND id = change.id;
    END IF;
  END LOOP;
  IF since IS NULL THEN
    INSERT INTO "stored_schema".inventory_history (at, sequence, type, item, kind, quantity, from_owner, to_owner, reason, by_owner, count, first_at) SELECT * FROM jsonb_to_recordset(save->'history') AS r(at bigint, sequence bigint, type text, item text, kind text, quantity bigint, "from" text, "to" text,
  reason text, "by" text, count bigint, "firstAt" bigint);
  ELSE 
  WITH pooled AS (
    DELETE FROM "stored_schema".inventory_history AS h USING (
      SELECT pool, unnest(ARRAY(
        SELECT id FROM "stored_schema".inventory_history WHERE item = r.item AND at >= since ORDER BY at, sequence)) AS id
      FROM jsonb_to_recordset(save#>'{merge,pooled}') AS r(item text, pool text)
    ) AS p WHERE h.id = p.id
    RETURNING at, sequence, type, p.pool, kind, quantity, from_owner, to_owner, reason, by_owner, count, first_at
  ), given(at, sequence, type, item, kind, quantity, from_owner, to_owner, reason, by_owner, count, first_at) AS (
    SELECT * FROM jsonb_to_recordset(save->'history') AS r(at bigint, sequence bigint, type text, item text, kind text, quantity bigint, "from" text, "to" text,
  reason text, "by" text, count bigint, "firstAt" bigint) UNION ALL TABLE pooled
  ), added AS MATERIALIZED (
    SELECT max(at) AS at, (max(ARRAY[at, sequence]))[2] AS sequence, type, item, kind, sum(quantity) AS quantity,
      from_owner, to_owner, reason, by_owner, sum(coalesce(count, 1)) AS count, min(coalesce(first_at, at)) AS first_at,
      (SELECT id FROM "stored_schema".inventory_history AS h
        WHERE h.item = g.item AND h.at >= since AND (h.kind, h.from_owner, h.to_owner, h.reason, h.by_owner)
          IS NOT DISTINCT FROM (g.kind, g.from_owner, g.to_owner, g.reason, g.by_owner) AND h.quantity < 4503599627370496
        ORDER BY h.at DESC, h.sequence DESC LIMIT 1) AS like_id
    FROM given AS g GROUP BY type, item, kind, from_owner, to_owner, reason, by_owner
  ), merged AS (
    UPDATE "stored_schema".inventory_history AS h
    SET quantity = h.quantity + a.quantity, count = coalesce(h.count, 1) + a.count,
      first_at = least(h.first_at, h.at, a.first_at), at = greatest(h.at, a.at),
      sequence = CASE WHEN (h.at, h.sequence) > (a.at, a.sequence) THEN h.sequence ELSE a.sequence END
    FROM added AS a WHERE h.id = a.like_id RETURNING h.id
  )
  INSERT INTO "stored_schema".inventory_history (at, sequence, type, item, kind, quantity, from_owner, to_owner, reason, by_owner, count, first_at)
  SELECT at, sequence, type, item, kind, quantity, from_owner, to_owner, reason, by_owner,
    nullif(count, 1), CASE WHEN count > 1 THEN first_at END
  FROM added WHERE like_id IS NULL OR like_id NOT IN (SELECT id FROM merged);
  END IF;
  RETURN '{"saved":true}';
EXCEPTION WHEN SQLSTATE 'IV001' THEN
  -- Reaching here has undone every write above.
  GET STACKED DIAGNOSTICS answer = MESSAGE_TEXT;
  RETURN answer;
END
$$;
CREATE TABLE stored_schema.inventory_grants (
    key text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    data text NOT NULL,
    at bigint NOT NULL,
    claimed_at bigint
);
CREATE TABLE stored_schema.inventory_history (
    id bigint NOT NULL,
    at bigint NOT NULL,
    sequence bigint NOT NULL,
    type text NOT NULL,
    item text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL,
    quantity bigint NOT NULL,
    from_owner text COLLATE pg_catalog."C",
    to_owner text COLLATE pg_catalog."C",
    reason text NOT NULL,
    count bigint,
    first_at bigint,
    by_owner text COLLATE pg_catalog."C"
);
ALTER TABLE stored_schema.inventory_history ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME stored_schema.inventory_history_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE stored_schema.inventory_holds (
    key text NOT NULL COLLATE pg_catalog."C",
    epoch bigint NOT NULL,
    holder text,
    saves bigint DEFAULT 0 NOT NULL
);
CREATE TABLE stored_schema.inventory_index_entries (
    name text NOT NULL COLLATE pg_catalog."C",
    rank bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    until bigint NOT NULL
);
CREATE TABLE stored_schema.inventory_inventories (
    id text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    data text NOT NULL
);
CREATE TABLE stored_schema.inventory_items (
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
CREATE TABLE stored_schema.inventory_meta (
    format integer NOT NULL
);
CREATE SEQUENCE stored_schema.inventory_room_numbers
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE stored_schema.inventory_rooms (
    name text NOT NULL COLLATE pg_catalog."C",
    last_save bigint NOT NULL
);
INSERT INTO stored_schema.inventory_grants VALUES ('player:carol', 'parcel:13GTp.g', '{"type":"parcel","parcel":"player:carol/parcel:13GTp.g","role":"recipient","notBefore":1798765200000,"format":2}', 1798761600000, NULL);
INSERT INTO stored_schema.inventory_grants VALUES ('player:alice', 'parcel:13GTp.j', '{"type":"parcel","parcel":"player:alice/parcel:13GTp.j","role":"recipient","notBefore":1798934400000,"escrow":"market","format":2}', 1798761600000, NULL);
INSERT INTO stored_schema.inventory_grants VALUES ('player:alice', 'edit:fine', '{"type":"edit","steps":[{"kind":"coin","quantity":5,"verb":"spend"}],"home":"player:alice","target":"player:alice","others":[],"format":2,"outcome":{"ok":true,"value":[null]}}', 1798761600000, 1798761600000);
INSERT INTO stored_schema.inventory_grants VALUES ('player:alice', 'waiting', '{"reason":"grant","items":[{"kind":"hat","version":1,"quantity":1,"state":""}],"format":2}', 1798761600000, NULL);
INSERT INTO stored_schema.inventory_grants VALUES ('player:bob', 'parcel:3UfUd.8', '{"type":"parcel","parcel":"player:bob/parcel:3UfUd.8","role":"depositor","format":2}', 1798761600000, NULL);
INSERT INTO stored_schema.inventory_history OVERRIDING SYSTEM VALUE VALUES (1, 1798761600000, 0, 'made', '13GTp.4', 'coin', 100, NULL, 'player:alice', 'startingItems', NULL, NULL, NULL);
INSERT INTO stored_schema.inventory_history OVERRIDING SYSTEM VALUE VALUES (2, 1798761600000, 1, 'made', '13GTp.6', 'rifle', 1, NULL, 'player:alice', 'add', NULL, NULL, NULL);
INSERT INTO stored_schema.inventory_history OVERRIDING SYSTEM VALUE VALUES (3, 1798761600000, 4, 'made', '13GTp.9', 'pass', 1, NULL, 'player:alice', 'add', NULL, NULL, NULL);
INSERT INTO stored_schema.inventory_history OVERRIDING SYSTEM VALUE VALUES (4, 1798761600000, 3, 'made', '13GTp.8', 'meat', 1, NULL, 'player:alice', 'add', NULL, NULL, NULL);
INSERT INTO stored_schema.inventory_history OVERRIDING SYSTEM VALUE VALUES (5, 1798761600000, 2, 'made', '13GTp.7', 'stock', 1, NULL, 'player:alice', 'add', NULL, NULL, NULL);
INSERT INTO stored_schema.inventory_history OVERRIDING SYSTEM VALUE VALUES (6, 1798761600000, 5, 'made', '13GTp.c', 'map', 1, NULL, 'player:alice', 'add', NULL, NULL, NULL);
INSERT INTO stored_schema.inventory_history OVERRIDING SYSTEM VALUE VALUES (7, 1798761600000, 6, 'made', '13GTp.e', 'coin', 55, NULL, 'shared:guild', 'add', NULL, NULL, NULL);
INSERT INTO stored_schema.inventory_history OVERRIDING SYSTEM VALUE VALUES (8, 1798761600000, 8, 'transferred', '13GTp.f', 'gem', 1, 'player:alice', 'player:carol', 'send', NULL, NULL, NULL);
INSERT INTO stored_schema.inventory_history OVERRIDING SYSTEM VALUE VALUES (9, 1798761600000, 10, 'made', '13GTp.i', 'stock', 1, NULL, 'player:alice', 'add', NULL, NULL, NULL);
INSERT INTO stored_schema.inventory_history OVERRIDING SYSTEM VALUE VALUES (10, 1798761600000, 9, 'made', '13GTp.h', 'rifle', 1, NULL, 'player:alice', 'add', NULL, NULL, NULL);
INSERT INTO stored_schema.inventory_history OVERRIDING SYSTEM VALUE VALUES (11, 1798761600000, 7, 'made', '13GTp.f', 'gem', 1, NULL, 'player:alice', 'add', NULL, NULL, NULL);
INSERT INTO stored_schema.inventory_history OVERRIDING SYSTEM VALUE VALUES (12, 1798761600000, 11, 'destroyed', '13GTp.4', 'coin', 10, 'player:alice', NULL, 'shopBuy', NULL, NULL, NULL);
INSERT INTO stored_schema.inventory_history OVERRIDING SYSTEM VALUE VALUES (13, 1798761600000, 12, 'made', '13GTp.l', 'axe', 1, NULL, 'player:alice', 'shopBuy', NULL, NULL, NULL);
INSERT INTO stored_schema.inventory_history OVERRIDING SYSTEM VALUE VALUES (14, 1798761600000, 13, 'made', '13GTp.n', 'gem', 1, NULL, 'world:island', 'loot', NULL, NULL, NULL);
INSERT INTO stored_schema.inventory_history OVERRIDING SYSTEM VALUE VALUES (15, 1798761600000, 14, 'transferred', '13GTp.n', 'gem', 1, 'world:island', 'player:alice', 'moveAll', NULL, NULL, NULL);
INSERT INTO stored_schema.inventory_history OVERRIDING SYSTEM VALUE VALUES (16, 1798761600000, 18, 'made', '13GTp.x', 'coin', 100, NULL, 'world:island', 'startingItems', NULL, NULL, NULL);
INSERT INTO stored_schema.inventory_history OVERRIDING SYSTEM VALUE VALUES (17, 1798761600000, 17, 'made', '13GTp.v', 'hat', 1, NULL, 'world:island', 'add', NULL, NULL, NULL);
INSERT INTO stored_schema.inventory_history OVERRIDING SYSTEM VALUE VALUES (18, 1798761600000, 19, 'made', '13GTp.y', 'hat', 1, NULL, 'world:island', 'add', NULL, NULL, NULL);
INSERT INTO stored_schema.inventory_history OVERRIDING SYSTEM VALUE VALUES (19, 1798761600000, 16, 'made', '13GTp.u', 'coin', 100, NULL, 'world:island', 'startingItems', NULL, NULL, NULL);
INSERT INTO stored_schema.inventory_history OVERRIDING SYSTEM VALUE VALUES (20, 1798761600000, 15, 'made', '13GTp.s', 'map', 1, NULL, 'world:island', 'seed', NULL, NULL, NULL);
INSERT INTO stored_schema.inventory_history OVERRIDING SYSTEM VALUE VALUES (21, 1798761600000, 0, 'destroyed', '13GTp.4', 'coin', 5, 'player:alice', NULL, 'spend', NULL, NULL, NULL);
INSERT INTO stored_schema.inventory_history OVERRIDING SYSTEM VALUE VALUES (22, 1798761600000, 0, 'made', '3UfUd.3', 'coin', 100, NULL, 'player:bob', 'startingItems', NULL, NULL, NULL);
INSERT INTO stored_schema.inventory_history OVERRIDING SYSTEM VALUE VALUES (23, 1798761600000, 1, 'destroyed', '3UfUd.3', 'coin', 40, 'player:bob', NULL, 'move', NULL, NULL, NULL);
INSERT INTO stored_schema.inventory_holds VALUES ('shared:guild', 1, NULL, 3);
INSERT INTO stored_schema.inventory_holds VALUES ('shared:%24shops%2Fsmith', 1, NULL, 3);
INSERT INTO stored_schema.inventory_holds VALUES ('player:alice/stash', 1, NULL, 3);
INSERT INTO stored_schema.inventory_holds VALUES ('world:island', 1, NULL, 2);
INSERT INTO stored_schema.inventory_holds VALUES ('world:island/player:alice', 1, NULL, 3);
INSERT INTO stored_schema.inventory_holds VALUES ('player:alice', 2, NULL, 9);
INSERT INTO stored_schema.inventory_holds VALUES ('player:bob', 1, '7abc5b4c-e2cf-40f3-a79f-1ea78aa0ab32@10000', 2);
INSERT INTO stored_schema.inventory_holds VALUES ('player:bob/parcel:3UfUd.8', 1, '7abc5b4c-e2cf-40f3-a79f-1ea78aa0ab32@10000', 1);
INSERT INTO stored_schema.inventory_index_entries VALUES ('market:id:13GTp.j', 0, '13GTp.j', 'player:alice/parcel:13GTp.j', 1798934400000);
INSERT INTO stored_schema.inventory_index_entries VALUES ('market:owner:player:alice', 1798761600000, '13GTp.j', 'player:alice/parcel:13GTp.j', 1798934400000);
INSERT INTO stored_schema.inventory_index_entries VALUES ('market:index:["coin",""]', 30000000, '13GTp.j', 'player:alice/parcel:13GTp.j', 1798934400000);
INSERT INTO stored_schema.inventory_index_entries VALUES ('market:index:["coin","rifle"]', 30000000, '13GTp.j', 'player:alice/parcel:13GTp.j', 1798934400000);
INSERT INTO stored_schema.inventory_inventories VALUES ('13GTp.1', 'world:island', '{"format":2,"template":"$marker","unlockedSlots":{},"quickSlots":{},"hand":null,"examined":[],"cooldowns":{},"state":{"$world":{"rolls":1,"seeded":"shrine"}}}');
INSERT INTO stored_schema.inventory_inventories VALUES ('13GTp.2', 'world:island', '{"format":2,"template":"$marker","unlockedSlots":{},"quickSlots":{},"hand":null,"examined":[],"cooldowns":{},"state":{"$world":{"berth":"shrine","chest":{"id":"shrine","personal":true,"spawner":"shrine","stream":"shrine\n0","template":"crate"},"position":{"x":1,"y":0}}}}');
INSERT INTO stored_schema.inventory_inventories VALUES ('13GTp.5', 'player:alice', '{"format":2,"template":"$inbox","unlockedSlots":{},"quickSlots":{},"hand":null,"examined":[],"cooldowns":{},"state":{}}');
INSERT INTO stored_schema.inventory_inventories VALUES ('13GTp.a', 'player:alice/stash', '{"format":2,"template":"crate","unlockedSlots":{},"quickSlots":{},"hand":null,"examined":[],"cooldowns":{},"state":{},"belongsTo":"13GTp.3"}');
INSERT INTO stored_schema.inventory_inventories VALUES ('13GTp.b', 'player:alice/stash', '{"format":2,"template":"$inbox","unlockedSlots":{},"quickSlots":{},"hand":null,"examined":[],"cooldowns":{},"state":{},"belongsTo":"13GTp.3"}');
INSERT INTO stored_schema.inventory_inventories VALUES ('13GTp.d', 'shared:guild', '{"format":2,"template":"crate","unlockedSlots":{},"quickSlots":{},"hand":null,"examined":[],"cooldowns":{},"state":{}}');
INSERT INTO stored_schema.inventory_inventories VALUES ('13GTp.g', 'player:carol/parcel:13GTp.g', '{"format":2,"template":"$parcel","unlockedSlots":{},"quickSlots":{},"hand":null,"examined":[],"cooldowns":{},"state":{"$parcel":{"sentAt":1798761600000,"sender":"Alice","note":"Later.","notBefore":1798765200000}}}');
INSERT INTO stored_schema.inventory_inventories VALUES ('13GTp.j', 'player:alice/parcel:13GTp.j', '{"format":2,"template":"$parcel","unlockedSlots":{},"quickSlots":{},"hand":null,"examined":[],"cooldowns":{},"state":{"$parcel":{"sentAt":1798761600000,"notBefore":1798934400000,"returned":true,"escrow":{"module":"market","indexes":[["[\"coin\",\"\"]",30000000],["[\"coin\",\"rifle\"]",30000000]]}},"$market":{"currency":"coin","payout":30,"price":30}},"belongsTo":"13GTp.j"}');
INSERT INTO stored_schema.inventory_inventories VALUES ('13GTp.k', 'shared:%24shops%2Fsmith', '{"format":2,"template":"$marker","unlockedSlots":{},"quickSlots":{},"hand":null,"examined":[],"cooldowns":{},"state":{"$shops":{"[\"smith\",\"axe\"]":{"count":1,"since":1798761600000}}}}');
INSERT INTO stored_schema.inventory_inventories VALUES ('13GTp.3', 'player:alice', '{"format":2,"template":"player","unlockedSlots":{},"quickSlots":{},"hand":null,"examined":[],"cooldowns":{},"state":{"title":"Ünï \"☠\"","xp":7,"$shops":{"[\"smith\",\"axe\"]":{"count":1,"since":1798761600000}}}}');
INSERT INTO stored_schema.inventory_inventories VALUES ('13GTp.m', 'world:island/player:alice', '{"format":2,"template":"crate","unlockedSlots":{},"quickSlots":{},"hand":null,"examined":[],"cooldowns":{},"state":{"$world":{"copy":{"chest":"shrine","owner":"player:alice","site":"13GTp.2"}}}}');
INSERT INTO stored_schema.inventory_inventories VALUES ('13GTp.o', 'world:island', '{"format":2,"template":"$marker","unlockedSlots":{},"quickSlots":{},"hand":null,"examined":[],"cooldowns":{},"state":{"$world":{"seeded":"vault"}}}');
INSERT INTO stored_schema.inventory_inventories VALUES ('13GTp.p', 'world:island', '{"format":2,"template":"crate","unlockedSlots":{},"quickSlots":{},"hand":null,"examined":[],"cooldowns":{},"state":{"owner":"alice","$world":{"chest":{"id":"vault","stream":"vault","template":"crate"},"position":{"x":0,"y":0},"rolls":1}}}');
INSERT INTO stored_schema.inventory_inventories VALUES ('13GTp.r', 'world:island', '{"format":2,"template":"$ground","unlockedSlots":{},"quickSlots":{},"hand":null,"examined":[],"cooldowns":{},"state":{"$world":{"placedBy":"game","position":{"x":0.1319712926845473,"y":0.6946823575614754},"reservation":{"holders":["owner:alice"],"id":"13GTp.q"},"reservedUntil":1798934400000}}}');
INSERT INTO stored_schema.inventory_inventories VALUES ('13GTp.t', 'world:island', '{"format":2,"template":"player","unlockedSlots":{},"quickSlots":{},"hand":null,"examined":[],"cooldowns":{},"state":{"$world":{"actor":{"id":"guard","saved":true},"position":{"x":0,"y":0}}}}');
INSERT INTO stored_schema.inventory_inventories VALUES ('13GTp.10', 'world:island', '{"format":2,"template":"$corpse/player","unlockedSlots":{},"quickSlots":{},"hand":null,"examined":[],"cooldowns":{},"state":{"$world":{"chest":{"corpse":true,"id":"13GTp.z","stream":"","takeOnly":true,"template":"$corpse"},"placedBy":"game","position":{"x":0,"y":0},"rolls":1,"spilledAt":1798761600000}}}');
INSERT INTO stored_schema.inventory_inventories VALUES ('3UfUd.2', 'player:bob', '{"format":2,"template":"player","unlockedSlots":{},"quickSlots":{},"hand":null,"examined":[],"cooldowns":{},"state":{}}');
INSERT INTO stored_schema.inventory_inventories VALUES ('3UfUd.4', 'player:bob', '{"format":2,"template":"$inbox","unlockedSlots":{},"quickSlots":{},"hand":null,"examined":[],"cooldowns":{},"state":{}}');
INSERT INTO stored_schema.inventory_inventories VALUES ('3UfUd.8', 'player:bob/parcel:3UfUd.8', '{"format":2,"template":"$parcel","unlockedSlots":{},"quickSlots":{},"hand":null,"examined":[],"cooldowns":{},"state":{"$parcel":{"sentAt":1798761600000,"deposit":true}}}');
INSERT INTO stored_schema.inventory_items VALUES ('13GTp.6', 'player:alice', '13GTp.3', 'rifle', 1, 1, '{"parent":"13GTp.3","container":"main","x":2,"y":3,"rot":0,"w":4,"h":1}', '', 1798761600000, 1798761600000);
INSERT INTO stored_schema.inventory_items VALUES ('13GTp.7', 'player:alice', '13GTp.3', 'stock', 1, 1, '{"parent":"13GTp.6","container":"butt","slot":0,"w":1,"h":1}', '', 1798761600000, 1798761600000);
INSERT INTO stored_schema.inventory_items VALUES ('13GTp.8', 'player:alice', '13GTp.3', 'meat', 1, 1, '{"parent":"13GTp.3","container":"main","x":1,"y":0,"rot":0,"w":1,"h":1}', '{"spoilsAt":1798765200000}', 1798761600000, 1798761600000);
INSERT INTO stored_schema.inventory_items VALUES ('13GTp.9', 'player:alice', '13GTp.3', 'pass', 1, 1, '{"parent":"13GTp.3","container":"main","x":2,"y":0,"rot":0,"w":1,"h":1}', '{"expiresAt":1799366400000}', 1798761600000, 1798761600000);
INSERT INTO stored_schema.inventory_items VALUES ('13GTp.c', 'player:alice/stash', '13GTp.a', 'map', 1, 1, '{"parent":"13GTp.a","container":"main","slot":0,"w":1,"h":1}', '', 1798761600000, 1798761600000);
INSERT INTO stored_schema.inventory_items VALUES ('13GTp.e', 'shared:guild', '13GTp.d', 'coin', 1, 55, '{"parent":"13GTp.d","container":"main","slot":0,"w":1,"h":1}', '', 1798761600000, 1798761600000);
INSERT INTO stored_schema.inventory_items VALUES ('13GTp.f', 'player:carol/parcel:13GTp.g', '13GTp.g', 'gem', 1, 1, '{"parent":"13GTp.g","container":"main","slot":0,"w":1,"h":1}', '', 1798761600000, 1798761600000);
INSERT INTO stored_schema.inventory_items VALUES ('13GTp.h', 'player:alice/parcel:13GTp.j', '13GTp.j', 'rifle', 1, 1, '{"parent":"13GTp.j","container":"main","slot":0,"w":4,"h":1}', '', 1798761600000, 1798761600000);
INSERT INTO stored_schema.inventory_items VALUES ('13GTp.i', 'player:alice/parcel:13GTp.j', '13GTp.j', 'stock', 1, 1, '{"parent":"13GTp.h","container":"butt","slot":0,"w":1,"h":1}', '', 1798761600000, 1798761600000);
INSERT INTO stored_schema.inventory_items VALUES ('13GTp.l', 'player:alice', '13GTp.3', 'axe', 1, 1, '{"parent":"13GTp.3","container":"main","x":3,"y":0,"rot":0,"w":1,"h":1}', '', 1798761600000, 1798761600000);
INSERT INTO stored_schema.inventory_items VALUES ('13GTp.n', 'player:alice', '13GTp.3', 'gem', 1, 1, '{"parent":"13GTp.3","container":"main","x":4,"y":0,"rot":0,"w":1,"h":1}', '', 1798761600000, 1798761600000);
INSERT INTO stored_schema.inventory_items VALUES ('13GTp.s', 'world:island', '13GTp.r', 'map', 1, 1, '{"parent":"13GTp.r","container":"main","slot":0,"w":1,"h":1}', '', 1798761600000, 1798761600000);
INSERT INTO stored_schema.inventory_items VALUES ('13GTp.u', 'world:island', '13GTp.t', 'coin', 1, 100, '{"parent":"13GTp.t","container":"main","x":0,"y":0,"rot":0,"w":1,"h":1}', '', 1798761600000, 1798761600000);
INSERT INTO stored_schema.inventory_items VALUES ('13GTp.v', 'world:island', '13GTp.t', 'hat', 1, 1, '{"parent":"13GTp.t","container":"gear","slot":"Head","w":1,"h":1}', '', 1798761600000, 1798761600000);
INSERT INTO stored_schema.inventory_items VALUES ('13GTp.x', 'world:island', '13GTp.10', 'coin', 1, 100, '{"parent":"13GTp.10","container":"main","x":0,"y":0,"rot":0,"w":1,"h":1}', '', 1798761600000, 1798761600000);
INSERT INTO stored_schema.inventory_items VALUES ('13GTp.y', 'world:island', '13GTp.10', 'hat', 1, 1, '{"parent":"13GTp.10","container":"gear","slot":"Head","w":1,"h":1}', '', 1798761600000, 1798761600000);
INSERT INTO stored_schema.inventory_items VALUES ('13GTp.4', 'player:alice', '13GTp.3', 'coin', 1, 85, '{"parent":"13GTp.3","container":"main","x":0,"y":0,"rot":0,"w":1,"h":1}', '', 1798761600000, 1798761600000);
INSERT INTO stored_schema.inventory_items VALUES ('3UfUd.7', 'player:bob/parcel:3UfUd.8', '3UfUd.8', 'coin', 1, 40, '{"parent":"3UfUd.8","container":"main","slot":0,"w":1,"h":1}', '', 1798761600000, 1798761600000);
INSERT INTO stored_schema.inventory_items VALUES ('3UfUd.3', 'player:bob', '3UfUd.2', 'coin', 1, 60, '{"parent":"3UfUd.2","container":"main","x":0,"y":0,"rot":0,"w":1,"h":1}', '', 1798761600000, 1798761600000);
INSERT INTO stored_schema.inventory_meta VALUES (2);
INSERT INTO stored_schema.inventory_rooms VALUES ('3UfUd', 2);
SELECT pg_catalog.setval('stored_schema.inventory_history_id_seq', 23, true);
SELECT pg_catalog.setval('stored_schema.inventory_room_numbers', 3, true);
ALTER TABLE ONLY stored_schema.inventory_grants
    ADD CONSTRAINT inventory_grants_pkey PRIMARY KEY (key, id);
ALTER TABLE ONLY stored_schema.inventory_history
    ADD CONSTRAINT inventory_history_pkey PRIMARY KEY (id);
ALTER TABLE ONLY stored_schema.inventory_holds
    ADD CONSTRAINT inventory_holds_pkey PRIMARY KEY (key);
ALTER TABLE ONLY stored_schema.inventory_index_entries
    ADD CONSTRAINT inventory_index_entries_pkey PRIMARY KEY (name, rank, id);
ALTER TABLE ONLY stored_schema.inventory_inventories
    ADD CONSTRAINT inventory_inventories_pkey PRIMARY KEY (id);
ALTER TABLE ONLY stored_schema.inventory_items
    ADD CONSTRAINT inventory_items_pkey PRIMARY KEY (id);
ALTER TABLE ONLY stored_schema.inventory_rooms
    ADD CONSTRAINT inventory_rooms_pkey PRIMARY KEY (name);
CREATE INDEX inventory_grants_waiting ON stored_schema.inventory_grants USING btree (key) WHERE (claimed_at IS NULL);
CREATE INDEX inventory_history_at ON stored_schema.inventory_history USING btree (at);
CREATE INDEX inventory_history_by ON stored_schema.inventory_history USING btree (by_owner) WHERE (by_owner IS NOT NULL);
CREATE INDEX inventory_history_from ON stored_schema.inventory_history USING btree (from_owner, at, sequence, id) WHERE (from_owner IS NOT NULL);
CREATE INDEX inventory_history_item ON stored_schema.inventory_history USING btree (item, at, sequence, id);
CREATE INDEX inventory_history_to ON stored_schema.inventory_history USING btree (to_owner, at, sequence, id) WHERE (to_owner IS NOT NULL);
CREATE INDEX inventory_index_entries_key ON stored_schema.inventory_index_entries USING btree (key);
CREATE INDEX inventory_index_entries_until ON stored_schema.inventory_index_entries USING btree (until);
CREATE INDEX inventory_inventories_key ON stored_schema.inventory_inventories USING btree (key);
CREATE INDEX inventory_items_key ON stored_schema.inventory_items USING btree (key);
