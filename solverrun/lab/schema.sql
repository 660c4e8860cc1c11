-- Each track that was raced, with its best known route. Neither is ever removed.
CREATE TABLE best (
  id           INTEGER PRIMARY KEY,
  track        TEXT NOT NULL UNIQUE REFERENCES tracks,
  name         TEXT NOT NULL,
  fields       INTEGER NOT NULL,
  energy       INTEGER,
  steps        INTEGER,
  solver       TEXT,
  -- 1 once the built-in solver, the generator or a proof has had its say.
  is_referenced INTEGER NOT NULL DEFAULT 0,
  folder       TEXT NOT NULL DEFAULT '',
  hazards      INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE best_routes (
  best  INTEGER PRIMARY KEY REFERENCES best,
  route TEXT NOT NULL
);

CREATE TABLE versions (
  id         INTEGER PRIMARY KEY AUTOINCREMENT,
  label      TEXT NOT NULL,
  started    TEXT NOT NULL,
  solver     TEXT NOT NULL,
  git_commit TEXT NOT NULL,
  limit_ns   INTEGER NOT NULL,
  -- The path of the project's folder. It is empty for a version of format 1 that no project has claimed.
  project    TEXT NOT NULL DEFAULT '',
  program    INTEGER REFERENCES programs,
  setup      TEXT NOT NULL DEFAULT '{}',
  progress   TEXT NOT NULL DEFAULT 'whole',
  -- The same in every history that the version is imported into.
  uid        TEXT NOT NULL DEFAULT ''
);

-- The verdict and the energy repeat those of the run, so that the whole history reads quickly.
CREATE TABLE scores (
  id      INTEGER PRIMARY KEY AUTOINCREMENT,
  version INTEGER NOT NULL REFERENCES versions,
  best    INTEGER NOT NULL REFERENCES best,
  run     INTEGER NOT NULL REFERENCES runs,
  verdict TEXT NOT NULL,
  energy  INTEGER NOT NULL,
  seed    INTEGER NOT NULL DEFAULT 0,
  -- Why no route came. It is NULL for any other verdict.
  ending  TEXT
);

CREATE INDEX scores_by_version ON scores (version);
