-- The record. Rows are only ever added to these three tables.

CREATE TABLE events (
  id     INTEGER PRIMARY KEY,
  number INTEGER UNIQUE,
  time   TEXT NOT NULL,
  event  TEXT NOT NULL
);

CREATE TABLE settings (
  id         INTEGER PRIMARY KEY,
  test       INTEGER NOT NULL,
  track      TEXT NOT NULL,
  route_name TEXT NOT NULL,
  target     TEXT NOT NULL,
  max_tracks INTEGER NOT NULL,
  limit_ns   INTEGER NOT NULL,
  warmup_ns  INTEGER NOT NULL,
  cores      INTEGER NOT NULL,
  memory     INTEGER NOT NULL,
  access     TEXT NOT NULL
);

CREATE INDEX settings_by_test ON settings (test);

-- An attempt without a run is one that the host could not make.
CREATE TABLE attempts (
  id          INTEGER PRIMARY KEY,
  submission  INTEGER NOT NULL,
  setting     INTEGER NOT NULL REFERENCES settings,
  program     INTEGER REFERENCES programs,
  route_from  INTEGER REFERENCES programs,
  cause       INTEGER REFERENCES events,
  after_event INTEGER NOT NULL,
  run         INTEGER REFERENCES runs,
  obstacle    TEXT
);

-- The report, for other programs to read. Pitwall writes it from the standings, and never reads it.
-- A store of format 1 has its first three tables already.

CREATE TABLE IF NOT EXISTS tasks (
  id         INTEGER PRIMARY KEY,
  name       TEXT NOT NULL,
  kind       TEXT NOT NULL,
  rules      TEXT NOT NULL,
  groups     TEXT NOT NULL,
  max_tracks INTEGER NOT NULL,
  started    INTEGER NOT NULL,
  listed     INTEGER NOT NULL
);

CREATE TABLE IF NOT EXISTS tests (
  id          INTEGER PRIMARY KEY,
  task        INTEGER NOT NULL REFERENCES tasks,
  position    INTEGER NOT NULL,
  name        TEXT NOT NULL,
  group_index INTEGER NOT NULL,
  track       TEXT REFERENCES tracks,
  target      INTEGER REFERENCES programs,
  limit_ns    INTEGER NOT NULL,
  warmup_ns   INTEGER NOT NULL,
  cores       INTEGER NOT NULL,
  memory      INTEGER NOT NULL,
  listed      INTEGER NOT NULL
);

CREATE TABLE IF NOT EXISTS submissions (
  id       INTEGER PRIMARY KEY,
  task     INTEGER NOT NULL REFERENCES tasks,
  position INTEGER NOT NULL,
  team     TEXT NOT NULL,
  number   INTEGER NOT NULL,
  at_ns    INTEGER NOT NULL,
  source   TEXT NOT NULL,
  listed   INTEGER NOT NULL
);

CREATE TABLE counting (attempt INTEGER PRIMARY KEY REFERENCES attempts);

CREATE VIEW results AS
SELECT attempts.id, submission, nullif(test, 0) AS test, program, run, obstacle,
  attempts.id NOT IN (SELECT attempt FROM counting) AS replaced
FROM attempts JOIN settings ON settings.id = setting;
