ALTER TABLE $keyspace.tracks_by_user ADD IF NOT EXISTS track_id text;

-- A JSON object.
ALTER TABLE $keyspace.tracks_by_user ADD IF NOT EXISTS attributes text;

-- Choices that hold for the keyspace's life.
CREATE TABLE IF NOT EXISTS $keyspace.settings (
    name text,
    value text,
    PRIMARY KEY ((name))
) WITH $options;
