-- Every name that one of Q1 to Q7 has rows for, under its search keys.
CREATE TABLE IF NOT EXISTS $keyspace.names (
    bucket text,
    search_key text,
    type text,
    name text,
    write_time bigint,
    PRIMARY KEY ((bucket), search_key, type, name)
) WITH CLUSTERING ORDER BY (search_key ASC, type ASC, name ASC)
    AND $options;

-- When a catalog entry or a name was last removed, for the records that come after its tombstones.
CREATE TABLE IF NOT EXISTS $keyspace.catalog_removals (
    hash blob,
    write_time bigint,
    PRIMARY KEY ((hash))
) WITH $options;

-- All of an album's performers, if it has several. Otherwise an empty list, since a null is a tombstone.
ALTER TABLE $keyspace.albums_by_title ADD IF NOT EXISTS performers frozen<list<text>>;
ALTER TABLE $keyspace.albums_by_performer ADD IF NOT EXISTS performers frozen<list<text>>;
ALTER TABLE $keyspace.albums_by_genre ADD IF NOT EXISTS performers frozen<list<text>>;
