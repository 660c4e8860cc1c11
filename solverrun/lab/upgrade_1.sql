-- These statements and those of schema_added.sql make format 2 of format 1.
ALTER TABLE best ADD COLUMN is_referenced INTEGER NOT NULL DEFAULT 0;
ALTER TABLE best ADD COLUMN folder TEXT NOT NULL DEFAULT '';
ALTER TABLE best ADD COLUMN hazards INTEGER NOT NULL DEFAULT 0;
ALTER TABLE versions ADD COLUMN project TEXT NOT NULL DEFAULT '';
ALTER TABLE versions ADD COLUMN program INTEGER REFERENCES programs;
ALTER TABLE versions ADD COLUMN setup TEXT NOT NULL DEFAULT '{}';
ALTER TABLE versions ADD COLUMN progress TEXT NOT NULL DEFAULT 'whole';
ALTER TABLE versions ADD COLUMN uid TEXT NOT NULL DEFAULT '';
ALTER TABLE scores ADD COLUMN seed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE scores ADD COLUMN ending TEXT;

UPDATE best SET is_referenced = 1 WHERE solver = 'Built-in';
UPDATE versions SET uid = hex(randomblob(16));

-- Format 1 kept the ending only in the words of its message.
UPDATE scores SET ending = (
  SELECT CASE
    WHEN message LIKE '%so the run does not score.' THEN 'over_limit'
    WHEN exit_status != 0 THEN 'crashed'
    WHEN message LIKE 'No route came within%' THEN 'timed_out'
    ELSE 'gave_up'
  END FROM runs WHERE runs.id = scores.run
) WHERE verdict = 'no_route';
