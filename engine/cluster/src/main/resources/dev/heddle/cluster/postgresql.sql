-- The columns are those that pekko-persistence-jdbc writes. There is no unique key: a node that is paused
-- in the middle of an insert would make the world's next owner wait for it.
CREATE TABLE heddle_journal (
  ordering BIGSERIAL,
  deleted BOOLEAN DEFAULT FALSE NOT NULL,
  persistence_id VARCHAR(255) NOT NULL,
  sequence_number BIGINT NOT NULL,
  writer VARCHAR(255) NOT NULL,
  write_timestamp BIGINT,
  adapter_manifest VARCHAR(255),
  event_payload BYTEA NOT NULL,
  event_ser_id INTEGER NOT NULL,
  event_ser_manifest VARCHAR(255) NOT NULL,
  meta_payload BYTEA,
  meta_ser_id INTEGER,
  meta_ser_manifest VARCHAR(255)
);
CREATE INDEX heddle_journal_order ON heddle_journal (persistence_id, sequence_number);
CREATE INDEX heddle_journal_awake ON heddle_journal (persistence_id) WHERE event_ser_manifest = 'checkpoint 1';

-- The fence. An entry commits only on top of its world's latest, whose number outlives the deletion of old entries.
CREATE TABLE heddle_heads (
  world VARCHAR(255) PRIMARY KEY,
  latest BIGINT NOT NULL
);

CREATE FUNCTION heddle_fence() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF NEW.sequence_number = 1 THEN
    INSERT INTO heddle_heads VALUES (NEW.persistence_id, 1) ON CONFLICT DO NOTHING;
  ELSE
    UPDATE heddle_heads SET latest = NEW.sequence_number
      WHERE world = NEW.persistence_id AND latest = NEW.sequence_number - 1;
  END IF;
  IF NOT FOUND THEN
    RAISE EXCEPTION 'Fenced: another node has taken over the world %', NEW.persistence_id;
  END IF;
  RETURN NULL;
END $$;

-- It runs as part of the commit, so no lock on a head is held while the server waits for a node.
CREATE CONSTRAINT TRIGGER heddle_fence AFTER INSERT ON heddle_journal
  DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION heddle_fence();

CREATE TABLE heddle_sweep_workers (
  sweep VARCHAR(64) NOT NULL,
  node VARCHAR(400) NOT NULL,
  PRIMARY KEY (sweep, node)
);

CREATE TABLE heddle_sweep_chunks (
  sweep VARCHAR(64) NOT NULL,
  chunk INTEGER NOT NULL,
  node VARCHAR(400) DEFAULT '' NOT NULL,
  thread INTEGER DEFAULT 0 NOT NULL,
  finished BOOLEAN DEFAULT FALSE NOT NULL,
  results BYTEA,
  PRIMARY KEY (sweep, chunk)
);
CREATE INDEX heddle_sweep_open ON heddle_sweep_chunks (sweep, finished, chunk);

CREATE TABLE heddle_format AS SELECT 1 AS version;
