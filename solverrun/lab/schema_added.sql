
-- The routes that pit gen has found for tracks which have not been raced yet.
CREATE TABLE generated (
  track TEXT PRIMARY KEY,
  route TEXT NOT NULL
);

-- The runs of pit tune, from which it resumes. The subject is a hash of the program and its conditions.
CREATE TABLE tuning_runs (
  subject TEXT NOT NULL,
  setting TEXT NOT NULL,
  track   TEXT NOT NULL,
  seed    INTEGER NOT NULL,
  valid   INTEGER NOT NULL,
  energy  INTEGER NOT NULL,
  UNIQUE (subject, setting, track, seed)
);

-- The files that a binary was built from, or else was first raced with, as a manifest.
CREATE TABLE binaries (
  project TEXT NOT NULL,
  hash    TEXT NOT NULL,
  source  TEXT NOT NULL,
  UNIQUE (project, hash)
);
